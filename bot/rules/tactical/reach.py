"""What a unit could do next round: its moves, its charges, and what it could shoot or strike."""

from dataclasses import replace
from functools import partial

from bot.core.scene import Reach
from bot.rules.squares.reach import field_of_fire, moves, with_spells
from bot.rules.tactical import attacks
from bot.rules.tactical.assault import display as assault
from bot.rules.tactical.board import Board
from bot.rules.tactical.units import TacticalForces, TacticalUnit


def reach(view: TacticalForces, unit: TacticalUnit) -> Reach:
    if unit.routing or unit.helpless:
        return Reach()
    found, board = moves(Board.around(view, unit, without=True), unit), Board(view)
    found, targets = with_spells(board, unit, found), board.reached(unit)
    if unit.artillery:
        found = assault.with_artillery(board, unit, found)
    elif arm := max(unit.missiles, key=attacks.reach, default=None):
        hits = partial(attacks.can_shoot, board, unit, arm)
        found = replace(
            found,
            range=field_of_fire(board, unit, attacks.reach(arm), hits),
            short_range=field_of_fire(
                board, unit, arm.range, lambda at: unit.card.within(arm.range, at.card) and hits(at)
            ),
        )
        targets = [
            *targets,
            *(u for u in view.units if u.present and u.side != unit.side and hits(u)),
        ]
    return replace(found, targets=found.targets | {each.number for each in targets if each.number})
