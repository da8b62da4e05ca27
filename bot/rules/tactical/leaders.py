"""Generals and commanders: initiative, and what they add to discipline."""

from collections import Counter

from bot.core import names
from bot.core.checks import Check, Modifier, rolled, total
from bot.core.effects import Effect
from bot.core.errors import Refusal
from bot.core.forces import Roll, Status
from bot.core.report import Weight
from bot.core.ruleset import Recruit
from bot.core.soldier import Leader, ability_modifier, soldier_of
from bot.rules.tactical import points
from bot.rules.tactical.board import Board
from bot.rules.tactical.design import derive
from bot.rules.tactical.play import Play
from bot.rules.tactical.units import TacticalForces, TacticalUnit

ABSENT_GENERAL = Leader(name="the general")
"""Leads a side that shows no commander, with a Leadership Rating of +5."""
DISCIPLINE_DC = (Modifier(15),)
TRAPPED = Modifier(-5, "trapped")
BONUS_RADIUS = 2
RALLY_RADIUS = 3


def lead(forces: TacticalForces, unit: TacticalUnit, leader: Leader | None, general: bool) -> None:
    """Embed, replace or remove a unit's leader. One who leads another of its side comes over."""
    staff = commanders(Board(forces), unit.side)
    change(unit, leader)
    if not leader:
        return
    former = next((each for each in _hosts(forces, unit.side, leader) if each is not unit), None)
    if former:
        _transfer(forces, former, unit, leader)
    if general or (former and staff):
        # Seniority can rest on the order of the units, which a transfer must not upset.
        for host in [unit] if general else _hosts(forces, unit.side, staff[0][1]):
            host.rank = 1 + max(each.rank for each in forces.units)


def _hosts(forces: TacticalForces, side: str, leader: Leader) -> list[TacticalUnit]:
    name = names.fold(leader.name)
    army = (unit for unit in forces.units if unit.side == side)
    return [unit for unit in army if unit.leader and names.fold(unit.leader.name) == name]


def _transfer(
    forces: TacticalForces, former: TacticalUnit, unit: TacticalUnit, leader: Leader
) -> None:
    """Bring a leader's wounds and spent spells along, and leave nothing of them behind."""
    wounds = former.max_strength - former.strength if former.alone else former.leader_wounds
    wounds = min(wounds, leader.level - 1)
    if unit.alone:
        unit.strength = max(1, unit.max_strength - wounds)
    else:
        unit.leader_wounds = wounds
    unit.rank = former.rank
    unit.magic.relead(leader, former.magic)
    recover(forces, former)
    if former.alone:
        forces.remove(former)
    else:
        appoint(former, None)


def recover(forces: TacticalForces, unit: TacticalUnit) -> None:
    """Spare a unit's leader the casualty roll, for they are back on their feet."""
    fallen = forces.terms(unit.side).fallen
    if unit.leader and unit.leader in fallen:
        fallen.remove(unit.leader)


def change(unit: TacticalUnit, leader: Leader | None) -> None:
    """Give a unit another leader, or the same one with other figures."""
    if unit.alone and unit.leader:
        if leader is None:
            raise Refusal(f"{unit} is a leader with no troops. Remove the unit instead.")
        _rederive(unit, unit.leader, leader)
    appoint(unit, leader)


def _rederive(hero: TacticalUnit, old: Leader, new: Leader) -> None:
    """Change the figures that follow from the leader's, keeping wounds and the GM's other edits."""
    before, after = (derive(Recruit(soldier_of(e), hero.name, hero.side, 1)) for e in (old, new))
    wounds = hero.max_strength - hero.strength
    for field, value in after:
        if field != "strength" and value != getattr(before, field):
            setattr(hero, field, value)
    hero.strength = hero.strength and max(1, hero.max_strength - wounds)


def appoint(unit: TacticalUnit, leader: Leader | None) -> None:
    """Change the leader, and all that comes with one."""
    unit.cost = max(0, unit.cost - points.leader_cost(unit.leader)) + points.leader_cost(leader)
    old = unit.leader
    if not (leader and old and (leader.name, leader.spells) == (old.name, old.spells)):
        unit.leader_wounds = unit.precedence = 0
        unit.magic.relead(leader)
    if not leader:
        unit.rank, unit.alone = 0, False
    unit.leader = leader


