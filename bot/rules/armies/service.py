"""Sending whole armies into a battle, and what comes back."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, Protocol, runtime_checkable

from bot.core.forces import Forces, Unit
from bot.core.model import Model
from bot.rules.armies.army import Army
from bot.rules.armies.resources import Resource


class Outcome(StrEnum):
    VICTORIOUS = "victorious"
    UNDECIDED = "undecided"
    """It was still on the field, or had not come, and its side did not win."""
    WITHDREW = "withdrew"
    ROUTED = "routed"
    CAPTURED = "captured"
    DEFEATED = "defeated"

    @property
    def lost(self) -> bool:
        """Whether the army is gone for good."""
        return self in (Outcome.CAPTURED, Outcome.DEFEATED)


class Plight(StrEnum):
    """What became of a commander."""

    SAFE = "safe"
    ESCAPED = "escaped"
    CAPTURED = "captured"
    KILLED = "killed"


class Homecoming(Model):
    banner: str
    """What the army was sent in under."""
    army: Army
    """As the battle left it, with a rout's Morale lost and its hit points raised to its ACR.

    It still names its commander, whatever their plight. The Loyalty checks are yet to be made.
    """
    outcome: Outcome
    commander: Plight = Plight.SAFE
    used: dict[Resource, int] = {}
    """The doses used and the engines lost, which are already gone from `army`."""
    diseased: bool = False


@runtime_checkable
class Warfare(Protocol):
    """What a Ruleset adds if whole armies can march into its battles."""

    def march_in(self, forces: Forces[Any, Any], side: str, army: Army, banner: str) -> Unit:
        """Add a copy of the army, still hidden. Its banner is any text to know it by later."""

    def homecomings(self, forces: Forces[Any, Any], winner: str | None) -> Sequence[Homecoming]:
        """Say what became of each army that marched in and is still in the battle."""
