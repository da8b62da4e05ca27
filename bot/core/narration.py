"""Telling what whole units do, for the systems in which a unit is always spoken of as many."""

from typing import Any, Generic, TypeVar

from bot.core.dice import Dice
from bot.core.forces import Forces, Unit
from bot.core.report import Report, Weight

F = TypeVar("F", bound=Forces[Any, Any])


class Narrator(Generic[F]):
    def __init__(self, forces: F, dice: Dice, report: Report) -> None:
        self.forces, self.dice, self.report = forces, dice, report

    def tell(self, unit: Unit, deed: str, *sums: str, weight: Weight = Weight.NEWS) -> None:
        self.report.add(weight, f"{unit} {deed}.", unit, sums=sums)

    def note(self, unit: Unit, deed: str, *sums: str) -> None:
        """Keep something for the log that is not worth reading aloud."""
        self.tell(unit, deed, *sums, weight=Weight.DETAIL)

    def exactly(self, figure: str) -> str:
        """Keep a figure out of the news where strength is known only as a word."""
        return "" if self.forces.vague else figure
