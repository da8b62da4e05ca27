from fractions import Fraction

import pytest

from bot.core.errors import Refusal
from bot.core.viewer import Viewer
from bot.library.troops import mounts
from bot.rules.armies import Resource
from bot.rules.realm import estate, raising, reorganising, resources
from bot.rules.realm.raising import raise_army
from bot.rules.realm.troops import CLASS_ABILITIES
from tests.rules.realm.court import Court, wanted

LARGE_CR_3 = wanted("fighter 2", "large")


def test_manpower_is_one_for_each_full_thousand():
    assert Court(population=12_400).realm.manpower == 12


def test_a_large_cr_3_army_is_raised_at_minus_6_for_6_bp_2_manpower_and_an_officer():
    court = Court("Garrison", loyalty=10)
    assert "d20 16 +10 Loyalty -6 CR = 20 vs Control DC 20" in court.do(raise_army(LARGE_CR_3), 16)
    realm = court.realm
    assert (realm.treasury, realm.manpower, len(realm.officers)) == (994, 48, 2)
    assert court.guard.army.commander.name == "Officer 1"


def test_a_failure_costs_3_bp_ties_up_the_building_and_gives_4_in_the_next_month_only():
    court = Court("Garrison", loyalty=10)
    court.do(raise_army(LARGE_CR_3), 15)
    realm = court.realm
    assert (realm.treasury, realm.manpower, len(realm.officers), realm.armies) == (997, 50, 3, [])
    with pytest.raises(Refusal, match="tried again next month"):
        court.do(raise_army(LARGE_CR_3))
    with pytest.raises(Refusal, match="not already recruiting"):
        court.do(raise_army(wanted(name="Others")))
    court.weeks(4)
    assert "-6 CR +4 retry = 19" in court.do(raising.retry("Guard"), 11)
    court.weeks(8)
    assert "retry" not in court.do(raise_army(LARGE_CR_3))


@pytest.mark.parametrize(
    ("troop", "weeks", "weekly"),
    [("warrior 4", 16, 1), ("fighter 3", 18, 1), ("centaurs CR 3", 27, Fraction(3, 2))],
)
def test_training_takes_its_weeks_at_half_the_cr_a_week(troop, weeks, weekly):
    court = Court("Barracks, Smith")
    court.do(raise_army(wanted(troop)))
    court.do(resources.equip("Guard", "improved armour"))
    assert court.weeks(weeks - 1) == (weeks - 1) * weekly
    assert court.guard.recruits
    assert court.weeks(1) == weekly
    assert "finished its training" in court.told
    assert court.weeks(1) == weekly + 1


@pytest.mark.parametrize(
    ("buildings", "troop", "size", "lack"),
    [
        ("Watchtower", "warrior 3", "medium", "needs a Barracks or a Garrison"),
        ("Barracks, Castle", "warrior 3", "large", "needs a Garrison"),
        ("Garrison", "warrior 3", "gargantuan", "needs 2 Garrisons together"),
        ("3 garrisons", "warrior 3", "colossal", "needs 4 Garrisons together"),
        ("Barracks", "warrior 5", "medium", "only to level 4"),
        ("Barracks", "fighter 4", "medium", "only to level 3"),
        ("Barracks", "Archers", "medium", "needs a Tradesman"),
        ("Barracks", "Knights", "medium", "needs a Smith and a Stable"),
    ],
)
def test_a_refusal_says_what_is_lacking_and_the_gm_can_waive_it(buildings, troop, size, lack):
    court = Court(buildings)
    with pytest.raises(Refusal, match=lack):
        court.do(raise_army(wanted(troop, size)))
    assert "is raised" in court.do(raise_army(wanted(troop, size), waive="requirements"))


def test_one_refusal_names_every_lack_and_only_a_gm_waives_them():
    court = Court("Garrison", corps=0, treasury=3, population=1500, building_actions=0)
    lacks = "free officer.*actions are spent.*short by 1 manpower.*short by 3 BP"
    with pytest.raises(Refusal, match=lacks):
        court.do(raise_army(LARGE_CR_3))
    with pytest.raises(Refusal, match="can waive anything"):
        court.do(raise_army(LARGE_CR_3, waive="all"), actor=Viewer())
    court.do(raise_army(LARGE_CR_3, waive="all"), die=1)
    assert (court.realm.treasury, court.realm.manpower, court.guard.days_to_ready) == (3, 1, 0)


