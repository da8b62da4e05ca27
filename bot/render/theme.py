"""The colours of everything but the painted ground."""

from typing import NamedTuple

from bot.core.battlefield import Terrain

Colour = tuple[int, int, int]

PANEL = (28, 32, 40)
TRACK = (60, 64, 76)
MUTED = (168, 176, 188)
PALE = (208, 208, 208)
WHITE = (252, 252, 248)
INK = (20, 20, 24)
PAPER = (244, 236, 208)
GOLD = (252, 208, 72)
BLOOD = (184, 16, 32)
HEALTHY = (128, 224, 152)
FAILING = (252, 116, 100)
HERO = (116, 44, 164)
WINE = (72, 20, 36)

LAND: dict[str, Colour] = {
    Terrain.OPEN: (208, 216, 164),
    Terrain.ROAD: (240, 224, 188),
    Terrain.ROUGH: (192, 180, 136),
    Terrain.FOREST: (104, 140, 84),
    Terrain.HILL: (220, 196, 136),
    Terrain.HILLTOP: (208, 172, 108),
    Terrain.WATER: (124, 180, 208),
    Terrain.FORD: (196, 224, 220),
    Terrain.CRAG: (148, 144, 136),
    Terrain.BUILDING: (176, 120, 96),
}
"""Each kind of ground in one flat colour, for where it is too small to paint."""


class Livery(NamedTuple):
    """A side's colour, the colour to write on it, and its tint for the dark panel."""

    fill: Colour
    ink: Colour
    accent: Colour


# These differ in lightness or along blue and yellow, which red-green colour blindness spares.
LIVERIES = (
    Livery((28, 96, 196), WHITE, (104, 168, 252)),
    Livery((200, 64, 20), WHITE, (252, 140, 84)),
    Livery((52, 44, 60), WHITE, (208, 200, 220)),
    Livery((236, 180, 32), INK, (244, 216, 96)),
)
FRIEND, FOE = LIVERIES[:2]


def livery(side: int) -> Livery:
    return LIVERIES[side % len(LIVERIES)]


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def shade(fill: Colour) -> Colour:
    """Give the second tone of a side's pattern, on which its ink still stands out."""
    if sum(fill) < 200:
        return mix(fill, WHITE, 0.2)
    return mix(fill, WHITE, 0.6) if sum(fill) > 400 else mix(fill, INK, 0.27)


def faded(colour: Colour) -> Colour:
    return mix(colour, PAPER, 0.55)


def health(share: float) -> Colour:
    return HEALTHY if share > 0.5 else GOLD if share > 0.25 else FAILING
