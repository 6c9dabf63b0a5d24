"""The two ways to get Tilehop, each built from a clone of the last commit that is gone before it runs."""
import os
import shutil
import subprocess
import time

import numpy as np
import pytest

from desktop import Desktop
from editor import Editor

SKY = (0xa5, 0xde, 0xf0)
# Whoever builds it is its maintainer, and here that is an account with no mail.
NO_MAINTAINER = "bogus-mail-host,bogus-mail-host-in-debian-changelog,root-in-contact"


def run(*words, **options):
    done = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)
    assert done.returncode == 0, done.stdout[-4000:]
    return done.stdout


def clone(root, folder):
    run("git", "clone", "--depth=1", root.as_uri(), folder / "source")
    return folder / "source"


@pytest.fixture(scope="module")
def package(root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    source = clone(root, folder)
    run(source / "build-aux/deb")
    [deb] = source.glob("_build/deb/tilehop_*.deb")
    deb = deb.rename(folder / deb.name)
    shutil.rmtree(source)
    return deb


@pytest.fixture(scope="module")
def unpacked(package):
    run("dpkg-deb", "--extract", package, package.parent / "root")
    return package.parent / "root/usr"


@pytest.fixture(scope="module")
def cloned(root, tmp_path_factory):
    """By the commands in docs/installing.md, but not optimised: the package is."""
    folder = tmp_path_factory.mktemp("clone")
    source, prefix = clone(root, folder), folder / "my prefix"
    run("meson", "setup", "_build/install", "--prefix", prefix, "--buildtype=plain", cwd=source)
    run("meson", "compile", "-C", "_build/install", "program", cwd=source)
    run("meson", "install", "-C", "_build/install", "--no-rebuild", cwd=source)
    shutil.rmtree(source)
    return prefix


def test_lintian_finds_nothing(package):
    run("lintian", "--fail-on", "error,warning", "--suppress-tags", NO_MAINTAINER, package)


def open_first_sample(editor):
    editor.key("ctrl+w")  # with no level, the window shows the samples
    editor.wait_until(lambda: editor.title == "Tilehop")
    editor.rest()
    editor.wait_until(lambda: editor.find(SKY))
    y, x = np.argwhere((editor.desktop.pixels == SKY).all(axis=2))[0]
    editor.click((x + 20, y + 20))
    editor.wait_until(lambda: "meadow" in editor.title.lower())


def choose(editor, path):
    editor.answer_chooser(path)
    editor.wait_until(lambda: path.exists() and "Tilehop" in editor.title)
    editor.rest()
    return path.read_text()


@pytest.mark.parametrize("here, there", [("unpacked", "cloned"), ("cloned", "unpacked")])
def test_a_sample_is_opened_saved_played_and_exported(here, there, request, root, german, tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("work")  # short, because it is typed
    prefix, other = request.getfixturevalue(here), request.getfixturevalue(there)
    program, level = prefix / "bin/tilehop", tmp_path / "copy.level"
    assert bytes(root) not in program.read_bytes()
    sample = prefix / "share/tilehop/maps/meadow.level"
    with Desktop(1280, 800) as desktop:
        editor = Editor(desktop, program)
        open_first_sample(editor)
        editor.key("ctrl+s")
        # All but the last line, whose exit still leads to the next sample.
        assert choose(editor, level).splitlines()[:-1] == sample.read_text().splitlines()[:-1]

        editor.key("F5")
        desktop.key("Right", release=False)
        time.sleep(1)
        desktop.key("Right", press=False)
        editor.key("Escape")
        editor.command("save the last run", opens_dialog=True)
        assert " right" in choose(editor, tmp_path / "run.inputs")

        editor.key("ctrl+e")
        editor.wait_until(lambda: editor.title == "Export Level")
        editor.rest()
        editor.key("alt+e")
        editor.wait_until(lambda: editor.title == "Export to File")
        assert "tile_map_data" in choose(editor, tmp_path / "copy.tscn")
        editor.close()

        desktop.env.update(german)
        editor = Editor(desktop, program, level)
        editor.key("ctrl+shift+p")
        editor.wait_until(lambda: editor.title == "Befehle suchen")
        editor.close()

    # The level is taken to a machine that has only the other Tilehop.
    assert run(program, "render", level, tmp_path / "here.png") == ""
    away = prefix.rename(prefix.with_name("away"))
    try:
        assert run(other / "bin/tilehop", "render", level, tmp_path / "there.png") == ""
        assert "Schaffbar" in run(other / "bin/tilehop", "check", level, env=os.environ | german)
    finally:
        away.rename(prefix)
    assert (tmp_path / "here.png").read_bytes() == (tmp_path / "there.png").read_bytes()
