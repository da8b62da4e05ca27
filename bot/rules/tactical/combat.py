"""Rolling attacks: volleys, blows, attacks of opportunity, and what lingers after them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bot.core.cards import Face
from bot.core.checks import Modifier
from bot.core.forces import Roll, Temper
from bot.core.report import Weight
from bot.core.soldier import Leader, weapons_of
from bot.rules.squares.conditions import Condition
from bot.rules.squares.harm import aggravated
from bot.rules.squares.orders import HOLD
from bot.rules.tactical import attacks, morale, prisoners, shoving
from bot.rules.tactical.arms import Arm, arm_of
from bot.rules.tactical.board import Board
from bot.rules.tactical.damage import Attack, Routine, expected, exploded
from bot.rules.tactical.formations import Formation, Stance
from bot.rules.tactical.play import ACTIONS, Play
from bot.rules.tactical.units import TacticalUnit
from bot.rules.tactical.verbs import HUNT, under

MOST_CLEAVES = 8
TRIFLING = 0.05
"""A critical hit for less than this share of its target's full strength is not news."""


class Volley(NamedTuple):
    target: int | None
    """The target's number."""
    arm: Arm
    full: bool
    """Whether the unit may give up its move to shoot more than once."""
    reckless: bool = False


def harm(play: Play, unit: TacticalUnit, damage: int, kinds: Sequence[str] = ()) -> int:
    """Deal damage that needs no attack roll, and say how much got through."""
    dealt = 0 if any(map(unit.immune, kinds)) else aggravated(unit, damage, kinds)
    if dealt:
        morale.wound(play, unit, dealt)
    return dealt


def _roll(
    play: Play,
    unit: TacticalUnit,
    attack: Attack,
    who: str = "",
    bystanders: Sequence[TacticalUnit] = (),
) -> bool:
    """Make one attack, and say whether it hit. `who` starts the report, if not the unit."""
    target, arm, die = attack.target, attack.arm, unit.d20(play.dice, Roll.ATTACK)
    if "gun" in arm.traits and attack.hits(die):
        attack = exploded(attack, play.dice)
    damage = attack.damage(die)
    if play.report.detailed:
        opening = who or unit.does("shoot at" if arm.range else "attack")
        result = f"{damage} damage" if attack.hits(die) else "a miss"
        text = f"{opening} {target} with {arm.name}: {result}."
        play.report.add(Weight.DETAIL, text, sums=attack.describe(die))
    morale.dread(play, target, unit)
    if not damage:
        return attack.hits(die)
    # Every hit on a routing unit is critical, and threats are common: only a 20 is news.
    if die == 20 and attack.critical(die) and not target.routing and not who:
        _acclaim(play, unit, attack, damage)
    share = damage // (len(bystanders) + 1)
    for other in bystanders if share else ():
        play.report.add(Weight.DETAIL, other.does(f"take {share} of that damage."), other)
        morale.wound(play, other, share)
    damage -= share * len(bystanders)
    if target.leader and attack.critical(die) and hunts(play.board, unit, target, under(unit)):
        morale.wound_leader(play, target, target.leader, damage)
        return True
    morale.wound(play, target, damage)
    if target.present:
        _envenom(play, arm, target)
    elif not arm.range and unit.present:
        prisoners.take(play, unit, target)
    return True


def hunts(board: Board, unit: TacticalUnit, target: TacticalUnit, do: str | None) -> bool:
    """Say whether criticals go to the target's leader."""
    if not target.leader or target.alone:
        return False
    if do:
        return do == HUNT.name
    temper = board.forces.side(unit.side).temper
    # One blow can end the battle, so a captain who is not rash waits until the guard is thin.
    exposed = 2 * target.strength <= target.max_strength
    return temper is Temper.AGGRESSIVE or exposed


def _acclaim(play: Play, unit: TacticalUnit, attack: Attack, damage: int) -> None:
    """Tell of a unit's first critical hit of any weight on each target in a round."""
    target, told = attack.target, play.criticals.setdefault(unit.name, [])
    if target.name not in told and damage >= TRIFLING * target.max_strength:
        told.append(target.name)
        deed = unit.does("send a deadly volley into" if attack.arm.range else "cut deep into")
        figure = "" if play.forces.vague else f" for {damage}"
        play.report.add(Weight.NEWS, f"{deed} {target}: a critical hit{figure}.")


