"""What a line chart shows."""

from dataclasses import dataclass

from bot.core.scene.base import Scene

MOMENT_LIMIT = 6


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    points: tuple[tuple[float, int], ...]
    """Its values, each with its time, in order of time. There is at least one."""
    style: int = 0
    """Which of the sides' colours it has, with a dash and a shape of that colour's own."""


@dataclass(frozen=True, slots=True)
class Plot:
    """Up to four series on one scale."""

    title: str
    series: tuple[Series, ...]


@dataclass(frozen=True, slots=True)
class Moment:
    at: float
    text: str


@dataclass(frozen=True, slots=True)
class ChartScene(Scene):
    """One or two plots, one above the other, over the same stretch of time."""

    title: str
    status: str
    clock: str
    """What time is counted in, such as "Round"."""
    plots: tuple[Plot, ...]
    moments: tuple[Moment, ...] = ()
    """In order of time. The first `MOMENT_LIMIT` are numbered on the chart and told below it."""
