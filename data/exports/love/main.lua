-- Scrolls over a level with the arrow keys. This file is yours: no export replaces it. CC0.
-- Run it with `love FOLDER`, or `love FOLDER NAME` for another level.
local Level = require("tilehop")
local list = require("levels")

local SPEED = 300
local level, zoom
local x, y = 0, 0

function love.load(arguments)
  local file = list.start
  for _, entry in ipairs(list.levels) do
    if entry.name == arguments[1] then file = entry.file end
  end
  level = Level.load(file)
  love.window.setTitle(file)
  zoom = math.max(1, math.floor(32 / level.tileheight))
  local start = level:objects("start")[1]
  if start then
    x, y = level:place(start)
    x = math.max(0, x - love.graphics.getWidth() / zoom / 2)
    y = math.max(0, y - love.graphics.getHeight() / zoom * 0.8)
    local bottom = level.height * level.tileheight -- an infinite level may go on below it
    if level.orientation == "orthogonal" and start.y <= bottom then
      y = math.min(y, bottom - love.graphics.getHeight() / zoom)
    end
  end
  local color = level.backgroundcolor or { 0, 0, 0 }
  love.graphics.setBackgroundColor(color[1] / 255, color[2] / 255, color[3] / 255)
end

local function axis(less, more)
  return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

function love.update(dt)
  level:update(dt)
  x = x + axis("left", "right") * SPEED * dt
  y = y + axis("up", "down") * SPEED * dt
end

function love.draw()
  local width, height = love.graphics.getDimensions()
  love.graphics.push()
  love.graphics.scale(zoom)
  level:draw(math.floor(x), math.floor(y), width / zoom, height / zoom)
  love.graphics.pop()
  if level.orientation == "orthogonal" then
    local column = math.floor((x + love.mouse.getX() / zoom) / level.tilewidth)
    local row = math.floor((y + love.mouse.getY() / zoom) / level.tileheight)
    love.graphics.print(("%d, %d: %s"):format(column, row, level:roleAt(column, row)), 8, 8)
  end
end
