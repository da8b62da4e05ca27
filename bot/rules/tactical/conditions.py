"""What lies on a unit for a time, such as a spell or a poison."""

from typing import Annotated

from pydantic import Field

from bot.core.model import Model, Name
from bot.core.soldier import Bonus, Defense


class Condition(Model):
    """Its name labels its modifiers. Two of one name do not stack."""

    name: Name
    rounds: Annotated[int, Field(ge=1, le=9999)] | None = None
    """How many more times the round may end with it, or None for the whole battle."""
    attack: Bonus = 0
    ac: Bonus = 0
    saves: Bonus = 0
    rooted: bool = False
    """The unit cannot move."""
    helpless: bool = False
    """The unit cannot act at all."""
    damage: Defense = 0
    """Strength lost at the end of each round."""
