"""Losses and what they do to an army's nerve: morale, rout and rally."""

from bot.core.checks import Check, Modifier
from bot.core.effects import Effect
from bot.core.forces import Roll, Status
from bot.core.report import Weight
from bot.rules.armies import Boon
from bot.rules.skirmish.commanders import boon, leadership_bonus, term
from bot.rules.skirmish.play import Play
from bot.rules.skirmish.units import SkirmishForces, SkirmishUnit

DC = (Modifier(15),)
THRESHOLDS = {2: "falling to half strength", 4: "falling to a quarter strength"}


def check(unit: SkirmishUnit) -> Check:
    bonus = [
        Modifier(unit.morale, "morale"),
        Modifier(leadership_bonus(unit), "commander"),
        term(unit, Boon.LOYALTY),
        Modifier(2 * (Effect.STEADY in unit.boons), "steady"),
        *unit.modifiers(Roll.MORALE),
    ]
    return Check(bonus, "DC", DC)


def nerve(unit: SkirmishUnit) -> float:
    """Give the chance that an army stands one test of its morale."""
    if unit.fearless or unit.routing:
        return 1
    return 1 - (1 - check(unit).chance) ** (2 if boon(unit, Boon.HOLD_THE_LINE) else 1)


def crossed(unit: SkirmishUnit, before: int, after: int) -> list[str]:
    """List the causes for a morale check in such a fall of its HP."""
    full = unit.max_strength
    return [cause for part, cause in THRESHOLDS.items() if after * part <= full < before * part]


def reckon(play: Play, unit: SkirmishUnit, before: int) -> None:
    """Face what follows from the losses since an army had so many HP."""
    if unit.strength < before and not unit.hidden:
        play.forces.bloodshed = play.forces.round
    if not unit.strength:
        play.report.add(
            Weight.TURNING, unit.does("fall." if unit.alone else "are wiped out."), unit
        )
        play.withdraw(unit, Status.DESTROYED)
    for cause in crossed(unit, before, unit.strength):
        test(play, unit, cause)


def test(play: Play, unit: SkirmishUnit, cause: str) -> None:
    """Have an army check morale. The cause completes "break and run after"."""
    if unit.status is not Status.FIGHTING or unit.fearless:
        return
    attempt, die = unit.does(f"check morale for {cause}"), unit.d20(play.dice, Roll.MORALE)
    if play.passes(check(unit), attempt, unit, die=die):
        return
    again = unit.does("try to hold the line")
    if not (boon(unit, Boon.HOLD_THE_LINE) and play.passes(check(unit), again, unit)):
        play.rout(unit, cause)


def rally(play: Play, unit: SkirmishUnit) -> bool:
    """Let a routing army's commander try to stop it, once it is clear of the enemy."""
    if not unit.leader or (play.board.opponents(unit) and not unit.trapped):
        return False
    attempt = f"{unit.leader.name} tries to rally {unit}"
    if not play.passes(check(unit), attempt, unit, die=unit.d20(play.dice, Roll.MORALE)):
        return False
    unit.become(Status.FIGHTING)
    play.report.add(Weight.NEWS, f"{unit.leader.name} rallies {unit}.", unit)
    return True


def beaten(forces: SkirmishForces, side: str) -> bool:
    """Say whether a side has no army left that could fight or be rallied."""
    return not any(
        unit.status in (Status.FIGHTING, Status.COMING) or (unit.routing and unit.leader)
        for unit in forces.units
        if unit.side == side
    )
