"""The orders that any card can be given, and how an order ends."""

from typing import Any

from bot.core.battlefield import Battlefield, Terrain
from bot.core.grid import Square, distance
from bot.core.orders import Aim, Order, Verb
from bot.core.report import Weight
from bot.rules.squares.board import CardBoard
from bot.rules.squares.play import CardPlay
from bot.rules.squares.units import CardUnit, U

LONGEST_WAIT = 2
"""The rounds that a unit gives its friends to get out of its way."""
ATTACK = Verb("attack", Aim.ENEMY, "Close with an enemy and fight it until it is gone.")
CHARGE = Verb("charge", Aim.ENEMY, "Make straight for an enemy and hit it at a run.")
SHOOT = Verb("shoot", Aim.ENEMY, "Get in range of an enemy and keep shooting at it.")
MOVE = Verb("move", Aim.PLACE, "March to a place, breaking off a melee if need be.")
HOLD = Verb("hold", Aim.NOTHING, "Stand fast, and shoot or fight whatever comes.")
FLANK = Verb("flank", Aim.ENEMY, "Go round an enemy's front, and strike its flank or rear.")
ADVANCE = Verb("advance", Aim.NOTHING, "Press on toward the enemy until the unit is in melee.")
FALL_BACK = Verb("fall back", Aim.NOTHING, "Back away facing the enemy, even out of a melee.")
CLOSING = (ATTACK.name, CHARGE.name, FLANK.name)
"""The orders that send a unit into melee with one enemy."""
CAST = "cast "
"""How the order for any spell begins."""


def casting(order: Order | None) -> bool:
    return order is not None and order.do.startswith(CAST)


def obstacle_to_moving(field: Battlefield, unit: CardUnit, square: Square | None) -> str | None:
    if square is None or not field.holds(square):
        return "that place is off the map"
    if field.rows[square.y][square.x] == Terrain.CRAG and not unit.flying:
        return f"{square} is an impassable crag"
    if field.rows[square.y][square.x] == Terrain.BUILDING and not unit.flying:
        return f"a building stands on {square}"
    return None if unit.speed else "its speed is 0"


def finish(play: CardPlay[Any, U, Any], unit: U, outcome: str) -> None:
    unit.order = None
    text = unit.does(f"{outcome}, and {unit.verb('await')} orders.")
    play.report.prompt(text, unit)


def abandon(play: CardPlay[Any, U, Any], unit: U, order: Order, reason: str) -> None:
    unit.order = None
    play.report.prompt(f"The order for {unit} to {order.do} lapses: {reason}.", unit)


def stall(play: CardPlay[Any, U, Any], unit: U, order: Order) -> None:
    """End the order of a unit that can get no nearer to what it was sent for."""
    if order.square and distance(unit.card.at, order.square) <= unit.card.width:
        finish(play, unit, f"are as near {play.forces.field.name_of(order.square)} as they can get")
    elif unit.blocked < LONGEST_WAIT and _among_friends(play.board, unit):
        unit.blocked += 1
        play.report.confide(Weight.DETAIL, f"{unit} wait for the way to clear.", unit.side)
    else:
        unit.blocked = 0
        abandon(play, unit, order, "there is no way through")


def _among_friends(board: CardBoard[Any, U], unit: U) -> bool:
    return any(each.side == unit.side for each in board.near(unit, unit.card.width))
