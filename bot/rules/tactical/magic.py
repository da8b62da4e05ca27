"""The spells that lie on the field."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, field_validator

from bot.core.cards import Card
from bot.core.model import Model, Name
from bot.core.spell import Lasting, Prepared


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
    def cells(self) -> Sequence[int]:
        return self.card.cells
