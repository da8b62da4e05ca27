"""One army's attack on another. The roll, the sum shown and the odds all come from here."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from bot.core.checks import Check, Modifier
from bot.core.effects import Effect
from bot.core.forces import Roll
from bot.core.rest import once
from bot.rules.armies.traits import Figure, If, Power
from bot.rules.kingdom.conditions import BLINDING
from bot.rules.kingdom.fighters import BOON, Fighter
from bot.rules.kingdom.units import DAMAGE_PER_STEP, OM_PER_STEP

_BREATH = ("breath weapon", "bomb")


class Harm(NamedTuple):
    """How an Offense check becomes damage."""

    needed: int
    """The die that equals the DV, which is not enough."""
    flat: int
    d4s: tuple[int, ...]
    """What each extra die is divided by."""
    share: float

    def dealt(self, die: int, rolls: tuple[int, ...]) -> int:
        if die <= self.needed:
            return int(die == 20 and self.share > 0)
        extra = sum(max(1, roll // part) for roll, part in zip(rolls, self.d4s, strict=True))
        raw = max(int(die == 20), die - self.needed + self.flat + extra)
        return max(1, int(raw * self.share)) if raw and self.share else 0

    def shifted(self, om: int = 0, damage: int = 0) -> "Harm":
        return Harm(self.needed - om, self.flat + damage, self.d4s, self.share)


@lru_cache(maxsize=8192)
def spread(harm: Harm) -> tuple[tuple[int, float], ...]:
    """Give each amount of damage with its chance."""
    rolls = list(product(range(1, 5), repeat=len(harm.d4s)))
    counts = Counter(harm.dealt(die, each) for die in range(1, 21) for each in rolls)
    return tuple((damage, count / (20 * len(rolls))) for damage, count in counts.items())


def expected(harm: Harm, most: int) -> float:
    return sum(min(damage, most) * chance for damage, chance in spread(harm))


class Strike(NamedTuple):
    check: Check
    bonuses: list[Modifier]
    """To damage."""
    dice: list[str]
    """Where each extra d4 comes from."""
    shares: list[tuple[float, str]]
    harm: Harm

    def describe(self, die: int, rolls: tuple[int, ...]) -> str:
        """Write the damage of a check that beat the DV."""
        terms = [
            f"{die - self.harm.needed} over",
            *(str(each) for each in self.bonuses if each.value),
            *(
                f"+{max(1, roll // part)} {name} (d4 {roll})"
                for roll, part, name in zip(rolls, self.harm.d4s, self.dice, strict=True)
            ),
            *(f"×{share:g} {why}" for share, why in self.shares),
        ]
        return f"damage {' '.join(terms)} = {self.harm.dealt(die, rolls)}"


def _either(fighter: Fighter, figure: Figure, ranged: bool) -> list[Modifier]:
    """List what comes of its state and not its traits, for OM or for DV."""
    unit, sign = fighter.unit, 1 if figure is Figure.OM else -1
    step = 0 if ranged else fighter.strategy.step
    return [
        Modifier(sign * OM_PER_STEP * step, fighter.strategy),
        fighter.gloom(figure),
        Modifier(-unit.drained, "energy drain"),
        Modifier(-unit.paralysis * (figure is Figure.DV), "paralysis"),
        Modifier(BOON * (figure is Figure.OM and Effect.EDGE in unit.boons), "edge"),
        *unit.modifiers(Roll.ATTACK if figure is Figure.OM else Roll.DEFENSE),
    ]


def standing(fighter: Fighter, figure: Figure) -> list[Modifier]:
    """Itemise its OM or DV in this phase, leaving out what depends on the foe."""
    ranged = fighter.phase.ranged
    terms = fighter.terms(figure, fighter.facts(None, ranged))
    walls = Modifier(sum(fighter.works.values()) * (figure is Figure.DV), "fortification")
    return [*fighter.army.base(figure), *terms, *_either(fighter, figure, ranged), walls]


def _shares(attacker: Fighter, target: Fighter) -> list[tuple[float, str]]:
    magical, weather = Power.MAGICAL in attacker.powers, attacker.forces.weather
    shares: list[tuple[float, str]] = []
    if weather in BLINDING:
        shares.append((0.75 if Power.TRACKS in attacker.powers else 0.5, weather))
    if Power.INCORPOREAL in target.powers:
        shares.append((0.5 if magical else 0, "incorporeal"))
    if Power.SWARM in target.powers:
        shares.append((1.5 if magical else 0.5, "swarm"))
    if Power.SWARM in attacker.powers and any(
        Power.INCORPOREAL in trait.powers or any(If.FOE_FOILED in b.when for b in trait.bonuses)
        for _, trait, _ in target.held
    ):
        shares.append((0, "a swarm cannot hurt it"))
    return shares


def strike(
    attacker: Fighter,
    target: Fighter,
    ranged: bool,
    *also: If,
    taunted: Sequence[Fighter] = (),
    beside: Sequence[Fighter] = (),
) -> Strike:
    """Work out an attack.

    Those in `taunted` have risen to the other's taunts, and those `beside` it have the same target.
    """
    ours, theirs = attacker.facts(target, ranged, *also), target.facts(attacker, ranged, *also)
    offense = [
        *attacker.army.base(Figure.OM),
        *attacker.terms(Figure.OM, ours, target),
        *target.terms(Figure.FOE_OM, theirs, attacker),
        *once(_either, attacker, Figure.OM, ranged),
        (ranged and attacker.gust()) or Modifier(0),
        Modifier(-2 * (attacker in taunted), "taunted"),
    ]
    defense = [
        *target.army.base(Figure.DV),
        *target.terms(Figure.DV, theirs, attacker),
        *attacker.terms(Figure.FOE_DV, ours, target),
        *{t for each in (attacker, *beside) for t in each.terms(Figure.TARGET_DV, ours, target)},
        *once(_either, target, Figure.DV, ranged),
        Modifier(target.cover(attacker), "fortification"),
        Modifier(-2 * (target in taunted), "taunted"),
    ]
    check, shares = Check(offense, "DV", defense), _shares(attacker, target)
    bonuses = attacker.terms(Figure.DAMAGE, ours, target)
    if not ranged:
        bonuses.append(Modifier(DAMAGE_PER_STEP * attacker.strategy.step, attacker.strategy))
    dice = [each.label for each in attacker.terms(Figure.D4, ours, target) if each.value]
    share = 1.0
    for each, _ in shares:
        share *= each
    d4s = tuple(2 if name in _BREATH and Power.EVADES in target.powers else 1 for name in dice)
    harm = Harm(check.needed, sum(each.value for each in bonuses), d4s, share)
    return Strike(check, bonuses, dice, shares, harm)


def reaches(attacker: Fighter, target: Fighter, ranged: bool, target_attacks: bool = True) -> bool:
    """Say whether an attack can be made at all."""
    if attacker.underground or target.underground:
        return not ranged and Power.BURROWS in attacker.powers & target.powers
    if ranged:
        return attacker.gust() is not None
    return target_attacks or Power.FLIES not in target.powers or Power.FLIES in attacker.powers
