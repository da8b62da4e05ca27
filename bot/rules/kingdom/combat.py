"""Offense checks and what comes of them: damage, afflictions and siege work."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core.checks import Check
from bot.core.forces import Roll
from bot.rules.armies import Resource
from bot.rules.armies.traits import Figure, If, Power, Wound
from bot.rules.kingdom.conditions import Weather, Work
from bot.rules.kingdom.fighters import Fighter
from bot.rules.kingdom.play import Play
from bot.rules.kingdom.ploys import POISON
from bot.rules.kingdom.strikes import Strike
from bot.rules.kingdom.units import KingdomSide, KingdomUnit, Struck

POISON_TOLL = 20
"""An army loses one part in so many of itself in each phase that it uses poison."""


class Attack(NamedTuple):
    attacker: Fighter
    target: Fighter
    ranged: bool
    strike: Strike


def exchange(play: Play, attacks: Sequence[Attack], manner: str = "attack") -> list[int]:
    """Roll attacks that were all worked out beforehand, so that none alters another."""
    dealt = [_roll(play, attack, manner) for attack in attacks]
    for attack, damage in zip(attacks, dealt, strict=True):
        play.wound(attack.target.unit, damage)
    for attack, damage in zip(attacks, dealt, strict=True):
        if damage:
            _afflict(play, attack)
            _wreck(play, attack)
        _handle_poison(play, attack.attacker)
    return dealt


def _roll(play: Play, attack: Attack, manner: str) -> int:
    unit, target, strike = attack.attacker.unit, attack.target.unit, attack.strike
    die = unit.d20(play.dice, Roll.ATTACK)
    beats = die > strike.harm.needed
    rolls = tuple(play.dice.roll(4) for _ in strike.harm.d4s) if beats else ()
    damage = strike.harm.dealt(die, rolls)
    sums = [strike.check.describe(die), *([strike.describe(die, rolls)] if beats else [])]
    result = f"for {damage}" if damage else "to no effect"
    fumble = ", and fall into disorder" * (die == 1)
    play.note(unit, f"{manner} {target} {result}{fumble}", *sums)
    unit.fumbled |= die == 1
    unit.ambushing = False
    unit.struck.append(Struck(target=target.number or 0, damage=damage, ranged=attack.ranged))
    return damage


def _afflict(play: Play, attack: Attack) -> None:
    unit = attack.target.unit
    for wound in sorted(attack.attacker.wounds(attack.target, attack.ranged)):
        match wound:
            case Wound.FEAR:
                if unit.strength:
                    keeps_nerve(play, unit, 10 + attack.attacker.acr, phases=2)
                continue
            case Wound.PARALYSIS:
                unit.paralysis = min(99, unit.paralysis + 1)
            case Wound.DRAIN:
                unit.drained = True
            case Wound.DISEASE:
                unit.diseased = True
            case _ if wound not in unit.festering:
                unit.festering.append(wound)
        play.note(unit, f"suffer {wound}")


def keeps_nerve(play: Play, unit: KingdomUnit, dc: int, phases: int) -> bool:
    """Make an army check Morale, or be afraid until so many phases have ended."""
    if unit.afraid == 2:
        return False
    passed, sums = play.passes(unit, dc, If.FEAR)
    if passed:
        play.note(unit, "master their fear", sums)
    else:
        unit.afraid = phases
        play.tell(unit, "are afraid, and will not attack in the next phase", sums)
    return passed


def _wreck(play: Play, attack: Attack) -> None:
    attacker, target = attack.attacker, attack.target.unit
    if Power.BREAKS_ENGINES not in attacker.powers or not target.army.has(Resource.SIEGE_ENGINES):
        return
    first = attack.strike.check
    knack = attacker.terms(Figure.SIEGEBREAKING, frozenset())
    check, die = Check([*first.bonus, *knack], "DV", first.target), play.dice.roll(20)
    if die > check.needed:
        use_up(target, Resource.SIEGE_ENGINES)
        play.tell(attacker.unit, f"wreck the siege engines of {target}", check.describe(die))
    else:
        play.note(attacker.unit, f"fail to reach the engines of {target}", check.describe(die))


def use_up(unit: KingdomUnit, resource: Resource) -> None:
    unit.army.spend(resource)
    unit.used[resource] = unit.used.get(resource, 0) + 1


def _handle_poison(play: Play, fighter: Fighter) -> None:
    unit, safe = fighter.unit, Power.HANDLES_POISON in fighter.powers
    # However many parting blows it strikes, the toll is taken once a phase.
    if (
        POISON in unit.sways
        and len(unit.struck) == 1
        and not (safe or fighter.immune(Wound.POISON))
    ):
        toll = max(1, unit.max_strength // POISON_TOLL)
        play.note(unit, f"lose {toll} to their own poison")
        play.wound(unit, toll)


def batter(play: Play, unit: KingdomUnit, side: KingdomSide) -> None:
    """Let an army's siege engines strip Defense from a side, the strongest work first."""
    works = side.works
    if set(works) <= {Work.MOAT}:
        return
    left = die = play.dice.roll(4)
    for work in sorted((each for each in works if each is not Work.MOAT), key=lambda w: -works[w]):
        stripped = min(left, works[work])
        left, works[work] = left - stripped, works[work] - stripped
        if not works[work]:
            del works[work]
    deed = f"batter the defenses of {side.name} down to +{sum(works.values())}"
    play.tell(unit, deed, f"d4 {die}")


def mend(play: Play, unit: KingdomUnit) -> None:
    if unit.strength == unit.max_strength:
        return
    mending = sum(each.value for each in play.fighter(unit).terms(Figure.HEALING, frozenset()))
    if gain := play.heal(unit, mending):
        play.note(unit, f"heal {gain}")


def linger(play: Play, unit: KingdomUnit) -> None:
    """Open a phase with an army's festering wounds and any sandstorm."""
    for wound in unit.festering:
        die = play.dice.roll(6)
        resisted = unit.army.abilities.get("poison resistance", 0) // 2 * (wound is Wound.POISON)
        damage = max(0, die - resisted)
        play.note(unit, f"lose {damage} to {wound}", f"d6 {die}" + f" -{resisted}" * bool(resisted))
        play.wound(unit, damage)
    unit.festering = []
    if play.forces.weather is Weather.SANDSTORM:
        play.note(unit, "lose 1 to the sandstorm")
        play.wound(unit, 1)
