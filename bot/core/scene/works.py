"""What a map shows of walls, ladders and siege engines."""

from dataclasses import dataclass

from bot.core.grid import Facing, Point

Box = tuple[int, int, int, int]
"""The left, top, right and bottom squares."""


@dataclass(frozen=True, slots=True)
class Masonry:
    """A section of wall, or a gate."""

    box: Box
    outward: Facing
    share: float
    """What is left of its hit points. At 0 it is a breach."""
    wooden: bool = False
    gate: bool = False


@dataclass(frozen=True, slots=True)
class Ramp:
    """An embankment, and its height as a share of the wall's."""

    box: Box
    outward: Facing
    share: float


@dataclass(frozen=True, slots=True)
class Ladders:
    """The middle of a card's front, which lies against a wall, and its width in squares."""

    at: Point
    width: int
    facing: Facing


@dataclass(frozen=True, slots=True)
class Machine:
    """Engines of one kind, such as "ballista", that stand together."""

    kind: str
    at: Point
    share: float
    count: int = 1
    side: int | None = None
    """None if nobody crews them."""
    disabled: bool = False


@dataclass(frozen=True, slots=True)
class Works:
    masonry: tuple[Masonry, ...] = ()
    ramps: tuple[Ramp, ...] = ()
    ladders: tuple[Ladders, ...] = ()
    machines: tuple[Machine, ...] = ()
    words: str = ""
    """The same in a sentence or two, for those who cannot see the picture."""
