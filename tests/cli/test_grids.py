"""Plain grids as people keep them: what is read, what is refused, and what is written back."""
import json
import re

import pytest

ROOM = ["########", "#..P...#", "#.##..E#", "#......#", "########"]
SOKOBAN = ["  #####", "###   #", "#@$ . ###", "#   #   #", "#########"]
SKY = ["         ", "  P      ", "         ", "    XX  E", "XXXXXXXXX"]
DIGITS = ["1111111", "1000201", "1030001", "1111111"]
NUMBERS = [[-1, -1, 7, -1, -1], [0, 12, -1, 3, -1], [4, 4, 4, 130, 4], [5, 5, 5, 5, 5]]


def lines(rows, end="\n"):
    return "".join(row + end for row in rows)


def table(separator, spell=str, end="\n"):
    return lines([separator.join(map(spell, row)) for row in NUMBERS], end)


@pytest.fixture
def read(tilehop, tmp_path):
    """The symbol of each cell, by way of a Tiled map. Checks the copy too."""
    def run(text, *options, name="level.txt"):
        path, copy = tmp_path / name, tmp_path / ("copy-" + name)
        path.write_bytes(text.encode())
        tilehop("convert", path, copy)
        assert copy.read_bytes() == path.read_bytes()
        tilehop("convert", path, tmp_path / "out.tmj", *options)
        tiled = json.loads((tmp_path / "out.tmj").read_text())
        symbols = {0: " "}
        for tile in tiled["tilesets"][0]["tiles"]:
            for item in tile.get("properties", []):
                if item["name"] == "tilehop:symbol":
                    symbols[tile["id"] + 1] = item["value"]
        cells, width = [symbols[gid] for gid in tiled["layers"][0]["data"]], tiled["width"]
        return [cells[at:at + width] for at in range(0, len(cells), width)]
    return run


def cells_of(rows):
    return [list(row.ljust(max(map(len, rows)))) for row in rows]


WRAPPINGS = {
    "clean": "{}",
    "mark": "\ufeff{}",
    "blank lines": "\n\n{}\n\n",
    "comments": "; made for the jam\n; 12\n{}; the end\n",
    "slashes": "// level 3\n{}",
    "hash title": "# Level one\n{}",
    "title": "The Old Mill\n{}",
    "one word": "Dungeon2000\n{}",
    "title and gap": "Level 1\n\n{}",
    "underlined": "Cave of wonders\n===============\n{}",
    "settings": "name: Cave\nmusic=drip.ogg\ntime 300\n{}",
    "notes": "{}Author: A. N. Other\nTitle: First steps\n",
    "key": "{}\nLegend:\n# = wall\nP = player start\n",
    "size": "{width} {height}\n{}",
    "size on two lines": "{width}\n{height}\n{}",
    "size and gap": "{width}x{height}\n\n{}",
    "banner": "##################\n# My first level #\n##################\n\n{}",
    "end of a DOS file": "{}\x1a",
}


@pytest.mark.parametrize("wrapping", WRAPPINGS)
@pytest.mark.parametrize("rows", [ROOM, SOKOBAN, SKY, DIGITS], ids=lambda rows: rows[1])
def test_characters_among_other_lines(read, rows, wrapping):
    text = WRAPPINGS[wrapping].format(lines(rows), width=max(map(len, rows)), height=len(rows))
    assert read(text) == cells_of(rows)


