"""A battle while its rules are being applied: the board, the dice and the report."""

from collections import Counter, deque
from collections.abc import Sequence
from typing import NamedTuple

from bot.core.cards import Card
from bot.core.checks import Check
from bot.core.dice import Dice
from bot.core.forces import Status
from bot.core.report import Report, Weight
from bot.core.viewer import Viewer
from bot.rules.tactical.board import Board
from bot.rules.tactical.triggers import Trigger
from bot.rules.tactical.units import TacticalForces, TacticalUnit

ACTIONS = 2


class Fright(NamedTuple):
    unit: TacticalUnit
    trigger: Trigger
    cause: str
    """It completes "check morale for"."""


class Play:
    def __init__(self, forces: TacticalForces, dice: Dice, report: Report) -> None:
        self.forces, self.dice, self.report = forces, dice, report
        self.board = Board(forces)
        self.spent: Counter[str] = Counter()
        """The actions that each unit has used this round."""
        self.shooters: set[str] = set()
        """Those that have made their attack for the round before the melee phase."""
        self.chargers: set[str] = set()
        self.reacted: set[str] = set()
        """Those that have made their attack of opportunity."""
        self.criticals: dict[str, list[str]] = {}
        """The targets on which each unit's critical hit has made the news this round."""
        self.frights: deque[Fright] = deque()
        """The morale checks that are due at the end of this phase."""
        self._boards = [self.board]

    def actions(self, unit: TacticalUnit) -> int:
        if unit.helpless or unit.tangled:
            return 0
        return max(0, (1 if unit.single_action else ACTIONS) - self.spent[unit.name])

    def fresh(self, unit: TacticalUnit) -> bool:
        """Say whether a unit still has its whole round to spend."""
        return not self.spent[unit.name] and self.actions(unit) > 0

    def frighten(self, unit: TacticalUnit, trigger: Trigger, cause: str) -> None:
        self.frights.append(Fright(unit, trigger, cause))

    def sight(self, side: str) -> Board:
        """Give a board of what a side knows, which stays true until another side's is asked for."""
        sight = Board(self.forces.seen_by(Viewer(side)))
        self._boards = [self.board, sight]
        return sight

    def passes(self, check: Check, attempt: str, *units: TacticalUnit, die: int = 0) -> bool:
        """Roll a check, unless its die is given, and report its sum."""
        die = die or self.dice.roll(20)
        passed = check.succeeds(die)
        text = f"{attempt}: {'passed' if passed else 'failed'}."
        self.report.add(Weight.DETAIL, text, *units, sums=(check.describe(die),))
        return passed

    def move(self, unit: TacticalUnit, card: Card) -> None:
        """Move a unit of the side whose sight was last asked for."""
        self.move_together([(unit, card)])

    def move_together(self, moves: Sequence[tuple[TacticalUnit, Card]]) -> None:
        """Move units that may be taking each other's places."""
        for unit, card in moves:
            for board in self._boards:
                board.lift(unit.card)
            unit.marks.path = [*(unit.marks.path or [unit.card.centre]), card.centre]
            unit.card, unit.stance, unit.digging, unit.blocked = card, None, 0, 0
        for unit, _ in moves:
            for board in self._boards:
                board.put(unit)

    def enter(self, unit: TacticalUnit, after: TacticalUnit) -> None:
        """Put a leader on the field, in the place of the unit that they have outlived."""
        for units in (self.forces.units, self.board.leaders[unit.side]):
            units.insert(next(i for i, each in enumerate(units, 1) if each is after), unit)
        self.forces.reveal(unit)
        for board in self._boards:
            board.put(unit)
            board.power[unit.name] = unit.power

    def withdraw(self, unit: TacticalUnit, status: Status) -> None:
        unit.become(status)
        for board in self._boards:
            board.lift(unit.card)

    def reveal(self, unit: TacticalUnit) -> None:
        if unit.hidden:
            self.forces.reveal(unit)
            for board in self._boards:
                board.put(unit)
            self.report.add(Weight.NEWS, unit.does(f"are revealed at {unit.card.at}!"), unit)

    def meet(self, unit: TacticalUnit) -> None:
        """Reveal a unit and its contacts to each other, and mark the first clash of the battle."""
        for enemy in self.board.contacts(unit):
            self.reveal(unit)
            self.reveal(enemy)
            if not self.forces.joined:
                self.forces.joined = True
                self.report.add(Weight.TURNING, f"Battle is joined: {unit.does('meet')} {enemy}.")
