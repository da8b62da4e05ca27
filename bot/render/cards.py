"""Units on the field: a card with a white front edge, a number, an emblem and a strength bar."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from PIL import Image

from bot.core.grid import Point
from bot.core.scene import Pose, Token
from bot.render import bodies, brush, cache, icons, text, theme
from bot.render.bodies import AXES, Dress, Shape
from bot.render.brush import Box
from bot.render.theme import INK, Colour
from bot.render.viewport import Viewport

READABLE = 20
"""The least font size that can be read in a picture shrunk to fit a channel."""

_SMALLEST_NUMBER = 10
_NOTCHES = 20


class Face(NamedTuple):
    """The sizes of a card's number and emblem, and their places from its middle."""

    size: int
    number_at: Point
    emblem: int
    emblem_at: Point


@cache.small
def _face(shape: Shape, digits: int) -> Face:
    front, rear = shape.band + 3, shape.gauge + 3 if shape.gauge else 1
    back, room = (front - rear) / 2, shape.depth - front - rear
    along, deep = shape.spread(0.51 * digits, text.CAPITALS + 0.08)
    # Digits have round shoulders, so on a slant their box may overhang a little.
    slack = 1.3 if shape.facing.eighths % 2 else 1
    largest = min(
        72, 0.75 * shape.depth + 4, slack * (shape.width - 4) / along, slack * room / deep
    )
    size = max(0, 2 * int(largest / 2))
    emblem = int(min(64, room * 0.9 / slack, shape.width - 18 - size * along))
    if emblem < 16:
        return Face(size, shape.point(0, back), 0, (0, 0))
    gap = min(10, (shape.width - size * along - emblem) / 4)
    # The number comes first in reading order, whichever way the card faces.
    order = 1 if shape.facing.eighths in (0, 1, 2, 7) else -1
    number_at = shape.point(-order * (emblem + gap) / 2, back)
    return Face(size, number_at, emblem, shape.point(order * (size * along + gap) / 2, back))


@cache.small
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
        cos, sin = AXES[self.shape.facing]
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

    def clear(self, spots: Iterable[Point], size: tuple[int, int]) -> Iterator[Point]:
        """Keep the spots where a label of this size could be centred, clear of the card."""
        (along, deep), (cos, sin) = self.shape.spread(*size), AXES[self.shape.facing]
        (left, top), along, deep = self.at, self.shape.width + along, self.shape.depth + deep
        for spot in spots:
            x, y = spot[0] - left, spot[1] - top
            if 2 * abs(x * cos + y * sin) > along or 2 * abs(y * cos - x * sin) > deep:
                yield spot

    @property
    def marked(self) -> bool:
        """Tell whether it is large enough to bear its number."""
        return self.face.size >= _SMALLEST_NUMBER

    @property
    def overlap(self) -> int:
        """How far a label tucks over the card, to show whose it is, short of its bar."""
        return min(2, self.shape.depth // 6 - 3)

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
        for back in (aside, 0, -aside):
            yield from (shape.point(right, back, self.at) for right in (flank, -flank))
        yield shape.point(0, -rear, self.at)

    def pins(self, radius: int) -> list[Point]:
        """List the spots for a star, the furthest inside first."""
        return [at for inset in (radius, 0, -radius) for at in self.shape.corners(inset, self.at)]

    def spare(self) -> list[Point]:
        """List the spots on the card itself that a label with nowhere else to go may cover."""
        x, y = self.face.emblem_at
        return [self.offset((x * far, y * far)) for far in (1, 1.3, 1.7) if self.face.emblem]

    def draw(self, image: Image.Image) -> None:
        token, shape = self.token, self.shape
        fill, ink, _ = theme.livery(token.side)
        hidden = token.number is None
        pale = hidden or token.routing
        self._lay(image, Dress(token.side, pale, hidden))
        ink = theme.mix(fill, INK, 0.7) if pale else ink
        if self.marked:
            self._mark(image, ink)
        if shape.gauge:
            start, end = (self.offset(each) for each in _gauge_ends(shape, *self._gauge))
            # Few lengths mean few strokes to keep, and a unit that is not gone keeps a sliver.
            share = math.ceil(_NOTCHES * token.strength / max(1, token.max_strength)) / _NOTCHES
            brush.bar(image, start, end, shape.gauge, share, INK)

    def _lay(self, image: Image.Image, dress: Dress) -> None:
        bodies.lay(image, self.at, self.shape, dress, self.token.ranks)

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
