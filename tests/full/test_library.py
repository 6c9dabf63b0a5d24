"""The engine as installed, playing exported headers through the manual's example."""
import os
import pathlib
import random
import subprocess

import pytest

LEVELS = ["meadow", "village", "examples/cannon", "examples/bouncing-balls", "examples/parallax-flyer"]
COMPILERS = {"c": ["cc", "-std=c99"], "c++": ["c++", "-std=c++11", "-x", "c++"]}


def run(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def flags(program, tmp_path_factory):
    staged = tmp_path_factory.mktemp("installed")
    run("meson", "install", "-C", pathlib.Path(program).parent.parent, "--no-rebuild", "--tags", "devel",
        "--destdir", staged)
    (description,) = staged.rglob("tilehop-engine.pc")
    env = dict(os.environ, PKG_CONFIG_PATH=str(description.parent), PKG_CONFIG_SYSROOT_DIR=str(staged))
    return run("pkg-config", "--cflags", "--libs", "tilehop-engine", env=env).split()


@pytest.mark.parametrize("language", COMPILERS)
@pytest.mark.parametrize("name", LEVELS)
def test_a_replay_ends_as_in_tilehop(tilehop, program, root, flags, tmp_path, name, language):
    level, keys = root / f"maps/{name}.level", tmp_path / "keys"
    tilehop("convert", level, tmp_path / "level.h")
    run(*COMPILERS[language], "-Wall", "-Wextra", "-pedantic", "-Werror", "-I.", root / "docs/examples/play.c",
        *flags, cwd=tmp_path)
    chance = random.Random(name)
    choices = ["right", "right jump", "right", "left", "up", "down", "fire", ""]
    keys.write_text("".join(f"{chance.randint(1, 30)} {chance.choice(choices)}\n" for _ in range(80)))
    if not name.startswith("examples") and language == "c":  # through the whole level, to its goal
        tilehop("check", level, "--route", keys)
    trace = subprocess.run([program, "replay", level, keys, "--trace"], capture_output=True, text=True).stdout.split()
    expected = dict(zip(trace[0].split(","), trace[-1].split(",")))
    last = run(tmp_path / "a.out", input=keys.read_text()).splitlines()[-1]
    state = dict(pair.split("=") for pair in last.split())
    assert state.pop("state") == expected["state"] and int(state["tick"]) > 10
    assert {key: float(value) for key, value in state.items()} == {key: float(expected[key]) for key in state}
