"""Importing LDtk projects, and the Aseprite files that they may use as atlases."""
import json
import struct
import zlib

import pytest
from PIL import Image, ImageChops, ImageColor, ImageStat

BACKGROUND = "#203040"


def chunk(kind, data):
    return struct.pack("<IH", len(data) + 6, kind) + data


def ase_layer(flags=1, depth=0, kind=0, opacity=255, blend=0):
    return chunk(0x2004, struct.pack("<HHHIHB3xH1s", flags, kind, depth, 0, blend, opacity, 1, b"L"))


def ase_cel(layer, x, y, width, pixels, pixel_size, packed=True):
    head = struct.pack("<HhhBH7xHH", layer, x, y, 255, 2 * packed, width, len(pixels) // pixel_size // width)
    return chunk(0x2005, head + (zlib.compress(pixels) if packed else pixels))


def aseprite(width, height, depth, chunks):
    body = b"".join(chunks)
    frame = struct.pack("<IHHH6x", len(body) + 16, 0xF1FA, len(chunks), 100) + body
    return struct.pack("<IHHHHHI", len(frame) + 128, 0xA5E0, 1, width, height, depth, 1).ljust(128, b"\0") + frame


def open_indexed_aseprite(path):
    """Enough of the format for atlases of opaque, ungrouped layers."""
    data = path.read_bytes()
    picture, visible, palette, at = Image.new("RGBA", struct.unpack_from("<HH", data, 8)), [], {}, 144
    while at < 128 + struct.unpack_from("<I", data, 128)[0]:
        size, kind = struct.unpack_from("<IH", data, at)
        body, at = data[at + 6:at + size], at + size
        if kind == 0x2004:
            visible.append(body[0] & 1)
        elif kind == 0x2019:
            palette = {i: body[22 + 6 * i:26 + 6 * i] for i in range(struct.unpack_from("<I", body)[0])}
        elif kind == 0x0004 and not palette:
            palette = {i: body[4 + 3 * i:7 + 3 * i] + b"\xff" for i in range(body[3] or 256)}
        elif kind == 0x2005 and visible[body[0]]:
            pixels = b"".join(bytes(4) if i == data[28] else palette[i] for i in zlib.decompress(body[20:]))
            lay(picture, Image.frombytes("RGBA", struct.unpack_from("<HH", body, 16), pixels),
                *struct.unpack_from("<hh", body, 2))
    return picture


def lay(picture, image, x, y, opacity=1):
    if opacity < 1:
        image.putalpha(image.getchannel("A").point(lambda alpha: round(alpha * opacity)))
    if -image.width < x < picture.width and -image.height < y < picture.height:
        picture.alpha_composite(image, (max(x, 0), max(y, 0)), (max(-x, 0), max(-y, 0)))


def levels_of(path):
    project = json.loads(path.read_text())
    for level in project["levels"] + [level for world in project.get("worlds", []) for level in world["levels"]]:
        if level["layerInstances"] is None:
            level = json.loads((path.parent / level["externalRelPath"]).read_text())
        yield project, level


def compose(folder, project, level):
    """The level's picture, straight from its lists of tiles."""
    picture = Image.new("RGBA", (level["pxWid"], level["pxHei"]), level["__bgColor"])
    if level.get("bgRelPath"):
        place = level["__bgPos"]
        (x, y, width, height), (across, down) = place["cropRect"], place["scale"]
        image = Image.open(folder / level["bgRelPath"]).convert("RGBA")
        size = round(width * across), round(height * down)
        lay(picture, image.resize(size, Image.BILINEAR, (x, y, x + width, y + height)), *place["topLeftPx"])
    for layer in reversed(level["layerInstances"]):
        tiles, grid = layer["autoLayerTiles"] + layer["gridTiles"], layer["__gridSize"]
        left, top = layer["__pxTotalOffsetX"], layer["__pxTotalOffsetY"]
        if not layer["visible"]:
            continue
        if not tiles:
            definition = next(d for d in project["defs"]["layers"] if d["uid"] == layer["layerDefUid"])
            colors = {value["value"]: value["color"] for value in definition["intGridValues"]}
            for at, value in enumerate(layer["intGridCsv"]):
                if value:
                    lay(picture, Image.new("RGBA", (grid, grid), colors[value]), at % layer["__cWid"] * grid + left,
                        at // layer["__cWid"] * grid + top, layer["__opacity"])
            continue
        tileset = next(t for t in project["defs"]["tilesets"] if t["uid"] == layer["__tilesetDefUid"])
        path, side = folder / tileset["relPath"], tileset["tileGridSize"]
        atlas = open_indexed_aseprite(path) if path.suffix == ".aseprite" else Image.open(path).convert("RGBA")
        for tile in tiles:
            x, y = tile["src"]
            image = atlas.crop((x, y, x + side, y + side))
            for bit, flip in (1, Image.FLIP_LEFT_RIGHT), (2, Image.FLIP_TOP_BOTTOM):
                image = image.transpose(flip) if tile["f"] & bit else image
            lay(picture, image, tile["px"][0] + left, tile["px"][1] + top, tile.get("a", 1) * layer["__opacity"])
    return picture


def check_pictures(tilehop, path, out, to="level"):
    """Imports all levels, and holds each against the composed picture. Returns how many."""
    tilehop("convert", path, out, "--to", to)
    for count, (project, level) in enumerate(levels_of(path), 1):
        [written] = out.glob(f"*{level['identifier']}.{to}")
        hidden = [layer["__identifier"] for layer in level["layerInstances"] if layer["__type"] == "Entities"]
        tilehop("render", written, out / "level.png", *[f"--hide-layer={name}" for name in hidden])
        expected = compose(path.parent, project, level).convert("RGB")
        drawn = Image.open(out / "level.png").convert("RGB").crop((0, 0, *expected.size))
        difference = ImageStat.Stat(ImageChops.difference(drawn, expected))
        # No two libraries smooth a scaled background quite alike, but a pixel's shift gives a mean of 9.
        errors = difference.mean if level.get("bgRelPath") else [high for _, high in difference.extrema]
        assert max(errors) <= 3, (path.name, level["identifier"])
    return count


@pytest.fixture
def sample(root, tmp_path):
    """The tests' own project, with its images, and a way to change it."""
    atlas = Image.new("RGBA", (32, 20))
    atlas.putdata([(x * 8, y * 12, (x * y * 37) % 256, 255 * ((x + y) % 5 > 0)) for y in range(20) for x in range(32)])
    atlas.save(tmp_path / "atlas.png")

    def write(change=lambda project, level: None):
        project = json.loads((root / "tests" / "formats" / "small.ldtk").read_text())
        change(project, project["levels"][0])
        (tmp_path / "small.ldtk").write_text(json.dumps(project))
        return tmp_path / "small.ldtk"
    return write


def to_tiled(tilehop, path, level=1):
    tilehop("convert", path, path.with_suffix(".tmj"), "--level", level)
    tiled = json.loads(path.with_suffix(".tmj").read_text())
    return tiled, {layer["name"]: layer for layer in tiled["layers"]}


def values_of(owner):
    return {item["name"]: item["value"] for item in owner["properties"]}


@pytest.mark.parametrize("to", ["level", "tmx", "tmj"])
def test_stacked_translucent_and_off_grid_tiles(tilehop, sample, tmp_path, to):
    assert check_pictures(tilehop, sample(), tmp_path / "out", to) == 2
    world = json.loads((tmp_path / "out" / "small.world").read_text())
    assert [(m["fileName"], m["x"], m["y"], m["width"]) for m in world["maps"]] == [
        (f"Start.{to}", -48, 16, 48), (f"Cave.{to}", 0, 16, 16)]


@pytest.mark.parametrize("to, extension", [("level", "tileset"), ("tmx", "tsx"), ("tmj", "tsj")])
def test_levels_share_their_tilesets(tilehop, sample, tmp_path, to, extension):
    path = sample(lambda project, level: project["levels"].append(dict(level, identifier="Again")))
    name, out = json.loads(path.read_text())["defs"]["tilesets"][0]["identifier"], tmp_path / "out"
    out.mkdir()
    (out / f"{name}.{extension}").write_text("mine")
    for _ in range(2):
        tilehop("convert", path, out, "--to", to)
    assert sorted(p.stem for p in out.glob(f"*.{extension}")) == [name, name + "_2"]
    assert (out / f"{name}.{extension}").read_text() == "mine"
    for level in "Start", "Again":
        assert f'"{name}_2.{extension}"' in (out / f"{level}.{to}").read_text()


def test_an_aseprite_atlas_gets_a_png_beside_a_tmx(tilehop, sample, tmp_path):
    cel = ase_cel(0, 0, 0, 32, bytes(RED * 32 * 10 + BLUE * 32 * 10), 4)
    (tmp_path / "atlas.aseprite").write_bytes(aseprite(32, 20, 32, [ase_layer(), cel]))
    path = sample(lambda project, _: project["defs"]["tilesets"][0].update(relPath="atlas.aseprite"))
    (tmp_path / "one").mkdir()
    tilehop("convert", path, tmp_path / "one" / "Start.tmx", "--level", 1)
    tilehop("convert", path, tmp_path / "all", "--to", "tmx")
    tilehop("render", path, tmp_path / "direct.png", "--level", 1)
    (tmp_path / "atlas.aseprite").unlink()
    for folder in tmp_path / "one", tmp_path / "all":
        assert [p.name for p in folder.glob("atlas*")] == ["atlas.png"]
        assert not tilehop("render", folder / "Start.tmx", tmp_path / "saved.png").stderr
        assert (tmp_path / "saved.png").read_bytes() == (tmp_path / "direct.png").read_bytes()


def test_entities_and_fields(tilehop, sample):
    tiled, layers = to_tiled(tilehop, sample())
    player, door = layers["Things"]["objects"]
    assert [player[key] for key in ("type", "x", "y", "width", "height")] == ["Player", 1, 17, 6, 7]
    assert (door["x"], door["y"], door["gid"] > 0) == (40, 24, True)
    values = values_of(player)
    assert [item["value"] for item in values.pop("route")] == [{"cx": 1, "cy": 2}, {"cx": 3, "cy": 2}]
    assert values == {"iid": "e1", "lives": 0, "pace": 2, "armed": False, "motto": 'say "hi"\nthen go',
                      "tint": "#ffff8000", "item": "Sword", "opens": door["id"], "script": "scripts/a.lua"}
    assert values_of(door)["leads"] == {"entityIid": "e9", "levelIid": "l2"}
    assert values_of(tiled)["music"] == "calm"
    assert values_of(tiled["tilesets"][0]["tiles"][0]) == {"Icy": True, "data": "slow"}


@pytest.mark.parametrize("option", ["--layer-role=solid=Ground", "--layer-role=solid=rock", "--role=solid=1"])
def test_values_take_roles(tilehop, sample, tmp_path, option):
    (tmp_path / "keys").write_text("60\n")
    assert "dead" in tilehop("replay", sample(), tmp_path / "keys", "--level=1", status=1).stdout
    assert "still playing" in tilehop("replay", sample(), tmp_path / "keys", "--level=1", option, status=1).stdout


def test_what_stays_behind_is_listed(tilehop, sample, tmp_path):
    notes = tilehop("convert", sample(), tmp_path / "out", "--to", "level").stderr
    assert "rules of “Ground”" in notes and "definitions of entities" in notes


def test_backgrounds(tilehop, sample, tmp_path):
    Image.new("RGB", (4, 4), "red").save(tmp_path / "sky.png")
    place = {"topLeftPx": [8, 0], "scale": [4, 2], "cropRect": [0, 0, 2, 4]}
    for mode, red in ("Contain", {(8, 0), (15, 7)}), ("Repeat", {(7, 0), (8, 0), (15, 7), (16, 7), (15, 8)}):
        path = sample(lambda _, level: level.update(bgRelPath="sky.png", bgPos=mode, __bgPos=place, layerInstances=[]))
        tilehop("render", path, tmp_path / "a.png", "--level", 1)
        picture = Image.open(tmp_path / "a.png").convert("RGB")
        for at in (7, 0), (8, 0), (15, 7), (16, 7), (15, 8):
            assert picture.getpixel(at) == ImageColor.getrgb("red" if at in red else BACKGROUND)


def test_worlds_external_levels_and_safe_names(tilehop, sample, tmp_path):
    def change(project, level):
        (tmp_path / "far.ldtkl").write_text(json.dumps(level))
        entry = dict(level, layerInstances=None, externalRelPath="far.ldtkl")
        project.update(levels=[], worlds=[
            {"identifier": "Up", "worldLayout": "LinearVertical",
             "levels": [dict(entry, identifier="../a"), dict(entry, identifier="../A")]},
            {"identifier": "Down", "worldLayout": "Free", "levels": [entry]}])
    path, out = sample(change), tmp_path / "out"
    for _ in range(2):
        tilehop("convert", path, out, "--to", "level")
    assert sorted(p.name for p in out.iterdir() if p.suffix != ".tileset") == [
        "Down.world", "Down_Start.level", "Up.world", "Up____A_2.level", "Up____a.level"]
    assert [m["y"] for m in json.loads((out / "Up.world").read_text())["maps"]] == [0, 32 + 48]
    assert "open the .ldtk" in tilehop("info", tmp_path / "far.ldtkl", status=2).stderr
    (out / "Down.world").unlink()
    assert "in the way" in tilehop("convert", path, out, "--to", "level", status=2).stderr
    (tmp_path / "far.ldtkl").unlink()
    assert "far.ldtkl" in tilehop("info", path, status=2).stderr


def test_a_world_made_elsewhere_is_left_alone(tilehop, sample, tmp_path):
    out, theirs = tmp_path / "out", '{"maps": [{"fileName": "Start.tmx"}], "type": "world"}'
    out.mkdir()
    (out / "small.world").write_text(theirs)
    (out / "Start.tmx").write_text("mine")
    assert "in the way" in tilehop("convert", sample(), out, "--to", "tmx", status=2).stderr
    for _ in range(2):
        tilehop("convert", sample(), out, "--to", "level")
    assert sorted(p.name for p in out.glob("*.world")) == ["small.world", "small_2.world"]
    assert (out / "small.world").read_text() == theirs and (out / "Start.tmx").read_text() == "mine"


def test_values_before_version_0_8(tilehop, sample):
    def change(project, level):
        for layer in level["layerInstances"]:
            layer["intGrid"] = [{"coordId": at, "v": v - 1} for at, v in enumerate(layer.pop("intGridCsv")) if v]
            del layer["visible"]
    assert to_tiled(tilehop, sample(change))[1]["Ground"] == to_tiled(tilehop, sample())[1]["Ground"]


def test_errors_name_their_place(tilehop, sample):
    path = sample(lambda _, level: level["layerInstances"][3]["intGridCsv"].pop())
    assert "Start: “Ground” has 23 values for 24" in tilehop("info", path, status=2).stderr
    assert "32767" in tilehop("info", sample(lambda _, level: level.update(pxWid=10 ** 9)), status=2).stderr
    path.write_text(path.read_text()[:900])
    assert "small.ldtk:1:" in tilehop("info", path, status=2).stderr


PALETTE = chunk(0x2019, struct.pack("<III8x", 3, 0, 2) + b"\0\0\x09\x09\x09\xff\0\0\xff\0\0\xff\0\0\0\0\xff\xff")
RED, BLUE, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


@pytest.mark.parametrize("depth, chunks, pixels", [
    (8, [PALETTE, ase_layer(), ase_cel(0, 0, 0, 3, b"\0\1\2", 1)], [CLEAR, RED, BLUE]),
    (8, [chunk(4, b"\1\0\1\1\xff\0\0"), ase_layer(), ase_cel(0, -1, 0, 3, b"\1\1\0", 1, False)], [RED, CLEAR, CLEAR]),
    (16, [ase_layer(), ase_cel(0, 2, 0, 2, b"\x50\xff\x60\xff", 2)], [CLEAR, CLEAR, (80, 80, 80, 255)]),
    (32, [ase_layer(), ase_layer(opacity=51), ase_layer(0, kind=1), ase_layer(depth=1), ase_layer(blend=1),
          ase_cel(0, 0, 0, 3, bytes(RED * 3), 4), ase_cel(1, 1, 0, 1, bytes(BLUE), 4),
          ase_cel(3, 0, 0, 1, bytes(BLUE), 4), ase_cel(4, 2, 0, 1, bytes((51, 9, 9, 255)), 4)],
     [RED, (204, 0, 51, 255), (51, 0, 0, 255)]),
], ids=["indexed", "old palette", "grey", "layers"])
def test_aseprite_atlas_becomes_a_png(tilehop, sample, tmp_path, depth, chunks, pixels):
    (tmp_path / "atlas.aseprite").write_bytes(aseprite(32, 20, depth, chunks))
    path = sample(lambda project, _: project["defs"]["tilesets"][0].update(relPath="atlas.aseprite"))
    image = Image.open(tmp_path / to_tiled(tilehop, path)[0]["tilesets"][0]["image"])
    assert image.format == "PNG" and list(image.convert("RGBA").getdata())[:3] == pixels


def test_real_projects(tilehop, corpus, tmp_path):
    paths = sorted(corpus.rglob("*.ldtk"))
    assert len(paths) >= 14
    assert sum(check_pictures(tilehop, path, tmp_path / path.stem) for path in paths) >= 58
