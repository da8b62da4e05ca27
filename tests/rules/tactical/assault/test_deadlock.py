"""Attackers who have a way in take it, and those who have none give up."""

import pytest

from bot.core.dice import Dice
from bot.core.forces import Status
from bot.core.grid import Square
from bot.core.ruleset import Recruit
from bot.core.soldier import Mount
from bot.rules.battle import rounds, storming, units
from bot.rules.fortifications.walls import Front
from bot.rules.tactical.assault import building, levels
from bot.rules.tactical.assault.machines import Machine
from tests.rules.tactical.arena import RULES, TROOPS, order, painted, soldier
from tests.rules.tactical.assault.yard import Yard, crew, fit
from tests.simulate import do

RIDERS = soldier(mount=Mount(name="horse", speed=50, strength=16), fearless=True)
LULL = 20
"""The rounds that attackers have, before the battle would be a draw."""


def clash(yard, unit, rounds=LULL):
    yard.until(lambda: yard.board.opponents(unit), rounds)


def second_wall(yard, row):
    ends = Square.parse(f"A{row}"), Square.parse(f"AN{row}")
    building.build(yard.forces, "small city", "Red", ends)


def test_riders_facing_a_garrison_on_stone_are_warned_and_withdraw_three_rounds_later():
    yard = Yard()
    yard.guard()
    riders = yard.blue("T20", RIDERS)
    yard.round()
    assert "no way in for Blue: riders cannot climb" in yard.turning
    for _ in range(2):
        yard.round()
    assert riders.fights
    yard.round()
    assert riders.status is Status.FLED and riders.strength == riders.max_strength
    assert RULES.beaten(yard.forces, "Blue") and "called off" in yard.turning


@pytest.mark.parametrize("hope", ["orders", "reinforcements", "breach"])
def test_an_assault_is_not_called_off_while_there_is_hope(hope):
    yard = Yard()
    yard.guard("T5")
    riders = yard.blue("T20", RIDERS)
    yard.round()
    if hope == "orders":
        order(riders, "hold")
    elif hope == "reinforcements":
        yard.blue("E35").become(Status.COMING)
    else:
        yard.section("AH11").set_hp(0)
    for _ in range(6):
        yard.round(then=2)
    assert riders.present and "called off" not in yard.turning


def test_a_stormed_town_is_held_against_riders_who_cannot_get_in():
    front = Front.whole("small city").model_copy(update={"gate": None})
    battle, dice = storming.lay_out("Assault", "Host", "Town", front, 1), Dice(0)
    for side, troop in (("Host", "Knights"), ("Town", "Town Militia")):
        units.enlist(battle, Recruit(TROOPS[troop], troop, side))
    do(battle, rounds.advance(), dice)
    assert not battle.winner
    do(battle, rounds.advance(), dice)
    assert battle.winner == "Town" and battle.forces.round < LULL / 2
    assert not storming.outcome(battle).taken


def test_riders_bring_down_a_palisade_under_those_whom_they_cannot_reach():
    yard = Yard("marching camp")
    guard = yard.guard()
    yard.blue("T7", RIDERS, facing="south")
    # An engine that was left on the wall must not take the blows.
    yard.forces.parked = [Machine(kind="ballista", at=yard.wall.square(f)) for f in range(12, 28)]
    yard.until(lambda: not levels.perch(yard.forces.walls, guard), rounds=150 // 5 + 5)
    assert yard.wall.gaps() and all(each.hp == 80 for each in yard.forces.parked)


def test_riders_leave_a_breach_that_leads_nowhere_for_the_gate():
    yard = Yard(gate="H11")
    yard.forces.field = painted(("#", "AE1", "AN9"))
    yard.section("AJ11").set_hp(0)
    yard.section("H11").set_hp(10)
    yard.guard("T5")
    clash(yard, yard.blue("AJ20", RIDERS))


def test_foot_reach_an_enemy_between_walls_too_close_to_turn_in():
    yard = Yard()
    second_wall(yard, 19)
    yard.guard("AB15")
    clash(yard, yard.blue("K15"))


def test_an_ambush_rises_when_the_rest_cannot_get_in():
    yard = Yard()
    yard.guard()
    yard.blue("H20", RIDERS)
    clash(yard, yard.blue("T22", hidden=True))


def test_an_ambush_waits_while_a_ram_is_at_work():
    yard = Yard("metropolis", gate="T11")
    yard.guard("T4")
    fit(yard.blue("T16"), "ram")
    ambush = yard.blue("H22", hidden=True)
    for _ in range(15):
        yard.round(then=12)
    assert ambush.lurking and str(ambush.card.at) == "H22"


def test_a_crew_with_nothing_to_shoot_at_leaves_its_engine_and_climbs():
    yard = Yard()
    yard.guard("T7")
    gunners = fit(yard.blue("T20", crew(fearless=True)), "ballista")
    clash(yard, gunners)
    assert [each.kind for each in yard.forces.parked] == ["ballista"]


def test_those_inside_find_the_last_defenders_hiding_on_the_wall():
    yard = Yard()
    yard.guard("E11", hidden=True)
    clash(yard, yard.blue("AF20"))


def test_a_ram_keeps_to_its_errand_on_a_long_march():
    yard = Yard(gate="T11")
    yard.guard("H11")
    rammers = fit(yard.blue("T39", soldier(speed=10)), "ram")
    yard.until(lambda: rammers.pressing, rounds=LULL)
    assert rammers.engines and rammers.pressing == yard.section("T11").at
