"""Unit cards on a square grid: what they cover, what they touch and how far apart they are."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import product
from math import sqrt
from typing import Annotated, NamedTuple

from pydantic import Field

from bot.core.battlefield import SIDE_LIMIT
from bot.core.grid import Facing, Point, Square, distance
from bot.core.scene import Pose

Offset = tuple[int, int]

STRIDE = 512
"""Wider than any field, so that a cell just past one edge never lands on the other."""

_NUDGES = sorted(
    ((x, y) for x, y in product(range(-2, 3), repeat=2) if distance((0, 0), (x, y)) <= 2),
    key=lambda by: by[0] ** 2 + by[1] ** 2,
)
_remembered = lru_cache(maxsize=2048)
"""It holds more cards than a battle can, or a look at each in turn would find none of them."""


def cell(x: int, y: int) -> int:
    """Number a square. Indexes use these numbers, because a card moves by adding one to them."""
    return y * STRIDE + x


class Face(StrEnum):
    """Listed from best to worst for the defender."""

    FRONT = "front"
    FLANK = "flank"
    REAR = "rear"


@dataclass(frozen=True, slots=True, eq=False)
class Shape:
    """The footprint of one size and facing, as offsets from the card's centre square."""

    squares: tuple[Offset, ...]
    outline: tuple[Offset, ...]
    front_rank: tuple[Offset, ...]
    faces: Mapping[Offset, Face]
    """The ring of squares that touch the card, each with the face that it touches."""
    front: tuple[Offset, ...]
    """The part of the ring that the front touches, from left to right."""
    box: tuple[int, int, int, int]
    """The left, top, right and bottom squares."""
    middle: Point
    cells: tuple[int, ...]
    ring_cells: tuple[int, ...]
    front_cells: tuple[int, ...]


def _project(offset: Offset, facing: Facing) -> Offset:
    """Restate an offset as (ahead, to the right). Aslant, these count diagonal lines."""
    (x, y), (east, south) = offset, facing.step
    return x * east + y * south, y * east - x * south


def _footprint(width: int, depth: int, facing: Facing) -> list[Offset]:
    # Opposite facings share their squares, so there is always room to turn about.
    axis = Facing.NORTH.turned(0 if width == depth else facing.eighths % 4)
    scale = sqrt(2) if axis.eighths % 2 else 1
    ranks, files = _centred(round(depth * scale)), _centred(round(width * scale))
    reach = range(-max(width, depth), max(width, depth) + 1)
    spots = ((offset, _project(offset, axis)) for offset in product(reach, reach))
    return [(x, y) for (x, y), (ahead, right) in spots if ahead in ranks and right in files]


