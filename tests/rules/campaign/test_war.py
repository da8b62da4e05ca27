"""What armies take into battles and sieges, and what they bring home."""

from copy import deepcopy

import pytest

from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.forces import Status
from bot.rules.campaign import armies, renaming, ruling, sieges, towns
from bot.rules.fortifications.engines import Engine
from bot.rules.hosts import hardship
from bot.rules.hosts.host import NO_GENERAL
from bot.rules.hosts.investment import Ending
from bot.rules.siege import opening
from bot.rules.tactical.board import Board
from tests.rules.campaign.world import World
from tests.rules.siege.camp import wait


@pytest.fixture
def world():
    """Crown's Host of 200 archers stands before Fenby, which holds Marsh's Fyrd of 100."""
    world = World()
    world.rival()
    world.afield(count=200)
    world.muster("professional", "Archers", 100, town="Fenby", free=True, army="Fyrd")
    world.army.at = "Fenby"
    return world


def wipe_out(unit, captured=0):
    unit.strength, unit.status, unit.record.captured = 0, Status.DESTROYED, captured


def test_an_army_takes_its_condition_onto_the_field(world):
    first = world.army.companies[0]
    first.discipline, first.despair, first.fatigued, first.strength = 3, 1, True, 80
    world.army.decimation, world.army.wagons = 3, 10
    world.do(armies.appoint("Host", {"name": "Tor"}))
    forces = world.give_battle("Host", "Fyrd").forces
    unit = forces.units[0]
    assert (unit.count, unit.discipline) == (80, 1 + 3 - 1)
    assert [(each.name, each.attack) for each in unit.conditions] == [
        ("starving", -1),
        ("fatigued", -1),
    ]
    assert [each.name for each in forces.units] == ["Archers", "Archers 2", "Marsh Archers"]
    assert forces.units[1].leader.name == "Tor"
    assert (forces.terms("Crown").decimation, forces.terms("Crown").camp) == (3, "open")


def test_losses_wounded_and_prisoners_come_home_and_the_prisoners_can_be_freed(world):
    world.army.decimation = 3
    battle = world.give_battle("Host", "Fyrd")
    ours, _, theirs = battle.forces.units
    ours.strength, battle.winner = 60, "Crown"
    wipe_out(theirs, captured=10)
    world.come_home(battle)
    # With Con +2, 25% + 2d4% of the victor's 40 fallen return, and 12% of the loser's 90.
    assert [each.soldiers for each in world.state.armies] == [170, 10]
    assert world.state.nations[0].prisoners == {"Marsh": 10} and world.army.decimation == 2
    world.do(ruling.release("Crown", None))
    assert world.state.town("Fenby").population == 2_010 and not world.state.nations[0].prisoners


def test_a_battle_that_was_never_fought_changes_nothing(world):
    before = deepcopy(world.state.armies)
    world.come_home(world.give_battle("Host", "Fyrd"))
    assert world.state.armies == before


def test_a_fallen_general_and_plundered_rations_are_lost(world):
    world.army.wagons, world.army.rations = 10, 500
    world.do(armies.appoint("Host", {"name": "Tor"}))
    battle = world.give_battle("Host", "Fyrd")
    wipe_out(battle.forces.units[0])
    battle.forces.terms("Crown").plundered, battle.winner = True, "Marsh"
    world.come_home(battle)
    assert (world.army.general, world.army.rations) == (NO_GENERAL, 0)


def test_recruits_stay_behind_and_distant_armies_cannot_fight(world):
    world.army.companies[0].training = 5
    assert len(sieges.investment(world.state, "Host").besiegers.companies) == 1
    world.army.companies[1].training = 9
    with pytest.raises(Refusal, match="5 more days"):
        world.give_battle("Host", None)
    world.army.at = "Harrow"
    with pytest.raises(Refusal, match="not at Fenby"):
        world.give_battle("Host", "Fyrd")


def test_a_fortified_camp_is_stormed_over_its_wall(world):
    world.army.camp = 100
    forces = world.give_battle("Fyrd", "Host").forces
    assert max(forces.walls[0].hp) == 150 and forces.sides[1].name == "Crown"
    assert forces.terms("Crown").camp == "fortified"


