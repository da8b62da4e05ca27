"""The orders that players give, and when one is finished or impossible."""

from bot.core.cards import Face
from bot.core.forces import Status
from bot.core.orders import Aim, Order, Verb
from bot.core.rest import once
from bot.rules.squares.orders import (
    ADVANCE,
    ATTACK,
    CAST,
    CHARGE,
    FLANK,
    MOVE,
    SHOOT,
    abandon,
    casting,
    finish,
    obstacle_to_moving,
)
from bot.rules.tactical import attacks, maneuvers, spells
from bot.rules.tactical.assault import orders as assault
from bot.rules.tactical.assault.verbs import VERBS as ASSAULT_VERBS
from bot.rules.tactical.board import Board
from bot.rules.tactical.formations import Formation
from bot.rules.tactical.play import Play
from bot.rules.tactical.units import TacticalForces, TacticalUnit
from bot.rules.tactical.verbs import (
    HUNT,
    MANEUVERS,
    RALLY,
    RECKLESS,
    SUPPORT,
    VERBS,
    Kit,
    known,
    lack,
)

_FREE = (CHARGE.name, FLANK.name, SHOOT.name, MOVE.name, ADVANCE.name)


def verbs(unit: TacticalUnit) -> list[Verb]:
    """List the intents, those of an assault, the spells and the maneuvers, in that order."""
    intents, drills = known(once(Kit.of, unit))
    return [*intents, *assault.known(unit), *spells.verbs(unit), *drills]


def unable(view: TacticalForces, unit: TacticalUnit, do: str) -> str | None:
    if reason := _unfit(unit, do):
        return reason
    if assault.concerns(unit, do):
        return assault.unable(view, unit, do)
    if do not in VERBS or do in MANEUVERS:
        return None
    return _unable(unit, VERBS[do], _engaged(view, unit, do))


def obstacle(view: TacticalForces, unit: TacticalUnit, order: Order) -> str | None:
    """Say why an order is impossible. Menus ask this of every order, so it indexes little."""
    target = view.target_of(order)
    if reason := _unfit(unit, order.do):
        return reason
    if casting(order):
        return spells.obstacle(view, unit, order)
    if assault.concerns(unit, order.do):
        return assault.obstacle(view, unit, order, target)
    if order.do in MANEUVERS:
        reason = maneuvers.wrong_friend(unit, order, target)
        return reason or maneuvers.obstacle(Board.around(view, unit, target or unit), unit, order)
    return _obstacle(view, unit, order, target, _engaged(view, unit, order.do))


def _engaged(view: TacticalForces, unit: TacticalUnit, do: str) -> bool:
    """Say whether a unit is in melee, if that could bar this kind of order."""
    return do in _FREE and bool(Board.around(view, unit).opponents(unit))


def _unfit(unit: TacticalUnit, do: str) -> str | None:
    if reason := unit.unready:
        return reason
    if unit.record.astray:
        return "it is out of hand, and thinks only of the baggage"
    if verb := VERBS.get(do):
        return lack(once(Kit.of, unit), verb)
    return (
        None
        if do.startswith(CAST) or do in ASSAULT_VERBS
        else "that is not an order in these rules"
    )


def _unable(unit: TacticalUnit, verb: Verb, engaged: bool) -> str | None:
    if verb is MOVE:
        return "a mob cannot be called out of a melee" if unit.mob and engaged else None
    if verb in (FLANK, SUPPORT, ADVANCE) and not unit.speed:
        return "its speed is 0"
    if verb in (SHOOT, RECKLESS) and not unit.missiles:
        spent = any(arm.range for arm in unit.arms)
        return "it is out of ammunition" if spent else "it has no missiles"
    striking = verb in (ATTACK, CHARGE, FLANK) or (verb is HUNT and not unit.missiles)
    if striking and all(arm.range for arm in unit.arms):
        return "it has no melee weapon"
    if verb is CHARGE and unit.engines:
        return "it cannot charge with engines"
    if verb is CHARGE and unit.fatigued:
        return "it is fatigued, and cannot charge"
    if verb is CHARGE and not unit.formation.drill.charges and not unit.improvised:
        return f"a {unit.formation} cannot charge"
    return "it is locked in melee" if engaged and verb.name in _FREE else None


def _obstacle(
    view: TacticalForces,
    unit: TacticalUnit,
    order: Order,
    target: TacticalUnit | None,
    engaged: bool,
) -> str | None:
    verb = VERBS[order.do]
    works = view.walls or unit.engines or (target and target.engines)
    if works and (reason := assault.hindrance(view, unit, order, target)):
        return reason
    if reason := _unable(unit, verb, engaged):
        return reason
    if verb is MOVE:
        return obstacle_to_moving(view.field, unit, order.square)
    if verb.aim is not Aim.ENEMY:
        return maneuvers.wrong_friend(unit, order, target)
    if not target or not target.present or target.side == unit.side:
        return "there is no such enemy on the field"
    if verb is FLANK and (target.flankless or target.formation is Formation.HEDGEHOG):
        return f"{target} have no flanks"
    return verb.fault_in(target)


def obey(play: Play, sight: Board, unit: TacticalUnit, order: Order) -> None:
    """Have a unit carry out its maneuver, which is judged at the moment that its turn comes."""
    if order.do == RALLY.name and _rallied(sight.numbered.get(order.unit)):
        return
    if reason := _unfit(unit, order.do) or maneuvers.obstacle(sight, unit, order):
        abandon(play, unit, order, reason)
    elif (outcome := maneuvers.carry_out(play, sight, unit, order)) and unit.order:
        finish(play, unit, outcome)


def _rallied(friend: TacticalUnit | None) -> bool:
    return friend is not None and friend.status is Status.FIGHTING


def review(play: Play) -> None:
    """Clear each order that is finished or has become impossible."""
    numbered = {unit.number: unit for unit in play.forces.units if not unit.lurking}
    for unit in play.forces.units:
        if not (order := unit.order):
            continue
        target = numbered.get(order.unit)
        if target and target.veiled and target.side != unit.side:
            target = None
        if outcome := assault.outcome(play.forces, unit, order, target):
            finish(play, unit, outcome)
        elif order.square == unit.card.at and order.do == MOVE.name:
            finish(play, unit, f"reach {play.forces.field.name_of(unit.card.at)}")
        elif target and not target.present:
            finish(play, unit, f"have seen the last of {target}")
        elif target and order.do == CHARGE.name and unit.card.frontage(target.card):
            finish(play, unit, f"have closed with {target}")
        elif target and order.do == FLANK.name and unit.card.frontage(target.card):
            face = attacks.face(play.board, unit, target)
            finish(
                play,
                unit,
                f"are on the {face} of {target}"
                if face is not Face.FRONT
                else f"find {target} facing them",
            )
        elif order.do == ADVANCE.name and (met := play.board.opponents(unit)):
            finish(play, unit, f"have met {met[0]}")
        elif order.do == RALLY.name and _rallied(target):
            finish(play, unit, f"have {target} back in hand")
        elif reason := _unfit(unit, order.do) or _lapse(play, unit, order, target):
            abandon(play, unit, order, reason)


def _lapse(play: Play, unit: TacticalUnit, order: Order, target: TacticalUnit | None) -> str | None:
    if casting(order):
        return spells.obstacle(play.forces, unit, order)
    if order.do in MANEUVERS:
        return None
    if assault.concerns(unit, order.do):
        return assault.obstacle(play.forces, unit, order, target)
    return _obstacle(play.forces, unit, order, target, bool(play.board.opponents(unit)))
