"""An army's way onto a tactical field, and what it brings back from one."""

from collections.abc import Mapping

from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.procedures import Request
from bot.core.report import Report, Weight
from bot.core.ruleset import Recruit
from bot.rules.hosts.host import NO_GENERAL, Company, Host
from bot.rules.squares.conditions import Condition
from bot.rules.tactical import Tactical, after
from bot.rules.tactical.units import TacticalForces, TacticalUnit

Roll = Mapping[str, int]
"""The number that each of an army's units has in a battle, by its name at home."""

_FATIGUE = Condition(name="fatigued", attack=-1, ac=-1)
_RULES = Tactical()


def fit(host: Host) -> list[Company]:
    """List the units that can fight, as recruits in training cannot."""
    return [company for company in host.standing if not company.training]


def require_fit(host: Host) -> None:
    if not fit(host):
        days = min((company.training for company in host.standing), default=0)
        raise Refusal(f"{host.name} has only recruits, who need {days} more days of training.")


def deploy(forces: TacticalForces, host: Host, side: str) -> Roll:
    """Draw an army up in its side's line, with its general in its strongest unit."""
    companies = fit(host)
    guard = max(companies, key=lambda each: each.strength, default=None)
    general = None if host.general == NO_GENERAL else host.general
    recruits = [
        Recruit(host.soldier(each), each.name, side, each.count, leader=general)
        if each is guard
        else Recruit(host.soldier(each), each.name, side, each.count)
        for each in companies
    ]
    before = len(forces.units)
    taken = {unit.name for unit in forces.units}
    units = _RULES.enlist(forces, recruits)
    # They join one at a time, so that each takes a name that is still free.
    del forces.units[before:]
    for company, unit in zip(companies, units, strict=True):
        unit.name = forces.free_name(f"{side} {unit.name}" if unit.name in taken else unit.name)
        forces.units.append(unit)
        forces.reveal(unit)
        unit.veiled = forces.fog
        _bring(company, unit)
    terms = forces.terms(side)
    terms.healers |= host.healers
    terms.decimation = max(terms.decimation, host.decimation)
    terms.spirit = terms.spirit or host.spirit
    return {each.name: unit.number or 0 for each, unit in zip(companies, units, strict=True)}


def _bring(company: Company, unit: TacticalUnit) -> None:
    hunger = min(20, company.despair)
    unit.discipline = max(-99, min(99, unit.discipline + company.discipline - hunger))
    if hunger:
        unit.conditions.append(Condition(name="starving", attack=-hunger, saves=-hunger))
    if company.fatigued:
        unit.conditions.append(_FATIGUE.model_copy())


def tended(
    forces: TacticalForces, winner: str | None, dice: Dice, report: Report
) -> TacticalForces:
    """Give a copy in which the casualties have been rolled, whether or not the GM did that."""
    copy = forces.model_copy(deep=True)
    fought = copy.round or winner or any(u.strength < u.max_strength for u in copy.units)
    if fought and not copy.tended:
        after.casualties(Request(copy, dice, rolled := Report(), winner=winner))
        # The roll names and counts every unit, and the battle may yet be reopened.
        if not any(unit.hidden for unit in forces.units):
            of_one_unit = tuple(f"{unit}:" for unit in copy.units)
            report.entries += [
                each._replace(weight=Weight.DETAIL) if each.text.startswith(of_one_unit) else each
                for each in rolled.entries
            ]
    return copy


def recover(forces: TacticalForces, host: Host, side: str, roll: Roll, captor: bool) -> None:
    """Give an army its losses and its lessons, from forces that have been `tended`.

    The `captor` is the one army of the victors that takes charge of their prisoners. No unit comes
    home stronger than it left, and one that the GM removed comes home unchanged.
    """
    if not forces.tended:
        return
    fates = zip(forces.units, after.aftermath(forces), strict=True)
    left = {unit.number: fate.standing for unit, fate in fates}
    for company in host.companies:
        if (standing := left.get(roll.get(company.name, 0))) is not None:
            company.strength = min(company.strength, standing * company.hit_dice)
            company.discipline = min(99, company.discipline + 1)
    terms = forces.terms(side)
    host.decimation = terms.next_decimation or max(0, host.decimation - 1)
    host.spirit = terms.next_spirit
    leaders = (u.leader.name for u in forces.units if u.leader and u.side == side and u.strength)
    if left.keys() >= set(roll.values()) and host.general.name not in leaders:
        host.general = NO_GENERAL
    for unit in forces.units if captor else ():
        if unit.side != side and unit.record.captured:
            host.prisoners[unit.side] = host.prisoners.get(unit.side, 0) + unit.record.captured
