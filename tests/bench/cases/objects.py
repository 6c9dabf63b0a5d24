"""Work on 50 objects, and on 50,000."""
from timed_window import ATLAS, MIDDLE, SIDE_BAR, case, object_layer, on_map, tmx, usual_layers

NAME_FIELD = (1810, 177)
PROPERTIES = '<properties><property name="health" type="int" value="3"/></properties>'


def open_objects(bench):
    count = 50_000 if bench.large else 50

    def text():
        things = object_layer(bench.side, count).replace("/>", f">{PROPERTIES}</object>")
        return tmx(bench.side, ATLAS + usual_layers(bench.side) + things)
    window = bench.open(bench.map("things-with-properties.tmx", text))
    window.key("ctrl+Page_Up", "ctrl+Page_Up", "ctrl+Page_Up", "s")
    return window


def undo(window, changes=None):
    window.time_key("Objects: undo any change", "ctrl+z", changes)


@case
def objects(bench):
    window = open_objects(bench)
    window.time_click("Objects: pick one", changes=None)
    window.key("Escape")
    with window.timing("Objects: select with a band"):
        window.drag(on_map(-0.05, 0.01), on_map(0.5, 0.5), on_map(0.9, 0.9))
    window.time_key("Objects: select all", "ctrl+a")
    window.desktop.move(*MIDDLE)
    window.time_key("Objects: move all", "shift+Right")
    window.time_key("Objects: flip or turn all", "x")
    window.time_key("Objects: flip or turn all", "z")
    undo(window)
    window.time_key("Objects: raise all", "Page_Up", None)
    window.time_key("Objects: duplicate all", "ctrl+d")
    undo(window)
    window.time_key("Objects: copy all", "ctrl+c", None)
    window.time_key("Objects: delete all", "Delete")
    window.time_key("Objects: paste all", "ctrl+v")
    window.time_key("Objects: cut all", "ctrl+x")
    undo(window)
    window.time_key("Objects: duplicate their layer", "ctrl+shift+d", SIDE_BAR)
    window.time_command("Objects: merge their layers", "Merge Down", SIDE_BAR)


@case
def object_pages(bench):
    window = open_objects(bench)
    window.key("ctrl+a")
    window.time_key("Objects: inspect all", "alt+2", SIDE_BAR)
    window.click(NAME_FIELD)
    window.type("thing 2")
    window.time_key("Objects: rename all", "Return", None)
    window.click(on_map(-0.1, 0.5))
    window.key("ctrl+z", "ctrl+a")
    with window.timing("Objects: scale all while inspected"):
        window.drag(on_map(1.008, 1.008), on_map(0.9, 0.9), on_map(0.8, 0.8))
    window.time_key("Objects: list them", "alt+3", SIDE_BAR)
    with window.timing("Objects: search the list", SIDE_BAR):
        window.type("thing 1")
    window.time_key("Objects: select what was found", "Return", None)
    window.click(on_map(-0.1, 0.5))
    window.key("ctrl+a")
    window.time_key("Objects: move all while listed", "shift+Right")
