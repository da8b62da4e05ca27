"""One phase of battle: ambushes, ploys, tactics and strategy, then the clash and its losses."""

from bot.core.dice import Dice
from bot.core.forces import Roll
from bot.core.report import Report, Weight
from bot.core.viewer import Viewer
from bot.rules.armies import Boon, Tactic
from bot.rules.armies.traits import If
from bot.rules.kingdom import captain, combat, losses, orders, ploys
from bot.rules.kingdom.clash import Choices, Clash
from bot.rules.kingdom.conditions import Weather
from bot.rules.kingdom.orders import Choice
from bot.rules.kingdom.play import Play
from bot.rules.kingdom.ploys import ALWAYS, PLOYS
from bot.rules.kingdom.strikes import strike
from bot.rules.kingdom.units import KingdomForces, KingdomUnit, Strategy

TACTIC_DC, STRATEGY_DC = 15, 20


def play_round(forces: KingdomForces, dice: Dice, report: Report) -> None:
    play = Play(forces, orders.upcoming(forces), dice, report)
    sound = {unit.name for unit in forces.units if 2 * unit.strength > unit.max_strength}
    last_stands = [unit for unit in forces.units if unit.doomed and play.phase.melee]
    for unit in forces.units:
        unit.struck = []
        if unit.veiled and unit.present:
            forces.reveal(unit)
    _review(play)
    surprised = _ambushes(play)
    for unit in play.line:
        combat.linger(play, unit)
    losses.bury(play)
    choices = _choices(play)
    for unit in play.line:
        _use_ploy(play, unit, choices[unit.name])
        if unit.name not in surprised:
            _change_tactic(play, unit, choices[unit.name].tactic or unit.tactic)
        if play.phase.melee:
            _change_strategy(play, unit, choices[unit.name].strategy or unit.strategy)
    leaving = Clash(play, choices).fight()
    losses.end_last_stands(play, last_stands)
    losses.settle(play, leaving)
    _close(play, sound)


def _choices(play: Play) -> Choices:
    choices: Choices = {}
    for side in play.forces.sides:
        choices |= captain.decide(play.forces.seen_by(Viewer(side.name)), side.name, play.phase)
    return choices


def _review(play: Play) -> None:
    """Drop the orders that are done or impossible, and stop for a player who has lost a target."""
    there = {unit.number for unit in play.line}
    for unit in play.forces.units:
        for part in orders.prune(play.forces, unit, there):
            told = f"The order for {unit} to {part.do} is over."
            if part.do == orders.ATTACK.name:
                play.report.prompt(told, side=unit.side)
            else:
                play.report.confide(Weight.DETAIL, told, unit.side)


def _ambushes(play: Play) -> set[str]:
    """Spring each ambush that is not told to wait, and name the armies that lose their tactics."""
    lurkers = [u for u in play.forces.units if u.present and u.lurking]
    lurkers = [unit for unit in lurkers if not orders.ordered(unit).holds]
    choices, surprised = _choices(play) if lurkers else {}, set()
    for unit in lurkers:
        play.forces.reveal(unit)
        unit.ambushing = True
        target = next(map(play.forces.numbered, choices[unit.name].targets), None)
        if target is None:
            play.tell(unit, "come out of hiding")
            continue
        ambusher = play.fighter(unit)
        ranged = play.phase.ranged and ambusher.gust() is not None
        check = strike(ambusher, play.fighter(target), ranged, If.AMBUSHED).check
        die = unit.d20(play.dice, Roll.ATTACK)
        if die > check.needed:
            target.briefed = True
            surprised.add(target.name)
        result = "take them unawares" if die > check.needed else "find them ready"
        deed = f"spring an ambush on {target}, and {result}"
        play.tell(unit, deed, check.describe(die), weight=Weight.TURNING)
    return surprised


def _change_tactic(play: Play, unit: KingdomUnit, tactic: Tactic) -> None:
    free, unit.briefed = not unit.briefed or tactic is Tactic.WITHDRAW, True
    if tactic is unit.tactic or orders.tactic_bar(unit, tactic):
        return
    passed, *sums = (True,) if free else play.passes(unit, TACTIC_DC, If.CHANGING)
    if passed:
        unit.tactic = tactic
        play.note(unit, f"take the tactic {tactic}", *sums)
    else:
        _balk(play, unit, f"fail to change their tactic to {tactic}", *sums)


def _change_strategy(play: Play, unit: KingdomUnit, strategy: Strategy) -> None:
    free, unit.engaged = not unit.engaged or abs(strategy.step - unit.strategy.step) == 1, True
    if strategy is unit.strategy or orders.strategy_bar(unit, strategy):
        return
    passed, *sums = (True,) if free else play.passes(unit, STRATEGY_DC)
    if passed:
        unit.strategy = strategy
        play.note(unit, f"take the strategy {strategy}", *sums)
    else:
        _balk(play, unit, f"fail to leap from {unit.strategy} to {strategy}", *sums)


def _balk(play: Play, unit: KingdomUnit, deed: str, *sums: str) -> None:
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


def _close(play: Play, sound: set[str]) -> None:
    forces = play.forces
    for unit in play.line:
        feinted = unit.lured and ploys.FEINT not in unit.sways
        unit.sways = {
            name: left if left == ALWAYS else left - 1
            for name, left in unit.sways.items()
            if left == ALWAYS or left > 1
        }
        if feinted:
            unit.sways[ploys.FEINT] = 1
        else:
            unit.lured = None
        unit.afraid = max(0, unit.afraid - 1)
        if unit.name in sound and 2 * unit.strength <= unit.max_strength:
            play.tell(unit, "are down to half their strength", weight=Weight.TURNING)
    _review(play)
    if play.phase.melee:
        forces.volleys, forces.melees = 0, play.phase.melee
        return
    forces.volleys = max(0, forces.volleys - 1)
    if orders.upcoming(forces).melee and len({unit.side for unit in play.line}) > 1:
        play.report.prompt("The lines close for melee. Choose your strategies.")
