"""A round in play: the actions spent so far, and the morale checks that are due."""

from collections import Counter, deque
from typing import NamedTuple

from bot.core.dice import Dice
from bot.core.report import Report
from bot.rules.squares.play import CardPlay
from bot.rules.tactical.board import Board
from bot.rules.tactical.triggers import Trigger
from bot.rules.tactical.units import TacticalForces, TacticalUnit

ACTIONS = 2


class Fright(NamedTuple):
    unit: TacticalUnit
    trigger: Trigger
    cause: str
    """It completes "check morale for"."""


class Play(CardPlay[TacticalForces, TacticalUnit, Board]):
    def __init__(self, forces: TacticalForces, dice: Dice, report: Report) -> None:
        super().__init__(Board(forces), dice, report)
        self.works = forces.works
        """Whether walls or engines have a part in this round."""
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

    def actions(self, unit: TacticalUnit) -> int:
        if unit.helpless or unit.tangled:
            return 0
        return max(0, (1 if unit.single_action else ACTIONS) - self.spent[unit.name])

    def fresh(self, unit: TacticalUnit) -> bool:
        """Say whether a unit still has its whole round to spend."""
        return not self.spent[unit.name] and self.actions(unit) > 0

    def frighten(self, unit: TacticalUnit, trigger: Trigger, cause: str) -> None:
        self.frights.append(Fright(unit, trigger, cause))

    def enter(self, unit: TacticalUnit, after: TacticalUnit) -> None:
        """Put a leader on the field, in the place of the unit that they have outlived."""
        for units in (self.forces.units, self.board.leaders[unit.side]):
            units.insert(next(i for i, each in enumerate(units, 1) if each is after), unit)
        self.forces.reveal(unit)
        for board in self._boards:
            board.put(unit)
            board.power[unit.name] = unit.power
