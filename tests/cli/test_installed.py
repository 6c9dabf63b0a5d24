"""What is installed beside the program, each part read by the program that it is meant for."""
import configparser
import os
import re
import shlex
import shutil
import subprocess

import pytest
from PIL import Image

APP = "app.tilehop.Tilehop"
# Each takes the prefix and a file of command lines, and prints a line of completions for each.
COMPLETERS = {
    "bash": """
        source /usr/share/bash-completion/bash_completion
        source "$1/share/bash-completion/completions/tilehop"
        compopt() { :; }  # it works only at a prompt
        while IFS= read -r COMP_LINE; do
            read -ra COMP_WORDS <<<"$COMP_LINE"
            [[ $COMP_LINE != *' ' ]] || COMP_WORDS+=('')
            COMP_POINT=${#COMP_LINE} COMP_CWORD=$((${#COMP_WORDS[@]} - 1)) COMPREPLY=()
            $(complete -p tilehop | cut -d' ' -f3) tilehop
            echo "${COMPREPLY[*]}"
        done <"$2"
    """,
    "fish": """
        set fish_complete_path $argv[1]/share/fish/vendor_completions.d
        while read line
            echo (complete --do-complete $line | cut -f1)
        end <$argv[2]
    """,
    # It completes only in a terminal, so the lines are typed into one, and compadd tells the matches.
    "zsh": r"""
        cat >.zshrc <<END
            fpath=($1/share/zsh/site-functions \$fpath); autoload compinit; compinit -uD
            bindkey '~' kill-whole-line
            compadd() {
                local -a found
                [[ " \$* " == *' -'[ADO]' '* ]] || { builtin compadd -O found "\$@"; print -rn " \$found" >>matches }
                builtin compadd "\$@"
            }
END
        zmodload zsh/zpty
        zpty shell ZDOTDIR=. zsh -di
        while IFS= read -r line; do zpty -w shell "$line"$'\t'"~echo >>matches"; done <$2
        zpty -w shell exit
        zpty -r shell >/dev/null
        cat matches
    """,
}


def run(*words, **options):
    """The output of a command that has to succeed without a warning."""
    done = subprocess.run(words, capture_output=True, text=True, timeout=120, **options)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout


def read_entry(path):
    file = configparser.ConfigParser(interpolation=None)
    file.read(path, encoding="utf-8")
    return file[file.sections()[0]]


@pytest.fixture(scope="module")
def options(tilehop):
    """By command, and under "" those of the window, as --help has them."""
    commands = re.findall(r"^  ([a-z]+) [A-Z]", tilehop("--help").stdout, re.M)
    assert {"play", "convert", "thumbnail"} < set(commands)
    return {command: set(re.findall(r"^  (?:-., )?(--[a-z-]+)", tilehop(*command.split(), "--help").stdout, re.M))
            for command in ["", *commands]}


@pytest.fixture(scope="module")
def formats(tilehop, root):
    message = tilehop("convert", root / "maps/meadow.level", "out", "--to", "?", status=2).stderr
    return set(message.rsplit(":", 1)[1].split())


def test_the_desktop_file_and_the_metainfo_are_valid(prefix):
    assert run("desktop-file-validate", prefix / f"share/applications/{APP}.desktop") == ""
    run("appstreamcli", "validate", "--no-net", prefix / f"share/metainfo/{APP}.metainfo.xml")
    icon = read_entry(prefix / f"share/applications/{APP}.desktop")["Icon"]
    for name in (f"scalable/apps/{icon}.svg", f"symbolic/apps/{icon}-symbolic.svg"):
        assert "<svg" in (prefix / "share/icons/hicolor" / name).read_text()


def test_files_get_their_types(prefix, root, tmp_path):
    shutil.copytree(prefix / "share/mime", tmp_path / "mime")
    env = {**os.environ, "XDG_DATA_HOME": str(tmp_path), "GIO_USE_VFS": "local", "LC_ALL": "C.UTF-8"}
    run("update-mime-database", tmp_path / "mime", env=env)
    maps = {"a.level": "tilehop-level", "a.tmx": "tiled-tmx", "a.tmj": "tiled-tmj", "a.ldtk": "ldtk"}
    for name, kind in {**maps, "a.tileset": "tilehop-tileset", "tilehop.project": "tilehop-project"}.items():
        (tmp_path / name).write_text("text\n")
        assert f": application/x-{kind}\n" in run("gio", "info", "-a", "standard::content-type", tmp_path / name, env=env)
    for entry in (f"applications/{APP}.desktop", f"thumbnailers/{APP}.thumbnailer"):
        assert read_entry(prefix / "share" / entry)["MimeType"] == "".join(f"application/x-{kind};" for kind in maps.values())


