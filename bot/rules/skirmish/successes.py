"""Many d20s at once: how many succeed, and the chance of each total of damage."""

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from math import ceil, exp, gcd, lgamma, log, sqrt
from statistics import NormalDist

from bot.core.dice import Dice

GRAIN = 1_000_000_000
"""The sides of the one die that stands for all of an army's d20s."""
TAILS = 8
"""Past so many standard deviations, no face of that die could give a result."""
WIDEST = 600
"""The standard deviation past which damage is reckoned by the bell curve, for speed."""
_POINT, _SLOT = 47, 96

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


def _times(a: tuple[int, int], b: tuple[int, int]) -> tuple[int, int]:
    """Add two independent amounts.

    Each is its least value and one integer that holds, in slots, the chance of each value from
    there up. Multiplying the integers convolves the chances far faster than a loop could.
    """
    product = a[1] * b[1] >> _POINT
    slot = ((1 << _POINT + 1) - 1).to_bytes(_SLOT // 8, "little")
    product &= int.from_bytes(slot * (product.bit_length() // _SLOT + 1), "little")
    empty = ((product & -product).bit_length() - 1) // _SLOT
    return a[0] + b[0] + empty, product >> empty * _SLOT


@lru_cache(maxsize=128)
def _total(groups: tuple[tuple[int, Outcomes], ...], unit: int) -> list[tuple[int, float]]:
    whole = (0, 1 << _POINT)
    for actions, outcomes in groups:
        one = (0, sum(int(p * 2**_POINT) << damage // unit * _SLOT for damage, p in outcomes))
        part = one
        for bit in bin(actions)[3:]:
            part = _times(part, part)
            part = _times(part, one) if bit == "1" else part
        whole = _times(whole, part)
    size = _SLOT // 8
    packed = whole[1].to_bytes((whole[1].bit_length() // _SLOT + 1) * size, "little")
    slots = (int.from_bytes(packed[at : at + size], "little") for at in range(0, len(packed), size))
    return [(value * unit, p / 2**_POINT) for value, p in enumerate(slots, whole[0]) if p]


def expectation(groups: Sequence[tuple[int, Outcomes]], of: Callable[[int], float]) -> float:
    """Average a function of the total damage from so many actions of each kind."""
    kinds = tuple((n, tuple(each for each in outcomes if each[1])) for n, outcomes in groups if n)
    unit = gcd(*(damage for _, outcomes in kinds for damage, _ in outcomes)) or 1
    means = [sum(damage * p for damage, p in outcomes) for _, outcomes in kinds]
    spread = sqrt(
        sum(
            n * p * (damage - mean) ** 2
            for (n, outcomes), mean in zip(kinds, means, strict=True)
            for damage, p in outcomes
        )
    )
    if spread > WIDEST * unit:
        bell = NormalDist(sum(n * mean for (n, _), mean in zip(kinds, means, strict=True)), spread)
        return sum(of(max(0, round(each))) for each in bell.quantiles(1001)) / 1000
    return sum(p * of(damage) for damage, p in _total(kinds, unit))
