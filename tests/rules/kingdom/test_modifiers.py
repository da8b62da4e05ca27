"""Every modifier in the rules' tables, as what it adds to Blue's OM, Red's DV and the damage."""

import pytest

from bot.core.checks import total
from bot.rules.armies.traits import If
from bot.rules.kingdom.fighters import Fighter
from bot.rules.kingdom.units import Phase
from tests.rules.kingdom.lists import Lists

BOWS, ROCKS = "resources: ranged weapons", "abilities: rock throwing"
ADA = "commander: Ada; boons: "


def shifts(lists, **when):
    strike = lists.strike(**when)
    return total(strike.check.bonus) - 6, total(strike.check.target) - 16, strike.harm.flat


@pytest.mark.parametrize(
    ("figures", "om", "dv", "damage"),
    [
        ("strategy: defensive", -4, 4, -6),
        ("strategy: cautious", -2, 2, -3),
        ("strategy: aggressive", 2, -2, 3),
        ("strategy: reckless", 4, -4, 6),
        ("tactics: cautious combat", -2, 0, 0),
        ("tactics: defensive wall", -2, 2, 0),
        ("tactics: expert flankers", 2, -2, 0),
        ("tactics: expert flankers; abilities: sneak attack", 3, -2, 0),
        ("tactics: full defense", -4, 4, 0),
        ("tactics: relentless brutality", 4, -4, 0),
        (f"{BOWS}; tactics: sniper support", 0, 0, 2),
        ("tactic: withdraw", -2, -2, 0),
        ("resources: improved armor, improved weapons", 1, 1, 0),
        ("resources: magic armor, magic weapons, improved weapons", 2, 2, 0),
        ("mount CR: 1", 2, 2, 0),
        ("mount CR: 7", 3, 3, 0),
        ("resources: siege engines, shields, fortification builders", 2, 0, 0),
        ("resources: fortification builders; ground: encamped", 0, 2, 0),
        ("ground: advantageous terrain", 0, 2, 0),
        ("ground: battlefield advantage", 2, 2, 0),
        ("ground: heroes won", 4, 4, 0),
        ("ground: heroes lost", -4, -4, 0),
        ("abilities: pounce, trample, eidolon, rake, rend", 3, 0, 2),
        ("abilities: spellcasting 3", 3, 3, 0),
        ("abilities: undead, mount, shield ally", 1, 4, 0),
        ("abilities: significant defense, damage reduction", 0, 10, 0),
        ("abilities: flurry of blows", 1, 0, 0),
        ("abilities: mobility; ground: home terrain", 1, 0, 0),
        ("abilities: aquatic", -2, 0, 0),
        ("abilities: aquatic, amphibious", 0, 0, 0),
        ("abilities: favored enemy; favored type: humanoid", 1, 0, 0),
        ("abilities: favored enemy; favored type: giant", 0, 0, 0),
        ("drained: yes; lost DV: 2", -1, -3, 0),
        (f"{ADA}defensive tactics", 0, 2, 0),
        (f"{ADA}bloodied; strength: 17", 0, 0, 0),
        (f"{ADA}bloodied; strength: 16", 1, 0, 0),
        (f"{ADA}bloodied; strength: 16; commander level: 10", 2, 0, 0),
    ],
)
def test_an_armys_own(figures, om, dv, damage):
    assert shifts(Lists(blue=figures)) == (om, 0, damage)
    assert shifts(Lists(red=figures)) == (0, dv, 0)


@pytest.mark.parametrize(
    ("blue", "red", "om", "dv"),
    [
        ("mount CR: 1; tactics: cavalry experts", "", 4, 0),
        ("mount CR: 1; tactics: cavalry experts", "mount CR: 1", 2, 2),
        ("abilities: spellcasting 3", "tactics: spellbreaker", 3, 4),
        ("", "tactics: spellbreaker; abilities: spell resistance", 0, 0),
        ("abilities: spellcasting 3", "abilities: spell resistance", 3, 6),
        ("abilities: spellcasting 4", "abilities: evasion", 2, 0),
        ("abilities: pounce", "immunities: pounce", 0, 0),
        ("resources: magic weapons", "abilities: significant defense", 2, 0),
        ("abilities: ki pool", "abilities: significant defense", 0, 0),
        ("resources: improved weapons", "abilities: significant defense", 1, 10),
        ("resources: improved weapons", "abilities: resistance; overcome by: silver", 1, 0),
        ("", "abilities: invisibility", -2, 0),
        ("abilities: invisibility", "", 0, -2),
        ("abilities: scent", "abilities: invisibility", -1, 0),
        ("abilities: blindsight", "abilities: invisibility", 0, 0),
        ("abilities: trip", "", 0, -1),
        ("abilities: swarm", "resources: magic armor", 0, 0),
        ("abilities: incorporeal", "resources: magic armor", 1, 0),
        ("abilities: aquatic", "ground: afloat", 1, 0),
        ("ground: afloat", "abilities: aquatic", 0, 1),
        ("abilities: favored terrain", "ground: advantageous, battlefield", 0, 2),
    ],
)
def test_between_two_armies(blue, red, om, dv):
    assert shifts(Lists(blue, red))[:2] == (om, dv)


