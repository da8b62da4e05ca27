"""What a side brings to a battle besides its units, and what a unit has to answer for after it."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from bot.core.checks import Modifier
from bot.core.model import Model, Name
from bot.core.soldier import Leader

Count = Annotated[int, Field(ge=0, le=10_000_000)]


class Camp(StrEnum):
    NONE = "none"
    OPEN = "open"
    FORTIFIED = "fortified"


class Terms(Model):
    takes_prisoners: bool = True
    healers: bool = False
    camp: Camp = Camp.NONE
    plundered: bool = False
    decimation: Annotated[int, Field(ge=0, le=3)] = 0
    spirit: Annotated[int, Field(ge=-1, le=1)] = 0
    """What the killing of its prisoners in the last battle does to every roll in this one."""
    scouting: int | None = None
    """Its place in the order of deployment, from 0."""
    deployed: bool = False
    next_decimation: Annotated[int, Field(ge=0, le=3)] = 0
    next_spirit: Annotated[int, Field(ge=-1, le=1)] = 0
    fallen: Annotated[list[Leader], Field(max_length=2000)] = []
    """The leaders who were taken out, and await their casualty rolls."""

    @property
    def on_rolls(self) -> list[Modifier]:
        """The modifiers to all of the side's attacks, saves and checks."""
        return [Modifier(self.spirit, "outrage" if self.spirit > 0 else "dread")]

    @property
    def on_discipline(self) -> list[Modifier]:
        """The modifiers to its discipline checks, `on_rolls` included."""
        quarter = Modifier(0 if self.takes_prisoners else -2, "no prisoners")
        return [*self.on_rolls, quarter, Modifier(self.decimation, "decimation")]


class Record(Model):
    """A unit's conduct and fortunes in this battle."""

    routed: bool = False
    decimated: bool = False
    tempted: bool = False
    """It has already checked discipline for the exposed camp that is before it."""
    astray: Name | None = None
    """The side whose camp it is making for against orders, to loot it or to save it."""
    planted: bool = False
    """Whether it has used its stakes."""
    guards: Count = 0
    """The strength that it has sent back with its prisoners."""
    captured: Count = 0
    """How many of its own soldiers were taken."""
    wounded: Count = 0
    """The strength that it lost but that lived, once that has been rolled."""
    dead: Count = 0
    """How many are known to be dead, so that no later roll brings them back."""
