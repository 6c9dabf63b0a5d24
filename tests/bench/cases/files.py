"""Opening, importing, saving elsewhere and exporting, and changes that others make to the file."""
import subprocess
import sys
import time

from timed_window import ATLAS, HERE, MIDDLE, SIDE_BAR, case, object_layer, tmx, usual_layers

TEMPLATE = '<template><object name="door" width="16" height="32"><ellipse/></object></template>'


def new_folder(bench):
    folder = bench.desktop.home / f"folder-{time.monotonic_ns()}"
    folder.mkdir()
    (folder / "atlas.png").write_bytes((bench.folder / "atlas.png").read_bytes())
    return folder


def choose(window, work, path, changes=None):
    """GTK's chooser is timed as well, from the first key of the path on."""
    with window.timing(work, changes):
        window.answer_chooser(path)


@case
def saving(bench):
    folder, elsewhere = new_folder(bench), new_folder(bench)
    (folder / "tilehop.project").write_text('tilehop 1\nproject\n  property mode "top-down"\n')
    path, text = folder / "a.tmx", bench.usual_map().read_text()
    path.write_text(text)
    window = bench.open(path)
    window.click(MIDDLE)
    with window.timing("Take in a change to the file, and merge it", SIDE_BAR):
        path.write_text(text.replace('name="walls"', 'name="hedges"'))
        time.sleep(0.5)
        window.key("ctrl+s")
        window.wait_until(lambda: "Tilehop" not in window.title)
        window.key("alt+m")
        window.wait_until(lambda: window.title.startswith("a.tmx"))
    window.key("ctrl+shift+s")
    choose(window, "Save as a level, outside its project", elsewhere / "b.level")
    window.wait_until(lambda: window.title.startswith("b.level"))
    window.key("ctrl+shift+e")
    window.wait_until(lambda: window.title == "Export Level")
    window.key("alt+e")
    window.wait_until(lambda: window.title == "Export to File")
    choose(window, "Export", elsewhere / "c.tscn")
    window.wait_until(lambda: list(elsewhere.glob("c.*")))


@case
def ldtk(bench):
    folder = new_folder(bench)
    for kind, size in ("ldtk_level", 400 if bench.large else 48), ("ldtk", 200 if bench.large else 3):
        (folder / kind).mkdir()
        subprocess.run([sys.executable, HERE / "inputs.py", kind, str(size)], cwd=folder / kind, check=True)
    window = bench.open(bench.usual_map())
    window.key("ctrl+o")
    choose(window, "LDtk: open a level", folder / "ldtk_level/a.ldtk", SIDE_BAR)
    window.command("Import All", opens_dialog=True)
    window.answer_chooser(folder / "ldtk/a.ldtk")
    choose(window, "LDtk: import all levels, and list them", new_folder(bench), SIDE_BAR)


@case
def templates(bench):
    template = bench.map("door.tx", lambda: TEMPLATE)
    count = 50_000 if bench.large else 50

    def text():
        things = object_layer(bench.side, count).replace(" name=", f' template="{template.name}" name=')
        return tmx(bench.side, ATLAS + usual_layers(bench.side) + things)
    window = bench.open(bench.map("instances.tmx", text))
    window.command("Place Template", opens_dialog=True)
    choose(window, "Templates: place one", template)
    window.time_click("Templates: place one", changes=None)
    assert "•" in window.title
    with window.timing("Templates: the file of 50,000 changes", None):
        template.write_text(TEMPLATE.replace("<ellipse/>", f'<polygon points="0,0 9,9 0,{time.monotonic()%9}"/>'))
        time.sleep(0.5)
    window.key("s", "ctrl+a")
    window.time_command("Templates: detach all", "Detach", None)
