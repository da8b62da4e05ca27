"""A card before it is marked: its side's outline and pattern, and its formation's front."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from PIL import Image

from bot.core.grid import Facing, Point
from bot.core.scene import Ranks
from bot.render import brush, cache, heraldry, theme
from bot.render.brush import Paint, Pen, Sketch, Stamp
from bot.render.theme import INK, WHITE, Colour

_FRONTED, _PATTERNED = 12, 16
"""The least depths in pixels at which a card shows its front, and its pattern."""
_LARGEST_SPRITE = 500
_CORNERS = (
    # Square, bevelled, round and stepped: a rear right corner, in units of the cut.
    [(0.0, 0.0)],
    [(0, -1), (-1, 0)],
    list(brush.arc((-1.3, -1.3), 1.3, 0, 90)),
    [(0, -0.8), (-0.8, -0.8), (-0.8, 0)],
)
_SHIELD = (-1, 0), (1, 0), (1, 0.55), (0, 1.1), (-1, 0.55)
AXES = {facing: brush.turned([(1, 0)], 45 * facing.eighths)[0] for facing in Facing}


class Shape(NamedTuple):
    """A card's size in pixels. Its own axes run to its right and to its rear."""

    width: int
    depth: int
    facing: Facing

    @property
    def band(self) -> float:
        """The depth of the front edge."""
        return min(12, max(2, self.depth * 0.14))

    @property
    def edge(self) -> float:
        return min(2, self.depth / 10, self.width / 10)

    @property
    def gauge(self) -> int:
        """The thickness of the strength bar, or 0 on a card too small for one."""
        return min(8, 2 * round(self.depth / 20)) if min(self.width, self.depth) >= 34 else 0

    def point(self, right: float, back: float, origin: Point = (0, 0)) -> Point:
        cos, sin = AXES[self.facing]
        return origin[0] + right * cos - back * sin, origin[1] + right * sin + back * cos

    def corners(self, inset: float = 0, origin: Point = (0, 0)) -> list[Point]:
        """List the corners clockwise from the front left."""
        x, y = self.width / 2 - inset, self.depth / 2 - inset
        return [self.point(*each, origin) for each in ((-x, -y), (x, -y), (x, y), (-x, y))]

    def spread(self, width: float, height: float) -> Point:
        """Measure an upright box along the card's front and along its flank."""
        cos, sin = map(abs, AXES[self.facing])
        return width * cos + height * sin, width * sin + height * cos


