"""Each bundled troop, worked out again from its Hit Dice, abilities, armor and weapons."""

import re
from typing import NamedTuple

import pytest

from bot.core.ruleset import Recruit
from bot.core.soldier import ability_modifier, mount_of, mounted
from bot.library.troops import mounts, troops
from bot.rules.hex import kinds
from bot.rules.skirmish.companies import Company
from bot.rules.tactical.design import derive

TROOPS = {troop.name: troop for troop in troops()}
ARMORS = {  # The bonus, and the most that Dexterity adds.
    "none": (0, 9), "padded": (1, 8), "leather": (2, 6), "studded": (3, 5), "chain shirt": (4, 4),
    "hide": (4, 4), "scale": (5, 3), "chainmail": (6, 2), "breastplate": (6, 3), "banded": (7, 1),
    "half-plate": (8, 0), "full plate": (9, 1),
}  # fmt: skip
SHIELDS = {"none": 0, "light": 1, "heavy": 2, "tower": 4}


class Build(NamedTuple):
    good_saves: str
    armor: str
    natural: int = 0
    given: str = ""
    """Figures that were set for a scenario or a sample, and do not follow from the rest."""


BUILDS = {
    "Town Militia": Build("F", "leather"),
    "Town Watch": Build("F", "chain shirt"),
    "Outriders": Build("F", "studded"),
    "Imperial Guard": Build("F", "banded"),
    "Slingers": Build("F", "padded"),
    "Horse Archers": Build("F", "leather"),
    "Elephant Riders": Build("F", "scale"),
    "Citizen Infantry": Build("F", "studded"),
    "Citizen Archers": Build("F", "leather"),
    "Citizen Slingers": Build("F", "leather"),
    "Citizen Spearmen": Build("F", "scale"),
    "Citizen Cavalry": Build("F", "studded"),
    "Yeoman Spearmen": Build("F", "scale"),
    "Hobilars": Build("F", "chain shirt"),
    "Orc Raiders": Build("F", "studded"),
    "Orc Archers": Build("F", "leather"),
    "Orc Berserkers": Build("F", "hide"),
    "Boar Riders": Build("F", "scale"),
    "Orc Shamans": Build("W", "leather"),
    "Sneaks": Build("F", "leather"),
    "Bugbears": Build("R", "leather", natural=3),
    "Kobolds": Build("F", "leather", natural=1),
    "Zombies": Build("W", "none", natural=2),
    "Bone Archers": Build("W", "none", natural=2),
    "Ghouls": Build("W", "none", natural=2),
    "Wights": Build("W", "chainmail", natural=4),
    "Grave Riders": Build("W", "breastplate", natural=2),
    "Death Cultists": Build("W", "none"),
    "Elf Archers": Build("F", "studded"),
    "Elf Spears": Build("F", "chain shirt"),
    "Elf Blades": Build("F", "chain shirt"),
    "Elk Riders": Build("F", "studded"),
    "Elf Mages": Build("W", "none"),
    "Centaurs": Build("RW", "leather", natural=1),
    "Treants": Build("F", "none", natural=14),
    "Dwarf Axes": Build("F", "scale"),
    "Dwarf Crossbows": Build("F", "scale"),
    "Dwarf Miners": Build("F", "leather"),
    "Dwarf Ironguard": Build("F", "full plate"),
    "Ram Riders": Build("F", "chain shirt"),
    "Hill Giants": Build("F", "hide", natural=9),
    "Gnolls": Build("F", "leather", natural=1),
    "Lizardfolk": Build("F", "none", natural=5),
    "Marsh Hunters": Build("F", "none", natural=5),
    "Lizard Riders": Build("F", "none", natural=5),
    "Crocodiles": Build("FR", "none", natural=4),
    "Minotaurs": Build("RW", "none", natural=5),
    "Harpies": Build("RW", "leather", natural=1),
    "Owlbears": Build("FR", "none", natural=5),
    "Hell Hounds": Build("FR", "none", natural=5),
    "Beastmen": Build("RW", "leather", natural=1),
    "Tower Wizards": Build("W", "none", given="ac damage"),
    "War Priests": Build("FW", "chainmail", given="ac"),
    "Hedge Adepts": Build("W", "leather"),
    "Bog Dead": Build("W", "none", natural=7, given="damage"),
    "Frost Giants": Build("F", "chain shirt", natural=9, given="attack damage"),
    "Raptor Riders": Build("F", "none", natural=8, given="saves attack damage"),
    "Archers": Build("F", "leather", given="cmd"),
    "Light Infantry": Build("F", "chain shirt", given="cmd attack"),
    "Men-at-Arms": Build("F", "full plate"),
    "Knights": Build("F", "full plate"),
    "Pikemen": Build("F", "chain shirt"),
    "Crossbowmen": Build("F", "studded", given="attack"),
    "Levy": Build("", "leather"),
    "Orcs": Build("F", "chain shirt", given="ac"),
    "Goblin Archers": Build("F", "leather"),
    "Wolf Riders": Build("F", "chain shirt"),
    "Hobgoblins": Build("F", "chainmail", given="cmd attack"),
    "Ogres": Build("F", "hide", natural=5, given="saves"),
    "Skeletons": Build("W", "leather", natural=2),
    "Trolls": Build("F", "none", natural=5, given="saves"),
    "Giant Spiders": Build("F", "none", natural=1),
    "Earth Elementals": Build("FW", "none", natural=10),
    "Red Dragons": Build("FRW", "none", natural=27, given="attack damage"),
    "Legionaries": Build("F", "chainmail", given="attack"),
    "Handgunners": Build("F", "leather", given="attack"),
    "Rangers": Build("FR", "studded"),
    "Rogues": Build("R", "studded", given="attack"),
    "Chariots": Build("F", "chainmail", given="damage"),
    "Griffon Riders": Build("F", "chain shirt", given="ac attack"),
    "Merfolk": Build("F", "leather"),
}