def commanders(board: Board, side: str) -> list[tuple[TacticalUnit, Leader]]:
    """List a side's leaders, general first. A hidden one cannot lead without being seen."""
    return [
        (unit, unit.leader)
        for unit in board.leaders[side]
        if unit.leader and unit.present and not unit.hidden
    ]


def general(board: Board, side: str) -> Leader:
    return next((leader for _, leader in commanders(board, side)), ABSENT_GENERAL)


def leaderless(army: list[TacticalUnit]) -> bool:
    """Say whether these units had commanders and have lost them all."""
    led = [unit for unit in army if unit.leader]
    return bool(led) and not any(unit.present or unit.status is Status.COMING for unit in led)


def reaches(host: TacticalUnit, leader: Leader, unit: TacticalUnit, radius: int) -> bool:
    """Say whether a unit is within so many squares for each point of a leader's Charisma bonus."""
    return host is unit or host.card.within(radius * max(1, leader.charisma_bonus), unit.card)


def _leader_bonus(board: Board, unit: TacticalUnit) -> int:
    bonuses = (
        4 if leader.leadership else 2
        for host, leader in commanders(board, unit.side)
        if host.status is Status.FIGHTING and reaches(host, leader, unit, BONUS_RADIUS)
    )
    return max(bonuses, default=0)


def discipline_check(board: Board, unit: TacticalUnit) -> Check:
    bonus = [TRAPPED] if unit.trapped else []
    if not unit.mob:
        bonus += [
            *(each for each in board.forces.terms(unit.side).on_discipline if each.value),
            Modifier(unit.discipline, "discipline"),
            Modifier(general(board, unit.side).rating, "general"),
            Modifier(_leader_bonus(board, unit), "leader"),
        ]
    return Check(bonus, "DC", DISCIPLINE_DC)


def morale_check(board: Board, unit: TacticalUnit) -> Check:
    bonus = [*discipline_check(board, unit).bonus, Modifier(0 if unit.mob else unit.will, "Will")]
    if Effect.STEADY in unit.boons:
        bonus.append(Modifier(2, "steady"))
    return Check(bonus + unit.modifiers(Roll.MORALE), "DC", DISCIPLINE_DC)


def order_of_play(play: Play) -> list[str]:
    """Name the sides from first to last, rolling initiative for any that has not yet."""
    for side in play.forces.sides:
        if side.initiative is None:
            leader = general(play.board, side.name)
            bonus = [
                Modifier(leader.charisma_bonus, "Charisma"),
                Modifier(leader.base_attack if leader.leadership else 0, "Leadership"),
            ]
            die = play.dice.roll(20)
            side.initiative = die + total(bonus)
            sums = (rolled(die, bonus),)
            play.report.add(Weight.DETAIL, f"{side.name} rolls initiative.", sums=sums)
    ranked = sorted(play.forces.sides, key=lambda side: -(side.initiative or 0))
    return [side.name for side in ranked]


def _quickness(leader: Leader) -> tuple[int, int, int]:
    return leader.charisma_bonus, leader.base_attack, ability_modifier(leader.dexterity)


def in_turn(play: Play, side: str, units: list[TacticalUnit]) -> list[TacticalUnit]:
    """Sort a side's units by their commanders' order of play, and otherwise keep their order."""
    staff = commanders(play.board, side)
    if len(staff) < 2:
        return units
    alike = Counter(_quickness(leader) for _, leader in staff)
    for host, leader in staff:
        if alike[_quickness(leader)] > 1 and not host.precedence:
            host.precedence = play.dice.roll(20)
            text = f"{leader.name} rolls for a place in the order of play."
            play.report.add(Weight.DETAIL, text, sums=(f"d20 {host.precedence}",))
    turns = {leader.name: (*_quickness(leader), host.precedence) for host, leader in staff}
    generals = turns[staff[0][1].name]

    def turn(unit: TacticalUnit) -> tuple[int, ...]:
        return turns.get(unit.leader.name if unit.leader else unit.commander or "", generals)

    return sorted(units, key=turn, reverse=True)
