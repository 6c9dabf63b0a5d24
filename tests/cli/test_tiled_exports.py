"""What Tilehop writes for Tiled and for Tiled's loaders, held against Tiled itself."""
import os
import shutil
import subprocess
import xml.etree.ElementTree as ET

import numpy as np
import pytest
from PIL import Image

from exports import COMPARE_LUA

AWKWARD = 'a "b"\n]] \\ */ </script>'

MAP = """<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="3" height="2" tilewidth="16" tileheight="16" infinite="0" backgroundcolor="#80112233" nextlayerid="9" nextobjectid="9">
 <properties>
  <property name="a &quot;b&quot;&#10;]] \\ */ &lt;/script&gt;">a "b"
]] \\ */ &lt;/script&gt;</property>
  <property name="body" type="class" propertytype="Body"><properties><property name="mass" type="int" value="2"/></properties></property>
  <property name="door" type="object" value="1"/>
  <property name="height" type="float" value="0.25"/>
  <property name="next" type="file" value="two.tmx"/>
 </properties>
 <tileset firstgid="1" source="sheet.tsx"/>
 <tileset firstgid="100" name="props" tilewidth="64" tileheight="32">
  <tile id="3"><image source="sheet.png"/></tile>
 </tileset>
 <layer id="1" name="Ground" width="3" height="2"><data encoding="csv">1,0,2147483654,0,103,2</data></layer>
 <group id="4" name="Far" tintcolor="#ff0000" offsetx="1.5" offsety="0">
  <imagelayer id="3" name="Sky"><image source="sheet.png"/></imagelayer>
  <imagelayer id="6" name="Blank"/>
  <layer id="5" name="Hills" width="3" height="2" visible="0"><data encoding="csv">0,0,0,1073741827,4,0</data></layer>
 </group>
 <objectgroup id="2" name="Things">
  <object id="1" x="1.5" y="2"><polygon points="0,0 1,2 -3,4"/></object>
  <object id="2" x="1" y="2" width="30" height="4"><text wrap="1" color="#ff0000" halign="center">hi</text></object>
  <object id="3" gid="1" x="0" y="16"/>
  <object id="4" template="coin.tx" x="8" y="8" rotation="0"/>
 </objectgroup>
</map>
"""
SHEET = """<tileset name="sheet" tilewidth="16" tileheight="16"><tileoffset x="1" y="2"/>
 <image source="sheet.png" trans="ff00ff" width="64" height="32"/>
 <tile id="0" type="rock" probability="0.5">
  <objectgroup><object id="1" x="1" y="1" width="3" height="3"/></objectgroup>
  <animation><frame tileid="0" duration="5"/><frame tileid="1" duration="5"/></animation>
 </tile>
 <tile id="3"><properties><property name="name" value="hill"/></properties></tile>
 <wangsets><wangset name="w" type="corner" tile="-1"><wangcolor name="" color="#ff0000" tile="-1" probability="1"/>
  <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>
</tileset>"""
COIN = """<template><tileset firstgid="1" source="sheet.tsx"/>
 <object name="coin" gid="5" width="16" height="16" rotation="45">
  <properties><property name="worth" type="int" value="5"/></properties></object></template>"""

needs_tiled = pytest.mark.skipif(not shutil.which("tiled"), reason="Tiled is not installed")
needs_lua = pytest.mark.skipif(not shutil.which("lua5.1"), reason="Lua is not installed")


