"""A picture that takes longer than the window waits for it."""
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
