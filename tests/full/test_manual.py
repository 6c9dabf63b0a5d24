"""The manual, done: the tutorial in a real window, and each command as its page prints it."""
import os
import pathlib
import re
import shutil
import signal
import subprocess
import sys

import pytest

from desktop import Desktop

ROOT = pathlib.Path(__file__).resolve().parents[2]
BUILDS_AND_BENCHMARKS = ("installing.md", "speed.md")
PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
         if page.name not in BUILDS_AND_BENCHMARKS]
COMMAND = r"(?:tilehop [a-z]|git (?:config|difftool)|love |cc |cd |\./).*"
NOT_LITERAL = r"\b(FILE|COMMAND|NAME|BASE|IN|A B)\b(?!\")|%f"
STAYS_OPEN = r"^love |^tilehop play |http\.server"

CAVE = """tilehop 1
map size={}x5 tile=16x16

tileset "meadow" source="builtin:meadow.tileset"

layer "Ground"
  key G meadow 0,0
{}
objects "Things"
  object 1 type="start" x={} y=32
  object 2 type="goal" x={} y=32
"""


def cave(left=0, painted="...", goal=416):
    rows = ["", "." * (2 + left) + painted, "", "." * left + "G" * 28, ""]
    return CAVE.format(28 + left, "".join(f"  |{row:.<{28 + left}}|\n" for row in rows), 16 + 16 * left, goal)


def list_commands(page):
    """Those in blocks, each with what the page says that it prints; then those within sentences."""
    parts = page.read_text().split("```")
    found = [(command, shown if prompt == "$ " else None) for block in parts[1::2] for prompt, command, shown
             in re.findall(rf"^(\$ |  run: |)({COMMAND})\n(?=((?s:.*)))", block, re.MULTILINE)]
    found += [(span, None) for text in parts[::2] for span in re.findall(r"`([^`]+)`", text)
              if re.fullmatch(COMMAND, span) and len(span.split()) > 2]
    return [(command, shown) for command, shown in found if not re.search(NOT_LITERAL, command)]


@pytest.fixture(scope="module")
def env(program, tmp_path_factory):
    """With a display, and with Tilehop and its engine as if they were installed."""
    staged = tmp_path_factory.mktemp("installed")
    subprocess.run(["meson", "install", "-C", pathlib.Path(program).parent.parent, "--no-rebuild", "--quiet",
                    "--tags", "devel", "--destdir", staged], check=True)
    (description,) = staged.rglob("tilehop-engine.pc")
    with Desktop() as desktop:
        yield dict(desktop.env, PATH=f"{pathlib.Path(program).parent}:{os.environ['PATH']}",
                   PKG_CONFIG_PATH=str(description.parent), PKG_CONFIG_SYSROOT_DIR=str(staged),
                   npm_config_userconfig=os.path.expanduser("~/.npmrc"))


@pytest.fixture
def folder(tilehop, tmp_path):
    """Has the files that the pages take for granted."""
    for name in ("maps", "docs"):
        (tmp_path / name).symlink_to(ROOT / name)
    for name in ("old", "levels", "game"):
        (tmp_path / name).mkdir()
    for name in ("old/cave.level", "levels/one.level", "cave.level"):
        (tmp_path / name).write_text(cave())
    subprocess.run("git init -q && git add cave.level", shell=True, check=True, cwd=tmp_path)
    (tmp_path / "cave.level").write_text(cave(2, "GGG", 432))
    (tmp_path / "tilehop.project").write_text("")
    (tmp_path / "1-1.txt").write_text("-------\n-P---F-\nXXX#XXX\n")
    tilehop("convert", "cave.level", "cave.tmx", cwd=tmp_path)
    (tmp_path / "world.tmx").write_text((tmp_path / "cave.tmx").read_text().replace("Ground", "Collision"))
    tilehop("check", "cave.level", "--route", "run.txt", cwd=tmp_path)
    shutil.copy(ROOT / "tests/formats/small.ldtk", tmp_path / "game.ldtk")
    return tmp_path


def stays_open(command, **options):
    process = subprocess.Popen(["bash", "-c", command], start_new_session=True, **options)
    try:
        process.wait(30 if "npm" in command else 5)
        return False
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        return True


@pytest.mark.parametrize("page", [page for page in PAGES if list_commands(page) and page.name != "tutorial.md"],
                         ids=lambda page: page.name)
def test_commands_do_what_the_page_says(page, folder, env):
    options = dict(cwd=folder, env=dict(env, HOME=str(folder)))
    for command, shown in list_commands(page):
        if re.search(STAYS_OPEN, command):
            assert stays_open(command, **options), command
            continue
        done = subprocess.run(["bash", "-c", command], capture_output=True, text=True, **options)
        assert done.returncode == int(command.startswith("tilehop diff")), command + "\n" + done.stderr
        assert shown in (None, done.stdout), command


def test_the_tutorial_can_be_followed(program, tmp_path):
    subprocess.run([sys.executable, ROOT / "build-aux/screenshots.py", tmp_path], check=True,
                   env=dict(os.environ, TILEHOP=program))
    shown = {name for page in PAGES for name in re.findall(r"images/([\w-]+\.png)", page.read_text())}
    assert {path.name for path in tmp_path.iterdir()} == shown
