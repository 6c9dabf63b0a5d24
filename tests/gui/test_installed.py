"""The program as `meson install` leaves it."""
from editor import Editor


def test_it_runs_from_any_prefix(desktop, prefix):
    editor = Editor(desktop, prefix / "bin/tilehop", prefix / "share/tilehop/maps/meadow.level")
    try:
        editor.wait_until(lambda: editor.find((0xa5, 0xde, 0xf0)))  # its sky
    finally:
        editor.close()
