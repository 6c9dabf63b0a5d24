"""Inputs for tests/bench/commands. Each kind fills a folder, at a size that it is given.

A folder has `a.tmx`, the same with edits by two people as `b.tmx` and `c.tmx`, and `keys`. Maps
are built as text here; the program under test puts them into its other formats.
"""
import json
import pathlib
import random
import re
import runpy
import sys

import numpy as np

SUPPORT = pathlib.Path(__file__).resolve().parent.parent / "support"
sys.path.insert(0, str(SUPPORT))
import side_scrollers  # noqa: E402

MAKE_MAP = runpy.run_path(str(SUPPORT / "make-map"))
NUMBERS = np.array([str(number) for number in range(257)], object)
SHEET = 'tilewidth="16" tileheight="16" tilecount="256" columns="16"><image source="atlas.png" width="256" height="256"/>'
# A closed room to play in, so that a check's time is that of taking the map in.
ROOM = '<objectgroup name="room">' + "".join(
    f'<object id="{9000000 + n}" type="{role}" x="{x}" y="{y}" width="{width}" height="{height}"/>'
    for n, (role, x, y, width, height) in enumerate([
        ("start", 16, 32, 16, 16), ("goal", 96, 32, 16, 16), ("solid", 0, 0, 128, 16), ("solid", 0, 48, 128, 16),
        ("solid", 0, 0, 16, 64), ("solid", 112, 0, 16, 64)])) + "</objectgroup>\n"


def noise(side):
    return MAKE_MAP["make_layers"](np.random.default_rng(side), side)


def rows_of(cells):
    return [",".join(row) for row in NUMBERS[cells].tolist()]


def layer(name, rows, inner=""):
    return (f'<layer name="{name}" width="{rows[0].count(",") + 1}" height="{len(rows)}">{inner}'
            '<data encoding="csv">\n' + ",\n".join(rows) + "\n</data></layer>\n")


def tmx(width, height, body, head='orientation="orthogonal"', tilesets=None):
    tilesets = tilesets or f'<tileset firstgid="1" name="sheet" {SHEET}</tileset>\n'
    return (f'<map version="1.10" {head} width="{width}" height="{height}" tilewidth="16" tileheight="16">\n'
            f"{tilesets}{body}{ROOM}</map>\n")


def write_versions(build):
    """`build` gives the map's text for edit 0 (none), 1 or 2."""
    MAKE_MAP["write_atlas"](pathlib.Path("atlas.png"), np.random.default_rng(1))
    pathlib.Path("keys").write_text("300 right\n20 right jump\n280 left\n")
    for edit, name in enumerate("abc"):
        if text := build(edit):
            pathlib.Path(name + ".tmx").write_text(text)


def painted(rows, edit):
    """Each edit repaints the start of one row in twenty."""
    return ["7," * 12 + row.split(",", 12)[12] if edit and y % 20 == 5 * edit else row for y, row in enumerate(rows)]


def cells(side, head='orientation="orthogonal"', across=1, down=1, edits=3):
    layers = {name: [",".join([row] * across) for row in rows_of(grid)] * down for name, grid in noise(side).items()}
    write_versions(lambda edit: edit < edits and tmx(side * across, side * down, "".join(
        layer(name, painted(rows, edit)) for name, rows in layers.items()), head))


def tenfold(side):
    cells(side, across=2, down=5, edits=2)


def isometric(side):
    cells(side, 'orientation="isometric"', edits=1)


def hexagonal(side):
    cells(side, 'orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="odd"', edits=1)


def resized(side):
    """One person paints; the other adds 37 columns on the left and 11 rows on top."""
    layers = {name: rows_of(grid) for name, grid in noise(side).items()}

    def build(edit):
        x, y = (37, 11) if edit == 2 else (0, 0)
        return tmx(side + x, side + y, "".join(
            layer(name, [",".join("0" * (side + x))] * y + ["0," * x + row for row in painted(rows, edit % 2)])
            for name, rows in layers.items()))
    write_versions(build)


def infinite(side):
    body = ""
    for name, grid in noise(side).items():
        body += f'<layer name="{name}" width="{side}" height="{side}"><data encoding="csv">\n' + "".join(
            f'<chunk x="{x - side // 32 * 16}" y="{y - 48}" width="16" height="16">\n'
            + ",\n".join(rows_of(grid[y:y + 16, x:x + 16])) + "\n</chunk>\n"
            for y in range(0, side, 16) for x in range(0, side, 16) if (x * 7 + y * 3) % 80) + "</data></layer>\n"
    write_versions(lambda edit: not edit and tmx(side, side, body, 'orientation="orthogonal" infinite="1"'))


def grids(side):
    walls = noise(side)["walls"]
    pathlib.Path("a.csv").write_text("\n".join(rows_of(walls)) + "\n")
    pathlib.Path("a.txt").write_text("".join("".join(row) + "\n" for row in np.array(list(".#o^="))[walls % 5].tolist()))


def many(count, item, wrap="{}", tilesets=None, side=64):
    """A small map with `count` of something. Each edit changes one in ten, through item(n, change)."""
    ground = layer("ground", rows_of(noise(side)["walls"]))

    def build(edit):
        items = "".join(item(n, edit if n % 10 == edit else 0) for n in range(1, count + 1))
        if tilesets:
            return tmx(side, side, ground + wrap, tilesets=tilesets.format(items))
        return tmx(side, side, ground + wrap.format(items))
    write_versions(build)


def place(n, change):
    return f'id="{n}" x="{n * 37 % 4001 + change + n % 4 / 4}" y="{n * 101 % 3989}"'


