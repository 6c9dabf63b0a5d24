"""The live answer to "can it be finished?", read off the screen."""
import numpy as np

from small_level import BACKGROUND, COLUMNS, ROWS, small_level

ROUTE = (255, 219, 61)
LEVEL = small_level(wall=(0x60, 0x58, 0x50)) + '  object 2 type="goal" x=272 y=80 size=16x16\n'


def status_icons(editor):
    """Whether the status bar has the green of a tick, and the red of an error."""
    red, green, blue = np.moveaxis(editor.desktop.pixels[-34:-4].astype(int), 2, 0)
    return bool((green - red > 80).any()), bool(((red - green > 120) & (abs(green - blue) < 40)).any())


def wait_for_verdict(editor, finishable):
    editor.wait_until(lambda: status_icons(editor) == (finishable, not finishable))


def test_a_wall_turns_the_verdict_and_undo_turns_it_back(launch, tmp_path):
    path = tmp_path / "wall.level"
    path.write_text(LEVEL)
    editor = launch(path)
    cell = editor.cells(BACKGROUND, COLUMNS, ROWS)
    wait_for_verdict(editor, True)
    assert not editor.find(ROUTE)
    editor.key("F6")
    editor.wait_until(lambda: editor.find(ROUTE))
    assert editor.find(ROUTE)[2] > cell(16, 0)[0]

    editor.drag(cell(10, 0), cell(10, 5))
    wait_for_verdict(editor, False)
    editor.wait_until(lambda: editor.colour_at(cell(14, 4)) != BACKGROUND)
    assert editor.colour_at(cell(0, 4)) == BACKGROUND
    assert editor.find(ROUTE)[2] < cell(10, 0)[0]

    editor.key("ctrl+z")
    wait_for_verdict(editor, True)
    editor.wait_until(lambda: editor.colour_at(cell(14, 0)) == BACKGROUND)
    editor.key("F6")
    editor.wait_until(lambda: not editor.find(ROUTE))


def test_a_problem_leads_to_its_place(launch, tmp_path):
    path = tmp_path / "stray.level"
    path.write_text(LEVEL + '  object 3 type="coin" x=4000 y=80 size=16x16\n')
    editor = launch(path)
    editor.cells(BACKGROUND, COLUMNS, ROWS)
    wait_for_verdict(editor, True)

    def is_ringed():
        editor.key("F8")
        return editor.find((0xe0, 0x1b, 0x24))
    editor.wait_until(is_ringed)
    assert editor.colour_at((editor.desktop.pixels.shape[1] // 3, 400)) != BACKGROUND
