"""Many d20s at once: how many succeed."""

from bisect import bisect
from functools import lru_cache
from itertools import accumulate
from math import ceil, exp, lgamma, log, sqrt

from bot.core.dice import Dice

GRAIN = 1_000_000_000
"""The sides of the one die that stands for all of an army's d20s."""
TAILS = 8
"""Past so many standard deviations, no face of that die could give a result."""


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
