"""The program as `meson install` leaves it, under a prefix that it was not built for."""
import pathlib
import subprocess

from editor import Editor


def test_it_runs_from_any_prefix(desktop, program, tmp_path):
    build = pathlib.Path(program).parent.parent
    subprocess.run(["meson", "install", "-C", build, "--no-rebuild", "--quiet", "--destdir", tmp_path], check=True)
    installed = next(tmp_path.rglob("bin/tilehop"))
    share = installed.parent.parent / "share"
    subprocess.run(["desktop-file-validate", *share.glob("applications/*.desktop")], check=True)

    editor = Editor(desktop, installed, share / "tilehop/maps/meadow.level")
    try:
        editor.wait_until(lambda: editor.find((0xa5, 0xde, 0xf0)))  # its sky
    finally:
        editor.close()
