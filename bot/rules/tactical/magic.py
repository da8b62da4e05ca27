"""The spells that a unit has left, and those that lie on the field."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field, field_validator

from bot.core.cards import Card
from bot.core.grid import Square
from bot.core.model import Model, Name
from bot.core.soldier import Leader
from bot.core.spell import Count, Lasting, Prepared

MOST_SPELLS = 60
"""For a unit, and as many again for its leader."""


class Slot(Model):
    prepared: Prepared
    leader: bool = False
    """Whether it is the embedded leader who casts it."""
    used: Count = 0

    @property
    def left(self) -> int | None:
        """Its remaining uses, or None if they never run out."""
        uses = self.prepared.uses
        return None if uses is None else max(0, uses - self.used)


class Magic(Model):
    slots: Annotated[list[Slot], Field(max_length=2 * MOST_SPELLS)] = []
    stumped: bool = False
    """It had an enemy in range and nothing worth casting, so it would rather close and fight."""
    stood: Square | None = None
    """Where the unit was before its last move, while spells lie on the field."""

    @classmethod
    def of(cls, spells: Sequence[Prepared], leader: Leader | None) -> Self:
        magic = cls(slots=[Slot(prepared=each) for each in spells])
        magic.relead(leader)
        return magic

    @property
    def prepared(self) -> list[Prepared]:
        return [slot.prepared for slot in self.slots]

    def relead(self, leader: Leader | None, source: "Magic | None" = None) -> None:
        """Take up a new leader's spells for the old one's: afresh, or as a `source` has them."""
        led = [Slot(prepared=each, leader=True) for each in leader.spells] if leader else []
        if source:
            led = [slot for slot in source.slots if slot.leader]
        self.slots = [slot for slot in self.slots if not slot.leader] + led

    def rest(self) -> None:
        """Regain all uses for a new battle."""
        self.stood, self.stumped = None, False
        for slot in self.slots:
            slot.used = 0


class Area(Model):
    """A spell that lasts on the ground. It faces the way that it drifts."""

    prepared: Prepared
    side: Name
    casters: Annotated[int, Field(ge=1, le=1_000_000)]
    card: Card
    rounds: Annotated[int, Field(ge=1, le=9999)] | None = None
    """How many more movement phases it will see, or None for the whole battle."""
    fresh: bool = True
    """It was cast this round, so it does not drift yet."""
    struck: dict[int, int] = {}
    """The last round in which it worked on each unit, by number."""

    @field_validator("prepared")
    @classmethod
    def _lasts(cls, prepared: Prepared) -> Prepared:
        if not prepared.spell.lasting:
            raise ValueError(f"{prepared.name} does not last on the ground")
        return prepared

    @property
    def lasting(self) -> Lasting:
        assert self.prepared.spell.lasting
        return self.prepared.spell.lasting

    @property
    def blocks(self) -> bool:
        return self.lasting.blocks

    @property
    def obscures(self) -> bool:
        return self.lasting.obscures

    @property
    def cells(self) -> list[int]:
        return self.card.cells