CHARACTERS = {
    "crlf": (lines(ROOM, "\r\n"), ROOM),
    "cr": (lines(ROOM, "\r"), ROOM),
    "no last newline": (lines(ROOM)[:-1], ROOM),
    "trailing spaces": (lines(ROOM, "  \n"), ROOM),
    "ragged with trailing spaces": (lines(SOKOBAN, " \n"), SOKOBAN),
    "double spaced": (lines(ROOM, "\n\n"), ROOM),
    "remarks": (lines([ROOM[0] + "  ; the roof"] + ROOM[1:]), ROOM),
    "quoted": (lines(ROOM).replace("\n", '"\n"').join(['"', ""])[:-1], ROOM),
    "spaced": (lines([" ".join(row) for row in ROOM]), ROOM),
    "commas": (lines([",".join(row) for row in ROOM]), ROOM),
    "signed": ("Go\n" + lines(ROOM) + "by JB\n", ROOM),
    "numbered": ("12\n" + lines(ROOM), ROOM),
    "titled grass": (lines(["Level 3", ",,,,,,", ",~^,,,", ",,,,,,"]), [",,,,,,", ",~^,,,", ",,,,,,"]),
    "fenced": (lines(["```"] + ROOM + ["```"]), ROOM),
    "ruler": (lines(["01234567"] + ROOM), ROOM),
    "numbered rows": (lines(f"{y:2} {row}" for y, row in enumerate(ROOM)), ROOM),
    "indented by tabs": (lines("\t" + row for row in ROOM), ROOM),
    "bare comment mark": (lines(["# first remark", "#", "# second remark"] + ROOM), ROOM),
    "solved": (lines(SOKOBAN + ["Solution:", "dlUrrrdLullddrU"]), SOKOBAN),
    "signed in the sky": (lines(["by JB", "-------", "--?-?--", "XXXXXXX"]), ["-------", "--?-?--", "XXXXXXX"]),
    "moving ai": ("type octile\nheight 2\nwidth 3\nmap\n.T.\n@..\n", [".T.", "@.."]),
}
for rows in ([";;;;;;", ";....;", "; P  ;", ";;;;;;"], [";....", ";..#.", ";####"], ["S..#..E"], ["#", ".", "P", "#"],
             ["█████", "█·☺·█", "█████"], ["墙墙墙墙", "墙人箱墙", "墙墙墙墙"], ["qwert", "asdfg", "house"],
             ["11111111", "1      1", "1  22  1", "1      1", "11111111"], ["#########", "#..key..#", "#########"],
             ["-------", "--?-?--", "XXXXXXX"], ["   P", "  ===   ==", "============"], [",,,,,", ",,#,,", ",###,"],
             ["#####", "# # #", "#   #", "# # #", "#####"], ["GGAGG", "GAPEG", "TTTTT"], ["0101", "1010"], ["|#|#|", "|.|.|"], ["     c", "  coin  e", "wwwwwwwwwww"],
             ["  ace   ", "        ", "   P   e", "XXXXXXXX"], ["......", ".P..E.", "..,...", "<====>"],
             [";  $;   ", " | |=   ", "==== ==="], [",,,,,,", ",~,^,,", "^,,,,.", ",,,,,,"],
             ["GAT .#X", "#TAX G.", "XAG  T#"]):
    CHARACTERS[rows[-2 % len(rows)]] = (lines(rows), rows)


@pytest.mark.parametrize("name", CHARACTERS)
def test_characters(read, name):
    text, rows = CHARACTERS[name]
    assert read(text) == cells_of(rows)


@pytest.mark.parametrize("note", ["(c) 2020", "by J. B.", "2020-1-1"])
def test_a_note_as_wide_as_the_rows(read, note):
    for text in lines(ROOM + [note]), lines([note] + ROOM), lines(ROOM + ["", note]):
        assert read(text) == cells_of(ROOM)


def test_a_spreadsheet_of_few_symbols(read):
    assert read(",,,\n,,P,\nX,X,X,X\n", name="a.csv") == cells_of(["", "  P", "XXXX"])


def test_a_row_that_may_name_the_columns_gets_a_note(tilehop, tmp_path):
    (tmp_path / "a.csv").write_text("0,1,2,3,4\n" + table(","))
    assert "a.csv:1: this line may be the numbers" in tilehop("info", tmp_path / "a.csv").stderr


def test_accents_and_emoji_are_one_cell(read):
    assert read("e\u0301#❤\ufe0f\n###\n") == [["e\u0301", "#", "❤\ufe0f"], list("###")]


TABLES = {
    "commas": table(","),
    "commas and spaces": table(", "),
    "semicolons": table(";"),
    "tabs": table("\t"),
    "spaces": table(" "),
    "columns": table("", "{:4}".format),
    "trailing": table(",", end=",\r\n"),
    "as in tmx": table(",", end=",\n")[:-2] + "\n",
    "quoted": table(";", '"{}"'.format),
    "reals": table(" ", "{:.18e}".format),
    "blank cells": table(",", lambda n: "" if n < 0 else str(n)),
    "python on windows": table(",", end="\r\r\n"),
    "double spaced": table(",", end="\n\n"),
    "excel": "sep=;\nLevel 1;;;;\n;;;;\n" + table(";") + ";;;;\n",
    "column names": "a,b,c,d,e\n" + table(","),
    "data frame": ",0,1,2,3,4\n" + lines(f"{y},{row}" for y, row in enumerate(table(",").split())),
    "margin": lines("," + row for row in table(",").split()),
    "size": "5,4\n" + table(","),
    "header": "width 5\nheight 4\n# tiles 1 2 3\n" + table(" ") + "Author: me\n",
    "comment": "; 1\n" + table(";"),
    "dated": "2020-01-02 14:00:59\n" + table(",") + "(c) 2020-2021\n",
    "short rows": table(",").replace(",-1\n", "\n"),
}


