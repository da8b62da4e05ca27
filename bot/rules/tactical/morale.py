"""Losses and what they do to an army's nerve: morale, rout and rally."""

from bot.core.battlefield import Terrain
from bot.core.cards import Face
from bot.core.checks import Check, Modifier
from bot.core.forces import UNIT_LIMIT, Roll, Status
from bot.core.report import Weight
from bot.core.ruleset import Recruit
from bot.core.soldier import Leader, soldier_of
from bot.rules.tactical import attacks, leaders
from bot.rules.tactical.assault import cover
from bot.rules.tactical.board import Board
from bot.rules.tactical.design import derive
from bot.rules.tactical.formations import Formation
from bot.rules.tactical.play import Play
from bot.rules.tactical.triggers import Trigger
from bot.rules.tactical.units import TacticalForces, TacticalUnit

PANIC_RADIUS = 2


def save_check(board: Board, unit: TacticalUnit, which: str, dc: int) -> Check:
    """Give a fortitude, reflex or will save, which is one roll for the whole unit."""
    wooded = which == "reflex" and board.footing(unit).at(unit.card) == Terrain.FOREST
    bonus = [
        Modifier(getattr(unit, which), which.title()),
        *(Modifier(each.saves, each.name) for each in unit.conditions),
        Modifier(1 if wooded else 0, "forest"),
        *(cover.on_reflex(board, unit) if which == "reflex" else ()),
        *attacks.spirit(board, unit),
    ]
    return Check([each for each in bonus if each.value], "DC", [Modifier(dc)])


def crushing(damage: int, strength: int) -> bool:
    return damage * 2 > strength


def wound(play: Play, unit: TacticalUnit, damage: int) -> None:
    """Take strength from a unit. What is left over when it is wiped out falls on its leader."""
    if not unit.present:
        return
    if crushing(damage, unit.strength):
        play.frighten(unit, Trigger.CRUSHING_BLOW, "a crushing blow")
    lost = min(damage, unit.strength)
    unit.strength -= lost
    unit.marks.loss += lost
    if not unit.hidden:
        play.forces.bloodshed = play.forces.round
    if unit.strength:
        return
    if not unit.alone:
        play.report.add(Weight.TURNING, f"{unit} are wiped out.", unit)
    leader, room = unit.leader, len(play.forces.units) < UNIT_LIMIT
    if leader and room and not unit.alone and unit.leader_wounds + damage - lost < leader.level:
        _outlive(play, unit, leader, damage - lost)
    else:
        leave(play, unit, Status.DESTROYED)


def _outlive(play: Play, unit: TacticalUnit, leader: Leader, damage: int) -> None:
    """Stand a leader alone where their unit was."""
    name = play.forces.free_name(leader.name)
    hero = derive(Recruit(soldier_of(leader), name, unit.side, 1, leader=leader))
    hero.card = unit.card._replace(width=1, depth=1)
    hero.strength -= unit.leader_wounds + damage
    hero.rank, hero.precedence = unit.rank, unit.precedence
    hero.magic.relead(leader, unit.magic)
    # The mount that kept them over a crag or a lake is theirs too.
    hero.flying, hero.aquatic = unit.flying, unit.aquatic
    hero.become(unit.status)
    play.spent[name] = play.spent[unit.name]
    play.withdraw(unit, Status.DESTROYED)
    play.enter(hero, after=unit)
    leaders.appoint(unit, None)
    play.report.add(Weight.NEWS, f"{hero} is left standing alone.")


def wound_leader(play: Play, unit: TacticalUnit, leader: Leader, damage: int) -> None:
    """Strike a leader past their unit. They have 1 strength for each level."""
    if unit.leader_wounds + damage < leader.level:
        unit.leader_wounds += damage
        play.report.add(Weight.NEWS, f"{leader.name} is wounded for {damage}.", unit)
    else:
        strike_down(play, unit, leader)


def strike_down(play: Play, unit: TacticalUnit, leader: Leader) -> None:
    """Take out a leader, and leave their unit standing."""
    if unit.alone:
        wound(play, unit, unit.strength)
        return
    was_general = leader is leaders.general(play.board, unit.side)
    # The side has paid for its leader, fallen or not.
    cost = unit.cost
    leaders.appoint(unit, None)
    unit.cost = cost
    play.forces.terms(unit.side).fallen.append(leader)
    _mourn(play, unit, leader, "is struck down", was_general)


def leave(play: Play, unit: TacticalUnit, status: Status) -> None:
    """Take a unit off the field, and its leader with it."""
    was_general = unit.leader is leaders.general(play.board, unit.side)
    play.withdraw(unit, status)
    if unit.leader and status is Status.FLED:
        _mourn(play, unit, unit.leader, "is swept from the field", was_general)
    elif unit.leader:
        play.forces.terms(unit.side).fallen.append(unit.leader)
        _mourn(play, unit, unit.leader, "falls", was_general)


