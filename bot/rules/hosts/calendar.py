"""A year of twelve months of thirty days, which starts with the spring."""

from enum import StrEnum
from typing import NamedTuple

WEEK = 7
MONTH = 30
SEASON = 3 * MONTH
YEAR = 4 * SEASON


class Season(StrEnum):
    SPRING = "spring"
    SUMMER = "summer"
    AUTUMN = "autumn"
    WINTER = "winter"

    @property
    def cold(self) -> bool:
        return self in (Season.AUTUMN, Season.WINTER)


_SEASONS = tuple(Season)


class Date(NamedTuple):
    days: int
    """Since the first day of year 1."""

    @property
    def season(self) -> Season:
        return _SEASONS[self.days % YEAR // SEASON]

    @property
    def month(self) -> str:
        part = ("early ", "mid", "late ")[self.days % SEASON // MONTH]
        return f"{part}{self.season}, year {self.days // YEAR + 1}"

    @property
    def to_next_month(self) -> int:
        return MONTH - self.days % MONTH

    @property
    def next_month(self) -> "Date":
        return Date(self.days + self.to_next_month)

    def opens(self, season: Season) -> bool:
        return self.days % YEAR == start_of(season)

    def __str__(self) -> str:
        return f"day {self.days % MONTH + 1} of {self.month}"


def start_of(season: Season) -> int:
    return _SEASONS.index(season) * SEASON