def departures(troop):
    """Name the figures that differ from what the d20 rules give."""
    build, dice, size = BUILDS[troop.name], troop.hit_dice, troop.size.modifier
    brawn, agility = ability_modifier(troop.strength), ability_modifier(troop.dexterity)
    health = ability_modifier(troop.constitution or troop.charisma)
    bab = {6: dice // 2, 8: dice * 3 // 4}.get(troop.hit_die, dice)
    armor, most = ARMORS[build.armor]
    worn = armor + SHIELDS[troop.shield] + build.natural + ("Dodge" in troop.feats)
    bonuses = {"F": health, "R": agility, "W": ability_modifier(troop.wisdom)}
    saves = [
        (2 + dice // 2 if k in build.good_saves else dice // 3) + v for k, v in bonuses.items()
    ]

    def attack(weapon):
        focus = f"Weapon Focus ({weapon.name})" in troop.feats
        return bab + (agility if weapon.range else brawn) - size + focus

    def damage(weapon):
        lone = len(troop.weapons) == len(weapon.attack) == 1 and weapon.name in ("bite", "slam")
        if brawn > 0 and (lone or "two-handed" in weapon.traits):
            return brawn * 3 // 2
        return 0 if re.search("bow|gun", weapon.name) else brawn

    follows = {
        "hp": troop.hit_points == dice * (troop.hit_die + 1) // 2 + dice * health,
        "ac": troop.ac == 10 + worn + min(most, agility) - size,
        "bab": troop.bab == bab,
        "cmb": troop.cmb == bab + brawn + size,
        "cmd": troop.cmd == 10 + bab + brawn + agility + size + ("Dodge" in troop.feats),
        "saves": list(troop.saves.model_dump().values()) == saves,
        "attack": all(each.attack[0] == attack(each) for each in troop.weapons),
        "damage": all(
            int(re.sub(r"^\d+d\d+", "", each.damage) or 0) == damage(each) for each in troop.weapons
        ),
    }
    return " ".join(figure for figure, holds in follows.items() if not holds)


@pytest.mark.parametrize("name", TROOPS)
def test_a_troop_and_its_units_follow_from_its_build(name):
    troop = TROOPS[name]
    assert troop.faction and departures(troop) == BUILDS[name].given
    recruit, mount = Recruit(troop, name, "Blue", count=20), troop.mount
    unit, dice = derive(recruit), troop.hit_dice + (mount.hit_dice if mount else 0)
    assert (unit.strength, unit.mass) == (20 * dice, 10 * dice)
    assert unit.ac == troop.ac + (mount.barding // 2 if mount else 0)
    assert unit.speed == ((mount or troop).fly_speed or (mount or troop).speed) // 10
    assert kinds.derive(recruit).strength == 20 * dice


@pytest.mark.parametrize("name", TROOPS)
def test_a_troop_states_the_constitution_that_its_fortitude_shows(name):
    troop = TROOPS[name]
    assert "constitution" in troop.model_fields_set
    base = 2 + troop.hit_dice // 2 if "F" in BUILDS[name].good_saves else troop.hit_dice // 3
    # A troll's 6 Hit Dice give +5, and a level of fighter +2 more.
    base = 7 if name == "Raptor Riders" else base
    assert troop.saves.fortitude == base + ability_modifier(troop.constitution or troop.charisma)


@pytest.mark.parametrize(
    ("name", "constitution", "hit_points"),
    [
        # The Constitution in the bestiary, on a d10 for each level.
        ("Goblin Archers", 12, 6),
        ("Kobolds", 10, 5),
        ("Merfolk", 14, 7),
        ("Hobgoblins", 16, 25),
        # The sample fighters of levels 1 and 3, whose printed Fortitude is 2 over their class's.
        ("Archers", 14, 7),
        ("Men-at-Arms", 14, 22),
    ],
)
def test_published_soldiers_bring_their_hit_points_to_a_skirmish(name, constitution, hit_points):
    assert TROOPS[name].constitution == constitution
    assert Company.of(TROOPS[name], 100).full == 100 * hit_points


def test_any_mount_takes_any_rider():
    for mount in (*mounts(), mount_of(TROOPS["Owlbears"])):
        for rider in troops():
            recruit = Recruit(mounted(rider, mount), "Riders", "Blue")
            assert derive(recruit).size == mount.size and kinds.derive(recruit).strength


def test_knights_on_hexes_are_like_the_books_heavy_cavalry():
    unit = kinds.derive(Recruit(TROOPS["Knights"], "Knights", "Blue"))
    assert (unit.move, unit.panic, unit.damage) == (3, 16, 10)
