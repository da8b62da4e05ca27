"""The picture of a forecast: how often, how soon and at what cost each side wins."""

from dataclasses import dataclass

from bot.core.scene.base import Scene


@dataclass(frozen=True, slots=True)
class Chance:
    """A share of the playouts, and the ends of its 95% margin."""

    share: float
    low: float
    high: float

    @property
    def margin(self) -> str:
        return f"{self.low * 100:.0f}–{self.high:.0%}"

    def __str__(self) -> str:
        return f"{self.share:.0%} ({self.margin})"


@dataclass(frozen=True, slots=True)
class Spread:
    """A median, and the range that holds nine playouts in ten."""

    median: int = 0
    low: int = 0
    high: int = 0


@dataclass(frozen=True, slots=True)
class Prospect:
    """One way for a battle to end: a side's victory or, with no side, a draw."""

    name: str
    side: int | None
    chance: Chance
    lengths: tuple[int, ...]
    """The rounds of each playout that ended this way."""
    soldiers: int = 0
    losses: Spread = Spread()
    """The soldiers that the side loses, whoever wins."""


@dataclass(frozen=True, slots=True)
class ForecastScene(Scene):
    title: str
    playouts: int
    wanted: int
    sides: tuple[Prospect, ...]
    draw: Prospect
    length: Spread
    begun: bool = False
    """Whether rounds have been played, which the lengths leave out."""

    @property
    def prospects(self) -> tuple[Prospect, ...]:
        return *self.sides, self.draw
