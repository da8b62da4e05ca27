"""What the ground does to a card."""

from collections.abc import Callable, Iterable
from copy import copy
from functools import lru_cache
from operator import itemgetter

from bot.core.battlefield import Battlefield, Terrain
from bot.core.cards import STRIDE, Card, cell
from bot.core.grid import Facing

DIFFICULT = frozenset({Terrain.ROUGH, Terrain.FOREST, Terrain.WATER, Terrain.FORD})
HEIGHTS: dict[str, int] = {Terrain.HILL: 1, Terrain.HILLTOP: 2}


@lru_cache(maxsize=16)
def _letters(rows: tuple[str, ...], walls: tuple[int, ...]) -> str:
    letters = bytearray("".join(row.ljust(STRIDE) for row in rows).encode())
    letters = letters.replace(Terrain.BUILDING.encode(), Terrain.CRAG.encode())
    for each in walls:
        if 0 <= each < len(letters):
            letters[each] = ord(Terrain.CRAG)
    return letters.decode()


@lru_cache(maxsize=2048)
def _reader(card: Card) -> Callable[[str], Iterable[str]]:
    return itemgetter(*card.cells)


class Ground:
    """A field's terrain letters, by cell. A building or a wall is as good as a crag."""

    def __init__(self, field: Battlefield, walls: Iterable[int] = ()) -> None:
        self.width, self.height = field.width, field.height
        self.letters = _letters(field.rows, tuple(walls))

    def without(self, kinds: Iterable[Terrain]) -> "Ground":
        """Give the field as it is to a creature for which these kinds are open ground."""
        ground = copy(self)
        ground.letters = self.letters.translate({ord(kind): Terrain.OPEN for kind in kinds})
        return ground

    def holds(self, card: Card) -> bool:
        left, top, right, bottom = card.box
        return left >= 0 and top >= 0 and right < self.width and bottom < self.height

    def under(self, card: Card) -> set[str]:
        """Give each kind of ground that a card covers. Off the map is as good as a crag."""
        if not self.holds(card):
            return {Terrain.CRAG}
        return set(_reader(card)(self.letters))

    def cost(self, card: Card) -> int | None:
        """Give the cost of a square of movement that ends here, or None if none can."""
        kinds = self.under(card)
        return None if Terrain.CRAG in kinds else 1 if DIFFICULT.isdisjoint(kinds) else 2

    def at(self, card: Card) -> str:
        """Give the ground that a card fights on, which is that of its centre square."""
        return self.letters[cell(card.x, card.y)]

    def elevation(self, card: Card) -> int:
        return HEIGHTS.get(self.at(card), 0)

    def to_edge(self, card: Card, edge: Facing) -> int:
        """Count the squares between a card and an edge of the field."""
        left, top, right, bottom = card.box
        return (top, self.width - 1 - right, self.height - 1 - bottom, left)[edge.eighths // 2]
