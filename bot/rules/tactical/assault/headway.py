"""How an assault is getting on, which tells its captain when to try something else."""

from typing import Annotated

from pydantic import Field

from bot.core.model import Model

Count = Annotated[int, Field(ge=0)]

SLOW = 8
"""The rounds without coming to grips, after which the plain ways in are taken to have failed."""
FRUITLESS, HOPELESS = 5, 10
"""The rounds without harm to the enemy after which an ambush rises, and shooting is given up."""
GRACE = 3
"""The rounds that a side waits for a way in to open, before it calls off its assault."""


class Headway(Model):
    """It counts only what every side can see."""

    apart: Count = 0
    """The rounds since the side was in melee or battering. Standing still makes it SLOW at once."""
    harmless: Count = 0
    """The rounds since the enemy or their walls were worn down."""
    left: Count = 0
    """The strength and hit points that those had, a round ago."""
    all_in: bool = False
    """Whether the side has stopped keeping anyone in ambush."""
    shut_out: Count = 0
    """The rounds for which it has had no way in."""

    @property
    def baffled(self) -> bool:
        return self.apart >= SLOW or self.harmless >= HOPELESS
