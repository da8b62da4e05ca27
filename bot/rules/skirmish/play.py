"""A skirmish in play. Its sides take turns army by army, so each keeps its own view up to date."""

from itertools import islice
from math import dist

from bot.core.dice import Dice
from bot.core.grid import distance
from bot.core.report import Report
from bot.core.viewer import Viewer
from bot.rules.skirmish.units import SkirmishForces, SkirmishUnit
from bot.rules.squares.board import CardBoard
from bot.rules.squares.play import CardPlay

Board = CardBoard[SkirmishForces, SkirmishUnit]

BLOCK = 12
"""Armies in a block of squares this wide weigh the same few enemies, so a round grows linearly."""
WEIGHED = 8


class Sight(Board):
    """What one side knows of the field."""

    def __init__(self, forces: SkirmishForces, side: str) -> None:
        self.side = side
        known = [each for each in forces.units if each.side == side or not each.hidden]
        super().__init__(forces.model_copy(update={"units": known}))
        self.enemies = [each for each in known if each.side != side and each.present]
        self.appraised: dict[tuple[str, int, bool], tuple[float, float]] = {}
        """What the captain has made of each army this round, by its name and state."""
        self._near: dict[tuple[int, int], list[SkirmishUnit]] = {}

    def put(self, unit: SkirmishUnit) -> None:
        if unit.side == self.side or not unit.hidden:
            super().put(unit)

    def learn(self, enemy: SkirmishUnit) -> None:
        self.forces.units.append(enemy)
        self.enemies.append(enemy)
        self._near.clear()

    def foes(self, unit: SkirmishUnit) -> list[SkirmishUnit]:
        """List the enemies nearest an army, those that still fight first."""
        here = unit.card[:2]
        block = here[0] // BLOCK * BLOCK + BLOCK // 2, here[1] // BLOCK * BLOCK + BLOCK // 2
        if not any(each.present for each in self._near.get(block, ())):
            ranked = sorted(self.enemies, key=lambda each: dist(block, each.card[:2]))
            self._near[block] = list(islice((each for each in ranked if each.present), WEIGHED))
        near = (each for each in self._near[block] if each.present)
        return sorted(near, key=lambda each: (not each.fights, distance(here, each.card[:2])))

    def judged(self, unit: SkirmishUnit) -> SkirmishUnit:
        """Give an army with the strength that this side takes it to have."""
        if not self.forces.vague:
            return unit
        return self.forces.model_copy(update={"units": [unit]}).seen_by(Viewer(self.side)).units[0]


class Play(CardPlay[SkirmishForces, SkirmishUnit, Board]):
    parting_blows = True

    def __init__(self, forces: SkirmishForces, dice: Dice, report: Report) -> None:
        super().__init__(CardBoard(forces), dice, report)
        self._sights: dict[str, Sight] = {}

    def sight(self, side: str) -> Sight:
        if side not in self._sights:
            self._sights[side] = Sight(self.forces, side)
            self._boards.append(self._sights[side])
        return self._sights[side]

    def reveal(self, unit: SkirmishUnit) -> None:
        if unit.hidden:
            for side, sight in self._sights.items():
                if side != unit.side:
                    sight.learn(unit)
        super().reveal(unit)
