"""What a hit does: criticals, multipliers, immunity, vulnerability and damage reduction."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from operator import mul

from bot.core import names
from bot.core.checks import Check, Modifier, itemise, total
from bot.core.dice import Dice
from bot.rules.squares.harm import aggravated, harmless, reduction
from bot.rules.tactical.arms import Arm
from bot.rules.tactical.units import TacticalUnit

MOST_EXPLOSIONS = 20
"""A supplied die shows the same face every time, so a gun's rolls need an end."""


@dataclass(slots=True)
class Attack:
    """One roll to hit, and what each face of the die would do."""

    arm: Arm
    target: TacticalUnit
    check: Check
    power: Sequence[Modifier]
    bonus: Sequence[Modifier]
    """The average damage bonus."""
    multipliers: Sequence[Modifier] = ()
    """How many more times the bonus counts, and why."""
    extra: Sequence[Modifier] = ()
    """Damage that no critical multiplies."""
    from_rear: bool = False
    _dealt: tuple[int, int] | None = field(default=None, init=False, compare=False)

    @property
    def desperate(self) -> bool:
        """Say whether only a natural 20 hits, which then adds neither power nor a critical."""
        return not self.from_rear and self.check.needed >= 20

    @property
    def overmatch(self) -> int:
        """How many times the attack modifier holds the AC, which multiplies all the damage."""
        return max(1, total(self.check.bonus) // max(1, total(self.check.target)))

    @property
    def harmless(self) -> bool:
        return harmless(self.target, self.arm.kinds)

    @property
    def reduction(self) -> int:
        return reduction(self.target, self.arm.kinds)

    def hits(self, die: int) -> bool:
        return self.from_rear or self.check.succeeds(die)

    @property
    def threat(self) -> int:
        """The least die that is a critical hit, or 21 if none is."""
        if self.desperate or self.target.immune("criticals"):
            return 21
        return self.lowest if self.target.routing else max(self.lowest, self.arm.threat)

    def critical(self, die: int) -> bool:
        return die >= self.threat

    def _times(self, critical: bool) -> int:
        return 1 + total(self.multipliers) + (self.arm.critical - 1) * critical

    def damage(self, die: int) -> int:
        return self.dealt[self.critical(die)] if self.hits(die) else 0

    @property
    def dealt(self) -> tuple[int, int]:
        """The damage of a hit, and of a critical one."""
        self._dealt = self._dealt or self._plain_and_critical()
        return self._dealt

    def _plain_and_critical(self) -> tuple[int, int]:
        if self.harmless:
            return 0, 0
        fixed = (0 if self.desperate else total(self.power)) + total(self.extra)
        bonus, overmatch, lost = total(self.bonus), self.overmatch, self.reduction

        def dealt(critical: bool) -> int:
            whole = max(1, fixed + bonus * self._times(critical)) * overmatch
            return max(1, aggravated(self.target, whole, self.arm.kinds) - lost)

        return dealt(False), dealt(True)

    @property
    def lowest(self) -> int:
        return 1 if self.from_rear else self.check.lowest

    @property
    def chance(self) -> float:
        return (21 - self.lowest) / 20

    @property
    def faces(self) -> tuple[int, int]:
        """How many faces of the die are plain hits, and how many are critical."""
        threat = self.threat
        return threat - self.lowest, 21 - threat

    @property
    def expected(self) -> float:
        return sum(map(mul, self.faces, self.dealt)) / 20

    def describe(self, die: int) -> tuple[str, ...]:
        """Write the roll's sum and, after a hit, the damage's."""
        roll = self.check.describe(die) + (", a sure hit from the rear" if self.from_rear else "")
        if not self.hits(die):
            return (roll,)
        if self.harmless:
            return roll, f"immune to {names.listing(self.arm.kinds)} = 0 damage"
        power = "no power (needed a 20)" if self.desperate else f"power {itemise(self.power)}"
        terms = f"{power} + weapon {itemise(self.bonus)}"
        if causes := [each.label for each in self.multipliers] + ["critical"] * self.critical(die):
            terms += f" ×{self._times(self.critical(die))} {names.listing(causes)}"
        terms += "".join(f" {each}" for each in self.extra)
        if self.overmatch > 1:
            terms = f"({terms}) ×{self.overmatch} high attack"
        if any(map(self.target.vulnerable, self.arm.kinds)):
            terms = f"({terms}) ×1.5 vulnerable"
        if self.reduction:
            terms += f" -{self.reduction} damage reduction"
        return roll, f"{terms} = {self.damage(die)} damage"


Routine = Sequence[Attack]
"""The attacks that a unit makes in one phase."""


def expected(routine: Routine) -> float:
    return sum(attack.expected for attack in routine)


def exploded(attack: Attack, dice: Dice) -> Attack:
    """Roll a gun's damage die for as long as it shows its highest face."""
    sides, times = attack.arm.die, 0
    while sides > 1 and times < MOST_EXPLOSIONS and dice.roll(sides) == sides:
        times += 1
    return _burst(attack, times)


def _burst(attack: Attack, times: int) -> Attack:
    if not times:
        return attack
    burst = Modifier(times, f"exploding d{attack.arm.die}")
    return replace(attack, multipliers=[*attack.multipliers, burst])


def bursts(attack: Attack) -> Iterator[tuple[float, Attack]]:
    """Give what a hit can become, with the chance of each. Only a gun's has more than one."""
    sides, chance = attack.arm.die, 1.0
    most = MOST_EXPLOSIONS if "gun" in attack.arm.traits and sides > 1 else 0
    for times in range(most):
        yield chance * (1 - 1 / sides), _burst(attack, times)
        chance /= sides
    yield chance, _burst(attack, most)
