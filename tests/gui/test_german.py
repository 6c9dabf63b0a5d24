"""The window in German, whose words are the longest, on the smallest screen."""
import contextlib
import shutil

import pytest
from Xlib import display

from desktop import Desktop
from editor import Editor


@pytest.fixture
def small_desktop(german):
    with Desktop(1024, 600) as running:
        running.env.update(german, ASAN_OPTIONS="detect_leaks=0")
        yield running


def least_size(desktop):
    """The width and height below which the active window would be clipped."""
    with contextlib.closing(display.Display(desktop.env["DISPLAY"])) as x:
        active = x.screen().root.get_full_property(x.get_atom("_NET_ACTIVE_WINDOW"), 0).value[0]
        hints = x.create_resource_object("window", active).get_wm_normal_hints()
    return hints.min_width, hints.min_height


def test_it_fits_and_its_mnemonics_work(small_desktop, program, root, tmp_path):
    level = shutil.copy(root / "maps/meadow.level", tmp_path)
    editor = Editor(small_desktop, program, level)

    def expect(title):
        editor.wait_until(lambda: editor.title == title)
        editor.rest()
        width, height = least_size(small_desktop)
        assert width <= 1024 and height <= 600, title

    main = editor.title
    for chord in ("alt+2", "alt+3", "alt+4", "alt+1", "F5", "Escape"):
        editor.key(chord)
        expect(main)
    editor.key("ctrl+shift+p")
    expect("Befehle suchen")
    editor.type("groesse aendern")  # as people type „Größe ändern“ without those keys
    editor.key("Return")
    expect("Größe des Levels ändern")
    editor.key("alt+a")  # „Abbrechen“
    expect(main)
    editor.key("ctrl+n")
    expect("Neues Level")
    editor.key("alt+e")  # „Erstellen“
    expect("Unbenannt – Tilehop")
    editor.close()
