"""The signs of the nine siege engines, seen from the side, in a box 100 across."""

from bot.core.scene import Icon
from bot.render.brush import CUT, Figure, Pen, arc, mirrored, path
from bot.render.emblems import EMBLEMS


def _wheels(pen: Pen, apart: int = 26) -> None:
    for x in (-apart, apart):
        pen.disc((x, 38), 15, CUT)
        pen.disc((x, 38), 11)


def _ballista(pen: Pen) -> None:
    pen.line(list(arc((0, 22), 48, 200, 340)), 16)
    pen.line(path("-45,6 0,30 45,6"), 8)
    pen.line(path("0,46 0,-30"), 16)
    pen.polygon(mirrored("0,-52 19,-26 0,-28"))


def _trebuchet(pen: Pen) -> None:
    pen.polygon(path("-32,48 -4,-18 22,48"))
    pen.line(path("-36,-38 34,2"), 14)
    pen.polygon(path("22,-8 52,-8 52,24 22,24"))
    pen.disc((-38, -36), 13)


def _sambuca(pen: Pen) -> None:
    pen.line(path("-38,10 38,-40"), 22)
    for x, y in ((-20, -2), (0, -15), (20, -28)):
        pen.disc((x, y), 5, CUT)
    pen.line(path("-4,-6 -4,26"), 10)
    pen.line(path("-38,26 34,26"), 9)
    _wheels(pen)


def _siege_tower(pen: Pen) -> None:
    pen.polygon(path("-20,-48 14,-48 26,30 -32,30"))
    pen.line(path("12,-28 44,-40"), 9)
    for y in (-30, -8, 14):
        pen.line([(-7, y), (1, y)], 9, CUT)
    _wheels(pen, 20)


def _shed(pen: Pen) -> None:
    pen.polygon(mirrored("0,-36 52,6 38,6 38,28 0,28"))
    pen.polygon(mirrored("0,-8 16,4 16,20 0,20"), CUT)
    _wheels(pen)


SIGNS: dict[str, Figure] = {
    "heavy catapult": EMBLEMS[Icon.CATAPULT],
    "light catapult": EMBLEMS[Icon.CATAPULT],
    "ballista": _ballista,
    "trebuchet": _trebuchet,
    "ram": EMBLEMS[Icon.RAM],
    "sambuca": _sambuca,
    "small siege tower": _siege_tower,
    "large siege tower": _siege_tower,
    "tortoise shed": _shed,
}
