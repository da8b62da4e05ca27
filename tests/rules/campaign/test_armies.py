"""Mustering, pay, baggage, marching, camps and supply."""

import pytest

from bot.core.checks import total
from bot.core.errors import Refusal
from bot.core.soldier import Leader
from bot.rules.campaign import (
    armies,
    baggage,
    camps,
    clock,
    levies,
    marching,
    pace,
    pay,
    renaming,
    reorganising,
    ruling,
    sums,
)
from bot.rules.campaign.pace import Going
from bot.rules.campaign.ruling import People
from bot.rules.campaign.state import Weather
from bot.rules.hosts.host import Service
from tests.rules.campaign.world import ANN, TROOPS, World


def by_troop(army):
    return {t: sum(c.count for c in army.companies if c.troop == t) for t in army.troops}


@pytest.mark.parametrize(("people", "count"), [(People.CIVIC, 2_500), (People.TRIBAL, 5_000)])
def test_a_levy_of_25_001_people(people, count):
    world = World(25_001, people=people)
    world.muster(by=ANN)
    assert (world.army.soldiers, world.town.population) == (count, 25_001 - count)
    assert world.gold == 100_000
    assert list(by_troop(world.army).values()) == [count * n // 100 for n in (50, 15, 15, 10, 10)]
    with pytest.raises(Refusal, match="can levy 0 more"):
        world.muster()


def test_a_feudal_levy_comes_in_units_that_fit_a_card():
    world = World(people=People.FEUDAL)
    world.muster()
    assert by_troop(world.army) == {
        "Archers": 500, "Yeoman Spearmen": 200, "Men-at-Arms": 100, "Hobilars": 100, "Knights": 100,
    }  # fmt: skip
    assert [c.count for c in world.army.companies if c.troop == "Knights"] == [50, 50]
    assert all(troop in TROOPS for levy in levies.LEVIES.values() for troop in levy.shares)


@pytest.mark.parametrize(
    ("troop", "service", "gold"),
    [
        ("Archers", "professional", 6),
        ("Archers", "mercenary", 9),
        ("Citizen Cavalry", "professional", 12),
        ("Citizen Cavalry", "mercenary", 18),
        ("Men-at-Arms", "professional", 6 * 10 / 4),
        ("Chariots", "professional", 15 * 10 / 4),
    ],
)
def test_pay_is_scaled_by_point_cost(troop, service, gold):
    assert pay.wage(TROOPS[troop], Service(service)) == gold


def test_a_5th_level_caster_costs_5_000_gp_a_month():
    wizard = TROOPS["Tower Wizards"].model_copy(update={"hit_dice": 5})
    assert pay.wage(wizard, Service.PROFESSIONAL) == 5_000


def test_professionals_cost_their_arms_and_a_month_and_train_for_four():
    world = World()
    world.muster(troop="Archers")
    # Leather 10, longsword 15 and longbow 75.
    assert (world.gold, world.town.population) == (100_000 - 100 * (100 + 6), 9_900)
    world.advance(119)
    assert world.army.companies[0].training == 1
    world.advance(1)
    assert (world.army.companies[0].training, world.army.companies[0].discipline) == (0, 1)


def test_a_nation_has_citizens_or_professionals_and_can_switch():
    world = World()
    world.muster()
    with pytest.raises(Refusal, match="not both"):
        world.muster(troop="Archers")
    world.do(reorganising.disband("Army", "all citizen"))
    assert world.town.population == 10_000 and not world.state.armies
    world.muster(troop="Archers")


def test_unpaid_soldiers_desert_and_the_paid_stay():
    world = World(20, treasury=60)
    world.muster("professional", "Archers", 100, free=True)
    world.advance(30)
    assert world.army.soldiers == (60 + 120) // 6 and "70 unpaid soldiers desert" in world.told


def test_unpaid_mercenaries_pillage_a_months_income():
    world = World(400, treasury=900)
    world.muster("mercenary", "Archers")
    assert (world.gold, world.town.population) == (0, 400)
    world.advance(30)
    assert "pillage Harrow" in world.told
    world.advance(30)
    assert "−300 gp · Harrow: pillaged by mercenaries" in world.told


def test_citizens_serve_free_until_the_autumn_and_tribesmen_always():
    for people, pay_due in ((People.CIVIC, True), (People.TRIBAL, False)):
        world = World(people=people, day=120)
        world.muster()
        world.advance(30)
        assert " pay" not in world.told and ("From next month" in world.told) == pay_due
        world.advance(30)
        assert ("−6,600 gp · Army of Harrow: citizen pay" in world.told) == pay_due


def test_a_feudal_levy_is_paid_abroad():
    world = World(people=People.FEUDAL, day=29)
    world.rival()
    world.muster()
    world.army.at = "Fenby"
    world.advance(1)
    assert "feudal pay" in world.told


def test_the_books_army_of_10_000_with_2_000_cavalry():
    train = baggage.Train.needed_by(10_000, 2_000)
    assert (train.wagons, train.price, train.horses) == (1_250, 43_750, 5_000)
    assert (train.mouths, train.daily_cost) == (17_000, 8_500)
    assert sums.supplies(10_000, 0, None)["Column"] == "12,000 ft, or 2.27 miles"


@pytest.mark.parametrize(
    ("how", "going", "miles"),
    [
        ({}, {}, 21),
        ({"rain": True}, {}, 5),
        ({"foraging": 3}, {}, 12),
        ({}, {"hills": True}, 18),
        ({"road": 2}, {"road": True}, 27),
        ({"riding": True}, {}, 42),
        ({"rain": True, "foraging": 4}, {}, 1),
    ],
)
def test_a_days_march(how, going, miles):
    general = Leader(name="Tor", charisma=14, leadership=True)
    usual = {"rain": False, "foraging": 0, "road": 0, "riding": False}
    assert total(pace.day(general, Going(**going), **usual | how)) == miles


def marcher(miles, **going):
    """A hundred archers with full wagons, whose general makes 20 miles a day."""
    world = World()
    world.muster("mercenary", "Archers", army="Host")
    world.do(armies.appoint("Host", {"name": "Tor", "charisma": 20}))
    world.do(armies.provision("Host"))
    world.do(marching.set_out("Host", "Far Hill", {"miles": miles, **going}), by=ANN)
    return world


def test_20_miles_and_two_forced_hours_are_5_more_and_dc_14():
    world = marcher(65, forced_hours=2)
    world.advance(1, 12)  # Archers have +2 for Constitution.
    assert world.army.march.left == 40 and "vs DC 14" in world.told
    assert not world.army.companies[0].fatigued
    world.advance(1, 11)
    assert world.army.companies[0].fatigued
    world.advance(1)
    assert world.army.at == "Far Hill" and not world.army.companies[0].fatigued


def test_rain_slows_a_march_and_a_halt_remembers_both_ways():
    world = marcher(40)
    world.do(clock.advance(2, Weather.RAIN))
    world.do(marching.halt("Host"))
    assert marching.ways(world.state, world.army) == {"Harrow": 10, "Far Hill": 30}
    with pytest.raises(Refusal, match="only the GM"):
        world.do(marching.set_out("Host", "far hill", {"miles": 1}), by=ANN)


def test_an_army_cannot_march_without_a_train_or_a_distance():
    world = World()
    world.muster()
    with pytest.raises(Refusal, match="How far"):
        world.do(marching.set_out("Army", "Far Hill", {}))
    with pytest.raises(Refusal, match=r"225 wagons \(7,875 gp\)"):
        world.do(marching.set_out("Army", "Far Hill", {"miles": 9}))


def test_ten_units_of_power_10_that_all_pass_build_a_camp_in_one_hour():
    world = World()
    world.afield(count=1_000)
    world.do(camps.fortify("Host"), then=10)
    assert "in one hour" in world.told and world.army.fortified and world.army.latrines


def test_a_camp_can_take_more_than_a_day_and_levies_cannot_build_one():
    world = World()
    world.afield(count=50)
    world.do(camps.fortify("Host"), then=10)
    assert world.army.camp == 60
    with pytest.raises(Refusal, match="dug all day"):
        world.do(camps.fortify("Host"))
    world.army.companies[0].service = Service.CITIZEN
    with pytest.raises(Refusal, match="no engineers"):
        world.do(camps.fortify("Host"))


def test_an_army_eats_free_in_quarters_and_from_its_wagons_in_the_field():
    world = World()
    world.muster("mercenary", "Archers", army="Host")
    world.do(armies.provision("Host", 10))
    # 100 soldiers, 60 followers and the 80 horses of 20 wagons.
    assert world.gold == 100_000 - 900 - 20 * 35 - 1_200
    world.advance(5)
    assert world.army.rations == 2_400
    world.army.at = "the moor"
    world.advance(10)
    assert (world.army.rations, world.army.companies[0].hungry) == (0, 0)
    world.advance(1)
    assert "runs short of food" in world.told


def test_a_supply_line_spares_the_wagons_until_it_is_cut():
    world = marcher(500)
    world.do(armies.provision("Host", line="Harrow"), by=ANN)
    gold, rations = world.gold, world.army.rations
    world.advance(2)
    assert (gold - world.gold, world.army.rations) == (240, rations)
    world.do(armies.cut_line("Host", True))
    world.advance(2)
    assert (gold - world.gold, rations - world.army.rations) == (240, 480)
    with pytest.raises(Refusal, match="open supply line"):
        world.do(armies.provision("Host"))


def test_foraging_is_dc_7_plus_power_and_lasts_three_days_in_one_place():
    world = World()
    world.afield()
    world.do(armies.provision("Host", forage=True))
    world.advance(1, 16)
    assert world.army.companies[0].hungry == 1
    world.advance(2, then=17)
    assert world.army.companies[0].hungry == 0 and "stripped the land" in world.told
    world.advance(1, then=20)
    assert world.army.companies[0].hungry == 1


def test_scorched_earth_makes_foraging_dc_12_plus_power():
    world = World()
    world.rival()
    world.do(ruling.govern("Fenby", {"scorched": True}))
    world.afield()
    world.army.at, world.army.foraging = "Fenby", True
    world.advance(1)
    assert "vs DC 22" in world.told


def test_disease_comes_in_the_field_and_not_in_quarters():
    world = marcher(1)
    world.advance(15)
    assert "Disease breaks out" in world.told
    home = World()
    home.muster()
    home.advance(90)
    assert home.army.soldiers == 1_000


def test_a_detachment_takes_its_share_of_the_baggage_and_can_rejoin():
    world = World()
    world.muster()
    world.do(armies.provision("Army"))
    whole = world.army
    world.do(reorganising.transfer("Army", "all citizen cavalry, citizen archers 2", "Van"), by=ANN)
    van = world.state.army("Van")
    assert (van.soldiers, van.wagons) == (175, whole.wagons * 175 // 1_000)
    world.do(reorganising.transfer("Van", None, "Army of Harrow"))
    assert len(world.state.armies) == 1 and world.army.train == whole.train
    assert world.army.rations == whole.rations


def test_engines_cost_their_price_and_their_crews_pay():
    world = World()
    world.muster()
    world.do(armies.buy_engines("Army", {"kind": "trebuchet"}, 2))
    assert world.gold == 100_000 - 2 * (1_200 + 4 * 8)
    world.advance(30)
    assert "−64 gp · Army of Harrow: engineers' pay" in world.told


def test_riders_who_leave_their_baggage_go_twice_as_far():
    world = World()
    world.muster()
    world.do(armies.provision("Army"))
    world.do(reorganising.transfer("Army", "all citizen cavalry", "Van", laden=False))
    world.do(armies.appoint("Van", {"name": "Tor", "charisma": 10}))
    world.do(marching.set_out("Van", "Far Hill", {"miles": 100}))
    assert "Far Hill is open country" in world.told
    world.advance(2)
    assert (world.state.army("Van").march.left, world.army.wagons) == (100 - 2 * 30, 225)


def test_an_army_can_still_buy_on_the_day_of_its_marching_orders():
    world = World()
    world.muster()
    world.do(armies.provision("Army", 0))
    world.do(marching.set_out("Army", "Far Hill", {"miles": 100}))
    world.do(armies.provision("Army", 2))
    world.advance(1)
    assert world.army.rations == world.army.train.mouths
    with pytest.raises(Refusal, match="can buy only"):
        world.do(armies.provision("Army"))


def test_a_general_goes_with_a_whole_army_and_what_is_left_behind_is_told():
    world = marcher(50)
    world.do(reorganising.transfer("Host", None, "Guard"))
    assert world.army.general.name == "Tor"
    world.do(reorganising.disband("Guard", "all"))
    assert "its 20 wagons and 4,800 rations are lost" in world.told


@pytest.mark.parametrize("old", ["Crown", "Harrow", "Fenby", "Host"])
def test_every_mention_follows_a_new_name(old):
    world = World()
    world.rival()
    world.muster(army="Host")
    world.do(armies.provision("Host", line="Harrow"))
    world.do(marching.set_out("Host", "Fenby", {"miles": 900}))
    world.advance(30)
    before = world.state.model_dump_json(exclude={"ledger"})
    world.do(renaming.rename(old, "Anew"))
    assert world.state.model_dump_json(exclude={"ledger"}) == before.replace(old, "Anew")


def test_the_rest_of_the_month_stops_for_an_arrival_and_for_hunger():
    world = marcher(40)
    world.army.rations = 5 * 240
    for day in (2, 6, 30):
        world.advance(None, then=20)
        assert world.state.day == day
