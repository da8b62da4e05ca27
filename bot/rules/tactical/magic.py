"""The spells that a unit has left, and those that lie on the field."""

from collections.abc import Sequence
from typing import Self

from bot.core.model import Model
from bot.core.soldier import Leader
from bot.core.spell import Prepared


class Magic(Model):
    @classmethod
    def of(cls, spells: Sequence[Prepared], leader: Leader | None) -> Self:
        return cls()

    def relead(self, leader: Leader | None) -> None:
        """Drop the old leader's spells, and take up the new one's."""

    def rest(self) -> None:
        """Regain all uses for a new battle."""


class Area(Model):
    """A spell that lasts on the ground."""
