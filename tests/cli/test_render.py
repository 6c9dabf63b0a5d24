"""`tilehop render`, and its pictures against those of Tiled's rasterizer."""
import os
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

GRIDS = {
    **{order: f'orientation="orthogonal" renderorder="{order}"'
       for order in ("right-down", "right-up", "left-down", "left-up")},
    "isometric": 'orientation="isometric"',
    **{f"{kind}-{axis}-{index}":
       f'orientation="{kind}" hexsidelength="6" staggeraxis="{axis}" staggerindex="{index}"'
       for kind in ("staggered", "hexagonal") for axis in "xy" for index in ("odd", "even")},
}
TILESETS = """
<tileset firstgid="1" name="plain" tilewidth="16" tileheight="12" margin="1" spacing="2">
 <image source="art.png" trans="ff00ff" width="64" height="64"/>
 <tile id="1"><animation><frame tileid="5" duration="50"/><frame tileid="6" duration="50"/></animation></tile>
</tileset>
<tileset firstgid="13" name="tall" tilewidth="20" tileheight="30">
 <tileoffset x="-3" y="4"/><image source="art.png" width="64" height="64"/>
</tileset>"""


def cells(seed, flags=8, highest=18):
    rng = np.random.default_rng(seed)
    gids = rng.integers(1, highest + 1, 48) | rng.integers(0, flags, 48) * (2**32 // flags)
    return ",".join(map(str, gids * (rng.random(48) < 0.7)))


def layer(data, attributes='name="Ground"'):
    return f'<layer {attributes} width="8" height="6"><data encoding="csv">{data}</data></layer>'


@pytest.fixture
def write_map(tmp_path):
    art = np.random.default_rng(0).integers(0, 256, (64, 64, 4), np.uint8)
    art[..., 3] = 255
    art[::5, ::3] = 255, 0, 255, 255
    art[2::7, 1::4] = 0
    Image.fromarray(art).save(tmp_path / "art.png")

    def write(body, attributes='orientation="orthogonal"', tilesets=TILESETS):
        path = tmp_path / "map.tmx"
        path.write_text(f'<map {attributes} width="8" height="6" tilewidth="16" tileheight="12">'
                        f"{tilesets}{body}</map>")
        return path
    return write


def pixels(path):
    return np.asarray(Image.open(path).convert("RGBA").convert("RGBa")).astype(int)


@pytest.fixture
def render(tilehop, tmp_path):
    def run(path, *options):
        tilehop("render", path, tmp_path / "ours.png", *options)
        return pixels(tmp_path / "ours.png")
    return run


@pytest.fixture
def share_unlike_tiled(render, tmp_path):
    if not shutil.which("tmxrasterizer"):
        pytest.skip("Tiled is not installed")

    def compare(path, *options):
        subprocess.run(["tmxrasterizer", "--no-smoothing", *options, path, tmp_path / "theirs.png"],
                       env=dict(os.environ, QT_QPA_PLATFORM="offscreen"), check=True,
                       capture_output=True)
        ours, theirs = render(path, "--transparent", *options), pixels(tmp_path / "theirs.png")
        assert ours.shape == theirs.shape and theirs.any()
        return (abs(ours - theirs) > 3).any(axis=2).mean()
    return compare


@pytest.mark.parametrize("grid", GRIDS)
def test_every_grid(write_map, share_unlike_tiled, grid):
    flags = 4 if "hexagonal" in grid else 8
    assert share_unlike_tiled(write_map(layer(cells(1, flags)), GRIDS[grid])) == 0


def test_hexagons_turn(write_map, share_unlike_tiled):
    assert share_unlike_tiled(write_map(layer(cells(1, 16)), GRIDS["hexagonal-x-odd"])) < 0.02


def test_tint_on_translucent_pixels(write_map, share_unlike_tiled, tmp_path):
    Image.fromarray(np.random.default_rng(1).integers(0, 256, (64, 64, 4), np.uint8)).save(tmp_path / "soft.png")
    path = write_map(layer(cells(2, highest=20), 'name="a" tintcolor="#ff8040"'), tilesets=(
        '<tileset firstgid="1" name="soft" tilewidth="16" tileheight="12"><image source="soft.png"/></tileset>'))
    assert share_unlike_tiled(path) == 0


def test_groups_opacity_tint_and_images(write_map, share_unlike_tiled):
    path = write_map(
        '<imagelayer name="sky" offsetx="3" repeatx="1"><image source="art.png"/></imagelayer>'
        '<group name="all" offsetx="5" offsety="-7" opacity="0.8" tintcolor="#ffc080">'
        + layer(cells(2), 'name="a" opacity="0.5" offsetx="-9"') + layer(cells(3), 'name="b"')
        + '</group><group name="off" visible="0">' + layer(cells(4)) + "</group>")
    assert share_unlike_tiled(path) == 0
    assert share_unlike_tiled(path, "--scale", "3", "--hide-layer", "B") == 0


@pytest.mark.parametrize("grid", ["right-down", "isometric"])
def test_tile_objects(write_map, share_unlike_tiled, grid):
    tiles = """<objectgroup name="things">
        <object id="1" gid="13" x="20" y="50" width="40" height="60"/>
        <object id="2" gid="2147483651" x="30" y="40" width="16" height="12"/>
        <object id="3" gid="4" x="60" y="20" width="16" height="12" rotation="90"/>
        <object id="4" gid="4" x="9" y="20" width="16" height="12" visible="0"/></objectgroup>"""
    assert share_unlike_tiled(write_map(tiles, GRIDS[grid])) == 0


def test_shapes(write_map, share_unlike_tiled):
    shapes = """<objectgroup name="shapes" color="#20c040">
        <object id="1" x="10" y="10" width="40" height="30"/>
        <object id="2" x="50" y="30"><polygon points="0,0 30,0 30,30 0,30"/></object></objectgroup>"""
    assert share_unlike_tiled(write_map(shapes)) < 0.01


def test_infinite_map_keeps_cells_above_the_origin(write_map, share_unlike_tiled):
    path = write_map(f"""<layer name="a" width="8" height="6"><data encoding="csv">
        <chunk x="-20" y="-3" width="8" height="6">{cells(5)}</chunk></data></layer>
        <objectgroup><object id="1" gid="3" x="-100" y="-50" width="16" height="12"/></objectgroup>""",
                     'orientation="orthogonal" infinite="1"')
    assert share_unlike_tiled(path) == 0


def test_part_of_an_image_fitted_to_the_grid(write_map, render, tmp_path):
    path = write_map(layer("1" + ",0" * 47), tilesets="""
        <tileset firstgid="1" name="parts" tilewidth="4" tileheight="6" tilerendersize="grid"
         fillmode="preserve-aspect-fit"><tile id="0" x="10" y="20" width="4" height="6">
         <image source="art.png" width="64" height="64"/></tile></tileset>""")
    expected = np.zeros((72, 128, 4), int)
    expected[:12, 4:12] = pixels(tmp_path / "art.png")[20:26, 10:14].repeat(2, 0).repeat(2, 1)
    assert (render(path) == expected).all()


def test_oblique_cells_are_moved_but_not_sheared(write_map, render, tmp_path):
    path = write_map(layer("0," * 10 + "1" + ",0" * 37), 'orientation="oblique" skewx="-4" skewy="2"',
                     '<tileset firstgid="1" name="t" tilewidth="16" tileheight="12">'
                     '<image source="art.png"/></tileset>')
    expected = np.zeros((88, 152, 4), int)
    expected[16:28, 48:64] = pixels(tmp_path / "art.png")[:12, :16]
    assert (render(path) == expected).all()


def test_text_is_aligned_within_its_box(write_map, render):
    picture = render(write_map("""<objectgroup><object id="1" x="8" y="8" width="100" height="50">
        <text color="#ff0000" halign="right" valign="bottom">&lt;b></text></object></objectgroup>"""))
    rows, columns = np.nonzero(picture[..., 3])
    assert 60 < columns.min() < 90 and 100 < columns.max() < 108 and 35 < rows.min() < rows.max() < 58
    assert not picture[..., 1:3].any()


def test_background_size_and_convert(write_map, render, tilehop, tmp_path):
    path = write_map(layer("0" + ",3" * 47), 'orientation="orthogonal" backgroundcolor="#102030"')
    assert render(path, "--transparent")[0, 0].tolist() == [0, 0, 0, 0]
    assert render(path, "--size", "64", "--scale", "9").shape == (36, 64, 4)
    assert render(path, "--size", "999").shape == (72, 128, 4)
    assert render(path)[0, 0].tolist() == [16, 32, 48, 255]
    tilehop("convert", path, tmp_path / "converted.png")
    assert (pixels(tmp_path / "converted.png") == render(path)).all()


def test_a_picture_of_many_bands(write_map, render):
    path = write_map(layer(cells(6)))
    assert (render(path, "--scale", "12") == render(path).repeat(12, 0).repeat(12, 1)).all()


@pytest.mark.parametrize("hole", [0, 1])
def test_alpha_is_left_out_only_when_opaque(write_map, tilehop, tmp_path, hole):
    Image.new("RGB", (16, 12), "red").save(tmp_path / "red.png")
    path = write_map(layer("1," * 47 + str(1 - hole)), tilesets='<tileset firstgid="1" name="t" '
                     'tilewidth="16" tileheight="12"><image source="red.png"/></tileset>')
    tilehop("render", path, tmp_path / "out.png")
    assert Image.open(tmp_path / "out.png").mode == ("RGBA" if hole else "RGB")


@pytest.mark.parametrize("options, cause", [
    (["--scale", "0"], "--scale"), (["--scale", "nan"], "--scale"), (["--scale", "1,5"], "--scale"),
    (["--size", "-3"], "--size"), (["--scale", "1000"], "limit"), (["--hide-layer", "Sky"], "Sky"),
])
def test_refusals_leave_the_old_picture(write_map, tilehop, tmp_path, options, cause):
    (tmp_path / "out.png").write_text("old")
    done = tilehop("render", write_map(layer(cells(1))), tmp_path / "out.png", *options, status=2)
    assert cause in done.stderr
    assert (tmp_path / "out.png").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["art.png", "map.tmx", "out.png"]


def test_a_map_is_not_replaced_by_its_picture(write_map, tilehop):
    path = write_map(layer(cells(1)))
    assert ".png" in tilehop("render", path, path, status=2).stderr
    assert path.read_text().startswith("<map")
