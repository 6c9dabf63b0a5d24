"""The backgrounds, which are too large for grids and are built from a few shapes instead."""

import math
from random import Random

from picture import Picture

WIDTH, HEIGHT = 512, 288


def disc(cx: int, cy: int, radius: int) -> set[tuple[int, int]]:
    span = range(-radius, radius + 1)
    return {(cx + x, cy + y) for x in span for y in span if x * x + y * y < radius * (radius + 0.7)}


def paint(picture: Picture, places: set[tuple[int, int]], symbol: str) -> None:
    for place in places:
        picture[place] = symbol


def wave(x: int, *parts: tuple[int, float, float]) -> int:
    """A sum of sines, each given as whole turns across the picture, height and phase."""
    return round(sum(size * math.sin(math.tau * n * x / WIDTH + phase) for n, size, phase in parts))


def cloud(picture: Picture, x: int, base: int, radii: list[int]) -> None:
    body: set[tuple[int, int]] = set()
    light: set[tuple[int, int]] = set()
    for radius in radii:
        x += radius * 3 // 4
        body |= disc(x, base - radius // 2, radius)
        light |= disc(x - 2, base - radius, radius * 7 // 8)
        x += radius * 3 // 4
    body = {(px, py) for px, py in body if py <= base}
    paint(picture, body, "C")
    paint(picture, body & light, "w")


def clouds() -> Picture:
    picture = Picture(WIDTH, HEIGHT)
    for symbol, level, phase in ("B", 140, 0.0), ("C", 168, 2.0):
        for x in range(0, WIDTH, 32):
            top = level + wave(x, (2, 14, phase), (5, 7, 1))
            paint(picture, disc(x, top, 22 + wave(x, (7, 5, phase))), symbol)
            paint(picture, {(x + i, y) for i in range(32) for y in range(top, HEIGHT)}, symbol)
    cloud(picture, 24, 62, [5, 10, 16, 11, 6])
    cloud(picture, 150, 32, [4, 8, 6, 3])
    cloud(picture, 226, 84, [4, 8, 12, 7, 9, 4])
    cloud(picture, 350, 46, [6, 11, 18, 12, 5])
    cloud(picture, 458, 88, [3, 6, 8, 4])
    return picture


def mountain(picture: Picture, peak: int, top: int) -> None:
    for y in range(top, HEIGHT):
        drop = y - top
        rough = min(drop / 24, 1)
        left = round(drop * 1.15 + rough * wave(y + peak, (17, 3, 0), (43, 1.2, 1)))
        right = round(drop * 1.1 + rough * wave(y + peak, (13, 3, 2), (47, 1.2, 0)))
        ridge = drop // 5 + rough * (abs((drop + peak) % 26 - 13) - 6)
        for x in range(-left - 1, right + 2):
            snow = y < 146 + abs((x + peak) % 14 - 7) + wave(x, (19, 3, peak))
            picture[peak + x, y] = ("wD" if x < ridge else "SE")[not snow]


def mountains() -> Picture:
    picture = Picture(WIDTH, HEIGHT)
    peaks = (96, 116), (330, 124), (392, 140), (158, 152), (262, 160), (20, 158), (462, 172)
    for peak, top in peaks:
        mountain(picture, peak, top)
    return picture


def fir(x: int, base: int, height: int) -> set[tuple[int, int]]:
    widths = [y // 4 + y % 4 // 2 + (y > 8) for y in range(height)]
    return {(x + i, base - height + y) for y, w in enumerate(widths) for i in range(-w, w + 1)}


def hills() -> Picture:
    picture = Picture(WIDTH, HEIGHT)
    chance = Random(3)
    for light, body, level, phase in ("F", "G", 200, 0.6), ("H", "I", 236, 3.4):
        tops = [level + wave(x, (2, 9, phase), (3, 7, 2 * phase), (7, 2, 0)) for x in range(WIDTH)]
        for x in range(0, WIDTH, 7):
            if wave(x, (4, 2, phase), (9, 1, 0)) > 0:
                paint(picture, fir(x, tops[x] + 4, 13 + int(chance.random() * 13)), body)
        for x, top in enumerate(tops):
            shade = top + 13 + wave(x, (5, 5, phase), (32, 1.4, 0))
            for y in range(top, HEIGHT):
                lit = y < shade or (y < shade + 3 and (x + y) % 2 == 0)
                picture[x, y] = light if lit else body
    return picture


def stars(seed: int, count: int, colours: str, longest_ray: int) -> Picture:
    picture = Picture(WIDTH, WIDTH)
    chance = Random(seed)
    for index in range(count):
        x, y = int(chance.random() * WIDTH), int(chance.random() * WIDTH)
        ray = int(chance.random() ** 3 * (longest_ray + 1))
        for step in range(-ray, ray + 1):
            symbol = "s" if 0 < ray == abs(step) else colours[index % len(colours)]
            picture[x + step, y] = picture[x, (y + step) % WIDTH] = symbol
    return picture
