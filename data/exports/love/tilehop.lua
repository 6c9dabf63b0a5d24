-- Loads and draws a level that Tilehop exported. This file is yours: no export replaces it.
-- Columns and rows count from 0. CC0.
local Level = {}
Level.__index = Level

local FLIP = 0x20000000 -- a cell's three flags are multiples of this

local function loadImage(path)
  while path:find("[^/]+/%.%./") do path = path:gsub("[^/]+/%.%./", "", 1) end
  local image = love.graphics.newImage(path)
  image:setFilter("nearest", "nearest")
  return image
end

local function loadTiles(tiles, sheet, folder)
  local image = loadImage(folder .. sheet.image)
  local w, h = sheet.tilewidth, sheet.tileheight
  for id = 0, sheet.tilecount - 1 do
    local x = sheet.margin + id % sheet.columns * (w + sheet.spacing)
    local y = sheet.margin + math.floor(id / sheet.columns) * (h + sheet.spacing)
    local quad = love.graphics.newQuad(x, y, w, h, image:getDimensions())
    tiles[sheet.firstgid + id] = { sheet = sheet, image = image, quad = quad, properties = {} }
  end
  for _, data in ipairs(sheet.tiles) do
    local tile = tiles[sheet.firstgid + data.id]
    tile.properties, tile.animation = data.properties or {}, data.animation
  end
end

-- Gives rows[row][column], for finite and infinite layers alike.
local function loadCells(layer)
  local rows = {}
  for _, part in ipairs(layer.chunks or { { x = 0, y = 0, width = layer.width, data = layer.data } }) do
    for i, cell in ipairs(part.data) do
      if cell ~= 0 then
        local row = part.y + math.floor((i - 1) / part.width)
        rows[row] = rows[row] or {}
        rows[row][part.x + (i - 1) % part.width] = cell
      end
    end
  end
  return rows
end

function Level.load(path)
  local self = setmetatable(love.filesystem.load(path)(), Level)
  local folder = path:match(".*/") or ""
  self.tiles, self.time, self.reach = {}, 0, math.max(self.tilewidth, self.tileheight)
  for _, sheet in ipairs(self.tilesets) do
    loadTiles(self.tiles, sheet, folder)
    local offset = math.max(math.abs(sheet.tileoffset.x), math.abs(sheet.tileoffset.y))
    self.reach = math.max(self.reach, math.max(sheet.tilewidth, sheet.tileheight) + offset)
  end
  for _, layer in ipairs(self.layers) do
    if layer.type == "tilelayer" then
      layer.rows = loadCells(layer)
    elseif layer.type == "imagelayer" and layer.image ~= "" then
      layer.picture = loadImage(folder .. layer.image)
    end
  end
  return self
end

function Level:update(dt)
  self.time = self.time + dt * 1000
end

-- The role of the topmost tile in a cell that has one: "solid", "ladder"... or "none".
function Level:roleAt(column, row)
  for i = #self.layers, 1, -1 do
    local layer = self.layers[i]
    local cell = layer.rows and layer.rows[row] and layer.rows[row][column]
    if cell and layer.properties.role ~= "none" then
      local role = self.tiles[cell % FLIP].properties.role
      if not role or role == "solid" then role = layer.properties.role or role end
      if role and role ~= "none" then return role end
    end
  end
  return "none"
end

-- The objects that have a role. One with a tile stands on its x and y; the others hang from them.
function Level:objects(role)
  local found = {}
  for _, layer in ipairs(self.layers) do
    for _, object in ipairs(layer.objects or {}) do
      if object.properties.role == role then found[#found + 1] = object end
    end
  end
  return found
end

-- The pixel at which the bottom left corner of a cell's tile goes.
function Level:anchor(column, row)
  local w, h = self.tilewidth, self.tileheight
  if self.orientation == "isometric" then
    return (column - row + self.height - 1) * w / 2, (column + row + 2) * h / 2
  elseif not self.staggeraxis then
    return column * w + (row + 1) * (self.skewx or 0), (row + 1) * h + column * (self.skewy or 0)
  end
  local side, shifted = self.hexsidelength or 0, self.staggerindex == "odd" and 1 or 0
  if self.staggeraxis == "y" then
    local half, slope = math.floor(w / 2), math.floor((h - side) / 2)
    return (2 * column + (row % 2 == shifted and 1 or 0)) * half, (row + 1) * (slope + side) + slope
  end
  local half, slope = math.floor(h / 2), math.floor((w - side) / 2)
  return column * (slope + side), (2 * row + (column % 2 == shifted and 3 or 2)) * half
end

-- The first and last column and row whose tiles may show in a rectangle of pixels.
function Level:cellsIn(x, y, width, height)
  local x0, y0 = self:anchor(0, 0)
  local ax, ay = self:anchor(2, 0)
  local bx, by = self:anchor(0, 2)
  ax, ay, bx, by = (ax - x0) / 2, (ay - y0) / 2, (bx - x0) / 2, (by - y0) / 2
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, px in ipairs { x - x0 - self.reach, x - x0 + width + self.reach } do
    for _, py in ipairs { y - y0 - self.reach, y - y0 + height + self.reach } do
      local column = (px * by - py * bx) / (ax * by - ay * bx)
      local row = (py * ax - px * ay) / (ax * by - ay * bx)
      left, right = math.min(left, column), math.max(right, column)
      top, bottom = math.min(top, row), math.max(bottom, row)
    end
  end
  return math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom)