def run(*words, **options):
    done = subprocess.run([str(word) for word in words], capture_output=True, text=True, timeout=120,
                          env=dict(os.environ, QT_QPA_PLATFORM="offscreen"), **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def lua(folder, code):
    return run("lua5.1", "-e", code, cwd=folder)


@pytest.fixture
def sample(tmp_path):
    Image.new("RGBA", (64, 32), "teal").save(tmp_path / "sheet.png")
    for name, text in {"map.tmx": MAP, "sheet.tsx": SHEET, "coin.tx": COIN}.items():
        (tmp_path / name).write_text(text)
    return tmp_path / "map.tmx"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def files(folder, pattern):
    return {path.name: path.read_text() for path in folder.glob(pattern)}


@needs_tiled
def test_csv_is_tileds(tilehop, sample, tmp_path):
    for name in ("ours", "theirs"):
        (tmp_path / name).mkdir()
    done = tilehop("convert", sample, tmp_path / "ours" / "map.csv")
    run("tiled", "--export-map", "csv", sample, tmp_path / "theirs" / "map.csv")
    assert files(tmp_path / "ours", "*") == files(tmp_path / "theirs", "*")
    assert files(tmp_path / "ours", "*")["map_Ground.csv"] == "0,-1,-2147483643\n-1,3,1\n"
    assert "“Things” is left out" in done.stderr


def test_csv_names_stay_plain(tilehop, sample, tmp_path):
    edit(sample, 'name="Ground"', 'name="../a"')
    edit(sample, 'name="Far"', 'name=".."')
    edit(sample, 'name="Hills"', 'name="a"')
    edit(tmp_path / "sheet.tsx", '"hill"', '"=1,&quot;2"')
    tilehop("convert", sample, tmp_path / "out.csv")
    assert files(tmp_path, "*.csv") == {"out_.._a.csv": "0,-1,-2147483643\n-1,3,1\n",
                                        "out_.._a_2.csv": '-1,-1,-1\n1073741826,"\'=1,""2",-1\n'}


@needs_tiled
@needs_lua
@pytest.mark.parametrize("infinite", "01")
def test_lua_is_tileds(tilehop, sample, tmp_path, infinite):
    edit(sample, 'infinite="0"', f'infinite="{infinite}"')
    tilehop("convert", sample, tmp_path / "ours.lua")
    run("tiled", "--embed-tilesets", "--export-map", "lua", sample, tmp_path / "theirs.lua")
    assert lua(tmp_path, COMPARE_LUA) == ""


@needs_lua
def test_lua_keeps_text_and_marks_what_is_solid(tilehop, sample, tmp_path):
    tilehop("convert", sample, tmp_path / "map.lua", "--layer-role", "solid=Ground")
    out = lua(tmp_path, """local map = dofile("map.lua")
        print(map.layers[1].properties.collidable, map.tilesets[1].tiles[1].properties.collidable,
              map.layers[2].layers[3].properties.collidable)
        for key, value in pairs(map.properties) do if key == value then io.write(key) end end""")
    assert out == "true\ttrue\tnil\n" + AWKWARD


@needs_lua
def test_lua_numbers_sheets_by_counting(tilehop, sample, tmp_path):
    edit(sample, ' <layer id="1"', '<tileset firstgid="200" name="last" tilewidth="32" tileheight="32">'
                                   '<image source="sheet.png"/></tileset><layer id="1"')
    edit(sample, "1,0,2147483654,0,103,2", "1,201,50,0,103,2")
    done = tilehop("convert", sample, tmp_path / "map.lua")
    out = lua(tmp_path, """local map = dofile("map.lua")
        for _, tileset in ipairs(map.tilesets) do io.write(tileset.name, "=", tileset.firstgid, " ") end
        io.write(table.concat(map.layers[1].data, ","))""")
    assert out == "sheet=1 last=9 props=11 1,10,0,0,14,2"
    assert "left out" in done.stderr


def test_tilesets_are_embedded_and_templates_detached_on_request(tilehop, sample, tmp_path):
    tilehop("convert", sample, tmp_path / "out.tmx", "--embed-tilesets", "--detach-templates")
    root = ET.parse(tmp_path / "out.tmx").getroot()
    assert root.find("tileset/image").get("source") == "sheet.png"
    coin = root.find(".//object[@id='4']")
    assert coin.attrib == {"id": "4", "name": "coin", "gid": "5", "x": "8", "y": "8", "width": "16", "height": "16"}
    assert coin.find("properties/property").get("name") == "worth"
    assert (tmp_path / "sheet.tsx").read_text() == SHEET


def test_pytmx_gets_nothing_that_it_refuses(tilehop, sample, tmp_path):
    edit(sample, 'infinite="0"', 'infinite="1"')
    edit(sample, '<data encoding="csv">1,0,2147483654,0,103,2</data>',
         '<data><chunk x="-2" y="-2" width="2" height="1"><tile gid="268435458"/><tile/></chunk></data>')
    edit(sample, 'type="object"', 'type="qlonglong"')
    tilehop("convert", sample, tmp_path / "out.tmx", "--to", "pytmx")
    assert "qlonglong" not in (tmp_path / "out.tmx").read_text()
    root = ET.parse(tmp_path / "out.tmx").getroot()
    assert [root.get(key) for key in ("infinite", "width", "height")] == ["0", "4", "4"]
    assert root.find("layer/data").attrib == {"encoding": "csv"}
    assert root.find("layer/data").text.split()[0] == "2,0,0,0,"
    assert [p.get("name") for p in root.find("properties")] == [AWKWARD, "body.mass", "door", "height_", "next"]
    assert [layer.get("name") for layer in root.iter("imagelayer")] == ["Sky"]
    assert root.find("group").get("offsetx") == "2"
    assert root.find("tileset").get("source") == "sheet.tsx"
    coin = root.find(".//object[@id='4']")
    assert (coin.get("template"), coin.get("x"), coin.get("y")) == (None, "40", "40")


def picture(path):
    return np.asarray(Image.open(path).convert("RGBA").convert("RGBa")).astype(int)


@needs_tiled
@pytest.mark.parametrize("extension", ["tmx", "tmj"])
@pytest.mark.parametrize("source", ["builtin:new-top-down.level", "grid.txt"])
def test_tiled_draws_built_in_art_and_colours(tilehop, tmp_path, source, extension):
    (tmp_path / "grid.txt").write_text("#..o\n#~~#\n")
    (tmp_path / "village.png").write_text("somebody else's")
    out = tmp_path / f"map.{extension}"
    tilehop("convert", source, out, cwd=tmp_path)
    written = sorted(tmp_path.iterdir())
    tilehop("convert", source, out, cwd=tmp_path)
    assert sorted(tmp_path.iterdir()) == written
    assert (tmp_path / "village.png").read_text() == "somebody else's"

    run("tmxrasterizer", "--no-smoothing", out, tmp_path / "theirs.png")
    tilehop("render", source, tmp_path / "ours.png", "--transparent", cwd=tmp_path)
    theirs, ours = picture(tmp_path / "theirs.png"), picture(tmp_path / "ours.png")
    assert ours.any() and theirs.shape == ours.shape
    assert abs(theirs - ours).max() <= 3
