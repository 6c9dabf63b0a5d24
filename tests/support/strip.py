"""A small level whose cells are easy to find on the screen and in its file."""
import contextlib

BACKGROUND = (0x10, 0x20, 0x30)
WALL = (0xc8, 0x32, 0x14)
COLUMNS, ROWS = 20, 8


def with_walls(*cells):
    rows = ["".join("#" if (x, y) in cells else "." for x in range(COLUMNS)) for y in range(ROWS)]
    return ('tilehop 1\nmap size=20x8 tile=16x16 background=#102030\n\n'
            'tileset "blocks" tile=16x16\n  tile 0 color=#c83214\n\n'
            'layer "Ground"\n  key # blocks 0\n' + "".join(f"  |{row}|\n" for row in rows)
            + '\nobjects "Things"\n  object 1 type="start" x=32 y=80\n')


LEVEL = with_walls()


def painted(text):
    rows = [line.strip(" |") for line in text.splitlines() if line.startswith("  |")]
    return {(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol != "."}


def drafts_size(desktop):
    total = 0
    with contextlib.suppress(FileNotFoundError):
        for draft in desktop.home.glob(".local/state/tilehop/drafts/*/draft"):
            total += draft.stat().st_size
    return total
