"""What comes back when a whole army is sent into a battle."""

from enum import StrEnum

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


class Discharge(Model):
    army: Army
    """As the battle left it, with a rout's Morale lost and its hit points raised to its ACR.

    It still names its commander, whatever their plight. The Loyalty checks are yet to be made.
    """
    outcome: Outcome
    commander: Plight = Plight.SAFE
    used: dict[Resource, int] = {}
    """The doses used and the engines lost, which are already gone from `army`."""
    diseased: bool = False
