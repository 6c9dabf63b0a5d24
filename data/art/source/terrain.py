"""Terrain tiles, put together from quarters so that any two that may meet do so without a seam."""

from dataclasses import dataclass

from picture import CLEAR, TILE, Picture

HALF = TILE // 2
SHOW_FILL = "-"

# A blob tile is named by the neighbours that it joins: one bit each, clockwise from the top.
NEIGHBOURS = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
BLOB: list[list[int | None]] = [
    [16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112],
    [17, 21, 85, 81, 29, 127, 253, 113, 31, 119, None, 245],
    [1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241],
    [0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193],
]

# A corner tile is named by the corners that it covers: one bit each, in reading order.
CORNERS = [[4, 10, 13, 12], [9, 14, 15, 7], [2, 3, 11, 5], [0, 8, 6, 1]]


@dataclass
class Terrain:
    fill: Picture
    rim: Picture  # an island of two by two tiles
    nooks: Picture  # one tile with all four inner corners

    def pixel(self, x: int, y: int, joins: set[tuple[int, int]]) -> str:
        """The rim at x, y of a cell that joins the given neighbours."""
        dx, dy = (-1 if x < HALF else 1), (-1 if y < HALF else 1)
        beside, above = (dx, 0) in joins, (0, dy) in joins
        if beside and above:
            return SHOW_FILL if (dx, dy) in joins else self.nooks[x, y]
        return self.rim[x + TILE * (beside == (dx < 0)), y + TILE * (above == (dy < 0))]

    def blob_tile(self, mask: int) -> Picture:
        joins = {step for bit, step in enumerate(NEIGHBOURS) if mask >> bit & 1}
        tile = Picture(TILE, TILE)
        for x, y in tile.places():
            tile[x, y] = self.pixel(x, y, joins)
        return filled(tile, self.fill)

    def corner_tile(self, mask: int, outside: Picture) -> Picture:
        """The same quarters, with the cells centred on the tile's corners."""
        covered = {(bit % 2, bit // 2) for bit in range(4) if mask >> bit & 1}
        tile = Picture(TILE, TILE)
        for x, y in tile.places():
            if (x // HALF, y // HALF) in covered:
                joins = {(cx - x // HALF, cy - y // HALF) for cx, cy in covered}
                tile[x, y] = self.pixel((x + HALF) % TILE, (y + HALF) % TILE, joins)
        return filled(filled(tile, self.fill), outside, CLEAR)

    def slope(self, columns: int, rising: bool) -> Picture:
        """The top edge sheared to climb one tile in `columns`, with the tiles beneath it."""
        picture = Picture(columns * TILE, 2 * TILE)
        for x, y in picture.places():
            depth = y - (picture.width - 1 - x if rising else x) // columns
            if depth >= 0:
                picture[x, y] = self.pixel(x % TILE, min(depth, HALF), set(NEIGHBOURS[2:7]))
        return filled(picture, self.fill)


def filled(picture: Picture, fill: Picture, hole: str = SHOW_FILL) -> Picture:
    for x, y in picture.places():
        if picture[x, y] == hole:
            picture[x, y] = fill[x % TILE, y % TILE]
    return picture


def find_terrain(grids: dict[str, Picture], name: str) -> Terrain:
    return Terrain(grids[f"{name} fill"], grids[f"{name} rim"], grids[f"{name} nooks"])


def put_blob(sheet: Picture, top: int, terrain: Terrain) -> None:
    for row, masks in enumerate(BLOB):
        for column, mask in enumerate(masks):
            if mask is not None:
                sheet.put(column, top + row, terrain.blob_tile(mask))


def put_corners(sheet: Picture, left: int, top: int, terrain: Terrain, outside: Picture) -> None:
    for row, masks in enumerate(CORNERS):
        for column, mask in enumerate(masks):
            sheet.put(left + column, top + row, terrain.corner_tile(mask, outside))
