"""Emblems and signs, each drawn in a square that runs from -50 to 50."""

from collections.abc import Callable

from bot.core.grid import Point
from bot.core.scene import Icon
from bot.render.brush import Pen, Sketch, Stamp, arc, turned
from bot.render.cache import kept
from bot.render.theme import GOLD, INK

_CUT = 0

Figure = Callable[[Pen], None]


def _path(numbers: str) -> list[Point]:
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in numbers.split())]


def _flipped(points: list[Point]) -> list[Point]:
    return [(-x, y) for x, y in reversed(points)]


def mirrored(numbers: str) -> list[Point]:
    """Make a whole outline from its right half."""
    return _path(numbers) + _flipped(_path(numbers))


def _cut_pair(pen: Pen, numbers: str) -> None:
    pen.polygon(_path(numbers), _CUT)
    pen.polygon(_flipped(_path(numbers)), _CUT)


def _swords(pen: Pen) -> None:
    sword = mirrored("0,-68 8,-52 7,26 20,26 20,36 5,36 5,52 8,56 5,63")
    for angle in (-45, 45):
        pen.polygon(turned(sword, angle))


def _axes(pen: Pen) -> None:
    pen.line([(0, -44), (0, 45)], 11)
    pen.polygon(mirrored("0,-26 14,-28 28,-48 41,-34 47,-15 41,4 28,18 14,-2 0,-4"))


def _spears(pen: Pen) -> None:
    spear = mirrored("0,-52 13,-18 4.5,-8 4.5,50")
    for x, y in ((-33, 10), (0, 0), (33, 10)):
        pen.polygon([(x + across, min(50, y + down)) for across, down in spear])


def _bow(pen: Pen) -> None:
    limb = list(arc((-36, 0), 48, -70, 70))
    pen.line(limb, 11)
    pen.line([limb[0], (-34, 0), limb[-1]], 4)
    pen.line([(-44, 0), (30, 0)], 8)
    pen.polygon(_path("52,0 25,-16 25,16"))


def _horse(pen: Pen) -> None:
    head = "-24,48 -20,30 -6,14 -2,0 -14,4 -28,16 -40,14 -47,2 -28,-24 -16,-34 -14,-50 -2,-39"
    pen.polygon(_path(f"{head} 14,-36 30,-22 39,0 42,24 42,48"))
    pen.disc((-15, -18), 4.5, _CUT)


def _wolf(pen: Pen) -> None:
    pen.polygon(mirrored("0,-26 14,-26 38,-50 40,-12 49,8 34,14 36,22 18,28 10,48 0,50"))
    _cut_pair(pen, "8,5 29,-9 24,6")
    pen.polygon(mirrored("0,29 8,29 0,40"), _CUT)


def _skull(pen: Pen) -> None:
    pen.disc((0, -9), 40)
    pen.polygon(mirrored("0,0 25,10 23,48"))
    pen.polygon(mirrored("0,9 7,24"), _CUT)
    for side in (-1, 1):
        pen.disc((side * 17, -5), 12, _CUT)
        pen.line([(side * 8, 36), (side * 8, 50)], 5, _CUT)


def _magic(pen: Pen) -> None:
    for x, y, size in ((-10, 8, 42), (31, -31, 20), (34, 34, 13)):
        pen.polygon([(x + across, y + down) for across, down in spikes(4, size, size * 0.34)])


def _monster(pen: Pen) -> None:
    horn = "18,-20 30,-28 32,-50 46,-32 47,-14 34,0"
    pen.polygon(mirrored(f"0,-24 {horn} 35,24 22,48 0,50"))
    _cut_pair(pen, "5,4 26,-9 23,7")
    pen.polygon(mirrored("0,20 8,20 13,32 18,20 25,18 17,40 0,40"), _CUT)


def tick(pen: Pen) -> None:
    pen.line(_path("-37,4 -12,30 38,-28"), 22)


def cross(pen: Pen) -> None:
    for side in (-31, 31):
        pen.line([(side, -31), (-side, 31)], 22)


def onward(pen: Pen) -> None:
    for x in (-30, 10):
        pen.line([(x, -30), (x + 28, 0), (x, 30)], 16)


def crown(pen: Pen) -> None:
    pen.polygon(mirrored("0,-38 19,0 43,-22 35,25 0,25"))
    pen.polygon(mirrored("0,32 35,32 35,44 0,44"))
    for jewel in ((-43, -25), (0, -40), (43, -25)):
        pen.disc(jewel, 7)


def clover(pen: Pen) -> None:
    for leaf in ((-26, 6), (0, -27), (26, 6)):
        pen.disc(leaf, 23)
    pen.polygon(mirrored("0,-10 6,0 5,28 16,50 0,50"))


def flag(pen: Pen) -> None:
    pen.line([(-34, -44), (-34, 44)], 12)
    pen.polygon(_path("-34,-44 46,-44 24,-16 46,12 -34,12"))


def bolt(pen: Pen) -> None:
    pen.polygon(_path("18,-50 -34,10 -4,10 -18,50 34,-14 4,-14"))


def spikes(count: int, outer: float, inner: float) -> list[Point]:
    radii = enumerate((outer, inner) * count)
    return [turned([(0, -radius)], step * 180 / count)[0] for step, radius in radii]


_EMBLEMS: dict[Icon, Figure] = {
    Icon.SWORDS: _swords,
    Icon.AXES: _axes,
    Icon.SPEARS: _spears,
    Icon.BOW: _bow,
    Icon.HORSE: _horse,
    Icon.WOLF: _wolf,
    Icon.SKULL: _skull,
    Icon.MAGIC: _magic,
    Icon.MONSTER: _monster,
}


@kept(megabytes=2)
def emblem(icon: Icon | Figure, size: int) -> Stamp:
    sketch = Sketch("L", size / 2 + 1, size / 2 + 1, unit=size / 100)
    figure = _EMBLEMS[icon] if isinstance(icon, Icon) else icon
    figure(sketch)
    return sketch.finish()


@kept(megabytes=1)
def star(radius: int) -> Stamp:
    """Make the mark of a commander."""
    sketch = Sketch("RGBA", radius + 3, radius + 3)
    points = spikes(5, radius, radius * 0.48)
    sketch.line([*points, points[0]], 3, INK)
    sketch.polygon(points, GOLD)
    return sketch.finish()