def _mourn(play: Play, unit: TacticalUnit, leader: Leader, fate: str, was_general: bool) -> None:
    """Let an army feel the loss of the leader that this unit had."""
    text = f"{leader.name} {fate}."
    if was_general and (heirs := leaders.commanders(play.board, unit.side)):
        text += f" {heirs[0][1].name} takes command."
    play.report.add(Weight.TURNING, text, unit)
    hosts = (host for host in play.board.leaders[unit.side] if host.leader)
    if not any(host.present or host.status is Status.COMING for host in hosts):
        play.report.add(Weight.TURNING, f"With nobody left to lead it, {unit.side} breaks.")
        for follower in play.board.army(unit.side):
            follower.become(Status.ROUTING)
    elif was_general:
        for follower in play.board.army(unit.side):
            play.frighten(follower, Trigger.GENERAL_LOST, "the loss of the general")


def feel_pressure(play: Play, unit: TacticalUnit) -> None:
    """Note each new threat in a unit's melee. One that merely lasts calls for no second check."""
    attackers = [enemy for enemy in play.board.opponents(unit) if enemy.card.frontage(unit.card)]
    flankers = [e for e in attackers if attacks.face(play.board, e, unit) is not Face.FRONT]
    for enemy in flankers:
        if enemy.number not in unit.flanked_by:
            play.frighten(unit, Trigger.FLANKED, f"being flanked by {enemy}")
    all_round = play.board.formation(unit) is Formation.HEDGEHOG
    if len(attackers) > 1 and not unit.outnumbered and not all_round:
        play.frighten(unit, Trigger.OUTNUMBERED, "being outnumbered")
    unit.flanked_by = [enemy.number for enemy in flankers if enemy.number]
    unit.outnumbered = len(attackers) > 1


def dread(play: Play, unit: TacticalUnit, attacker: TacticalUnit) -> None:
    """Note the first attack that a unit suffers from each ferocious enemy."""
    if attacker.ferocious and attacker.number and attacker.number not in unit.braved:
        unit.braved.append(attacker.number)
        play.frighten(unit, Trigger.FEROCITY, f"the onslaught of {attacker}")


def settle(play: Play) -> None:
    """Roll the checks that are due and those that each rout brings on, once for each trigger."""
    rolled = set()
    while play.frights:
        unit, trigger, cause = play.frights.popleft()
        if unit.status is not Status.FIGHTING or unit.dauntless or (unit.name, trigger) in rolled:
            continue
        rolled.add((unit.name, trigger))
        check = leaders.morale_check(play.board, unit)
        die = unit.d20(play.dice, Roll.MORALE)
        if not play.passes(check, unit.does(f"check morale for {cause}"), unit, die=die):
            rout(play, unit, cause)


def rout(play: Play, unit: TacticalUnit, cause: str) -> None:
    """Break a unit that is fighting. The cause completes "break and run after"."""
    if unit.status is not Status.FIGHTING:
        return
    play.rout(unit, cause)
    for other in play.board.near(unit, PANIC_RADIUS):
        if other.side == unit.side:
            play.frighten(other, Trigger.FRIEND_ROUTED, f"the rout of {unit}")


def rally(play: Play, side: str) -> None:
    """Have each commander call back the routing units in earshot, for a move action or two."""
    routing = [unit for unit in play.board.army(side) if unit.routing and not unit.mob]
    for host, leader in leaders.commanders(play.board, side) if routing else ():
        if host.helpless or play.board.wading(host):
            continue
        # A commander caught in a rout can only try to stop that one.
        heeding = [
            unit
            for unit in routing
            if unit.routing
            and (unit is host or not host.routing)
            and leaders.reaches(host, leader, unit, leaders.RALLY_RADIUS)
        ]
        if not host.routing:
            actions, wanted = play.actions(host), host.order and host.order.unit
            heeding.sort(key=lambda unit: unit.number != wanted)
            heeding = heeding if actions > 1 else heeding[:actions]
            play.spent[host.name] += min(len(heeding), actions)
        for unit in heeding:
            call_back(play, leader, unit)


def call_back(play: Play, leader: Leader, unit: TacticalUnit) -> None:
    check = leaders.discipline_check(play.board, unit)
    if play.passes(check, f"{leader.name} tries to rally {unit}", unit):
        unit.become(Status.FIGHTING)
        play.report.add(Weight.NEWS, f"{leader.name} rallies {unit}.", unit)


def beaten(forces: TacticalForces, side: str) -> bool:
    """Say whether a side has lost every commander, or every unit that could fight or recover."""
    army = [unit for unit in forces.units if unit.side == side]
    hope = any(
        unit.status in (Status.FIGHTING, Status.COMING)
        or (unit.routing and unit.leader and not unit.mob)
        for unit in army
    )
    return not hope or leaders.leaderless(army)
