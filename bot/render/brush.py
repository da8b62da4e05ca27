"""Smooth shapes. Pillow's are jagged, so each is drawn large once, shrunk, and then stamped."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Self

from PIL import Image, ImageDraw

from bot.core.grid import Point
from bot.render import cache, theme
from bot.render.theme import Colour

Paint = int | tuple[int, ...]
Box = tuple[int, int, int, int]
CUT = 0
"""The paint that cuts a hole in a mask."""
_PIECE = 32


class Stamp(NamedTuple):
    """A mask or a coloured sprite, and where its corner lies from the spot that it marks."""

    image: Image.Image
    left: int
    top: int

    @classmethod
    def trimmed(cls, image: Image.Image, x: int, y: int) -> Self:
        """Cut an image down to what is drawn on it, to mark the given pixel."""
        box = image.getbbox() or (0, 0, 1, 1)
        return cls(image.crop(box), box[0] - x, box[1] - y)

    def copy(self) -> Self:
        """Give one to draw on, since the original may be in a cache."""
        return self._replace(image=self.image.copy())

    def box(self, at: Point) -> Box:
        x, y = round(at[0]) + self.left, round(at[1]) + self.top
        width, height = self.image.size
        return x, y, x + width, y + height

    def put(self, onto: Image.Image, at: Point, colour: Paint | None = None) -> None:
        """Stamp a mask in the given colour, or a sprite in its own."""
        # A map takes hundreds of stamps, and the checks in Image.paste would double their cost.
        pixels, x, y = self.image.im, round(at[0]) + self.left, round(at[1]) + self.top
        width, height = pixels.size
        onto.im.paste(pixels if colour is None else colour, (x, y, x + width, y + height), pixels)


class Pen:
    """Draws on an image in coordinates of its own: pixel = origin + zoom * point."""

    def __init__(self, image: Image.Image, origin: Point, zoom: float = 1) -> None:
        self._draw = ImageDraw.Draw(image, "RGBA" if image.mode == "RGB" else None)
        self._origin, self._zoom = origin, zoom

    def _pixels(self, points: Iterable[Point]) -> list[Point]:
        left, top = self._origin
        return [(left + x * self._zoom, top + y * self._zoom) for x, y in points]

    def polygon(self, points: Iterable[Point], paint: Paint = 255) -> None:
        self._draw.polygon(self._pixels(points), paint)

    def disc(self, at: Point, radius: float, paint: Paint = 255) -> None:
        self._draw.circle(self._pixels([at])[0], max(0, radius * self._zoom - 0.5), paint)

    def line(self, points: list[Point], width: float, paint: Paint = 255) -> None:
        self._draw.line(self._pixels(points), paint, max(1, round(width * self._zoom)))
        for point in points:
            self.disc(point, width / 2, paint)

    def plate(self, width: float, height: float, radius: float, paint: Paint) -> None:
        """Draw a rounded rectangle about the origin."""
        (left, top), (right, bottom) = self._pixels(
            [(-width / 2, -height / 2), (width / 2, height / 2)]
        )
        self._draw.rounded_rectangle((left, top, right - 1, bottom - 1), radius * self._zoom, paint)


Figure = Callable[[Pen], None]


class Sketch(Pen):
    """A stamp in the making. It reaches so many pixels across and down from its middle."""

    _ZOOM = 3

    def __init__(self, mode: str, across: float, down: float, unit: float = 1) -> None:
        self._reach = math.ceil(across), math.ceil(down)
        x, y = (reach * self._ZOOM for reach in self._reach)
        self._image = Image.new(mode, (2 * x, 2 * y))
        super().__init__(self._image, (x, y), self._ZOOM * unit)

    def finish(self) -> Stamp:
        return Stamp.trimmed(self._image.reduce(self._ZOOM), *self._reach)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def turned(points: Iterable[Point], degrees: float) -> list[Point]:
    """Turn points clockwise about the origin."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in points]


def path(numbers: str) -> list[Point]:
    """Read points that are written as "0,-50 20,-42"."""
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in numbers.split())]


def flipped(points: list[Point]) -> list[Point]:
    return [(-x, y) for x, y in reversed(points)]


def mirrored(numbers: str) -> list[Point]:
    """Make a whole outline from its right half."""
    return path(numbers) + flipped(path(numbers))


def spikes(count: int, outer: float, inner: float) -> list[Point]:
    radii = enumerate((outer, inner) * count)
    return [turned([(0, -radius)], step * 180 / count)[0] for step, radius in radii]


def hexagon(height: float, at: Point = (0, 0)) -> list[Point]:
    """List the corners of a flat-topped hexagon, clockwise from the west."""
    (x, y), half, side = at, height / 2, height / math.sqrt(12)
    corners = (-2, 0), (-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1)
    return [(x + across * side, y + down * half) for across, down in corners]


def arc(centre: Point, radius: float, start: int, end: int) -> Iterator[Point]:
    """Trace part of a circle, in degrees clockwise from east."""
    for angle in map(math.radians, range(start, end + 1, 10)):
        yield centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


@cache.small
def _stroke(across: int, down: int, width: int) -> Stamp:
    x, y = across // 2, down // 2
    sketch = Sketch("L", abs(x) + width + 1, abs(y) + width + 1)
    sketch.line([(-x, -y), (across - x, down - y)], width)
    image, left, top = sketch.finish()
    return Stamp(image, left + x, top + y)


def line(image: Image.Image, start: Point, end: Point, width: int, colour: Colour) -> None:
    """Draw a line with round ends. A long slant repeats one short stroke, of which few differ."""
    across, down = round(end[0] - start[0]), round(end[1] - start[1])
    length = math.hypot(across, down)
    if length <= _PIECE or not (across and down):
        _stroke(across, down, width).put(image, start, colour)
        return
    x, y = round(across * _PIECE / length), round(down * _PIECE / length)
    piece, last, steps = _stroke(x, y, width), (end[0] - x, end[1] - y), int(length // _PIECE)
    for step in range(steps + 1):
        piece.put(image, between(start, last, step / steps), colour)


def block(image: Image.Image, box: Box, colour: Colour) -> None:
    """Fill a box, without the checks in Image.paste."""
    image.im.paste(colour, box)


def _strip(image: Image.Image, start: Point, end: Point, width: int, colour: Colour) -> None:
    """Draw a line, as a plain block if it is level or upright, since that needs no mask."""
    (left, top), (right, bottom), half = map(round, start), map(round, end), width // 2
    if top != bottom and left != right:
        line(image, start, end, width, colour)
    else:
        top, bottom = sorted((top, bottom))
        block(image, (left - half, top - half, right + half, bottom + half), colour)


def bar(
    image: Image.Image, start: Point, end: Point, width: int, share: float, track: Colour
) -> None:
    """Draw a strength bar from the left. Its length tells the share, and its colour repeats it."""
    _strip(image, start, end, width, track)
    if share > 0:
        _strip(image, start, between(start, end, min(1, share)), width, theme.health(share))


@cache.small
def plate(width: int, height: int, radius: int, fill: Colour, edge: Colour) -> Stamp:
    """Make a rounded plate to write on."""
    sketch = Sketch("RGBA", width / 2, height / 2)
    sketch.plate(width, height, radius, edge)
    sketch.plate(width - 4, height - 4, radius - 2, fill)
    return sketch.finish()
