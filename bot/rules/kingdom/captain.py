"""The captain, who weighs the harm that each army would deal against the harm that it would take.

A hit point is worth more the more its army can still do, and the fewer it has. So the captain
gathers its armies on a dangerous enemy that it can finish, and guards one that is under attack.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from heapq import nlargest

from bot.core.forces import Temper
from bot.rules.armies import Tactic
from bot.rules.armies.traits import Power, Wound
from bot.rules.kingdom import orders, ploys
from bot.rules.kingdom.fighters import Fighter
from bot.rules.kingdom.orders import Choice
from bot.rules.kingdom.ploys import PLOYS
from bot.rules.kingdom.strikes import Harm, expected, reaches, strike
from bot.rules.kingdom.units import (
    DAMAGE_PER_STEP,
    OM_PER_STEP,
    KingdomForces,
    KingdomUnit,
    Phase,
    Strategy,
)

WARINESS = {Temper.AGGRESSIVE: 0.3, Temper.STEADY: 0.7, Temper.DEFENSIVE: 1.5}
CONSIDERED, FEARED = 6, 3
"""How many enemies an army weighs as targets, and as threats."""
ZEAL = 0.05
"""What any damage is worth, so that two wary captains still fight."""
HABIT = 0.3
"""What a new tactic must gain, since changing back may fail."""
STOUT = 4
"""The least Defense that is worth a phase of burrowing."""
COSTLY = 60
"""The hit points from which poison costs its user about what it costs the enemy."""
BOLDEST = Strategy.RECKLESS.step
_FLOURISHES = ("smite evil", "weapon specialization")
"""These last one phase, and are wasted on a wary attack."""
_NEVER_UNBIDDEN = (ploys.KEEP_AWAY, ploys.HIT_AND_RUN, ploys.SANDSTORM, "ranged style")

_Trial = tuple[Fighter, list[tuple[Harm, float]]]


def decide(view: KingdomForces, side: str, phase: Phase) -> dict[str, Choice]:
    """Fill in whatever a side's orders leave open, for each of its armies by name."""
    captain = Captain(view, side, phase)
    return {fighter.unit.name: captain.choose(fighter) for fighter in captain.own}


def _stepped(harm: Harm, attacker: int, target: int) -> Harm:
    """Move both armies along the strategy track by so many steps."""
    return harm.shifted(OM_PER_STEP * (attacker + target), DAMAGE_PER_STEP * attacker)


@lru_cache(maxsize=32768)
def _dealt(harm: Harm, attacker: int, target: int, most: int) -> float:
    return expected(_stepped(harm, attacker, target), most)


def _menace(fighter: Fighter, typical_dv: float) -> float:
    """Guess an army's damage in a phase."""
    bold = 0 if Power.MINDLESS in fighter.powers else 1
    harm = Harm(round(typical_dv) - fighter.army.om, 0, (), 1)
    return 0.5 + _dealt(harm, BOLDEST * bold, 1, 999)


