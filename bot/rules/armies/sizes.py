"""The sizes of armies, and the ladder of challenge ratings that they climb."""

from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

FRACTIONS = tuple(Fraction(1, part) for part in (8, 6, 4, 3, 2))
"""The rungs below CR 1."""


class Blow(NamedTuple):
    """What a kingdom loses with an army."""

    economy: int
    loyalty: int
    stability: int


class ArmySize(StrEnum):
    FINE = "fine"
    DIMINUTIVE = "diminutive"
    TINY = "tiny"
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    HUGE = "huge"
    GARGANTUAN = "gargantuan"
    COLOSSAL = "colossal"

    @classmethod
    def holding(cls, soldiers: int) -> "ArmySize":
        """Give the size nearest to a head count."""
        return min(cls, key=lambda size: abs(size.soldiers - soldiers))

    @property
    def soldiers(self) -> int:
        return _SIZES[self][0]

    @property
    def modifier(self) -> Fraction:
        """What multiplies its resources' costs. It is also the manpower that the army takes."""
        return Fraction(self.soldiers, ArmySize.MEDIUM.soldiers)

    @property
    def blow(self) -> Blow:
        return _SIZES[self][1]

    @property
    def rank(self) -> int:
        """How many sizes it is above Medium."""
        return _RANKS[self]

    def shifted(self, sizes: int) -> "ArmySize | None":
        return next((size for size in ArmySize if size.rank == self.rank + sizes), None)


_SIZES = {
    ArmySize.FINE: (1, Blow(0, 0, 0)),
    ArmySize.DIMINUTIVE: (10, Blow(0, 1, 0)),
    ArmySize.TINY: (25, Blow(1, 1, 0)),
    ArmySize.SMALL: (50, Blow(1, 1, 1)),
    ArmySize.MEDIUM: (100, Blow(2, 2, 2)),
    ArmySize.LARGE: (200, Blow(3, 2, 2)),
    ArmySize.HUGE: (500, Blow(4, 2, 2)),
    ArmySize.GARGANTUAN: (1000, Blow(4, 2, 3)),
    ArmySize.COLOSSAL: (2000, Blow(4, 3, 3)),
}
_RANKS = {size: rank for rank, size in enumerate(ArmySize, -4)}


@lru_cache(maxsize=1024)
def ladder(cr: float, size: ArmySize = ArmySize.MEDIUM) -> Fraction:
    """Give the army CR of such creatures, two rungs for each size. Below 1/8 it is 0: no army."""
    rungs = (*FRACTIONS, *map(Fraction, range(1, int(cr) + 11)))
    rung = min(range(len(rungs)), key=lambda each: abs(rungs[each] - cr)) + 2 * size.rank
    return rungs[rung] if rung >= 0 else Fraction(0)
