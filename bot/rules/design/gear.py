"""A soldier's gear allowance, and what it buys."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Annotated, NamedTuple, get_args

from pydantic import Field

from bot.core.model import Model
from bot.core.soldier import Shield, Soldier, Trait
from bot.rules.design.classes import Class, Weight

ALLOWANCES = (
    *(260, 390, 780, 1_650, 2_400, 3_450, 4_650, 6_000, 7_800, 10_050, 12_750),
    *(16_350, 21_000, 27_000, 34_800, 45_000, 58_500, 75_000, 96_000, 123_000, 159_000),
)
"""In gp, for a basic NPC of each level. A heroic one has the next level's."""
NONE = "none"
GRADES = ("ordinary", "masterwork", "+1", "+2", "+3", "+4", "+5")


def allowance(level: int, heroic: bool) -> int:
    return ALLOWANCES[min(20, level) - 1 + heroic]


class Arm(NamedTuple):
    price: int
    dice: str
    martial: bool = False
    threat: int = 20
    critical: int = 2
    traits: tuple[Trait, ...] = ()
    range: int = 0
    rounds: int = 1


WEAPONS = {
    "club": Arm(0, "1d6"),
    "quarterstaff": Arm(0, "1d6", traits=("two-handed",)),
    "dagger": Arm(2, "1d4", threat=19),
    "spear": Arm(2, "1d8", critical=3, traits=("brace", "two-handed")),
    "longspear": Arm(5, "1d8", critical=3, traits=("brace", "reach", "two-handed")),
    "heavy mace": Arm(12, "1d8"),
    "short sword": Arm(10, "1d6", True, 19),
    "battleaxe": Arm(10, "1d8", True, critical=3),
    "warhammer": Arm(12, "1d8", True, critical=3),
    "longsword": Arm(15, "1d8", True, 19),
    "scimitar": Arm(15, "1d6", True, 18),
    "rapier": Arm(20, "1d6", True, 18),
    "lance": Arm(10, "1d8", True, critical=3, traits=("lance", "reach")),
    "glaive": Arm(8, "1d10", True, critical=3, traits=("reach", "two-handed")),
    "halberd": Arm(10, "1d10", True, critical=3, traits=("brace", "two-handed")),
    "greataxe": Arm(20, "1d12", True, critical=3, traits=("two-handed",)),
    "greatsword": Arm(50, "2d6", True, 19, traits=("two-handed",)),
}
MISSILES = {
    "javelin": Arm(2, "1d6", traits=("thrown",), range=30),
    "sling": Arm(0, "1d4", range=50),
    "light crossbow": Arm(35, "1d8", threat=19, range=80),
    "heavy crossbow": Arm(50, "1d10", threat=19, range=120, rounds=2),
    "shortbow": Arm(30, "1d6", True, critical=3, range=60),
    "longbow": Arm(75, "1d8", True, critical=3, range=100),
}
SMALL_DICE = {
    "1d4": "1d3",
    "1d6": "1d4",
    "1d8": "1d6",
    "1d10": "1d8",
    "1d12": "1d10",
    "2d6": "1d10",
}


class Armor(NamedTuple):
    price: int
    ac: int
    most_dexterity: int
    weight: Weight


ARMORS = {
    NONE: Armor(0, 0, 99, "none"),
    "leather": Armor(10, 2, 6, "light"),
    "studded leather": Armor(25, 3, 5, "light"),
    "chain shirt": Armor(100, 4, 4, "light"),
    "scale mail": Armor(50, 5, 3, "medium"),
    "chainmail": Armor(150, 6, 2, "medium"),
    "breastplate": Armor(200, 6, 3, "medium"),
    "banded mail": Armor(250, 7, 1, "heavy"),
    "half-plate": Armor(600, 8, 0, "heavy"),
    "full plate": Armor(1500, 9, 1, "heavy"),
}
SHIELDS: dict[Shield, tuple[int, int]] = {
    # The price, and the bonus to AC.
    "none": (0, 0),
    "light": (3, 1),
    "heavy": (7, 2),
    "tower": (30, 4),
}
Grade = Annotated[int, Field(ge=0, lt=len(GRADES))]


