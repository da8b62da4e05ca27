"""Taking an entry from a table, and reading it out with its dice rolled."""

import re
from collections.abc import Sequence
from typing import TypeVar

from bot.core import names
from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.rules.spotlight.entries import D20Wording, TableEntry, Telling, label
from bot.rules.spotlight.heroes import Hero
from bot.rules.spotlight.state import Drawn

E = TypeVar("E", bound=TableEntry)

_NUMBER = re.compile(r"\s*#?([0-9]{1,9})\s*")


def choose(noun: str, table: Sequence[E], left: Sequence[E], dice: Dice, pick: str | None) -> E:
    if pick is None:
        # The same odds as rolling on the whole table and rerolling repeats, in one roll.
        return dice.pick(left)
    entry = find(noun, table, pick)
    if entry not in left:
        numbers = names.listing((str(each.number) for each in left), "or", most=20)
        raise Refusal(
            f"{noun} {entry.number}, “{entry.title}”, has already happened in this battle. "
            f"Pick {numbers}, or let the dice choose."
        )
    return entry


def find(noun: str, table: Sequence[E], pick: str) -> E:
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


def read_out(
    entry: TableEntry, dice: Dice, wording: D20Wording | None, hero: Hero | None = None
) -> Drawn:
    level = f"{hero.level} for the victim's level" if hero and hero.level else "the victim's level"
    reword = str if not wording else wording.saves if entry.custom else wording.everything
    telling = Telling(entry, dice, reword, hero=hero.name if hero else "the hero", level=level)
    text = telling.fill(entry.text)
    save = entry.save
    if save:
        stakes = {"failure": telling.fill(save.failure), "success": telling.fill(save.success)}
        save = save.model_copy(update=stakes)
    return Drawn(
        number=entry.number,
        title=entry.title,
        text=text,
        sums=tuple(telling.sums),
        heroes=[hero.name] if hero else [],
        save=save,
        dc=wording.dc if wording and save else None,
        again={label(n): str(entry.rolls[n]) for n in entry.again if n in telling.results},
        leaves=entry.leaves,
    )
