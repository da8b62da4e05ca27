"""Rolling attacks: a volley in the ranged phase, and blows in the melee phase."""

from typing import NamedTuple

from bot.core.report import Weight
from bot.rules.tactical import attacks, morale
from bot.rules.tactical.attacks import Attack
from bot.rules.tactical.play import ACTIONS, Play
from bot.rules.tactical.units import Arm, TacticalUnit


class Volley(NamedTuple):
    target: int | None
    """The target's number."""
    arm: Arm
    full: bool
    """Whether the unit may give up its move to shoot more than once."""


def _roll(play: Play, unit: TacticalUnit, target: TacticalUnit, attack: Attack) -> bool:
    die = play.dice.roll(20)
    damage = attack.damage(die)
    deed = "shoot at" if attack.arm.range else "attack"
    result = f"{damage} damage" if damage else "a miss"
    text = f"{unit} {deed} {target} with {attack.arm.name}: {result}."
    play.report.add(Weight.DETAIL, text, sums=attack.describe(die))
    # Every hit on a routing unit is critical, and threats are common: only a 20 is news.
    if die == 20 and attack.critical(die) and not target.routing:
        deed = "send a deadly volley into" if attack.arm.range else "cut deep into"
        play.report.add(Weight.NEWS, f"{unit} {deed} {target}: a critical hit for {damage}.")
    if damage:
        morale.wound(play, target, damage)
    return damage > 0


def shoot(play: Play, unit: TacticalUnit, volley: Volley) -> None:
    target = play.board.numbered[volley.target]
    if not target.present or not attacks.can_shoot(unit, volley.arm, target):
        return
    play.reveal(unit)
    ways = attacks.volleys(play.board, unit, volley.arm, target)
    routine = max(ways, key=attacks.expected) if volley.full else ways[0]
    play.spent[unit.name] = min(ACTIONS, len(routine))
    play.shooters.add(unit.name)
    unit.marks.shot_at = target.number
    for attack in routine:
        if target.present:
            volley.arm.ammunition -= 1
            _roll(play, unit, target, attack)


def can_strike(play: Play, unit: TacticalUnit) -> bool:
    return unit.fights and play.actions(unit) > 0 and unit.name not in play.shooters


def strike(play: Play, unit: TacticalUnit, target: TacticalUnit) -> None:
    """Attack in the way that promises most: a full attack if the unit has not moved."""
    ways = attacks.blows(play.board, unit, target, full=play.actions(unit) == ACTIONS)
    if not ways:
        return
    routine = ways[0] if len(ways) == 1 else max(ways, key=attacks.expected)
    hits = [_roll(play, unit, target, attack) for attack in routine if target.present]
    if len(routine) == 1 and not unit.charged and unit.has("Cleave"):
        unit.cleaved = True
        if any(hits) and target.present:
            _roll(play, unit, target, routine[0])
    if unit.charged and any(hits) and target.present:
        _shock(play, unit, target)


def _shock(play: Play, unit: TacticalUnit, target: TacticalUnit) -> None:
    if attacks.in_open_order(play.board, target):
        return
    if play.passes(attacks.shock_test(unit, target), f"{unit} make a shock test on {target}"):
        target.open_order = True
        play.report.add(Weight.NEWS, f"The shock throws {target} into open order.")
