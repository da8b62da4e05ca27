"""Drawing Field Events and Sudden Twists, and what a battle remembers of them."""

import re
from collections.abc import Sequence
from typing import Annotated, TypeVar

from pydantic import Field, TypeAdapter

from bot.core import names
from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.model import Model, Name, refusing
from bot.core.report import Report, Weight
from bot.rules.spotlight.entries import TableEntry, Tables, Twist

E = TypeVar("E", bound=TableEntry)

_NAME = TypeAdapter(Name)
_NUMBER = re.compile(r"\s*#?([0-9]{1,9})\s*")


class Drawn(Model):
    """An entry as it was read out. `number` is its number in the table."""

    number: Annotated[int, Field(ge=1)]
    title: Name
    text: str


class Spotlight(Model):
    """The heroes' part of a battle."""

    length: Annotated[int, Field(ge=1)] = 6
    """How many Field Events come before the Final Confrontation."""
    events: list[Drawn] = Field(default_factory=list)
    twists: list[Drawn] = Field(default_factory=list)

    def events_left(self, tables: Tables) -> list[TableEntry]:
        """List the events that can be drawn. A table that runs out starts again."""
        left = tables.events
        for drawn in self.events:
            left = [entry for entry in left if entry.number != drawn.number] or tables.events
        return list(left)

    def twists_left(self, tables: Tables) -> list[Twist]:
        seen = {drawn.number for drawn in self.twists}
        return [entry for entry in tables.twists if not (entry.once and entry.number in seen)]


def draw_event(
    spotlight: Spotlight, tables: Tables, dice: Dice, report: Report, pick: str | None = None
) -> None:
    """Draw the next Field Event, or take the one whose number or title is `pick`."""
    entry = _choose("Field Event", tables.events, spotlight.events_left(tables), dice, pick)
    count = len(spotlight.events) + 1
    progress = f"{count} of {spotlight.length}" if count <= spotlight.length else str(count)
    spotlight.events.append(_read_out(f"Field Event {progress}", entry, dice, report))


def draw_twist(
    spotlight: Spotlight,
    tables: Tables,
    dice: Dice,
    report: Report,
    pc: str | None = None,
    pick: str | None = None,
) -> None:
    """Draw or pick a Sudden Twist for the hero named `pc`."""
    with refusing("That name will not do for a hero"):
        hero = _NAME.validate_python(pc) if pc else None
    entry = _choose("Sudden Twist", tables.twists, spotlight.twists_left(tables), dice, pick)
    spotlight.twists.append(_read_out("Sudden Twist", entry, dice, report, hero))


def _choose(noun: str, table: Sequence[E], left: Sequence[E], dice: Dice, pick: str | None) -> E:
    if pick is None:
        # The same odds as rolling on the whole table and rerolling repeats, in one roll.
        return dice.pick(left)
    entry = _find(noun, table, pick)
    if entry not in left:
        numbers = names.listing((str(each.number) for each in left), "or", most=20)
        raise Refusal(
            f"{noun} {entry.number}, “{entry.title}”, has already happened in this battle. "
            f"Pick {numbers}, or let the dice choose."
        )
    return entry


def _find(noun: str, table: Sequence[E], pick: str) -> E:
    number = _NUMBER.fullmatch(pick)
    if not number:
        return names.find(pick, table, noun, lambda entry: entry.title)
    numbered = {entry.number: entry for entry in table}
    if int(number[1]) not in numbered:
        raise Refusal(
            f"There is no {noun} {number[1]}. "
            f"Give a number from {min(numbered)} to {max(numbered)}, or a title."
        )
    return numbered[int(number[1])]


def _read_out(
    heading: str, entry: TableEntry, dice: Dice, report: Report, hero: str | None = None
) -> Drawn:
    text, sums = entry.tell(dice, hero)
    report.add(Weight.TITLE, f"{heading}: {entry.title}")
    report.add(Weight.NEWS, text, sums=sums)
    return Drawn(number=entry.number, title=entry.title, text=text)