@pytest.mark.parametrize("name", TABLES)
def test_numbers(read, name):
    assert read(TABLES[name], name="level.csv") == [[str(n) if n >= 0 else " " for n in row] for row in NUMBERS]


def test_one_row_and_one_column_of_numbers(read):
    assert read("1,20,3") == [["1", "20", "3"]]
    assert read("10\n-1\n7\n") == [["10"], [" "], ["7"]]
    assert read("10\n11\n7\n", name="a.csv") == [["10"], ["11"], ["7"]]
    assert read("-2,70000\n0,1\n") == [["-2", "70000"], ["0", "1"]]


def test_flip_bits(tilehop, tmp_path):
    (tmp_path / "a.csv").write_text("-2147483643,1073741829\n2147483653,-1\n")
    tilehop("convert", tmp_path / "a.csv", tmp_path / "a.tmj")
    assert json.loads((tmp_path / "a.tmj").read_text())["layers"][0]["data"] == [0x80000006, 0x40000006, 0x80000006, 0]


@pytest.mark.parametrize("text, cause", [
    ("", "empty"),
    ("\n \n", "empty"),
    ("Dear all,\n\nthe level is nearly done.\n\n-- \nMe\n", "prose or code"),
    ("int main(void)\n{\n    for (;;) {\n        step();\n    }\n}\n", "prose or code"),
    ('level = [\n "####",\n "#..#",\n "####",\n]\n', "code"),
    ("name,age\nAnn,30\nBob,41\n", "not a"),
    ("1,2,3\n4,x,6\n7,8,9\n", ":2: cell 2 .*“x”"),
    ("1,2,3\n4,5,6\n7,8,1.5\n", ":3: cell 3 .*“1.5”"),
    ("[1,2,3],\n[4,5,6],\n", "brackets"),
    ("0.5 0.25\n1.5 2.5\n", ":1: cell 1"),
    ("16 16\n" + table(" "), ":1: .*header or a short row"),
    ("0A 0B FF\n01 1C 00\nFF FF FF\n", ":1: .*codes of 2"),
    ("#REF!,2,3\n4,5,6\n", ":1: cell 1"),
    ('"""Steps."""\nimport os\n\nx = [1, 2]\ny = x[0] + x[1]\nprint(y, os.sep)\nif y > 2:\n    exit(y)\n', "prose or code"),
    ("1,2,99999999999\n4,5,6\n", ":1: cell 3"),
    ("1,2,3\n4,5,6\n7;8;9\n", ":3: "),
    ("####\n#\t.#\n####\n", ":2: .*tab"),
    ("####\n#\a.#\n", ":2: .*control"),
    ("type octile\nheight 3\nwidth 2\nmap\n..\n..\n", "height of 3, but 2"),
    ("type octile\nheight 2\nwidth 2\nmap\n..\n...\n", ":6: .*width of 2"),
    ("  P\n\n XX\nXXXXX\n", ":2: .*2 levels or one"),
    ("#" * 40000 + "\n", "32767"),
], ids=lambda value: value[:24])
def test_refusals_name_the_cause(tilehop, tmp_path, text, cause):
    (tmp_path / "a.txt").write_text(text)
    assert re.search("a.txt.*" + cause, tilehop("info", tmp_path / "a.txt", status=2).stderr)


def test_several_levels(tilehop, read, tmp_path):
    text = "; First\n" + lines(ROOM) + "\n; ../Second\n" + lines(SOKOBAN)
    assert read(text, "--level", 2) == cells_of(SOKOBAN)
    path = tmp_path / "level.txt"
    assert "2 levels" in tilehop("convert", path, tmp_path / "a.level", status=2).stderr
    assert "no level 3" in tilehop("info", path, "--level", 3, status=2).stderr
    done = tilehop("info", path, "--json")
    info = json.loads(done.stdout)
    assert (info["width"], info["levels"]) == (8, ["First", "../Second"]) and "first of 2" in done.stderr
    tilehop("convert", path, tmp_path / "all", "--to", "level")
    assert sorted(p.name for p in (tmp_path / "all").iterdir()) == ["First.level", "___Second.level", "level.world"]


