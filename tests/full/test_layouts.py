"""Lua, CSV and text exports of the samples and of real maps, against Tiled, in LÖVE, and read back."""
import json
import os
import subprocess

import pytest

from exports import COMPARE_LUA

SAMPLES = ["meadow", "village"]
REAL = ["tiled/examples/desert.tmx", "tiled/examples/sewers.tmx", "tiled/examples/hexagonal-mini.tmx",
        "tiled/examples/orthogonal-outside.tmx", "pirate-world/data/levels/1.tmx"]

# As a loader does: runs the file, opens each image that it names, and unpacks each tile layer.
LOAD_IN_LOVE = """
function love.errorhandler(message) print(debug.traceback(message)) os.exit(1) end
function love.load()
  local map, images, layers = love.filesystem.load("ours.lua")(), 0, 0
  local function open(owner)
    if not owner.image then return end
    local file = assert(io.open(owner.image, "rb"))
    love.image.newImageData(love.filesystem.newFileData(file:read("*a"), owner.image))
    images = images + 1
  end
  for _, tileset in ipairs(map.tilesets) do
    open(tileset)
    for _, tile in ipairs(tileset.tiles) do open(tile) end
  end
  for _, layer in ipairs(map.layers) do
    if layer.type == "tilelayer" then
      local data = layer.data
      if layer.compression then data = love.data.decompress("string", layer.compression, love.data.decode("string", "base64", data)) end
      assert(#data == map.width * map.height * (layer.compression and 4 or 1), layer.name)
      layers = layers + 1
    end
  end
  print(images > 0 and layers > 0)
  love.event.quit()
end
"""
WITHOUT_WINDOW = "function love.conf(t) t.modules.audio, t.modules.graphics, t.modules.window = false, false, false end"


def run(*words, **options):
    done = subprocess.run([str(word) for word in words], capture_output=True, text=True, timeout=120,
                          env=dict(os.environ, QT_QPA_PLATFORM="offscreen"), **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(params=SAMPLES + REAL)
def tmx(request, root, tilehop, tmp_path):
    name = request.param
    source = root / f"maps/{name}.level" if name in SAMPLES else request.getfixturevalue("corpus") / name
    tilehop("convert", source, tmp_path / "map.tmx")
    return tmp_path / "map.tmx"


def test_lua_is_tileds_and_loads_in_love(tilehop, tmx, tmp_path):
    tilehop("convert", tmx, tmp_path / "ours.lua")
    # Not Tiled's own --embed-tilesets, with which 1.8 forgets that an image layer repeats.
    tilehop("convert", tmx, tmp_path / "embedded.tmx", "--embed-tilesets")
    run("tiled", "--export-map", "lua", tmp_path / "embedded.tmx", tmp_path / "theirs.lua")
    differences = run("lua5.1", "-e", COMPARE_LUA, cwd=tmp_path).splitlines()
    assert differences == []
    (tmp_path / "main.lua").write_text(LOAD_IN_LOVE)
    (tmp_path / "conf.lua").write_text(WITHOUT_WINDOW)
    assert run("love", ".", cwd=tmp_path).split() == ["true"]


def test_csv_is_tileds(tilehop, tmx, tmp_path):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    ours.mkdir()
    theirs.mkdir()
    tilehop("convert", tmx, ours / "map.csv")
    run("tiled", "--export-map", "csv", tmx, theirs / "map.csv")
    written = {path.name: path.read_text() for path in ours.iterdir()}
    assert written and written == {path.name: path.read_text() for path in theirs.iterdir()}


def test_text_reads_back(tilehop, tmx, tmp_path):
    tilehop("convert", tmx, tmp_path / "map.txt")
    before, after = (json.loads(tilehop("info", path, "--json").stdout) for path in (tmx, tmp_path / "map.txt"))
    assert [after[key] for key in ("width", "height")] == [before[key] for key in ("width", "height")]
    assert after["symbols"]
