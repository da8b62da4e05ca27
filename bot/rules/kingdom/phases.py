"""One phase of battle: ambushes, tactics, strategy and ploys, and then every attack at once."""

from bot.core import names
from bot.core.dice import Dice
from bot.core.forces import Roll
from bot.core.report import Report, Weight
from bot.core.viewer import Viewer
from bot.rules.armies import Boon, Tactic
from bot.rules.armies.traits import If, Power
from bot.rules.kingdom import captain, combat, losses, orders, ploys
from bot.rules.kingdom.combat import Attack
from bot.rules.kingdom.conditions import Weather
from bot.rules.kingdom.fighters import Fighter
from bot.rules.kingdom.orders import Choice
from bot.rules.kingdom.play import Play
from bot.rules.kingdom.ploys import ALWAYS, PLOYS
from bot.rules.kingdom.strikes import reaches, strike
from bot.rules.kingdom.units import KingdomForces, KingdomUnit, Strategy

TACTIC_DC, STRATEGY_DC = 15, 20
TAUNTS_TO_IGNORE = 2
TOLD = 3
"""How many of a phase's heaviest blows are read aloud."""
Choices = dict[str, Choice]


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
    leaving = _Clash(play, choices).fight()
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
            weight = Weight.TURNING if part.do == orders.ATTACK.name else Weight.DETAIL
            play.report.confide(weight, f"The order for {unit} to {part.do} is over.", unit.side)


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


class _Clash:
    """The fighting of one phase, once every army has settled how it will fight."""

    def __init__(self, play: Play, choices: Choices) -> None:
        self.play, self.choices = play, choices
        self.idle = {unit.name for unit in play.line if self._prepare(unit)}
        self.fighters = {unit.number: play.fighter(unit) for unit in play.line}
        self.aloof: set[str] = set()
        """The armies that broke away from every attacker, and can now only be shot at."""
        self.shooting: set[str] = set()

    def _prepare(self, unit: KingdomUnit) -> bool:
        """Set off a tactic that works once, and say whether the army makes no attack."""
        choice, unspent = self.choices[unit.name], unit.tactic not in unit.spent
        busy = any(name in PLOYS and PLOYS[name].busy for name in unit.sways)
        idle, unit.fumbled = choice.holds or busy or unit.fumbled or bool(unit.afraid), False
        if unit.tactic is Tactic.FALSE_RETREAT and unspent and choice.targets:
            unit.spent[unit.tactic], unit.lured = 1, choice.targets[0]
            self.play.tell(unit, "seem to flee")
            return True
        if unit.tactic is Tactic.DIRTY_FIGHTERS and unspent and self.play.phase.melee and not idle:
            unit.spent[unit.tactic] = unit.sways[ploys.DIRTY] = 1
            self.play.tell(unit, "fight dirty")
        return idle

    def _ranged(self, attacker: Fighter, target: Fighter) -> bool:
        apart = attacker.unit.name in self.shooting or target.unit.name in self.aloof
        return self.play.phase.ranged or apart

    def _aim(self) -> list[tuple[Fighter, Fighter]]:
        self.play.attackers.clear()
        pairs = []
        for fighter in self.fighters.values():
            if fighter.unit.name in self.idle:
                continue
            for target in map(self.fighters.get, self.choices[fighter.unit.name].targets):
                if target and reaches(
                    fighter,
                    target,
                    self._ranged(fighter, target),
                    target.unit.name not in self.idle,
                ):
                    pairs.append((fighter, target))
                    self.play.attackers[target.unit.name].append(fighter)
                    break
        return pairs

    def _withdrawals(self) -> list[KingdomUnit]:
        """Let go the armies that get clean away, and list those that must take the blows first."""
        leaving = []
        for fighter in [each for each in self.fighters.values() if each.tactic is Tactic.WITHDRAW]:
            unit = fighter.unit
            free, clean = (False, False) if unit.doomed else losses.disengage(self.play, fighter)
            if free and ploys.KEEP_AWAY in unit.sways:
                self.shooting.add(unit.name)
                self.aloof.update([unit.name] * clean)
            elif free:
                leaving.append(unit)
                self.idle.add(unit.name)
                if clean:
                    del self.fighters[unit.number]
        return leaving

    def _taunts(self) -> set[tuple[str, str]]:
        """Name each army that rises to a taunt, with its taunter."""
        goaded = set()
        for fighter in self.fighters.values():
            aimed = map(self.fighters.get, self.choices[fighter.unit.name].targets)
            target = Power.TAUNTS in fighter.powers and next(filter(None, aimed), None)
            if target and target.unit.taunts_ignored < TAUNTS_TO_IGNORE:
                passed, sums = self.play.passes(target.unit, 10 + fighter.acr)
                target.unit.taunts_ignored += passed
                verb = "ignore" if passed else "rise to"
                self.play.note(target.unit, f"{verb} the taunts of {fighter.unit}", sums)
                goaded.update([(target.unit.name, fighter.unit.name)] * (not passed))
        return goaded

    def fight(self) -> list[KingdomUnit]:
        """Make the attacks, and give the armies that have won their way off the field."""
        play, goaded = self.play, self._taunts()
        self._aim()
        leaving, attacks = self._withdrawals(), []
        for one, other in self._aim():
            ranged, pair = self._ranged(one, other), (one.unit.name, other.unit.name)
            taunted = [one] * (pair in goaded) + [other] * (pair[::-1] in goaded)
            parting = [If.PARTING] * (other.tactic is Tactic.WITHDRAW)
            blow = strike(one, other, ranged, *parting, taunted=taunted)
            attacks.append(Attack(one, other, ranged, blow))
        _relate(play, attacks, combat.exchange(play, attacks))
        for attack in attacks:
            combat.batter(play, attack)
        for fighter in self.fighters.values():
            runs = ploys.HIT_AND_RUN in fighter.unit.sways and fighter.unit.strength
            if runs and losses.disengage(play, fighter, If.HIT_AND_RUN)[0]:
                leaving.append(fighter.unit)
        return leaving


def _relate(play: Play, attacks: list[Attack], dealt: list[int]) -> None:
    hits = [(damage, attack) for damage, attack in zip(dealt, attacks, strict=True) if damage]
    if not play.forces.vague:
        hits.sort(key=lambda hit: -hit[0])
    blows = [
        f"{a.attacker.unit} {'shoot' if a.ranged else 'strike'} {a.target.unit}"
        + play.exactly(f" for {damage}")
        for damage, a in hits[:TOLD]
    ]
    more = len(hits) - TOLD
    blows += [f"{more} more blow{'s land' if more > 1 else ' lands'}"] * (more > 0)
    told = names.listing(blows) or "no blow lands"
    play.report.add(Weight.NEWS if hits else Weight.DETAIL, f"{play.phase}: {told}.")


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
        play.report.add(Weight.TURNING, "The lines close for melee. Choose your strategies.")
