"""Maps that the tests of exports share, and comparing an engine's picture with Tilehop's."""
import json
import random

import numpy as np
from PIL import Image

HOSTILE = "a\"b'c\\\nd ]] */ </script> ../../x ??/ %s @ $ é"

# Prints where the first table lacks or differs from what the second has. Ours may add only the keys
# of later Tileds, and `collidable`.
COMPARE_LUA = """
local added = {class=1, collidable=1, fillmode=1, tilerendersize=1, wangsettype=1, opacity=1}
local function compare(ours, theirs, where)
  if type(ours) == "table" and type(theirs) == "table" then
    for key, value in pairs(theirs) do compare(ours[key], value, where .. "." .. key) end
    for key in pairs(ours) do
      if theirs[key] == nil and key == "properties" then compare(ours[key], {}, where)
      elseif theirs[key] == nil and not added[key] then print(where .. "." .. key .. " is added") end
    end
  elseif type(ours) == "number" and type(theirs) == "number" then
    if math.abs(ours - theirs) > (theirs % 1 == 0 and 1e-3 or 1e-5 * math.abs(theirs)) then print(where, ours, theirs) end
  elseif ours ~= theirs and not where:find("version$") then
    print(where, ours, theirs)
  end
end
compare(dofile("ours.lua"), dofile("theirs.lua"), "map")
"""


def text_property(name, value):
    return {"name": name, "type": "string", "value": value}


def noise(path, width, height, seed):
    """Opaque, and unlike itself under any flip."""
    pixels = np.random.default_rng(seed).integers(0, 256, (height, width, 3), np.uint8)
    Image.fromarray(pixels).save(path)


def make_map(folder, name="mixed", label="Top", **fields):
    """A sheet with gaps, separate images of two sizes, all flips, a group, a picture and objects."""
    folder.mkdir(parents=True, exist_ok=True)
    noise(folder / "sheet.png", 52, 35, 1)
    noise(folder / "small.png", 16, 16, 2)
    noise(folder / "large.png", 32, 32, 3)
    noise(folder / "sky.png", 40, 24, 4)
    chance = random.Random(1)
    flips = range(0, 8, 2 if fields.get("orientation") == "hexagonal" else 1)
    slope = [{"x": 0, "y": 16}, {"x": 16, "y": 0}, {"x": 16, "y": 16}]

    def tiles(id, name, gids, **more):
        data = [gid and gid | chance.choice(flips) << 29 for gid in chance.choices(gids, k=8 * 6)]
        return dict(type="tilelayer", id=id, name=name, width=8, height=6, data=data, **more)

    level = dict(
        type="map", version="1.10", orientation="orthogonal", width=8, height=6, tilewidth=16, tileheight=16,
        backgroundcolor="#203040", properties=[text_property(label, label)],
        tilesets=[
            dict(firstgid=1, name=label, image="sheet.png", imagewidth=52, imageheight=35, tilewidth=16,
                 tileheight=16, margin=2, spacing=1, columns=3, tilecount=6, tiles=[
                     dict(id=0, properties=[text_property("role", "solid"), text_property(label, label)]),
                     dict(id=1, type="one-way"),
                     dict(id=2, objectgroup=dict(type="objectgroup", objects=[dict(id=1, x=0, y=0, polygon=slope)])),
                     dict(id=3, animation=[dict(tileid=4, duration=100), dict(tileid=5, duration=250)])]),
            dict(firstgid=20, name=label, tilewidth=32, tileheight=32, columns=0, tilecount=2,
                 objectalignment="center", tileoffset=dict(x=2, y=-3), tiles=[
                     dict(id=1, image="small.png", imagewidth=16, imageheight=16),
                     dict(id=7, image="large.png", imagewidth=32, imageheight=32)])],
        layers=[
            dict(type="imagelayer", id=1, name="Sky", image="sky.png", repeatx=True, offsetx=7, offsety=5),
            tiles(2, label, [0, 0, 1, 2, 3, 5, 6]),
            dict(type="group", id=3, name=label, offsetx=4, offsety=2, layers=[
                tiles(4, label, [0] * 14 + [21, 27], properties=[text_property("role", "hazard")])]),
            tiles(5, label, [1], visible=False, properties=[text_property("role", "none")]),
            dict(type="objectgroup", id=6, name="Things", objects=[
                dict(id=2, name=label, type=label, gid=27 | 1 << 31, x=60, y=50, width=32, height=32,
                     properties=[text_property("role", "coin"), text_property(label, label)]),
                dict(id=3, name=label, gid=5, x=40, y=40, width=16, height=16, rotation=90),
                dict(id=4, name="wall", type="solid", x=16, y=32, width=16, height=16, visible=False)])])
    level.update(fields)
    path = folder / f"{name}.tmj"
    path.write_text(json.dumps(level))
    return path


GRIDS = {
    "orthogonal": {},
    "isometric": dict(orientation="isometric", tilewidth=32),
    "staggered": dict(orientation="staggered", tilewidth=32, staggeraxis="y", staggerindex="even"),
    "hexagonal": dict(orientation="hexagonal", hexsidelength=8, staggeraxis="x", staggerindex="odd"),
}


def render(tilehop, level, folder):
    tilehop("render", level, folder / "render.png")
    return Image.open(folder / "render.png").convert("RGBA")


def assert_same_picture(expected, actual):
    """On black. Half-clear pixels may round either way."""
    one, other = (np.asarray(Image.alpha_composite(Image.new("RGBA", picture.size, "black"),
                                                   picture.convert("RGBA")), int)
                  for picture in (expected, actual))
    assert one.shape == other.shape
    wrong = np.argwhere(np.abs(one - other).max(axis=2) > 2)
    assert len(wrong) == 0, f"{len(wrong)} pixels differ, the first at y, x = {wrong[0]}"
