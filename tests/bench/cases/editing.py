"""Changes to the cells, layers and tilesets of a whole map."""
import time

import numpy as np

from timed_window import ATLAS, MAKE_MAP, MIDDLE, SIDE_BAR, case, on_map, tile_layer, tmx, usual_layers

ALL_LAYERS, ROLE_OF_TILES = (162, 78), (1670, 1022)
OPACITY, MORE_SPACING, APPLY_CUT = ((1851, 289), (1820, 289), (1780, 289)), (1387, 461), (1372, 288)
PALETTE = (1590, 405), (1690, 465)
TERRAINS = '<tileset firstgid="1" source="builtin:village.tileset"/>'
GRASS, HEDGE = 37, 85
WALL_IN_PALETTE, WATER_IN_PALETTE = (1705, 380), (1625, 452)
HEXAGONS = ('orientation="hexagonal" tilewidth="16" tileheight="21" hexsidelength="11" staggeraxis="y"'
            ' staggerindex="odd"')
NARROW_ATLAS = ('<tileset name="narrow" tilewidth="16" tileheight="16" spacing="4" tilecount="169" columns="13">'
                '<image source="atlas.png" width="256" height="256"/></tileset>')
DRAG = on_map(0.3, 0.3), on_map(0.32, 0.33), on_map(0.35, 0.37)
ACROSS = on_map(0.01, 0.01), on_map(0.1, 0.1), on_map(0.99, 0.99)


def undo(window, redo=False):
    for chord in ("ctrl+z", "ctrl+y", "ctrl+z") if redo else ("ctrl+z",):
        window.time_key("Undo or redo any change to cells", chord)


def change_selection(window, what):
    window.key("ctrl+a")
    with window.timing(f"Drag {what}"):
        window.drag(*DRAG)
    undo(window, redo=True)
    window.time_key(f"Flip {what}", "x")
    window.time_key(f"Turn {what}", "z")
    undo(window)
    window.time_key(f"Copy {what}", "ctrl+c", changes=None)
    window.time_key(f"Cut {what}", "ctrl+x")
    window.time_key(f"Paste {what}, as the brush", "ctrl+v", changes=None)
    window.time_key("Turn that brush", "z", changes=None)
    window.time_click("Put that brush down")


@case
def selection(bench):
    window = bench.open(bench.usual_map())
    window.key("s")
    window.time_click("Select the same tile")
    window.time_key("Invert that selection", "ctrl+i")
    with window.timing("Drag that selection"):
        window.drag(*DRAG)
    window.key("ctrl+z", "Escape", "ctrl+Page_Up", "ctrl+Page_Up", "w")
    window.time_click("Wand, on 95% of a layer")
    window.key("Escape", "ctrl+Page_Down", "ctrl+Page_Down", "r")
    window.time_key("Select all", "ctrl+a")
    change_selection(window, "a whole layer")
    window.key("ctrl+z", "ctrl+z", "r")
    window.click(ALL_LAYERS)
    window.desktop.move(*MIDDLE)
    change_selection(window, "all three layers")


@case
def hexagons(bench):
    window = bench.open(bench.map("hexagons.tmx", lambda: tmx(bench.side, ATLAS + usual_layers(bench.side), HEXAGONS)))
    window.key("r", "ctrl+a")
    with window.timing("Hexagons: drag a whole layer"):
        window.drag(*DRAG, on_map(0.35, 0.372), on_map(0.35, 0.374), on_map(0.35, 0.39))
    window.key("ctrl+z")
    window.time_key("Hexagons: flip it", "x")
    window.time_key("Hexagons: turn it", "z")


@case
def painting(bench):
    window = bench.open(bench.usual_map())
    window.drag(*PALETTE)
    window.key("p")
    with window.timing("Rectangle of a stamp over the whole map"):
        window.drag(*ACROSS)
    undo(window)
    window.key("d")
    with window.timing("Rectangle of random tiles"):
        window.drag(*ACROSS)
    window.key("ctrl+Page_Up", "ctrl+Page_Up", "f")
    window.time_click("Fill 95% of a layer with random tiles")
    undo(window)
    window.key("b")
    window.type("]" * 63)
    with window.timing("Stroke across the map, 64 cells wide"):
        window.drag(*ACROSS)
    window.key("e")
    with window.timing("Erase across the map, 64 cells wide"):
        window.drag(*ACROSS)
    for kind in ("Scatter", "Caves"):
        window.time_command(f"{kind}, with random tiles", kind)
        window.time_key(f"{kind}, with random tiles", "Return", changes=None)


def paint_terrain(bench, kind, tile, another):
    """The terrain tool starts with a terrain of the set that the bottom layer shows."""
    def text():
        patches = MAKE_MAP["smooth_noise"](np.random.default_rng(3), bench.side, 8) > (0.75 if tile == HEDGE else -1)
        return tmx(bench.side, TERRAINS + ATLAS.replace('"1"', '"1001"', 1) + tile_layer("land", patches * tile)
                   + tile_layer("details", np.where(np.random.default_rng(4).random(patches.shape) < 0.05, 1200, 0)))
    window = bench.open(bench.map(f"terrain-{tile}.tmx", text))
    window.key("t")
    with window.timing(f"{kind}: stroke across the map"):
        window.drag(*ACROSS)
    window.type("]" * 63)
    with window.timing(f"{kind}: that, 64 cells wide"):
        window.drag(*ACROSS)
    window.key("ctrl+z", "ctrl+z", "f")
    window.time_click(f"{kind}: fill", on_map(0.52, 0.4))
    window.time_click(f"{kind}: fill it again", on_map(0.52, 0.4), changes=None)
    window.key("e")
    with window.timing(f"{kind}: erase across the map, 64 cells wide"):
        window.drag(*ACROSS)
    window.key("t")
    window.time_command(f"{kind}: caves", "Caves")
    window.time_key(f"{kind}: caves", "Return", changes=None)
    window.key("p")
    window.click(another)
    with window.timing(f"{kind}: another over all the caves"):
        window.drag(*ACROSS)
    window.key("ctrl+z")
    window.time_command(f"{kind}: scatter it over the caves", "Scatter")
    window.key("Escape", "ctrl+a", "f")
    window.time_click(f"{kind}: fill the caves, in a selection", on_map(0.52, 0.4))
    window.key("ctrl+z")
    window.desktop.key("shift", release=False)
    window.time_click(f"{kind}: replace one everywhere", on_map(0.0001, 0.4))
    window.desktop.key("shift", press=False)


