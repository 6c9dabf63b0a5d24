"""Play in the window, read from its pixels: the hero is a square of one colour."""
import sys
import time

from desktop import cpu_seconds
from small_level import BACKGROUND, COLUMNS, ROWS, WALL, small_level

HERO = (0xf0, 0x00, 0xf0)
TRAIL = (0xff, 0xb3, 0xe6)
LEVEL = small_level(floor="#" * COLUMNS, settings=["body-height 1", "body-width 1", 'hero "hero"'],
                    tilesets='tileset "hero" tile=16x16\n  tile 0 color=#f000f0\n\n')


def write(tmp_path, text=LEVEL, name="first.level"):
    (tmp_path / name).write_text(text)
    return tmp_path / name


def hero_column(editor):
    """Where its left edge is, in cells along the floor; None while it is not on show."""
    hero, floor = editor.find(HERO), editor.find(WALL)
    return hero and floor and round((hero[0] - floor[0]) * COLUMNS / (floor[2] - floor[0]), 1)


def wait_for_hero(editor, column):
    editor.wait_until(lambda: hero_column(editor) == column)


def run_until(editor, key, condition):
    editor.desktop.key(key, release=False)
    try:
        editor.wait_until(condition)
    finally:
        editor.desktop.key(key, press=False)


def run_into(editor, key, column):
    """Runs to a column, and on against whatever is there."""
    run_until(editor, key, lambda: hero_column(editor) == column)
    editor.desktop.key(key, release=False)
    time.sleep(0.3)
    editor.desktop.key(key, press=False)
    wait_for_hero(editor, column)


def play_cell(editor, x, y):
    """Its middle on the screen, while the game is on show."""
    left, _, right, bottom = editor.find(WALL)
    side = (right - left) / COLUMNS
    return int(left + (x + 0.5) * side), int(bottom + (y - 6.5) * side)


def play(editor, key="F5", column=2):
    editor.desktop.key(key)
    wait_for_hero(editor, column)


def stop(editor):
    editor.desktop.key("Escape")
    editor.wait_until(lambda: not editor.find(HERO))
    editor.rest()


def test_a_painted_wall_stops_the_hero_and_is_there_after_reopening(launch, tmp_path):
    path = write(tmp_path)
    editor = launch(path)
    cell = editor.cells(BACKGROUND, COLUMNS, ROWS)
    editor.drag(cell(8, 1), cell(8, 5))
    editor.desktop.move(0, 0)
    editor.rest()
    view = editor.find(WALL)
    play(editor)
    run_into(editor, "Right", 7)
    stop(editor)
    assert editor.find(WALL) == view and editor.find(TRAIL)
    assert editor.save(path).count("|........#...........|") == 5

    again = launch(path)
    assert again.colour_at(again.cells(BACKGROUND, COLUMNS, ROWS)(8, 3)) == WALL
    play(again)
    run_into(again, "d", 7)


def test_painting_rewinding_and_pausing(launch, tmp_path):
    editor = launch(write(tmp_path))
    play(editor)
    place = play_cell(editor, 6, 5)
    editor.click(place)
    editor.desktop.move(0, 0)
    run_into(editor, "Right", 5)
    run_until(editor, "BackSpace", lambda: hero_column(editor) == 2)

    editor.key("p")
    before = cpu_seconds(editor.process)
    run_into(editor, "Left", 2)
    assert cpu_seconds(editor.process) - before < 0.05
    editor.desktop.key("Left", release=False)
    editor.key(*["period"] * 8)
    editor.desktop.key("Left", press=False)
    editor.wait_until(lambda: 1 < hero_column(editor) < 2)

    editor.key("ctrl+z", "r")
    run_into(editor, "Right", 19)
    assert "•" not in editor.title


def test_playing_from_the_pointer_and_losing_the_focus(launch, tmp_path):
    editor = launch(write(tmp_path))
    editor.desktop.move(*editor.cells(BACKGROUND, COLUMNS, ROWS)(12, 5))
    editor.rest()
    play(editor, "shift+F5", 12)
    editor.desktop.key("comma")
    editor.desktop.key("Left", release=False)
    editor.wait_until(lambda: hero_column(editor) < 12)
    editor.desktop.key("ctrl+shift+r")
    editor.wait_until(lambda: editor.title == "Roles")
    editor.desktop.key("Left", press=False)
    editor.key("Escape")
    editor.wait_until(lambda: "Tilehop" in editor.title and hero_column(editor) is not None)
    editor.rest()
    run_into(editor, "x", hero_column(editor))  # it stands still
    editor.desktop.key("comma")
    run_into(editor, "Right", 19)  # against a left that was still held, it would not move


def test_a_saved_run_wins_in_replay_and_an_exit_leads_on(launch, tilehop, tmp_path):
    write(tmp_path, LEVEL.replace("x=32", "x=240"), "second.level")
    path = write(tmp_path, LEVEL + '  object 2 type="exit" x=96 y=80\n    property level "second.level"\n')
    editor = launch("play", path)
    wait_for_hero(editor, 2)
    run_until(editor, "Right", lambda: (hero_column(editor) or 0) >= 5)
    editor.wait_until(lambda: "second" in editor.title)
    wait_for_hero(editor, 15)
    editor.key("ctrl+w")
    editor.wait_until(lambda: "first" in editor.title)
    editor.choose_file("shift+F4", tmp_path / "won")
    editor.wait_until((tmp_path / "won.inputs").exists)
    tilehop("replay", path, tmp_path / "won.inputs")
    editor.desktop.key("F4")
    editor.wait_until(lambda: (hero_column(editor) or 0) >= 5)


def test_guessed_roles_are_no_change_and_go_to_the_project(launch, tilehop, tmp_path):
    tilehop("convert", write(tmp_path, LEVEL.replace('    property role "solid"\n', "")), tmp_path / "theirs.tmx")
    path = tmp_path / "theirs.tmx"
    project = tmp_path / "tilehop.project"
    before = path.stat().st_ino, path.read_bytes()

    def play_with_guesses():
        editor = launch(path)
        editor.desktop.key("F5")
        editor.wait_until(lambda: editor.title == "Roles")
        editor.rest()
        play(editor, "Return")
        editor.wait_until(lambda: "Tilehop" in editor.title)
        return editor

    editor = play_with_guesses()
    editor.desktop.key("ctrl+q")
    assert editor.process.wait(30) == 0 and not project.exists()

    editor = play_with_guesses()
    editor.desktop.key("ctrl+s")
    editor.wait_until(project.exists)
    editor.rest()
    assert (path.stat().st_ino, path.read_bytes()) == before
    play(launch(path))


def test_the_game_gets_the_saved_file_and_the_pointer(launch, tmp_path):
    path = write(tmp_path, name="a b;$(c).level")
    (tmp_path / "game.py").write_text(
        "import os, sys\n"
        "open('part', 'w').write(repr([open(sys.argv[1]).read().count('#.'), int(sys.argv[2]) // 16,\n"
        "                              int(sys.argv[3]) // 16, os.getenv('GSK_RENDERER')]))\n"
        "os.rename('part', 'seen')\n")
    editor = launch(path)
    editor.click(editor.cells(BACKGROUND, COLUMNS, ROWS)(4, 2))
    editor.desktop.key("ctrl+F5")
    editor.wait_until(lambda: "Tilehop" not in editor.title)
    editor.rest()
    editor.type(f"{sys.executable} game.py")
    editor.key("Return")
    editor.wait_until((tmp_path / "seen").exists)
    assert (tmp_path / "seen").read_text() == "[1, 4, 2, None]"
