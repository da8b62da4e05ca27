"""A d20 against a target. The roll, the sum shown and the odds come from one list of modifiers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple


class Modifier(NamedTuple):
    """A term in a sum. A base figure, such as a unit's own AC, may go without a label."""

    value: int
    label: str = ""

    def __str__(self) -> str:
        return f"{self.value:+} {self.label}".rstrip()


_VALUE = attrgetter("value")


def total(modifiers: Sequence[Modifier]) -> int:
    return sum(map(_VALUE, modifiers))


def itemise(modifiers: Sequence[Modifier]) -> str:
    """Write a total with its terms: "18 (20 -2 flank)"."""
    terms = [modifier for modifier in modifiers if modifier.value]
    if not any(term.label for term in terms):
        return str(total(terms))
    return f"{total(terms)} ({' '.join(map(str, terms)).removeprefix('+')})"


def rolled(die: int, bonus: Sequence[Modifier]) -> str:
    """Write a d20 with what is added to it: "d20 14 +6 +2 charge = 22"."""
    terms = "".join(f" {modifier}" for modifier in bonus if modifier.value)
    return f"d20 {die}{terms} = {die + total(bonus)}"


@dataclass(slots=True)
class Check:
    """A d20 plus `bonus` that must reach `target`. A natural 1 fails and a natural 20 succeeds."""

    bonus: Sequence[Modifier]
    against: str
    target: Sequence[Modifier]
    needed: int = field(init=False)
    """The die that reaches the target by arithmetic alone. It may lie outside 1 to 20."""
    lowest: int = field(init=False)
    """The least die that succeeds."""

    def __post_init__(self) -> None:
        self.needed = total(self.target) - total(self.bonus)
        self.lowest = 2 if self.needed < 2 else 20 if self.needed > 20 else self.needed

    def succeeds(self, die: int) -> bool:
        return die >= self.lowest

    @property
    def chance(self) -> float:
        return (21 - self.lowest) / 20

    def describe(self, die: int) -> str:
        """Write the sum: "d20 14 +6 +2 charge = 22 vs AC 18 (20 -2 flank)"."""
        return f"{rolled(die, self.bonus)} vs {self.against} {itemise(self.target)}"
