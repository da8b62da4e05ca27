"""The classes and peoples that soldiers are made from."""

from typing import Literal, NamedTuple

from bot.core.scene import Icon
from bot.core.soldier import Size

Weight = Literal["none", "light", "medium", "heavy"]

BASIC_SPREAD = (13, 12, 11, 10, 9, 8)
HEROIC_SPREAD = (15, 14, 13, 12, 10, 8)
_BRAWN, _STEALTH = "str con dex wis cha int", "dex con str wis int cha"
_FAITH = "wis con str dex cha int"
_ARCANE = (
    *("ray of frost", "magic missile", "mage armor", "sleep", "scorching ray", "fireball"),
    *("ice storm", "cloudkill", "chain lightning"),
)


class Class(NamedTuple):
    heroic: bool
    hit_die: int
    bab: float
    """For each level."""
    good_saves: str
    abilities: str
    """In the order that they take the spread."""
    armor: Weight
    """The heaviest that it can wear."""
    weapon: str
    martial: bool = False
    missile: str | None = None
    spells: tuple[str, ...] = ()
    spell_pace: tuple[int, int] = (1, 2)
    """Its highest spells are of (level + the first) // the second, and at least 1st level."""
    icon: Icon | None = None


CLASSES = {
    "warrior": Class(False, 10, 1, "fortitude", _BRAWN, "heavy", "longsword", martial=True),
    "commoner": Class(False, 6, 0.5, "", _BRAWN, "none", "spear", icon=Icon.PITCHFORK),
    "expert": Class(False, 8, 0.75, "will", _STEALTH, "light", "club", missile="light crossbow"),
    "aristocrat": Class(False, 8, 0.75, "will", _BRAWN, "heavy", "longsword", martial=True),
    "adept": Class(
        *(False, 6, 0.5, "will", _FAITH, "none", "club"),
        spells=("bless", "cure light wounds", "sleep", "scorching ray", "lightning bolt"),
        spell_pace=(4, 4),
    ),
    "fighter": Class(True, 10, 1, "fortitude", _BRAWN, "heavy", "longsword", martial=True),
    "barbarian": Class(True, 12, 1, "fortitude", _BRAWN, "medium", "greataxe", martial=True),
    "cavalier": Class(True, 10, 1, "fortitude", _BRAWN, "heavy", "lance", martial=True),
    "paladin": Class(
        True, 10, 1, "fortitude will", "str cha con dex wis int", "heavy", "longsword", martial=True
    ),
    "ranger": Class(
        True, 10, 1, "fortitude reflex", _BRAWN, "medium", "short sword", True, "longbow"
    ),
    "rogue": Class(True, 8, 0.75, "reflex", _STEALTH, "light", "rapier", icon=Icon.DAGGER),
    "cleric": Class(
        *(True, 8, 0.75, "fortitude will", _FAITH, "medium", "heavy mace"),
        spells=(
            *("bless", "bane", "cure light wounds", "hold person", "cure serious wounds"),
            "mass cure light wounds",
        ),
    ),
    "druid": Class(
        *(True, 8, 0.75, "fortitude will", _FAITH, "light", "scimitar"),
        spells=("flare", "cure light wounds", "summon swarm", "ice storm"),
    ),
    "sorcerer": Class(
        *(True, 6, 0.5, "will", "cha dex con wis int str", "none", "dagger"),
        spells=_ARCANE,
        spell_pace=(0, 2),
    ),
    "wizard": Class(
        True, 6, 0.5, "will", "int dex con wis cha str", "none", "quarterstaff", spells=_ARCANE
    ),
}


class People(NamedTuple):
    changes: dict[str, int]
    """To its abilities, where "best" is the one that its class needs most."""
    size: Size = Size.MEDIUM
    speed: int = 30
    natural_armor: int = 0
    darkvision: bool = False


PEOPLES = {
    "human": People({"best": 2}),
    "dwarf": People({"con": 2, "wis": 2, "cha": -2}, speed=20, darkvision=True),
    "elf": People({"dex": 2, "int": 2, "con": -2}),
    "gnome": People({"con": 2, "cha": 2, "str": -2}, Size.SMALL, 20),
    "halfling": People({"dex": 2, "cha": 2, "str": -2}, Size.SMALL, 20),
    "half-orc": People({"best": 2}, darkvision=True),
    "goblin": People({"dex": 4, "str": -2, "cha": -2}, Size.SMALL, darkvision=True),
    "hobgoblin": People({"dex": 2, "con": 2}, darkvision=True),
    "kobold": People(
        {"dex": 2, "str": -4, "con": -2}, Size.SMALL, natural_armor=1, darkvision=True
    ),
    "orc": People({"str": 4, "int": -2, "wis": -2, "cha": -2}, darkvision=True),
}


def level_for(cr: float, heroic: bool) -> int:
    """Give the level of this CR. A heroic class starts at CR 1/2 and an NPC class at CR 1/3."""
    rung = int(cr) + 1 if cr >= 1 else int(cr >= 0.5)
    return min(20, max(1, rung + (not heroic)))


def cr_of(level: int, heroic: bool) -> float:
    rung = level - (not heroic)
    return rung - 1 if rung > 1 else (1 / 3, 1 / 2)[rung]
