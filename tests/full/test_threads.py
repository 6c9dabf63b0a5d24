"""The unit tests that use several threads, under the thread sanitizer."""
import os
import subprocess

import pytest


@pytest.fixture(scope="module")
def build(root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("threads")
    subprocess.run(["meson", "setup", "-Db_sanitize=thread", "-Dbuildtype=debugoptimized", folder, root],
                   check=True, capture_output=True)
    return folder


@pytest.mark.parametrize("test", ["tests/test-play-watch", "tests/test-edit-threads"])
def test_no_threads_race(build, test):
    subprocess.run(["ninja", "-C", build, test], check=True, capture_output=True)
    done = subprocess.run([build / test, "-m", "thorough"], text=True, capture_output=True,
                          env={**os.environ, "G_SLICE": "always-malloc"})
    assert done.returncode == 0 and "ThreadSanitizer" not in done.stderr, done.stderr
