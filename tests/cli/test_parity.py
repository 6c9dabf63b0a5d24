"""Real maps by other people, against Tiled and against themselves."""
import difflib
import json
import os
import shutil
import subprocess

import pytest


@pytest.mark.skipif("LSAN_OPTIONS" in os.environ, reason="nearly all of its time is Tiled's, so once is enough")
def test_tiled_reads_and_draws_every_map_as_before(root, program, corpus):
    done = subprocess.run([root / "tests" / "support" / "parity", program, corpus], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def is_map(path):
    return path.suffix in (".tmx", ".tmj") or (
        path.suffix == ".json" and {"layers", "tilesets"} <= json.loads(path.read_bytes()).keys())


def test_maps_saved_in_place_hardly_change(tilehop, corpus, tmp_path):
    shutil.copytree(corpus, tmp_path / "maps", ignore=shutil.ignore_patterns("ldtk", "text"),
                    copy_function=shutil.copyfile)
    for folder, _, _ in os.walk(tmp_path):
        os.chmod(folder, 0o700)
    changes = {}
    for path in filter(is_map, sorted(tmp_path.rglob("*"))):
        before = path.read_bytes()
        tilehop("convert", path, path)
        after = path.read_bytes()
        lines = [] if before == after else difflib.unified_diff(
            before.decode().splitlines(True), after.decode().splitlines(True), n=0)
        changes[str(path)] = sum(line[0] in "+-" for line in list(lines)[2:])
    assert {name: count for name, count in changes.items() if count > 8} == {}
    assert sum(count == 0 for count in changes.values()) >= 0.9 * len(changes) > 0