def grade_price(grade: int, weapon: bool) -> int:
    return (2 if weapon else 1) * (150 * bool(grade) + 1000 * max(0, grade - 1) ** 2)


class Kit(Model):
    weapon: str
    missile: str = NONE
    armor: str = NONE
    shield: Shield = "none"
    weapon_grade: Grade = 0
    """Of the bow if they are bowmen, and else of the melee weapon."""
    armor_grade: Grade = 0

    @property
    def bowmen(self) -> bool:
        return self.missile != NONE and "thrown" not in MISSILES[self.missile].traits

    @property
    def shielded(self) -> Shield:
        """The shield that counts, for a two-handed weapon leaves no hand for one."""
        return "none" if "two-handed" in WEAPONS[self.weapon].traits else self.shield

    @property
    def price(self) -> int:
        arms = WEAPONS[self.weapon].price + grade_price(self.weapon_grade, weapon=True)
        arms += MISSILES[self.missile].price if self.missile != NONE else 0
        enchanted = grade_price(self.armor_grade, weapon=False) * (self.armor != NONE)
        return arms + ARMORS[self.armor].price + enchanted + SHIELDS[self.shielded][0]

    def __str__(self) -> str:
        main = self.missile if self.bowmen else self.weapon
        grades = {main: self.weapon_grade, self.armor: self.armor_grade}
        items = (each for each in (self.weapon, self.missile, self.armor) if each != NONE)
        named = [f"{GRADES[grades[e]]} {e}" if grades.get(e) else e for e in items]
        return ", ".join(named + [f"{self.shielded} shield"] * (self.shielded != NONE))


def worth(creature: Soldier) -> int:
    """Give the least that the gear in an entry could cost: the arms that it names, and armor."""
    armors = (each.price for each in ARMORS.values() if each.weight == creature.armor)
    arms = {each.name.lower().removesuffix(" (thrown)") for each in creature.weapons}
    return min(armors) + SHIELDS[creature.shield][0] + sum(map(_price, arms))


def _price(weapon: str) -> int:
    plus = re.match(r"\+([0-9]{1,2}) ", weapon)
    grade = int(plus[1]) + 1 if plus else bool(re.match("mwk |masterwork ", weapon))
    listed = (arm.price for name, arm in (WEAPONS | MISSILES).items() if name in weapon)
    return max(listed, default=0) + grade_price(grade, weapon=True)


def usable(calling: Class, arms: dict[str, Arm]) -> list[str]:
    own = (calling.weapon, calling.missile)
    return [name for name, arm in arms.items() if calling.martial or name in own or not arm.martial]


def wearable(calling: Class) -> list[str]:
    weights = get_args(Weight)
    most = weights.index(calling.armor)
    return [name for name, armor in ARMORS.items() if weights.index(armor.weight) <= most]


def shields(calling: Class) -> list[Shield]:
    return list(SHIELDS)[: {"medium": 3, "heavy": 4}.get(calling.armor, 1)]


@cache
def usual_kit(calling: Class, purse: int, mounted: bool) -> Kit:
    """Buy a class its usual arms, the best armor that it can afford, and then better of both."""
    lancers = mounted and calling.martial and not calling.missile
    kit = Kit(weapon="lance" if lancers else calling.weapon, missile=calling.missile or NONE)
    for change in _improvements(calling):
        if (better := kit.model_copy(update=change)).price <= purse:
            kit = better
    return kit


def _improvements(calling: Class) -> Iterator[Mapping[str, object]]:
    if "heavy" in shields(calling) and not calling.missile:
        yield {"shield": "heavy"}
    yield from ({"armor": name} for name in wearable(calling))
    for grade in range(1, len(GRADES)):
        yield {"weapon_grade": grade}
        if grade > 1 and calling.armor != "none":
            yield {"armor_grade": grade}
