"""What a new user does first: paint, play, save, and come back."""
import os
import shutil
import subprocess

from small_level import BACKGROUND, COLUMNS, ROWS, WALL, small_level

LEVEL = small_level()


def rows(text):
    return [line.strip(" |") for line in text.splitlines() if line.strip().startswith("|")]


def open_level(launch, tmp_path):
    path = tmp_path / "first.level"
    path.write_text(LEVEL)
    editor = launch(path)
    return editor, path, editor.cells(BACKGROUND, COLUMNS, ROWS)


def test_a_stroke_is_saved_and_undone_whole(launch, tmp_path):
    editor, path, cell = open_level(launch, tmp_path)
    editor.drag(cell(2, 1), cell(17, 1))
    assert "•" in editor.title
    assert rows(editor.save(path))[1] == "..################.."
    editor.key("ctrl+z")
    assert rows(editor.save(path)) == rows(LEVEL)


def test_closing_asks_only_about_real_changes(launch, tmp_path):
    editor, path, cell = open_level(launch, tmp_path)
    editor.click(cell(3, 3))
    editor.key("ctrl+q")
    editor.wait_until(lambda: "Tilehop" not in editor.title)
    editor.key("Escape")
    editor.wait_until(lambda: "Tilehop" in editor.title)
    editor.key("ctrl+z", "F5", "Escape", "ctrl+q")
    assert editor.process.wait(30) == 0
    assert path.read_text() == LEVEL


def test_the_question_can_save(launch, tmp_path):
    editor, path, cell = open_level(launch, tmp_path)
    editor.click(cell(3, 3))
    editor.key("ctrl+q")
    editor.wait_until(lambda: "Tilehop" not in editor.title)
    editor.key("Return")
    assert editor.process.wait(30) == 0
    assert rows(path.read_text())[3] == "...#................"


def test_a_cancelled_save_as_changes_nothing(launch, tmp_path):
    editor, path, cell = open_level(launch, tmp_path)
    editor.click(cell(3, 3))
    editor.key("ctrl+shift+s")
    editor.wait_until(lambda: editor.title == "Save Level")
    editor.key("Escape")
    editor.wait_until(lambda: "Tilehop" in editor.title)
    assert rows(editor.save(path))[3] == "...#................"
    assert [file.name for file in tmp_path.iterdir()] == ["first.level"]


def test_a_new_level_is_saved_under_a_name_without_its_extension(launch, tilehop, tmp_path):
    editor = launch()
    editor.choose_file("ctrl+s", tmp_path / "mine")
    editor.wait_until(lambda: "mine.level" in editor.title)
    assert "builtin:meadow.tileset" in (tmp_path / "mine.level").read_text()
    tilehop("info", tmp_path / "mine.level")


def test_an_edited_grid_differs_in_one_cell(launch, corpus, tmp_path):
    path = tmp_path / "scrolling.txt"
    shutil.copyfile(corpus / "text/lecture/scrolling.txt", path)
    before = path.read_text().splitlines()
    editor = launch(path)
    editor.click((800, 500))
    after = editor.save(path).splitlines()
    changed = [(a, b) for old, new in zip(before, after) for a, b in zip(old, new) if a != b]
    assert len(changed) == 1 and list(map(len, after)) == list(map(len, before))


def test_a_tiled_map_is_painted_and_saved_in_both_formats(launch, corpus, tilehop, tmp_path):
    shutil.copytree(corpus / "pirate-world", tmp_path / "game", copy_function=shutil.copyfile)
    path = tmp_path / "game/data/levels/1.tmx"
    path.parent.chmod(0o755)
    before = path.read_text().splitlines()
    editor = launch(path)
    editor.click((500, 300))
    after = editor.save(path).splitlines()
    assert sum(old != new for old, new in zip(before, after)) == 1 and len(before) == len(after)
    subprocess.run(["tiled", "--export-map", "json", path, tmp_path / "out.json"], check=True,
                   env=dict(os.environ, QT_QPA_PLATFORM="offscreen"))

    editor.choose_file("ctrl+shift+s", tmp_path / "one.level")
    editor.wait_until(lambda: "one.level" in editor.title)
    tilehop("diff", path, tmp_path / "one.level")


def test_the_first_drag_can_be_undone_and_a_preview_is_no_work(launch, tmp_path):
    editor, path, cell = open_level(launch, tmp_path)
    editor.desktop.move(*cell(2, 1))
    editor.desktop.button(1, release=False)
    editor.rest()
    editor.desktop.move(*cell(9, 1))
    editor.wait_until(lambda: editor.colour_at(cell(5, 1)) == WALL)
    editor.key("ctrl+z")
    editor.wait_until(lambda: editor.colour_at(cell(5, 1)) == BACKGROUND)
    editor.desktop.button(1, press=False)

    editor.command("Caves")
    editor.wait_until(lambda: editor.colour_at(cell(10, 0)) == WALL)
    editor.desktop.close_window()
    assert editor.process.wait(30) == 0
