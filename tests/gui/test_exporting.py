import json

LEVEL = """tilehop 1
map size=3x1 tile=16x16 {}

tileset "meadow" source="builtin:meadow.tileset"

layer "Ground"
  key A meadow 0,0
  |AAA|
"""


def answer(editor, *keys):
    """Types into the question that has come up."""
    editor.wait_until(lambda: "Tilehop" not in editor.title)
    editor.rest()
    editor.key(*keys)


def wait_for(editor, path):
    editor.wait_until(lambda: path.exists() and "Tilehop" in editor.title)
    editor.rest()
    path.unlink()


def test_export_as_is_remembered_and_repeated(launch, tmp_path):
    level, scene, ran = tmp_path / "a.level", tmp_path / "a.tscn", tmp_path / "ran"
    level.write_text(LEVEL.format(""))
    editor = launch(level)
    editor.key("ctrl+e")  # with no target yet, it asks
    answer(editor, "alt+s", "alt+e")
    editor.wait_until(lambda: editor.title == "Export to File")
    editor.answer_chooser(scene)
    wait_for(editor, scene)
    assert "•" not in editor.title
    editor.key("ctrl+e")
    wait_for(editor, scene)

    editor.key("ctrl+a", "Delete")
    editor.save(level)
    editor.wait_until(scene.exists)
    assert "TileMapLayer" in scene.read_text() and "tile_map_data" not in scene.read_text()
    wait_for(editor, scene)

    editor.key("ctrl+F5")  # the game finds the export there
    answer(editor)
    editor.type("ln a.tscn ran -S %f")
    editor.key("Return")
    wait_for(editor, ran)


def test_a_target_from_the_file_is_confirmed_once(launch, tmp_path):
    level, target = tmp_path / "a.level", tmp_path / "a.json"
    level.write_text(LEVEL.format('export-target="a.json" export-format="json"'))
    editor = launch(level)
    editor.key("ctrl+a", "Delete")
    editor.save(level)
    editor.key("ctrl+e")
    answer(editor, "Return")  # the default is to cancel
    editor.wait_until(lambda: "Tilehop" in editor.title)
    assert not target.exists()
    editor.key("ctrl+e")
    answer(editor, "alt+e")
    editor.wait_until(target.exists)
    assert json.loads(target.read_text())["width"] == 3
    wait_for(editor, target)
    editor.key("ctrl+e")
    wait_for(editor, target)


def test_a_team_shares_a_target_and_each_confirms_its_place(launch, tmp_path):
    level, project = tmp_path / "a.level", tmp_path / "tilehop.project"
    level.write_text(LEVEL.format(""))
    project.write_text("")
    editor = launch(level)
    editor.key("ctrl+shift+e")
    answer(editor, "alt+s", "alt+e")
    editor.wait_until(lambda: editor.title == "Export to File")
    editor.answer_chooser(tmp_path / "a.tscn")
    wait_for(editor, tmp_path / "a.tscn")
    assert editor.save(project).endswith('export "a.level" format="godot" to="a.tscn" on-save=true\n')
    wait_for(editor, tmp_path / "a.tscn")

    # Someone else sends it elsewhere. The level is changed too, to see when that has arrived.
    project.write_text('tilehop 1\nexport "a.level" format=godot to="b.tscn" on-save=true\n')
    level.write_text(LEVEL.format("background=#102030"))
    editor.wait_until(lambda: editor.find((0x10, 0x20, 0x30)))
    editor.key("ctrl+a", "Delete")
    editor.save(level)
    editor.key("ctrl+e")
    answer(editor)
    assert not list(tmp_path.glob("*.tscn"))
    editor.key("alt+e")
    wait_for(editor, tmp_path / "b.tscn")
    editor.key("ctrl+z")
    editor.save(level)
    wait_for(editor, tmp_path / "b.tscn")


def test_a_shared_place_that_becomes_a_link_is_confirmed_again(launch, tmp_path):
    level, target, other = tmp_path / "a.level", tmp_path / "a.json", tmp_path / "other.txt"
    level.write_text(LEVEL.format(""))
    (tmp_path / "tilehop.project").write_text('tilehop 1\nexport "a.level" format=tmj to="a.json" on-save=true\n')
    editor = launch(level)
    editor.key("ctrl+e")
    answer(editor, "alt+e")
    wait_for(editor, target)

    other.write_text("mine")
    target.symlink_to(other)
    editor.key("ctrl+a", "Delete")
    editor.save(level)
    editor.key("ctrl+e")
    editor.wait_until(lambda: "Tilehop" not in editor.title or other.read_text() != "mine")
    assert other.read_text() == "mine"
    answer(editor, "alt+e")
    editor.wait_until(lambda: other.read_text() != "mine")


def test_a_level_without_a_target_exports_its_game(launch, tmp_path):
    (tmp_path / "a.level").write_text(LEVEL.format(""))
    (tmp_path / "tilehop.project").write_text('tilehop 1\nexport format=love to="game"\n')
    editor = launch(tmp_path / "a.level")
    editor.key("ctrl+e")
    answer(editor, "alt+e")
    wait_for(editor, tmp_path / "game/levels/a.lua")


def test_a_long_export_is_cancelled(launch, tmp_path):
    level, out = tmp_path / "a.level", tmp_path / "out"
    out.mkdir()
    (out / "a.png").write_text("old")
    level.write_text('tilehop 1\nmap size=2500x2500 tile=16x16 export-target="out/a.png"\n')
    editor = launch(level)
    editor.key("ctrl+e")
    answer(editor)
    editor.desktop.key("alt+e")
    editor.wait_until(lambda: editor.title == "Exporting")
    editor.desktop.key("Escape")
    editor.wait_until(lambda: len(list(out.iterdir())) == 1)
    assert (out / "a.png").read_text() == "old"
