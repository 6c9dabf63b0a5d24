"""Kills the editor at 100 random moments of painting and saving.

Each run paints cells in a fixed order, so any state that the editor was ever in is a count of
cells. The file must hold such a state, and the next run must have all that was on the screen three
seconds before the kill. Four desktops share the runs, which mostly wait.
"""
import concurrent.futures
import contextlib
import random
import shutil
import time

from desktop import Desktop
from editor import Editor
from strip import BACKGROUND, COLUMNS, ROWS, WALL, drafts_size, painted, with_walls

DESKTOPS, KILLS_EACH = 4, 25
PROMISE = 3
CELLS = [(x, y) for y in (1, 2, 3, 6) for x in range(1, COLUMNS - 1)]


def count_in(path):
    cells = painted(path.read_text())
    assert cells == set(CELLS[:len(cells)])
    return len(cells)


def work_until_killed(editor, chance):
    """Returns how many cells were painted, and how many of those are promised to survive."""
    cell = editor.cells(BACKGROUND, COLUMNS, ROWS)
    saves = chance.random() < 0.5
    end = time.monotonic() + (chance.uniform(0, 2) if saves else chance.uniform(PROMISE, PROMISE + 2))
    shown = []
    for place in (cell(*at) for at in CELLS):
        editor.desktop.move(*place)
        editor.desktop.button(1)
        editor.desktop.move(0, 0)  # the brush shows under the pointer too
        editor.wait_until(lambda: editor.colour_at(place) == WALL)
        shown.append(time.monotonic())
        if saves:
            editor.desktop.key("ctrl+s")
        time.sleep(chance.uniform(0, 0.02 if saves else 0.4))
        if time.monotonic() > end:
            break
    killed = time.monotonic()
    editor.close()
    return len(shown), sum(moment < killed - PROMISE for moment in shown)


def recover(desktop, program, path):
    """Starts again, and saves whatever comes back. Returns the count of cells."""
    if not drafts_size(desktop):
        return count_in(path)
    editor = Editor(desktop, program, path)
    editor.wait_until(lambda: "•" in editor.title or not drafts_size(desktop))
    editor.key("ctrl+s")
    editor.wait_until(lambda: editor.title == "The File Has Changed" or not drafts_size(desktop))
    if drafts_size(desktop):  # the kill came between a save and the draft that follows it
        editor.rest()
        editor.key("Return")
        editor.wait_until(lambda: not drafts_size(desktop))
    editor.close()
    return count_in(path)


def run_kills(desktop, program, folder, seed):
    chance = random.Random(seed)
    promises = 0
    for run in range(KILLS_EACH):
        shutil.rmtree(desktop.home / ".local/state/tilehop", ignore_errors=True)
        path = folder / f"{seed}-{run}.level"
        path.write_text(with_walls())
        done, promised = work_until_killed(Editor(desktop, program, path), chance)
        saved = count_in(path)
        assert path.read_text().endswith("y=80\n") and saved <= done
        assert max(promised, saved) <= recover(desktop, program, path) <= done
        promises += promised > saved
    return promises


def test_no_kill_loses_work(program, tmp_path):
    with contextlib.ExitStack() as stack, concurrent.futures.ThreadPoolExecutor(DESKTOPS) as pool:
        runs = [pool.submit(run_kills, stack.enter_context(Desktop()), program, tmp_path, seed)
                for seed in range(DESKTOPS)]
        assert sum(run.result() for run in runs) >= 20, "too few kills had only a draft to go by"
