import shutil

import pytest
from _pytest.runner import runtestprotocol

from desktop import Desktop
from editor import Editor


def pytest_runtest_protocol(item, nextitem):
    """Starts a test again, up to three times, if GTK's file chooser lost its keys. No other failure."""
    item.ihook.pytest_runtest_logstart(nodeid=item.nodeid, location=item.location)
    for _ in range(4):
        reports = runtestprotocol(item, nextitem=nextitem, log=False)
        if not any(report.failed and "ChooserStuck" in report.longreprtext.splitlines()[-1] for report in reports):
            break
    for report in reports:
        item.ihook.pytest_runtest_logreport(report=report)
    item.ihook.pytest_runtest_logfinish(nodeid=item.nodeid, location=item.location)
    return True


@pytest.fixture(scope="session")
def desktop():
    with Desktop() as running:
        # GTK's file chooser leaks, as does GLib's table of names once it grows, and the sanitizer's
        # short stacks cannot tell those from Tilehop's. It still checks every access.
        running.env["ASAN_OPTIONS"] = "detect_leaks=0"
        yield running


@pytest.fixture
def launch(desktop, program):
    """Starts Tilehop with these arguments, as a user who has never run it."""
    editors = []
    for folder in (".config/tilehop", ".local/state/tilehop"):
        shutil.rmtree(desktop.home / folder, ignore_errors=True)

    def start(*words, **options):
        desktop.move(0, 0)
        editors.append(Editor(desktop, program, *words, **options))
        return editors[-1]

    yield start
    for editor in editors:
        editor.process.kill()
    for editor in editors:
        editor.close()
