"""Opposed rolls between the generals."""

from collections.abc import Mapping, Sequence

from bot.core.checks import Modifier, rolled, total
from bot.core.procedures import Request
from bot.core.report import Weight
from bot.rules.tactical.units import TacticalForces, TacticalUnit

TacticalRequest = Request[TacticalForces, TacticalUnit]


def contest(
    request: TacticalRequest, deed: str, bonuses: Mapping[str, Sequence[Modifier]], ties: bool
) -> dict[str, int]:
    """Roll a d20 for each side, and give the results, best first. Without `ties`, roll again."""
    while True:
        results = {}
        for side, bonus in bonuses.items():
            die = request.dice.roll(20)
            results[side] = die + total(bonus)
            sums = (rolled(die, bonus),)
            request.report.add(Weight.DETAIL, f"{side} {deed}.", sums=sums)
        if ties or len(set(results.values())) == len(results):
            return dict(sorted(results.items(), key=lambda result: -result[1]))