@case
def terrain_of_cells(bench):
    paint_terrain(bench, "Terrain of cells", HEDGE, WALL_IN_PALETTE)


@case
def terrain_of_corners(bench):
    paint_terrain(bench, "Terrain of corners", GRASS, WATER_IN_PALETTE)


@case
def layers(bench):
    window = bench.open(bench.usual_map())
    window.time_key("Duplicate a layer", "ctrl+shift+d", SIDE_BAR)
    window.key("ctrl+Page_Up")
    window.time_command("Merge down", "Merge Down", SIDE_BAR)
    window.time_command("Remove a layer", "Remove Layer")
    undo(window)
    window.time_key("Raise a layer", "ctrl+shift+Up")
    window.time_command("Make the map infinite", "Infinite", None)
    window.time_command("Make it finite", "Infinite", None)
    window.key("m")
    with window.timing("Resize from the top left corner"):
        window.drag(on_map(0, 0), on_map(0.02, 0.02), on_map(0.03, 0.05))
    undo(window)
    window.key("r")
    window.drag(*ACROSS)
    window.time_command("Crop", "Crop")
    window.key("ctrl+a")
    window.time_command("Save all as a stamp", "Save as Stamp", None)
    window.time_key("Save all as a stamp", "Return", None)
    window.key("Escape")
    window.command("Replace Tileset", opens_dialog=True)
    with window.timing("Replace a tileset"):
        window.answer_chooser(bench.map("narrow.tsx", lambda: NARROW_ATLAS))
    window.time_command("Remove a tileset", "Remove Tileset")
    undo(window)
    with window.timing("Lower a layer, and keep a draft"):
        window.desktop.key("ctrl+shift+Down")
        time.sleep(1.2)


@case
def dialogs(bench):
    window = bench.open(bench.usual_map())
    window.key("alt+2")
    with window.timing("Drag a layer's opacity"):
        window.drag(*OPACITY)
    window.command("Cut Again", opens_dialog=True)
    window.click(MORE_SPACING)
    with window.timing("Cut a tileset again, with fewer columns"):
        window.click(APPLY_CUT)


@case
def tabs(bench):
    other = bench.map("other.tmx", bench.usual_map().read_text)
    window = bench.open(bench.usual_map(), other)
    window.key("ctrl+a", "Delete")
    window.time_key("Switch tabs", "ctrl+Tab")
    window.time_key("Switch tabs", "ctrl+Tab")


@case
def plain_grid(bench):
    def text():
        walls = MAKE_MAP["smooth_noise"](np.random.default_rng(5), bench.side, 8) > 0.7
        rows = np.where(walls, "#", ".")
        rows[2, 2], rows[-3, -3] = "@", "G"
        return "".join("".join(row) + "\n" for row in rows.tolist())
    window = bench.open(bench.map("grid.txt", text))
    window.key("r", "ctrl+a")
    with window.timing("Plain grid: drag all"):
        window.drag(*DRAG)
    window.time_key("Plain grid: turn all", "z")
    window.key("Escape")
    window.time_command("Plain grid: crop", "Crop")
    window.time_key("Plain grid: open the roles", "ctrl+shift+r")
    window.time_key("Plain grid: set the roles, and play", "Return")


@case
def checker(bench):
    """A level that can be played, so that every change starts the search for a route again."""
    def text():
        layers = usual_layers(bench.side).replace("<data", "<properties/><data").split("<properties/>")
        solid = '<properties><property name="role" value="solid"/></properties>'
        far = bench.side * 16 - 64
        return tmx(bench.side, '<properties><property name="mode" value="top-down"/></properties>' + ATLAS
                   + layers[0] + layers[1] + solid + layers[2] + layers[3] + '<objectgroup name="things">'
                   + "".join(f'<object x="{at}" y="{at}" width="16" height="16"><properties><property name="role"'
                             f' value="{role}"/></properties></object>' for role, at in (("start", 48), ("goal", far)))
                   + "</objectgroup>")
    window = bench.open(bench.map("playable.tmx", text))
    window.key("p")
    with window.timing("Paint while the checker runs"):
        window.drag(*DRAG)
    window.time_key("Show what can be reached", "F7", None)
    window.drag(*PALETTE)
    window.click(ROLE_OF_TILES)
    window.key("Down")
    window.time_key("Give tiles a role", "Return", SIDE_BAR)
    window.time_key("Open the roles", "ctrl+shift+r")
    window.key("Escape")
    window.wait_until(lambda: "Tilehop" in window.title)
    window.command("Collision Boxes")
    with window.timing("Play with collision boxes"):
        for chord in ("F5", "Right", "Escape"):
            window.desktop.key(chord)
            time.sleep(0.3)
        window.key("ctrl+equal")
