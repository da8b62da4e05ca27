"""Squares, the eight directions between them, and the two ways to lay them out."""

import re
from enum import StrEnum
from math import atan2, pi
from typing import NamedTuple

from bot.core import names
from bot.core.errors import Refusal

Point = tuple[float, float]
"""A spot on the field in squares from its top left corner: the middle of A1 is (0.5, 0.5)."""


class Facing(StrEnum):
    NORTH = "north"
    NORTHEAST = "northeast"
    EAST = "east"
    SOUTHEAST = "southeast"
    SOUTH = "south"
    SOUTHWEST = "southwest"
    WEST = "west"
    NORTHWEST = "northwest"

    @classmethod
    def parse(cls, typed: str) -> "Facing":
        """Read "north east", "North-East" or "NE"."""
        word = names.fold(typed).replace(" ", "")
        return _INITIALS.get(word) or names.find(word, cls, "facing")

    @staticmethod
    def toward(east: float, south: float, every: int = 1) -> "Facing":
        """Give the facing nearest to a direction. With `every` 2, it is one of the main four."""
        angle = atan2(east, -south) if east or south else 0
        return Facing.NORTH.turned(round(angle * 4 / pi / every) * every)

    @property
    def eighths(self) -> int:
        """Eighths of a turn clockwise from north."""
        return _EIGHTHS[self]

    @property
    def step(self) -> tuple[int, int]:
        """One square this way, as (east, south)."""
        return _STEPS[self]

    def turned(self, eighths: int) -> "Facing":
        return _CLOCKWISE[(_EIGHTHS[self] + eighths) % 8]


_CLOCKWISE = tuple(Facing)
_EIGHTHS = {facing: eighths for eighths, facing in enumerate(Facing)}
_INITIALS = dict(zip(["n", "ne", "e", "se", "s", "sw", "w", "nw"], Facing, strict=True))
_STEPS = dict(
    zip(Facing, [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)], strict=True)
)
_SQUARE = re.compile(r"\s*([A-Z]{1,2})[\s-]*([0-9]{1,4})\s*")


def column_name(x: int) -> str:
    """Name a column, counted from 0: A to Z, then AA, AB."""
    rest, letter = divmod(x, 26)
    return (column_name(rest - 1) if rest else "") + chr(ord("A") + letter)


def is_square(typed: str) -> bool:
    return bool(_SQUARE.fullmatch(typed.upper()))


class Square(NamedTuple):
    """A square counted from 0, so A1 is (0, 0)."""

    x: int
    y: int

    @classmethod
    def parse(cls, typed: str) -> "Square":
        match = _SQUARE.fullmatch(typed.upper())
        if not match:
            raise Refusal(f"“{typed[:60]}” is not a square. Give a column and a row, such as M14.")
        x = 0
        for letter in match[1]:
            x = x * 26 + ord(letter) - ord("A") + 1
        return cls(x - 1, int(match[2]) - 1)

    def __str__(self) -> str:
        return f"{column_name(self.x)}{self.y + 1}"


class Grid(StrEnum):
    """How a field's squares are laid out. As hexes they keep their names and their Points."""

    SQUARES = "squares"
    HEXES = "hexes"

    @property
    def pitch(self) -> float:
        """The distance between columns, where that between rows is 1."""
        return 3**0.5 / 2 if self is Grid.HEXES else 1

    @property
    def overhang(self) -> Point:
        """How far the outer hexes jut out of their columns and rows."""
        return (1 / 6, 1 / 4) if self is Grid.HEXES else (0, 0)

    def centre(self, square: Square) -> Point:
        stagger = square.x % 2 / 2 - 0.25 if self is Grid.HEXES else 0
        return square.x + 0.5, square.y + 0.5 + stagger


def distance(a: tuple[int, int], b: tuple[int, int]) -> int:
    """Count the squares from one to the other, with diagonals costing 1, 2, 1."""
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    return across + down // 2 if across > down else down + across // 2
