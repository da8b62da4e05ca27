"""What an army can be told. Its target, tactic, strategy and ploy all stand together."""

from dataclasses import dataclass, field

from bot.core.orders import Aim, Order, Verb
from bot.rules.armies import TACTICS, Tactic
from bot.rules.armies.tactics import COMMON
from bot.rules.armies.traits import Power
from bot.rules.kingdom.fighters import Fighter
from bot.rules.kingdom.ploys import CHANNEL, HIT_AND_RUN, KEEP_AWAY, PLOYS, RAGE
from bot.rules.kingdom.units import (
    DAMAGE_PER_STEP,
    OM_PER_STEP,
    KingdomForces,
    KingdomUnit,
    Phase,
    Strategy,
)

ATTACK = Verb("attack", Aim.ENEMY, "Pick its target")
HOLD = Verb("hold", Aim.NOTHING, "Make no attack. A hidden army stays hidden")
NO_PLOY = Verb("save everything", Aim.NOTHING, "Use no potions, poison or powers", "ploy")
CALM = (
    Tactic.CAUTIOUS_COMBAT,
    Tactic.DEFENSIVE_WALL,
    Tactic.EXPERT_FLANKERS,
    Tactic.FULL_DEFENSE,
    Tactic.SNIPER_SUPPORT,
    Tactic.WITHDRAW,
)
"""The tactics that rage bars."""
ONCE = (Tactic.DIRTY_FIGHTERS, Tactic.FALSE_RETREAT)


def effect_of(strategy: Strategy) -> str:
    om, damage = OM_PER_STEP * strategy.step, DAMAGE_PER_STEP * strategy.step
    return f"{om:+} OM, {-om:+} DV, {damage:+} damage in melee" if om else "No modifiers"


_TACTIC_NAMES = {Tactic.STANDARD: "use the standard tactic", Tactic.WITHDRAW: "withdraw"}
TACTIC_VERBS = {
    each: Verb(_TACTIC_NAMES.get(each, f"use {each}"), Aim.NOTHING, TACTICS[each].help, "tactic")
    for each in Tactic
}
STRATEGY_VERBS = {
    each: Verb(f"adopt {each} strategy", Aim.NOTHING, effect_of(each), "strategy")
    for each in Strategy
}
PLOY_VERBS = {
    name: Verb(ploy.verb, Aim.FRIEND if ploy.shared else Aim.NOTHING, ploy.trait.help, "ploy")
    for name, ploy in PLOYS.items()
}
_TACTICS = {verb.name: tactic for tactic, verb in TACTIC_VERBS.items()}
_STRATEGIES = {verb.name: strategy for strategy, verb in STRATEGY_VERBS.items()}
_PLOYS = {verb.name: name for name, verb in PLOY_VERBS.items()}


@dataclass(slots=True)
class Choice:
    """What an army means to do in a phase. What is None is the captain's to fill in."""

    tactic: Tactic | None = None
    strategy: Strategy | None = None
    ploy: str | None = None
    """Empty for no ploy."""
    ally: int | None = None
    holds: bool = False
    targets: list[int] = field(default_factory=list)
    """It attacks the first that it can."""


def ordered(unit: KingdomUnit) -> Choice:
    choice = Choice()
    for part in unit.order.parts if unit.order else ():
        choice.tactic = _TACTICS.get(part.do, choice.tactic)
        choice.strategy = _STRATEGIES.get(part.do, choice.strategy)
        choice.holds |= part.do == HOLD.name
        if part.do in _PLOYS or part.do == NO_PLOY.name:
            choice.ploy, choice.ally = _PLOYS.get(part.do, ""), part.unit
        elif part.unit:
            choice.targets = [part.unit]
    return choice


def ploys(unit: KingdomUnit) -> list[str]:
    army = unit.army
    known = {name for _, trait, _ in army.traits() for name in trait.ploys}
    return [name for name in PLOYS if name in known or (name == KEEP_AWAY and army.ranged)]


def verbs(unit: KingdomUnit) -> list[Verb]:
    own = [PLOY_VERBS[name] for name in ploys(unit)]
    return [
        ATTACK,
        HOLD,
        *(TACTIC_VERBS[each] for each in dict.fromkeys([*COMMON, *unit.army.tactics])),
        *STRATEGY_VERBS.values(),
        *own,
        *[NO_PLOY] * bool(own),
    ]


def tactic_bar(unit: KingdomUnit, tactic: Tactic) -> str | None:
    if RAGE in unit.sways and tactic in CALM:
        return "it is raging"
    if tactic in ONCE and tactic in unit.spent:
        return "that works once in a battle"
    if unit.doomed and tactic is Tactic.WITHDRAW:
        return "it is making its last stand"
    return unit.army.unfit(tactic)


def strategy_bar(unit: KingdomUnit, strategy: Strategy) -> str | None:
    if strategy is not Strategy.STANDARD and unit.army.can(Power.MINDLESS):
        return "it is mindless"
    return "it is raging" if RAGE in unit.sways and strategy.step < 0 else None


def ploy_bar(forces: KingdomForces, unit: KingdomUnit, name: str) -> str | None:
    ploy, abilities = PLOYS[name], unit.army.abilities
    if ploy.uses and unit.spent.get(ploy.pool or name, 0) >= ploy.uses:
        return f"that works {'once' if ploy.uses == 1 else 'twice'} in a battle"
    if name == HIT_AND_RUN:
        late = "the first Melee phase is over" if forces.melees else None
        return late or tactic_bar(unit, Tactic.WITHDRAW)
    holy = "channel positive" in abilities or "lay on hands" in abilities
    if name == CHANNEL and not holy and "undead" not in abilities:
        return "negative energy heals only the undead"
    if unit.doomed and ploy.heals:
        return "it is making its last stand"
    return None


def unable(view: KingdomForces, unit: KingdomUnit, do: str) -> str | None:
    if do in _TACTICS:
        return tactic_bar(unit, _TACTICS[do])
    if do in _STRATEGIES:
        return strategy_bar(unit, _STRATEGIES[do])
    return ploy_bar(view, unit, _PLOYS[do]) if do in _PLOYS else None


def obstacle(view: KingdomForces, unit: KingdomUnit, order: Order) -> str | None:
    return unable(view, unit, order.do)


def prune(forces: KingdomForces, unit: KingdomUnit, there: set[int | None]) -> list[Order]:
    """Drop the parts of its order that can no longer be obeyed, and give them."""
    if not unit.order:
        return []
    known, parts = {verb.name for verb in verbs(unit)}, unit.order.parts
    lapsed = [
        part
        for part in parts
        if part.do not in known
        or (part.unit and part.unit not in there)
        or obstacle(forces, unit, part)
    ]
    if lapsed:
        unit.order = Order.of([part for part in parts if part not in lapsed])
    return lapsed


def tidy(forces: KingdomForces, unit: KingdomUnit) -> None:
    """Drop the orders that a change to the army itself has made impossible."""
    prune(forces, unit, {each.number for each in forces.units})


def upcoming(forces: KingdomForces) -> Phase:
    """Say which phase is next. A Ranged phase in which nobody could shoot is skipped."""
    melee = Phase(forces.melees + 1)
    if forces.melees:
        return melee
    active = [u for u in forces.units if u.present and not (u.lurking and ordered(u).holds)]
    shoots = (Fighter(forces, unit, Phase()).gust() is not None for unit in active)
    if forces.volleys:
        return Phase() if any(shoots) else melee
    agreed = all(ordered(unit).ploy == KEEP_AWAY for unit in active)
    return Phase() if active and agreed and all(shoots) else melee