end

function Level:frameOf(tile)
  local length = 0
  for _, frame in ipairs(tile.animation or {}) do length = length + frame.duration end
  if length == 0 then return tile end
  local time = self.time % length
  for _, frame in ipairs(tile.animation) do
    time = time - frame.duration
    if time < 0 then return self.tiles[tile.sheet.firstgid + frame.tileid] end
  end
end

-- Draws a cell's tile, flipped, with its bottom left corner at x, y.
function Level:drawTile(cell, x, y)
  local tile = self:frameOf(self.tiles[cell % FLIP])
  local flags, w, h = math.floor(cell / FLIP), tile.sheet.tilewidth, tile.sheet.tileheight
  local across, down = flags >= 4 and -1 or 1, flags % 4 >= 2 and -1 or 1
  if flags % 2 == 1 then
    love.graphics.draw(tile.image, tile.quad, x + h / 2, y - w / 2, math.pi / 2, down, -across, w / 2, h / 2)
  else
    love.graphics.draw(tile.image, tile.quad, x + w / 2, y - h / 2, 0, across, down, w / 2, h / 2)
  end
end

function Level:drawCells(layer, ...)
  local left, top, right, bottom = self:cellsIn(...)
  local shown = {}
  for row = top, bottom do
    for column = left, layer.rows[row] and right or left - 1 do
      local cell = layer.rows[row][column]
      if cell then shown[#shown + 1] = { cell, self:anchor(column, row) } end
    end
  end
  if self.orientation == "isometric" or self.staggeraxis == "x" then
    table.sort(shown, function(a, b) return a[3] < b[3] or a[3] == b[3] and a[2] < b[2] end)
  end
  for _, at in ipairs(shown) do
    local offset = self.tiles[at[1] % FLIP].sheet.tileoffset
    self:drawTile(at[1], at[2] + offset.x, at[3] + offset.y)
  end
end

-- The pixel of an object's x and y.
function Level:place(object)
  local x, y, w, h = object.x, object.y, self.tilewidth, self.tileheight
  if self.orientation == "isometric" then return ((x - y) / h + self.height) * w / 2, (x + y) / 2 end
  return x + y * (self.skewx or 0) / h, y + x * (self.skewy or 0) / w
end

function Level:drawObjects(layer)
  local r, g, b, a = love.graphics.getColor()
  for _, object in ipairs(layer.objects) do
    if object.gid and object.gid > 0 and object.visible then
      local sheet = self.tiles[object.gid % FLIP].sheet
      love.graphics.push()
      love.graphics.translate(self:place(object))
      love.graphics.rotate(math.rad(object.rotation))
      love.graphics.scale(object.width / sheet.tilewidth, object.height / sheet.tileheight)
      love.graphics.setColor(r, g, b, a * (object.opacity or 1))
      self:drawTile(object.gid, 0, 0)
      love.graphics.pop()
    end
  end
end

local function drawPicture(layer, x, y, width, height)
  local w, h = layer.picture:getDimensions()
  for top = layer.repeaty and y - y % h or 0, layer.repeaty and y + height or 0, h do
    for left = layer.repeatx and x - x % w or 0, layer.repeatx and x + width or 0, w do
      love.graphics.draw(layer.picture, left, top)
    end
  end
end

-- Draws a rectangle of the level, in its pixels, with its top left corner at 0, 0.
function Level:draw(x, y, width, height)
  local origin = self.parallaxorigin or { x = 0, y = 0 }
  for _, layer in ipairs(self.layers) do
    if layer.visible then
      local left = x - layer.offsetx - math.floor((1 - layer.parallaxx) * (x + width / 2 - origin.x))
      local top = y - layer.offsety - math.floor((1 - layer.parallaxy) * (y + height / 2 - origin.y))
      local tint = layer.tintcolor or { 255, 255, 255 }
      love.graphics.push("all")
      love.graphics.translate(-left, -top)
      love.graphics.setColor(tint[1] / 255, tint[2] / 255, tint[3] / 255, (tint[4] or 255) / 255 * layer.opacity)
      if layer.rows then
        self:drawCells(layer, left, top, width, height)
      elseif layer.objects then
        self:drawObjects(layer)
      elseif layer.picture then
        drawPicture(layer, left, top, width, height)
      end
      love.graphics.pop()
    end
  end
end

return Level
