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
from bot.rules.armies import Army, ArmySize, Schooling, army_of
from bot.rules.armies.sizes import FRACTIONS
from bot.rules.domain.ledger import exact

NPC_CLASSES = {"adept": 6, "aristocrat": 8, "commoner": 6, "expert": 8, "warrior": 10}
HEROIC_CLASSES = {
    "barbarian": 12,
    **dict.fromkeys(("cavalier", "fighter", "paladin", "ranger"), 10),
    **dict.fromkeys(("alchemist", "bard", "cleric", "druid", "inquisitor", "monk"), 8),
    **dict.fromkeys(("oracle", "rogue", "summoner"), 8),
    **dict.fromkeys(("sorcerer", "witch", "wizard"), 6),
}
"""Each class's Hit Die."""
LEVEL_CAPS = {Schooling.NPC: 4, Schooling.HEROIC: 3}
_DICE = NPC_CLASSES | HEROIC_CLASSES
_CLASSED = re.compile(rf"(?:.* )?({'|'.join(_DICE)})s? (20|1?[1-9]|10)")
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
        typed = names.fold(re.sub("[(),]", " ", self.troop))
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
    level, heroic = int(found[2]), found[1] in HEROIC_CLASSES
    cr = level - (1 if heroic else 2)
    return {
        "cr": float(cr if cr > 0 else FRACTIONS[cr - 1]),
        "hit_die": _DICE[found[1]],
        "level": level,
        "schooling": Schooling.HEROIC if heroic else Schooling.NPC,
    }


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
