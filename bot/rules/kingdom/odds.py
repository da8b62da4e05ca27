"""The exact odds of one attack, and what the captain has in mind."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from bot.core import names
from bot.core.checks import itemise
from bot.core.dice import Dice
from bot.core.orders import Order
from bot.core.report import Report
from bot.core.rest import once
from bot.core.ruleset import Intent, Odds
from bot.core.viewer import Viewer
from bot.rules.armies import Tactic
from bot.rules.armies.traits import If, Power, Wound
from bot.rules.kingdom import captain, combat, orders
from bot.rules.kingdom.clash import TAUNTS_TO_IGNORE
from bot.rules.kingdom.fighters import Fighter
from bot.rules.kingdom.losses import ROUT_DC
from bot.rules.kingdom.orders import Choice
from bot.rules.kingdom.play import Play
from bot.rules.kingdom.ploys import PLOYS
from bot.rules.kingdom.readying import ready
from bot.rules.kingdom.strikes import Strike, reaches, spread, strike
from bot.rules.kingdom.units import KingdomForces, KingdomUnit, Phase

ADVISED = 16
"""With more armies than this, asking the captain about each target would make a menu slow."""
_AIMS = (orders.ATTACK.name, orders.HOLD.name)
_FIRST_MELEE = Phase(1)


class _Rehearsal(Play):
    """The opening of a phase, played by the rules on copies, with every Morale check passed."""

    def __init__(self, view: KingdomForces, phase: Phase) -> None:
        super().__init__(view.model_copy(update={"units": []}), phase, Dice(0), Report())
        self.checked = False

    def passes(self, unit: KingdomUnit, dc: int, *why: If) -> tuple[bool, str]:
        self.checked = True
        return True, ""

    def enter(self, unit: KingdomUnit, choice: Choice) -> Fighter:
        copy = unit.model_copy(deep=True)
        if choice.ally not in (None, unit.number):
            choice.ploy = ""
        combat.mend(self, copy)
        ready(self, copy, choice)
        return self.fighter(copy)


def _unbidden(view: KingdomForces, foe: KingdomUnit, phase: Phase) -> Fighter:
    """Give an army that has no order, and so is the same to every attacker."""
    return _Rehearsal(view, phase).enter(foe, Choice())


def _sent_against(view: KingdomForces, unit: KingdomUnit, foe: KingdomUnit, phase: Phase) -> Choice:
    """Give an army this target, and let its captain fill in what its other orders leave open."""
    kept = (part for part in unit.order.parts if part.do not in _AIMS) if unit.order else ()
    order = Order.of([Order(do=orders.ATTACK.name, unit=foe.number), *kept])
    sent = unit.model_copy(update={"order": order})
    if len(view.units) > ADVISED:
        return orders.ordered(sent)
    return once(_adviser, view, unit.side, phase).advise(sent)


def _adviser(view: KingdomForces, side: str, phase: Phase) -> captain.Captain:
    return captain.Captain(view.seen_by(Viewer(side)), side, phase)


def _goaded(taunter: Fighter, other: Fighter) -> list[tuple[list[Fighter], float]]:
    if Power.TAUNTS not in taunter.powers or other.unit.taunts_ignored >= TAUNTS_TO_IGNORE:
        return [([], 1)]
    chance = other.fails(10 + taunter.acr)
    return [([other], chance), ([], 1 - chance)]


def _breaking(attacker: Fighter, target: Fighter, ranged: bool) -> Callable[[int], float]:
    """Give the chance that an army breaks, for any amount of damage."""
    stands, unafraid = 1 - target.fails(ROUT_DC, If.ROUT, foes=[attacker]), 1.0
    if target.unit.afraid and Wound.FEAR in attacker.wounds(target, ranged):
        unafraid -= target.fails(10 + attacker.acr, If.FEAR)

    def breaks(damage: int) -> float:
        left = target.unit.strength - damage
        if not damage or left <= 0:
            return float(damage > 0)
        return 1 - unafraid * (stands if left <= target.acr else 1)

    return breaks


def odds(view: KingdomForces, unit: KingdomUnit, foe: KingdomUnit, do: str | None) -> Odds | None:
    """Give the odds of its next attack: in the coming phase or, if it cannot shoot, in melee."""
    if do not in (None, orders.ATTACK.name):
        return None
    phase = once(orders.upcoming, view)
    if phase.ranged and once(Fighter, view, unit, phase).gust() is None:
        phase = _FIRST_MELEE
    play, choice = _Rehearsal(view, phase), _sent_against(view, unit, foe, phase)
    attacker = play.enter(unit, choice)
    if foe.order:
        target = play.enter(foe, orders.ordered(foe))
    else:
        target = once(_unbidden, view, foe, phase)
    if not reaches(attacker, target, phase.ranged):
        return None
    parting = [If.PARTING] * (target.tactic is Tactic.WITHDRAW)
    breaks, hit, mean, rout = _breaking(attacker, target, phase.ranged), 0.0, 0.0, 0.0
    for (ours, one), (theirs, other) in product(
        _goaded(attacker, target), _goaded(target, attacker)
    ):
        # The last time round, neither is goaded.
        plain = strike(attacker, target, phase.ranged, *parting, taunted=ours + theirs)
        for damage, share in spread(plain.harm):
            chance = share * one * other
            hit += chance * (damage > 0)
            mean += chance * min(damage, target.unit.strength)
            rout += chance * breaks(damage)
    basis = f"{phase}: {_manner(attacker)}, against {_manner(target)}."
    basis += " A change takes a Morale check, which is taken as passed." * play.checked
    basis += " It makes no attack in that phase." * (unit.name in play.idle)
    return Odds(hit, mean, rout, basis, partial(_sums, plain))


def _sums(plain: Strike) -> Iterator[str]:
    yield f"d20 + OM {itemise(plain.check.bonus)} must beat DV {itemise(plain.check.target)}"
    extras = [str(each) for each in plain.bonuses if each.value]
    extras += [f"+1d4 {name}" for name in plain.dice] + [f"×{n:g} {why}" for n, why in plain.shares]
    yield " ".join(["damage is the margin", *extras])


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
