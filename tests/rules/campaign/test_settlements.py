"""Income, upkeep, Loyalty, growth, founding and provinces."""

import pytest

from bot.core.errors import Refusal
from bot.rules.campaign import display, ruling, towns
from bot.rules.campaign.pieces import Tax
from bot.rules.campaign.ruling import Charter, People
from bot.rules.fortifications.settlements import Size
from bot.rules.hosts.calendar import Date
from tests.rules.campaign.world import ANN, BOB, World


def loyalty(world):
    return towns.rating(towns.loyalty(world.state, world.town))


def test_the_calendar_has_twelve_months_from_spring():
    assert str(Date(0)) == "day 1 of early spring, year 1"
    assert str(Date(149)) == "day 30 of midsummer, year 1"
    assert str(Date(719)) == "day 30 of late winter, year 2"


def test_a_month_brings_income_and_costs_upkeep_as_the_sheet_foretold():
    world = World()
    assert "+15,000 a month" in display.nation_line(world.state, world.state.nations[0])
    world.advance(29)
    assert world.gold == 100_000
    world.advance(None)
    assert world.gold == 100_000 + 45_000 - 30_000
    assert "+45,000 gp · Harrow: income" in world.told
    assert "−30,000 gp · Harrow: citizens' upkeep" in world.told


def test_100_000_gp_of_public_works_grow_a_metropolis_by_2_percent():
    world = World(30_000)
    world.do(ruling.govern("Harrow", {"works": 2}), by=ANN)
    world.advance(30)
    assert world.town.population == 30_600
    assert world.gold == 100_000 + 300_000 - 90_000 - 100_000
    assert loyalty(world) == 8


def test_growth_changes_the_size_and_needs_the_upkeep_paid():
    world = World(12_000)
    world.do(ruling.govern("Harrow", {"works": 1}))
    world.advance(30)
    assert "Harrow is now a large city" in world.told
    world.do(ruling.govern("Harrow", {"upkeep": False}))
    world.advance(30)
    assert world.town.invested == 0 and "its upkeep is unpaid" in world.told


def test_30_000_unpaid_for_three_months_is_120_000_owed_in_the_fourth():
    world = World()
    world.do(ruling.govern("Harrow", {"upkeep": False}))
    for _ in range(3):
        world.advance(30)
        world.town.population = 10_000  # The example holds the population still.
    world.do(ruling.govern("Harrow", {"upkeep": True}))
    world.advance(30)
    assert "−120,000 gp · Harrow: citizens' upkeep" in world.told and not world.town.debt


def test_a_month_unpaid_in_a_city_of_10_000_is_15_and_costs_1d2_percent():
    world = World()
    world.do(ruling.govern("Harrow", {"upkeep": False}))
    world.advance(30, 2)
    assert "= 15: 1d2 = 2%" in world.told and world.town.population == 9_800


@pytest.mark.parametrize(
    ("grievance", "row"),
    [(1, (1, 1, 0)), (10, (1, 1, 0)), (11, (1, 2, 0)), (40, (1, 6, 0)), (41, (1, 8, -1)),
     (71, (2, 6, -4)), (91, (2, 10, -6)), (500, (2, 10, -6))],
)  # fmt: skip
def test_the_bands_of_unpaid_upkeep(grievance, row):
    town = World().town
    town.debt = grievance * 2_000
    assert towns.neglect(town) == row


def test_a_short_treasury_pays_what_it_can():
    world = World(900, treasury=100)
    world.advance(30)
    assert (world.gold, world.town.debt) == (0, 2_700 - 700)


def test_a_garrison_adds_loyalty_for_each_soldier_in_a_hundred_people():
    world = World()
    world.muster("mercenary", "Archers", 299)
    assert loyalty(world) == 8
    world.army.at = "the moor"
    assert loyalty(world) == 6


def test_foreign_rule_fades_by_the_year_and_ends_at_900_people():
    world = World()
    world.town.native, world.town.favour = "Marsh", 8
    assert loyalty(world) == 4
    world.advance(360)
    assert loyalty(world) == 5
    world.town.irreconcilable = True
    assert loyalty(world) == 4
    world.town.population = 900
    world.advance(30)
    world.town.population = 10_000
    assert loyalty(world) == 10


def test_a_d8_that_reaches_the_loyalty_is_a_rebellion_and_costs_twice_its_share():
    world = World()
    world.advance(30, 5)
    assert not world.town.riot
    world.advance(30, 6, 7)
    assert world.town.rioters == 700
    before = world.gold
    world.advance(30)
    assert world.gold - before == 45_000 * 86 // 100 - 30_000 and not world.town.riot


def test_a_new_large_city_takes_its_people_and_earns_in_the_sixth_month():
    world = World(40_000, treasury=240_000)
    world.do(ruling.settle(None, Charter("Newby"), Size.LARGE_CITY, None), by=ANN)
    assert (world.gold, world.town.population) == (0, 27_999)
    world.advance(150)
    assert "Newby: income" not in world.told and "Newby is built" in world.told
    world.advance(30)
    assert "+120,000 gp · Newby: income" in world.told


def test_founding_says_what_is_lacking():
    world = World(5_000, treasury=1_000)
    with pytest.raises(Refusal, match="3,800 gp short"):
        world.do(ruling.settle(None, Charter("Newby"), Size.SMALL_TOWN, None))
    with pytest.raises(Refusal, match="needs 5,001 settlers, and Crown can spare 4,980"):
        world.do(ruling.settle(None, Charter("Newby"), Size.SMALL_CITY, None))


@pytest.mark.parametrize(
    ("tax", "gold", "rating"),
    [("light", 20_000, 5), ("moderate", 40_000, 4), ("severe", 60_000, 3)],
)
def test_a_province_the_size_of_a_large_city_pays_its_tax_and_no_upkeep(tax, gold, rating):
    world = World(20_000, treasury=0, people=People.FEUDAL)
    world.do(ruling.govern("Harrow", {"tax": Tax(tax)}))
    world.advance(30)
    assert (world.gold, loyalty(world), world.town.population) == (gold, rating, 20_000)


def test_a_province_regrows_by_2_percent_but_not_in_place_of_its_levy():
    world = World(people=People.FEUDAL)
    world.muster()
    world.town.population -= 250
    world.advance(30)
    assert world.town.population == 8_750 + 175
    world.advance(60)
    assert world.town.population == 9_000


def test_scorched_fields_bring_famine_in_the_winter():
    world = World(day=240)
    world.do(ruling.govern("Harrow", {"scorched": True}))
    world.do(ruling.govern("Harrow", {"scorched": False}))
    world.advance(30, 1, 3)
    assert world.town.population == 9_700 and not world.town.famine


def test_a_player_rules_one_nation_and_only_that():
    world = World()
    world.do(ruling.found_nation("Marsh", Charter("Fenby")), by=BOB)
    for action, why in (
        (ruling.govern("Harrow", {"works": 1}), "Only the ruler of Crown"),
        (ruling.give("Crown", "Marsh", 5, None), "Only the ruler of Crown"),
        (ruling.found_nation("Third", Charter("Thirdby")), "already rule Marsh"),
    ):
        with pytest.raises(Refusal, match=why):
            world.do(action, by=BOB)
    world.do(ruling.give(None, "Crown", 500, "tribute"), by=BOB)
    assert [each.treasury for each in world.state.nations] == [100_500, 99_500]