def test_a_riot_can_be_put_down(world):
    world.army.at, world.town.riot = "Harrow", 1
    battle = world.give_battle("Host", "Harrow")
    assert battle.sides() == ["Crown", "Harrow rioters"]
    wipe_out(battle.forces.units[2], captured=10)
    battle.winner = "Crown"
    world.come_home(battle)
    assert (world.town.riot, world.town.population) == (0, 10_000 - 81)
    assert not world.state.nations[0].prisoners


@pytest.mark.parametrize("soldiers", [2_500, 20_000])
def test_the_field_has_room_for_a_great_army(world, soldiers):
    world.muster("professional", "Archers", soldiers, free=True, army="Horde")
    assert len(world.give_battle("Horde", None).forces.units) == soldiers // 100


def test_a_besieged_town_earns_nothing_and_its_fall_brings_gold_people_and_captives(world):
    given = world.besiege("Host")
    world.advance(30)
    assert "−2,400 gp · Fenby: under siege" in world.told
    with pytest.raises(Refusal, match="Fenby is cut off"):
        world.muster(town="Fenby")
    gold, given.besiegers.companies[0].strength = world.gold, 50
    world.come_home(Ending(given.besiegers, given.garrison, 500, True, 12_000, 30))
    fenby = world.state.town("Fenby")
    assert (fenby.nation, fenby.population, world.gold - gold) == ("Crown", 500, 12_000)
    assert [army.soldiers for army in world.state.armies] == [150]
    assert world.state.nations[0].prisoners == {"Marsh": 100}
    assert ("foreign rule", -10) in [each[::-1] for each in towns.loyalty(world.state, fenby)]


def test_the_days_of_a_siege_are_eaten_once(world):
    world.army.supply_line = "Harrow"
    given = world.besiege("Host")
    world.come_home(Ending(given.besiegers, given.garrison, 2_000, False, 0, 10))
    assert world.gold == 100_000 - 10 * 100
    world.advance(11)
    assert world.gold == 100_000 - 11 * 100


@pytest.mark.parametrize(
    ("gold", "rations", "cut", "days"),
    [(0, 0, False, 0), (1_050, 0, False, 10), (1_050, 500, False, 13), (1_050, 500, True, 2)],
)
def test_a_supply_line_feeds_a_siege_only_while_the_gold_lasts(world, gold, rations, cut, days):
    """200 mouths at 5 sp cost 100 gp a day."""
    world.state.nations[0].treasury = gold
    world.army.supply_line, world.army.rations, world.army.line_cut = "Harrow", rations, cut
    assert world.besiege("Host").food == days


def test_the_days_that_besiegers_went_hungry_cost_nothing(world):
    world.state.nations[0].treasury, world.army.supply_line = 200, "Harrow"
    siege = opening.lay(world.besiege("Host"))
    wait(siege, 5)
    assert [company.hungry for company in siege.besiegers.host.companies] == [3, 3]
    world.state.nations[0].treasury = 1_000
    world.come_home(siege.ending())
    assert world.gold == 800 and "nobody has paid" not in world.told


def test_food_is_paid_for_though_the_line_is_cut_before_the_siege_ends(world):
    world.army.supply_line, world.army.rations = "Harrow", 400
    given = world.besiege("Host")
    world.do(armies.cut_line("Host", True))
    assert "/siege edit" in world.told
    world.come_home(Ending(given.besiegers, given.garrison, 2_000, False, 0, 10))
    assert (world.gold, world.army.rations) == (100_000 - 8 * 100, 0)


@pytest.mark.parametrize(("plunder", "left", "told"), [(8_000, 7_000, False), (400, 0, True)])
def test_the_sack_pays_for_food_whose_gold_was_spent_meanwhile(world, plunder, left, told):
    world.army.supply_line = "Harrow"
    given = world.besiege("Host")
    world.state.nations[0].treasury = 0
    world.come_home(Ending(given.besiegers, given.garrison, 2_000, True, plunder, 10))
    assert (world.gold, "600 gp of food that nobody has paid for" in world.told) == (left, told)


