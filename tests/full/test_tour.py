"""Every screen and dialog, on a small screen and in each style, read as a screen reader reads it.

It fails on any warning, on a control without a name, and on a window that the screen cannot hold.
Set TILEHOP_TOUR to a folder to keep a screenshot of each stop.
"""
import os
import pathlib
import shutil
import time

import pytest

from desktop import Desktop
from editor import Editor
from screen_reader import ScreenReader
from strip import LEVEL, with_walls

WIDTH, HEIGHT = 1024, 600
STYLES = {"light": {}, "dark": {"ADW_DEBUG_COLOR_SCHEME": "prefer-dark"},
          "contrast": {"ADW_DEBUG_HIGH_CONTRAST": "1"}, "double": {"GDK_SCALE": "2"}}


@pytest.fixture(scope="module")
def reader():
    with Desktop(64, 64) as desktop:
        yield ScreenReader(desktop)


class Tour:
    def __init__(self, desktop, reader, program, style):
        self.desktop, self.reader, self.program, self.style = desktop, reader, program, style
        self.faults = []

    def start(self, *files, **options):
        shutil.rmtree(self.desktop.home / ".local/state/tilehop", ignore_errors=True)
        self.editor = Editor(self.desktop, self.program, *files, **options)
        return self.editor

    def stop(self, place, reads=True):
        """A page stays in the tree once it has been shown, so one reading does for several."""
        self.editor.rest()
        if reads and self.style == "light":
            self.faults += [f"{place}: {fault}" for fault in self.reader.list_unnamed(self.editor)]
        width, height = self.reader.measure(self.editor)
        if width > WIDTH or height > HEIGHT:
            self.faults.append(f"{place}: the window is {width} by {height}")
        if os.environ.get("TILEHOP_TOUR"):
            folder = pathlib.Path(os.environ["TILEHOP_TOUR"], self.style)
            folder.mkdir(parents=True, exist_ok=True)
            self.editor.rest()
            self.desktop.screenshot(folder / f"{place}.png")

    def keys(self, place, *chords, reads=False):
        self.editor.key(*chords)
        self.stop(place, reads)

    def press(self, role, name):
        assert self.reader.find(self.editor, role, name).do_action(0)
        self.editor.rest()

    def leave(self):
        self.editor.key("Escape")
        self.editor.wait_until(lambda: "Tilehop" in self.editor.title and "About" not in self.editor.title)

    def dialog(self, command):
        self.editor.command(command, opens_dialog=True)
        self.stop(command)
        self.leave()

    def open(self, chord):
        self.editor.key(chord)
        self.wait_for_dialog()

    def wait_for_dialog(self):
        self.editor.wait_until(lambda: self.editor.title and "Tilehop" not in self.editor.title)
        self.editor.rest()


@pytest.fixture(params=STYLES)
def tour(request, reader, program):
    scale = int(STYLES[request.param].get("GDK_SCALE", 1))
    with Desktop(WIDTH * scale, HEIGHT * scale) as desktop:
        desktop.env.update(STYLES[request.param])
        desktop.move(0, 0)
        reader.attend(desktop)
        tour = Tour(desktop, reader, program, request.param)
        yield tour
    assert not tour.faults, "\n".join(tour.faults)


def test_pages(tour, root):
    editor = tour.start(root / "maps/meadow.level")
    tour.keys("cursor", "k", "ctrl+0", "Right")
    editor.key("Escape")
    for page in ("Tiles", "Terrain", "Things", "Stamps"):
        tour.press("page tab", page)
        tour.stop(page, reads=False)
    for number, page in enumerate(("inspector", "objects", "play settings", "levels"), 2):
        tour.keys(page, f"alt+{number}")
    tour.keys("shape and reach", "alt+1", "k", "p", "F6", "F7", reads=True)
    editor.key("F6", "F7", "ctrl+f")
    editor.type("goal")
    tour.keys("an object", "Return", "alt+2", reads=True)
    tour.press("push button", "Add a Property")
    tour.wait_for_dialog()
    tour.stop("add a property")
    tour.leave()
    tour.keys("menu", "F10", reads=True)
    editor.key("Escape")
    tour.keys("play", "F5", "c", "p", reads=True)
    editor.key("Escape", "alt+1", "k", "b")
    editor.command("caves")
    tour.stop("caves")
    editor.close()


