"""The scale of the grid, and how large a card a unit needs."""

from math import ceil, sqrt
from typing import Annotated

from pydantic import Field

from bot.core.cards import Card
from bot.core.errors import Refusal
from bot.core.grid import Facing
from bot.core.soldier import Size, Soldier

FEET_PER_SQUARE = 10
Squares = Annotated[int, Field(ge=0, le=100)]

MOST_MERGED_CARDS = 50
CARD_SIZES = ((3, 2), (4, 3), (6, 3))
"""Width and depth, smallest first."""
CAPACITIES = {
    # The most soldiers on a miniature, and then on each of the card sizes.
    Size.SMALL: (5, 33, 66, 100),
    Size.MEDIUM: (5, 33, 66, 100),
    Size.LARGE: (5, 16, 33, 50),
    Size.HUGE: (5, 8, 16, 25),
    Size.GARGANTUAN: (1, 4, 7, 10),
    Size.COLOSSAL: (1, 2, 3, 5),
}
MINIATURE_SPANS = {Size.HUGE: 2, Size.GARGANTUAN: 2, Size.COLOSSAL: 3}


def squares(feet: int) -> int:
    return max(1, feet // FEET_PER_SQUARE) if feet else 0


def capacities(size: Size, mounted: bool, chariot: bool = False) -> tuple[int, ...]:
    least = Size.HUGE if chariot else Size.LARGE if mounted else size
    return CAPACITIES[max(size, least, key=lambda each: each.modifier)]


def card_for(count: int, size: Size, mounted: bool, chariot: bool = False) -> Card:
    """Give a card that holds this many, not yet placed. Past one full card, cards merge."""
    limits = capacities(size, mounted, chariot)
    most = limits[-1] * MOST_MERGED_CARDS
    if not 1 <= count <= most:
        raise Refusal(f"A unit of these troops has 1 to {most:,} soldiers, not {count:,}.")
    span = MINIATURE_SPANS.get(size, 1)
    for capacity, (width, depth) in zip(limits, [(span, span), *CARD_SIZES], strict=True):
        if count <= capacity:
            return Card(0, 0, Facing.NORTH, width, depth)
    cards = ceil(count / capacity)
    ranks = round(sqrt(cards / 2))
    return Card(0, 0, Facing.NORTH, width * ceil(cards / ranks), depth * ranks)


def usual_count(soldier: Soldier) -> int:
    """Give the troop's own usual number, or else as many as fill one card."""
    mount = soldier.mount
    chariot = bool(mount and mount.chariot)
    return soldier.count or capacities((mount or soldier).size, mount is not None, chariot)[-1]