def test_the_man_page_has_every_command_and_option(prefix, options, formats):
    page = run("man", "--warnings", "-l", prefix / "share/man/man1/tilehop.1",
               env={**os.environ, "LC_ALL": "C.UTF-8", "MANWIDTH": "80"})
    general, *parts = re.split(r"^   ([a-z]+) [A-Z].*$", page, flags=re.M)
    sections = {"": "", **dict(zip(parts[::2], parts[1::2]))}

    def named(text):
        return set(re.findall(r"^ {7}(?:-., )?(--[a-z-]+)", text, re.M))
    assert sections.keys() == options.keys()
    assert named(general) == options[""] | options["play"]
    for command, text in sections.items():
        assert named(text) == options[command] - named(general), command
    assert formats <= set(re.findall(r"\w+", sections["convert"]))


@pytest.mark.parametrize("shell", COMPLETERS)
def test_completion_offers_every_command_and_option(shell, prefix, options, formats, tmp_path):
    (tmp_path / "cave.level").touch()
    wanted = {f"tilehop {command} --": names for command, names in options.items()}
    wanted |= {"tilehop convert --to ": formats, "tilehop info cav": {"cave.level"},
               "tilehop diff --path cav": {"cave.level"}, "tilehop ": options.keys() - {""}}
    (tmp_path / "lines").write_text("".join(line + "\n" for line in wanted))
    (tmp_path / "script").write_text(COMPLETERS[shell])
    (tmp_path / ".local/share/fish/generated_completions").mkdir(parents=True)
    env = {**os.environ, "PATH": f"{prefix}/bin:{os.environ['PATH']}", "HOME": str(tmp_path), "TERM": "dumb",
           "LC_ALL": "C.UTF-8"}
    answers = run(shell, "script", prefix, "lines", cwd=tmp_path, env=env).splitlines()
    offered = dict(zip(wanted, ({word.rstrip("=") for word in answer.split()} for answer in answers)))
    assert offered.pop("tilehop ") >= wanted.pop("tilehop ") | {"cave.level"}
    assert offered == wanted


def thumbnail(prefix, level):
    """As a file manager asks for it: into an empty file with no extension."""
    out = level.with_name("thumbnail")
    out.write_text("")
    program, *words = shlex.split(read_entry(prefix / f"share/thumbnailers/{APP}.thumbnailer")["Exec"])
    assert str(prefix / "bin/tilehop").endswith(program)
    subprocess.run([prefix / "bin/tilehop", *({"%s": "128", "%i": level, "%o": out}.get(word, word) for word in words)],
                   check=True, capture_output=True)
    return Image.open(out).convert("RGBA")


def test_a_long_level_gets_a_thumbnail_of_its_middle(prefix, root, tmp_path):
    picture = thumbnail(prefix, root.joinpath(shutil.copy(root / "maps/meadow.level", tmp_path)))
    assert picture.size == (128, 64) and len(set(picture.getdata())) > 100


def test_a_file_of_several_levels_shows_the_first(prefix, tmp_path):
    (tmp_path / "two.txt").write_text("####\n#..#\n#..#\n####\n\n########\n#......#\n#......#\n########\n")
    assert thumbnail(prefix, tmp_path / "two.txt").size == (128, 128)


@pytest.mark.parametrize("tileset", ['source="gone.tileset"', 'tile=16x16\n  image "gone.png" size=32x32'])
def test_a_thumbnail_without_the_art_shows_the_layout(prefix, tmp_path, tileset):
    (tmp_path / "a.level").write_text(f"""tilehop 1
map size=4x2 tile=16x16 background=#102030
tileset "gone" {tileset}
layer "Ground"
  key A gone 0,0
  key B gone 1,0
  |....|
  |AAB.|
layer "Front"
  key A gone 0,0
  |....|
  |...A|
""")
    picture = thumbnail(prefix, tmp_path / "a.level")
    sky, *cells = (set(picture.crop(box).getdata()) for box in
                   [(0, 0, 128, 32), (0, 32, 64, 64), (64, 32, 96, 64), (96, 32, 128, 64)])
    assert sky == {(0x10, 0x20, 0x30, 255)}
    assert [len(cell) for cell in cells] == [1, 1, 1] and len(sky.union(*cells)) == 4


def test_a_thumbnail_never_replaces_a_map(tilehop, root, tmp_path):
    (tmp_path / "a.level").write_text("work")
    assert ".png" in tilehop("thumbnail", root / "maps/meadow.level", tmp_path / "a.level", status=2).stderr
    assert (tmp_path / "a.level").read_text() == "work"
    assert "4096" in tilehop("thumbnail", root / "maps/meadow.level", tmp_path / "a.png", "--size=0", status=2).stderr