def _centred(length: int) -> range:
    return range(-((length - 1) // 2), length // 2 + 1)


def _touching(offsets: set[Offset]) -> set[Offset]:
    return {(x + way.step[0], y + way.step[1]) for x, y in offsets for way in Facing} - offsets


@lru_cache(maxsize=512)
def shape(width: int, depth: int, facing: Facing) -> Shape:
    squares = _footprint(width, depth, facing)
    ring = sorted(_touching(set(squares)), key=lambda offset: _project(offset, facing)[::-1])
    aheads, rights = zip(*(_project(offset, facing) for offset in squares), strict=True)
    first, last, left, right = max(aheads), min(aheads), min(rights), max(rights)

    def face(ahead: int, across: int) -> Face:
        if width == depth or ahead > first:
            return Face.FRONT
        return Face.REAR if ahead < last and left <= across <= right else Face.FLANK

    faces = {offset: face(*_project(offset, facing)) for offset in ring}
    front = [offset for offset in ring if faces[offset] is Face.FRONT]
    xs, ys = zip(*squares, strict=True)
    return Shape(
        squares=tuple(squares),
        outline=tuple(sorted(_touching(set(ring)).intersection(squares))),
        front_rank=tuple(sorted(_touching(set(front)).intersection(squares))),
        faces=faces,
        front=tuple(front),
        box=(min(xs), min(ys), max(xs), max(ys)),
        middle=(sum(xs) / len(xs) + 0.5, sum(ys) / len(ys) + 0.5),
        cells=tuple(cell(*offset) for offset in squares),
        ring_cells=tuple(cell(*offset) for offset in ring),
        front_cells=tuple(cell(*offset) for offset in front),
    )


class Card(NamedTuple):
    """A card by its centre square. A square card is a miniature, which is all front."""

    x: Annotated[int, Field(ge=0, lt=SIDE_LIMIT)]
    y: Annotated[int, Field(ge=0, lt=SIDE_LIMIT)]
    facing: Facing
    width: Annotated[int, Field(ge=1, le=60)]
    depth: Annotated[int, Field(ge=1, le=15)]

    @property
    def miniature(self) -> bool:
        return self.width == self.depth

    # A round asks for these thousands of times, and a cache answers without running any Python.
    @property
    @_remembered
    def at(self) -> Square:
        return Square(self.x, self.y)

    @property
    @_remembered
    def shape(self) -> Shape:
        return shape(self.width, self.depth, self.facing)

    @property
    @_remembered
    def cells(self) -> Sequence[int]:
        return self._placed(self.shape.cells)

    @property
    @_remembered
    def ring(self) -> Sequence[int]:
        """The cells that touch the card, corners included."""
        return self._placed(self.shape.ring_cells)

    @property
    @_remembered
    def front(self) -> Sequence[int]:
        """The cells that touch its front, corners included."""
        return self._placed(self.shape.front_cells)

    @property
    @_remembered
    def box(self) -> tuple[int, int, int, int]:
        left, top, right, bottom = self.shape.box
        return self.x + left, self.y + top, self.x + right, self.y + bottom

    @property
    @_remembered
    def centre(self) -> Point:
        east, south = self.shape.middle
        return self.x + east, self.y + south

    @property
    @_remembered
    def pose(self) -> Pose:
        return Pose(self.centre, self.width, self.depth, self.facing)

    def _placed(self, offsets: tuple[int, ...]) -> list[int]:
        origin = cell(self.x, self.y)
        return [origin + offset for offset in offsets]

    def shifted(self, east: int, south: int) -> "Card":
        return Card(self.x + east, self.y + south, self.facing, self.width, self.depth)

    def turned_to(self, facing: Facing) -> "Card":
        return Card(self.x, self.y, facing, self.width, self.depth)

    def nudged(self) -> Iterator["Card"]:
        """Give this card and its shifts of up to two squares, the least shifted first."""
        return (self.shifted(*by) for by in _NUDGES)

    def bearing(self, square: tuple[int, int]) -> Offset:
        """Say how far ahead of the centre a square lies, and how far to the right."""
        return _project((square[0] - self.x, square[1] - self.y), self.facing)

    @_remembered
    def frontage(self, other: "Card") -> int:
        """Count the other card's squares that this one's front touches."""
        return _frontage(self.shape, other.shape, other.x - self.x, other.y - self.y)

    def in_contact(self, other: "Card") -> bool:
        return bool(self.frontage(other) or other.frontage(self))

    @_remembered
    def face_struck_by(self, attacker: "Card") -> Face:
        """Name the face that the attacker's front touches most. A tie favours the defender."""
        faces, east, south = self.shape.faces, attacker.x - self.x, attacker.y - self.y
        touched = Counter(faces.get((x + east, y + south)) for x, y in attacker.shape.front_rank)
        return max(Face, key=touched.__getitem__)

    @_remembered
    def gap(self, other: "Card") -> int:
        """Measure between the nearest squares, so cards that touch are 1 apart."""
        if self.facing.eighths % 2 or other.facing.eighths % 2:
            return _slanted_gap(self.shape, other.shape, other.x - self.x, other.y - self.y)
        return _box_gap(self.box, other.box)

    def within(self, squares: int, other: "Card") -> bool:
        apart = distance(self[:2], other[:2])
        if apart > squares + self.width + other.width:
            return False
        return apart <= squares or self.gap(other) <= squares

    @_remembered
    def line_to(self, other: "Card") -> Sequence[int]:
        """List the cells on the way from this card's centre to the other's."""
        east, south = other.x - self.x, other.y - self.y
        length = max(abs(east), abs(south))
        return [
            cell(self.x + round(east * i / length), self.y + round(south * i / length))
            for i in range(1, length)
        ]


def _box_gap(a: tuple[int, int, int, int], b: tuple[int, int, int, int]) -> int:
    return distance((0, 0), (max(0, a[0] - b[2], b[0] - a[2]), max(0, a[1] - b[3], b[1] - a[3])))


@lru_cache(maxsize=8192)
def _frontage(a: Shape, b: Shape, east: int, south: int) -> int:
    return len({(x - east, y - south) for x, y in a.front}.intersection(b.outline))


@lru_cache(maxsize=8192)
def _slanted_gap(a: Shape, b: Shape, east: int, south: int) -> int:
    """Try only the pairs of squares whose distance from the other's box leaves them a chance."""
    left, top, right, bottom = b.box
    box = (left + east, top + south, right + east, bottom + south)
    best = distance((0, 0), (east, south))
    for least, x, y in sorted((_box_gap((x, y, x, y), box), x, y) for x, y in a.outline):
        if least >= best:
            break
        best = min(best, *[distance((x - east, y - south), other) for other in b.outline])
    return best
