"""Point-buy: what a unit or a leader costs."""

from collections.abc import Sequence
from math import ceil
from typing import Annotated

from pydantic import Field

from bot.core.model import Model
from bot.core.soldier import Leader, Soldier
from bot.core.spell import Prepared
from bot.rules.squares.sizes import usual_count

BUDGETS = {"skirmish": 160, "medium": 320, "large": 480}
_COSTS = (4, 7, 10, 13, 16, 20, 25, 30, 35, 40, 45, 50, 55, 60, 65, 70, 80, 90, 100, 110, 120)
"""By CR, with anything under 1 first."""


def cr_cost(cr: float) -> int:
    """Past CR 20, where the table ends, it goes on in tens."""
    return _COSTS[min(int(cr), 20)] + 10 * max(0, int(cr) - 20)


def _caster_cost(spells: Sequence[Prepared]) -> int:
    highest = max((each.spell.level for each in spells), default=0)
    return cr_cost(2 * highest) if highest else 0


class Price(Model):
    """What a troop costs, in any number."""

    per_power: Annotated[float, Field(ge=0, le=1e9)] = 0
    once: Annotated[int, Field(ge=0)] = 0

    def of(self, count: int) -> int:
        return round(self.per_power * ceil(count / 10)) + self.once


def price(soldier: Soldier) -> Price:
    if soldier.points is not None:
        return Price(per_power=soldier.points / ceil(usual_count(soldier) / 10))
    each = cr_cost(soldier.cr) + (cr_cost(soldier.mount.cr) if soldier.mount else 0)
    return Price(per_power=each, once=_caster_cost(soldier.spells))


def leader_cost(leader: Leader | None) -> int:
    """A leader is a unit of one, with a heroic class."""
    if leader is None:
        return 0
    if leader.points is not None:
        return leader.points
    return cr_cost(leader.level - 1) + _caster_cost(leader.spells)
