"""Every tool, used with real keys and the pointer, and read back from the saved file."""
import re
import subprocess

BACKGROUND = (0x10, 0x20, 0x30)
LEVEL = """tilehop 1
map size=12x6 tile=16x16 background=#102030

tileset "blocks" tile=16x16
  tile 0 color=#c83214
  tile 1 color=#3264c8

layer "Ground"
  key # blocks 0
  key o blocks 1
  |............|
  |.#o.........|
  |............|
  |............|
  |............|
  |............|

objects "Things"
"""
MEADOW = """tilehop 1
map size=12x6 tile=16x16 background=#102030

tileset "meadow" source="builtin:meadow.tileset"

layer "Ground"
""" + "  |............|\n" * 6


def rows(text):
    return [line.strip(" |") for line in text.splitlines() if line.strip().startswith("|")]


def objects(text):
    return [line.split(maxsplit=2)[2] for line in text.splitlines() if line.startswith("  object ")]


def open_level(launch, tmp_path, text=LEVEL):
    path = tmp_path / "tools.level"
    path.write_text(text)
    editor = launch(path)
    return editor, path, editor.cells(BACKGROUND, 12, 6)


def test_painting_tools(launch, tmp_path):
    editor, path, cell = open_level(launch, tmp_path)
    editor.key("p")
    editor.drag(cell(8, 1), cell(10, 3))
    editor.key("e")
    editor.click(cell(9, 2))
    editor.key("l")
    editor.drag(cell(3, 2), cell(5, 4))
    editor.key("i")
    editor.click(cell(2, 1))
    editor.key("f")
    editor.click(cell(9, 2))
    editor.key("b")
    editor.click(cell(0, 5))
    editor.click(cell(3, 5), holding="shift")
    editor.drag(cell(1, 1), cell(2, 1), button=3)
    editor.key("x")
    editor.click(cell(6, 0))
    text = editor.save(path)
    assert rows(text)[1:] == [".#o.....###.", "...#....#o#.", "....#...###.", ".....#......", "oooo........"]
    flipped = re.findall(r"key (.) blocks (\d) flip=h", text)
    assert [dict(flipped).get(symbol) for symbol in rows(text)[0][5:7]] == ["1", "0"]


def test_a_copy_goes_out_as_text_and_comes_back(launch, tmp_path):
    editor, path, cell = open_level(launch, tmp_path)
    editor.key("r")
    editor.drag(cell(1, 1), cell(2, 1))
    editor.key("ctrl+c")

    def clipboard():
        return subprocess.run(["xclip", "-o", "-selection", "clipboard"], env=editor.desktop.env,
                              capture_output=True, text=True).stdout
    editor.wait_until(clipboard)
    assert rows(clipboard()) == ["AB"]
    (tmp_path / "copied").write_text(clipboard().replace("|AB|", "|BB|"))
    editor.desktop.launch("xclip", "-quiet", "-selection", "clipboard", tmp_path / "copied")
    editor.wait_until(lambda: rows(clipboard()) == ["BB"])
    editor.rest()
    editor.key("ctrl+v")
    editor.click(cell(7, 3))
    assert rows(editor.save(path))[3] == "......oo...."


def test_selecting_tools_and_resizing(launch, tmp_path):
    editor, path, cell = open_level(launch, tmp_path)
    editor.key("r")
    editor.drag(cell(1, 1), cell(2, 1))
    editor.drag(cell(1, 1), cell(4, 3))
    editor.key("ctrl+c", "ctrl+v")
    editor.click(cell(7, 3))
    editor.click(cell(10, 1))
    assert rows(editor.save(path))[1:4] == [".........#o.", "............", "....#o#o...."]

    editor.key("w")
    editor.click(cell(4, 3))
    editor.key("Delete", "s")
    editor.click(cell(5, 3))
    editor.key("Down", "Escape", "m")
    editor.drag(cell(11.5, 2), cell(10.5, 2))
    assert rows(editor.save(path))[1:5] == [".........#.", "..........o", "......#....", ".....o.o..."]


