"""What a unit could do on its next turn: where it could stop, and what it could then attack."""

from bot.core import hexes
from bot.core.dice import Dice
from bot.core.report import Report
from bot.core.scene import Reach
from bot.rules.hex import movement, ratings
from bot.rules.hex.board import Sight
from bot.rules.hex.play import Play
from bot.rules.hex.round import begin_turn
from bot.rules.hex.units import Gait, HexForces, HexUnit


def reach(view: HexForces, unit: HexUnit) -> Reach:
    if unit.panicked:
        return Reach()
    # Its conditions change as its turn begins, so that is played on a copy.
    forces = view.rehearsal()
    unit = next(each for each in forces.units if each.name == unit.name)
    play = Play(forces, Dice(0), Report())
    begin_turn(play, unit)
    sight = Sight(play.board, unit.side)
    stops = movement.within_a_move(sight, unit)
    forced = movement.within_a_move(sight, unit, (Gait.FORCED,)) if ratings.can_force(unit) else {}
    armed = unit.can("attack")
    shots = hexes.within(unit.at, unit.reach) if armed and unit.reach > 1 else ()
    foes = (foe for at in stops for foe in sight.foes(at, unit.reach) if armed)
    return Reach(
        move=frozenset(stops) if len(stops) > 1 else frozenset(),
        march=frozenset(forced) if len(forced) > 1 else frozenset(),
        range=frozenset(filter(view.field.holds, (unit.at, *shots) if shots else ())),
        targets=frozenset(foe.number for foe in foes if foe.number),
    )
