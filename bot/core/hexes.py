"""Flat-topped hexes, named like squares. Columns B, D, F and so on sit half a hex lower."""

from functools import lru_cache

from bot.core.grid import Facing, Square

WAYS = tuple(way for way in Facing if way not in (Facing.EAST, Facing.WEST))


def step(at: Square, way: Facing) -> Square:
    east, south = way.step
    return Square(at.x + east, at.y + (at.x % 2 + min(south, 0) if east else south))


@lru_cache(maxsize=16384)
def neighbours(at: Square) -> tuple[Square, ...]:
    """List the six hexes around one, clockwise from north, on the field or not."""
    return tuple(step(at, way) for way in WAYS)


def distance(a: Square, b: Square) -> int:
    (x, y), (far_x, far_y) = a, b
    across = far_x - x
    down = far_y - far_x // 2 - y + x // 2
    return (abs(across) + abs(down) + abs(across + down)) // 2


def within(at: Square, reach: int) -> tuple[Square, ...]:
    """List the other hexes that lie no further than this."""
    if reach == 1:
        return neighbours(at)
    span = range(-reach, reach + 1)
    box = (Square(at.x + x, at.y + y) for x in span for y in span)
    return tuple(each for each in box if 0 < distance(at, each) <= reach)
