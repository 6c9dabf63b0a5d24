"""People get their language, and programs the same bytes everywhere."""
import pytest

LEVEL = """tilehop 1
map size=3x2 tile=16x16

tileset "meadow" source="builtin:meadow.tileset"

layer "Ground" opacity=0.5
  key A meadow 0,0
  |...|
  |AAA|

objects "Things"
  object 1 type="goal" x=32.5 y=0
"""


@pytest.fixture
def level(tmp_path):
    (tmp_path / "a.level").write_text(LEVEL)
    return tmp_path / "a.level"


@pytest.mark.parametrize("language, verdict, one, many", [
    ("de", "finishable: Schaffbar in 0,", "1 Zelle bei", "3 Zellen zwischen"),
    ("es", "finishable: Superable en 0,", "1 celda borrada", "3 celdas borradas"),
])
def test_messages_are_translated_with_their_plurals(tilehop, german, level, language, verdict, one, many):
    env = {**german, "LANGUAGE": language}
    assert verdict in tilehop("check", level, env=env).stdout
    for row, words in (("AA.", one), ("...", many)):
        level.with_name("b.level").write_text(LEVEL.replace("AAA", row))
        assert words in tilehop("diff", level, level.with_name("b.level"), env=env, status=1).stdout


def test_what_programs_read_is_not_translated(tilehop, german, level):
    inputs, grid = level.with_name("run.inputs"), level.with_name("two.txt")
    inputs.write_text("60 right\n")
    grid.write_text("####\n#..#\n####\n\n####\n#..#\n####\n")
    for words, status in [(("check", "--json", level, inputs), 2), (("info", "--json", "--level=1", grid), 0),
                          (("replay", level, inputs), 0), (("replay", "--trace", level, inputs), 0)]:
        ours, theirs = ([line.split('"search_ms"')[0] for line in tilehop(*words, env=env, status=status).stdout.splitlines()]
                        for env in ({}, german))
        assert ours and ours == theirs


@pytest.mark.parametrize("to", ["level", "tmj", "godot", "love"])
def test_exports_are_the_same_in_every_language(tilehop, german, level, tmp_path, to):
    (tmp_path / "two.txt").write_text("####\n#..#\n####\n\n####\n#..#\n####\n")
    (tmp_path / "tilehop.project").write_text('tilehop 1\nproject\n')
    written = []
    for env in ({}, german):
        out = tmp_path.with_name(f"{tmp_path.name}-{len(written)}")
        tilehop("convert", tmp_path / "tilehop.project", out, "--to", to, env=env)
        tilehop("convert", tmp_path / "two.txt", out / "grid", "--to", "tmx", env=env)
        written.append({path.relative_to(out): path.read_bytes() for path in out.rglob("*") if path.is_file()})
    assert len(written[0]) > 3 and written[0] == written[1]


def test_the_desktop_gets_the_translations(prefix):
    for file, text in [("applications/app.tilehop.Tilehop.desktop", "GenericName[es]=Editor de niveles"),
                       ("metainfo/app.tilehop.Tilehop.metainfo.xml", '<summary xml:lang="de">Level aus'),
                       ("mime/packages/app.tilehop.Tilehop.xml", '<comment xml:lang="de">Tilehop-Level')]:
        assert text in (prefix / "share" / file).read_text()
