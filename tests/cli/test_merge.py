"""diff and merge, on their own and under git with the manual's set-up."""
import os
import re
import subprocess

import pytest
from PIL import Image

LEVEL = """tilehop 1
map size=4x2 tile=16x16

tileset "cave" source="../art/cave.tsx"

layer "Ground"
  key G cave 0,0
  |....|
  |GGGG|

objects "Things"
  object 1 type="start" x=0 y=0
"""
TILESET = ('<tileset name="{0}" tilewidth="16" tileheight="16">'
           '<image source="cave.png" width="32" height="32"/></tileset>\n')


def edit(*changes):
    text = LEVEL
    for old, new in zip(changes[::2], changes[1::2]):
        assert old in text
        text = text.replace(old, new, 1)
    return text


@pytest.fixture
def game(tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "my levels").mkdir()
    Image.new("RGB", (32, 32), "gray").save(tmp_path / "art/cave.png")
    (tmp_path / "art/cave.tsx").write_text(TILESET.format("cave"))
    return tmp_path


class Repository:
    def __init__(self, folder, name, tilehop, program, manual):
        self.folder, self.tilehop = folder, tilehop
        self.map = folder / "my levels" / name
        self.env = dict(os.environ, GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1", LC_ALL="C.UTF-8",
                        PATH=os.path.dirname(program) + os.pathsep + os.environ["PATH"])
        self.run("git init -q -b main && git config user.name Test && git config user.email test@example.org")
        (folder / ".gitattributes").write_text(re.search(r"```gitattributes\n(.*?)```", manual, re.S)[1])
        self.run(re.search(r"```sh\n(.*?)```", manual, re.S)[1])

    def run(self, command, status=0):
        done = subprocess.run(["sh", "-ec", command], cwd=self.folder, env=self.env, capture_output=True,
                              text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    def write(self, text):
        draft = self.map.with_name("draft.level")
        draft.write_text(text)
        self.tilehop("convert", draft, self.map)
        draft.unlink()

    def commit(self, text):
        self.write(text)
        self.run("git add -A && git commit -qm work")

    def assert_is(self, text):
        expected = self.map.with_name("expected.level")
        expected.write_text(text)
        assert self.tilehop("diff", expected, self.map).stdout == ""


@pytest.fixture(params=["level", "tmx", "tmj"])
def repository(request, game, tilehop, program, root):
    made = Repository(game, "one." + request.param, tilehop, program, (root / "docs/teams.md").read_text())
    made.commit(LEVEL)
    made.run("git checkout -qb topic")
    return made


def test_git_merges_one_row_and_a_tileset_that_is_not_there_yet(repository):
    tileset = ('\n\nlayer', '\ntileset "sky" source="../art/sky.tsx"\n\nlayer')
    (repository.folder / "art/sky.tsx").write_text(TILESET.format("sky"))
    repository.commit(edit(*tileset, "  |....|", "  key S sky 1,1\n  |...S|")
                      + '  object 2 type="door" x=8 y=0\n  object 3 x=0 y=0\n    property to 2 type=object\n')
    repository.run("git checkout -q main")
    repository.commit(edit("|....|", "|G...|") + '  object 2 type="coin" x=4 y=0\n')
    repository.run("git merge -q --no-edit topic")
    repository.assert_is(edit(*tileset, "  |....|", "  key S sky 1,1\n  |G..S|")
                         + '  object 2 type="coin" x=4 y=0\n  object 4 type="door" x=8 y=0\n'
                         + '  object 3 x=0 y=0\n    property to 4 type=object\n')


def test_git_stops_at_a_conflict_with_a_map_that_opens(repository, tilehop):
    repository.commit(edit("|GGGG|", "|G.GG|", "x=0", "x=32"))
    repository.run("git checkout -q main")
    repository.commit(edit("  |....|\n  |GGGG|", "  key A cave 1,0\n  |....|\n  |GAGG|", "x=0", "x=16"))
    said = repository.run("git merge --no-edit topic", status=1)
    assert "Layer “Ground”: 1 cell at 1,1: changed on both sides" in said
    assert "Object 1 “start”: position: ours 16,0, theirs 32,0" in said
    # Merging the file with itself lists the conflicts that it holds.
    again = tilehop("merge", *[repository.map] * 3, status=1)
    assert "ours 16,0, theirs 32,0" in again.stdout and "2 conflicts" in again.stderr


def test_git_difftool(repository):
    repository.write(edit("|....|", "|.G..|"))
    assert repository.run("git difftool -y -t tilehop") == "Layer “Ground”: 1 cell painted at 1,0\n"


def test_merge_changes_only_what_they_changed(game, tilehop):
    files = [game / "my levels" / name for name in ("base.level", "ours.level", "theirs.level")]
    comment = ("  |....|", "  # sky\n  |....|")
    for path, text in zip(files, [LEVEL, edit(*comment), edit("|GGGG|", "|GGG.|")]):
        path.write_text(text)
    tilehop("merge", *files)
    assert files[1].read_text() == edit(*comment, "|GGGG|", "|GGG.|")


def test_a_damaged_side_leaves_ours_alone(game, tilehop):
    files = [game / "my levels" / name for name in ("base.level", "ours.level", "theirs.level")]
    for path, text in zip(files, [LEVEL, LEVEL, ""]):
        path.write_text(text)
    assert "theirs.level:1" in tilehop("merge", *files, status=2).stderr
    assert files[1].read_text() == LEVEL


def test_diff_draws_the_changes(game, tilehop):
    old, new = game / "my levels/old.level", game / "my levels/new.level"
    old.write_text(LEVEL)
    new.write_text(edit("|....|", "|..G.|", "|GGGG|", "|GGG.|"))
    tilehop("diff", old, new, "--image", game / "changes.png", status=1)
    picture = Image.open(game / "changes.png").convert("RGB")
    painted, erased, same = (picture.getpixel(at) for at in [(40, 8), (56, 24), (24, 24)])
    assert painted[1] > painted[0] + 30 and erased[0] > erased[1] + 30 and same[0] == same[1]
