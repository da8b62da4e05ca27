"""Units on the field: a card with a white front edge, a number, an emblem and a strength bar."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from PIL import Image

from bot.core.grid import Facing, Point
from bot.core.scene import Pose, Ranks, Token
from bot.render import brush, heraldry, icons, text, theme
from bot.render.brush import Box, Paint, Pen, Sketch, Stamp
from bot.render.cache import kept
from bot.render.theme import INK, WHITE, Colour
from bot.render.viewport import Viewport

READABLE = 20
"""The least font size that can be read in a picture shrunk to fit a channel."""

_SMALLEST_NUMBER = 10
_PATTERNED = 16
_NOTCHES = 20
_LARGEST_SPRITE = 500
_CORNERS = (
    # Square, bevelled, round and stepped: a rear right corner, in units of the cut.
    [(0.0, 0.0)],
    [(0, -1), (-1, 0)],
    list(brush.arc((-1.3, -1.3), 1.3, 0, 90)),
    [(0, -0.8), (-0.8, -0.8), (-0.8, 0)],
)
_SHIELD = (-1, 0), (1, 0), (1, 0.55), (0, 1.1), (-1, 0.55)
_AXES = {facing: brush.turned([(1, 0)], 45 * facing.eighths)[0] for facing in Facing}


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
        cos, sin = _AXES[self.facing]
        return origin[0] + right * cos - back * sin, origin[1] + right * sin + back * cos

    def corners(self, inset: float = 0, origin: Point = (0, 0)) -> list[Point]:
        """List the corners clockwise from the front left."""
        x, y = self.width / 2 - inset, self.depth / 2 - inset
        return [self.point(*each, origin) for each in ((-x, -y), (x, -y), (x, y), (-x, y))]

    def spread(self, width: float, height: float) -> Point:
        """Measure an upright box along the card's front and along its flank."""
        cos, sin = map(abs, _AXES[self.facing])
        return width * cos + height * sin, width * sin + height * cos


class Face(NamedTuple):
    """The sizes of a card's number and emblem, and their places from its middle."""

    size: int
    number_at: Point
    emblem: int
    emblem_at: Point


@kept(megabytes=1)
def _face(shape: Shape, digits: int) -> Face:
    front, rear = shape.band + 3, shape.gauge + 3 if shape.gauge else 1
    back, room = (front - rear) / 2, shape.depth - front - rear
    along, deep = shape.spread(0.51 * digits, text.CAPITALS + 0.08)
    # Digits have round shoulders, so on a slant their box may overhang a little.
    slack = 1.3 if shape.facing.eighths % 2 else 1
    largest = min(
        72, 0.75 * shape.depth + 4, slack * (shape.width - 4) / along, slack * room / deep
    )
    size = 2 * int(largest / 2)
    emblem = int(min(64, room * 0.9 / slack, shape.width - 18 - size * along))
    if emblem < 16:
        return Face(size, shape.point(0, back), 0, (0, 0))
    gap = min(10, (shape.width - size * along - emblem) / 4)
    # The number comes first in reading order, whichever way the card faces.
    order = 1 if shape.facing.eighths in (0, 1, 2, 7) else -1
    number_at = shape.point(-order * (emblem + gap) / 2, back)
    return Face(size, number_at, emblem, shape.point(order * (size * along + gap) / 2, back))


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


@kept(megabytes=12)
def _body(shape: Shape, dress: Dress) -> Stamp:
    across, down = shape.spread(shape.width, shape.depth)
    sketch = Sketch("RGBA", across / 2 + 4, down / 2 + 4)
    _paint(sketch, shape, dress)
    return dress.weave(sketch.finish(), shape.depth)


def _paint_front(pen: Pen, shape: Shape, ranks: Ranks, paint: Paint) -> None:
    for piece in _front(shape, ranks):
        pen.polygon([shape.point(*each) for each in piece], paint)


@kept(megabytes=4)
def _front_mask(shape: Shape, ranks: Ranks) -> Stamp:
    across, down = shape.spread(shape.width, shape.depth)
    sketch = Sketch("L", across / 2 + 1, down / 2 + 1)
    _paint_front(sketch, shape, ranks, 255)
    return sketch.finish()


@kept(megabytes=1)
def _gauge_ends(shape: Shape, half: float, back: float) -> tuple[Point, ...]:
    """A bar drains towards the left of the picture, or its foot."""
    ends = (shape.point(each, back) for each in (-half, half))
    return tuple(sorted(((round(x), round(y)) for x, y in ends), key=lambda at: (at[0], -at[1])))


