"""A round: the ranged phase, the movement phase and the melee phase."""

from bot.rules.tactical import combat, flight, leaders, march, morale, orders
from bot.rules.tactical.captain import Captain, melee_target
from bot.rules.tactical.play import Play


def play_round(play: Play) -> None:
    for unit in play.forces.units:
        if unit.present and (unit.hidden or not play.forces.joined):
            play.meet(unit)
    orders.review(play)
    sides = leaders.order_of_play(play)

    for side in sides:
        _shoot(play, side)
    morale.settle(play)
    play.board.recalculate()

    for side in sides:
        _move(play, side)

    for side in sides:
        _fight(play, side)
    for unit in play.forces.units:
        if unit.present and not unit.routing:
            morale.feel_pressure(play, unit)
    morale.settle(play)
    orders.review(play)


def _shoot(play: Play, side: str) -> None:
    if not any(unit.missiles for unit in play.board.army(side)):
        return
    captain = Captain(play.sight(side), side)
    for unit in captain.units:
        if volley := captain.volley(unit):
            combat.shoot(play, unit, volley)


def _move(play: Play, side: str) -> None:
    sight = play.sight(side)
    army = sight.army(side)
    for unit in army:
        if unit.routing:
            flight.flee(play, sight, unit)
    morale.rally(play, side)
    captain = Captain(sight, side)
    moved = set()
    for unit in captain.marching_order():
        move = captain.move(unit, unit.name in play.shooters) if play.actions(unit) else None
        if move and move.steps:
            march.perform(play, unit, move)
            moved.add(unit.name)
        elif move and unit.order:
            orders.stall(play, unit, unit.order)
    for unit in army:
        if unit.charged and unit.name not in moved:
            unit.charged = False


def _fight(play: Play, side: str) -> None:
    for unit in play.board.army(side):
        unit.cleaved = False
        if combat.can_strike(play, unit) and (touched := play.board.ahead(unit)):
            combat.strike(play, unit, melee_target(unit, touched))
