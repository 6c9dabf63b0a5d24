"""Take the manual's screenshots again, by following the tutorial in a real window.

    /usr/bin/python3 build-aux/screenshots.py [FOLDER]

Run build-aux/test first. The pictures go to docs/images, or to FOLDER. It fails if a step does not
do what docs/tutorial.md says.
"""
import importlib
import os
import pathlib
import re
import shutil
import subprocess
import sys
import time
from typing import Any

ROOT = pathlib.Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests/support"))
desktop = importlib.import_module("desktop")
editor = importlib.import_module("editor")
Image = importlib.import_module("PIL.Image")

PROGRAM = os.environ.get("TILEHOP", str(ROOT / "_build/release/src/tilehop"))
IMAGES = pathlib.Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "docs/images"
SKY = (0xa5, 0xde, 0xf0)
COLUMNS = 40

# Places in a window of 1200x720.
THINGS_PAGE, TERRAIN_PAGE, GROUND = (1062, 332), (977, 332), (904, 382)
COIN, SPRING, ENEMY = (1148, 382), (904, 530), (1148, 526)
AWAY = (400, 28)


def start(screen: Any, *words: object) -> Any:
    (screen.home / ".config/tilehop").mkdir()
    (screen.home / ".config/tilehop/settings.ini").write_text("[Tilehop]\nshow-animations=false\n")
    return editor.Editor(screen, PROGRAM, *words)


def keep(window: Any, name: str) -> None:
    Image.fromarray(window.desktop.pixels.copy()).save(IMAGES / f"{name}.png", optimize=True)


def settle(window: Any) -> None:
    """Waits for the verdict, which is looked for in the background."""
    window.desktop.move(*AWAY)
    for _ in range(3):
        time.sleep(0.3)
        window.rest()


def check(level: pathlib.Path) -> str:
    done = subprocess.run([PROGRAM, "check", level.name], cwd=level.parent, capture_output=True, text=True)
    return done.stdout


def show_the_sample() -> None:
    with desktop.Desktop(1360, 800) as screen:
        window = start(screen, shutil.copytree(ROOT / "maps", screen.home / "My game") / "meadow.level")
        window.key("ctrl+0", "ctrl+plus", "ctrl+plus", "ctrl+shift+g")
        window.wait_until(lambda: "Tilehop" not in window.title)
        window.type("57, 10")
        window.key("Return")
        window.click((1060, 332))
        window.key("F6")
        settle(window)
        screen.move(400, 260)
        time.sleep(2)
        keep(window, "editor")
        window.close()


class Tutorial:
    """A method for each section of the page."""

    def __init__(self, screen: Any) -> None:
        self.screen = screen
        self.level = screen.home / "My game/first.level"
        self.level.parent.mkdir()
        self.window = start(screen)
        self.window.wait_until(lambda: self.window.find(SKY))
        settle(self.window)
        self.left, self.top, right, _ = self.window.find(SKY)
        self.side = (right - self.left) / COLUMNS

    def cell(self, x: int, y: int) -> tuple[int, int]:
        return int(self.left + (x + 0.5) * self.side), int(self.top + (y + 0.5) * self.side)

    def paint(self) -> None:
        self.window.drag(self.cell(19, 9), self.cell(22, 9))
        settle(self.window)
        keep(self.window, "tutorial-paint")

    def place_things(self) -> None:
        for place in (THINGS_PAGE, COIN, self.cell(20, 8), self.cell(21, 8), ENEMY, self.cell(26, 14)):
            self.window.click(place)

    def play(self) -> None:
        """One tick at a time, so that the jump comes at the same place on any machine."""
        self.window.key("F5", "p")
        self.screen.key("Right", release=False)
        for tick in range(100):
            if tick == 88:
                self.screen.key("space", release=False)
            self.window.key("period")
        keep(self.window, "tutorial-play")
        self.screen.key("Right+space", press=False)
        self.window.key("Escape")

    def save(self) -> None:
        self.window.choose_file("ctrl+s", self.level)
        self.window.wait_until(lambda: self.window.title.startswith("first.level"))

    def close_the_way(self) -> None:
        self.window.click(TERRAIN_PAGE)
        self.window.click(GROUND)
        self.window.drag(self.cell(33, 13), self.cell(33, 4))
        self.window.key("F6")
        settle(self.window)
        keep(self.window, "tutorial-gap")
        self.window.save(self.level)
        assert "cannot be finished" in check(self.level).lower(), check(self.level)

    def open_the_way(self) -> None:
        for place in (THINGS_PAGE, SPRING, self.cell(29, 9)):
            self.window.click(place)
        settle(self.window)
        keep(self.window, "tutorial-route")
        text = self.window.save(self.level)
        assert re.findall(r'type="(\w+)"', text) == ["coin", "coin", "enemy", "spring"], text
        said = check(self.level)
        assert said in (ROOT / "docs/tutorial.md").read_text(), said

    def export(self) -> None:
        game = self.level.parent / "game"
        game.mkdir()
        self.window.key("F6", "ctrl+e")
        self.window.wait_until(lambda: self.window.title == "Export Level")
        self.window.key("space", "Down", "Return")
        settle(self.window)
        keep(self.window, "tutorial-export")
        self.window.key("alt+e")
        self.window.wait_until(lambda: self.window.title == "Export to Folder")
        self.window.answer_chooser(game)
        self.window.wait_until((game / "levels/first.lua").exists)


def follow_the_tutorial() -> None:
    with desktop.Desktop(1200, 720) as screen:
        tutorial = Tutorial(screen)
        tutorial.paint()
        tutorial.place_things()
        tutorial.play()
        tutorial.save()
        tutorial.close_the_way()
        tutorial.open_the_way()
        tutorial.export()
        tutorial.window.close()


follow_the_tutorial()
show_the_sample()