class Card:
    """A token at its place in the picture."""

    def __init__(self, token: Token, pose: Pose, view: Viewport) -> None:
        self.token, self.pose = token, pose
        x, y = view.pixel(pose.centre)
        self.at: Point = round(x), round(y)
        width, depth = (max(4, round(side * view.scale)) for side in (pose.width, pose.depth))
        self.shape = Shape(width, depth, pose.facing)
        self.number = "" if token.number is None else str(token.number)
        self.face = _face(self.shape, len(self.number) or 1)

    def offset(self, by: Point) -> Point:
        return self.at[0] + by[0], self.at[1] + by[1]

    def holds(self, point: Point, margin: float) -> bool:
        cos, sin = _AXES[self.shape.facing]
        x, y = point[0] - self.at[0], point[1] - self.at[1]
        return (
            abs(x * cos + y * sin) <= self.shape.width / 2 + margin
            and abs(y * cos - x * sin) <= self.shape.depth / 2 + margin
        )

    @cached_property
    def number_box(self) -> Box:
        x, y = self.offset(self.face.number_at)
        across = self.face.size * 0.26 * len(self.number)
        down = self.face.size * text.CAPITALS / 2 + 1
        return round(x - across), round(y - down), round(x + across), round(y + down)

    def touches(self, point: Point, size: tuple[int, int]) -> bool:
        """Tell whether a label of this size, with its middle there, would touch the card."""
        (along, deep), (cos, sin) = self.shape.spread(*size), _AXES[self.shape.facing]
        x, y = point[0] - self.at[0], point[1] - self.at[1]
        return (
            2 * abs(x * cos + y * sin) <= self.shape.width + along
            and 2 * abs(y * cos - x * sin) <= self.shape.depth + deep
        )

    @property
    def overlap(self) -> int:
        """How far a label tucks over the card, to show whose it is. On a small one, it cannot."""
        return min(5, self.shape.depth // 6 - 3)

    def outline(self, inset: float) -> list[Point]:
        return self.shape.corners(inset, self.at)

    def beside(self, size: tuple[int, int]) -> Iterator[Point]:
        """Offer spots for a label that touch the card: its rear, its flanks, and its front."""
        shape, (along, deep) = self.shape, self.shape.spread(*size)
        overlap = self.overlap
        rear, flank = (shape.depth + deep) / 2 - overlap, (shape.width + along) / 2 - overlap
        corner = max(0, shape.width / 2 - along / 4)
        shared = self.token.loss and self.token.tags
        for right in (corner, -corner, 0) if shared else (0, corner, -corner):
            yield shape.point(right, rear, self.at)
        aside = max(0, (shape.depth - deep) / 2 + overlap)
        for right, back in ((flank, aside), (-flank, aside), (flank, -aside), (-flank, -aside)):
            yield shape.point(right, back, self.at)
        yield shape.point(0, -rear, self.at)

    def pins(self, radius: int) -> list[Point]:
        """List the spots for a star, the furthest inside first."""
        return [at for inset in (radius, 0, -radius) for at in self.shape.corners(inset, self.at)]

    def spare(self) -> list[Point]:
        """List the spots on the card itself that a label with nowhere else to go may cover."""
        x, y = self.face.emblem_at
        return [self.offset((x * far, y * far)) for far in (1, 1.3, 1.7) if self.face.emblem]

    def draw(self, image: Image.Image) -> None:
        token, shape, face = self.token, self.shape, self.face
        fill, ink, _ = theme.livery(token.side)
        hidden = token.number is None
        pale = hidden or token.routing
        self._lay(image, Dress(token.side, pale, hidden))
        ink = theme.mix(fill, INK, 0.7) if pale else ink
        if face.size >= _SMALLEST_NUMBER:
            self._mark(image, ink)
        if shape.gauge:
            start, end = (self.offset(each) for each in _gauge_ends(shape, *self._gauge))
            # Few lengths mean few strokes to keep, and a unit that is not gone keeps a sliver.
            share = math.ceil(_NOTCHES * token.strength / max(1, token.max_strength)) / _NOTCHES
            brush.bar(image, start, end, shape.gauge, share, INK)

    def _lay(self, image: Image.Image, dress: Dress) -> None:
        if max(self.shape.width, self.shape.depth) <= _LARGEST_SPRITE:
            _body(self.shape, dress).put(image, self.at)
            _front_mask(self.shape, self.token.ranks).put(image, self.at, WHITE)
        else:
            _paint(Pen(image, self.at), self.shape, dress)
            _paint_front(Pen(image, self.at), self.shape, self.token.ranks, WHITE)

    @property
    def _gauge(self) -> Point:
        """Half the length of the strength bar, and how far behind the middle it lies."""
        return (
            self.shape.width / 2 - min(self.shape.depth, self.shape.width) * 0.3 - 1,
            (self.shape.depth - self.shape.gauge) / 2 - 3,
        )

    def _mark(self, image: Image.Image, ink: Colour) -> None:
        face, icon = self.face, self.token.icon
        if not self.number:
            icons.emblem(icon, face.emblem or face.size).put(image, self.at, ink)
            return
        text.write(image, self.offset(face.number_at), self.number, face.size, ink, text.CENTRE)
        if face.emblem:
            icons.emblem(icon, face.emblem).put(image, self.offset(face.emblem_at), ink)


def lay_out(tokens: tuple[Token, ...], view: Viewport, piece: type[Card] = Card) -> list[Card]:
    """Place the tokens that are in view, or partly so."""
    return [
        piece(token, pose, view)
        for token in tokens
        if (pose := token.pose) and view.shows(pose.centre, math.hypot(pose.width, pose.depth) / 2)
    ]