def test_a_class_and_level_bring_their_cr_hit_die_and_abilities():
    wizards, orcs = wanted("elf wizard 5").army(), wanted("half-orcs (barbarian 2)").army()
    assert (wizards.acr, wizards.hp, wizards.om, wizards.ranged) == (4, 14, 4 + 3, True)
    assert (orcs.acr, orcs.hp, list(orcs.abilities)) == (1, 7, ["rage"])
    for calling in CLASS_ABILITIES:
        assert wanted(f"{calling} 4").army().abilities.keys() >= CLASS_ABILITIES[calling].keys()


def test_garrisons_in_different_places_do_not_recruit_together():
    court = Court("Garrison")
    court.do(estate.build("Garrison", place="Tatzlford"))
    with pytest.raises(Refusal, match="2 Garrisons together"):
        court.do(raise_army(wanted(size="gargantuan")))
    court.do(estate.build("Garrison", place="tatzlford"))
    court.do(raise_army(wanted(size="gargantuan")))
    assert court.guard.trains_at == "Garrison at Tatzlford"


@pytest.mark.parametrize(
    ("size", "resource", "price", "upkeep"),
    [
        ("huge", "improved weapons", 25, 5),
        ("small", "siege engines", 15, 5),
        ("colossal", "siege engines", 15, 5),
        ("tiny", "improved armor", Fraction(3, 4), Fraction(1, 4)),
        ("large", "magic weapons", 100, 4),
        ("large", "magic armor", 30, 4),
        ("large", "ranged weapons", 4, 0),
        ("large", "healing potions", 20, 0),
        ("large", "poison", 12, 0),
        ("large", "fortification builders", 4, 0),
        ("large", "shields", 2, 0),
    ],
)
def test_resources_cost_their_exact_price_and_upkeep(size, resource, price, upkeep):
    court = Court("Smith, Alchemist, Artificer, Tradesman, Siegewright, Walls")
    court.enter(size=size)
    bare = court.guard.consumption
    court.do(resources.equip("Guard", resource))
    assert (1000 - court.realm.treasury, court.weeks(1) - bare) == (price, upkeep)


def test_mounts_cost_their_cr_and_add_it_to_the_whole_army_cr():
    court, steed = Court("Smith, Stable"), next(each for each in mounts() if each.cr == 2)
    court.enter("fighter 4")
    court.do(resources.equip("Guard", "mounts", steed))
    assert (court.realm.treasury, court.weeks(1)) == (998, 3 + 2)


def test_fortification_builders_train_four_weeks_more():
    court = Court("Barracks, Smith")
    court.do(raise_army(wanted("warrior 2")))
    court.do(resources.equip("Guard", "fortification"))
    assert court.guard.days_to_ready == (4 + 4) * 7


def test_a_battery_halves_speed_needs_a_small_army_and_is_lost_in_store_if_unpaid():
    court = Court("Siegewright, Walls, Fort", treasury=22)
    court.enter()
    court.enter(size="tiny", name="Scouts")
    with pytest.raises(Refusal, match="at least small"):
        court.do(resources.equip("Scouts", "siege"))
    court.do(resources.equip("Guard", "siege"))
    assert court.guard.army.speed == 1
    for army in "Guard", "Scouts":
        court.do(reorganising.disband(army))
    assert court.weeks(4) == 5
    assert court.weeks(4) == 0
    assert not court.realm.stores


def test_gear_passes_to_a_smaller_army_for_1_morale_and_sells_for_half():
    court = Court()
    court.enter(size="large", resources="improved weapons, shields")
    court.enter(name="Small")
    court.enter(size="huge", name="Big")
    with pytest.raises(Refusal, match="Big is larger"):
        court.do(resources.unequip("Guard", "shields", "Big"))
    court.do(resources.unequip("Guard", "shields", "Small"))
    assert court.guard.army.morale == -1
    assert court.realm.regiment("Small").army.has(Resource.SHIELDS)
    for army in "Guard", "Small":
        court.do(reorganising.disband(army))
    court.do(resources.sell("improved weapons"))
    assert (court.realm.treasury, court.realm.manpower) == (1005, 45)
    court.enter()
    assert "from the stores" in court.do(resources.equip("Guard", "shields"))


def test_cr_4_mercenaries_with_1_morale_and_a_tactic():
    court = Court(corps=0)
    court.dice.supplied[4] = 3
    court.do(raising.hire(wanted("fighter 5"), 1, "defensive wall"))
    assert (court.realm.treasury, court.realm.manpower) == (1000 - 16, 50)
    assert court.guard.army.commander.morale_bonus == 4 + 1
    assert court.weeks(4 + 3 + 3) == 0
    assert "has arrived" in court.told
    assert court.weeks(1) == 10
