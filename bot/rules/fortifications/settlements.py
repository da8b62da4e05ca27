"""The eight sizes of settlement."""

from dataclasses import dataclass
from enum import StrEnum

from bot.rules.fortifications.walls import WallKind


class Size(StrEnum):
    THORP = "thorp"
    HAMLET = "hamlet"
    VILLAGE = "village"
    SMALL_TOWN = "small town"
    LARGE_TOWN = "large town"
    SMALL_CITY = "small city"
    LARGE_CITY = "large city"
    METROPOLIS = "metropolis"


@dataclass(frozen=True, slots=True)
class Settlement:
    """The figures of one size. Money is in gold pieces."""

    least: int
    """The smallest population of this size."""
    wall: WallKind | None
    holds_out: int
    """The months that it lasts under blockade."""
    starves: int
    """The percentage of its people that each of those months costs."""
    sack: int
    income: int
    """For a month."""
    public_works: int
    """The price of 1% of growth."""
    founding: int
    founding_months: int


SIZES = {
    Size.THORP: Settlement(20, None, 1, 0, 400, 120, 20, 240, 1),
    Size.HAMLET: Settlement(81, None, 1, 0, 1_000, 300, 50, 600, 1),
    Size.VILLAGE: Settlement(401, None, 1, 0, 2_000, 600, 100, 1_200, 1),
    Size.SMALL_TOWN: Settlement(901, WallKind.SMALL_TOWN, 6, 13, 8_000, 2_400, 400, 4_800, 2),
    Size.LARGE_TOWN: Settlement(2_001, WallKind.LARGE_TOWN, 12, 6, 30_000, 9_000, 1_500, 18_000, 3),
    Size.SMALL_CITY: Settlement(
        5_001, WallKind.SMALL_CITY, 24, 3, 150_000, 45_000, 7_500, 90_000, 4
    ),
    Size.LARGE_CITY: Settlement(
        12_001, WallKind.LARGE_CITY, 36, 2, 400_000, 120_000, 20_000, 240_000, 5
    ),
    Size.METROPOLIS: Settlement(
        25_001, WallKind.METROPOLIS, 48, 1, 1_000_000, 300_000, 50_000, 600_000, 6
    ),
}


def size_of(population: int) -> Size:
    """Give the size that a population makes. Too few for a thorp still count as one."""
    reached = [size for size, figures in SIZES.items() if population >= figures.least]
    return reached[-1] if reached else Size.THORP
