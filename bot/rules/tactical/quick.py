"""Quick combat: a whole battle in one opposed roll, or the best of several."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction

from bot.core.checks import Modifier
from bot.core.errors import Refusal
from bot.core.forces import Status
from bot.core.report import Weight
from bot.rules.tactical import leaders
from bot.rules.tactical.board import Board
from bot.rules.tactical.contests import TacticalRequest, contest
from bot.rules.tactical.units import TacticalUnit

VICTOR_LOSSES = (50, 48, 46, 44, 42, 42, 40, 38, 36, 34, 30, 28, 26, 20, 15, 13, 10, 8, 5)
"""Percentages, by the difference between the rolls."""


def losses(difference: int) -> tuple[int, int]:
    """Give the victor's and the loser's losses."""
    step = min(difference, len(VICTOR_LOSSES) - 1)
    return VICTOR_LOSSES[step], 50 + 2 * step


def _challenge(unit: TacticalUnit) -> Fraction:
    """Give CR times power, in which an embedded leader is a unit of one."""
    leader = unit.leader.cr if unit.leader and not unit.alone else 0
    return Fraction(max(0.5, unit.cr) + unit.mount_cr) * unit.power + Fraction(leader)


def cr_bonus(army: Sequence[TacticalUnit]) -> int:
    return int(sum(map(_challenge, army)) / 10)


def quick(request: TacticalRequest, best_of: int, heroics: Mapping[str, int]) -> str | None:
    """Give the winner, or None for a tie. Casualties come from the last roll alone."""
    forces, board = request.forces, Board(request.forces)
    armies = {side.name: army for side in forces.sides if (army := board.army(side.name))}
    if len(armies) < 2:
        raise Refusal("Quick combat needs units on two sides. Add them with /unit add.")
    forces.tended = False
    for unit in forces.units:
        if unit.status is not Status.COMING:
            forces.reveal(unit)
    bonuses = {
        side: [
            Modifier(leaders.general(Board(forces), side).rating, "Leadership"),
            Modifier(cr_bonus(army), "CR"),
            Modifier(heroics.get(side, 0), "heroes"),
            *forces.terms(side).on_rolls,
        ]
        for side, army in armies.items()
    }
    wins: Counter[str] = Counter()
    while max(wins.values(), default=0) <= best_of // 2:
        results = contest(request, "gives battle", bonuses, ties=best_of == 1)
        (victor, best), (_, second), *_ = results.items()
        wins[victor] += 1
        scores = ", ".join(f"{side} {result}" for side, result in results.items())
        request.report.add(Weight.NEWS, f"The generals roll: {scores}.")
    for side, result in results.items():
        share = losses(best - second)[0] if side == victor else losses(best - result)[1]
        request.report.add(Weight.NEWS, f"{side} loses {share}% of its strength.")
        for unit in armies[side]:
            unit.marks.loss = loss = unit.strength * share // 100
            unit.strength -= loss
            if result < best:
                unit.become(Status.ROUTING)
    return victor if best > second else None
