"""Losses and what they do to an army's nerve: morale, rout and rally."""

from bot.core.cards import Face
from bot.core.forces import Status
from bot.core.report import Weight
from bot.core.soldier import Leader
from bot.rules.tactical import leaders
from bot.rules.tactical.play import Play
from bot.rules.tactical.units import TacticalForces, TacticalUnit

PANIC_RADIUS = 2


def wound(play: Play, unit: TacticalUnit, damage: int) -> None:
    if damage * 2 > unit.strength:
        play.frights.append((unit, "a crushing blow"))
    lost = min(damage, unit.strength)
    unit.strength -= lost
    unit.marks.loss += lost
    if not unit.strength:
        play.report.add(Weight.TURNING, f"{unit} are wiped out.", unit)
        leave(play, unit, Status.DESTROYED)


def leave(play: Play, unit: TacticalUnit, status: Status) -> None:
    """Take a unit off the field, and its leader with it."""
    was_general = unit.leader is leaders.general(play.board, unit.side)
    play.withdraw(unit, status)
    if unit.leader:
        fate = "is swept from the field" if status is Status.FLED else "falls"
        mourn(play, unit, unit.leader, fate, was_general)


def mourn(play: Play, unit: TacticalUnit, leader: Leader, fate: str, was_general: bool) -> None:
    """Let an army feel the loss of the leader that this unit had."""
    text = f"{leader.name} {fate}."
    if was_general and (heirs := leaders.commanders(play.board, unit.side)):
        text += f" {heirs[0][1].name} takes command."
    play.report.add(Weight.TURNING, text, unit)
    if leaders.leaderless(play.board.leaders[unit.side]):
        play.report.add(Weight.TURNING, f"With nobody left to lead it, {unit.side} breaks.")
        for follower in play.board.army(unit.side):
            follower.become(Status.ROUTING)
    elif was_general:
        play.frights.extend(
            (each, "the loss of the general") for each in play.board.army(unit.side)
        )


def feel_pressure(play: Play, unit: TacticalUnit) -> None:
    """Note each new threat in a unit's melee. One that merely lasts calls for no second check."""
    attackers = [enemy for enemy in play.board.opponents(unit) if enemy.card.frontage(unit.card)]
    flankers = [each for each in attackers if unit.card.face_struck_by(each.card) is not Face.FRONT]
    for enemy in flankers:
        if enemy.number not in unit.flanked_by:
            play.frights.append((unit, f"being flanked by {enemy}"))
    if len(attackers) > 1 and not unit.outnumbered:
        play.frights.append((unit, "being outnumbered"))
    unit.flanked_by = [enemy.number for enemy in flankers if enemy.number]
    unit.outnumbered = len(attackers) > 1


def settle(play: Play) -> None:
    """Roll the morale checks that are due, and those that each rout brings on."""
    while play.frights:
        unit, cause = play.frights.popleft()
        if unit.status is not Status.FIGHTING or unit.fearless:
            continue
        check = leaders.morale_check(play.board, unit)
        if not play.passes(check, f"{unit} check morale for {cause}", unit):
            _rout(play, unit, cause)


def _rout(play: Play, unit: TacticalUnit, cause: str) -> None:
    unit.become(Status.ROUTING)
    # Its flight shakes its neighbours, and their checks would give it away.
    play.reveal(unit)
    play.report.add(Weight.TURNING, f"{unit} break and run after {cause}!", unit)
    for other in play.board.near(unit, PANIC_RADIUS):
        if other.side == unit.side:
            play.frights.append((other, f"the rout of {unit}"))


def rally(play: Play, side: str) -> None:
    """Have each commander call back the routing units in earshot, for a move action or two."""
    routing = [unit for unit in play.board.army(side) if unit.routing and not unit.mob]
    for host, leader in leaders.commanders(play.board, side) if routing else ():
        # A commander caught in a rout can only try to stop that one.
        heeding = [
            unit
            for unit in routing
            if unit.routing
            and (unit is host or not host.routing)
            and leaders.reaches(host, leader, unit, leaders.RALLY_RADIUS)
        ]
        if not host.routing:
            actions = play.actions(host)
            heeding = heeding if actions > 1 else heeding[:actions]
            play.spent[host.name] += min(len(heeding), actions)
        for unit in heeding:
            check = leaders.discipline_check(play.board, unit)
            if play.passes(check, f"{leader.name} tries to rally {unit}", unit):
                unit.become(Status.FIGHTING)
                play.report.add(Weight.NEWS, f"{leader.name} rallies {unit}.", unit)


def beaten(forces: TacticalForces, side: str) -> bool:
    """Say whether a side has lost every commander, or every unit that could fight or recover."""
    army = [unit for unit in forces.units if unit.side == side]
    hope = any(
        unit.status is Status.FIGHTING or (unit.routing and unit.leader and not unit.mob)
        for unit in army
    )
    return not hope or leaders.leaderless(army)
