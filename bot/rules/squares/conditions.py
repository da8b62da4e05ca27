"""What lies on a unit for a time, such as a spell or a poison."""

from typing import Annotated

from pydantic import Field

from bot.core.model import Model, Name
from bot.core.soldier import Bonus, Defense
from bot.core.wording import plural

MOST_CONDITIONS = 50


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

    @property
    def harmful(self) -> bool:
        hindered = self.rooted or self.helpless or self.damage > 0
        return hindered or min(self.attack, self.ac, self.saves) < 0

    def __str__(self) -> str:
        effects = (
            (self.attack, f"attack {self.attack:+}"),
            (self.ac, f"AC {self.ac:+}"),
            (self.saves, f"saves {self.saves:+}"),
            (self.rooted, "cannot move"),
            (self.helpless, "cannot act"),
            (self.damage, f"{self.damage} damage a round"),
            (self.rounds, plural(self.rounds or 0, "more round")),
        )
        return ", ".join([self.name, *(text for applies, text in effects if applies)])