@pytest.mark.parametrize(
    ("foraged", "scorched", "dice", "days"),
    [
        (0, False, [19] * 6, 3),
        (0, False, [19, 2, 19, 2, 19, 19], 2),
        (2, False, [19] * 6, 1),
        (3, False, [19] * 6, 0),
        (0, True, [19] * 6, 0),
    ],
)
def test_besiegers_forage_for_the_three_days_that_the_land_bears(
    world, foraged, scorched, dice, days
):
    """A unit of power 10 needs 17, or 22 on scorched earth."""
    world.army.foraging, world.state.foraged = True, {"Fenby": foraged}
    world.state.town("Fenby").scorched = scorched
    assert world.besiege("Host", *dice).food == days
    assert world.state.foraged == {"Fenby": 3}
    assert world.state.town("Fenby").famine == (foraged < 3)


def test_the_unpaid_see_a_siege_through_and_desert_after_it(world):
    world.state.nations[0].treasury, world.town.pillaged = 600, True
    given = world.besiege("Host")
    world.advance(30)
    assert world.army.soldiers == 200
    world.come_home(Ending(given.besiegers, given.garrison, 2_000, False, 0, 30))
    assert world.army.soldiers == 100


def test_a_garrison_of_several_armies_defends_as_one(world):
    world.muster("mercenary", "Pikemen", 50, town="Fenby", army="Hirelings")
    assert world.besiege("Host").garrison.soldiers == 150


def test_a_town_earns_nothing_for_the_months_of_a_siege_that_ran_ahead_of_the_calendar(world):
    world.army.supply_line = "Harrow"
    given = world.besiege("Host")
    world.come_home(Ending(given.besiegers, given.garrison, 2_001, False, 0, 70))
    world.advance(60)
    assert "−18,000 gp · Fenby: under siege" in world.told
    world.advance(30)
    assert "+9,000 gp · Fenby: income" in world.told and "under siege" not in world.told


def test_a_day_before_the_walls_is_the_rest_that_ends_fatigue(world):
    world.army.companies[0].fatigued = True
    host = world.besiege("Host").besiegers
    hardship.stay(host, hardship.Quarters(), Dice(0), hardship.Toll())
    assert not host.companies[0].fatigued


def test_artillery_takes_the_field_and_comes_home_as_it_fared(world):
    world.army.engines = [Engine(kind=kind) for kind in ("ballista", "ram", "trebuchet")]
    battle = world.give_battle("Host", "Fyrd")
    ballista, trebuchet = (unit for unit in battle.forces.units if unit.engines)
    ballista.engines[0].damage, battle.winner = 7, "Marsh"
    wipe_out(trebuchet)
    world.come_home(battle)
    assert world.army.engines == [Engine(kind="ballista", damage=7), Engine(kind="ram")]
    assert "Host loses its trebuchet" in world.told


def test_coming_home_tells_nothing_of_an_enemy_that_was_never_seen(world):
    battle = world.give_battle("Host", "Fyrd")
    ours, _, theirs = battle.forces.units
    ours.strength, theirs.strength, theirs.name, theirs.number = 60, 50, "Lurkers", None
    battle.guests.pop(), world.column.levies.pop()
    world.come_home(battle)
    assert "Host is back" in world.told and "Lurkers" not in world.told
    assert "Marsh" not in world.told


def test_a_nation_takes_a_new_name_only_once_its_armies_are_home(world):
    world.state.nations[0].prisoners = {"Marsh": 5}
    battle = world.give_battle("Host", "Fyrd")
    with pytest.raises(Refusal, match="Fyrd is away"):
        world.do(renaming.rename("Marsh", "Mire"))
    world.come_home(battle)
    world.do(renaming.rename("Marsh", "Mire"))
    assert world.state.nations[0].prisoners == {"Mire": 5}


def test_the_fall_of_a_town_frees_those_whom_its_garrison_had_taken(world):
    given = world.besiege("Host")
    given.garrison.prisoners = {"Crown": 30}
    world.come_home(Ending(given.besiegers, given.garrison, 2_000, True, 0, 0))
    assert world.town.population == 10_030 and "Fyrd is back" not in world.told


def test_a_fatigued_unit_cannot_charge(world):
    world.army.companies[0].fatigued = True
    forces = world.give_battle("Host", "Fyrd").forces
    assert [Board(forces).may_charge(unit) for unit in forces.units[:2]] == [False, True]
