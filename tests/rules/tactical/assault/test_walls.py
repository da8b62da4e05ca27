import pytest

from bot.core.checks import total
from bot.core.errors import Refusal
from bot.core.forces import Status, Temper
from bot.core.grid import Square
from bot.core.orders import Order
from bot.rules.tactical import attacks, morale
from bot.rules.tactical.assault import breaching, building, levels
from tests.rules.tactical.arena import RULES, order, soldier, terms
from tests.rules.tactical.assault.yard import Yard, crew, fit


def on_wall(yard, unit):
    return levels.perch(yard.forces.walls, unit) is not None


def refusal(yard, unit, do, at):
    return RULES.obstacle(yard.forces, unit, Order(do=do, square=Square.parse(at)))


@pytest.mark.parametrize(
    ("kind", "hp", "hardness", "bonus"),
    [
        ("small town", 200, 0, 1),
        ("large town", 300, 1, 1),
        ("small city", 450, 1, 2),
        ("large city", 720, 1, 3),
        ("metropolis", 1170, 1, 4),
    ],
)
def test_each_wall_has_its_figures_and_adds_a_tenth_of_its_height(kind, hp, hardness, bonus):
    yard = Yard(kind, gate="C11")
    section, guard, climber = yard.section("T11"), yard.guard(), yard.blue("T14")
    assert (section.hp, section.hardness, section.ac) == (hp, hardness, 3)
    assert yard.section("D12").hp == hp // 2
    climber.storming = True
    assert total(yard.blow(guard, climber).power) == 10 + bonus
    assert terms(yard.blow(climber, guard).power) == {"ladders": -5}


def test_a_card_stands_wholly_on_a_wall_or_wholly_off_it():
    yard = Yard(gate="C11")
    for at, facing in (("T12", "south"), ("T11", "east"), ("C11", "south")):
        with pytest.raises(Refusal, match="partly on a wall"):
            yard.red(at, facing=facing)


def test_defenders_on_foot_deploy_on_the_wall_and_everyone_else_on_their_own_side_of_it():
    yard = Yard()
    foot, riders, enemy = yard.red(None), yard.red(None, "Knights"), yard.blue(None)
    assert on_wall(yard, foot)
    assert riders.card.box[3] < 9 and enemy.card.box[1] > 11


def test_nobody_fights_across_a_wall_until_ladders_are_up():
    yard = Yard()
    guard, below = yard.guard(), order(yard.blue("T14"), "hold")
    yard.round()
    assert (guard.strength, below.strength, yard.forces.joined) == (200, 200, False)


def test_ladders_provoke_and_are_climbed_in_open_order():
    yard = Yard()
    guard, climber = yard.guard(), yard.blue("T14", soldier(fearless=True))
    order(climber, "attack", guard)
    yard.round(then=15)
    assert "take an attack of opportunity on Blue 2" in yard.told()
    assert climber.open_order
    # Two blows of 10 power, 2 for the wall and 1 for the sword, against one of 5 and 1.
    assert (climber.strength, guard.strength) == (200 - 26, 200 - 6)


def test_an_empty_wall_is_climbed_in_a_round_and_the_order_ends():
    yard = Yard()
    yard.guard("AJ3")
    climber = order(yard.blue("T14"), "storm", "T11")
    yard.round()
    assert str(climber.card.at) == "T11" and climber.open_order and not climber.order


def test_a_defender_who_touches_only_a_corner_does_not_stop_a_climb():
    yard = Yard()
    yard.guard("N11")
    climber = order(yard.blue("T14"), "storm", "T11")
    yard.round()
    assert on_wall(yard, climber)


def test_enemies_on_a_wall_fight_end_to_end_at_half_power():
    yard = Yard()
    guard, foot = yard.guard("N11"), yard.blue("T11", soldier(fearless=True))
    yard.round(then=15)
    assert (guard.strength, foot.strength) == (194, 194)


def test_the_captain_climbs_straight_ahead_where_the_wall_is_empty():
    yard = Yard()
    yard.guard("AJ3")
    climber = yard.blue("T14")
    yard.round()
    assert str(climber.card.at) == "T11"


def test_riders_cannot_storm():
    yard = Yard()
    guard, riders = yard.guard(), yard.blue("T20", "Knights")
    assert refusal(yard, riders, "storm", "M11") == "riders cannot climb a wall"
    assert yard.obstacle(riders, "attack", guard) == "riders cannot climb a wall"


def test_battlements_give_partial_cover_except_from_above():
    yard = Yard()
    guard = yard.guard()
    low, high = yard.blue("M20", "Archers"), fit(yard.blue("AA20", "Archers"), "small siege tower")
    assert terms(yard.shot(low, guard).check.target) == {"battlements": 2}
    assert terms(yard.shot(high, guard).check.target) == {}
    assert terms(morale.save_check(yard.board, guard, "reflex", 15).bonus) == {"battlements": 1}


