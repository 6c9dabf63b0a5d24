"""`tilehop check`, as a build script uses it."""
import json

import pytest
from PIL import Image

import side_scrollers

ROLES = ["--role", "solid=X", "--role", "start=P", "--role", "goal=F", "--role", "coin=o"]
PATIENT = ["--timeout", 100]
GRIDS = {
    "fine": ["----------", "----------", "P--------F", "XXXX--XXXX"],
    "wide": ["P" + "-" * 18 + "F", "XX" + "-" * 16 + "XX"],
    "aimless": ["P---", "XXXX"],
    "coin": ["P--F", "XXXX", "-o--", "XXXX"],
}


@pytest.fixture
def grids(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, rows in GRIDS.items():
        (tmp_path / f"{name}.txt").write_text("\n".join(rows) + "\n")
    return tmp_path


def reports(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("names, status", [
    (["fine"], 0), (["coin"], 0), (["wide"], 1), (["aimless"], 1), (["fine", "wide", "fine"], 1),
    (["wide", "absent", "fine"], 2)])
def test_status_and_order(tilehop, grids, names, status):
    verdicts = {"fine": "finishable", "coin": "finishable", "wide": "no-route", "aimless": "no-goal"}
    files = [f"{name}.txt" for name in names]
    found = reports(tilehop("check", "--json", *PATIENT, *files, *ROLES, status=status))
    assert [report["file"] for report in found] == files
    assert [report["verdict"] for report in found] == [verdicts.get(name) for name in names]
    assert ["error" in report for report in found] == [name == "absent" for name in names]


def test_problems_have_places_and_can_fail_a_build(tilehop, grids):
    [report] = reports(tilehop("check", "--json", "--strict", *PATIENT, "coin.txt", *ROLES, status=1))
    assert report["problems"] == [
        {"kind": "unreachable-coin", "message": "A coin cannot be reached", "x": 1, "y": 2}]
    text = tilehop("check", *PATIENT, "coin.txt", *ROLES).stdout
    assert "coin.txt: finishable" in text and "(cell 1,2)" in text and "still the defaults" in text


def test_settings_change_the_verdict(tilehop, grids):
    assert "defaults" not in tilehop("check", *PATIENT, "wide.txt", *ROLES, "--set", "run-speed=24").stdout


def test_it_gives_up_when_the_time_is_over(tilehop, grids):
    [report] = reports(tilehop("check", "--json", "--timeout", "1e-6", "wide.txt", *ROLES, status=3))
    assert report["verdict"] == "gave-up"


@pytest.mark.parametrize("name", ["last castle", "lift shafts"])
def test_the_route_replays(tilehop, tmp_path, name):
    level, route = side_scrollers.write(tmp_path, name), tmp_path / "route.txt"
    [report] = reports(tilehop("check", "--json", *PATIENT, "--route", route, level))
    assert f"won at tick {report['ticks']} " in tilehop("replay", level, route).stdout


def test_the_picture_dims_what_is_out_of_reach(tilehop, grids):
    tilehop("render", "wide.txt", "plain.png", *ROLES)
    tilehop("check", *PATIENT, "wide.txt", "--image", "reach.png", "--route", "route.txt", *ROLES, status=1)
    plain, reach = (Image.open(grids / name).convert("RGBA") for name in ("plain.png", "reach.png"))
    assert reach.size == plain.size
    assert reach.getpixel((2, 14)) == plain.getpixel((2, 14))
    assert reach.getpixel((18 * 16 + 8, 2)) != plain.getpixel((18 * 16 + 8, 2))
    assert not (grids / "route.txt").exists()


def test_missing_art_is_a_problem(tilehop, tmp_path):
    level = tmp_path / "bare.level"
    level.write_text('tilehop 1\nmap size=4x4 tile=16x16\ntileset "gone" source="gone.tileset"\n')
    [report] = reports(tilehop("check", "--json", level, status=1))
    assert "missing-art" in [problem["kind"] for problem in report["problems"]]


@pytest.mark.parametrize("words, message", [
    (["--route", "wide.txt", "fine.txt"], "is not overwritten"),
    (["--image", "wide.txt", "fine.txt"], ".png"),
    (["--route", "out", "wide.txt", "fine.txt"], "one map at a time"),
    (["--timeout", "soon", "fine.txt"], "--timeout takes"),
    (["--timeout", "0", "fine.txt"], "--timeout takes"),
    (["--route", "absent/out", "fine.txt"], "absent"),
])
def test_slips_are_refused(tilehop, grids, words, message):
    assert message in tilehop("check", *words, *ROLES, status=2).stderr
    assert (grids / "wide.txt").read_text().split() == GRIDS["wide"]


def test_a_body_as_large_as_a_cell_turns_into_a_corridor(tilehop, tmp_path):
    maze = tmp_path / "maze.txt"
    maze.write_text("#######\n#P....#\n###.###\n#....G#\n#######\n")
    tilehop("check", maze, "--role", "solid=#", "--role", "start=P", "--role", "goal=G",
            "--set", "mode=top-down", "--set", "body-width=1", "--set", "body-height=1")