def test_in_the_ranged_phase():
    lists = Lists(f"{ROCKS}; strategy: reckless", "resources: shields; abilities: rock catching")
    assert shifts(lists, ranged=True) == (0, 4, 4)
    assert shifts(Lists(BOWS, "abilities: rock catching"), ranged=True) == (0, 1, 0)
    assert shifts(Lists("abilities: flurry of blows"), melee=2) == (2, 0, 0)


@pytest.mark.parametrize(
    ("light", "ability", "om", "dv"),
    [
        ("darkness", "none", -2, -3),
        ("darkness", "low-light vision", -2, -3),
        ("darkness", "darkvision", 0, 0),
        ("darkness", "blindsight", 0, 0),
        ("darkness", "tremorsense", -1, -1),
        ("dim", "none", -1, 0),
        ("dim", "low-light vision", 0, 0),
        ("bright", "light blindness", -2, -2),
        ("bright", "light sensitivity", -1, -1),
        ("normal", "light blindness", 0, 0),
    ],
)
def test_light(light, ability, om, dv):
    lists = Lists(*[f"abilities: {ability}"] * 2)
    lists.set("light", light)
    assert shifts(lists) == (om, dv, 0)


@pytest.mark.parametrize(
    ("what", "value", "bows", "rocks"),
    [
        ("wind", "strong", -2, 0),
        ("wind", "severe", -4, 0),
        ("wind", "windstorm", None, -4),
        ("wind", "hurricane", None, -8),
        ("wind", "tornado", None, None),
        ("weather", "rain", -4, 0),
        ("weather", "snow", -4, 0),
    ],
)
def test_wind(what, value, bows, rocks):
    lists = Lists(BOWS, ROCKS)
    lists.set(what, value)
    gusts = [Fighter(lists.forces, unit, Phase()).gust() for unit in lists.forces.units]
    assert [gust and gust.value for gust in gusts] == [bows, rocks]
    assert shifts(lists) == (0, 0, 0)


@pytest.mark.parametrize(
    ("blue", "om", "dv"),
    [
        ("", 0, 10),
        ("abilities: flight", 0, 9),
        ("abilities: amphibious", 0, 9),
        ("abilities: climb", 0, 8),
        ("abilities: teleportation", 0, 0),
        ("abilities: earth glide", 0, 0),
        (f"{BOWS}; {ADA}sharpshooter", 2, 10),
        (f"{ADA}sharpshooter", 0, 10),
    ],
)
def test_a_castle_with_a_city_wall_and_a_moat(blue, om, dv):
    lists = Lists(blue)
    for work in ("castle", "city wall", "moat"):
        lists.set("fortify", work, "Red")
    assert shifts(lists) == (om, dv, 0)
    lists.set("ground of an army", "outside", unit=lists.red)
    assert shifts(lists) == (0, 0, 0)


@pytest.mark.parametrize(
    ("weather", "blue", "red", "damage"),
    [
        ("clear", "none", "none", 8),
        ("fog", "none", "none", 4),
        ("snow", "none", "none", 4),
        ("sandstorm", "track", "none", 6),
        ("clear", "none", "incorporeal", 0),
        ("clear", "ki pool", "incorporeal", 4),
        ("clear", "none", "swarm", 4),
        ("clear", "ki pool", "swarm", 12),
        ("clear", "swarm, ki pool", "significant defense", 0),
        ("clear", "breath weapon", "none", 12),
        ("clear", "breath weapon", "evasion", 10),
        ("clear", "channel positive", "none", 8),
        ("clear", "channel positive", "undead", 10),
        ("clear", "channel negative", "none", 12),
        ("clear", "channel negative", "construct", 8),
    ],
)
def test_the_damage_of_an_18_with_fours(weather, blue, red, damage):
    lists = Lists(f"abilities: {blue}", f"abilities: {red}")
    lists.set("weather", weather)
    harm = lists.strike().harm
    assert harm.dealt(18, (4,) * len(harm.d4s)) == damage


@pytest.mark.parametrize(
    ("figures", "why", "bonus"),
    [
        ("morale: 2; commander: Ada; charisma: 16; ranks: 10", If.ROUT, 7),
        ("tactics: cautious combat; tactic: cautious", If.ROUT, 2),
        (f"{ADA}loyalty", If.FEAR, 2),
        (f"{ADA}flexible tactics", If.CHANGING, 5),
        (f"{ADA}flexible tactics; commander level: 12", If.CHANGING, 10),
        (f"{ADA}flexible tactics, merciless", If.PURSUING, 1),
        (f"{ADA}hit and run; commander level: 10", If.HIT_AND_RUN, 4),
        ("abilities: bravery 2", If.FEAR, 2),
        ("abilities: bravery 2", If.CHANGING, 0),
        ("abilities: track", If.PURSUING, 6),
    ],
)
def test_morale(figures, why, bonus):
    lists = Lists(figures)
    assert total(Fighter(lists.forces, lists.blue, Phase(1)).morale(15, why).bonus) == bonus
