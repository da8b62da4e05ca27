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
        self.fighters = {unit.number: play.fighter(unit) for unit in play.line}
        self.aloof: set[str] = set()
        """The armies that broke away from every attacker, and can now only be shot at."""
        self.shooting: set[str] = set()

    def _ranged(self, attacker: Fighter, target: Fighter) -> bool:
        apart = attacker.unit.name in self.shooting or target.unit.name in self.aloof
        return self.play.phase.ranged or apart

    def _mark(self, fighter: Fighter) -> Fighter | None:
        """Give the enemy that it would soonest attack, whether or not it can."""
        aimed = map(self.fighters.get, self.choices[fighter.unit.name].targets)
        return next(filter(None, aimed), None)

    def _aim(self) -> list[tuple[Fighter, Fighter]]:
        self.play.attackers.clear()
        pairs = []
        for fighter in self.fighters.values():
            if fighter.unit.name in self.play.idle:
                continue
            for target in map(self.fighters.get, self.choices[fighter.unit.name].targets):
                if target and reaches(
                    fighter,
                    target,
                    self._ranged(fighter, target),
                    target.unit.name not in self.play.idle,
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
                self.play.idle.add(unit.name)
                if clean:
                    del self.fighters[unit.number]
        return leaving

    def _taunts(self) -> set[tuple[str, str]]:
        """Name each army that rises to a taunt, with its taunter."""
        goaded = set()
        for fighter in self.fighters.values():
            target = Power.TAUNTS in fighter.powers and self._mark(fighter)
            if target and target.unit.taunts_ignored < TAUNTS_TO_IGNORE:
                passed, sums = self.play.passes(target.unit, 10 + fighter.acr)
                target.unit.taunts_ignored += passed
                verb = "ignore" if passed else "rise to"
                self.play.note(target.unit, f"{verb} the taunts of {fighter.unit}", sums)
                goaded.update([(target.unit.name, fighter.unit.name)] * (not passed))
        return goaded

    def _bombard(self, attacks: list[Attack], leaving: list[KingdomUnit]) -> None:
        """Work the siege engines, even in a Melee phase in which their army cannot attack."""
        struck = {attack.attacker: attack.target for attack in attacks}
        for fighter in self.fighters.values():
            choice = self.choices[fighter.unit.name]
            if Power.BATTERS not in fighter.powers or choice.holds or fighter.unit in leaving:
                continue
            target = struck.get(fighter) or self._mark(fighter)
            if target and not self._ranged(fighter, target):
                combat.batter(self.play, fighter.unit, target.side)

    def fight(self) -> list[KingdomUnit]:
        """Make the attacks, and give the armies that have won their way off the field."""
        play, goaded = self.play, self._taunts()
        self._aim()
        leaving, attacks = self._withdrawals(), []
        for one, other in self._aim():
            ranged, pair = self._ranged(one, other), (one.unit.name, other.unit.name)
            taunted = [one] * (pair in goaded) + [other] * (pair[::-1] in goaded)
            parting = [If.PARTING] * (other.tactic is Tactic.WITHDRAW)
            beside = play.attackers[other.unit.name]
            blow = strike(one, other, ranged, *parting, taunted=taunted, beside=beside)
            attacks.append(Attack(one, other, ranged, blow))
        _relate(play, attacks, combat.exchange(play, attacks))
        self._bombard(attacks, leaving)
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
    told = names.listing(blows) or ("every shot misses" if play.phase.ranged else "no blow lands")
    play.report.add(Weight.NEWS if attacks else Weight.DETAIL, f"{play.phase}: {told}.")
