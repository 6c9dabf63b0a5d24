"""The route search at length: thousands of levels, vast ones, and edits that race it."""
import json
import os
import pathlib
import random
import subprocess

import pytest

import side_scrollers

SIDE = 2000
ROLES = ["--role", "solid=X", "--role", "start=P", "--role", "goal=F", "--role", "key=k",
         "--role", "door=D", "--role", "enemy=E"]


@pytest.mark.parametrize("proof", ["caverns", "any-settings", "limits"])
def test_against_witnesses(program, proof):
    test = pathlib.Path(program).parent.parent / "tests" / "test-play-route-proof"
    done = subprocess.run([test, "-m", "thorough", "-p", f"/route-proof/{proof}"],
                          capture_output=True, text=True)
    assert done.returncode == 0 and f"ok 1 /route-proof/{proof}" in done.stdout, done.stdout


@pytest.mark.parametrize("wall_at, status", [(None, 0), (0.5, 1)])
def test_side_scrollers(tilehop, tmp_path, wall_at, status):
    levels = [side_scrollers.write(tmp_path, name, wall_at) for name in side_scrollers.LEVELS]
    lines = tilehop("check", "--json", "--timeout", 100, *levels, status=status).stdout.splitlines()
    assert [json.loads(line)["verdict"] for line in lines] == 20 * ["no-route" if wall_at else "finishable"]


@pytest.mark.parametrize("mode, barrier, verdicts", [
    ("top-down", None, {"finishable"}),
    ("top-down", "X", {"no-route"}),
    ("flyer", "D", {"no-route", "gave-up"}),
    ("platformer", None, {"finishable", "no-route", "gave-up"}),
    ("platformer", "D", {"no-route", "gave-up"}),
])
def test_a_vast_map_stays_within_its_memory(program, tmp_path, mode, barrier, verdicts):
    chance = random.Random(1)
    rows = [chance.choices("X-", (1, 3), k=SIDE) for _ in range(SIDE)]
    for y in (*range(4), *range(-4, 0)):
        rows[y][:4] = rows[y][-4:] = "----"
    rows[1][1], rows[1][3], rows[-2][-2], rows[-2][-3] = "PEFk"
    for row in rows if barrier else []:
        row[1500] = barrier
    rows[0][1400:] = "X" * 600
    path = tmp_path / "vast.txt"
    path.write_text("".join("".join(row) + "\n" for row in rows))
    # With this much time it is memory that ends the search.
    with subprocess.Popen([program, "check", "--json", "--timeout", "40", "--set", f"mode={mode}",
                           *ROLES, path], stdout=subprocess.PIPE) as process:
        report = json.loads(process.stdout.read())
        peak_mb = os.wait4(process.pid, 0)[2].ru_maxrss / 1024
    assert report["verdict"] in verdicts
    assert peak_mb < 512
