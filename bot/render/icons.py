"""Signs, each drawn in a square that runs from -50 to 50."""

from bot.core.scene import Icon
from bot.render import cache
from bot.render.brush import CUT, Figure, Pen, Sketch, Stamp, mirrored, path, spikes
from bot.render.emblems import EMBLEMS
from bot.render.theme import GOLD, INK, Colour


def tick(pen: Pen) -> None:
    pen.line(path("-37,4 -12,30 38,-28"), 22)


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
    pen.polygon(path("-34,-44 46,-44 24,-16 46,12 -34,12"))


def alarm(pen: Pen) -> None:
    pen.polygon(mirrored("0,-52 15,-52 9,16 0,16"))
    pen.disc((0, 40), 14)


def sights(pen: Pen) -> None:
    for radius, paint in ((54, 255), (38, CUT), (18, 255)):
        pen.disc((0, 0), radius, paint)


def bolt(pen: Pen) -> None:
    pen.polygon(path("18,-50 -34,10 -4,10 -18,50 34,-14 4,-14"))


@cache.small
def emblem(icon: Icon | Figure, size: int) -> Stamp:
    sketch = Sketch("L", size / 2 + 1, size / 2 + 1, unit=size / 100)
    figure = EMBLEMS[icon] if isinstance(icon, Icon) else icon
    figure(sketch)
    return sketch.finish()


@cache.small
def roundel(figure: Figure, size: int, ink: Colour, fill: Colour) -> Stamp:
    """Make a sign on a disc."""
    sketch = Sketch("RGBA", size / 2, size / 2)
    sketch.disc((0, 0), size / 2, INK)
    sketch.disc((0, 0), size / 2 - 1, fill)
    image, left, top = sketch.finish()
    emblem(figure, round(size * 0.64)).put(image, (-left, -top), ink)
    return Stamp(image, left, top)


@cache.small
def star(radius: int) -> Stamp:
    """Make the mark of a commander."""
    sketch = Sketch("RGBA", radius + 3, radius + 3)
    points = spikes(5, radius, radius * 0.48)
    sketch.line([*points, points[0]], 3, INK)
    sketch.polygon(points, GOLD)
    return sketch.finish()
