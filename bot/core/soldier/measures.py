"""The kinds of figure in a stat block, with their limits: bonuses, damage and sizes."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from bot.core.model import Name

Bonus = Annotated[int, Field(ge=-99, le=999)]
Defense = Annotated[int, Field(ge=0, le=999)]
Score = Annotated[int, Field(ge=0, le=99)]
Feet = Annotated[int, Field(ge=0, le=1000)]
HitDice = Annotated[int, Field(ge=1, le=100)]
HitPoints = Annotated[int, Field(ge=1, le=9999)]
Ammunition = Annotated[int, Field(ge=0, le=9999)]
Challenge = Annotated[float, Field(ge=0, le=30)]
Kinds = Annotated[tuple[Name, ...], Field(max_length=20)]
"""Kinds of harm in lower case, such as fire, poison or mind-affecting."""
Trait = Literal["area", "brace", "direct", "gun", "lance", "reach", "thrown", "two-handed"]
"""An area attack sweeps many foes at once. A direct one, like a gun, needs a clear line of fire."""
Shield = Literal["none", "light", "heavy", "tower"]

_DAMAGE = re.compile(r"([0-9]{1,3})(?:d([1-9][0-9]{0,2}))?([+-][0-9]{1,3})?")


@lru_cache(maxsize=1024)
def average(damage: str, times: int = 1) -> int:
    """Average damage such as "2d6+7", rolled so many times over, and round down."""
    match = _DAMAGE.fullmatch(damage.lower().replace(" ", ""))
    if not match:
        raise ValueError("damage is written like 1d8+2")
    return times * int(match[1]) * (int(match[2] or 1) + 1) // 2 + times * int(match[3] or 0)


def die_of(damage: str) -> int:
    """Give the sides of the die in damage such as "2d6+7", or 0 if it has none."""
    match = _DAMAGE.fullmatch(damage.lower().replace(" ", ""))
    return int(match[2] or 0) if match else 0


def _readable(damage: str) -> str:
    average(damage)
    return damage


Damage = Annotated[str, AfterValidator(_readable)]


def ability_modifier(score: int) -> int:
    return (score - 10) // 2


class Size(StrEnum):
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    HUGE = "huge"
    GARGANTUAN = "gargantuan"
    COLOSSAL = "colossal"

    @property
    def modifier(self) -> int:
        """What this size adds to CMB and CMD. It also ranks the sizes."""
        return _SIZE_MODIFIERS[self]


_SIZE_MODIFIERS = dict(zip(Size, [-1, 0, 1, 2, 4, 8], strict=True))
