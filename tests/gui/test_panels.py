"""The inspector, the lists and the dialogs, worked by keys."""
import json
import subprocess

import pytest

LEVEL = """tilehop 1
map size=20x8 tile=16x16 background=#102030

tileset "blocks" tile=16x16
  tile 0 color=#c83214

layer "Ground"

objects "Things"
  object 1 type="start" x=32 y=80
  object 2 name="big gun" type="cannon" x=64 y=80 size=16x16
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "panels.level").write_text(LEVEL)
    return tmp_path / "panels.level"


def test_an_object_is_found_and_changed(launch, path):
    editor = launch(path)
    editor.key("ctrl+f")
    editor.type("gun")
    editor.key("Return", "alt+2", *["Tab"] * 3)
    editor.type("best")  # letters that are also keys of tools
    editor.key("Tab", "Tab")
    editor.type("far")
    editor.key("Return", "Tab")
    editor.type("0")
    assert 'object 2 name="best" type="cannon" x=64 y=0' in editor.save(path)


def test_commands_are_found_by_name(launch, path):
    editor = launch(path)
    editor.command("resize", opens_dialog=True)
    editor.type("30")
    editor.key("Return")
    editor.wait_until(lambda: "•" in editor.title)
    editor.command("scatter")
    editor.wait_until(lambda: editor.find((0xc8, 0x32, 0x14)))
    editor.key("Return")
    rows = [line.strip(" |") for line in editor.save(path).splitlines() if "|" in line]
    assert len(rows[0]) == 30 and "." not in rows[0] + rows[-1]


def test_a_generators_preview_follows_its_form_and_goes_with_it(launch, path):
    editor = launch(path)
    cell = editor.cells((0x10, 0x20, 0x30), 20, 8)

    def count_walls():
        return sum(editor.colour_at(cell(x, y)) == (0xc8, 0x32, 0x14) for x in range(8, 14) for y in range(2, 6))

    editor.command("scatter")
    editor.wait_until(lambda: 0 < count_walls() < 12)
    editor.key(*["shift+Tab"] * 5)
    editor.type("90")
    editor.key("Tab")
    editor.wait_until(lambda: count_walls() > 16)
    editor.type("7")  # a seed that is taken only as the form closes
    editor.key("Escape")
    editor.wait_until(lambda: count_walls() == 0)
    editor.rest()
    assert count_walls() == 0


def test_new_level_plays_and_can_be_finished(launch, tilehop, path):
    editor = launch(path)
    editor.key("ctrl+n")
    editor.wait_until(lambda: "Tilehop" not in editor.title)
    editor.key("Tab")
    editor.type("120")
    editor.key("Return")
    editor.wait_until(lambda: "Untitled" in editor.title)
    editor.choose_file("ctrl+s", path.with_name("new.level"))
    editor.wait_until(lambda: "new.level" in editor.title)
    text = path.with_name("new.level").read_text()
    assert "size=120x18" in text and "x=1856" in text  # the goal has moved out with the edge
    tilehop("check", path.with_name("new.level"))


def test_a_layer_is_dragged_above_another(launch, path):
    editor = launch(path)
    editor.drag((1700, 136), (1700, 124), (1700, 110), (1700, 97), (1700, 96))
    editor.wait_until(lambda: "•" in editor.title)
    text = editor.save(path)
    assert text.index('objects "Things"') < text.index('layer "Ground"')


def test_a_grid_from_a_text_editor_is_pasted_as_tiles(launch, desktop, path):
    editor = launch(path)
    cell = editor.cells((0x10, 0x20, 0x30), 20, 8)
    path.with_name("grid.txt").write_text("#.#\n###\n")
    owner = desktop.launch("xclip", "-quiet", "-selection", "clipboard", path.with_name("grid.txt"))
    editor.wait_until(lambda: subprocess.run(["xclip", "-o", "-selection", "clipboard"], env=desktop.env, capture_output=True).stdout)
    editor.key("ctrl+v")
    editor.click(cell(10, 3))
    owner.kill()
    assert "###" in editor.save(path)


def test_all_levels_of_an_ldtk_project_are_imported(launch, root, tmp_path):
    editor = launch()
    editor.command("import all", opens_dialog=True)
    editor.answer_chooser(root / "tests/formats/small.ldtk")
    editor.answer_chooser(tmp_path)
    editor.wait_until(lambda: ".level" in editor.title)
    assert list(tmp_path.glob("*.level")) and list(tmp_path.glob("*.world"))


def test_typed_text_is_kept_by_buttons_that_take_no_focus(launch, path):
    editor = launch(path)
    editor.key("ctrl+f")
    editor.type("gun")
    editor.key("Return", "alt+2", *["Tab"] * 3)
    editor.type("best")
    editor.click((108, 28))  # Save
    editor.wait_until(lambda: 'name="best"' in path.read_text() and "•" not in editor.title)
    editor.key("alt+2", *["Tab"] * 3)
    editor.type("last")
    editor.click((1891, 28))  # the window's Close
    editor.wait_until(lambda: editor.title == "Save Changes?")
    editor.key("alt+d")  # which must end it without a warning
    assert editor.process.wait(60) == 0 and "last" not in path.read_text()


def test_a_class_and_its_flags_are_chosen_from_the_projects(launch, path):
    path.with_name("game.tiled-project").write_text(json.dumps({"propertyTypes": [
        dict(name="Biome", type="class", useAs=["map"], members=[]),
        dict(name="Chest", type="class", useAs=["object"],
             members=[dict(name="sides", type="int", propertyType="Side", value=1)]),
        dict(name="Side", type="enum", storageType="int", valuesAsFlags=True, values=["Up", "Down", "Left"])]}))
    editor = launch(path)
    editor.key("ctrl+f")
    editor.type("start")
    editor.key("Return", "alt+2", *["Tab"] * 5, "space", "Return")
    editor.wait_until(lambda: "•" in editor.title)
    editor.key(*["Tab"] * 13, "space", "Down", "Down", "Return", "Escape")
    assert 'type="Chest" x=32 y=80\n    property sides 5 propertytype="Side"' in editor.save(path)


def test_showing_the_layers_keeps_the_current_one(launch, path):
    editor = launch(path)
    editor.key("alt+2", "ctrl+Page_Up", "alt+1", "ctrl+h")
    assert 'objects "Things" visible=false' in editor.save(path)
