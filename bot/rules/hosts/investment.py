"""What a campaign hands to a siege, and what it gets back."""

from dataclasses import dataclass

from bot.rules.hosts.calendar import Season
from bot.rules.hosts.host import Host


@dataclass(frozen=True, slots=True)
class Investment:
    """An army before a town. Both hosts are copies, which the siege keeps."""

    besiegers: Host
    garrison: Host
    """It may have no units."""
    town: str
    population: int
    port: bool
    season: Season
    dry: bool
    food: int | None
    """The days that the besiegers can eat for, or None if there is no end to them."""


@dataclass(frozen=True, slots=True)
class Ending:
    """How a siege stands when its armies go home. Units keep the names that they came with."""

    besiegers: Host
    garrison: Host
    population: int
    """Those who are left, after hunger and the sword."""
    fallen: bool
    plunder: int
    days: int
    unfed: int = 0
    """How many of those days the besiegers had nothing to eat."""
