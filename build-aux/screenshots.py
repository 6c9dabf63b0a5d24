"""Take the manual's screenshots again, in a real window. Run build-aux/test first."""
import importlib
import os
import pathlib
import shutil
import sys
import time

ROOT = pathlib.Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests/support"))
desktop = importlib.import_module("desktop")
editor = importlib.import_module("editor")


def main() -> None:
    program = os.environ.get("TILEHOP", ROOT / "_build/release/src/tilehop")
    images = ROOT / "docs/images"
    with desktop.Desktop(1360, 800) as screen:
        level = shutil.copytree(ROOT / "maps", screen.home / "My game") / "meadow.level"
        (screen.home / ".config/tilehop").mkdir()
        (screen.home / ".config/tilehop/settings.ini").write_text("[Tilehop]\nshow-animations=false\n")
        window = editor.Editor(screen, program, level)
        window.key("ctrl+0", "ctrl+plus", "ctrl+plus", "ctrl+shift+g")
        window.wait_until(lambda: "Tilehop" not in window.title)
        window.type("57, 10")
        window.key("Return")
        window.click((1060, 332))
        window.key("F6")
        screen.move(400, 260)
        time.sleep(3)
        screen.screenshot(images / "editor.png")


main()
