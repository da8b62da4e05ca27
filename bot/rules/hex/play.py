"""A battle while its rules are being applied: the board, the dice and the report."""

from bot.core.dice import Dice
from bot.core.forces import Status
from bot.core.narration import Narrator
from bot.core.report import Report, Weight
from bot.rules.hex.board import Board
from bot.rules.hex.units import HexForces, HexUnit


class Play(Narrator[HexForces]):
    def __init__(self, forces: HexForces, dice: Dice, report: Report) -> None:
        super().__init__(forces, dice, report)
        self.board = Board(forces)

    def alert(self, unit: HexUnit, deed: str, *sums: str) -> None:
        """Tell of something that is worth a stop only if a player is directing the unit."""
        self.tell(unit, deed, *sums, weight=Weight.TURNING if unit.order else Weight.NEWS)

    def withdraw(self, unit: HexUnit, status: Status, deed: str, *sums: str) -> None:
        """Take a unit off the field. Losing one of under half the usual size turns no battle."""
        pools = [each.max_strength for each in self.forces.units if each.side == unit.side]
        matters = unit.order or 2 * unit.max_strength * len(pools) >= sum(pools)
        self.tell(unit, deed, *sums, weight=Weight.TURNING if matters else Weight.NEWS)
        self.board.lift(unit)
        unit.status, unit.order, unit.panicked = status, None, 0

    def enter(self, unit: HexUnit) -> None:
        """Bring on a new unit, in plain sight."""
        self.forces.units.append(unit)
        self.forces.reveal(unit)
        self.board.put(unit)

    def reveal(self, unit: HexUnit) -> None:
        if unit.hidden:
            self.forces.reveal(unit)
            self.board.put(unit)
            self.report.add(Weight.NEWS, f"{unit} break cover at {unit.at}!")

    def meet(self, unit: HexUnit) -> bool:
        """Reveal a unit and the enemies beside it to each other. Say if it was taken unawares."""
        foes = [other for other in self.board.beside(unit.at) if other.side != unit.side]
        surprised = any(foe.hidden for foe in foes)
        for foe in foes:
            self.reveal(unit)
            self.reveal(foe)
        return surprised
