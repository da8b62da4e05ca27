"""What a side's captain means to do next round, found by making its moves on a copy."""

from bot.core.dice import Dice
from bot.core.forces import Marks
from bot.core.report import Report
from bot.core.ruleset import Intent
from bot.core.viewer import Viewer
from bot.rules.hex import deeds, orders
from bot.rules.hex.board import Sight
from bot.rules.hex.captain import Captain
from bot.rules.hex.play import Play
from bot.rules.hex.round import begin_turn, in_turn, move
from bot.rules.hex.units import Gait, HexForces, HexUnit


def plan(view: HexForces, side: str) -> dict[str, Intent]:
    forces = view.seen_by(Viewer(side)).rehearsal()
    # Only a trap or an ambush calls for a die during a move, and a view holds neither.
    play = Play(forces, Dice(0), Report())
    sight = Sight(play.board, side)
    return {unit.name: _rehearse(play, sight, unit) for unit in in_turn(forces, side)}


def _rehearse(play: Play, sight: Sight, unit: HexUnit) -> Intent:
    if unit.panicked:
        return Intent("mill about in panic")
    unit.marks, captain = Marks(), Captain(sight, unit)
    begin_turn(play, unit)
    orders.review(play, unit)
    move(play, captain, unit)
    steps, shot = [], None
    if unit.gaits:
        steps.append(f"{'force the march' if Gait.FORCED in unit.gaits else 'move'} to {unit.at}")
    if deed := captain.deed():
        target = deed.target
        if target and deed.name == deeds.ATTACK.verb.name and target not in sight.near(unit.at, 1):
            shot = target.number
        steps.append(f"{'shoot at' if shot else deed.name} {target or ''}".strip())
    return Intent(Intent.wording(steps, unit.lurking), tuple(unit.marks.path), shot)
