"""The orders that an army can be given, and when one is finished or impossible."""

from bot.core.cards import Face
from bot.core.orders import Aim, Order, Verb
from bot.core.rest import once
from bot.rules.armies import Boon
from bot.rules.skirmish import spells
from bot.rules.skirmish.commanders import boon
from bot.rules.skirmish.play import Board, Play
from bot.rules.skirmish.units import SkirmishForces, SkirmishUnit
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
_USUAL = {v.name: v for v in (ATTACK, CHARGE, FLANK, SHOOT, ADVANCE, MOVE, HOLD, FALL_BACK)}


def verbs(unit: SkirmishUnit) -> list[Verb]:
    return [*_USUAL.values(), *spells.verbs(unit), *[TRIAGE] * boon(unit, Boon.TRIAGE)]


def unable(view: SkirmishForces, unit: SkirmishUnit, do: str) -> str | None:
    return _unable(unit, do, do in _FREE and bool(Board.around(view, unit).opponents(unit)))


def _unable(unit: SkirmishUnit, do: str, engaged: bool) -> str | None:
    if reason := unit.unready or _lacking(unit, do):
        return reason
    if do in _MARCHING and not unit.speed:
        return "its speed is 0"
    return "it is locked in melee" if do in _FREE and engaged else None


def _lacking(unit: SkirmishUnit, do: str) -> str | None:
    ranges = (weapon.range for each in unit.companies for weapon in each.soldier.weapons)
    if do == TRIAGE.name and unit.tended:
        return "its commander has used triage already"
    if do == TRIAGE.name and unit.strength >= unit.max_strength:
        return "it is unhurt"
    if do == SHOOT.name and not unit.missiles:
        return "it is out of ammunition" if any(ranges) else "it has no missiles"
    return "it has no melee weapon" if do in CLOSING and not unit.mounted and all(ranges) else None


def obstacle(view: SkirmishForces, unit: SkirmishUnit, order: Order) -> str | None:
    return unable(view, unit, order.do) or _misaimed(view, unit, order, view.target_of(order))


def _misaimed(
    view: SkirmishForces, unit: SkirmishUnit, order: Order, target: SkirmishUnit | None
) -> str | None:
    do = order.do
    if not any(verb.fits(order) for verb in ([_USUAL[do]] if do in _USUAL else once(verbs, unit))):
        return "it does not know how"
    if do == MOVE.name:
        return obstacle_to_moving(view.field, unit, order.square)
    if order.unit is None:
        return None
    if not (target and target.present):
        return "there is no such army on the field"
    if slot := once(spells.known, unit).get(do):
        return spells.futile(unit, slot, target)
    if target.side == unit.side:
        return "that is a friend"
    return f"{target} have no flanks" if do == FLANK.name and target.card.miniature else None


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
    elif reason := _unable(unit, order.do, bool(met)) or _misaimed(
        play.forces, unit, order, target
    ):
        abandon(play, unit, order, reason)