def test_a_gap_can_be_read_as_one_level(read):
    assert read(lines(ROOM[:2]) + "; half way\n" + lines(ROOM[2:]), "--level", 3) == cells_of(ROOM)


@pytest.mark.parametrize("text, option, solid", [
    (lines(ROOM), "solid=#E", ["#", "E"]),
    (lines(DIGITS), "solid=13", ["1", "3"]),
    (lines(DIGITS), "solid=1-3", ["1", "2", "3"]),
    ("1-2\n3-3\n", "solid=1-3", ["1", "3", "-"]),
    (table(","), "solid=0-4,12", ["0", "3", "4", "12"]),
    (table(","), "solid=0-4,12\r", ["0", "3", "4", "12"]),
    (lines(DIGITS), "solid=1-3\n", ["1", "2", "3"]),
    (table(","), "solid=0,\u0663", []),
    (lines(SKY), "solid= ", [" "]),
])
def test_roles(tilehop, tmp_path, text, option, solid):
    (tmp_path / "a.txt").write_text(text)
    info = json.loads(tilehop("info", tmp_path / "a.txt", "--json", "--role", option).stdout)
    assert [item["symbol"] for item in info["symbols"] if "role" in item] == solid


def test_a_grid_plays_with_roles(tilehop, tmp_path):
    (tmp_path / "a.txt").write_text("S.....G\n#######\n")
    (tmp_path / "keys").write_text("90 right\n")
    roles = "--role", "solid=#", "--role", "start=S", "--role", "goal=G"
    tilehop("replay", tmp_path / "a.txt", tmp_path / "keys", *roles)
    tilehop("convert", tmp_path / "a.txt", tmp_path / "b.txt", *roles)
    assert (tmp_path / "b.txt").read_text() == "S.....G\n#######\n"
    tilehop("replay", tmp_path / "b.txt", tmp_path / "keys")
    tilehop("convert", tmp_path / "a.txt", tmp_path / "b.txt")
    tilehop("replay", tmp_path / "b.txt", tmp_path / "keys", status=1)


def test_any_map_as_text_reads_back_with_its_art(tilehop, tmp_path):
    (tmp_path / "a.level").write_text(
        'tilehop 1\nmap size=5x2 tile=16x16\ntileset "meadow" source="builtin:meadow.tileset"\n'
        'layer "Ground"\n  key a meadow 0,0\n  key b meadow 0,0 flip=h\n  key c meadow 1,1\n  |a..cb|\n  |bacca|\n'
        'objects "Things"\n  object 1 type="start" x=0 y=0 visible=false\n')
    assert "Things" in tilehop("convert", tmp_path / "a.level", tmp_path / "a.txt").stderr
    top, bottom = (tmp_path / "a.txt").read_text().splitlines()
    assert bottom == top[4] + top[0] + top[3] * 2 + top[0] and len(set(top)) == 4
    for name in "a.level", "a.txt":
        tilehop("render", tmp_path / name, tmp_path / (name + ".png"))
    assert (tmp_path / "a.txt.png").read_bytes() == (tmp_path / "a.level.png").read_bytes()


def test_a_grid_survives_a_level(tilehop, tmp_path):
    (tmp_path / "a.txt").write_text(lines(ROOM))
    tilehop("convert", tmp_path / "a.txt", tmp_path / "a.level")
    tilehop("convert", tmp_path / "a.level", tmp_path / "b.txt")
    assert (tmp_path / "b.txt").read_text() == lines(ROOM)


def test_real_grids(tilehop, corpus, tmp_path):
    paths = [path for path in (corpus / "text").rglob("*") if path.is_file()]
    grids = [path for path in paths if path.suffix in (".txt", ".csv", ".map", ".sok") and path.stem != "LICENCE"]
    assert len(grids) >= 25
    for path in paths:
        if path not in grids:
            assert "prose" in tilehop("info", path, status=2).stderr
            continue
        rows = [row for row in path.read_text().split("; 1\n")[0].splitlines()
                if row and not re.match(r";|\w+:|(type|height|width) |map$", row)]
        width = max(len(row.split(",") if path.suffix == ".csv" else row) for row in rows)
        info = json.loads(tilehop("info", path, "--json").stdout)
        assert (info["width"], info["height"]) == (width, len(rows)), path
        tilehop("convert", path, tmp_path / path.name)
        assert (tmp_path / path.name).read_bytes() == path.read_bytes()
