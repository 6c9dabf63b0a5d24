"""Bringing art in, setting its tiles up, and following it when it changes or moves on disk."""
import re
import time

import numpy as np
from PIL import Image

BACKGROUND = (0x10, 0x20, 0x30)
FIRST_TERRAIN = (0xe0, 0x1b, 0x24)
SIDE = 16
PALETTE_LEFT = 1500  # the canvas and the dialogs are left of this
HEAD = "tilehop 1\nmap size=8x4 tile=16x16 background=#102030\n"
GROUND = """
layer "Ground"
  key a art 1,1
  |........|
  |.a......|
  |........|
  |........|
"""
SHEET = 'tileset "art" tile=16x16\n  image "art.png" size=64x64\n'
TSX = """<tileset name="art" tilewidth="16" tileheight="16" columns="4" tilecount="16">
<image source="art.png" width="64" height="64"/></tileset>"""
TMX = """<map orientation="orthogonal" width="3" height="3" tilewidth="16" tileheight="16"
backgroundcolor="#102030"><tileset firstgid="1" source="art.tsx"/>
<layer name="Ground" width="3" height="3"><data encoding="csv">0,0,0,0,6,0,0,0,0</data></layer></map>"""


def colour(column, row, blue=77):
    return (40 + 40 * column, 40 + 50 * row, blue)


def draw_atlas(path, columns=4, blue=77):
    """Each tile has a colour of its own. The file arrives whole, as a paint program's does."""
    image = Image.new("RGB", (columns * SIDE, 4 * SIDE))
    for row in range(4):
        for column in range(columns):
            x, y = column * SIDE, row * SIDE
            image.paste(colour(column, row, blue), (x, y, x + SIDE, y + SIDE))
    path.parent.mkdir(exist_ok=True)
    image.save(path.with_suffix(".new"), "PNG")
    path.with_suffix(".new").replace(path)
    return path


def area_of(editor, shade):
    """A function from a point in the patch of this colour, with x and y from 0 to 1, to the screen."""
    def pixels():
        return np.nonzero((editor.desktop.pixels[:, :PALETTE_LEFT] == np.array(shade, np.uint8)).all(axis=2))
    editor.wait_until(lambda: len(pixels()[0]))
    editor.rest()
    ys, xs = pixels()
    return lambda x=0.5, y=0.5: (int(xs.min() + x * (xs.max() - xs.min())), int(ys.min() + y * (ys.max() - ys.min())))


def wait_for(editor, title):
    editor.wait_until(lambda: title in editor.title)
    editor.rest()


def add_atlas(editor, folder):
    path = draw_atlas(folder / "atlases" / "art.png")
    editor.command("Add Atlas", opens_dialog=True)
    editor.answer_chooser(path)
    wait_for(editor, "Cut the Atlas")


def start_pointing(editor, chord, place, shade):
    """A button takes a moment to answer its key. Once it has, the chosen tile at `place` is unmarked."""
    editor.key(chord)
    editor.wait_until(lambda: editor.colour_at(place) == shade)


def write_level(folder, text):
    path = folder / "a.level"
    path.write_text(HEAD + text)
    return path


