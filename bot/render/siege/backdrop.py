"""What does not change from day to day: the sky, the town and the ground, in their season."""

import math
from random import Random
from typing import NamedTuple

from PIL import Image

from bot.render import cache
from bot.render.brush import Pen
from bot.render.siege.figures import box
from bot.render.theme import INK, WHITE, Colour, mix

WIDTH, HEIGHT, FOOT = 1148, 560, 300
"""`FOOT` is where the wall meets the ground."""
SHORE, SEA_LEVEL = 880, 104
_ZOOM = 2
_ROOFS = ((176, 84, 60), (148, 72, 56), (100, 104, 124), (192, 116, 68))
_PLASTER = ((236, 224, 196), (220, 204, 172), (228, 212, 200))


class _Look(NamedTuple):
    sky: Colour
    haze: Colour
    grass: Colour
    snow: float = 0


_LOOKS = {
    "spring": _Look((140, 188, 228), (232, 240, 232), (148, 184, 104)),
    "summer": _Look((116, 172, 224), (248, 236, 200), (176, 184, 104)),
    "autumn": _Look((148, 160, 196), (252, 216, 164), (192, 168, 100)),
    "winter": _Look((148, 164, 188), (228, 232, 240), (228, 234, 240), 0.8),
}


def _country(pen: Pen, look: _Look, port: bool) -> None:
    for band in range(16):
        box(pen, 0, band * 10, WIDTH, FOOT, mix(look.sky, look.haze, band / 15))
    for x, y in ((130, 44), (400, 26), (790, 38), (1040, 30)):
        for across, radius in ((-30, 11), (-12, 18), (12, 14), (32, 9)):
            pen.disc((x + across, y - radius + 10), radius, mix(look.sky, WHITE, 0.75))
        box(pen, x - 30, y, x + 32, y + 10, mix(look.sky, WHITE, 0.75))
    for level, haze in ((100, 0.65), (128, 0.35)):
        ridge = [
            (x, level + 16 * math.sin(x / 130 + level) + 6 * math.sin(x / 47))
            for x in range(0, WIDTH + 12, 12)
        ]
        pen.polygon([*ridge, (WIDTH, FOOT), (0, FOOT)], mix(look.grass, look.sky, haze))
    if port:
        coast = [(SHORE + 40, SEA_LEVEL - 26), (SHORE - 30, 130), (SHORE, 180), (SHORE - 20, 250)]
        pen.polygon([*coast, (WIDTH, 250), (WIDTH, SEA_LEVEL - 26)], (96, 156, 196))
        for x, y in ((940, 92), (1090, 96), (900, 140), (1010, 150), (1100, 160)):
            pen.line([(x, y), (x + 26, y)], 2, (176, 212, 232))


def _house(pen: Pen, x: float, y: float, luck: Random, look: _Look, haze: float) -> None:
    half, tall = luck.randint(17, 26), luck.randint(24, 38)
    plaster = mix(luck.choice(_PLASTER), look.haze, haze)
    roof = mix(mix(luck.choice(_ROOFS), WHITE, look.snow), look.haze, haze)
    box(pen, x - half, y - tall, x + half, y, plaster)
    box(pen, x + half / 2, y - tall, x + half, y, mix(plaster, INK, 0.14))
    ridge = luck.choice((0, half * 0.6))
    eaves = [(x + half + 4, y - tall), (x - half - 4, y - tall)]
    pen.polygon([(x - ridge, y - tall - 20), (x + ridge, y - tall - 20), *eaves], roof)
    for across in (-half * 0.6, 0):
        box(pen, x + across, y - tall + 7, x + across + 5, y - tall + 15, mix(plaster, INK, 0.6))


def _keep(pen: Pen, look: _Look) -> None:
    stone, slate = (196, 192, 184), mix(_ROOFS[2], WHITE, look.snow)
    middle = WIDTH / 2
    box(pen, middle - 50, 92, middle + 50, 220, mix(stone, INK, 0.08))
    for x, top, half in ((middle - 56, 86, 15), (middle + 56, 86, 15), (middle, 66, 22)):
        box(pen, x - half, top, x + half, 220, stone)
        box(pen, x + half / 3, top, x + half, 220, mix(stone, INK, 0.18))
        pen.polygon([(x - half - 5, top), (x, top - half - 8), (x + half + 5, top)], slate)
        box(pen, x - 5, top + 12, x, top + 26, mix(stone, INK, 0.7))


def _ground(pen: Pen, look: _Look, luck: Random) -> None:
    trodden = mix(look.grass, (168, 140, 96), 0.55 - look.snow / 2)
    for band in range(8):
        edge = [
            (x, FOOT + band * 26 + 5 * math.sin(x / 90 + band * 2) * bool(band))
            for x in range(0, WIDTH + 20, 20)
        ]
        pen.polygon([*edge, (WIDTH, HEIGHT), (0, HEIGHT)], mix(trodden, look.grass, band / 7))
    middle = WIDTH / 2
    road = [(middle - 22, FOOT), (middle + 22, FOOT), (middle + 60, HEIGHT), (middle - 60, HEIGHT)]
    pen.polygon(road, mix(trodden, (240, 224, 188), 0.6))
    for _ in range(90):
        x, y = luck.uniform(0, WIDTH), luck.uniform(FOOT + 20, HEIGHT)
        if abs(x - middle) > 66:
            pen.line([(x - 3, y - 5), (x, y), (x + 3, y - 6)], 1.5, mix(look.grass, INK, 0.22))


@cache.large
def backdrop(season: str, grandeur: int, port: bool) -> Image.Image:
    """Paint it. `grandeur` runs from 0 for a few cottages to 3 for a city with a keep."""
    image = Image.new("RGB", (WIDTH * _ZOOM, HEIGHT * _ZOOM))
    pen, look, luck = Pen(image, (0, 0), _ZOOM), _LOOKS[season], Random(grandeur)
    _country(pen, look, port)
    box(pen, 0, 236, WIDTH, FOOT, mix(look.grass, INK, 0.1))
    if grandeur > 1:
        _keep(pen, look)
    rows = ((172, 330, 0.3), (204, 470, 0.18), (240, 560, 0.08), (286, 540, 0))
    for y, spread, haze in rows[3 - min(3, grandeur + 1) :]:
        for x in range(WIDTH // 2 - spread, WIDTH // 2 + spread, 46 if grandeur else 110):
            if not (port and x > SHORE - 40 and y < 240):
                _house(pen, x + luck.randint(0, 16), y + luck.randint(-5, 5), luck, look, haze)
    _ground(pen, look, luck)
    return image.reduce(_ZOOM)
