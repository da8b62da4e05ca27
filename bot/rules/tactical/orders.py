"""The orders that players give, and when one is finished or impossible."""

from bot.core.battlefield import Battlefield, Terrain
from bot.core.forces import Status
from bot.core.grid import Square, distance
from bot.core.orders import Aim, Order, Verb
from bot.core.report import Weight
from bot.rules.tactical.play import Play
from bot.rules.tactical.units import TacticalForces, TacticalUnit

ATTACK = Verb("attack", Aim.ENEMY, "Close with an enemy and fight it until it is gone.")
CHARGE = Verb("charge", Aim.ENEMY, "Make straight for an enemy and hit it at a run.")
SHOOT = Verb("shoot", Aim.ENEMY, "Get in range of an enemy and keep shooting at it.")
MOVE = Verb("move", Aim.PLACE, "March to a place, breaking off a melee if need be.")
HOLD = Verb("hold", Aim.NOTHING, "Stand fast, and shoot or fight whatever comes.")
VERBS = {verb.name: verb for verb in (ATTACK, CHARGE, SHOOT, MOVE, HOLD)}


def verbs(unit: TacticalUnit) -> list[Verb]:
    return list(VERBS.values())


def obstacle(view: TacticalForces, unit: TacticalUnit, order: Order) -> str | None:
    """Say why an order is impossible. Menus ask this of every order, so it builds no board."""
    target = None if order.unit is None else view.numbered(order.unit)
    enemies = (other for other in view.units if other.side != unit.side)
    engaged = order.do in (CHARGE.name, SHOOT.name, MOVE.name) and any(
        unit.card.within(1, enemy.card) and enemy.fights and unit.card.in_contact(enemy.card)
        for enemy in enemies
    )
    return _obstacle(view.field, unit, order, target, engaged)


def _obstacle(
    field: Battlefield, unit: TacticalUnit, order: Order, target: TacticalUnit | None, engaged: bool
) -> str | None:
    verb = VERBS.get(order.do)
    if verb is None:
        return "that is not an order in these rules"
    if unit.status is not Status.FIGHTING:
        return "it is routing" if unit.routing else "it has left the field"
    if verb is MOVE:
        return _obstacle_to_moving(field, unit, order.square, engaged)
    if verb is HOLD:
        return None
    if not target or not target.present or target.side == unit.side:
        return "there is no such enemy on the field"
    if verb is SHOOT and not unit.missiles:
        spent = any(arm.range for arm in unit.arms)
        return "it is out of ammunition" if spent else "it has no missiles"
    if verb is not SHOOT and all(arm.range for arm in unit.arms):
        return "it has no melee weapon"
    if verb is not ATTACK and engaged:
        return "it is locked in melee"
    return None


def _obstacle_to_moving(
    field: Battlefield, unit: TacticalUnit, square: Square | None, engaged: bool
) -> str | None:
    if square is None or not field.holds(square):
        return "that place is off the map"
    if field.rows[square.y][square.x] == Terrain.CRAG:
        return f"{square} is an impassable crag"
    if not unit.speed:
        return "its speed is 0"
    if unit.mob and engaged:
        return "a mob cannot be called out of a melee"
    return None


def finish(play: Play, unit: TacticalUnit, outcome: str) -> None:
    unit.order = None
    play.report.add(Weight.TURNING, f"{unit} {outcome}, and await orders.", unit)


def abandon(play: Play, unit: TacticalUnit, order: Order, reason: str) -> None:
    unit.order = None
    play.report.add(Weight.TURNING, f"The order for {unit} to {order.do} lapses: {reason}.", unit)


def stall(play: Play, unit: TacticalUnit, order: Order) -> None:
    """End the order of a unit that can get no nearer to what it was sent for."""
    if order.square and distance(unit.card.at, order.square) <= unit.card.width:
        finish(play, unit, f"are as near {play.forces.field.name_of(order.square)} as they can get")
    else:
        abandon(play, unit, order, "there is no way through")


def review(play: Play) -> None:
    """Clear each order that is finished or has become impossible."""
    for unit in play.forces.units:
        if not (order := unit.order):
            continue
        target = play.board.numbered.get(order.unit)
        engaged = bool(play.board.opponents(unit))
        if order.square == unit.card.at:
            finish(play, unit, f"reach {play.forces.field.name_of(unit.card.at)}")
        elif target and not target.present:
            finish(play, unit, f"have seen the last of {target}")
        elif target and order.do == CHARGE.name and unit.card.frontage(target.card):
            finish(play, unit, f"have closed with {target}")
        elif reason := _obstacle(play.forces.field, unit, order, target, engaged):
            abandon(play, unit, order, reason)
