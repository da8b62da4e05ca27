"""The entries of the story tables, and how their sub-rolls are woven into their text.

An entry's text is a `string.Template`. `$hero` and `$level` are the hero's, and any other `$name`
is one of the entry's `rolls`:

    rolls.enemies = "3d6"                               # the total
    rolls.beasts = ["mules", "war dogs"]                # one of these, on a die of that size
    rolls.loot = { yes = "a ring", no = "$coins coins" }  # as the Bones answer
    rolls.rank = "Heavy or Boss"                        # the foe's rank, by the Bones

A roll is made once, when the text first needs it, so an option that is not taken rolls nothing.
"""

import re
from collections.abc import Callable, Iterator
from enum import StrEnum
from string import Template
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from bot.core import names, notation
from bot.core.dice import Dice
from bot.core.effects import Effect
from bot.core.errors import Refusal
from bot.core.model import Model, Name
from bot.rules.spotlight import bones
from bot.rules.spotlight.heroes import Attribute

GIVEN = ("hero", "level")
HEAVY_OR_BOSS = "Heavy or Boss"
LUCK_SAVE = re.compile(rf"Luck \(({'|'.join(Attribute)})\) save", re.IGNORECASE)


def _rollable(text: str) -> str:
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
Rollable = Annotated[str, AfterValidator(_rollable)]
SubRoll = Rollable | Literal["Heavy or Boss"] | Options | Question


class Save(Model):
    """A save that an entry calls for, and what comes of it. With no attribute, any will do."""

    attribute: Attribute | None = None
    death: bool = False
    area: bool = False
    """Whether heroes nearby make it too."""
    failure: str = ""
    success: str = ""


class Linger(StrEnum):
    """What an entry can leave behind."""

    PROTECTOR = "protector"
    HENCHMAN = "henchman"
    OBSCUREMENT = "obscurement"


class Consequence(Model):
    """What an outcome does to the armies, and to which unit near the heroes."""

    do: Annotated[list[Effect], Field(min_length=1, max_length=len(Effect))]
    on: Literal["friend", "weakest friend", "foe"] = "friend"


class TableEntry(Model):
    """A Field Event or a Sudden Twist, before its dice are rolled."""

    number: Annotated[int, Field(ge=1)]
    title: Name
    text: str
    rolls: dict[str, SubRoll] = {}
    custom: bool = False
    save: Save | None = None
    again: list[str] = []
    """The rolls that get a button, since more than one person may suffer them."""
    leaves: Linger | None = None
    """What a twist leaves, or an event if it succeeds."""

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
            if name in GIVEN:
                continue
            if name not in self.rolls or name in within:
                raise ValueError(f"${name} needs a roll of that name that does not use itself")
            yield name
            roll = self.rolls[name]
            if not isinstance(roll, str):
                for option in (roll.yes, roll.no) if isinstance(roll, Question) else roll:
                    yield from self._needs(option, (*within, name))


class Telling:
    """One reading of an entry, which makes each sub-roll when a text first needs it."""

    def __init__(self, entry: TableEntry, dice: Dice, reword: Callable[[str], str], **given: str):
        self._entry, self._dice, self._reword = entry, dice, reword
        # A result is never read as a template again, so a hero's name is safe whatever it holds.
        self.results = given
        self.sums: list[str] = []

    def fill(self, text: str) -> str:
        template = Template(self._reword(text))
        for name in template.get_identifiers():
            if name not in self.results:
                result, working = _make(self._entry.rolls[name], self._dice)
                self.sums.append(f"{label(name)}: {working}")
                self.results[name] = self.fill(result)
        return template.substitute(self.results)


def label(roll: str) -> str:
    return roll[0].upper() + roll[1:].replace("_", " ")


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


class FieldEvent(TableEntry):
    who: Literal["party", "random", "choice"] = "party"
    declinable: bool = False
    """Turning it down adds a complication to the Final Confrontation."""
    success: Consequence = Consequence(do=[Effect.STEADY, Effect.EDGE])
    failure: Consequence = Consequence(do=[Effect.HARM])


class Twist(TableEntry):
    once: bool = False
    """It can happen only once in a battle."""


class D20Wording(Model):
    """How the tables read for groups that play D&D or Pathfinder."""

    dc: int
    phrases: dict[str, str]

    def saves(self, text: str) -> str:
        def save(found: re.Match[str]) -> str:
            return f"DC {self.dc} {Attribute.parse(found[1]).d20_save} save"

        return LUCK_SAVE.sub(save, text)

    def everything(self, text: str) -> str:
        """Reword a bundled entry. In a GM's own words, the same phrases could mean anything."""
        for phrase, plain in self.phrases.items():
            text = text.replace(phrase, plain.format(dc=self.dc))
        return self.saves(text)


class Tables(Model):
    events: Annotated[list[FieldEvent], Field(min_length=1)]
    twists: Annotated[list[Twist], Field(min_length=1)]
    complications: Annotated[list[str], Field(min_length=1)]
    d20: D20Wording

    @model_validator(mode="after")
    def _entries_can_be_told_apart(self) -> Self:
        for table in self.events, self.twists:
            numbers = {entry.number for entry in table}
            titles = {names.fold(entry.title) for entry in table}
            if not len(numbers) == len(titles) == len(table):
                raise ValueError("each entry of a table needs its own number and title")
        return self
