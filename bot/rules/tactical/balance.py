"""A quick guess at which of two armies is the stronger, since points are a poor guide to that."""

from collections.abc import Sequence
from math import log
from statistics import fmean

from bot.rules.tactical.units import TacticalUnit

Army = Sequence[TacticalUnit]
"""The first unit is the general's guard, whose flight loses the battle."""

WEIGHTS = {
    # Log-odds of victory, from a logistic fit to 520 simulated battles.
    "harm": 2.4,
    "hit dice": 1.8,
    "spells": 3.8,
    "guard's nerve": 0.11,
    "guard's AC": 0.2,
}
_UNSHAKEN = 10
"""The bonus to morale that being fearless is as good as."""


def _harm(unit: TacticalUnit, ac: float) -> float:
    """Give the strength that a unit's best weapon takes in a round."""
    return max(
        (
            min(0.95, max(0.05, (21 + arm.attack[0] - ac) / 20)) * (unit.power + arm.damage)
            for arm in unit.arms
        ),
        default=0.1,
    )


def _nerve(unit: TacticalUnit) -> int:
    return _UNSHAKEN if unit.dauntless else unit.discipline + unit.will


def _merits(army: Army, enemy: Army) -> dict[str, float]:
    strengths = [unit.strength for unit in army]
    ac = fmean([unit.ac for unit in enemy], [unit.strength for unit in enemy])
    return {
        "harm": log(sum(_harm(unit, ac) for unit in army)),
        "hit dice": log(fmean([unit.hit_dice for unit in army], strengths)),
        "guard's nerve": _nerve(army[0]),
        "guard's AC": army[0].ac,
        "spells": fmean([max((s.spell.level for s in u.magic.prepared), default=0) for u in army]),
    }


def edge(first: Army, second: Army) -> float:
    """Give the log-odds that the first army beats the second."""
    ours, theirs = _merits(first, second), _merits(second, first)
    return sum(weight * (ours[merit] - theirs[merit]) for merit, weight in WEIGHTS.items())