def _envenom(play: Play, arm: Arm, target: TacticalUnit) -> None:
    if not arm.poison or target.immune("poison"):
        return
    save = morale.save_check(play.board, target, "fortitude", arm.poison_dc)
    if arm.poison_dc and play.passes(save, target.does("save against poison"), target):
        return
    if not any(each.name == "poisoned" for each in target.conditions):
        play.report.add(Weight.NEWS, target.does("are poisoned."), target)
    target.suffer(Condition(name="poisoned", rounds=arm.poison_rounds, damage=arm.poison))


@lru_cache(maxsize=256)
def _leaders_arms(leader: Leader, missiles: bool) -> tuple[Arm, ...]:
    return tuple(arm_of(each) for each in weapons_of(leader) if bool(each.range) == missiles)


def leaders_attacks(
    board: Board, unit: TacticalUnit, model: Attack, full: bool
) -> Iterator[Attack]:
    """Give an embedded leader's attacks, as a unit of one with their unit's advantages."""
    if not unit.leader or unit.alone:
        return
    target, shooting = model.target, bool(model.arm.range)
    for arm in _leaders_arms(unit.leader, shooting):
        if not shooting:
            shared = [each for each in model.check.bonus[1:] if each.label != "Power Attack"]
        elif attacks.can_shoot(board, unit, arm, target) and arm.ammunition:
            shared = list(attacks.volleys(board, unit, arm, target)[0][0].check.bonus[1:])
        else:
            continue
        for bonus in arm.attack if full else arm.attack[:1]:
            check = replace(model.check, bonus=[Modifier(bonus), *shared])
            own = Attack(arm, target, check, [Modifier(1)], [Modifier(arm.damage)])
            yield replace(own, from_rear=model.from_rear)


def _leaders_attack(play: Play, unit: TacticalUnit, model: Attack, full: bool) -> None:
    for attack in leaders_attacks(play.board, unit, model, full):
        if unit.leader and attack.target.present:
            who = f"{unit.leader.name} {'shoots at' if attack.arm.range else 'attacks'}"
            _roll(play, unit, attack, who)


def shoot(play: Play, unit: TacticalUnit, volley: Volley) -> None:
    board, target = play.board, play.board.numbered[volley.target]
    if not target.present or not attacks.can_shoot(board, unit, volley.arm, target):
        return
    play.reveal(unit)
    provoke(play, unit)
    if not unit.present:
        return
    ways = attacks.volleys(board, unit, volley.arm, target, volley.reckless)
    full = volley.full and play.actions(unit) == ACTIONS
    routine = max(ways, key=expected) if full else ways[0]
    play.spent[unit.name] += min(ACTIONS, len(routine))
    play.shooters.add(unit.name)
    unit.marks.shot_at = target.number
    wild = volley.reckless and not unit.has("Precise Shot")
    for attack in routine:
        if target.present:
            volley.arm.ammunition -= 1
            engaged = [each for each in board.opponents(target) if each is not unit] if wild else []
            _roll(play, unit, attack, bystanders=engaged)
    _leaders_attack(play, unit, routine[0], full=len(routine) > 1)


def can_strike(play: Play, unit: TacticalUnit) -> bool:
    return unit.fights and play.actions(unit) > 0 and unit.name not in play.shooters


def _cleaves(unit: TacticalUnit, target: TacticalUnit) -> int:
    """Count the attacks that hits could earn in all. Each needs a soldier of its own to fall on."""
    most = MOST_CLEAVES if unit.has("Great Cleave") else 2 if unit.has("Cleave") else 1
    return 1 if unit.charged else min(most, target.count)


def best_routine(
    unit: TacticalUnit, target: TacticalUnit, ways: Sequence[Routine]
) -> tuple[Routine, bool]:
    """Choose the routine that promises most, and say whether it is a run of cleaves."""
    cleaves = _cleaves(unit, target)
    if cleaves == 1:
        return ways[0] if len(ways) == 1 else max(ways, key=expected), False
    plans = [(expected(way), way, False) for way in ways if len(way) > 1]
    for first, *_ in ways:
        attempts = sum(first.chance**hits for hits in range(cleaves))
        plans.append((first.expected * attempts, [first] * cleaves, True))
    return max(plans, key=lambda plan: plan[0])[1:]


