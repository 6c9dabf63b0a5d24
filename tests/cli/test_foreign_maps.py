"""Tiled maps as other tools write them, and maps whose surroundings are not in order."""
import base64
import json
import struct
import xml.etree.ElementTree as ET
import zlib

import pytest
from PIL import Image

SHEET = '<tileset firstgid="1" name="a" tilewidth="16" tileheight="16"><image source="{}"/></tileset>'


def write_map(folder, body):
    path = folder / "a.tmx"
    path.write_text(f'<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">{body}</map>')
    return path


@pytest.fixture
def travel(tilehop, tmp_path):
    """Takes a map through a level in another folder and through JSON, and returns its TMX."""
    def run(path):
        (tmp_path / "far").mkdir(exist_ok=True)
        for name in "far/b.level", "c.tmj", "far/d.tmx":
            tilehop("convert", path, tmp_path / name)
            path = tmp_path / name
        return ET.parse(path).getroot()
    return run


def test_properties_of_unknown_types_and_in_two_lists(travel, tmp_path):
    properties = [{"name": "big", "type": "qlonglong", "value": "5"},
                  {"name": "empty", "type": "class", "propertytype": "Undefined"}]
    lists = "".join(f"<properties>{ET.tostring(ET.Element('property', item), 'unicode')}</properties>"
                    for item in properties)
    root = travel(write_map(tmp_path, lists))
    assert [[item.attrib for item in child] for child in root] == [properties]
    assert not root.findall(".//property/*")


def test_a_json_property_without_a_type_has_its_values(travel, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps({
        "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [],
        "properties": [{"name": "lives", "value": 3}, {"name": "on", "value": True}]}))
    assert [item.get("type") for item in travel(tmp_path / "a.json").iter("property")] == ["int", "bool"]


def test_a_tileset_within_tiled_keeps_its_name(travel, tmp_path):
    root = travel(write_map(tmp_path, '<tileset firstgid="1" source=":/automap-tiles.tsx"/>'))
    assert root.find("tileset").get("source") == ":/automap-tiles.tsx"


def test_misnamed_compression_and_layers_without_cells(tilehop, tmp_path):
    packed = base64.b64encode(zlib.compress(struct.pack("<2I", 2, 1))).decode()
    path = write_map(tmp_path, SHEET.format("a.png") + '<layer name="empty"><data encoding="csv">\n</data></layer>'
                     f'<layer name="full"><data encoding="base64" compression="gzip">{packed}</data></layer>')
    tilehop("convert", path, tmp_path / "a.tmj")
    empty, full = json.loads((tmp_path / "a.tmj").read_text())["layers"]
    assert empty["data"] == [0, 0]
    assert zlib.decompress(base64.b64decode(full["data"]), 31) == struct.pack("<2I", 2, 1)


@pytest.mark.parametrize("name, as_url", [("my art.png", True), ("art.tga", False)])
def test_images_by_url_and_in_tga(tilehop, tmp_path, name, as_url):
    Image.new("RGB", (16, 16), (9, 80, 200)).save(tmp_path / name)
    path = write_map(tmp_path, SHEET.format((tmp_path / name).as_uri() if as_url else name)
                     + '<layer name="a"><data encoding="csv">1,1</data></layer>')
    assert not tilehop("render", path, tmp_path / "out.png").stderr
    assert Image.open(tmp_path / "out.png").convert("RGB").getpixel((20, 4)) == (9, 80, 200)


@pytest.mark.parametrize("name", ["a.tmx", "a.txt"])
def test_a_damaged_project_is_noted_and_left_alone(tilehop, tmp_path, name):
    damaged = "tilehop 1\nproject\n<<<<<<< HEAD\n"
    (tmp_path / "tilehop.project").write_text(damaged)
    write_map(tmp_path, "")
    (tmp_path / "a.txt").write_text("#.\n##\n")
    assert "tilehop.project:3:1: " in tilehop("convert", tmp_path / name, tmp_path / ("copy-" + name)).stderr
    assert json.loads(tilehop("info", tmp_path / ("copy-" + name), "--json").stdout)["width"] == 2
    assert (tmp_path / "tilehop.project").read_text() == damaged
