"""Point-buy: what a unit or a leader costs."""

from collections.abc import Sequence
from math import ceil

from bot.core.soldier import Leader, Soldier
from bot.core.spell import Prepared

BUDGETS = {"skirmish": 160, "medium": 320, "large": 480}
_COSTS = (4, 7, 10, 13, 16, 20, 25, 30, 35, 40, 45, 50, 55, 60, 65, 70, 80, 90, 100, 110, 120)
"""By CR, with anything under 1 first."""


def cr_cost(cr: float) -> int:
    """Past CR 20, where the table ends, it goes on in tens."""
    return _COSTS[min(int(cr), 20)] + 10 * max(0, int(cr) - 20)


def _caster_cost(spells: Sequence[Prepared]) -> int:
    highest = max((each.spell.level for each in spells), default=0)
    return cr_cost(2 * highest) if highest else 0


def cost(soldier: Soldier, count: int) -> int:
    if soldier.points is not None:
        return soldier.points
    each = cr_cost(soldier.cr) + (cr_cost(soldier.mount.cr) if soldier.mount else 0)
    return each * ceil(count / 10) + _caster_cost(soldier.spells)


def leader_cost(leader: Leader | None) -> int:
    """A leader is a unit of one, with a heroic class."""
    if leader is None:
        return 0
    if leader.points is not None:
        return leader.points
    return cr_cost(leader.level - 1) + _caster_cost(leader.spells)
