"""tilehop replay."""
import csv

import pytest

LEVEL = """tilehop 1
map size=12x3 tile=16x16
tileset "t"
  tile 0 color=#406040
layer "Ground"
  key G t 0
  |............|
  |............|
  |GGGGG..GGGGG|
objects "Things"
  object 1 type="start" x=16 y=16
  object 2 name="flag" x=160 y=16
"""
ROLES = ["--layer-role", "solid=Ground", "--object-role", "goal=flag"]
ROUTE = "22 right\n8 right jump\n200 right\n"


@pytest.fixture
def replay(tilehop, tmp_path):
    def run(inputs, *words, status, roles=ROLES, **options):
        (tmp_path / "a.level").write_text(LEVEL)
        (tmp_path / "run").write_bytes(inputs.encode())
        return tilehop("replay", "a.level", "run", *roles, *words, status=status, cwd=tmp_path, **options)
    return run


def test_only_a_win_exits_with_0(replay):
    assert replay(ROUTE, status=0).stdout.startswith("won at tick ")
    assert replay("200 right", status=1).stdout.startswith("dead at tick ")
    assert replay("5", status=1).stdout == "still playing at tick 5 (0.08 s), in cell 1,1\n"
    assert replay("", status=1).stdout.startswith("still playing at tick 0 ")


def test_trace(replay):
    rows = list(csv.DictReader(replay("1\n" + ROUTE, "--trace", status=0).stdout.splitlines()))
    first = [float(rows[0][name]) for name in "tick x y w h ground camera_x camera_y".split()]
    assert first == pytest.approx([1, 18, 17.6, 12, 14.4, 1, 0, 0], abs=1e-4)
    assert [row["state"] for row in rows] == ["playing"] * (len(rows) - 1) + ["won"]
    assert [int(row["tick"]) for row in rows] == list(range(1, len(rows) + 1))
    assert rows[25]["ground"] == "0"


def test_inputs_saved_on_windows(replay):
    assert replay("\ufeff" + ROUTE.replace("\n", "\r\n"), status=0).stdout == replay(ROUTE, status=0).stdout


def test_settings(replay):
    out = replay("90 jump", "--trace", "--set", "jump-height=100px", status=1).stdout
    heights = [float(row["y"]) for row in csv.DictReader(out.splitlines())]
    assert max(heights) - min(heights) == pytest.approx(100, abs=0.1)


def test_says_when_nothing_is_solid(replay):
    assert "--layer-role" in replay("5", roles=[], status=1).stderr


@pytest.mark.parametrize("inputs, words, message", [
    ("5\n3 rigth", [], "run:2:3: “rigth” is not a key"),
    ("5", ["--set", "jump-heigth=3"], "“jump-heigth” is not a play setting"),
    ("5", ["--set", "max-fall=601"], "from 0.1 to 600"),
    ("5", ["--set", "mode=racing"], "platformer, top-down, flyer, camera"),
])
def test_errors(replay, inputs, words, message):
    done = replay(inputs, *words, status=2)
    assert message in done.stderr and not done.stdout
