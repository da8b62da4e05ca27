"""What an army could do next turn: its moves, its charges, and what it could shoot or strike."""

from bot.core.scene import Reach
from bot.rules.skirmish import attacks
from bot.rules.skirmish.play import Board
from bot.rules.skirmish.units import SkirmishForces, SkirmishUnit
from bot.rules.squares.reach import with_missiles, without_missiles
from bot.rules.squares.sizes import squares


def reach(view: SkirmishForces, unit: SkirmishUnit) -> Reach:
    if unit.routing or not unit.actions():
        return Reach()
    board = Board(view)
    found = without_missiles(board, unit, board.ahead(unit))
    if not unit.missiles or board.opponents(unit):
        return found
    near = max(squares(weapon.range) for each in unit.companies for weapon in each.missiles)
    far = attacks.longest_shot(unit)

    def hits(target: SkirmishUnit) -> bool:
        return attacks.facing(unit, target) and unit.card.within(far, target.card)

    return with_missiles(board, unit, found, near, far, hits)
