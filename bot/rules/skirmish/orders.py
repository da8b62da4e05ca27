"""The orders that an army can be given, and when one is finished or impossible."""

from bot.core.cards import Face
from bot.core.orders import Aim, Order, Verb
from bot.core.rest import once
from bot.rules.armies import Boon
from bot.rules.skirmish import spells
from bot.rules.skirmish.commanders import boon
from bot.rules.skirmish.play import Play
from bot.rules.skirmish.units import SkirmishForces, SkirmishUnit
from bot.rules.squares.board import opponents
from bot.rules.squares.orders import (
    ADVANCE,
    ATTACK,
    CHARGE,
    CLOSING,
    FALL_BACK,
    FLANK,
    HOLD,
    MOVE,
    SHOOT,
    abandon,
    finish,
    obstacle_to_moving,
)

TRIAGE = Verb("triage", Aim.NOTHING, "Spend the turn on the wounded: a tenth of full HP, once.")


def verbs(unit: SkirmishUnit) -> list[Verb]:
    usual = [ATTACK, CHARGE, FLANK, SHOOT, ADVANCE, MOVE, HOLD, FALL_BACK]
    return [*usual, *spells.verbs(unit), *[TRIAGE] * boon(unit, Boon.TRIAGE)]


def obstacle(view: SkirmishForces, unit: SkirmishUnit, order: Order) -> str | None:
    target = view.target_of(order)
    engaged = order.do in _FREE and bool(once(opponents, view, unit))
    return _obstacle(view, unit, order, target, engaged)


def _obstacle(
    view: SkirmishForces,
    unit: SkirmishUnit,
    order: Order,
    target: SkirmishUnit | None,
    engaged: bool,
) -> str | None:
    do = order.do
    if reason := unit.unready:
        return reason
    if not any(verb.fits(order) for verb in once(verbs, unit)):
        return "it does not know how"
    if order.unit is not None and not (target and target.present):
        return "there is no such army on the field"
    if do == MOVE.name:
        return obstacle_to_moving(view.field, unit, order.square)
    if target and (slot := spells.known(unit).get(do)):
        return spells.futile(unit, slot, target)
    weapons = [weapon for each in unit.companies for weapon in each.soldier.weapons]
    unarmed = all(each.range for each in weapons) and not unit.mounted
    bars = (
        (do == TRIAGE.name and unit.tended, "its commander has used triage already"),
        (do == TRIAGE.name and unit.strength >= unit.max_strength, "it is unhurt"),
        (do == SHOOT.name and not any(each.range for each in weapons), "it has no missiles"),
        (do == SHOOT.name and not unit.missiles, "it is out of ammunition"),
        (do in CLOSING and unarmed, "it has no melee weapon"),
        (do in (*CLOSING, SHOOT.name) and target and target.side == unit.side, "that is a friend"),
        (do == FLANK.name and target and target.card.miniature, f"{target} have no flanks"),
        (do in _MARCHING and not unit.speed, "its speed is 0"),
        (do in _FREE and engaged, "it is locked in melee"),
    )
    return next((reason for applies, reason in bars if applies), None)


_MARCHING = (CHARGE.name, FLANK.name, ADVANCE.name, FALL_BACK.name)
_FREE = (CHARGE.name, FLANK.name, ADVANCE.name, SHOOT.name)


def review(play: Play, unit: SkirmishUnit) -> None:
    """Clear an army's order if it is finished or has become impossible."""
    if not (order := unit.order):
        return
    sight = play.sight(unit.side)
    target, met = sight.numbered.get(order.unit), sight.opponents(unit)
    if order.square == unit.card.at:
        finish(play, unit, f"reach {play.forces.field.name_of(unit.card.at)}")
    elif order.unit is not None and not (target and target.present):
        finish(play, unit, f"have seen the last of {target or f'unit {order.unit}'}")
    elif target and order.do in (CHARGE.name, FLANK.name) and unit.card.frontage(target.card):
        turned = target.card.face_struck_by(unit.card) is not Face.FRONT
        finish(play, unit, f"have {'outflanked' if turned else 'closed with'} {target}")
    elif order.do == ADVANCE.name and met:
        finish(play, unit, f"have met {met[0]}")
    elif reason := _obstacle(play.forces, unit, order, target, bool(met)):
        abandon(play, unit, order, reason)
