"""Drawing: maps that are hard to draw, at every zoom, and large art in the palette."""
import os
import pathlib
import time

import numpy as np
from PIL import Image

from desktop import Desktop
from timed_window import ATLAS, MIDDLE, SIDE_BAR, Bench, case, object_layer, tile_layer, tmx, usual_layers

GRIDS = {"Isometric": 'orientation="isometric" tilewidth="32" tileheight="16"',
         "Staggered": 'orientation="staggered" tilewidth="32" tileheight="16" staggeraxis="y" staggerindex="odd"',
         "Hexagonal": 'orientation="hexagonal" tilewidth="16" tileheight="21" hexsidelength="11" staggeraxis="y"'
                      ' staggerindex="odd"'}
SHAPES = ["", "<ellipse/>", '<polygon points="0,0 40,8 24,36"/>', '<polyline points="0,0 20,24 48,4"/>', "<point/>"]
REAL_MAPS = ["manaworld/maps/099-8.tmx", "manaworld/maps/012-4.tmx", "manaworld/maps/031-3.tmx"]
PALETTE = (1700, 600)
WHEEL_UP, WHEEL_DOWN = 4, 5
WHOLE_SCREEN = np.s_[::3, ::3]


def image(bench, name, side):
    """Blotches of colour with a little grain, a quarter of them clear."""
    path = bench.folder / f"{name}-{side}.png"
    if not path.exists():
        rng = np.random.default_rng(list(name.encode()))
        blotches = rng.integers(40, 240, (side // 8, side // 8, 4), np.uint8)
        pixels = blotches.repeat(8, 0).repeat(8, 1) + rng.integers(0, 2, (side, side, 1), np.uint8) * 12
        pixels[..., 3] = 255 * (blotches[..., 3] > 90).repeat(8, 0).repeat(8, 1)
        Image.fromarray(pixels).save(path, compress_level=1)
    return f'<image source="{path.name}" width="{side}" height="{side}"/>'


def sheet(bench, number, side, inside=""):
    count = (side // 16) ** 2
    return (f'<tileset firstgid="{1 + number * count}" name="set {number}" tilewidth="16" tileheight="16"'
            f' tilecount="{count}" columns="{side // 16}">{image(bench, f"set{number}", side)}{inside}</tileset>')


def patches(side, seed, share, first, count, attributes=""):
    """A layer with patches of tiles at random, on about `share` of its cells."""
    rng = np.random.default_rng(seed)
    mask = (rng.random((side // 12 + 2,) * 2) < share).repeat(12, 0).repeat(12, 1)[seed % 12:, seed % 7:][:side, :side]
    cells = np.zeros((side, side), np.uint32)
    cells[mask] = rng.integers(first, first + count, mask.sum())
    return tile_layer(f"layer {seed}", cells, attributes)


def role(name):
    return f'<properties><property name="role" value="{name}"/></properties>'


def forty_layers(bench):
    return bench.map("forty.tmx", lambda: tmx(bench.side, ATLAS + patches(bench.side, 0, 1, 1, 4) + "".join(
        patches(bench.side, seed, 0.05, 129 + seed * 3, 2) for seed in range(1, 40))))


def strewn(bench, kind, side):
    def make():
        places = np.random.default_rng(3).integers(0, side * 16, (50_000 if bench.large else 50, 2)).tolist()
        objects = "".join(
            f'<object id="{number}" x="{x}" y="{y}" width="{32 + number % 3 * 16}" height="32">'
            + (SHAPES[number % 5] if kind == "shapes" else f'<text wrap="1" pixelsize="12">Sign {number}</text>')
            + "</object>\n" for number, (x, y) in enumerate(places, 1))
        return tmx(side, f'{ATLAS}{patches(side, 0, 1, 1, 4)}<objectgroup name="things">{objects}</objectgroup>')
    return bench.map(f"{kind}-{side}.tmx", make)


def look_around(window, what):
    """From the whole map, whose zoom is an odd one, up to about 50% with some pans, and back."""
    for step in range(window.zoom_steps):
        window.time_key(f"{what}: zoom or pan", "ctrl+equal")
        if step % 3 == 0:
            with window.timing(f"{what}: zoom or pan", None):
                window.desktop.button(WHEEL_DOWN)
    window.time_key(f"{what}: zoom or pan", "ctrl+slash")


def open_map(bench, path, zoom_steps=9):
    bench.close()
    window = bench.open(path)
    window.zoom_steps = zoom_steps if bench.large else 1
    return window


@case
def many_layers(bench):
    window = open_map(bench, forty_layers(bench))
    look_around(window, "40 layers")
    for _ in range(2):
        window.time_key("40 layers: hide or show one", "ctrl+h")
    for _ in range(2):
        window.time_key("40 layers: change the opacity of all others", "h")


@case
def large_art(bench):
    count, side = (60, 512) if bench.large else (2, 128)
    window = open_map(bench, bench.map("tilesets.tmx", lambda: tmx(
        bench.side, "".join(sheet(bench, number, side) for number in range(count))
        + patches(bench.side, 0, 1, 1, count * (side // 16) ** 2))))
    look_around(window, "60 tilesets, all of whose tiles are used")

    side = 4096 if bench.large else 256
    window = open_map(bench, bench.map("atlas.tmx", lambda: tmx(
        bench.side, sheet(bench, 0, side) + patches(bench.side, 0, 1, 1, 2000 if bench.large else 200))))
    with window.timing("4096 px atlas: its file changes"):
        path = bench.folder / f"set0-{side}.png"
        path.write_bytes(path.read_bytes())
        window.key("ctrl+equal")
        time.sleep(0.3)
    browse_tiles(window, "4096 px atlas")
    window.time_command("4096 px atlas: cut it again", "Cut Again", WHOLE_SCREEN)
    assert window.title == "Cut the Atlas"


def browse_tiles(window, what):
    for place, part, where in (PALETTE, SIDE_BAR, "the palette"), ((800, 500), WHOLE_SCREEN, "the tileset editor"):
        if part is WHOLE_SCREEN:
            window.time_key(f"{what}: open, scroll or zoom {where}", "ctrl+t", part)
        window.desktop.move(*place)
        with window.timing(f"{what}: open, scroll or zoom {where}", part):
            for turn in [WHEEL_DOWN] * 2, [WHEEL_DOWN] * 7, [WHEEL_UP] * 2:
                window.desktop.key("ctrl", press=len(turn) > 2, release=False)
                for wheel in turn:
                    window.desktop.button(wheel)
                window.desktop.key("ctrl", press=False, release=len(turn) > 2)
                window.rest()
    window.key("Escape")
    window.wait_until(lambda: "Tilehop" in window.title)


@case
def collection(bench):
    count = 300 if bench.large else 12
    tiles = "".join(f'<tile id="{n}">{image(bench, f"prop{n}", 32 << n % 4)}</tile>' for n in range(count))
    window = open_map(bench, bench.map("collection.tmx", lambda: tmx(
        bench.side, f'<tileset firstgid="1" name="props" tilewidth="256" tileheight="256" tilecount="{count}"'
        f' columns="0">{tiles}</tileset>' + patches(bench.side, 1, 0.02 if bench.large else 0.2, 1, count))))
    look_around(window, "300 images of up to 256 px")
    browse_tiles(window, "300 images")


@case
def moving_layers(bench):
    window = open_map(bench, bench.map("parallax.tmx", lambda: tmx(bench.side, ATLAS + "".join(
        patches(bench.side, seed, 0.3, 129, 4, f'parallaxx="{1 - seed / 16}"') for seed in range(6)))))
    look_around(window, "Six layers with parallax")

    frames = "".join(f'<tile id="{n}"><animation>' + "".join(
        f'<frame tileid="{n + 16 * step}" duration="150"/>' for step in range(4)) + "</animation></tile>"
        for n in range(16))
    window = open_map(bench, bench.map("water.tmx", lambda: tmx(
        bench.side, sheet(bench, 0, 256, frames) + patches(bench.side, 0, 1, 1, 16))))
    for chord in ["ctrl+0"] + ["ctrl+minus"] * 4:
        with window.timing("A screen of animated water, for 0.3 s"):
            window.desktop.key(chord)
            time.sleep(0.3)


@case
def grids(bench):
    for name, grid in GRIDS.items():
        path = bench.map(f"{name}.tmx", lambda: tmx(bench.side, ATLAS + usual_layers(bench.side), grid))
        look_around(open_map(bench, path), name)


@case
def many_objects(bench):
    maps = {"tile objects": bench.map("things.tmx", lambda: tmx(bench.side, ATLAS + usual_layers(bench.side) + object_layer(
                bench.side, 50_000 if bench.large else 50))),
            "shapes": strewn(bench, "shapes", bench.side),
            "shapes, crowded": strewn(bench, "shapes", min(bench.side, 400)),
            "texts": strewn(bench, "text", bench.side)}
    for kind, path in maps.items():
        window = open_map(bench, path, 4 if "crowded" in kind else 8)
        look_around(window, f"50,000 {kind}")
        if kind == "shapes":
            window.key("ctrl+Page_Up", "s", "ctrl+a")
            look_around(window, f"50,000 {kind}, selected")


@case
def overlays(bench):
    window = open_map(bench, bench.usual_map())
    window.key("s")
    window.click(MIDDLE)
    look_around(window, "A selection all over the map")
    window.key("Escape", "ctrl+0", "ctrl+minus")
    for _ in range(2):
        window.time_key("Show or hide the grid", "ctrl+g")
    with window.timing("Drag in the minimap", np.s_[130:1000:3, 80:1200:3] if bench.large else None):
        window.drag((1450, 950), (1470, 970), (1490, 990))


@case
def reach(bench):
    side = min(bench.side, 300)
    marks = "".join(f'<object x="{at}" y="{at}" width="16" height="16">{role(name)}</object>'
                    for name, at in (("start", 48), ("goal", side * 8)))
    walls = np.random.default_rng(4).random((side, side)) < 0.3
    walls[:6, :6] = False
    window = open_map(bench, bench.map("maze.tmx", lambda: tmx(
        side, '<properties><property name="mode" value="top-down"/></properties>' + ATLAS
        + tile_layer("walls", walls * 1).replace("<data", role("solid") + "<data")
        + f'<objectgroup name="things">{marks}</objectgroup>')), 4)
    window.time_key("What can be reached in a 300x300 maze: show it", "F7")
    look_around(window, "What can be reached")


@case
def scale_two(bench):
    with Desktop(3840, 2160) as desktop:
        desktop.env["GDK_SCALE"] = "2"

        def zoom(fine):
            for what, path in ("3 layers", fine.usual_map()), ("40 layers", forty_layers(fine)):
                look_around(open_map(fine, path), f"Scale 2 at 3840x2160, {what}")
        bench.figures.update(Bench(desktop, bench.program, bench.folder).run(zoom, bench.large))


@case
def real_maps(bench):
    for name in REAL_MAPS if bench.large and "TILEHOP_CORPUS" in os.environ else ():
        look_around(open_map(bench, pathlib.Path(os.environ["TILEHOP_CORPUS"], name), 3), "The largest real maps")
