"""Work survives a crash, and files that others change."""
import time

import pytest

from editor import PATIENCE
from strip import BACKGROUND, COLUMNS, LEVEL, ROWS, WALL, drafts_size, painted, with_walls

ROOMS = "; one\n#####\n#...#\n#####\n\n; two\n#####\n#.#.#\n#####\n"


def open_level(launch, path, text=LEVEL):
    path.write_text(text)
    editor = launch(path)
    return editor, editor.cells(BACKGROUND, COLUMNS, ROWS)


def wait_for_banner(editor, top, shown=True):
    """The banner moves the map down."""
    editor.wait_until(lambda: (found := editor.find(BACKGROUND)) and (found[1] != top) == shown)
    editor.rest()


def ask_to_save(editor):
    editor.key("ctrl+s")
    editor.wait_until(lambda: "Tilehop" not in editor.title)
    editor.rest()


def crash_after_draft(editor):
    editor.wait_until(lambda: drafts_size(editor.desktop))
    editor.close()


def test_a_changed_file_is_reloaded_or_merged(launch, tmp_path):
    path = tmp_path / "a.level"
    editor, cell = open_level(launch, path)
    top = editor.find(BACKGROUND)[1]
    path.write_text(with_walls((1, 1)))
    editor.wait_until(lambda: editor.colour_at(cell(1, 1)) == WALL)
    assert "•" not in editor.title

    editor.click(cell(3, 1))
    path.write_text(with_walls((1, 1), (5, 1)))
    wait_for_banner(editor, top)
    editor.key("alt+m")
    wait_for_banner(editor, top, shown=False)
    assert painted(editor.save(path)) == {(1, 1), (3, 1), (5, 1)}
    editor.key("ctrl+z")
    assert painted(editor.save(path)) == {(1, 1), (3, 1)}

    editor.click(cell(7, 1))
    path.write_text(with_walls((9, 1)))
    wait_for_banner(editor, top)
    editor.key("alt+r")
    editor.wait_until(lambda: "•" not in editor.title)
    editor.key("ctrl+z")
    assert painted(editor.save(path)) == {(1, 1), (3, 1), (7, 1)}


def test_work_goes_on_during_a_merge(launch, tmp_path):
    """The objects make the merge take long enough for the keys to come in the middle of it."""
    crowd = 'objects "Crowd" visible=false\n' + "".join(f"  object {i} x=8 y=8\n" for i in range(2, 20000))
    path = tmp_path / "a.level"
    editor, cell = open_level(launch, path, LEVEL + crowd)
    top = editor.find(BACKGROUND)[1]
    editor.click(cell(3, 1))
    editor.click(cell(4, 1))
    path.write_text(with_walls((5, 1)) + crowd)
    wait_for_banner(editor, top)
    editor.desktop.key("alt+m")
    editor.wait_until(lambda: (found := editor.find(BACKGROUND)) and found[1] == top)
    editor.desktop.move(*cell(6, 1))
    editor.desktop.button(1)
    editor.desktop.move(*cell(6, 3))
    editor.wait_until(lambda: editor.colour_at(cell(6, 1)) == WALL and editor.colour_at(cell(6, 3)) != BACKGROUND)
    assert painted(editor.save(path)) == {(3, 1), (4, 1), (5, 1), (6, 1)}

    editor.click(cell(7, 1))
    editor.wait_until(lambda: "•" in editor.title)
    theirs = with_walls((9, 1)) + crowd
    path.write_text(theirs)
    wait_for_banner(editor, top)
    editor.desktop.key("alt+m")
    editor.desktop.key("ctrl+w")
    editor.wait_until(lambda: editor.title == "Save Changes?")
    editor.key("alt+d")
    editor.wait_until(lambda: editor.title == "Tilehop")
    editor.rest()
    assert path.read_text() == theirs


def test_a_save_stops_at_conflicts(launch, tmp_path):
    path = tmp_path / "a.level"
    editor, cell = open_level(launch, path)
    top = editor.find(BACKGROUND)[1]
    editor.click(cell(3, 1))
    theirs = LEVEL.replace(LEVEL[LEVEL.index('layer "Ground"'):LEVEL.index("objects")], "").replace(
        '"Things"', '"Things" id=2')
    path.write_text(theirs)
    ask_to_save(editor)
    editor.key("Return")
    editor.wait_until(lambda: "•" in editor.title)
    wait_for_banner(editor, top)
    assert path.read_text() == theirs and "•" in editor.title


def test_save_asks_before_it_replaces_a_newer_file(launch, tmp_path):
    path = tmp_path / "a.level"
    editor, cell = open_level(launch, path)
    editor.click(cell(3, 1))
    for text in ("<<<<<<< damaged", with_walls((5, 1))):
        path.write_text(text)
        ask_to_save(editor)
        editor.key("Escape")
        editor.wait_until(lambda: "•" in editor.title)
        assert path.read_text() == text
    ask_to_save(editor)
    editor.key("Return")
    editor.wait_until(lambda: editor.title.startswith("a.level"))
    assert painted(path.read_text()) == {(3, 1), (5, 1)}


