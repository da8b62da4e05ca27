"""The stat block, against the published armies and the worked examples."""

from fractions import Fraction

import pytest

from bot.core.errors import Refusal
from bot.core.soldier import Leader, Mount
from bot.library.troops import troops
from bot.rules.armies import (
    Army,
    ArmySize,
    Boon,
    Commander,
    Resource,
    Tactic,
    army_of,
    commander_of,
    ladder,
)

HORSE = Mount(name="horse", speed=50, strength=16, cr=1)
ARMOR, WEAPONS = Resource.IMPROVED_ARMOR, Resource.IMPROVED_WEAPONS


def army(size="medium", cr=1, die=10, *resources, **more):
    made = Army(
        name="Host", troop="soldiers", size=size, cr=float(Fraction(cr)), hit_die=die, **more
    )
    for resource in resources:
        made.equip(resource, HORSE)
    return made


def troop(name):
    return next(each for each in troops() if each.name == name)


UNDEAD = {"abilities": {"undead": 1}}
PUBLISHED = {
    "colossal fighters": (army("colossal"), 9, 49, 19, 9),
    "medium fighters": (army(), 1, 5, 11, 1),
    "centaurs": (army(cr=3), 3, 16, 13, 3),
    "cavalry": (army("medium", 2, 10, ARMOR, WEAPONS, Resource.MOUNTS), 2, 11, 15, 5),
    "medium goblins": (army(cr="1/2"), "1/2", 2, 10, 0),
    "huge goblins": (army("huge", "1/3"), 3, 16, 13, 3),
    "half-orcs": (army(die=12), 1, 6, 11, 1),
    "kobolds": (army("huge", "1/4"), 2, 11, 12, 2),
    "militia": (army("huge", "1/3"), 3, 16, 13, 3),
    "orcs": (army("medium", 2, 10, ARMOR), 2, 11, 13, 2),
    "gargantuan skeletons": (army("gargantuan", "1/3", 8, **UNDEAD), 5, 22, 17, 5),
    "medium skeletons": (army("medium", "1/3", 8, **UNDEAD), "1/3", 1, 12, 0),
    "yetis": (army(cr=4), 4, 22, 14, 4),
    "zombies": (army("large", "1/2", 8, **UNDEAD), 2, 9, 14, 2),
}


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_published_army(name):
    made, acr, *figures = PUBLISHED[name]
    assert (made.acr, made.hp, made.dv, made.om) == (Fraction(acr), *figures)


@pytest.mark.parametrize(
    ("name", "size", "figures"),
    [
        ("Orc Raiders", "huge", (3, 16, 13, 3)),
        ("Centaurs", "medium", (3, 16, 13, 3)),
        ("Kobolds", "huge", (2, 11, 12, 2)),
        ("Skeletons", "gargantuan", (5, 22, 17, 5)),
        ("Zombies", "large", (2, 9, 14, 2)),
    ],
)
def test_library_troops_make_the_published_armies(name, size, figures):
    made = army_of(troop(name), ArmySize(size))
    assert (made.acr, made.hp, made.dv, made.om) == figures


def test_a_troop_brings_its_bows_mounts_and_nature():
    assert army_of(troop("Archers")).ranged and not army_of(troop("Light Infantry")).ranged
    assert army_of(troop("Wolf Riders")).acr == 3
    assert army_of(troop("Trolls")).abilities == {"regeneration": 5, "darkvision": 1}
    assert "rock throwing" in army_of(troop("Frost Giants")).abilities
    assert army_of(troop("Tower Wizards")).ranged


def test_sizes():
    modifiers = [0.01, 0.1, 0.25, 0.5, 1, 2, 5, 10, 20]
    assert [float(size.modifier) for size in ArmySize] == modifiers
    assert [ladder(9, size) for size in ArmySize] == [1, 3, 5, 7, 9, 11, 13, 15, 17]
    assert ladder(1, ArmySize.SMALL) == Fraction(1, 3)
    assert ArmySize.GARGANTUAN.blow == (4, 2, 3)


def test_below_an_eighth_is_no_army():
    assert army_of(troop("Levy"), ArmySize.SMALL).acr == Fraction(1, 8)
    with pytest.raises(Refusal, match="under CR 1/8"):
        army_of(troop("Levy"), ArmySize.TINY)


def test_hit_points_round_up_for_a_heroic_class_and_are_at_least_one():
    assert army("colossal", schooling="heroic").hp == 50
    assert army(cr="1/8", die=6).hp == 1


@pytest.mark.parametrize(("feet", "hexes"), [(15, 1), (20, 1), (30, 2), (40, 2), (50, 3)])
def test_speed(feet, hexes):
    assert army(feet=feet).speed == hexes


def test_improved_weapons_for_a_huge_army():
    assert (army("huge").price(WEAPONS), army("huge").upkeep(WEAPONS)) == (25, 5)


@pytest.mark.parametrize("size", ["small", "colossal"])
def test_a_siege_battery_is_flat_and_halves_speed(size):
    made = army(size, 4, 10, Resource.SIEGE_ENGINES)
    assert made.price(Resource.SIEGE_ENGINES) == 15
    assert (made.consumption - made.base_consumption, made.speed) == (5, 1)
    with pytest.raises(Refusal, match="at least small"):
        army("tiny", 6, 10, Resource.SIEGE_ENGINES)


def test_consumption_is_exact_and_differs_when_mounted():
    assert army(cr=3).consumption == Fraction(3, 2)
    assert army("large", 3, 10, Resource.MOUNTS, ARMOR).consumption == 5 + 1 + 2


def test_magic_replaces_improved_and_doses_stockpile():
    potions = Resource.HEALING_POTIONS
    made = army("large", 3, 10, ARMOR, Resource.MAGIC_ARMOR, potions, potions)
    assert made.resources == {Resource.MAGIC_ARMOR: 1, potions: 8}
    assert (made.dv, made.dose_cost(potions)) == (17, 5)
    with pytest.raises(Refusal, match="already has magic armor"):
        made.equip(ARMOR)


def test_an_army_learns_half_its_acr_in_tactics_that_it_can_use():
    made = army(cr=3)
    assert made.bar(Tactic.CAVALRY_EXPERTS) == "it needs mounts"
    assert made.bar(Tactic.SNIPER_SUPPORT) == "it needs ranged weapons"
    made.learn(Tactic.TAUNT)
    assert "only 1" in made.bar(Tactic.FULL_DEFENSE)
    made.commander = Commander(name="Ada", boons=[Boon.BONUS_TACTIC])
    made.abilities["tactician"] = 1
    assert made.most_tactics == 3


def test_a_commanders_leadership_boons_and_morale():
    ada = commander_of(Leader(name="Ada", level=7, charisma=14, leadership=True))
    assert (ada.score, ada.morale_bonus, ada.most_boons) == (12, 3, 2)
    ada.boons = [Boon.LOYALTY, Boon.DEFENSIVE_TACTICS]
    led = army(morale=1, commander=ada)
    assert (led.morale_bonus, led.dv) == (1 + 3 + 4, 13)
    assert "no more boons" in ada.bar(Boon.TRIAGE)
    assert "Leadership 6" in Commander(name="Bo").bar(Boon.LOYALTY)


def test_a_kingdoms_leader_has_a_free_boon_of_office():
    heir = Commander(name="Bo", role="heir")
    assert heir.bar(Boon.LOYALTY) is None
    assert (heir.morale_bonus, heir.most_boons) == (1, 3)