def test_a_wall_hides_those_behind_it_and_a_breach_shows_them():
    yard = Yard()
    archers, behind = yard.blue("T20", "Archers"), yard.guard("T5")
    assert not attacks.can_shoot(yard.board, archers, archers.missiles[0], behind)
    yard.section("T11").set_hp(0)
    assert attacks.can_shoot(yard.board, archers, archers.missiles[0], behind)


def test_climbers_lose_open_orders_bonus_and_are_shot_without_the_melee_penalty():
    yard = Yard()
    yard.guard()
    archers, climber = yard.guard("AA11", "Archers"), yard.blue("T14")
    climber.storming = True
    climber.scatter()
    check = yard.shot(archers, climber).check
    assert total(check.target) == 15 and "into melee" not in terms(check.bonus)


@pytest.mark.parametrize(
    ("engine", "ours", "theirs", "provokes"),
    [("sambuca", 5, 12, False), ("small siege tower", 10, 10, False), ("ram", 5, 12, True)],
)
def test_what_an_engine_spares_those_who_climb(engine, ours, theirs, provokes):
    yard = Yard()
    guard, climber = yard.guard(), fit(yard.blue("T14", soldier(fearless=True)), engine)
    order(climber, "storm", "T11")
    yard.round(then=2)
    assert ("opportunity" in yard.told()) is provokes
    assert total(yard.blow(climber, guard).power) == ours
    assert total(yard.blow(guard, climber).power) == theirs


@pytest.mark.parametrize(("height", "bonus"), [(18, 2), (20, 0)])
def test_only_an_embankment_as_high_as_the_wall_cancels_its_bonus(height, bonus):
    yard = Yard()
    building.heap(yard.forces, Square.parse("R11"), height)
    guard, climber = yard.guard(), yard.blue("T14")
    climber.storming = True
    assert total(yard.blow(guard, climber).power) == 10 + bonus


def test_a_tower_stays_at_the_wall_for_the_next_unit():
    yard = Yard()
    yard.guard("AJ3")
    first = order(fit(yard.blue("T14"), "small siege tower"), "storm", "T11")
    yard.round()
    assert on_wall(yard, first) and not first.engines and not first.open_order
    yard.forces.remove(first)
    guard, second = yard.guard(), yard.blue("T14")
    second.storming = True
    assert total(yard.blow(second, guard).power) == 10


def test_shelters_and_their_pace():
    yard = Yard()
    archers = yard.guard("T11", "Archers")
    bow = archers.missiles[0]
    shed = fit(yard.blue("D20", "Archers"), "tortoise shed")
    sambuca = fit(yard.blue("L20"), "sambuca")
    small, beside_small = fit(yard.blue("T20"), "small siege tower"), yard.blue("T23")
    large, beside_large = fit(yard.blue("AB20"), "large siege tower"), yard.blue("AB23")
    third = yard.blue("AH20")
    board = yard.board
    assert not any(attacks.can_shoot(board, archers, bow, each) for each in (shed, sambuca))
    assert not attacks.can_shoot(board, shed, shed.missiles[0], archers)
    covered = [
        terms(yard.shot(archers, each).check.target).get("siege tower", 0)
        for each in (small, beside_small, large, beside_large, third)
    ]
    assert covered[:3] == [8, 0, 8] and sorted(covered[3:]) == [0, 8]
    assert (sambuca.pace, small.pace, large.pace) == (2, 1, 1)
    assert fit(yard.blue("D30"), "small siege tower", windlass=True).pace == 2
    assert yard.obstacle(small, "charge", archers) == "it cannot charge with engines"


def test_a_breach_drops_whoever_stands_on_it_for_16_and_cuts_the_battlements():
    yard = Yard()
    guard, neighbour = yard.guard(), yard.guard("J11")
    breaching.reduce(yard.play(), yard.section("R11"), 0)
    assert (guard.strength, neighbour.strength) == (184, 200)
    assert not on_wall(yard, guard) and guard.card.y < 9
    yard.section("N11").set_hp(0)
    assert "in the way" in yard.obstacle(neighbour, "steps", words="sidestep left 1")


def test_a_ram_adds_nine_strengths_less_hardness_and_opens_the_gate():
    yard = Yard(gate="T11")
    yard.guard("AJ3")
    ram = order(fit(yard.blue("T14", crew(cmb=4)), "ram"), "batter", "T11")
    yard.round(3, 4, 5, 6)
    assert "d20 3 +2 BAB +2 Strength -4 no proficiency = 3 vs AC 3" in yard.sums
    assert yard.section("U10").hp == 225 - (15 + 9 * 2 - 1)
    yard.until(lambda: not ram.order)
    assert "The gate at T11 bursts open!" in yard.turning


