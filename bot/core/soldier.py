"""One soldier in d20 terms, from whom each system derives its own kind of unit."""

import re
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import AfterValidator, ConfigDict, Field

from bot.core.model import Model, Name
from bot.core.scene import Icon
from bot.core.spell import Prepared

Bonus = Annotated[int, Field(ge=-99, le=999)]
Defense = Annotated[int, Field(ge=0, le=999)]
Score = Annotated[int, Field(ge=0, le=99)]
Feet = Annotated[int, Field(ge=0, le=1000)]
HitDice = Annotated[int, Field(ge=1, le=100)]
Ammunition = Annotated[int, Field(ge=0, le=9999)]
Challenge = Annotated[float, Field(ge=0, le=30)]
Kinds = Annotated[tuple[Name, ...], Field(max_length=20)]
"""Kinds of harm in lower case, such as fire, poison or mind-affecting."""
Trait = Literal["brace", "lance", "reach", "thrown", "two-handed"]

_DAMAGE = re.compile(r"([0-9]{1,3})(?:d([1-9][0-9]{0,2}))?([+-][0-9]{1,3})?")


def average(damage: str) -> int:
    """Average damage such as "2d6+7", rounded down."""
    match = _DAMAGE.fullmatch(damage.lower().replace(" ", ""))
    if not match:
        raise ValueError("damage is written like 1d8+2")
    return int(match[1]) * (int(match[2] or 1) + 1) // 2 + int(match[3] or 0)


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


class _Frozen(Model):
    """Troops are cached and shared between battles, so nothing may change them."""

    model_config = ConfigDict(frozen=True)


class Weapon(_Frozen):
    """A weapon as a stat block gives it. One with a range increment is a missile weapon."""

    name: Name
    attack: Annotated[tuple[Bonus, ...], Field(min_length=1, max_length=8)]
    """The bonus of each attack in a full attack."""
    damage: Damage
    threat: Annotated[int, Field(ge=2, le=20)] = 20
    critical: Annotated[int, Field(ge=2, le=6)] = 2
    range: Feet = 0
    ammunition: Ammunition = 20
    traits: tuple[Trait, ...] = ()


class Mount(_Frozen):
    name: Name
    size: Size = Size.LARGE
    speed: Feet
    strength: Score
    damage: Damage = "0"
    """Its most damaging attack."""
    barding: Annotated[int, Field(ge=0, le=20)] = 0
    """The armor bonus of its barding."""
    cr: Challenge = 1


class Saves(_Frozen):
    fortitude: Bonus = 0
    reflex: Bonus = 0
    will: Bonus = 0


class Background(_Frozen):
    """What a soldier's discipline comes from."""

    calling: Literal["barbarian", "fighter", "other"] = "other"
    people: Literal["barbaric", "militaristic", "other"] = "other"
    alignment: Literal["chaotic", "lawful", "neutral"] = "neutral"
    months_trained: Annotated[int, Field(ge=0, le=1200)] = 0
    battles: Annotated[int, Field(ge=0, le=100)] = 0


class Soldier(_Frozen):
    """The figures are the soldier's own, on foot. Each system adds the mount in its own way."""

    name: Name
    hit_dice: HitDice
    icon: Icon = Icon.SWORDS
    size: Size = Size.MEDIUM
    speed: Feet = 30
    ac: Defense = 10
    armor: Literal["none", "light", "medium", "heavy"] = "none"
    bab: Score = 0
    cmb: Bonus = 0
    cmd: Defense = 10
    saves: Saves = Saves()
    intelligence: Score = 10
    fearless: bool = False
    background: Background = Background()
    feats: Annotated[tuple[Name, ...], Field(max_length=40)] = ()
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=8)] = ()
    mount: Mount | None = None
    cr: Challenge = 0.5
    points: Annotated[int, Field(ge=0)] | None = None
    """The cost of one unit, where a scenario prints it instead of using the formula."""
    constitution: Score | None = 10
    """None for the undead and constructs."""
    kind: Name = "humanoid"
    """Its creature type, such as undead or giant."""
    immunities: Kinds = ()
    vulnerabilities: Kinds = ()
    spells: Annotated[tuple[Prepared, ...], Field(max_length=60)] = ()


class Leader(_Frozen):
    """A general or commander."""

    name: Name
    level: Annotated[int, Field(ge=1, le=40)] = 3
    charisma: Score = 14
    bab: Score | None = None
    """Left out, it equals the level."""
    leadership: bool = False
    """Whether they have the Leadership feat."""
    constitution: Score = 12
    dexterity: Score = 10
    diplomacy: Bonus | None = None
    """Left out, it equals the Charisma bonus."""
    spells: Annotated[tuple[Prepared, ...], Field(max_length=60)] = ()
    points: Annotated[int, Field(ge=0)] | None = None
    """Their cost, where a scenario prints it instead of using the formula."""

    @property
    def base_attack(self) -> int:
        return self.level if self.bab is None else self.bab

    @property
    def charisma_bonus(self) -> int:
        return ability_modifier(self.charisma)