def test_a_level_keeps_what_was_saved_to_its_neighbour(launch, tmp_path):
    path = tmp_path / "rooms.txt"
    path.write_text(ROOMS)
    editor = launch()
    editor.choose_file("ctrl+o", path)
    editor.wait_until(lambda: editor.title == "Which Level?")
    editor.key("alt+o")
    editor.wait_until(lambda: editor.title.startswith("rooms.txt"))
    editor.key("ctrl+a", "Delete")
    theirs = ROOMS[ROOMS.index("; two"):].replace("#.#.#", "#..##")
    path.write_text(ROOMS[:ROOMS.index("; two")] + theirs)
    saved = editor.save(path)
    assert saved.endswith(theirs) and "#...#" not in saved


def test_a_level_follows_its_project(launch, tmp_path):
    for name in ("here", "there"):
        (tmp_path / name).mkdir()
    project = tmp_path / "here" / "tilehop.project"
    project.write_text("")
    editor, cell = open_level(launch, tmp_path / "here" / "a.level")
    project.write_text('tilehop 1\nproperty mode "top-down"\n')
    (tmp_path / "here" / "a.level").write_text(with_walls((1, 1)))
    editor.wait_until(lambda: editor.colour_at(cell(1, 1)) == WALL)
    moved = tmp_path / "there" / "a.level"
    editor.choose_file("ctrl+shift+s", moved)
    editor.wait_until(lambda: editor.title.startswith("a.level"))
    assert 'mode "top-down"' in moved.read_text()
    editor.click(cell(4, 1))
    assert 'mode "top-down"' in editor.save(moved)
    assert "top-down" in project.read_text()


def test_conflicts_are_listed_and_settled(launch, tilehop, tmp_path):
    base, ours, theirs = (tmp_path / f"{name}.level" for name in ("base", "ours", "theirs"))
    base.write_text(LEVEL)
    ours.write_text(LEVEL.replace("x=32", "x=48"))
    theirs.write_text(LEVEL.replace("x=32", "x=64"))
    tilehop("merge", base, ours, theirs, status=1)
    editor = launch(ours)
    editor.cells(BACKGROUND, COLUMNS, ROWS)
    for key, expected in (("alt+t", "x=64"), ("alt+i", "x=48")):
        editor.save(ours)
        editor.key(key)
        editor.wait_until(lambda: "•" in editor.title)
        text = editor.save(ours)
        assert expected in text and "merge-" not in text
        editor.key("ctrl+z")


@pytest.mark.parametrize("names_the_file", [False, True])
def test_work_returns_after_a_crash(launch, tmp_path, names_the_file):
    path = tmp_path / "a.level"
    editor, cell = open_level(launch, path)
    editor.click(cell(3, 1))
    crash_after_draft(editor)
    assert path.read_text() == LEVEL

    editor = launch(*[path] * names_the_file)
    editor.wait_until(lambda: editor.title.startswith("• a.level"))
    assert painted(editor.save(path)) == {(3, 1)}
    editor.key("ctrl+q")
    assert editor.process.wait(30) == 0
    assert drafts_size(editor.desktop) == 0


def test_a_running_copy_keeps_its_draft(launch):
    first = launch()
    first.key("ctrl+a", "Delete")
    first.wait_until(lambda: drafts_size(first.desktop))
    second = launch()
    second.wait_until(lambda: second.title.startswith("Untitled"))
    second.close()
    first.close()
    third = launch()
    third.wait_until(lambda: third.title.startswith("• Untitled"))
    third.key("alt+d")
    third.wait_until(lambda: "•" not in third.title and drafts_size(third.desktop) == 0)


def test_tabs_and_views_return(launch, tmp_path):
    (tmp_path / "b.level").write_text(LEVEL)
    editor, _ = open_level(launch, tmp_path / "a.level")
    editor.key("ctrl+0")
    view = editor.find(BACKGROUND)
    editor.choose_file("ctrl+o", tmp_path / "b.level")
    editor.wait_until(lambda: editor.title.startswith("b.level"))
    editor.key("ctrl+q")
    assert editor.process.wait(30) == 0

    editor = launch()
    editor.wait_until(lambda: editor.title.startswith("b.level"))
    editor.key("ctrl+w")
    editor.wait_until(lambda: editor.title.startswith("a.level") and editor.find(BACKGROUND) == view)


def test_files_open_in_the_order_given(launch, tmp_path):
    """The first is by far the slowest to read."""
    crowd = 'objects "Crowd" visible=false\n' + "".join(f"  object {i} x=8 y=8\n" for i in range(2, 100000))
    paths = [tmp_path / name for name in ("a.level", "b.level", "c.level")]
    for path in paths:
        path.write_text(LEVEL + (crowd if path == paths[0] else ""))
    editor = launch(*paths)
    for path in reversed(paths):
        editor.wait_until(lambda: editor.title.startswith(path.name))
        editor.rest()
        assert editor.title.startswith(path.name)
        editor.key("ctrl+w")


def test_each_file_of_several_levels_has_its_own_question(launch, tmp_path):
    paths = [tmp_path / "a.txt", tmp_path / "b.txt"]
    for path in paths:
        path.write_text(ROOMS)
    editor = launch(*paths, until=lambda title: title == "Which Level?")
    # The questions look alike, so nothing shows when the next one is ready for a key.
    unseen, give_up = {"a.txt", "b.txt"}, time.monotonic() + PATIENCE
    while unseen and time.monotonic() < give_up:
        title = editor.title
        unseen.discard(title[:5])
        editor.key("alt+o" if title == "Which Level?" else "ctrl+Tab")
    assert not unseen
