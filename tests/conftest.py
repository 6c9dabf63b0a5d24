"""What the tests of the command line and of the window share."""
import os
import pathlib
import subprocess

import pytest

ROOT = pathlib.Path(__file__).resolve().parent.parent
PROGRAM = os.environ.get("TILEHOP", str(ROOT / "_build" / "src" / "tilehop"))


@pytest.fixture(scope="session")
def root():
    """The source tree."""
    return ROOT


@pytest.fixture(scope="session")
def program():
    return PROGRAM


@pytest.fixture(scope="session")
def corpus():
    """The folder of real maps by other people."""
    if not os.environ.get("TILEHOP_CORPUS"):
        pytest.skip("TILEHOP_CORPUS is not set")
    return pathlib.Path(os.environ["TILEHOP_CORPUS"]).resolve()


@pytest.fixture(scope="session")
def tilehop():
    """Runs the program with no display, checks its exit status, and returns the finished process."""
    def run(*words, status=0, **options):
        env = {k: v for k, v in os.environ.items() if "DISPLAY" not in k}
        env.update(LC_ALL="C.UTF-8", LANGUAGE="", G_DEBUG="fatal-warnings")
        env.update(options.pop("env", {}))
        done = subprocess.run([PROGRAM, *map(str, words)], env=env, capture_output=True, text=True,
                              timeout=120, **options)
        assert done.returncode == status, done.stdout + done.stderr
        return done
    return run


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """Where `meson install` has put the program, which is not the prefix that it was built for."""
    folder = tmp_path_factory.mktemp("installed")
    build = pathlib.Path(PROGRAM).parent.parent
    subprocess.run(["meson", "install", "-C", build, "--no-rebuild", "--quiet", "--destdir", folder], check=True)
    return next(folder.rglob("bin/tilehop")).parent.parent


@pytest.fixture(scope="session")
def german(tmp_path_factory):
    """The environment of a user in Germany, which need not be among this machine's locales."""
    folder = tmp_path_factory.mktemp("locales")
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", folder / "de_DE.UTF-8"], check=True)
    return {"LOCPATH": str(folder), "LC_ALL": "de_DE.UTF-8"}
