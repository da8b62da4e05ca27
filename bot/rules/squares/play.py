"""A battle while its rules are being applied: the board, the dice and the report."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from bot.core.cards import Card
from bot.core.checks import Check
from bot.core.dice import Dice
from bot.core.forces import Status
from bot.core.report import Report, Weight
from bot.core.viewer import Viewer
from bot.rules.squares.board import CardBoard
from bot.rules.squares.units import F, U

B = TypeVar("B", bound=CardBoard[Any, Any])


class CardPlay(Generic[F, U, B]):
    def __init__(self, board: B, dice: Dice, report: Report) -> None:
        self.forces: F = board.forces
        self.board, self.dice, self.report = board, dice, report
        self._boards = [board]

    def sight(self, side: str) -> B:
        """Give a board of what a side knows, which stays true until another side's is asked for."""
        sight = type(self.board)(self.forces.seen_by(Viewer(side)))
        self._boards = [self.board, sight]
        return sight

    def read_ground(self) -> None:
        for board in self._boards:
            board.read_ground()

    def passes(self, check: Check, attempt: str, *units: U, die: int = 0) -> bool:
        """Roll a check, unless its die is given, and report its sum."""
        die = die or self.dice.roll(20)
        passed = check.succeeds(die)
        if self.report.detailed:
            text = f"{attempt}: {'passed' if passed else 'failed'}."
            self.report.add(Weight.DETAIL, text, *units, sums=(check.describe(die),))
        return passed

    def move(self, unit: U, card: Card) -> None:
        """Move a unit of the side whose sight was last asked for."""
        self.move_together([(unit, card)])

    def move_together(self, moves: Sequence[tuple[U, Card]]) -> None:
        """Move units that may be taking each other's places."""
        for unit, card in moves:
            for board in self._boards:
                board.lift(unit.card)
            unit.shift(card)
        for unit, _ in moves:
            for board in self._boards:
                board.put(unit)

    def withdraw(self, unit: U, status: Status) -> None:
        unit.become(status)
        for board in self._boards:
            board.lift(unit.card)

    def rout(self, unit: U, cause: str) -> None:
        """Break a unit, which gives it away. The cause completes "break and run after"."""
        unit.become(Status.ROUTING)
        self.reveal(unit)
        text = unit.does(f"break and {unit.verb('run')} after {cause}!")
        self.report.add(Weight.TURNING, text, unit)

    def reveal(self, unit: U) -> None:
        if unit.hidden:
            self.forces.reveal(unit)
            for board in self._boards:
                board.put(unit)
            self.report.add(Weight.NEWS, unit.does(f"are revealed at {unit.card.at}!"), unit)

    def meet(self, unit: U) -> None:
        """Reveal a unit and its contacts to each other, and mark the first clash of the battle."""
        for enemy in self.board.contacts(unit):
            self.reveal(unit)
            self.reveal(enemy)
            if not self.forces.joined:
                self.forces.joined = True
                self.report.add(Weight.TURNING, f"Battle is joined: {unit.does('meet')} {enemy}.")
