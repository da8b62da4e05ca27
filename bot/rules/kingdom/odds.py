"""The exact odds of one attack, and what the captain has in mind."""

from itertools import product

from bot.core import names
from bot.core.checks import itemise
from bot.core.ruleset import Intent, Odds
from bot.rules.armies import Tactic
from bot.rules.armies.traits import If, Power, Wound
from bot.rules.kingdom import captain, orders
from bot.rules.kingdom.clash import TAUNTS_TO_IGNORE
from bot.rules.kingdom.fighters import Fighter
from bot.rules.kingdom.losses import ROUT_DC
from bot.rules.kingdom.ploys import DIRTY, PLOYS
from bot.rules.kingdom.strikes import reaches, spread, strike
from bot.rules.kingdom.units import KingdomForces, KingdomUnit, Phase


def _as_ordered(view: KingdomForces, unit: KingdomUnit, phase: Phase) -> Fighter:
    """Give an army in the tactic and strategy that it has been ordered into, or else its own."""
    choice = orders.ordered(unit)
    tactic = choice.tactic or unit.tactic
    if tactic is Tactic.DIRTY_FIGHTERS and tactic not in unit.spent and phase.melee:
        unit = unit.model_copy(update={"sways": unit.sways | {DIRTY: 1}})
    return Fighter(view, unit, phase, tactic, choice.strategy)


def _goaded(taunter: Fighter, other: Fighter) -> list[tuple[list[Fighter], float]]:
    if Power.TAUNTS not in taunter.powers or other.unit.taunts_ignored >= TAUNTS_TO_IGNORE:
        return [([], 1)]
    chance = other.fails(10 + taunter.acr)
    return [([other], chance), ([], 1 - chance)]


def _breaks(attacker: Fighter, target: Fighter, damage: int, ranged: bool) -> float:
    left, holds = target.unit.strength - damage, 1.0
    if not damage or left <= 0:
        return float(damage > 0)
    if left <= target.army.acr:
        holds *= 1 - target.fails(ROUT_DC, If.ROUT, foes=[attacker])
    if target.unit.afraid and Wound.FEAR in attacker.wounds(target, ranged):
        holds *= 1 - target.fails(10 + attacker.acr, If.FEAR)
    return 1 - holds


def odds(view: KingdomForces, unit: KingdomUnit, foe: KingdomUnit, do: str | None) -> Odds | None:
    """Give the odds of its next attack: in the coming phase or, if it cannot shoot, in melee."""
    if do not in (None, orders.ATTACK.name):
        return None
    phase = orders.upcoming(view)
    if phase.ranged and Fighter(view, unit, phase).gust() is None:
        phase = Phase(1)
    attacker, target = _as_ordered(view, unit, phase), _as_ordered(view, foe, phase)
    if not reaches(attacker, target, phase.ranged):
        return None
    parting = [If.PARTING] * (target.tactic is Tactic.WITHDRAW)
    hit = mean = rout = 0.0
    for (ours, one), (theirs, other) in product(
        _goaded(attacker, target), _goaded(target, attacker)
    ):
        harm = strike(attacker, target, phase.ranged, *parting, taunted=ours + theirs).harm
        for damage, share in spread(harm):
            chance = share * one * other
            hit += chance * (damage > 0)
            mean += chance * min(damage, foe.strength)
            rout += chance * _breaks(attacker, target, damage, phase.ranged)
    plain = strike(attacker, target, phase.ranged, *parting)
    sums = [f"d20 + OM {itemise(plain.check.bonus)} must beat DV {itemise(plain.check.target)}"]
    extras = [str(each) for each in plain.bonuses if each.value]
    extras += [f"+1d4 {name}" for name in plain.dice] + [f"×{n:g} {why}" for n, why in plain.shares]
    sums.append(" ".join(["damage is the margin", *extras]))
    basis = f"{phase}: {_manner(attacker)}, against {_manner(target)}."
    waits = " It makes no attack in the coming phase." * bool(unit.fumbled or unit.afraid)
    return Odds(hit, mean, rout, basis + waits, tuple(sums))


def _manner(fighter: Fighter) -> str:
    strategy = f" and {fighter.strategy} strategy" * bool(fighter.phase.melee)
    return f"{fighter.tactic} tactic{strategy}"


def plan(view: KingdomForces, side: str) -> dict[str, Intent]:
    phase = orders.upcoming(view)
    choices, intents = captain.decide(view, side, phase), {}
    numbered = {unit.number: unit for unit in view.units}
    for unit in (unit for unit in view.units if unit.name in choices):
        choice = choices[unit.name]
        fighter, ploy = Fighter(view, unit, phase), PLOYS.get(choice.ploy or "")
        idle = choice.holds or unit.fumbled or unit.afraid or (ploy and ploy.busy)
        idle = idle or choice.tactic is Tactic.WITHDRAW or (phase.ranged and not fighter.gust())
        target = None if idle else next(iter(choice.targets), None)
        steps = [f"attack {numbered[target]}" if target else "make no attack"]
        if choice.tactic:
            steps.append(orders.TACTIC_VERBS[choice.tactic].name)
        if choice.strategy and phase.melee:
            steps.append(orders.STRATEGY_VERBS[choice.strategy].name)
        if ploy:
            steps.append(
                f"{ploy.verb} {numbered[choice.ally or unit.number]}" if ploy.shared else ploy.verb
            )
        waiting = unit.lurking and choice.holds
        intents[unit.name] = Intent("lie in wait" if waiting else names.listing(steps), (), target)
    return intents
