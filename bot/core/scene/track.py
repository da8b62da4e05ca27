"""The picture of a battle without armies: its Field Events along a road."""

from dataclasses import dataclass
from enum import StrEnum

from bot.core.scene.base import Scene


class Stage(StrEnum):
    AHEAD = "ahead"
    OPEN = "open"
    WON = "won"
    LOST = "lost"
    PASSED = "passed"
    """Declined, or left behind with no outcome."""


@dataclass(frozen=True, slots=True)
class Stop:
    """A Field Event on the track. One that is still ahead has no title."""

    title: str
    stage: Stage
    heroes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class TrackHero:
    name: str
    events: int
    luck: int | None = None
    post: str = ""


@dataclass(frozen=True, slots=True)
class TrackScene(Scene):
    """The progress of a battle without armies, toward its Final Confrontation."""

    title: str
    status: str
    stops: tuple[Stop, ...]
    final: Stage
    complications: int
    tide: int
    """Successes minus failures."""
    heroes: tuple[TrackHero, ...] = ()

    @property
    def met(self) -> list[tuple[int, Stop]]:
        """The stops that the heroes have come to, with their numbers."""
        return [(n, stop) for n, stop in enumerate(self.stops, 1) if stop.stage is not Stage.AHEAD]
