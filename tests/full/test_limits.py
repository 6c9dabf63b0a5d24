"""What is past a limit, or would never end, is refused within a second and a gigabyte."""
import base64
import json
import os
import resource
import struct
import subprocess
import zlib

import pytest

LEVEL = "tilehop 1\nmap size=4x4 tile=16x16\n"


def tmx(body, side=4, more=""):
    return (f'<map version="1.10" orientation="orthogonal" width="{side}" height="{side}" '
            f'tilewidth="16" tileheight="16" {more}>{body}</map>')


def tmj(layers, side=4):
    return json.dumps({"type": "map", "orientation": "orthogonal", "width": side, "height": side,
                       "tilewidth": 16, "tileheight": 16, "tilesets": [], "layers": "LAYERS"}
                      ).replace('"LAYERS"', layers)


def packed_layer(side, megabytes):
    """That many megabytes of cells, from one that is packed once."""
    packer = zlib.compressobj(9)
    cells = struct.pack("<I", 1) * (1 << 18)
    first, more = (packer.compress(cells) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    data = base64.b64encode(first + more * (megabytes - 1)).decode()
    return (f'<layer name="a" width="{side}" height="{side}">'
            f'<data encoding="base64" compression="zlib">{data}</data></layer>')


def png(side):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(bytes(4096))) + chunk(b"IEND", b""))


def with_image(source):
    return tmx('<tileset firstgid="1" name="t" tilewidth="16" tileheight="16">'
               f'<image source="{source}"/></tileset>')


ENTITIES = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(10))

# The file's name, its content, and a part of the message.
REFUSED = {
    "side.level": (lambda: "tilehop 1\nmap size=32768x4 tile=16x16\n", "32767"),
    "side.tmx": (lambda: tmx("", 32768), "32767"),
    "side.tmj": (lambda: tmj("[]", 32768), "32767"),
    "side.txt": (lambda: ("#." * 16384 + "\n") * 3, "32767"),
    "side.csv": (lambda: ("1,0," * 16384 + "1\n") * 3, "32767"),
    "far.tmx": (lambda: tmx('<layer><data encoding="csv"><chunk x="40000" y="0" width="1" height="1">'
                            "1</chunk></data></layer>", more='infinite="1"'), "32767"),
    "cells.tmx": (lambda: tmx(packed_layer(20000, 1526), 20000), "256000000"),
    "inflates.tmx": (lambda: tmx(packed_layer(4, 2000)), "cells"),
    "objects.level": (lambda: LEVEL + 'objects "a"\n'
                      + "".join(f"  object {i + 1}\n" for i in range(1_000_001)), "1000000"),
    "objects.tmx": (lambda: tmx("<objectgroup>" + "<object/>" * 1_000_001 + "</objectgroup>"), "1000000"),
    "objects.tmj": (lambda: tmj('[{"type":"objectgroup","objects":['
                                + '{"x":1},' * 1_000_000 + "{}]}]"), "1000000"),
    "deep.level": (lambda: LEVEL + "".join(f'{"  " * i}group "g"\n' for i in range(70)), "64"),
    "deep.tmx": (lambda: tmx("<group>" * 100_000 + "</group>" * 100_000), "64"),
    "deep.tmj": (lambda: tmj('[{"type":"group","layers":' * 70 + "[]" + "}]" * 70), "64"),
    "deeper.tmj": (lambda: tmj("[" * 100_000 + "]" * 100_000), "deeper.tmj"),
    "entities.tmx": (lambda: f'<!DOCTYPE map [<!ENTITY e0 "aaaaaaaaaa">{ENTITIES}]>'
                     + tmx("", more='class="&e10;"'), "entities.tmx"),
    "cut.tmx": (lambda: tmx("<layer>")[:-6], "cut.tmx"),
}


def run_capped(program, *words):
    """Counts processor time, which a busy machine does not stretch."""
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([program, *map(str, words)], preexec_fn=cap, capture_output=True, text=True,
                          timeout=60, env={**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": ""})
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime < 1, done.stderr
    return done


def assert_refused(program, path, cause):
    done = run_capped(program, "info", path)
    assert done.returncode == 2 and cause in done.stderr.replace(str(path.parent), ""), done.stderr


@pytest.mark.parametrize("name", REFUSED)
def test_past_a_limit(program, tmp_path, name):
    make, cause = REFUSED[name]
    (tmp_path / name).write_text(make())
    assert_refused(program, tmp_path / name, cause)


def test_a_huge_file_and_a_pipe(program, tmp_path):
    with open(tmp_path / "huge.level", "wb") as file:
        file.truncate((1 << 30) + 1)
    assert_refused(program, tmp_path / "huge.level", "1 GiB")
    os.mkfifo(tmp_path / "pipe.level")
    assert_refused(program, tmp_path / "pipe.level", "pipe")


@pytest.mark.parametrize("text, cause", [
    (with_image("wide.png"), "16384"),
    (with_image("pipe"), "pipe"),
    (tmx('<tileset firstgid="1" source="pipe"/>'), "pipe"),
    (tmx('<objectgroup><object id="1" template="self.tx"/></objectgroup>'), "self.tx"),
], ids=["wide image", "image pipe", "tileset pipe", "template of itself"])
def test_a_link_is_refused_and_the_map_opens(program, tmp_path, text, cause):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "wide.png").write_bytes(png(16385))
    (tmp_path / "self.tx").write_text('<template><object template="self.tx"/></template>')
    (tmp_path / "a.tmx").write_text(text)
    done = run_capped(program, "render", tmp_path / "a.tmx", tmp_path / "a.png")
    assert done.returncode == 0 and cause in done.stderr.replace(str(tmp_path), ""), done.stderr
