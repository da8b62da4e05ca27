"""Smooth shapes. Pillow's are jagged, so each is drawn large once, shrunk, and then stamped."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.core.grid import Point
from bot.render import theme
from bot.render.cache import kept
from bot.render.theme import Colour

Paint = int | tuple[int, ...]
Box = tuple[int, int, int, int]


class Stamp(NamedTuple):
    """A mask or a coloured sprite, and where its corner lies from the spot that it marks."""

    image: Image.Image
    left: int
    top: int

    def box(self, at: Point) -> Box:
        x, y = round(at[0]) + self.left, round(at[1]) + self.top
        return x, y, x + self.image.width, y + self.image.height

    def put(self, onto: Image.Image, at: Point, colour: Paint | None = None) -> None:
        """Stamp a mask in the given colour, or a sprite in its own."""
        onto.paste(self.image if colour is None else colour, self.box(at), self.image)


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


class Sketch(Pen):
    """A stamp in the making. It reaches so many pixels across and down from its middle."""

    _ZOOM = 3

    def __init__(self, mode: str, across: float, down: float, unit: float = 1) -> None:
        self._reach = math.ceil(across), math.ceil(down)
        x, y = (reach * self._ZOOM for reach in self._reach)
        self._image = Image.new(mode, (2 * x, 2 * y))
        super().__init__(self._image, (x, y), self._ZOOM * unit)

    def finish(self) -> Stamp:
        image = self._image.reduce(self._ZOOM)
        box = image.getbbox() or (0, 0, 1, 1)
        return Stamp(image.crop(box), box[0] - self._reach[0], box[1] - self._reach[1])


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def turned(points: Iterable[Point], degrees: float) -> list[Point]:
    """Turn points clockwise about the origin."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in points]


def arc(centre: Point, radius: float, start: int, end: int) -> Iterator[Point]:
    """Trace part of a circle, in degrees clockwise from east."""
    for angle in map(math.radians, range(start, end + 1, 10)):
        yield centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


@kept(megabytes=8)
def _stroke(across: int, down: int, width: int) -> Stamp:
    sketch = Sketch("L", abs(across) + width, abs(down) + width)
    sketch.line([(0, 0), (across, down)], width)
    return sketch.finish()


def line(image: Image.Image, start: Point, end: Point, width: int, colour: Colour) -> None:
    """Draw a line with round ends, in short pieces so that a long slant needs no large mask."""
    x, y = round(start[0]), round(start[1])
    pieces = int(min(abs(end[0] - x), abs(end[1] - y))) // 48 + 1
    for piece in range(1, pieces + 1):
        far_x, far_y = map(round, between(start, end, piece / pieces))
        _stroke(far_x - x, far_y - y, width).put(image, (x, y), colour)
        x, y = far_x, far_y


def bar(
    image: Image.Image, start: Point, end: Point, width: int, share: float, track: Colour
) -> None:
    """Draw a strength bar. Its length tells the share, and its colour only repeats that."""
    line(image, start, end, width, track)
    if share > 0:
        line(image, start, between(start, end, min(1, share)), width, theme.health(share))


@kept(megabytes=4)
def plate(width: int, height: int, radius: int, fill: Colour, edge: Colour) -> Stamp:
    """Make a rounded plate to write on."""
    sketch = Sketch("RGBA", width / 2, height / 2)
    sketch.plate(width, height, radius, edge)
    sketch.plate(width - 4, height - 4, radius - 2, fill)
    return sketch.finish()
