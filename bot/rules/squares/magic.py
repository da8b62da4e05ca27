"""The spells that a unit has left, and whom a spell can touch."""

from collections.abc import Sequence
from math import ceil
from typing import Annotated, Self

from pydantic import Field

from bot.core import names
from bot.core.grid import Square
from bot.core.model import Model
from bot.core.soldier import Leader
from bot.core.spell import Count, Prepared, Spell, SpellKind
from bot.rules.squares.harm import Body, immune
from bot.rules.squares.sizes import FEET_PER_SQUARE

MOST_SPELLS = 60
"""For a unit, and as many again for its leader."""
DAMAGING = (SpellKind.AREA, SpellKind.TARGET, SpellKind.ITERATIVE)
DISABLING = (SpellKind.POOL, SpellKind.CAPPED, SpellKind.CHARM, SpellKind.FEAR)
"""The kinds that take soldiers out of the fight, which counts as damage."""
CONDITIONAL = (SpellKind.BUFF, SpellKind.HINDRANCE, SpellKind.PENALTY)
_LIFELESS = ("mind-affecting", "fear", "poison", "sleep", "paralysis", "death", "healing")
IMMUNITIES = {"undead": _LIFELESS, "construct": _LIFELESS}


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

    @property
    def terms(self) -> list[str]:
        """Its save, range and uses: "Reflex DC 18", "800 ft" and "2 left"."""
        prepared, save = self.prepared, self.prepared.spell.save
        return [
            *([f"{save.capitalize()} DC {prepared.dc}"] if save else []),
            f"{prepared.feet} ft" if prepared.feet else "touch",
            "at will" if self.left is None else f"{self.left} left",
        ]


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


def tags(spell: Spell) -> tuple[str, ...]:
    fearful = spell.kind is SpellKind.FEAR
    return (*spell.tags, "fear", "mind-affecting") if fearful else spell.tags


def reach(prepared: Prepared) -> int:
    """Give a spell's range in squares. Cards that touch are 1 apart."""
    return max(1, ceil(prepared.feet / FEET_PER_SQUARE))


def personal(spell: Spell) -> bool:
    """Say whether casters can use it only on their own unit."""
    return spell.friendly and spell.range == "touch"


def warded(body: Body, spell: Spell) -> str | None:
    """Name what it is about a spell that a body is immune to."""
    innate = IMMUNITIES.get(names.fold(body.kind), ())
    proof = (
        t for t in tags(spell) if immune(body, t) or t in innate or (t == "fear" and body.fearless)
    )
    return next(proof, None)
