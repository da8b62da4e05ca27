"""The small things in the picture of a siege. Each stands on the origin, with up negative."""

from collections.abc import Callable

from bot.render import cache
from bot.render.brush import Pen, Sketch, Stamp
from bot.render.theme import GOLD, INK, PAPER, Colour, mix

WOOD, DARK_WOOD, HIDE = (156, 108, 60), (84, 56, 36), (196, 160, 108)
SHADOW = (30, 36, 20, 70)
Figure = Callable[..., None]


@cache.small
def sprite(figure: Figure, *args: object, zoom: float = 1, reach: int = 64) -> Stamp:
    sketch = Sketch("RGBA", reach * zoom, reach * zoom, zoom)
    figure(sketch, *args)
    return sketch.finish()


def box(pen: Pen, left: float, top: float, right: float, foot: float, colour: Colour) -> None:
    pen.polygon([(left, top), (right, top), (right, foot), (left, foot)], colour)


def _beams(pen: Pen, *beams: list[tuple[float, float]], width: float = 4) -> None:
    for beam in beams:
        pen.line(beam, width + 2.5, DARK_WOOD)
    for beam in beams:
        pen.line(beam, width - 1, WOOD)


def _wheels(pen: Pen, *places: float) -> None:
    for x in places:
        pen.disc((x, -4), 7, DARK_WOOD)
        pen.disc((x, -4), 3, HIDE)


def _trebuchet(pen: Pen) -> None:
    _beams(pen, [(-24, -2), (24, -2)], [(-16, -2), (0, -36), (16, -2)], [(-9, -17), (9, -17)])
    _beams(pen, [(14, -28), (-28, -58)], width=3.5)
    pen.line([(-28, -58), (-32, -42)], 1.5, DARK_WOOD)
    pen.disc((-32, -39), 4.5, (96, 96, 100))
    pen.polygon([(9, -29), (21, -29), (25, -13), (6, -13)], DARK_WOOD)


def _catapult(pen: Pen) -> None:
    _beams(pen, [(-24, -8), (24, -8)], [(6, -8), (6, -32), (21, -8)], [(2, -9), (-22, -34)])
    pen.disc((-24, -37), 6.5, DARK_WOOD)
    pen.disc((-22, -40), 4.5, (120, 120, 124))
    _wheels(pen, -16, 16)


def _ballista(pen: Pen) -> None:
    _beams(pen, [(-13, -1), (0, -20), (13, -1)], [(-20, -16), (22, -30)])
    pen.line([(2, -44), (-14, -18), (14, -8)], 1.5, PAPER)
    _beams(pen, [(2, -44), (12, -36), (15, -24), (14, -8)], width=3)


def shed(pen: Pen) -> None:
    pen.polygon([(-28, -7), (-18, -32), (18, -32), (28, -7)], DARK_WOOD)
    for x in (-15, 0, 15):
        pen.polygon(
            [(x * 1.2 - 7, -10), (x * 0.8 - 5, -29), (x * 0.8 + 5, -29), (x * 1.2 + 7, -10)], HIDE
        )
    _wheels(pen, -16, 16)


def _ram(pen: Pen) -> None:
    _beams(pen, [(-20, -5), (-12, -34), (12, -34), (20, -5), (-20, -5)])
    _beams(pen, [(-28, -18), (26, -18)], width=6)
    pen.disc((28, -18), 6, (88, 92, 100))
    _wheels(pen, -16, 16)


def _tower(pen: Pen) -> None:
    pen.polygon([(-19, -5), (-13, -60), (13, -60), (19, -5)], DARK_WOOD)
    for y, half in ((-57, 10), (-40, 12), (-23, 14)):
        box(pen, -half, y, half, y + 14, HIDE)
        box(pen, -2, y + 3, 2, y + 11, INK)
    _wheels(pen, -13, 13)


def _sambuca(pen: Pen) -> None:
    _beams(pen, [(-20, -6), (20, -6)], [(-12, -6), (-2, -28), (10, -6)])
    _beams(pen, [(-24, -14), (26, -52)], width=9)
    _wheels(pen, -15, 15)


ENGINES: dict[str, Figure] = {
    "trebuchet": _trebuchet,
    "catapult": _catapult,
    "ballista": _ballista,
    "tower": _tower,
    "sambuca": _sambuca,
    "ram": _ram,
    "shed": shed,
}
"""By a word in the engine's name."""


def tent(pen: Pen, colour: Colour) -> None:
    pen.polygon([(-30, 0), (36, 0), (42, 5), (-22, 5)], SHADOW)
    pen.line([(0, -44), (0, -30)], 2, DARK_WOOD)
    pen.polygon([(0, -45), (13, -41), (0, -37)], colour)
    pen.polygon([(-28, 0), (-22, -17), (0, -35), (22, -17), (28, 0)], PAPER)
    pen.polygon([(0, -35), (22, -17), (28, 0), (0, 0)], mix(PAPER, INK, 0.14))
    pen.polygon([(-22, -17), (-10, -17), (0, -35)], colour)
    pen.polygon([(22, -17), (10, -17), (0, -35)], mix(colour, INK, 0.2))
    pen.polygon([(-7, 0), (0, -16), (7, 0)], DARK_WOOD)


def ship(pen: Pen, sail: Colour) -> None:
    pen.line([(0, -42), (0, -6)], 2.5, DARK_WOOD)
    pen.polygon([(-13, -38), (13, -38), (17, -26), (14, -13), (-14, -13), (-10, -26)], sail)
    pen.polygon([(-24, -13), (-14, -9), (14, -9), (25, -14), (16, 1), (-16, 1)], DARK_WOOD)


def flag(pen: Pen, colour: Colour) -> None:
    pen.line([(0, 0), (0, -34)], 2.5, DARK_WOOD)
    pen.polygon([(1, -34), (26, -32), (19, -26), (26, -19), (1, -19)], colour)


def fire(pen: Pen) -> None:
    for x, y, radius in ((3, -30, 11), (11, -42, 13), (23, -48, 14)):
        pen.disc((x, y), radius, (64, 56, 60, 170))
    tongues = [(-14, 0), (-16, -16), (-8, -11), (-1, -36), (7, -16), (13, -24), (16, -6), (11, 0)]
    pen.polygon(tongues, (232, 92, 28))
    pen.polygon([(x / 2, y / 1.8) for x, y in tongues], GOLD)


def adit(pen: Pen) -> None:
    """The mouth of a tunnel."""
    pen.polygon([(-27, 2), (-17, -19), (0, -26), (17, -19), (27, 2)], (132, 96, 60))
    box(pen, -9, -15, 9, 2, INK)
    _beams(pen, [(-10, 1), (-10, -16), (10, -16), (10, 1)], width=3)
