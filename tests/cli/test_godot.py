"""Godot itself is not run. These tests decode its files by its rules, and draw what they say."""
import base64
import json
import math
import re
import struct

import pytest
from PIL import Image

from exports import GRIDS, HOSTILE, assert_same_picture, make_map, render

STRING = r'"(?:[^"\\]|\\.)*"'


def read_value(text):
    call = re.fullmatch(r"(\w+)\((.*)\)", text)
    return json.loads(f"[{call[2]}]" if call else text)


def read_sections(path):
    """Every line has to be a heading or a key with a value."""
    sections = []
    for line in filter(None, path.read_text().split("\n")):
        if line.startswith("["):
            kind, rest = re.fullmatch(rf"\[(\w+)((?: \w+=(?:{STRING}|\d+))*)\]", line).groups()
            sections.append({"kind": kind, **{"@" + key: json.loads(value) for key, value
                                              in re.findall(rf"(\w+)=({STRING}|\d+)", rest)}})
        else:
            key, value = line.split(" = ", 1)
            assert key not in sections[-1]
            sections[-1][key] = read_value(value)
    return sections


class Resource:
    def __init__(self, root, path):
        self.root, self.sections = root, read_sections(path)

    def find(self, kind, reference):
        (found,) = [s for s in self.sections if s["kind"] == kind and s["@id"] == reference[0]]
        return found

    def file(self, reference):
        path = self.find("ext_resource", reference)["@path"]
        assert path.startswith("res://")
        return self.root / path[6:]

    def image(self, reference):
        return Image.open(self.file(reference)).convert("RGBA")


def cells_of(node):
    data = base64.b64decode(node["tile_map_data"][0], validate=True) if "tile_map_data" in node else b"\0\0"
    assert data[:2] == b"\0\0"
    return list(struct.iter_unpack("<hhHHHH", data[2:]))


def centre_of(grid, x, y):
    (w, h), step = grid["tile_size"], {0: 1, 1: 0.5, 3: 0.75}[grid["tile_shape"]]
    if grid["tile_layout"] == 5:
        x, y = (x - y) / 2, (x + y) / 2
    elif grid["tile_shape"]:
        even = grid["tile_layout"]
        x, y = (x * step, y + (x + even) % 2 / 2) if grid["tile_offset_axis"] else (x + (y + even) % 2 / 2, y * step)
    return (x + 0.5) * w, (y + 0.5) * h


def flip(image, h, v, transpose=False):
    for wanted, how in ((transpose, Image.TRANSPOSE), (h, Image.FLIP_LEFT_RIGHT), (v, Image.FLIP_TOP_BOTTOM)):
        image = image.transpose(how) if wanted else image
    return image


def tiles_of(scene, node):
    tileset = Resource(scene.root, scene.file(node["tile_set"]))
    grid, images, placed = tileset.sections[-1], {}, []
    for x, y, number, column, row, alternative in cells_of(node):
        source = tileset.find("sub_resource", grid[f"sources/{number}"])
        key = f"{column}:{row}/{alternative & 0xfff}"
        assert source[key] == alternative & 0xfff
        (w, h), margins, gaps = source["texture_region_size"], source["margins"], source["separation"]
        left, top = margins[0] + column * (w + gaps[0]), margins[1] + row * (h + gaps[1])
        atlas = images[number] = images.get(number) or tileset.image(source["texture"])
        assert left + w <= atlas.width and top + h <= atlas.height
        image = flip(atlas.crop((left, top, left + w, top + h)),
                     *(alternative & 0x1000 << bit or source.get(f"{key}/{name}")
                       for bit, name in enumerate(("flip_h", "flip_v", "transpose"))))
        (cx, cy), (ox, oy) = centre_of(grid, x, y), source.get(f"{key}/texture_origin", (0, 0))
        placed.append((cy, cx, image, cx - image.width / 2 - ox, cy - image.height / 2 - oy))
    return [entry[2:] for entry in sorted(placed, key=lambda entry: entry[:2])]


def sprite_of(scene, node):
    image = scene.image(node["texture"])
    if node.get("region_enabled"):
        x, y, w, h = map(int, node["region_rect"])
        texture, image = image, Image.new("RGBA", (w, h))
        for top in range(-(y % texture.height), h, texture.height):
            for left in range(-(x % texture.width), w, texture.width):
                image.paste(texture, (left, top))
    assert node["centered"] is False and node.get("scale", [1, 1]) == [1, 1]
    image, (x, y) = flip(image, node.get("flip_h"), node.get("flip_v")), node.get("offset", (0, 0))
    for _ in range(round(node.get("rotation", 0) / math.pi * 2) % 4):
        image, x, y = image.transpose(Image.ROTATE_270), -y - image.height, x
    return [(image, x, y)]


