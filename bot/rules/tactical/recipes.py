"""Mixed armies, drawn at random from a faction's troops within a purse."""

from collections.abc import Iterable
from enum import Enum
from itertools import cycle, islice
from typing import NamedTuple

from bot.core.dice import Dice
from bot.core.ruleset import Recruit
from bot.core.soldier import Soldier
from bot.rules.tactical.design import derive
from bot.rules.tactical.units import TacticalUnit

MOST_UNITS = 16


class Role(Enum):
    """A unit's job, in the order that an army takes the field, from the middle of its line out."""

    LINE = "line"
    MONSTER = "monster"
    SHOT = "shot"
    HORSE = "horse"
    CASTER = "caster"


RECIPE = (Role.LINE, Role.SHOT, Role.HORSE, Role.LINE, Role.MONSTER, Role.CASTER, Role.LINE)
SIZES = {
    # The most and the least of a full card that a unit has.
    Role.LINE: (1.0, 0.5),
    Role.SHOT: (1.0, 0.5),
    Role.HORSE: (1.0, 0.4),
    Role.MONSTER: (0.6, 0.2),
    Role.CASTER: (0.1, 0.1),
}
DEAREST = 0.3
"""The share of its army's points that one unit may take."""


class Offer(NamedTuple):
    role: Role
    recruit: Recruit
    unit: TacticalUnit


Army = list[Offer]
Market = list[list[Offer]]


def _role(unit: TacticalUnit) -> Role:
    if unit.magic.slots:
        return Role.CASTER
    if unit.mounted:
        return Role.HORSE
    if unit.size.modifier > 0:
        return Role.MONSTER
    return Role.SHOT if unit.archer else Role.LINE


def market_of(troops: Iterable[Soldier], side: str) -> Market:
    """List each troop in all its sizes, the largest first."""
    market = []
    for troop in troops:
        card = derive(Recruit(troop, troop.name, side))
        role = _role(card)
        most, least = (max(1, round(card.count * share)) for share in SIZES[role])
        sizes = range(most, least - 1, -10)
        recruits = (Recruit(troop, troop.name, side, count) for count in sizes)
        market.append([Offer(role, recruit, derive(recruit)) for recruit in recruits])
    return market


def drawn(market: Market, purse: float, dice: Dice) -> Army:
    """Go round the recipe, buying the largest unit of some troop that the purse allows."""
    army: Army = []
    for role in islice(cycle(RECIPE), MOST_UNITS * len(RECIPE)):
        most = min(purse * DEAREST, purse - cost(army))
        fitting = (
            next((each for each in sizes if each.unit.cost <= most), None) for sizes in market
        )
        offers = [each for each in fitting if each]
        # Casters are cheap, and would be all that the last few points buy.
        if len(army) == MOST_UNITS or all(each.role is Role.CASTER for each in offers):
            break
        if suited := [each for each in offers if each.role is role]:
            army.append(dice.pick(suited))
    return sorted(army, key=lambda each: (list(Role).index(each.role), -each.unit.strength))


def cost(army: Army) -> int:
    return sum(each.unit.cost for each in army)