def test_an_atlas_is_added_and_its_tiles_are_set_up(launch, tmp_path):
    path = write_level(tmp_path, '\nlayer "Ground"\n' + "  |........|\n" * 4)
    editor = launch(path)
    cell = editor.cells(BACKGROUND, 8, 4)
    add_atlas(editor, tmp_path)
    editor.key("Return")
    wait_for(editor, "Tilehop")
    assert 'image "atlases/art.png"' in editor.save(path)

    editor.key("ctrl+t")
    wait_for(editor, "Edit Tileset")
    tile = {place: area_of(editor, colour(*place)) for place in [(1, 1), (3, 3), (1, 0), (3, 0), (0, 3)]}
    enlarged = area_of(editor, colour(0, 0))
    editor.key("r")
    editor.drag(enlarged(0.25, 0.5), enlarged(0.75, 1))
    editor.key("alt+a")
    editor.drag(tile[1, 0](), tile[3, 0]())
    editor.key("alt+u")
    editor.wait_until(lambda: editor.colour_at(tile[3, 0](0.5, 0.96))[1] > 150)  # the yellow bar of a frame
    start_pointing(editor, "alt+f", tile[3, 0](), colour(3, 0))
    editor.click(tile[0, 3]())
    editor.key("alt+t")
    editor.drag(tile[1, 1](), tile[3, 3]())
    editor.key("alt+n")
    editor.wait_until(lambda: editor.find(FIRST_TERRAIN))
    start_pointing(editor, "alt+m", tile[3, 3](), colour(3, 3))
    editor.click(tile[0, 3](0.9, 0.1))
    editor.click(tile[0, 3](0.1, 0.9))
    editor.key("ctrl+z", "Escape")
    wait_for(editor, "Tilehop")
    editor.drag(cell(2, 1), cell(3, 1), cell(3, 2), cell(2, 2))
    text = editor.save(path)
    assert "x=4 y=8 size=8x8" in text
    assert re.findall(r"frame (\S+)", text) == ["1,0", "2,0", "3,0", "0,3"]
    assert sorted(re.findall(r"key . art (\S+)", text)) == ["1,1", "1,3", "3,1", "3,3"]
    assert "tile 0,3 0,1,0,0,0,0,0,0" in text


def test_a_grid_given_art_stays_a_bare_grid(launch, tmp_path):
    path = tmp_path / "cave.txt"
    path.write_text("####\n#xx#\n####\n")
    editor = launch(path)
    add_atlas(editor, tmp_path)
    for place in [area_of(editor, colour(1, 2))(), area_of(editor, colour(3, 0))()]:
        editor.click(place)
    editor.key("Return")
    wait_for(editor, "•")
    assert editor.save(path) == "####\n#xx#\n####\n"
    editor.close()

    editor = launch(path)
    wall, floor = area_of(editor, colour(1, 2)), area_of(editor, colour(3, 0))
    assert wall(0, 0) < floor(0, 0) < floor(1, 1) < wall(1, 1)
    assert "•" not in editor.title


def test_changed_art_is_shown_at_once_and_is_no_edit(launch, tmp_path):
    draw_atlas(tmp_path / "art.png")
    (tmp_path / "art.tileset").write_text("tilehop 1\n" + SHEET)
    path = write_level(tmp_path, 'tileset "art" source="art.tileset"\n' + GROUND)
    editor = launch(path)
    spot = editor.cells(BACKGROUND, 8, 4)(1, 1)
    draw_atlas(tmp_path / "art.png", columns=5, blue=140)
    editor.wait_until(lambda: editor.colour_at(spot) == colour(1, 1, 140))
    draw_atlas(tmp_path / "night.png", columns=3, blue=200)
    (tmp_path / "art.tileset").write_text("tilehop 1\n" + SHEET.replace("art.png", "night.png"))
    editor.wait_until(lambda: editor.colour_at(spot) == colour(1, 1, 200))
    editor.key("ctrl+q")
    assert editor.process.wait(30) == 0


def test_a_tiled_map_follows_a_wider_sheet_once(launch, tmp_path):
    draw_atlas(tmp_path / "art.png", columns=5)
    (tmp_path / "art.tsx").write_text(TSX)
    path = tmp_path / "a.tmx"
    path.write_text(TMX)
    editor = launch(path)
    spot = area_of(editor, colour(0, 1))()
    editor.command("Keep Art")
    editor.wait_until(lambda: editor.colour_at(spot) == colour(1, 1))
    assert "0,7,0" in editor.save(path)
    assert 'columns="5"' in (tmp_path / "art.tsx").read_text()


