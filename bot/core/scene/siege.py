"""What the picture of a siege shows: the wall from the besiegers' lines, and the works."""

from dataclasses import dataclass
from enum import StrEnum

from bot.core.scene.base import Scene


class Harbour(StrEnum):
    OPEN = "open"
    BLOCKADED = "blockaded"


@dataclass(frozen=True, slots=True)
class Earthwork:
    """So many feet of an embankment or a tunnel, out of those that it needs."""

    feet: int
    needed: int
    sheltered: bool = False
    secret: bool = False


@dataclass(frozen=True, slots=True)
class Stretch:
    sections: tuple[float, ...]
    """The share of its hit points that each has left, from the left."""
    bank: Earthwork | None = None
    mine: Earthwork | None = None
    countermine: Earthwork | None = None
    bombarded: bool = False


@dataclass(frozen=True, slots=True)
class Gauge:
    name: str
    figure: str
    share: float
    note: str = ""


@dataclass(frozen=True, slots=True)
class SiegeScene(Scene):
    title: str
    status: str
    season: str
    population: int
    """How large the town is drawn."""
    height: int
    """The wall's, in feet."""
    timber: bool
    stretches: tuple[Stretch, ...]
    gate: Stretch | None
    """It stands between the two middle stretches, and has one section."""
    engines: tuple[tuple[str, int], ...]
    """The besiegers' kinds of engine, each with its number."""
    gauges: tuple[Gauge, Gauge, Gauge]
    """The besiegers, the garrison and the town's food."""
    harbour: Harbour | None = None
    encamped: bool = True
    fallen: bool = False
    burning: bool = False
