"""Where the road runs, and where its stops lie."""

import math
from functools import cache
from typing import NamedTuple

from bot.core.grid import Point
from bot.core.scene import Stage, Stop
from bot.render.brush import arc

WIDTH, HEIGHT = 1320, 520
END = 1020
"""Where the stops end and the banner of the Final Confrontation begins."""

_IN_A_WAVE, _MOST, _GLIMPSED = 8, 21, 2


class Place(NamedTuple):
    at: Point
    above: bool
    """Whether its label goes above it."""


class Route(NamedTuple):
    path: tuple[Point, ...]
    places: tuple[Place, ...]
    radius: int
    """Of a stop's medal."""
    room: int
    """The width of a label."""
    size: int
    """Of a title's letters."""
    stem: int
    """The gap between a medal and its label."""


def window(stops: tuple[Stop, ...]) -> range:
    """Choose the stops to show: all that fit, or the latest played and a glimpse of the next."""
    met = max((n for n, stop in enumerate(stops, 1) if stop.stage is not Stage.AHEAD), default=0)
    end = min(len(stops), max(_MOST, met + _GLIMPSED))
    return range(max(0, end - _MOST), end)


def _wave(count: int) -> Route:
    """Swing the road from side to side, so that each label has the room of two stops."""
    pitch = (END - 24) / (max(count, 2) + 1)
    first = 12 + pitch if count != 1 else END / 2

    def point(x: float) -> Point:
        swing = 34 * min(1, max(0, (END - x) / 90))
        return x, HEIGHT / 2 - swing * math.cos(math.pi * (x - first) / pitch)

    path = tuple(point(x) for x in range(-20, END + 60, 5))
    places = tuple(Place(point(first + n * pitch), n % 2 == 0) for n in range(count))
    radius, size = (46, 36) if count <= 6 else (40, 30)
    return Route(path, places, radius, min(420, int(2 * pitch) - 12), size, stem=16)


def _switchback(count: int) -> Route:
    """Run the road there, back and there again."""
    across, left, right, bend = math.ceil(count / 3), 22, END - 26, 44
    pitch = (right - left - 32) / across
    levels = [42 + 168 * row for row in range(3)]
    path: list[Point] = [(-20, levels[0])]
    for edge, out, top, bottom in ((right, 1, *levels[:2]), (left, -1, *levels[1:])):
        for y, start in ((top + bend, -90), (bottom - bend, 0)):
            path += [
                (edge + out * (x - bend), y + down)
                for x, down in arc((0, 0), bend, start, start + 90)
            ]
    path.append((END + 60, levels[2]))

    places = []
    for n in range(count):
        row, column = divmod(n, across)
        column = across - 1 - column if row == 1 else column
        places.append(Place((left + 16 + (column + 0.5) * pitch, levels[row]), above=False))
    size = 28 if across <= 4 else 25 if across == 5 else 22
    return Route(tuple(path), tuple(places), 31, int(pitch) - 4, size, stem=-2)


@cache
def route(count: int) -> Route:
    return _wave(count) if count <= _IN_A_WAVE else _switchback(count)
