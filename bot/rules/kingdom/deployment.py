"""Armies joining a battle, and what they take away from it."""

from collections.abc import Container, Sequence

from bot.core.errors import Refusal
from bot.core.forces import Status
from bot.core.grid import Facing, Square
from bot.core.procedures import Request
from bot.core.report import Report
from bot.core.ruleset import Aftermath, Fate, Recruit
from bot.core.soldier import Leader, Soldier
from bot.rules.armies import (
    Army,
    ArmySize,
    Discharge,
    Outcome,
    Plight,
    army_of,
    commander_of,
    cr_of,
    ladder,
)
from bot.rules.armies.army import DISBANDS_AT
from bot.rules.armies.tactics import COMMON
from bot.rules.kingdom import orders
from bot.rules.kingdom.ploys import SWAYS
from bot.rules.kingdom.units import NO_FIELD, KingdomForces, KingdomSide, KingdomUnit

KingdomRequest = Request[KingdomForces, KingdomUnit]
NO_MAP = "A kingdom battle has no map: its armies stand in lines"
NO_PLACE = f"{NO_MAP}. Leave out the square and the facing."


def unit_of(army: Army, name: str, side: str) -> KingdomUnit:
    whole = army.model_copy(update={"wounds": 0}, deep=True)
    hp = max(1, army.hp)
    return KingdomUnit(name=name, side=side, army=whole, strength=hp, max_strength=army.max_hp)


def billet(troops: Army, name: str, side: str) -> KingdomUnit:
    unit = unit_of(troops, name, side)
    unit.billeted = True
    return unit


def _raised(recruit: Recruit) -> KingdomUnit:
    """Take the size nearest to the count or, if so few are no army, the least that is one."""
    soldier = recruit.soldier
    wanted = ArmySize.holding(recruit.count or soldier.count or ArmySize.MEDIUM.soldiers)
    cr = max(cr_of(soldier), soldier.mount.cr if soldier.mount else 0)
    size = next(size for size in ArmySize if size.rank >= wanted.rank and ladder(cr, size))
    army = army_of(soldier, size)
    army.commander = commander_of(recruit.leader) if recruit.leader else army.commander
    return unit_of(army, recruit.name, recruit.side)


def recruit_of(unit: KingdomUnit) -> Recruit:
    army = unit.army
    soldier = Soldier(name=army.troop, hit_dice=army.level, cr=army.cr)
    return Recruit(soldier, unit.name, unit.side, army.size.soldiers)


def enlist(forces: KingdomForces, recruits: Sequence[Recruit]) -> list[KingdomUnit]:
    if any(recruit.at or recruit.facing for recruit in recruits):
        raise Refusal(NO_PLACE)
    units = [_raised(recruit) for recruit in recruits]
    forces.units += units
    return units


def place(
    forces: KingdomForces, unit: KingdomUnit, at: Square | None, facing: Facing | None
) -> None:
    raise Refusal(f"{NO_MAP}. Use /unit edit to give {unit} their ground.")


def stand(unit: KingdomUnit, at: Square, facing: Facing | None) -> None:
    raise Refusal(NO_PLACE)


def refit(forces: KingdomForces, afresh: Container[str], report: Report) -> list[KingdomUnit]:
    if forces.field.rows != NO_FIELD.rows or forces.field.backdrop:
        raise Refusal(f"{NO_MAP}. Press Prepare to set its weather, ground and fortifications.")
    return []


def lead(forces: KingdomForces, unit: KingdomUnit, leader: Leader | None, general: bool) -> None:
    """Appoint a commander. One who already serves this side comes over, with their boons."""
    new = commander_of(leader) if leader else None
    for each in forces.units:
        old = each.army.commander
        if leader and new and old and (old.name, each.side) == (new.name, unit.side):
            new.boons, new.role, new.pc = new.boons or old.boons, old.role, old.pc
            new.ranks = old.ranks if leader.ranks is None else new.ranks
            each.army.commander = None
            orders.tidy(forces, each)
    unit.army.commander, unit.plight = new, Plight.SAFE
    orders.tidy(forces, unit)


def arrive(forces: KingdomForces, unit: KingdomUnit) -> None:
    unit.status = Status.FIGHTING


def audit(forces: KingdomForces) -> None:
    refit(forces, (), Report())
    for unit in forces.units:
        verbs, gone = orders.verbs(unit), unit.status in (Status.FLED, Status.DESTROYED)
        parts = unit.order.parts if unit.order else []
        faults = {
            "a status that does not match their strength": unit.status is Status.ROUTING
            or (not unit.doomed and (unit.status is Status.DESTROYED) != (unit.strength == 0)),
            "an outcome that does not match their status": bool(unit.outcome)
            != (gone or unit.doomed),
            "a max_strength that is not their army's": unit.max_strength != unit.army.max_hp,
            "a tactic that they do not know": unit.tactic not in (*COMMON, *unit.army.tactics),
            "an unknown effect": not unit.sways.keys() <= SWAYS.keys(),
            "an unknown order": not all(
                not part.beside and any(verb.fits(part) for verb in verbs) for part in parts
            ),
        }
        for fault in filter(faults.get, faults):
            raise Refusal(f"That battle file cannot be used: {unit} have {fault}.")


def aftermath(view: KingdomForces) -> Aftermath:
    def fate(unit: KingdomUnit) -> Fate:
        marched = unit.army.size.soldiers
        return Fate(unit.name, unit.side, unit.status, marched, unit.share_of(marched))

    return [fate(unit) for unit in view.units]


def outcome_of(unit: KingdomUnit, winner: str | None) -> Outcome:
    if not unit.strength and not (unit.outcome and unit.outcome.lost):
        return Outcome.DEFEATED
    won = unit.present and unit.side == winner
    return unit.outcome or (Outcome.VICTORIOUS if won else Outcome.UNDECIDED)


def _cured(forces: KingdomForces, side: str) -> list[KingdomUnit]:
    """List the sick whom their allies' mercy cures, one for each such army."""
    left = [unit for unit in forces.units if unit.side == side and unit.strength]
    healers = sum("mercy" in unit.army.abilities for unit in left)
    return [unit for unit in left if unit.diseased][:healers]


def discharge(request: KingdomRequest, unit: KingdomUnit) -> Discharge:
    outcome, army = outcome_of(unit, request.winner), unit.army.model_copy(deep=True)
    rallies = outcome in (Outcome.VICTORIOUS, Outcome.ROUTED)
    army.wounds = max(0, army.max_hp - max(unit.strength, int(army.acr) * rallies))
    army.morale = max(DISBANDS_AT, army.morale - (outcome is Outcome.ROUTED))
    plight = Plight.KILLED if unit.fallen and not army.commander else unit.plight
    army.commander = army.commander or unit.fallen
    sick = unit.diseased and all(each is not unit for each in _cured(request.forces, unit.side))
    return Discharge(army=army, outcome=outcome, commander=plight, used=unit.used, diseased=sick)


def regroup(request: KingdomRequest) -> KingdomForces:
    """The survivors keep their wounds, Morale and stores, and meet on open ground."""
    old = request.forces
    sides = [KingdomSide(name=s.name, temper=s.temper, banner=s.banner) for s in old.sides]
    forces = KingdomForces(sides=sides)
    for unit in old.units:
        home = discharge(request, unit)
        if not home.outcome.lost and home.army.morale > DISBANDS_AT:
            if home.commander is Plight.KILLED:
                home.army.commander = None
            forces.units.append(veteran := unit_of(home.army, unit.name, unit.side))
            forces.reveal(veteran)
    return forces
