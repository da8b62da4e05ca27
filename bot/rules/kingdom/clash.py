"""The fighting of one phase: taunts, withdrawals, and then every attack at once."""

from bot.core import names
from bot.core.report import Weight
from bot.rules.armies import Tactic
from bot.rules.armies.traits import If, Power
from bot.rules.kingdom import combat, losses, ploys
from bot.rules.kingdom.combat import Attack
from bot.rules.kingdom.fighters import Fighter
from bot.rules.kingdom.orders import Choice
from bot.rules.kingdom.play import Play
from bot.rules.kingdom.ploys import PLOYS
from bot.rules.kingdom.strikes import reaches, strike
from bot.rules.kingdom.units import KingdomUnit

TAUNTS_TO_IGNORE = 2
TOLD = 3
"""How many of a phase's heaviest blows are read aloud."""
Choices = dict[str, Choice]


class Clash:
    """Begins once every army has settled how it will fight."""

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
