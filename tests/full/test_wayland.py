"""The window under Wayland. Weston shows its screen in a window of the private X desktop, which so
gives it real input and reads its pixels."""
import time

import pytest

from desktop import Desktop
from editor import Editor
from strip import BACKGROUND, COLUMNS, LEVEL, ROWS, WALL, painted

SETTINGS = "[shell]\npanel-position=none\nstartup-animation=none\nlocking=false\n[keyboard]\nrepeat-rate=0\n"


@pytest.mark.parametrize("scale", [1, 2])
def test_a_level_is_painted_played_and_saved(program, tmp_path, scale):
    path, settings = tmp_path / "a.level", tmp_path / "weston.ini"
    path.write_text(LEVEL)
    settings.write_text(SETTINGS)
    with Desktop(1200 * scale, 760 * scale) as desktop:
        desktop.launch("weston", "--backend=x11-backend.so", "--use-pixman", f"--config={settings}",
                       "--socket=test", "--width=1200", "--height=760", f"--scale={scale}", "--idle-time=0")
        desktop.wait_until(lambda: (desktop.home / "test").exists() and "Weston" in desktop.focused_title())
        desktop.wait_until(lambda: desktop.pixels[300, 300].any())
        desktop.move(2, 2)
        desktop.env.update(WAYLAND_DISPLAY="test", GDK_BACKEND="wayland")
        del desktop.env["DISPLAY"]
        (desktop.home / ".config/tilehop").mkdir()
        (desktop.home / ".config/tilehop/settings.ini").write_text("[Tilehop]\nwindow=(1024, 600, true)\n")

        editor = Editor(desktop, program, path, until=lambda title: True)
        # It is maximised once it shows, and then reaches the corner of the screen.
        editor.wait_until(lambda: (desktop.pixels[-3, -3] == desktop.pixels[-3, 3]).all() and desktop.pixels[-3, 3].min() > 200)
        cell = editor.cells(BACKGROUND, COLUMNS, ROWS)
        editor.drag(cell(1, 6), cell(3, 6))
        editor.wait_until(lambda: editor.colour_at(cell(2, 6)) == WALL)
        editor.key("k", "Right", "Right", "Return", "Escape")
        editor.wait_until(lambda: editor.colour_at(cell(5, 6)) == WALL)

        editing = editor.find(BACKGROUND)
        for opens in ("F5", "F10", "ctrl+shift+p", "ctrl+n", "ctrl+t", "F1"):
            time.sleep(0.3)  # the compositor hands over the keyboard, which nothing shows
            before = desktop.pixels.copy()
            # Held, as a finger does: Weston refuses a menu whose key has already been let go.
            desktop.key(opens, release=False)
            editor.wait_until(lambda: (desktop.pixels != before).any(axis=2).mean() > 0.02)
            desktop.key(opens, press=False)
            time.sleep(0.3)
            editor.key("Escape")
            editor.wait_until(lambda: editor.find(BACKGROUND) == editing
                              and (desktop.pixels != before).any(axis=2).mean() < 0.02)
        assert painted(editor.save(path)) == {(1, 6), (2, 6), (3, 6), (5, 6)}
        editor.close()