def draw(scene, size):
    root, *nodes = [s for s in scene.sections if s["kind"] == "node"]
    assert "@parent" not in root
    picture, places = Image.new("RGBA", size, root["metadata/background"]), {".": (0, 0, True)}
    for node in nodes:
        assert not set(node["@name"]) & set('.:@/"%')
        path = f"{node['@parent']}/{node['@name']}".removeprefix("./")
        assert path not in places
        (x, y, shown), (dx, dy) = places[node["@parent"]], node.get("position", (0, 0))
        x, y, shown = places[path] = x + dx, y + dy, shown and node.get("visible", True)
        parts = {"TileMapLayer": tiles_of, "Sprite2D": sprite_of}.get(node["@type"])
        for image, left, top in parts(scene, node) if parts and shown else []:
            part = picture.crop((int(x + left), int(y + top), int(x + left) + image.width, int(y + top) + image.height))
            picture.paste(Image.alpha_composite(part, image), (int(x + left), int(y + top)))
    return picture


def export(tilehop, level, folder, *options):
    (folder / "game").mkdir(exist_ok=True)
    (folder / "game/project.godot").touch()
    tilehop("convert", level, folder / "game/levels/one.tscn", *options)
    return Resource(folder / "game", folder / "game/levels/one.tscn")


@pytest.mark.parametrize("grid", GRIDS)
def test_the_scene_shows_the_map(tilehop, tmp_path, grid):
    level = make_map(tmp_path, label=HOSTILE, **GRIDS[grid])
    expected = render(tilehop, level, tmp_path)
    assert_same_picture(expected, draw(export(tilehop, level, tmp_path, "--repeat-edges"), expected.size))


@pytest.mark.parametrize("name", ["village", "examples/colour-grid"])
def test_built_in_art_and_colours(tilehop, root, tmp_path, name):
    level = root / f"maps/{name}.level"
    expected = render(tilehop, level, tmp_path)
    scene = export(tilehop, level, tmp_path)
    next(s for s in scene.sections if s["kind"] == "node").setdefault("metadata/background", "black")
    picture = draw(scene, expected.size)
    hidden = tmp_path / "hidden.level"  # the editor draws shapes, and a game does not
    hidden.write_text(re.sub(r"(?m)^(  object \d+)(?!.* tileset=)", r"\1 visible=false", level.read_text()))
    assert_same_picture(render(tilehop, hidden, tmp_path), picture)


def test_roles_become_physics_and_data(tilehop, tmp_path):
    scene = export(tilehop, make_map(tmp_path, label=HOSTILE), tmp_path)
    plain, hazard, scenery = [s for s in scene.sections if s.get("@type") == "TileMapLayer"]
    assert scenery["collision_enabled"] is False and "collision_enabled" not in plain
    tileset = Resource(scene.root, scene.file(plain["tile_set"]))
    assert tileset.sections[-1]["custom_data_layer_0/name"] == "role"
    sheet = tileset.find("sub_resource", ["source_0"])
    points = "/0/physics_layer_0/polygon_0/points"
    assert sheet["0:0" + points] == sheet["1:0" + points] == [-8, -8, 8, -8, 8, 8, -8, 8]
    assert sheet["2:0" + points] == [-8, 8, 8, -8, 8, 8] and "1:1" + points not in sheet
    assert [key for key in sheet if key.endswith("one_way")] == ["1:0/0/physics_layer_0/polygon_0/one_way"]
    assert [sheet[f"{x}:0/0/custom_data_0"] for x in range(3)] == ["solid", "one-way", "solid"]
    assert sheet["0:0/0/custom_data_1"][HOSTILE] == HOSTILE
    animated = tileset.sections[-2]
    assert [animated[f"1:1/animation_frame_{i}/duration"] for i in range(2)] == [0.1, 0.25]
    assert "2:1/0" not in animated
    deadly = Resource(scene.root, scene.file(hazard["tile_set"])).find("sub_resource", ["source_0"])
    assert deadly["0:0/0/custom_data_0"] == "hazard" and "0:0" + points not in deadly

    objects = {s["metadata/id"]: s for s in scene.sections if "metadata/id" in s}
    assert objects[2]["metadata/name"] == objects[2]["metadata/properties"][HOSTILE] == HOSTILE
    assert objects[2]["metadata/role"] == "coin" and objects[4]["position"] == [16, 32]
    shapes = {s["@parent"].split("/")[-1]: s["polygon"] for s in scene.sections if "polygon" in s}
    assert shapes == {"Body": [0, 0, 16, 0, 16, 16, 0, 16], "Area": [0, -32, 32, -32, 32, 0, 0, 0]}
