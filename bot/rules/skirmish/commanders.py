"""An army's commander: the Leadership Bonus, and what each boon means in a skirmish."""

from functools import lru_cache
from typing import NamedTuple

from bot.core import names
from bot.core.checks import Modifier
from bot.core.errors import Refusal
from bot.core.ruleset import Recruit
from bot.core.soldier import Leader, soldier_of
from bot.rules.armies import Boon, commander_of
from bot.rules.skirmish.units import SkirmishForces, SkirmishUnit, derive


class Use(NamedTuple):
    value: int
    help: str


USES = {
    Boon.BLOODIED_BUT_UNBROKEN: Use(1, "{:+} to attack at half HP"),
    Boon.DEFENSIVE_TACTICS: Use(2, "{:+} AC"),
    Boon.FLEXIBLE_TACTICS: Use(5, "{:+} to initiative"),
    Boon.HIT_AND_RUN: Use(1, "leaves a melee without a parting blow"),
    Boon.HOLD_THE_LINE: Use(1, "rerolls a failed morale check"),
    Boon.LOYALTY: Use(2, "{:+} on morale"),
    Boon.MERCILESS: Use(1, "{:+} to attack an army that is routing or breaking off"),
    Boon.SHARPSHOOTER: Use(2, "{:+} to shoot at an army in cover"),
    Boon.TRIAGE: Use(1, "once a battle, a turn restores a tenth of its HP"),
}

_commander = lru_cache(maxsize=256)(commander_of)


def leadership_bonus(unit: SkirmishUnit) -> int:
    return _commander(unit.leader).morale_bonus if unit.leader else 0


def boon(unit: SkirmishUnit, which: Boon) -> int:
    """Give what a boon is worth to an army, or 0 if its commander lacks it."""
    if not unit.leader or which not in unit.leader.boons:
        return 0
    return USES[which].value * _commander(unit.leader).strength_of(which)


def term(unit: SkirmishUnit, which: Boon, applies: object = True) -> Modifier:
    return Modifier(boon(unit, which) if applies else 0, which.value)


def describe(unit: SkirmishUnit) -> str:
    if not (leader := unit.leader):
        return ""
    uses = {each.value: use.help.format(boon(unit, each)) for each, use in USES.items()}
    boons = (f"{each} ({uses.get(each, 'no effect in a skirmish')})" for each in leader.boons)
    own = f"{leader.name}, level {leader.level}, Leadership Bonus {leadership_bonus(unit):+}"
    return "; ".join([own, *boons])


def lead(forces: SkirmishForces, unit: SkirmishUnit, leader: Leader | None, general: bool) -> None:
    """Give an army a commander, who leaves any other. No commander here outranks another."""
    appoint(unit, leader)
    for former in list(forces.units) if leader else ():
        if former is not unit and former.side == unit.side and _same(former.leader, leader):
            unit.magic.relead(leader, former.magic)
            if former.alone:
                forces.remove(former)
            else:
                appoint(former, None)


def _same(one: Leader | None, other: Leader | None) -> bool:
    return bool(one and other and names.fold(one.name) == names.fold(other.name))


def appoint(unit: SkirmishUnit, leader: Leader | None) -> None:
    if unit.alone and not leader:
        raise Refusal(f"{unit} is a commander with no troops. Remove the unit instead.")
    if unit.alone and leader and leader != unit.leader:
        hero = derive(Recruit(soldier_of(leader), unit.name, unit.side, 1))
        wounds = unit.max_strength - unit.strength
        unit.companies, unit.max_strength = hero.companies, hero.max_strength
        unit.strength = unit.strength and max(1, hero.max_strength - wounds)
    if not (leader and unit.leader and leader.spells == unit.leader.spells):
        unit.magic.relead(leader)
    unit.leader = leader