def objects(count):
    shapes = ['gid="230" width="16" height="16">', 'type="coin" width="8" height="8"><ellipse/>',
              'name="sign" width="20" height="9"><properties><property name="text" value="Hello"/></properties>',
              '><polygon points="0,0 12.5,3 7,14"/>', 'gid="226" width="16" height="16" rotation="90">']
    many(count, lambda n, change: f"<object {place(n, change)} {shapes[n % 5]}</object>\n",
         '<objectgroup name="things">{}</objectgroup>', side=256)


def layers(count):
    rows = rows_of(noise(16)["walls"])
    many(count, lambda n, change: f'<group name="g{n}">{layer(f"l{n}", painted(rows, change))}'
         f'<objectgroup name="o{n}"><object {place(n, change)} gid="9" width="16" height="16"/></objectgroup></group>', side=16)


def uses(count, step):
    return '<objectgroup name="things">' + "".join(
        f'<object {place(n, 0)} gid="{n * step - step + 1}" width="16" height="16"/>\n'
        for n in range(1, count + 1)) + "</objectgroup>"


def tilesets(count):
    many(count, lambda n, change: f'<tileset firstgid="{n * 256 - 255}" name="t{n}" {SHEET}'
         f'<tile id="3" probability="{change + 2}"/></tileset>\n', uses(count, 256), "{}")


def tiles(count):
    many(count, lambda n, change: f'<tile id="{n - 1}" x="{n % 241}" y="{n // 241}" width="16" height="16">'
         f'<properties><property name="p" value="{n + change}"/></properties>'
         '<image source="atlas.png" width="256" height="256"/></tile>\n', uses(count, 1),
         '<tileset firstgid="1" name="pieces" tilewidth="16" tileheight="16" columns="0">{}</tileset>')


def properties(count):
    many(count, lambda n, change: f'<property name="p{n * 7919 % 1000003}" type="int" value="{n + change}"/>\n',
         '<objectgroup name="things"><properties>{}</properties></objectgroup>')


def templates(count):
    """Each has a tileset of its own, and ten instances."""
    for n in range(count):
        pathlib.Path(f"{n}.tsx").write_text(f'<tileset name="t{n}" {SHEET}</tileset>')
        pathlib.Path(f"{n}.tx").write_text(f'<template><tileset firstgid="1" source="{n}.tsx"/>'
                                           '<object name="t" gid="5" width="16" height="16"/></template>')
    many(count * 10, lambda n, change: f'<object {place(n, change)} template="{n % count}.tx"/>\n',
         '<objectgroup name="things">{}</objectgroup>')


def ldtk(levels, side=24):
    write_versions(lambda edit: None)
    chance = random.Random(levels)

    def level(n):
        values = [chance.randrange(3) for _ in range(side * side)]
        auto = [{"px": [i % side * 16, i // side * 16], "src": [chance.randrange(16) * 16, value * 16], "f": i % 2,
                 "t": 0, "d": [7, i], "a": 1} for i, value in enumerate(values) if value]
        entities = [{"__identifier": "Coin", "iid": f"e{n}-{i}", "defUid": 4, "px": [i * 5 % (side * 16), i // 9],
                     "width": 8, "height": 8, "fieldInstances": [{"__identifier": "worth", "__type": "Int", "__value": i}]}
                    for i in range(side * side // 50)]
        common = {"__gridSize": 16, "__cWid": side, "__cHei": side}
        return {"identifier": f"Level_{n}", "iid": f"l{n}", "worldX": n * side * 16, "pxWid": side * 16, "pxHei": side * 16,
                "layerInstances": [
                    {"__identifier": "Things", "__type": "Entities", "layerDefUid": 3, "entityInstances": entities, **common},
                    {"__identifier": "Ground", "__type": "IntGrid", "layerDefUid": 2, "__tilesetDefUid": 1,
                     "intGridCsv": values, "autoLayerTiles": auto, **common}]}
    text = json.dumps({"jsonVersion": "1.5.3", "worldLayout": "Free", "bgColor": "#203040", "defs": {
        "tilesets": [{"uid": 1, "identifier": "Atlas", "relPath": "atlas.png", "pxWid": 256, "pxHei": 256, "tileGridSize": 16}],
        "layers": [{"uid": 2, "intGridValues": [{"value": n, "color": "#554433"} for n in (1, 2)]}, {"uid": 3}],
        "entities": [{"uid": 4, "identifier": "Coin"}]}, "levels": [level(n) for n in range(levels)]})
    pathlib.Path("a.ldtk").write_text(re.sub(r'\{"px"', '\n\t\t\t\t\t\t{ "px"', text))


def ldtk_level(side):
    ldtk(1, side)


def puzzles(count):
    room = "\n".join(["#" * 12] + ["#  $ .  @  #"] * 9 + ["#" * 12])
    pathlib.Path("a.txt").write_text("".join(f"; {n}\n{room}\n\n" for n in range(count)))


def game(count):
    pathlib.Path("game").mkdir()
    pathlib.Path("game/tilehop.project").write_text("tilehop 1\nproject\n")
    texts = [side_scrollers.level_text(side_scrollers.compose(name)) for name in side_scrollers.LEVELS]
    for n in range(count):
        pathlib.Path(f"game/{n}.level").write_text(texts[n % len(texts)])


def course(length):
    """A side-scroller of about this many cells, and a minute of keys."""
    one = side_scrollers.compose(next(iter(side_scrollers.LEVELS)))
    columns = one[:4] + one[4:-4] * (length // 200) + one[-4:]
    pathlib.Path("a.level").write_text(side_scrollers.level_text(columns))
    pathlib.Path("keys").write_text("3 right\n3 left jump\n" * 600)


if __name__ == "__main__":
    globals()[sys.argv[1]](int(sys.argv[2]))