class Captain:
    def __init__(self, view: KingdomForces, side: str, phase: Phase) -> None:
        self.view, self.phase, self.temper = view, phase, view.side(side).temper
        fighters = [Fighter(view, unit, phase) for unit in view.units if unit.present]
        self.own = [each for each in fighters if each.unit.side == side]
        self.foes = [each for each in fighters if each.unit.side != side]
        # Those with a target go first, so that the rest can join them or spare their blows.
        self.own.sort(key=lambda each: (not orders.ordered(each.unit).targets, -each.acr))
        # An army in hiding is left out of the sums, so that how its friends fight tells nothing.
        self.line = [each for each in self.own if not each.unit.lurking]
        seen = [each.army.dv for each in (*self.line, *self.foes)]
        typical = sum(seen) / max(1, len(seen))
        self.left = {each.unit.name: float(max(1, each.unit.strength)) for each in fighters}
        self.worth = {
            each.unit.name: (not each.unit.doomed)
            * _menace(each, typical)
            / self.left[each.unit.name]
            for each in fighters
        }
        # The larger host's hit points are the dearer, since each one keeps more blows coming.
        ours, theirs = (sum(each.unit.strength for each in host) for host in (self.line, self.foes))
        self.wariness = WARINESS[self.temper] * min(1.5, ours / max(1, theirs))
        self.foes.sort(key=lambda each: -self.worth[each.unit.name])
        self.threats: defaultdict[int | None, list[Fighter]] = defaultdict(list)
        for foe in self.foes:
            for blow in foe.unit.struck[:1]:
                self.threats[blow.target].append(foe)
        self._trials: dict[tuple[str, Tactic], _Trial] = {}

    def choose(self, fighter: Fighter) -> Choice:
        choice = orders.ordered(fighter.unit)
        targets = self._targets(fighter, choice.targets)
        choice.targets = [each.unit.number or 0 for each in targets]
        if targets:
            self.left[targets[0].unit.name] -= self._settle(fighter, targets[0], choice)
        return choice

    def advise(self, unit: KingdomUnit) -> Choice:
        """Fill in the orders of an army that has a target, as if it were the first to choose."""
        choice, fighter = orders.ordered(unit), Fighter(self.view, unit, self.phase)
        given = [foe for foe in self.foes if foe.unit.number in choice.targets]
        # The GM can ask about a target that the captain has not seen.
        for target in given or self._targets(fighter, [])[:1]:
            self._settle(fighter, target, choice)
        return choice

    def _settle(self, fighter: Fighter, target: Fighter, choice: Choice) -> float:
        """Choose its ploy, tactic and strategy, and give the damage that it should deal."""
        unit = fighter.unit
        if not unit.order and self._should_leave(unit):
            choice.tactic = Tactic.WITHDRAW
        if free := choice.ploy is None:
            choice.ploy = self._ploy(fighter, target, choice)
        stances = self._stances(fighter, target, choice)
        _, dealt, choice.tactic, choice.strategy = max(stances, key=lambda each: each[0])
        if free and choice.ploy in _FLOURISHES and choice.strategy.step < 0:
            choice.ploy = ""
        return dealt

    def _should_leave(self, unit: KingdomUnit) -> bool:
        spent = self.temper is Temper.DEFENSIVE and 4 * unit.strength <= unit.max_strength
        relieved = sum(each.unit.strength for each in self.line) > 3 * unit.strength
        return spent and relieved and not orders.tactic_bar(unit, Tactic.WITHDRAW)

    def _targets(self, fighter: Fighter, wanted: list[int]) -> list[Fighter]:
        """Rank the enemies that are most worth its blow, after any that it was given."""
        ranged = self.phase.ranged
        given = [foe for foe in self.foes if foe.unit.number in wanted] if wanted else []
        alive = (foe for foe in self.foes if self.left[foe.unit.name] > 0)
        near = [foe for foe, _ in zip(alive, range(CONSIDERED), strict=False)]

        def gain(foe: Fighter) -> float:
            bold = not ranged and Power.MINDLESS not in fighter.powers
            steps = (BOLDEST - fighter.strategy.step) * bold
            most, each = self._prize(foe)
            return _dealt(strike(fighter, foe, ranged).harm, steps, 0, most) * each

        return given + nlargest(CONSIDERED, near or self.foes[:CONSIDERED], key=gain)

    def _prize(self, foe: Fighter) -> tuple[int, float]:
        """Give the hit points that planned blows leave to take, and what each is then worth."""
        name, strength = foe.unit.name, foe.unit.strength
        # Those blows may fall short, so some part of it is always reckoned to be left.
        most = max(1, round(self.left[name]), strength // 3)
        return most, self.worth[name] * strength / most + ZEAL

    def _danger(self, fighter: Fighter) -> list[tuple[Fighter, float]]:
        """List who may attack it, each with how many such attacks to expect."""
        share = len(self.foes) / max(1, len(self.line))
        known = self.threats.get(fighter.unit.number, [])
        sample = (known or self.foes)[:FEARED]
        attacks = (3 * len(known) + share) / 4 if self.threats else share
        return [(foe, attacks / len(sample)) for foe in sample]

    def _stances(
        self, fighter: Fighter, target: Fighter, choice: Choice
    ) -> Iterator[tuple[float, float, Tactic, Strategy]]:
        """Score each tactic and strategy, and give the damage that it would deal."""
        unit, ranged = fighter.unit, self.phase.ranged
        # Its first tactic is free, and so is chosen for the melee that will decide the battle.
        phase = Phase(1) if ranged and not unit.briefed else self.phase
        busy = choice.ploy and PLOYS[choice.ploy].busy
        idle = choice.holds or unit.fumbled or unit.afraid or busy
        most, prize = self._prize(target)
        fear = self.wariness * self.worth[unit.name]
        strategies = self._strategies(unit, choice, phase)
        for tactic in [choice.tactic] if choice.tactic else self._tactics(unit, choice):
            tried, theirs = self._trial(fighter, phase, tactic)
            ours = strike(tried, target, phase.ranged).harm
            if tactic is Tactic.DIRTY_FIGHTERS and tactic not in unit.spent:
                ours = ours.shifted(om=3)
            attacks = not idle and reaches(tried, target, phase.ranged)
            for strategy in strategies:
                step = strategy.step * bool(phase.melee)
                dealt = _dealt(ours, step, 0, most) * attacks
                taken = sum([n * _dealt(harm, 0, step, unit.strength) for harm, n in theirs])
                score = dealt * prize - taken * fear
                score -= HABIT * (unit.briefed and tactic is not unit.tactic)
                yield score, dealt * (phase == self.phase), tactic, strategy

    def _trial(self, fighter: Fighter, phase: Phase, tactic: Tactic) -> _Trial:
        """Give an army under a tactic, and the attacks that it should expect, with how many."""
        unit = fighter.unit
        if (unit.name, tactic) not in self._trials:
            tried = Fighter(self.view, unit, phase, tactic, Strategy.STANDARD)
            theirs = [
                (self._expected_of(foe, tried, phase), weight)
                for foe, weight in self._danger(fighter)
                if reaches(foe, tried, phase.ranged)
            ]
            self._trials[unit.name, tactic] = tried, theirs
        return self._trials[unit.name, tactic]

    def _expected_of(self, foe: Fighter, fighter: Fighter, phase: Phase) -> Harm:
        harm = strike(foe, fighter, phase.ranged).harm
        unknown = phase.melee and not foe.unit.engaged and Power.MINDLESS not in foe.powers
        return _stepped(harm, 1, 0) if unknown else harm

    def _tactics(self, unit: KingdomUnit, choice: Choice) -> list[Tactic]:
        """List the tactics worth a thought, its present one first so that a tie changes nothing."""
        kept = [] if unit.tactic is Tactic.WITHDRAW else [unit.tactic]
        if unit.afraid:
            return [unit.tactic]
        known = (each for each in unit.army.tactics if not orders.tactic_bar(unit, each))
        barred = orders.CALM if choice.ploy == ploys.RAGE else ()
        return [e for e in dict.fromkeys([*kept, *known, Tactic.STANDARD]) if e not in barred]

    def _strategies(self, unit: KingdomUnit, choice: Choice, phase: Phase) -> list[Strategy]:
        if choice.strategy or phase.ranged or unit.army.can(Power.MINDLESS):
            return [choice.strategy or unit.strategy]
        raging = ploys.RAGE in unit.sways or choice.ploy == ploys.RAGE
        return [
            each
            for each in reversed(Strategy)
            if not (unit.engaged and abs(each.step - unit.strategy.step) > 1)
            and not (raging and each.step < 0)
        ]

    def _ploy(self, fighter: Fighter, target: Fighter, choice: Choice) -> str:
        unit = fighter.unit
        usable = (name for name in orders.ploys(unit) if not orders.ploy_bar(self.view, unit, name))
        return next((name for name in usable if self._pays(fighter, target, name, choice)), "")

    def _pays(self, fighter: Fighter, target: Fighter, name: str, choice: Choice) -> bool:
        """Say whether a ploy is worth using now, and would cross none of the army's orders."""
        unit, ploy, ranged = fighter.unit, PLOYS[name], self.phase.ranged
        idle = unit.fumbled or bool(unit.afraid) or not reaches(fighter, target, ranged)
        idle = idle or choice.holds or choice.tactic is Tactic.WITHDRAW
        spare = idle or not orders.ordered(unit).targets
        if ploy.heals:
            whole = unit.max_strength - unit.strength >= ploy.heals * fighter.acr
            return whole and (idle or not ploy.busy or (spare and unit.strength <= 2 * fighter.acr))
        match name:
            case ploys.BURROW:
                return spare and max(target.works.values(), default=0) >= STOUT
            case ploys.POISON:
                return not (idle or target.immune(Wound.POISON)) and unit.max_strength < COSTLY
            case ploys.RAGE:
                wary = (
                    choice.tactic in orders.CALM or (choice.strategy or Strategy.STANDARD).step < 0
                )
                return not (idle or wary)
            case "smite evil":
                return not (idle or ranged) and (target.army.evil or not target.living)
        lasting = ploy.phases == ploys.ALWAYS
        return name not in _NEVER_UNBIDDEN and (lasting or not (idle or (ranged and ploy.uses)))
