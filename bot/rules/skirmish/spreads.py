"""The exact chances of the total damage that many actions do."""

from bisect import bisect_left
from cmath import rect
from collections import Counter, defaultdict
from functools import cached_property, lru_cache
from itertools import accumulate
from math import ceil, comb, sqrt, tau
from typing import Protocol

from bot.rules.skirmish.successes import TAILS

FEW = 48
"""Up to so many actions of one or two kinds, to list the totals is quicker than to sum waves."""
FAINT = 1e-13
"""A term this small is lost in rounding."""

Outcomes = tuple[tuple[int, float], ...]
"""Each amount of damage that one action can do, with its chance."""


class Spread(Protocol):
    def at_least(self, damage: int) -> float:
        """Give the chance of so much damage or more."""

    def mean_up_to(self, limit: int) -> float:
        """Average the damage, where any past a limit is wasted."""


@lru_cache(maxsize=64)  # Targets of one kind take the same damage.
def spread_of(*groups: tuple[int, Outcomes]) -> Spread:
    """Add up so many actions of each kind."""
    kinds: Counter[Outcomes] = Counter()
    for actions, outcomes in groups:
        kinds[tuple(each for each in outcomes if each[1])] += actions
    kinds = +kinds
    if len(kinds) in (1, 2) and kinds.total() <= FEW:
        return _Listed(*sorted((_totals(*kind) for kind in kinds.items()), key=len, reverse=True))
    return _Waves(kinds)


def _totals(outcomes: Outcomes, actions: int) -> Outcomes:
    """List in order what some actions of one kind can do together."""
    *first, (last, last_chance) = outcomes
    ways = [(0, actions, 1.0)]
    for damage, p in first:
        ways = [
            (total + n * damage, left - n, chance * comb(left, n) * p**n)
            for total, left, chance in ways
            for n in range(left + 1)
        ]
    totals: defaultdict[int, float] = defaultdict(float)
    for total, left, chance in ways:
        totals[total + left * last] += chance * last_chance**left
    return tuple(sorted(totals.items()))


class _Listed:
    """The sum of two totals. For each value of the second, the first is looked up in a table."""

    def __init__(self, first: Outcomes, second: Outcomes = ((0, 1),)) -> None:
        self._totals, self._second = [total for total, _ in first], second
        self._beyond = [*accumulate((p for _, p in reversed(first)), initial=0.0)][::-1]
        self._means = [*accumulate((total * p for total, p in first), initial=0.0)]

    def at_least(self, damage: int) -> float:
        totals, beyond = self._totals, self._beyond
        return min(1, sum(p * beyond[bisect_left(totals, damage - b)] for b, p in self._second))

    def mean_up_to(self, limit: int) -> float:
        mean = 0.0
        for other, p in self._second:
            short = bisect_left(self._totals, limit - other)
            mean += p * (other + self._means[short] + (limit - other) * self._beyond[short])
        return mean


class _Waves:
    """The spread of any number of actions.

    The total is a whole number in a known span, so its chances are the inverse Fourier transform
    of the product of the actions' own transforms. Summing those chances up to a limit is a
    geometric series for each frequency, so they never have to be listed.
    """

    def __init__(self, kinds: Counter[Outcomes]) -> None:
        self._kinds = kinds
        self._mean = sum(n * _mean(each) for each, n in self._kinds.items())
        deviation = sqrt(sum(n * _moment(each, 2) for each, n in self._kinds.items()))
        most = {each: max(each)[0] for each in self._kinds}
        margin = TAILS * (deviation + 2 * max(most.values(), default=0))
        self._least = max(0, int(self._mean - margin))
        top = min(sum(n * most[each] for each, n in self._kinds.items()), ceil(self._mean + margin))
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
        below = limit - self._least
        if not 0 < below < self._span:
            return min(self._mean, limit)
        ripple = sum(
            weight * (below - z * (1 - z**below) / (1 - z)) / (1 - z) for z, weight in self._waves
        )
        return max(0, limit - (below * (below + 1) / 2 + ripple.real) / self._span)


def _mean(outcomes: Outcomes) -> float:
    return sum(damage * p for damage, p in outcomes)


def _moment(outcomes: Outcomes, power: int) -> float:
    mean = _mean(outcomes)
    return sum(p * abs(damage - mean) ** power for damage, p in outcomes)
