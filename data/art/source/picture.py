"""Pictures made of palette symbols, and the text files that hold them."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

SOURCE = Path(__file__).parent
TILE = 16
CLEAR = "."


@dataclass
class Picture:
    width: int
    height: int
    pixels: dict[tuple[int, int], str] = field(default_factory=dict)

    def __getitem__(self, place: tuple[int, int]) -> str:
        return self.pixels.get(place, CLEAR)

    def __setitem__(self, place: tuple[int, int], symbol: str) -> None:
        """Wraps at the sides, which is what makes a background seamless."""
        self.pixels[place[0] % self.width, place[1]] = symbol

    def places(self) -> list[tuple[int, int]]:
        return [(x, y) for y in range(self.height) for x in range(self.width)]

    def put(self, column: int, row: int, other: Picture) -> None:
        for x, y in other.places():
            self[column * TILE + x, row * TILE + y] = other[x, y]


def read_lines(name: str) -> list[str]:
    lines = (SOURCE / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def read_palette() -> dict[str, bytes]:
    entries = [line.split() for line in read_lines("palette")]
    palette = {symbol: bytes.fromhex(colour.ljust(8, "f")) for symbol, colour, *_ in entries}
    return palette | {CLEAR: bytes(4)}


def read_sheet(name: str, columns: int, rows: int) -> tuple[Picture, dict[str, Picture]]:
    """Returns the sheet, with each grid that names a cell in its place, and all grids by name."""
    sheet = Picture(columns * TILE, rows * TILE)
    grids = {}
    for block in "\n".join(["", *read_lines(name)]).split("\n:")[1:]:
        heading, *lines = block.replace("|", "").strip().splitlines()
        title, _, cell = heading.partition(" at ")
        if len({len(line) for line in lines}) != 1:
            raise ValueError(f"{name}.txt: the rows of {title} differ in length")
        pixels = {(x, y): symbol for y, line in enumerate(lines) for x, symbol in enumerate(line)}
        grids[title] = Picture(len(lines[0]), len(lines), pixels)
        if cell:
            column, row = map(int, cell.split(","))
            sheet.put(column, row, grids[title])
    return sheet, grids