def test_terrain(launch, tmp_path):
    editor, path, cell = open_level(launch, tmp_path, MEADOW)
    editor.drag(cell(2, 2), cell(6, 2))
    editor.key("e")
    editor.click(cell(5, 2))
    text = editor.save(path)
    tiles = dict(re.findall(r"key (.) meadow (\S+)", text))
    assert [tiles.get(symbol) for symbol in rows(text)[2][2:7]] == ["1,3", "2,3", "3,3", None, "0,3"]


def test_object_tools(launch, tmp_path):
    editor, path, cell = open_level(launch, tmp_path)

    def corner(x, y):
        return cell(x - 0.5, y - 0.5)

    editor.key("ctrl+Prior", "r")
    editor.drag(corner(1, 3), corner(3, 5))
    for key, x in (("c", 4), ("shift+c", 5), ("t", 6), ("e", 7)):
        editor.key(key)
        editor.click(cell(x, 0))
    editor.key("i")
    editor.click(corner(4, 2))
    editor.key("l")
    for place in (corner(5, 5), corner(7, 5)):
        editor.click(place)
    editor.key("Return", "p")
    for place in (corner(8, 3), corner(10, 3), corner(10, 5), corner(8, 3)):
        editor.click(place)
    editor.key("o")
    editor.drag(corner(10, 5), corner(11, 5))
    editor.key("s")
    editor.drag(cell(1, 3), cell(1, 2))
    x, y = corner(3, 4)
    editor.drag((x + 7, y + 7), (x + 7, corner(3, 5)[1] + 7))
    made = objects(editor.save(path))
    wanted = [("x=16 y=32 size=32x48",), ("ellipse", "x=64 y=0"), ("capsule", "x=80 y=0"),
              ("tile=0", "x=96 y=16"), ("text", "x=112 y=0"), ("point", "x=64 y=32"),
              ("polyline", "x=80 y=80"), ("polygon", "x=128 y=48")]
    assert len(made) == len(wanted)
    for line, parts in zip(made, wanted):
        assert all(part in line for part in parts), line
    assert "0,0 32,0 48,32" in path.read_text()


def test_every_kind_of_tool_works_with_the_keyboard_alone(launch, tmp_path):
    editor, path, cell = open_level(launch, tmp_path)
    editor.key("k", "shift+Up", "shift+Left")
    editor.wait_until(lambda: editor.colour_at((cell(-0.5, 0)[0] - 3, cell(0, 0)[1])) == (0, 0, 0))
    editor.key("Return", "Right", "Right", "Down", "q", "Right", "space", "Right", "Right", "Return",
               "alt+6", "Left", "k", "p", "Down", "space", "Right", "Down", "space",
               "r", "Return", "alt+Right", "Escape", "l", "space", "Down", "Escape",
               "m", *["n"] * 5, "space", "Left", "space")
    assert rows(editor.save(path))[:5] == ["#..........", ".#oooo.....", ".....##....", ".....#.#...",
                                           "..........."]
    editor.key("alt+1", "Up", "k", "shift+Up", "shift+Left", "r", "space", "Right", "Right", "Down", "space",
               "s", "n", "n", "space", "Right", "space", "Escape",
               "l", "shift+Left", "shift+Down", "Return", "Right", "Return", "Return")
    made = objects(editor.save(path))
    assert len(made) == 2 and "x=0 y=0" in made[0] and "x=0 y=80" in made[1] and "polyline" in made[1], made


def test_a_tool_has_the_letter_that_was_chosen_for_it(launch, desktop, tmp_path):
    settings = desktop.home / ".config/tilehop/settings.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text("[Tilehop]\nkeys={'win.tool(2)': 'j'}\n")
    editor, path, cell = open_level(launch, tmp_path)
    editor.key("e")
    editor.click(cell(0, 1))
    editor.key("j")
    editor.click(cell(2, 1))
    assert rows(editor.save(path))[1] == "##.........."
