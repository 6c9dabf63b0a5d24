"""What all exports for engines promise, the C header, and whole games."""
import json
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from exports import HOSTILE, make_map, text_property

TARGETS = {"love": "out", "phaser": "out", "godot": "out/mixed.tscn", "c": "out/mixed.h"}
STRICT = ["-Wall", "-Wextra", "-pedantic", "-Wconversion", "-Werror"]


def run(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("to", TARGETS)
def test_only_its_own_files_are_replaced(tilehop, tmp_path, to):
    level, out = make_map(tmp_path / "source"), tmp_path / "out"
    source = contents(tmp_path / "source")
    (out / "art").mkdir(parents=True)
    for name in ("main.lua", "scene.js", "art/top.png"):
        (out / name).write_text("mine")
    mine = contents(out)
    tilehop("convert", level, tmp_path / TARGETS[to], "--to", to)
    first = contents(out)
    assert mine.items() <= first.items()
    tilehop("convert", level, tmp_path / TARGETS[to], "--to", to)
    assert contents(out) == first and contents(tmp_path / "source") == source

    (out / ".tilehop-export").unlink()
    before = contents(out)
    assert "not replaced" in tilehop("convert", level, tmp_path / TARGETS[to], "--to", to, status=2).stderr
    assert contents(out) == before


@pytest.mark.parametrize("to, target, link, leads_to", [
    ("love", "", "levels", ""),
    ("csv", "a.csv", "a_One.csv", "a.lua"),
])
def test_a_link_does_not_lead_an_export_elsewhere(tilehop, tmp_path, to, target, link, leads_to):
    level, out, elsewhere = tmp_path / "a.level", tmp_path / "out", tmp_path / "elsewhere"
    level.write_text('tilehop 1\nmap size=1x1 tile=16x16\nlayer "One"\nlayer "Two"\n')
    out.mkdir()
    elsewhere.mkdir()
    (elsewhere / "a.lua").write_text("mine")
    (out / ".tilehop-export").write_text("- levels/a.lua\n")
    (out / link).symlink_to(elsewhere / leads_to)
    assert "not replaced" in tilehop("convert", level, out / target, "--to", to, status=2).stderr
    assert (elsewhere / "a.lua").read_text() == "mine"


def test_sources_and_code_are_not_replaced(tilehop, tmp_path):
    level = make_map(tmp_path)
    (tmp_path / "main.lua").write_text("print(1)")
    (tmp_path / "link.tmx").symlink_to(level)
    before = contents(tmp_path)
    for name in ("sheet.png", "main.lua", "link.tmx"):
        assert "name another file" in tilehop("convert", level, tmp_path / name, status=2).stderr
    assert contents(tmp_path) == before


def test_missing_art_fails_and_writes_nothing(tilehop, tmp_path):
    level = make_map(tmp_path)
    (tmp_path / "large.png").unlink()
    assert "large.png" in tilehop("convert", level, tmp_path / "out", "--to", "love", status=2).stderr
    assert contents(tmp_path / "out") == {}


def test_edges_are_repeated(tilehop, tmp_path):
    tilehop("convert", make_map(tmp_path), tmp_path / "out", "--to", "phaser", "--repeat-edges")
    atlas = np.asarray(Image.open(tmp_path / "out/art/top.png").convert("RGB"))
    tile = np.asarray(Image.open(tmp_path / "sheet.png"))[19:35, 19:35]
    assert (atlas[18:36, 18:36] == np.pad(tile, ((1, 1), (1, 1), (0, 0)), "edge")).all()


def test_names_stay_text_in_love_and_phaser(tilehop, tmp_path):
    level = make_map(tmp_path / "source", name="=a]]'\n<", label=HOSTILE)
    for to in ("love", "phaser"):
        tilehop("convert", level, tmp_path / to, "--to", to)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["love", "phaser", "source"]
    code = """local map = dofile(dofile("levels.lua").start)
              for _, object in ipairs(map.layers[5].objects) do
                if object.id == 2 then io.write(object.name, object.properties[object.type]) end
              end"""
    assert run("lua5.1", "-e", code, cwd=tmp_path / "love") == 2 * HOSTILE
    start = json.loads((tmp_path / "phaser/levels.json").read_text())["start"]
    data = json.loads((tmp_path / "phaser" / start).read_text())
    names = [layer["name"] for layer in data["layers"]]
    assert names[1] == HOSTILE and len(set(names)) == 5
    assert {"name": "collides", "type": "bool", "value": True} in data["tilesets"][0]["tiles"][0]["properties"]


@pytest.mark.parametrize("compiler", [["cc", "-std=c99"], ["c++", "-x", "c++", "-std=c++11"]])
def test_the_header_compiles_and_holds_the_map(tilehop, root, tmp_path, compiler):
    level = make_map(tmp_path, label=HOSTILE)
    tilehop("convert", level, tmp_path / "mixed.h")
    tilehop("convert", root / "maps/meadow.level", tmp_path / "2 *.h")
    (tmp_path / "main.c").write_text(r"""
        #include "mixed.h"
        #include "2 *.h"
        #include <stdio.h>
        int main(void) {
            const tilehop_object *coin = &mixed_objects[2];
            int i;
            printf("%d %d %d %d\n", (int)sizeof(mixed_tile), MIXED_N_OBJECTS, LEVEL_2___WIDTH, coin->role == TILEHOP_COIN);
            for (i = 0; i < MIXED_WIDTH * MIXED_HEIGHT; i++)
                printf("%lu,%d,%d ", mixed_layers[1].cells[i] | (unsigned long)mixed_layers[1].flips[i] << 29,
                       mixed_role_at(i % 8, i / 8) == TILEHOP_SOLID, mixed_role_at(i % 8, i / 8) == TILEHOP_HAZARD);
            printf("\n%s", coin->name);
            return 0;
        }""")
    run(*compiler, *STRICT, "main.c", cwd=tmp_path)
    counts, cells, name = run(tmp_path / "a.out").split("\n", 2)
    _, ground, group, *_ = json.loads(level.read_text())["layers"]
    assert counts == "1 3 160 1" and name == HOSTILE
    assert cells.split() == [f"{cell},{int(cell & 0xff in (1, 3) and not above)},{int(above != 0)}"
                             for cell, above in zip(ground["data"], group["layers"][0]["data"])]


@pytest.fixture
def game(root, tmp_path):
    folder = tmp_path / "game"
    (folder / "caves").mkdir(parents=True)
    (folder / "tilehop.project").write_text("tilehop 1\nproject\n  property run-speed 10\n")
    shutil.copy(root / "maps/meadow.level", folder / "caves/deep.level")
    (folder / "1.level").write_text((root / "maps/meadow.level").read_text() + "\nobjects \"Ways\"\n"
                                    '  object 900 type="exit" x=0 y=0\n    property level "caves/deep.level" type=file\n')
    return folder


@pytest.mark.parametrize("to", ["phaser", "godot", "c", "tmx"])
def test_a_whole_game(tilehop, game, to):
    out = game / "out"
    for _ in range(2):  # the second finds the first's files in the project, and passes them by
        tilehop("convert", game / "tilehop.project", out, "--to", to)
    listed = json.loads((out / "levels.json").read_text())
    first, second = listed["levels"]
    assert (first["name"], second["name"], listed["start"]) == ("1", "caves_deep", first["file"])
    assert second["file"].split("/")[-1] + '"' in (out / first["file"]).read_text()
    movement = listed["movement"]
    assert movement["run_speed"] == 160 and movement["jump_height"] == 56
    assert movement["jump_speed"] ** 2 / 2 / movement["gravity"] == pytest.approx(56, rel=0.1)
    assert [path.name for path in out.rglob("meadow*.png")] == ["meadow.png"]
    assert len(list(out.rglob("*.tres"))) == (to == "godot")


def test_a_game_starts_where_no_exit_leads(tilehop, game):
    (game / "0 sketch.level").write_text("tilehop 1\nmap size=4x4\n")
    (game / "intro.level").write_text('tilehop 1\nmap size=4x4\n  property run-speed 2\nobjects "Ways"\n'
                                      '  object 1 type="exit"\n    property level "1.level" type=file\n')
    tilehop("convert", game / "tilehop.project", game / "out", "--to", "phaser")
    listed = json.loads((game / "out/levels.json").read_text())
    assert (listed["start"], listed["movement"]["run_speed"]) == ("levels/intro.json", 32)


@pytest.mark.parametrize("to", ["phaser", "tmx"])
def test_exits_of_tiles_and_layers_lead_to_exported_levels(tilehop, game, to):
    way = '    property level "caves/deep.level" type=file\n'
    (game / "doors.tileset").write_text('tilehop 1\ntileset "doors"\n  tile 0 type="exit" color=#000000\n' + way)
    (game / "1.level").write_text('tilehop 1\nmap size=1x1\ntileset "doors" source="doors.tileset"\n'
                                  'layer "Doors"\n' + way + "  key D doors 0\n  |D|\n")
    tilehop("convert", game / "tilehop.project", game / "out", "--to", to)
    first, second = json.loads((game / "out/levels.json").read_text())["levels"]
    text = (game / "out" / first["file"]).read_text()
    assert text.count('"' + second["file"].split("/")[-1] + '"') == 2 and "deep.level" not in text


def test_an_exit_in_plain_text_leads_to_the_exported_level(tilehop, game):
    (game / "caves/way in.level").write_text('tilehop 1\nmap size=4x4\nobjects "Ways"\n'
                                             '  object 1 type="exit"\n    property level "../1.level"\n'
                                             '  object 2 type="enemy"\n    property level "boss"\n')
    tilehop("convert", game / "tilehop.project", game / "out", "--to", "tmj")
    start = json.loads((game / "out/levels.json").read_text())["start"]
    objects = json.loads((game / "out" / start).read_text())["layers"][0]["objects"]
    assert start.startswith("caves_way")
    assert [each["properties"] for each in objects] == [[dict(name="level", type="file", value="1.tmj")],
                                                        [text_property("level", "boss")]]


def test_a_game_does_not_replace_its_levels(tilehop, game):
    before = contents(game)
    tilehop("convert", game / "tilehop.project", game, "--to", "level", status=2)
    assert contents(game) == before


def test_what_is_left_out_is_listed(tilehop, tmp_path):
    layer = dict(type="objectgroup", id=1, name="Signs", mode="add", parallaxx=0.5,
                 properties=[text_property("a", "b")],
                 objects=[dict(id=1, x=0, y=0, text=dict(text="Hello")), dict(id=2, gid=12, x=0, y=0)])
    notes = tilehop("convert", make_map(tmp_path, layers=[layer]), tmp_path / "a.tscn").stderr
    for words in ("blend mode", "text objects", "parallax", "does not have", "project.godot"):
        assert words in notes


def test_a_file_of_several_levels_is_a_game(tilehop, tmp_path):
    (tmp_path / "pack.txt").write_text("; one\n####\n#.@#\n####\n\n; two\n#####\n#.@.#\n#####\n")
    tilehop("convert", tmp_path / "pack.txt", tmp_path / "out", "--to", "phaser")
    levels = json.loads((tmp_path / "out/levels.json").read_text())["levels"]
    assert [json.loads((tmp_path / "out" / level["file"]).read_text())["width"] for level in levels] == [4, 5]


def test_a_game_in_csv_keeps_other_files(tilehop, game):
    (game / "out").mkdir()
    (game / "out/1_Ground.csv").write_text("mine")
    tilehop("convert", game / "tilehop.project", game / "out", "--to", "csv", status=2)
    assert contents(game / "out") == {"1_Ground.csv": b"mine"}