def strike(play: Play, unit: TacticalUnit, target: TacticalUnit) -> None:
    """Attack in the way that promises most: a full attack if the unit has not moved."""
    full = play.actions(unit) == ACTIONS and not unit.charged
    if not (ways := attacks.blows(play.board, unit, target, full)):
        return
    routine, unit.cleaved = best_routine(unit, target, ways)
    countered, hits = attacks.countered(play.board, unit, target), 0
    for attack in routine:
        hit = target.present and _roll(play, unit, attack)
        hits += hit
        if unit.cleaved and not hit:
            break
    _leaders_attack(play, unit, routine[0], full)
    if not target.present:
        return
    if hits and unit.charging:
        shoving.shock(play, unit, target)
    elif countered and not hits:
        _counter_charge(play, target, unit)
    if play.board.formation(unit) is Formation.PHALANX and under(unit) != HOLD.name:
        for _ in range(hits):
            shoving.bull_rush(play, unit, target)


def _single(play: Play, unit: TacticalUnit, target: TacticalUnit) -> list[Attack]:
    return [way[0] for way in attacks.blows(play.board, unit, target, full=False)]


def _counter_charge(play: Play, unit: TacticalUnit, charger: TacticalUnit) -> None:
    if unit.helpless:
        return
    text = unit.does(f"give ground before {charger}, then {unit.verb('spring')} at them!")
    play.report.add(Weight.NEWS, text)
    unit.stance, unit.charged, unit.blunted = None, True, False
    best = max(_single(play, unit, charger), key=lambda each: each.expected, default=None)
    if best and _roll(play, unit, best) and charger.present:
        shoving.shock(play, unit, charger)
    unit.blunted = True


def _may_react(play: Play, unit: TacticalUnit, target: TacticalUnit) -> bool:
    able = unit.fights and not (unit.helpless or unit.tangled or unit.name in play.reacted)
    return able and target.present and any(each is target for each in play.board.reached(unit))


def _react(play: Play, unit: TacticalUnit, choices: Sequence[Attack]) -> bool:
    """Make a unit's one attack of opportunity for the round."""
    if not choices:
        return False
    best = max(choices, key=lambda each: each.expected)
    play.reacted.add(unit.name)
    play.reveal(unit)
    play.reveal(best.target)
    return _roll(play, unit, best, unit.does("take an attack of opportunity on"))


def provoke(play: Play, unit: TacticalUnit) -> None:
    """Let each enemy whose front touches a unit strike it as it drops its guard."""
    for enemy in play.board.opponents(unit):
        if _may_react(play, enemy, unit):
            _react(play, enemy, _single(play, enemy, unit))


def receive(play: Play, unit: TacticalUnit, newcomer: TacticalUnit, charged: bool) -> None:
    """Meet an enemy that has just closed, with set spears or with longer weapons."""
    hedgehog = play.board.formation(unit) is Formation.HEDGEHOG
    if not _may_react(play, unit, newcomer):
        return
    braced = unit.stance is Stance.SET and attacks.face(play.board, newcomer, unit) is Face.FRONT
    if charged and (hedgehog or braced):
        doubled = [Modifier(1, "set against a charge")]
        spears = [each for each in _single(play, unit, newcomer) if "brace" in each.arm.traits]
        if _react(play, unit, [replace(each, multipliers=doubled) for each in spears]):
            newcomer.blunted = True
            play.report.add(Weight.NEWS, unit.does(f"break the charge of {newcomer}."))
    elif unit.wields("reach") and not newcomer.wields("reach"):
        _react(play, unit, [e for e in _single(play, unit, newcomer) if "reach" in e.arm.traits])


def linger(play: Play, unit: TacticalUnit) -> None:
    """End a unit's round: its conditions do their harm and age, and it regenerates."""
    for each in unit.conditions:
        if each.damage and unit.present:
            play.report.add(Weight.DETAIL, unit.does(f"lose {each.damage}: {each.name}."), unit)
            morale.wound(play, unit, each.damage)
    unit.conditions = [
        each.model_copy(update={"rounds": each.rounds - 1}) if each.rounds else each
        for each in unit.conditions
        if each.rounds != 1
    ]
    gain = min(unit.regeneration, unit.wounds)
    if gain > 0 and unit.present:
        unit.strength += gain
        play.report.add(Weight.DETAIL, unit.does(f"regenerate {gain} strength."), unit)
