"""What an army settles before the blows fall: its ploy, its tactic and its strategy."""

from bot.core.report import Weight
from bot.rules.armies import Boon, Tactic
from bot.rules.armies.traits import If
from bot.rules.kingdom import combat, orders, ploys
from bot.rules.kingdom.conditions import Weather
from bot.rules.kingdom.orders import Choice
from bot.rules.kingdom.play import Play
from bot.rules.kingdom.ploys import PLOYS
from bot.rules.kingdom.units import KingdomUnit, Strategy

TACTIC_DC, STRATEGY_DC = 15, 20


def ready(play: Play, unit: KingdomUnit, choice: Choice, surprised: bool = False) -> None:
    """Carry out all of a choice but its attack, and note whether the army will make one."""
    _use_ploy(play, unit, choice)
    if not surprised:
        _change_tactic(play, unit, choice.tactic or unit.tactic)
    if play.phase.melee:
        _change_strategy(play, unit, choice.strategy or unit.strategy)
    if unit.fumbled or unit.afraid:
        play.reeling.add(unit.name)
    unit.fumbled, unspent = False, unit.tactic not in unit.spent
    busy = any(name in PLOYS and PLOYS[name].busy for name in unit.sways)
    if unit.tactic is Tactic.FALSE_RETREAT and unspent and choice.targets:
        unit.spent[unit.tactic], unit.lured = 1, choice.targets[0]
        play.tell(unit, "seem to flee")
        play.idle.add(unit.name)
    elif choice.holds or busy or unit.name in play.reeling:
        play.idle.add(unit.name)
    elif unit.tactic is Tactic.DIRTY_FIGHTERS and unspent and play.phase.melee:
        unit.spent[unit.tactic] = unit.sways[ploys.DIRTY] = 1
        play.tell(unit, "fight dirty")


def _change_tactic(play: Play, unit: KingdomUnit, tactic: Tactic) -> None:
    free, unit.briefed = not unit.briefed or tactic is Tactic.WITHDRAW, True
    if tactic is unit.tactic or orders.tactic_bar(unit, tactic):
        return
    passed, *sums = (True,) if free else play.passes(unit, TACTIC_DC, If.CHANGING)
    if passed:
        unit.tactic = tactic
        play.note(unit, f"take the tactic {tactic}", *sums)
    else:
        _balk(play, unit, "fail to change their tactic", *sums)


def _change_strategy(play: Play, unit: KingdomUnit, strategy: Strategy) -> None:
    free, unit.engaged = not unit.engaged or abs(strategy.step - unit.strategy.step) == 1, True
    if strategy is unit.strategy or orders.strategy_bar(unit, strategy):
        return
    passed, *sums = (True,) if free else play.passes(unit, STRATEGY_DC)
    if passed:
        unit.strategy = strategy
        play.note(unit, f"take the strategy {strategy}", *sums)
    else:
        _balk(play, unit, "fail to change their strategy", *sums)


def _balk(play: Play, unit: KingdomUnit, deed: str, *sums: str) -> None:
    """Tell of a failed change. What it was to stays secret, since the order still stands."""
    play.tell(unit, deed, *sums, weight=Weight.NEWS if unit.order else Weight.DETAIL)


def _use_ploy(play: Play, unit: KingdomUnit, choice: Choice) -> None:
    """Carry out a ploy, unless it must wait for a better moment."""
    if not (name := choice.ploy):
        return
    ploy = PLOYS[name]
    if (
        orders.ploy_bar(play.forces, unit, name)
        or (ploy.melee_only and play.phase.ranged)
        or (ploy.heals and unit.strength == unit.max_strength)
        or (ploy.pool == "judgment" and unit.afraid)
    ):
        return
    if ploy.uses:
        unit.spent[ploy.pool or name] = unit.spent.get(ploy.pool or name, 0) + 1
        # An order to drink is for one draught, even if a second is allowed.
        if unit.order:
            unit.order = unit.order.of([p for p in unit.order.parts if p.do != ploy.verb])
    if ploy.spends:
        combat.use_up(unit, ploy.spends)
    receiver = (choice.ally and play.forces.numbered(choice.ally)) or unit
    receiver.sways[name] = ploy.phases
    deed = f"{ploy.verb} {receiver}" if ploy.shared else ploy.verb
    if ploy.heals:
        shares = (ploy.heals, *[0.5] * (ploy.busy and Boon.TRIAGE in unit.army.boons))
        gain = play.heal(unit, sum(max(1, int(unit.army.acr * share)) for share in shares))
        deed += play.exactly(f", and heal {gain}")
    play.tell(unit, deed, weight=Weight.NEWS if ploy.uses else Weight.DETAIL)
    if name == ploys.SANDSTORM:
        play.forces.weather = Weather.SANDSTORM
    elif name == ploys.CHALLENGE:
        unit.challenged = next(iter(choice.targets), None)
    elif name == ploys.RAGE:
        unit.tactic = Tactic.STANDARD if unit.tactic in orders.CALM else unit.tactic
        unit.strategy = Strategy.STANDARD if unit.strategy.step < 0 else unit.strategy
