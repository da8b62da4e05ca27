"""What an army is to be made of: a troop from the library, a class and level, or a bare CR."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Any

from bot.core import names
from bot.core.errors import Refusal
from bot.core.model import refusing
from bot.core.soldier import Soldier
from bot.rules.armies import ABILITIES, Army, ArmySize, Schooling, army_of
from bot.rules.design.classes import CLASSES, cr_of
from bot.rules.domain.ledger import exact

LEVEL_CAPS = {Schooling.NPC: 4, Schooling.HEROIC: 3}
CLASS_ABILITIES = {
    "alchemist": {"alchemy": 1, "bomb": 1, "brew potion": 1, "discovery": 2, "poison use": 2}
    | {"poison resistance": 2},
    "barbarian": {"rage": 1},
    "bard": {"inspire courage": 1},
    "cavalier": {"challenge": 1, "order": 1, "mount": 1, "tactician": 1},
    "cleric": {"channel positive": 1},
    "druid": {"animal companion": 1, "wild shape": 4},
    "fighter": {"bravery": 2, "armor training": 3, "weapon specialization": 4},
    "inquisitor": {"judgment": 1, "track": 2},
    "monk": {"flurry of blows": 1, "stunning fist": 1, "evasion": 2, "ki pool": 4},
    "paladin": {"smite evil": 1, "lay on hands": 2, "aura of courage": 3, "divine health": 3}
    | {"mercy": 3, "channel positive": 4},
    "ranger": {"favored enemy": 1, "track": 1, "combat style": 2, "favored terrain": 3}
    | {"hunter's bond": 4},
    "rogue": {"sneak attack": 1, "evasion": 2, "rogue talent": 2, "trap sense": 3},
    "summoner": {"eidolon": 1, "shield ally": 4},
    "witch": {"hex": 1},
}
"""The level at which each comes."""
_CLASSES = CLASSES | {
    **dict.fromkeys(("alchemist", "monk"), CLASSES["rogue"]),
    **dict.fromkeys(
        ("bard", "inquisitor", "summoner"), CLASSES["cleric"]._replace(spell_pace=(2, 3))
    ),
    "oracle": CLASSES["cleric"]._replace(spell_pace=(0, 2)),
    "witch": CLASSES["wizard"],
}
"""Those that the designer lacks borrow a class with the same Hit Die."""
_CLASSED = re.compile(rf"(?:.* )?({'|'.join(_CLASSES)})s? (20|1?[1-9]|10)")
_RATED = re.compile(r"(?:.* )?cr (\d{1,2}|1/[2-8])(?: d(\d{1,2}))?")
_UNTRAINABLE = ("construct", "outsider")


@dataclass(frozen=True, slots=True)
class Wanted:
    troop: str
    library: Sequence[Soldier] = ()
    size: str = ArmySize.MEDIUM
    name: str | None = None

    def army(self) -> Army:
        size = names.find(self.size, ArmySize, "size")
        typed = names.fold(re.sub("[(),]", " ", self.troop[:200]))
        if any(names.fold(each.name) == names.fold(self.troop) for each in self.library):
            figures = None
        else:
            figures = _classed(typed) or _rated(typed)
        if figures is None:
            return army_of(self._soldier(), size, self.name)
        with refusing("That army cannot be formed"):
            troop = self.troop.strip()
            called = self.name or troop[0].upper() + troop[1:]
            return Army(name=called, troop=troop, size=size, **figures)

    def _soldier(self) -> Soldier:
        try:
            return names.find(self.troop, self.library, "troop", lambda each: each.name)
        except Refusal as refusal:
            raise Refusal(f"{refusal} Or type one like “warrior 2” or “trolls CR 5 d8”.") from None


def _classed(typed: str) -> dict[str, Any] | None:
    if not (found := _CLASSED.fullmatch(typed)):
        return None
    calling, level = _CLASSES[found[1]], int(found[2])
    gained = CLASS_ABILITIES.get(found[1], {}).items()
    abilities = {name: 1 for name, at in gained if level >= at}
    if "bravery" in abilities:
        abilities["bravery"] = (level + 2) // 4
    if "poison resistance" in abilities:
        abilities["poison resistance"] = min(6, (level + 1) // 3 * 2)
    if calling.spells:
        start, pace = calling.spell_pace
        abilities |= {"spellcasting": min(9, max(1, (level + start) // pace)), "ranged spells": 1}
    return {
        "cr": cr_of(level, calling.heroic),
        "hit_die": calling.hit_die,
        "level": level,
        "schooling": Schooling.HEROIC if calling.heroic else Schooling.NPC,
        "abilities": abilities,
    }


def abilities_in(typed: Sequence[str]) -> dict[str, int]:
    """Read names, each with any rating after it: "spellcasting 3"."""
    found = {}
    for each in typed:
        name, _, rating = (
            each.rpartition(" ") if re.search(r" [0-9]{1,2}$", each) else (each, "", 1)
        )
        found[names.find(name, ABILITIES, "special ability")] = int(rating)
    return found


def _rated(typed: str) -> dict[str, Any] | None:
    if not (found := _RATED.fullmatch(typed)):
        return None
    return {"cr": float(exact(found[1])), "hit_die": found[2] or 10, "schooling": Schooling.MONSTER}


def basic_training(army: Army) -> int:
    """Give the weeks. What is built, summoned or mindlessly raised from the dead needs none."""
    if army.schooling is not Schooling.MONSTER:
        return army.level**2 * (2 if army.schooling is Schooling.HEROIC else 1)
    if army.kind in _UNTRAINABLE or {"undead", "mindless"} <= army.abilities.keys():
        return 0
    return ceil(3 * Fraction(army.cr).limit_denominator(8) ** 2)
