"""Spells as data, in d20 terms. What they do to a whole unit is each system's own affair."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Any, Literal, Protocol, Self, runtime_checkable

from pydantic import AfterValidator, Field, model_validator

from bot.core.model import Frozen, Name

RANGES = {
    # Feet at caster level 0, and feet more for each two levels or for each one.
    "touch": (0, 0, 1),
    "close": (25, 5, 2),
    "medium": (100, 10, 1),
    "long": (400, 40, 1),
}
_DICE = re.compile(r"([0-9]{1,2})(?:d([1-9][0-9]{0,2}))?(?:\+([0-9]{1,2}))?")


def _readable(typed: str) -> str:
    dice = typed.lower().replace(" ", "")
    if not _DICE.fullmatch(dice):
        raise ValueError("write it like 6d6 or 1d8+5")
    return dice


SpellDice = Annotated[str, AfterValidator(_readable)]
Count = Annotated[int, Field(ge=0, le=9999)]
Change = Annotated[int, Field(ge=-20, le=20)]
Words = Annotated[tuple[Name, ...], Field(max_length=10)]
Save = Literal["fortitude", "reflex", "will"]


class SpellKind(StrEnum):
    AREA = "area"
    TARGET = "target"
    ITERATIVE = "iterative"
    POOL = "hit dice pool"
    """It affects so many Hit Dice of creatures in all."""
    CAPPED = "hit dice cap"
    """It affects creatures of up to so many Hit Dice each."""
    CHARM = "charm"
    FEAR = "fear"
    BUFF = "buff"
    HEAL = "heal"
    HINDRANCE = "hindrance"
    PENALTY = "penalty"
    OBSTACLE = "obstacle"
    """It only stands in the way, of feet or of eyes."""


_NEEDS = {
    # A spell of each kind needs at least one of these.
    SpellKind.AREA: ["dice"],
    SpellKind.TARGET: ["dice"],
    SpellKind.ITERATIVE: ["dice"],
    SpellKind.POOL: ["dice"],
    SpellKind.HEAL: ["dice"],
    SpellKind.CAPPED: ["hit_dice"],
    SpellKind.BUFF: ["attack", "ac", "saves"],
    SpellKind.PENALTY: ["attack", "ac", "saves"],
    SpellKind.OBSTACLE: ["lasting"],
}


class Scale(Frozen):
    """A figure that grows with the caster: (level * `per` + `plus`) / `every`, up to `most`."""

    per: Count = 1
    plus: Count = 0
    every: Annotated[int, Field(ge=1, le=20)] = 1
    most: Count = 9999

    def __str__(self) -> str:
        words = "level" + f" × {self.per}" * (self.per != 1) + f" + {self.plus}" * bool(self.plus)
        if self.every > 1:
            words = f"{f'({words})' if self.plus else words} / {self.every}"
        return words + f", at most {self.most}" * (self.most < 9999)


Figure = Count | Scale


class Lasting(Frozen):
    """The patch of ground that a spell goes on holding, in squares of 10 ft."""

    width: Annotated[int, Field(ge=1, le=8)]
    depth: Annotated[int, Field(ge=1, le=8)]
    drift: Annotated[int, Field(ge=0, le=10)] = 0
    """How far it moves each round, away from its caster."""
    blocks: bool = False
    obscures: bool = False
    fringe: SpellDice | None = None
    """The damage to those beside it."""


class Spell(Frozen):
    name: Name
    kind: SpellKind
    level: Annotated[int, Field(ge=0, le=9)] = 1
    range: Literal["touch", "close", "medium", "long"] | Count = "medium"
    """A number is in feet."""
    dice: SpellDice | None = None
    """Its damage, its healing, its pool of Hit Dice, or how many creatures it charms."""
    times: Figure = 1
    """How many times over the dice are rolled."""
    plus: Figure = 0
    targets: Figure = 1
    """How many attacks it makes, or how many creatures it takes."""
    squares: Count = 0
    """How many squares it fills, if it affects everyone in them."""
    hit_dice: Annotated[int, Field(ge=1, le=100)] | None = None
    """The most that a creature can have and be affected."""
    save: Save | None = None
    half: bool = False
    """Whether a save only halves it."""
    no_save_up_to: Count = 0
    """The Hit Dice at or below which there is no save."""
    tags: Words = ()
    """What an immunity or a vulnerability can name, such as fire or mind-affecting."""
    only: Words = ()
    """The creature types that it is limited to."""
    rounds: Figure | None = None
    """Left out, whatever it leaves behind lasts for the battle, and its damage comes once."""
    attack: Change = 0
    ac: Change = 0
    saves: Change = 0
    helpless: bool = False
    """Whether a hindrance stops every action, and not only movement."""
    lasting: Lasting | None = None
    tale: Annotated[str, Field(max_length=100)] = ""
    """How a report begins, up to the target's name: "Flame bursts over"."""

    @model_validator(mode="after")
    def _can_work(self) -> Self:
        needs = _NEEDS.get(self.kind)
        if needs and not any(getattr(self, field) for field in needs):
            raise ValueError(f"a spell of the kind “{self.kind}” needs {' or '.join(needs)}")
        if self.kind is SpellKind.PENALTY and self.range == "touch":
            raise ValueError("a penalty cannot be cast by touch, so give it a range")
        if self.lasting and self.friendly:
            raise ValueError("a buff or a heal cannot last on the ground")
        return self

    @property
    def friendly(self) -> bool:
        return self.kind in (SpellKind.BUFF, SpellKind.HEAL)

    @property
    def is_area(self) -> bool:
        return self.kind is SpellKind.AREA or bool(self.squares or self.lasting)


