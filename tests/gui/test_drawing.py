"""How the canvas gets its picture to the screen."""
import pytest
from PIL import Image

BACKGROUND, LID = (0x10, 0x20, 0x30), (0xc8, 0x32, 0x14)
SHAPES = "".join(f'<object x="{30 + n % 200}" y="{30 + n % 41}" width="20" height="20"><ellipse/></object>'
                 for n in range(1500))
MAP = f"""<map orientation="orthogonal" width="20" height="8" tilewidth="16" tileheight="16" backgroundcolor="#102030">
<objectgroup name="slow">{SHAPES}</objectgroup>
<objectgroup name="lid" color="#c83214"><object x="280" y="40" width="20" height="20"/></objectgroup></map>"""


def test_a_late_picture_catches_up_and_may_be_dropped(launch, tmp_path):
    path = tmp_path / "slow.tmx"
    path.write_text(MAP)
    editor = launch(path)
    editor.wait_until(lambda: editor.find(LID))
    fitted = editor.find(BACKGROUND), editor.find(LID)

    editor.desktop.move(0, 0)
    for chord in ("ctrl+minus", "ctrl+minus", "ctrl+0"):  # the later ones come while it is being drawn
        editor.desktop.key(chord)

    def size_shown():
        left, top, right, bottom = editor.find(BACKGROUND) or (0, 0, 0, 0)
        return right - left, bottom - top
    editor.wait_until(lambda: size_shown() == (319, 127))  # less the grid's lines at the left and top

    editor.desktop.key("ctrl+slash")  # sharp again, which an enlarged stand-in is not
    editor.wait_until(lambda: (editor.find(BACKGROUND), editor.find(LID)) == fitted)

    editor.desktop.key("ctrl+minus")
    editor.key("ctrl+w")
    editor.wait_until(lambda: "Tilehop" in editor.title and "slow" not in editor.title)


STARS = """tilehop 1
map size=60x40 tile=32x32 background=#102030

picture "Far" parallax=0.25,0.25 repeat-x=true repeat-y=true
  image "builtin:stars-far.png" size=512x512

picture "Near" repeat-x=true repeat-y=true
  image "builtin:stars-near.png" size=512x512
"""


@pytest.mark.parametrize("scale", [1, 2])
def test_a_view_that_has_just_moved_looks_as_it_does_at_rest(launch, desktop, tmp_path, monkeypatch, scale):
    """The two are put on the screen in different ways, and over no window background."""
    monkeypatch.setitem(desktop.env, "GDK_SCALE", str(scale))
    (tmp_path / "stars.level").write_text(STARS)
    editor = launch(tmp_path / "stars.level")
    editor.wait_until(lambda: editor.find(BACKGROUND))
    canvas = desktop.pixels[260:700, 120:1100]

    def after(chord):
        editor.key(chord)
        return canvas.copy()

    def looks_the_same(away, back):
        elsewhere, moved, other_grid, at_rest = map(after, (away, back, "ctrl+g", "ctrl+g"))
        return (moved != elsewhere).any() and (moved != other_grid).any() and (moved == at_rest).all()

    editor.key("ctrl+0")
    for chords in (("Right", "Left"), ("Down", "Up"), ("ctrl+0", "ctrl+minus")):
        editor.wait_until(lambda: looks_the_same(*chords))  # again, if a picture was late
    assert not editor.find((0, 0, 0))


def test_a_blended_layer_keeps_its_colour_beside_the_map(launch, tmp_path):
    Image.new("RGB", (64, 64), LID).save(tmp_path / "lid.png")
    (tmp_path / "a.tmx").write_text(
        '<map orientation="orthogonal" width="20" height="20" tilewidth="16" tileheight="16">'
        '<imagelayer mode="add" offsetx="-100" parallaxx="0.9"><image source="lid.png"/></imagelayer></map>')
    editor = launch(tmp_path / "a.tmx")
    editor.wait_until(lambda: editor.find(LID))
    fitted = editor.find(LID)
    editor.key("ctrl+minus")
    editor.wait_until(lambda: editor.find(LID) not in (None, fitted))
