"""The entries of the story tables, and how their sub-rolls are woven into their text.

An entry's text is a `string.Template`. `$hero` is the hero's name, and any other `$name` is one
of the entry's `rolls`:

    rolls.enemies = "3d6"                               # the total
    rolls.beasts = ["mules", "war dogs"]                # one of these, on a die of that size
    rolls.loot = { yes = "a ring", no = "$coins coins" }  # as the Bones answer
    rolls.rank = "Heavy or Boss"                        # the foe's rank, by the Bones

A roll is made once, when the text first needs it, so an option that is not taken rolls nothing.
"""

from collections.abc import Iterator
from string import Template
from typing import Annotated, NamedTuple, Self

from pydantic import AfterValidator, Field, model_validator

from bot.core import names, notation
from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.model import Model, Name
from bot.rules.spotlight import bones

HERO = "hero"
HEAVY_OR_BOSS = "Heavy or Boss"


def _rollable(text: str) -> str:
    if text != HEAVY_OR_BOSS:
        try:
            notation.parse(text)
        except Refusal as refusal:
            raise ValueError(str(refusal)) from refusal
    return text


class Question(Model):
    """A question for the Bones, with the text for each answer."""

    yes: str
    no: str


Options = Annotated[list[str], Field(min_length=2)]
SubRoll = Annotated[str, AfterValidator(_rollable)] | Options | Question


class Telling(NamedTuple):
    text: str
    sums: tuple[str, ...]


class TableEntry(Model):
    """A Field Event or a Sudden Twist, before its dice are rolled."""

    number: Annotated[int, Field(ge=1)]
    title: Name
    text: str
    rolls: dict[str, SubRoll] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _text_and_rolls_agree(self) -> Self:
        if unused := self.rolls.keys() - self._needs(self.text, ()):
            raise ValueError(f"the text never uses the roll “{min(unused)}”")
        return self

    def _needs(self, text: str, within: tuple[str, ...]) -> Iterator[str]:
        """Name every roll that a text can lead to, whichever way the dice fall."""
        template = Template(text)
        if not template.is_valid():
            raise ValueError("a $ starts the name of a roll; write $$ for the sign itself")
        for name in template.get_identifiers():
            if name == HERO:
                continue
            if name not in self.rolls or name in within:
                raise ValueError(f"${name} needs a roll of that name that does not use itself")
            yield name
            roll = self.rolls[name]
            if not isinstance(roll, str):
                for option in (roll.yes, roll.no) if isinstance(roll, Question) else roll:
                    yield from self._needs(option, (*within, name))

    def tell(self, dice: Dice, hero: str | None = None) -> Telling:
        """Make the sub-rolls and write them into the text."""
        # A result is never read as a template again, so a hero's name is safe whatever it holds.
        results = {HERO: hero or "the hero"}
        sums = []

        def fill(text: str) -> str:
            template = Template(text)
            for name in template.get_identifiers():
                if name not in results:
                    result, working = _make(self.rolls[name], dice)
                    sums.append(f"{name[0].upper()}{name[1:].replace('_', ' ')}: {working}")
                    results[name] = fill(result)
            return template.substitute(results)

        text = fill(self.text)
        return Telling(text, tuple(sums))


def _make(roll: SubRoll, dice: Dice) -> tuple[str, str]:
    """Give a sub-roll's words for the text, and its itemised dice."""
    if isinstance(roll, Question):
        reading = bones.consult(dice)
        return roll.yes if reading.yes else roll.no, str(reading)
    if roll == HEAVY_OR_BOSS:
        reading = bones.consult(dice)
        return reading.rank, str(reading)
    if isinstance(roll, str):
        rolled = notation.parse(roll).roll(dice)
        return str(rolled.total), notation.describe(rolled)
    face = dice.roll(len(roll))
    return roll[face - 1], f"1d{len(roll)} [{face}] = {face}"


class Twist(TableEntry):
    once: bool = False
    """It can happen only once in a battle."""


class Tables(Model):
    events: Annotated[list[TableEntry], Field(min_length=1)]
    twists: Annotated[list[Twist], Field(min_length=1)]

    @model_validator(mode="after")
    def _entries_can_be_told_apart(self) -> Self:
        for table in self.events, self.twists:
            numbers = {entry.number for entry in table}
            titles = {names.fold(entry.title) for entry in table}
            if not len(numbers) == len(titles) == len(table):
                raise ValueError("each entry of a table needs its own number and title")
        return self
