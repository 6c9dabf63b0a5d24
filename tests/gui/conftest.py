import shutil

import pytest

from desktop import Desktop
from editor import Editor


@pytest.fixture(scope="session")
def desktop():
    with Desktop() as running:
        yield running


@pytest.fixture
def launch(desktop, program):
    """Starts Tilehop with these arguments, as a user who has never run it."""
    editors = []
    for folder in (".config/tilehop", ".local/state/tilehop"):
        shutil.rmtree(desktop.home / folder, ignore_errors=True)

    def start(*words):
        desktop.move(0, 0)
        editors.append(Editor(desktop, program, *words))
        return editors[-1]

    yield start
    for editor in editors:
        editor.process.kill()
    for editor in editors:
        editor.close()
