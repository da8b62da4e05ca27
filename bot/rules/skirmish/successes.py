"""Many d20s at once: how many succeed, and the chance of each total of damage."""

from bisect import bisect
from cmath import rect
from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import accumulate
from math import ceil, exp, lgamma, log, sqrt, tau

from bot.core.dice import Dice

GRAIN = 1_000_000_000
"""The sides of the one die that stands for all of an army's d20s."""
TAILS = 8
"""Past so many standard deviations, no face of that die could give a result."""
FAINT = 1e-13
"""A term this small is lost in rounding."""

Outcomes = tuple[tuple[int, float], ...]
"""Each amount of damage that one action can do, with its chance."""


@lru_cache(maxsize=4096)
def _binomial(rolls: int, chance: float) -> tuple[int, list[float]]:
    """Give the fewest successes that could be drawn, and the chance of at most each from there."""
    mean, margin = rolls * chance, TAILS * (1 + sqrt(rolls * chance * (1 - chance)))
    least, most = max(0, int(mean - margin)), min(rolls, ceil(mean + margin))
    ways = lgamma(rolls + 1) - lgamma(least + 1) - lgamma(rolls - least + 1)
    weights = [exp(ways + least * log(chance) + (rolls - least) * log(1 - chance))]
    for hits in range(least, most):
        weights.append(weights[-1] * (rolls - hits) / (hits + 1) * chance / (1 - chance))
    return least, list(accumulate(weights))


def draw(dice: Dice, rolls: int, chance: float, d20: int | None = None) -> int:
    """Draw the successes as if each had been rolled. A real d20 says how lucky the draw is."""
    if not rolls or not 0 < chance < 1:
        return rolls if chance >= 1 else 0
    luck = (d20 - 0.5) / 20 if d20 else (dice.roll(GRAIN) - 0.5) / GRAIN
    least, chances = _binomial(rolls, chance)
    return least + bisect(chances, luck * chances[-1])


class Spread:
    """The total damage of so many actions of each kind, and the exact chances of it.

    The total is a whole number in a known span, so its chances are the inverse Fourier transform
    of the product of the actions' own transforms. Summing those chances up to a limit is a
    geometric series for each frequency, so they never have to be listed.
    """

    def __init__(self, groups: Iterable[tuple[int, Outcomes]]) -> None:
        self._kinds: Counter[Outcomes] = Counter()
        for actions, outcomes in groups:
            self._kinds[tuple(each for each in outcomes if each[1])] += actions
        self._kinds = +self._kinds
        self.mean = sum(n * _mean(each) for each, n in self._kinds.items())
        deviation = sqrt(sum(n * _moment(each, 2) for each, n in self._kinds.items()))
        most = {each: max(each)[0] for each in self._kinds}
        margin = TAILS * (deviation + 2 * max(most.values(), default=0))
        self._least = max(0, int(self.mean - margin))
        top = min(sum(n * most[each] for each, n in self._kinds.items()), ceil(self.mean + margin))
        self._span = (top - self._least + 1) | 1

    @cached_property
    def _waves(self) -> list[tuple[complex, complex]]:
        """Give each frequency that matters, as its step round the unit circle and its weight."""
        turn, waves, frequency = tau / self._span, [], 1
        kinds = [
            (each, n, FAINT ** (1 / n), turn * _moment(each, 1) or 1)
            for each, n in self._kinds.items()
        ]
        while frequency <= self._span // 2:
            angle, skipped = turn * frequency, 0
            weight = rect(2, -angle * self._least)
            for outcomes, actions, faint, slope in kinds:
                one = sum(rect(p, angle * damage) for damage, p in outcomes)
                if abs(one) < faint:
                    # Its size changes no faster than the slope, so it stays faint for a while.
                    skipped = int((faint - abs(one)) / slope)
                    break
                weight *= one**actions
            else:
                waves.append((rect(1, -angle), weight))
            frequency += 1 + skipped
        return waves

    def at_least(self, damage: int) -> float:
        below = damage - self._least
        if not 0 < below < self._span:
            return float(below <= 0)
        ripple = sum(weight * (1 - z**below) / (1 - z) for z, weight in self._waves)
        return min(1, max(0, 1 - (below + ripple.real) / self._span))

    def mean_up_to(self, limit: int) -> float:
        """Average the damage, where any past a limit is wasted."""
        below = limit - self._least
        if not 0 < below < self._span:
            return min(self.mean, limit)
        ripple = sum(
            weight * (below - z * (1 - z**below) / (1 - z)) / (1 - z) for z, weight in self._waves
        )
        return max(0, limit - (below * (below + 1) / 2 + ripple.real) / self._span)


def _mean(outcomes: Outcomes) -> float:
    return sum(damage * p for damage, p in outcomes)


def _moment(outcomes: Outcomes, power: int) -> float:
    mean = _mean(outcomes)
    return sum(p * abs(damage - mean) ** power for damage, p in outcomes)
