"""What a unit could do next round: its moves, its charges, and what it could shoot or strike."""

from functools import partial

from bot.core.scene import Reach
from bot.rules.squares.reach import with_missiles, without_missiles
from bot.rules.tactical import attacks
from bot.rules.tactical.assault import display as assault
from bot.rules.tactical.board import Board
from bot.rules.tactical.units import TacticalForces, TacticalUnit


def reach(view: TacticalForces, unit: TacticalUnit) -> Reach:
    if unit.routing or unit.helpless:
        return Reach()
    board = Board(view)
    found = without_missiles(board, unit, board.reached(unit))
    if unit.artillery:
        return assault.with_artillery(board, unit, found)
    if arm := max(unit.missiles, key=attacks.reach, default=None):
        hits = partial(attacks.can_shoot, board, unit, arm)
        return with_missiles(board, unit, found, arm.range, attacks.reach(arm), hits)
    return found