def test_locating_one_file_finds_the_others(launch, tmp_path):
    moved = tmp_path / "moved"
    draw_atlas(moved / "art.png")
    Image.new("RGB", (8, 8), (9, 99, 199)).save(moved / "sky.png")
    (moved / "art.tileset").write_text("tilehop 1\n" + SHEET)
    path = write_level(tmp_path, 'tileset "art" source="gone/art.tileset"\n' + GROUND
                       + '\npicture "Sky" offset=64,16\n  image "gone/sky.png"\n')
    editor = launch(path)
    editor.command("Locate Missing", opens_dialog=True)
    editor.answer_chooser(moved / "art.tileset")
    assert area_of(editor, colour(1, 1))() < area_of(editor, (9, 99, 199))()
    text = editor.save(path)
    assert "gone" not in text and "key a art 1,1" in text and "moved/sky.png" in text


def test_a_template_is_saved_placed_and_detached(launch, tilehop, tmp_path):
    path = write_level(tmp_path, 'tileset "things" source="builtin:things.tileset"\n\nobjects "Things"\n'
                       '  object 1 name="gem" tileset=things tile=0,1 x=16 y=32 size=16x16\n    property worth 5\n')
    editor = launch(path)
    cell = editor.cells(BACKGROUND, 8, 4)
    editor.click(cell(1, 1))
    editor.command("Save as Template", opens_dialog=True)
    editor.answer_chooser(tmp_path / "gem.tx")
    wait_for(editor, "•")
    editor.command("Place Template", opens_dialog=True)
    editor.answer_chooser(tmp_path / "gem.tx")
    editor.desktop.move(*cell(5, 2))
    editor.wait_until(lambda: editor.colour_at(cell(5, 2)) != BACKGROUND)
    editor.click(cell(5, 2))
    text = editor.save(path)
    assert text.count("gem.tx") == 2 and "worth" not in text and text.count("tileset ") == 1
    tilehop("convert", path, tmp_path / "a.tmx")
    assert (tmp_path / "a.tmx").read_text().count('name="worth"') == 2

    editor.key("s", "ctrl+a")
    editor.command("Detach")
    wait_for(editor, "•")
    text = editor.save(path)
    assert "gem.tx" not in text and text.count("property worth 5") == 2


def test_instances_follow_their_template_on_disk(launch, tmp_path):
    template = '<template><object type="Zone" width="{}" height="16"/></template>'
    (tmp_path / "zone.tx").write_text(template.format(16))
    (tmp_path / "a.tiled-project").write_text(
        '{"propertyTypes": [{"name": "Zone", "type": "class", "color": "#ff12c834", "members": []}]}')
    path = write_level(tmp_path, 'objects "Things"\n  object 1 template="zone.tx" x=16 y=16\n')
    editor = launch(path)
    cell = editor.cells(BACKGROUND, 8, 4)
    class_colour = (0x12, 0xc8, 0x34)
    editor.wait_until(lambda: editor.find(class_colour))
    assert editor.find(class_colour)[2] < cell(2, 1)[0]

    def has_grown():
        (tmp_path / "zone.new").write_text(template.format(64))  # again and again, as the watch starts late
        (tmp_path / "zone.new").replace(tmp_path / "zone.tx")
        time.sleep(0.25)
        return editor.find(class_colour)[2] > cell(4, 1)[0]
    editor.wait_until(has_grown)
    assert "•" not in editor.title


def test_dropped_files_become_art_or_are_opened(launch, tmp_path):
    path = write_level(tmp_path, 'layer "Ground"\n')
    (tmp_path / "other one.level").write_text(HEAD)
    editor = launch(path)
    editor.desktop.drop((600, 500), draw_atlas(tmp_path / "art.png"))
    editor.wait_until(lambda: editor.title == "Cut the Atlas")
    editor.rest()
    editor.key("Return")
    wait_for(editor, "•")
    editor.desktop.drop((600, 500), draw_atlas(tmp_path / "a.png"), draw_atlas(tmp_path / "b.png"))
    editor.rest()
    assert re.findall(r'image "(.*?)"', editor.save(path)) == ["art.png", "a.png", "b.png"]
    editor.desktop.drop((600, 500), tmp_path / "other one.level")
    wait_for(editor, "other one")
