#!/usr/bin/python3
"""Makes the PNG files of the built-in art from their source."""

import argparse
from pathlib import Path

from PIL import Image  # type: ignore[import]

import sky
from picture import SOURCE, Picture, read_palette, read_sheet
from terrain import find_terrain, put_blob, put_corners


def meadow() -> Picture:
    sheet, grids = read_sheet("meadow", 12, 15)
    ground = find_terrain(grids, "ground")
    put_blob(sheet, 0, ground)
    put_blob(sheet, 4, find_terrain(grids, "stone"))
    for column, columns, rising in (0, 1, True), (1, 1, False), (2, 2, True), (4, 2, False):
        sheet.put(column, 8, ground.slope(columns, rising))
    return sheet


def village() -> Picture:
    sheet, grids = read_sheet("village", 12, 22)
    corner_sets = {
        "path": (0, 0),
        "water": (4, 0),
        "long grass": (0, 18),
        "soil": (4, 18),
        "cobbles": (8, 18),
    }
    for name, (left, top) in corner_sets.items():
        put_corners(sheet, left, top, find_terrain(grids, name), grids["grass"])
    put_blob(sheet, 4, find_terrain(grids, "hedge"))
    put_blob(sheet, 8, find_terrain(grids, "wall"))
    return sheet


def pictures() -> dict[str, Picture]:
    return {
        "meadow": meadow(),
        "village": village(),
        "things": read_sheet("things", 8, 4)[0],
        "hero": read_sheet("hero", 4, 8)[0],
        "ship": read_sheet("ship", 4, 2)[0],
        "sky-clouds": sky.clouds(),
        "sky-far": sky.mountains(),
        "sky-near": sky.hills(),
        "stars-far": sky.stars(1, 520, "mnsmNtV", 0),
        "stars-near": sky.stars(2, 110, "wxYvwP", 3),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=SOURCE.parent)
    folder = parser.parse_args().folder
    palette = read_palette()
    for name, picture in pictures().items():
        data = b"".join(palette[picture[place]] for place in picture.places())
        image = Image.frombytes("RGBA", (picture.width, picture.height), data)
        image.save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
