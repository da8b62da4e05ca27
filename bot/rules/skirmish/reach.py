"""What an army could do next turn: its moves, its charges, and what it could shoot or strike."""

from dataclasses import replace

from bot.core.scene import Reach
from bot.rules.skirmish import attacks
from bot.rules.skirmish.play import Board
from bot.rules.skirmish.units import SkirmishForces, SkirmishUnit
from bot.rules.squares.reach import field_of_fire, moves, with_spells
from bot.rules.squares.sizes import squares


def reach(view: SkirmishForces, unit: SkirmishUnit) -> Reach:
    if unit.routing or not unit.actions():
        return Reach()
    found, board = moves(Board.around(view, unit, without=True), unit), Board(view)
    found = with_spells(board, unit, found)
    targets, longest = board.ahead(unit), attacks.longest_shot(unit)

    def hits(target: SkirmishUnit, within: int = longest) -> bool:
        return attacks.facing(unit, target) and unit.card.within(within, target.card)

    if unit.missiles and not board.opponents(unit):
        near = max(squares(weapon.range) for each in unit.companies for weapon in each.missiles)
        found = replace(
            found,
            range=field_of_fire(board, unit, longest, hits),
            short_range=field_of_fire(board, unit, near, lambda mark: hits(mark, near)),
        )
        targets += [u for u in view.units if u.side != unit.side and u.present and hits(u)]
    return replace(found, targets=found.targets.union(filter(None, (u.number for u in targets))))