class Prepared(Frozen):
    """A spell as one caster has it. What is left out is the least that could cast it."""

    spell: Spell
    name: Name = Field(default_factory=lambda given: given["spell"].name)
    """What orders call it, which for a wand is not the spell's own name."""
    uses: Annotated[int, Field(ge=1, le=999)] | None = Field(
        default_factory=lambda given: 1 if given["spell"].level else None
    )
    """None for a spell that is cast at will, as those of level 0 are."""
    caster_level: Annotated[int, Field(ge=1, le=100)] = Field(
        default_factory=lambda given: max(1, given["spell"].level * 2 - 1)
    )
    dc: Annotated[int, Field(ge=1, le=99)] = Field(
        default_factory=lambda given: 10 + given["spell"].level * 3 // 2
    )

    def scaled(self, figure: Figure) -> int:
        if isinstance(figure, int):
            return figure
        return min(figure.most, (self.caster_level * figure.per + figure.plus) // figure.every)

    @property
    def dice(self) -> str:
        """The spell's dice at this caster level, such as "5d4+5"."""
        match = _DICE.fullmatch(self.spell.dice or "0")
        assert match
        times = max(1, self.scaled(self.spell.times))
        plus = int(match[3] or 0) * times + self.scaled(self.spell.plus)
        sides = f"d{match[2]}" if match[2] else ""
        return f"{min(999, int(match[1]) * times)}{sides}" + f"+{min(999, plus)}" * bool(plus)

    @property
    def feet(self) -> int:
        if isinstance(self.spell.range, int):
            return self.spell.range
        base, more, levels = RANGES[self.spell.range]
        return base + more * (self.caster_level // levels)

    @property
    def rounds(self) -> int | None:
        return None if self.spell.rounds is None else max(1, self.scaled(self.spell.rounds))


class Repertoire(Protocol):
    @property
    def prepared(self) -> Sequence[Prepared]: ...


@runtime_checkable
class Spellcaster(Protocol):
    """A unit of a system that has spells."""

    @property
    def magic(self) -> Repertoire: ...


@runtime_checkable
class Spellcraft(Protocol):
    """What a Ruleset adds if its units can cast spells."""

    def teach(
        self,
        unit: Any,
        spell: Spell,
        *,
        uses: int | None,
        caster_level: int | None,
        dc: int | None,
        leader: bool,
    ) -> Prepared:
        """Give a spell to a unit or its leader. What is left as None, the system chooses."""

    def unteach(self, unit: Any, name: str) -> None:
        """Take the spell that orders call by this name from a unit and its leader."""