def test_dialogs(tour, root):
    editor = tour.start(root / "maps/meadow.level")
    for command in ("new level", "recent and samples", "export as", "export all", "resize", "rename layer",
                    "add starter art", "cut again", "go to cell", "roles", "set my game",
                    "preferences", "keyboard shortcuts"):
        tour.dialog(command)
    tour.open("ctrl+shift+p")
    tour.stop("search")
    tour.leave()
    tour.open("ctrl+t")
    tour.stop("collision", reads=False)
    tour.keys("animation", "alt+a")
    tour.keys("terrain set-up", "alt+t", reads=True)
    tour.leave()
    editor.key("ctrl+a", "Delete")
    tour.open("ctrl+w")
    tour.stop("save changes")
    editor.close()


def test_empty_and_troubled_screens(tour, tilehop, tmp_path):
    path, base, theirs = (tmp_path / f"{name}.level" for name in ("a", "base", "theirs"))
    path.write_text("tilehop 1\nmap size=20x8 tile=16x16\n")
    editor = tour.start(path)
    tour.stop("empty")
    tour.press("page tab", "Terrain")
    tour.keys("no objects", "alt+3")
    tour.keys("welcome", "ctrl+w", reads=True)
    editor.close()

    lost_art = '\ntileset "lost" source="lost.tileset"\n\ntileset "blocks"'
    for file, x in ((base, 32), (path, 48), (theirs, 64)):
        file.write_text(LEVEL.replace("x=32", f"x={x}").replace('\ntileset "blocks"', lost_art))
    tilehop("merge", base, path, theirs, status=1)
    editor = tour.start(path)
    tour.stop("conflict and lost art")
    editor.close()

    path.write_text(with_walls((2, 6)) + '  object 2 type="goal" x=288 y=0 size=16x16\n')
    editor = tour.start(path)
    tour.keys("no route", "F6", "k", "Return")
    path.write_text(with_walls((1, 1)))
    tour.open("ctrl+s")
    tour.stop("changed on disk")
    tour.leave()
    tour.stop("banner")
    editor.close()

    path.write_text("tilehop 1\nmap size=big\n")
    editor = tour.start(path, until=lambda title: title and "Tilehop" not in title)
    tour.stop("damaged file")
    editor.close()


@pytest.mark.parametrize("tour", ["light"], indirect=True)
def test_the_cursor_is_spoken(tour, reader, tmp_path):
    path = tmp_path / "a.level"
    path.write_text(with_walls((1, 0)))
    editor = tour.start(path)
    reader.read(editor)
    for keys, heard in ((["k", "shift+Left", "shift+Up"], "0, 0 · Empty"),
                        (["Right"], "1, 0 · blocks 0"),
                        (["e"], "Eraser on the layer “Ground”"),
                        (["space"], "1, 0 · Empty · Dragging"),
                        (["space", "ctrl+Prior", "Right", *["Down"] * 5], "2, 5 · Object 1 “start”")):
        editor.key(*keys)
        reader.wait_to_hear(heard)
    editor.close()


@pytest.mark.parametrize("tour", ["light"], indirect=True)
def test_a_tooltip_follows_the_key_chosen_for_a_tool(tour, reader, tmp_path):
    path = tmp_path / "a.level"
    path.write_text(LEVEL)
    editor = tour.start(path)
    eraser = reader.find(editor, "push button", "Eraser")
    assert eraser.get_description() == "Eraser (E)"
    tour.open("F1")
    editor.key("ctrl+f")
    editor.type("eraser")
    time.sleep(1)  # the search waits for more letters
    tour.stop("search of keys", reads=False)
    editor.click((WIDTH // 2, 135))
    time.sleep(0.5)
    editor.key("Return", "j")
    tour.stop("a chosen key", reads=False)
    assert eraser.get_description() == "Eraser (J)"
    editor.close()
