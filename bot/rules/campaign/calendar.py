"""A year of twelve months of thirty days, which starts with the spring."""

from typing import NamedTuple

from bot.rules.hosts.hardship import Season

MONTH = 30
SEASON = 3 * MONTH
YEAR = 4 * SEASON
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

    def opens(self, season: Season) -> bool:
        return self.days % YEAR == start_of(season)

    def __str__(self) -> str:
        return f"day {self.days % MONTH + 1} of {self.month}"


def start_of(season: Season) -> int:
    return _SEASONS.index(season) * SEASON