@pytest.mark.parametrize(("size", "fewest"), [("small", 8), ("medium", 4), ("large", 2)])
def test_a_ram_needs_enough_creatures(size, fewest):
    yard = Yard()
    assert breaching.ram(fit(yard.blue("D20", soldier(size=size), count=fewest), "ram"))
    with pytest.raises(Refusal, match="too few"):
        fit(yard.blue("T20", soldier(size=size), count=fewest - 1), "ram")


def test_swords_hack_at_a_gate_but_not_at_stone():
    yard = Yard(gate="T11")
    yard.guard("AJ3")
    foot = order(yard.blue("T14"), "batter", "T11")
    assert refusal(yard, foot, "batter", "M11") == "it needs a ram to harm stone"
    yard.round(20)
    assert yard.section("T11").hp == 225 - (10 + 1 - 1)


def test_a_held_breach_is_fought_over_at_half_power_and_an_empty_one_is_passed():
    yard = Yard()
    yard.section("T11").set_hp(0)
    guard, foot = yard.guard("T8"), order(yard.blue("T14", soldier(fearless=True)), "storm", "T11")
    yard.round(then=15)
    assert (guard.strength, foot.strength) == (194, 194)
    RULES.place(yard.forces, guard, Square.parse("AJ3"), None)
    yard.round()
    assert str(foot.card.at) == "T8" and foot.open_order and not foot.order


def test_defenders_take_the_stairs_and_their_own_gate():
    yard = Yard(gate="T11")
    order(yard.blue("D35"), "hold")
    foot = order(yard.red("J8"), "man wall", "J11")
    riders = order(yard.red("T5", "Knights"), "move", "T20")
    yard.until(lambda: not foot.order and not riders.order)
    assert (str(foot.card.at), str(riders.card.at)) == ("J11", "T20")
    assert yard.section("T11").hp == 225
    order(foot, "leave wall")
    yard.round()
    assert foot.card.y < 9 and not foot.order


def test_a_routing_unit_comes_down_and_runs_and_leaves_its_engines():
    yard = Yard()
    order(yard.blue("D35"), "hold")
    guard = fit(yard.red("T11"), "ballista")
    guard.become(Status.ROUTING)
    yard.until(lambda: guard.status is Status.FLED, rounds=4)
    assert [str(each.at) for each in yard.forces.parked] == ["T11"]


@pytest.mark.parametrize("queue", [None, "T14", "T8"])
def test_a_routing_unit_flees_back_through_a_narrow_breach(queue):
    yard = Yard()
    yard.section("T11").set_hp(0)
    yard.guard("AJ3")
    order(yard.blue(queue or "D35"), "hold")
    unit = yard.blue("H4")
    unit.become(Status.ROUTING)
    yard.until(lambda: unit.status is Status.FLED, rounds=12)
    assert "back through the wall at T11" in yard.told() and "trapped" not in yard.told()


@pytest.mark.parametrize("holder", ["T8", "T14"])
def test_an_enemy_at_either_mouth_of_the_breach_traps_it(holder):
    yard = Yard()
    yard.section("T11").set_hp(0)
    yard.guard(holder, count=200)
    order(yard.blue("D35"), "hold")
    unit = yard.blue("H4")
    unit.become(Status.ROUTING)
    yard.round()
    assert unit.trapped


@pytest.mark.parametrize(("side", "at", "escapes"), [("Red", "N20", True), ("Blue", "H4", False)])
def test_a_shut_gate_opens_only_for_its_own_routing_units(side, at, escapes):
    yard = Yard(gate="T11")
    yard.guard("AJ3")
    order(yard.blue("D35"), "hold")
    unit = yard.add(side, at)
    unit.become(Status.ROUTING)
    yard.until(lambda: unit.trapped or unit.status is Status.FLED, rounds=8)
    assert unit.trapped != escapes


def test_the_captain_batters_with_a_ram_and_plugs_the_gate():
    yard = Yard("small town", gate="T11")
    ram = fit(yard.blue("M22", crew(fearless=True)), "ram")
    reserve = yard.red("AD4", "Knights")
    yard.until(lambda: not yard.section("T11").hp)
    yard.until(lambda: ram.strength < ram.max_strength)
    assert str(reserve.card.at) == "T8"


@pytest.mark.parametrize(("temper", "sallies"), [(Temper.STEADY, False), (Temper.AGGRESSIVE, True)])
def test_only_an_aggressive_captain_leaves_the_walls(temper, sallies):
    yard = Yard(gate="T11")
    yard.forces.sides[1].temper = temper
    order(yard.blue("T30"), "hold")
    foot = yard.red("T5")
    for _ in range(8):
        yard.round(then=15)
    assert (foot.card.y > 11) is sallies


def test_the_captain_moves_along_the_wall_to_meet_ladders():
    yard = Yard()
    guard, foot = yard.red("AA11", soldier(fearless=True)), yard.blue("T21", soldier(speed=10))
    order(foot, "storm", "T11")
    yard.until(lambda: foot.storming)
    assert yard.board.opponents(foot) == [guard]