class Dress(NamedTuple):
    """All that a card's body shows, apart from its size."""

    side: int
    pale: bool
    hidden: bool

    @property
    def cloth(self) -> Colour:
        fill = theme.livery(self.side).fill
        return theme.faded(fill) if self.pale else fill

    def weave(self, stamp: Stamp, depth: int) -> Stamp:
        fill = theme.livery(self.side).fill
        shade = theme.mix(self.cloth, fill, 0.3) if self.pale else theme.shade(fill)
        if depth >= _PATTERNED:
            heraldry.weave(stamp.image, self.side, self.cloth, shade, max(8, min(28, depth // 3)))
        return stamp


def _silhouette(shape: Shape, side: int, inset: float, origin: Point = (0, 0)) -> list[Point]:
    """Outline a card. Each side cuts its rear corners in a way of its own."""
    x, y = shape.width / 2 - inset, shape.depth / 2 - inset
    cut = min(shape.depth, shape.width) * 0.3
    corner = [(x + a * cut, y + b * cut) for a, b in _CORNERS[side % len(_CORNERS)]]
    outline = [(-x, -y), (x, -y), *corner, *((-a, b) for a, b in reversed(corner))]
    return [shape.point(*each, origin) for each in outline]


def _front(shape: Shape, ranks: Ranks) -> Iterator[list[Point]]:
    """Give the white pieces of a card's front, whose form tells its formation."""
    x, front = shape.width / 2 - shape.edge, shape.edge - shape.depth / 2
    back, point = front + shape.band, min(shape.band * 1.5, x / 2)
    count = max(2, round(x / shape.band * (0.4 if ranks is Ranks.OPEN else 0.75)))
    half, deep = x / count, back + 2
    middles = [half * (2 * each + 1) - x for each in range(count)]
    if ranks is Ranks.CLOSE or shape.band < 4:
        yield [
            (-x, front),
            (x, front),
            (x, back),
            (point, back),
            (0, front),
            (-point, back),
            (-x, back),
        ]
    elif ranks is Ranks.WEDGE:
        yield [(0, front), (x, deep), (x, deep + 3), (0, back), (-x, deep + 3), (-x, deep)]
    elif ranks is Ranks.OPEN:
        for at in middles:
            left, right = at - half * 0.6, at + half * 0.6
            yield [(left, front), (right, front), (right, back), (left, back)]
    elif ranks is Ranks.SHIELDS:
        for at in middles:
            yield [(at + a * half * 0.9, front + b * (deep - front)) for a, b in _SHIELD]
    else:
        yield from ([(at, front), (at + half, deep), (at - half, deep)] for at in middles)
    for y in (-0.4, 0.05, 0.5) if ranks is Ranks.RING else ():
        for way in (-1, 1):
            inner, middle = way * (x - shape.band), y * shape.depth / 2
            yield [(way * x, middle), (inner, middle - half * 0.8), (inner, middle + half * 0.8)]


def _paint(pen: Pen, shape: Shape, dress: Dress) -> None:
    side, pale, hidden = dress
    fill, edge = theme.livery(side).fill, shape.edge
    alpha = 150 if hidden else 255
    if not pale and edge > 1:
        pen.polygon(_silhouette(shape, side, 0, (2, 3)), (*INK, 70))
    if not hidden:
        pen.polygon(_silhouette(shape, side, 0.2), fill if pale else theme.mix(fill, INK, 0.75))
    pen.polygon(_silhouette(shape, side, edge), (*dress.cloth, alpha))
    if hidden:
        dashes(pen, shape.corners(edge), edge * 1.5, fill)


def dashes(pen: Pen, corners: list[Point], width: float, colour: Colour) -> None:
    """Outline a hidden unit."""
    for start, end in pairwise([*corners, corners[0]]):
        parts = 2 * int(math.dist(start, end) / 14) + 1
        for part in range(0, parts, 2):
            dash = [brush.between(start, end, each / parts) for each in (part, part + 1)]
            pen.line(dash, width, colour)


@cache.small
def _body(shape: Shape, dress: Dress) -> Stamp:
    across, down = shape.spread(shape.width, shape.depth)
    sketch = Sketch("RGBA", across / 2 + 4, down / 2 + 4)
    _paint(sketch, shape, dress)
    return dress.weave(sketch.finish(), shape.depth)


def _paint_front(pen: Pen, shape: Shape, ranks: Ranks, paint: Paint) -> None:
    for piece in _front(shape, ranks):
        pen.polygon([shape.point(*each) for each in piece], paint)


@cache.small
def _front_mask(shape: Shape, ranks: Ranks) -> Stamp:
    across, down = shape.spread(shape.width, shape.depth)
    sketch = Sketch("L", across / 2 + 1, down / 2 + 1)
    _paint_front(sketch, shape, ranks, 255)
    return sketch.finish()


def lay(image: Image.Image, at: Point, shape: Shape, dress: Dress, ranks: Ranks) -> None:
    if shape.depth < _FRONTED:
        _body(shape, dress).put(image, at)
    elif max(shape.width, shape.depth) <= _LARGEST_SPRITE:
        _body(shape, dress).put(image, at)
        _front_mask(shape, ranks).put(image, at, WHITE)
    else:
        _paint(Pen(image, at), shape, dress)
        _paint_front(Pen(image, at), shape, ranks, WHITE)
