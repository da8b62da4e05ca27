import pytest

from bot.core.checks import total
from bot.core.dice import Dice
from bot.core.effects import Effect
from bot.core.grid import Square
from bot.core.orders import Order
from bot.rules.tactical import leaders
from bot.rules.tactical.assault import artillery, display
from bot.rules.tactical.formations import Formation
from tests.rules.tactical.arena import RULES, Arena, order, soldier, terms
from tests.rules.tactical.assault.yard import Yard, crew, fit

HIT, MISS = 20, 2


def battery(kind="heavy catapult", count=4, at="T35", arena=None, **made):
    """A lone engine with its crew, 140 ft from a Red unit that covers R19 to W21."""
    arena = arena or Arena()
    return arena, fit(arena.blue(at, crew(), count=count), kind, **made), arena.post("T20")


def lost(unit):
    return unit.max_strength - unit.strength


@pytest.mark.parametrize(
    ("kind", "close", "wedge", "loose"),
    [
        ("heavy catapult", 6, 3, 1),
        ("light catapult", 4, 2, 1),
        ("ballista", 4, 2, 1),
        ("trebuchet", 8, 4, 2),
    ],
)
def test_listed_damage_is_doubled_in_close_order_and_halved_in_open(kind, close, wedge, loose):
    dealt = []
    for formation in (Formation.CLOSE, Formation.WEDGE, Formation.OPEN):
        arena, _, target = battery(kind, at="T37")
        target.form(formation)
        target.ac = 10
        arena.round(18)
        dealt.append(lost(target))
    assert dealt == [close, wedge, loose]


def test_the_crew_chief_rolls_bab_intelligence_and_range_against_15():
    arena, unit, _ = battery("light catapult", at="T38", masterwork=True)
    check = artillery.lob_check(arena.board, unit, unit.engines[0], Square.parse("T20"))
    assert terms(check.bonus) == {"BAB": 2, "engine": 1, "range": -2, "Intelligence": 1} | {
        "successive shots": 0,
        "observer": 0,
    }
    assert total(check.target) == 15


@pytest.mark.parametrize(("d8", "square"), [(1, "T23"), (2, "Q23"), (3, "Q20"), (5, "T17")])
def test_a_miss_scatters_clockwise_from_the_way_back(d8, square):
    arena, _, _ = battery()
    arena.round(MISS, d8, 3)
    assert f"the stone falls on {square}" in arena.told()


def test_a_miss_goes_1d4_for_each_increment_and_hits_whoever_is_there():
    arena, _, target = battery("light catapult", at="T38")
    friend = order(arena.blue("T27", soldier(fearless=True)), "hold")
    arena.round(MISS, 1, 3, 4)
    assert (lost(friend), lost(target)) == (4, 0)


def test_seen_misses_add_2_up_to_10():
    arena, unit, _ = battery()
    engine, bonuses = unit.engines[0], []
    for _ in range(6):
        engine.loading = 3
        arena.round(1, 5, 4)
        check = artillery.lob_check(arena.board, unit, engine, engine.aim)
        bonuses.append(terms(check.bonus)["successive shots"])
    assert bonuses == [2, 4, 6, 8, 10, 10]


@pytest.mark.parametrize(("observer", "bonus"), [(False, 0), (True, 1)])
def test_shooting_blind_costs_6_and_an_observer_adds_1_a_miss(observer, bonus):
    yard = Yard()
    unit = order(fit(yard.blue("T25", crew(), count=4), "heavy catapult"), "bombard", "T4")
    yard.guard("AJ3")
    if observer:
        order(yard.blue("D11"), "hold")
    yard.round(MISS, 5, 1, 1)
    found = terms(artillery.lob_check(yard.board, unit, unit.engines[0], Square(19, 3)).bonus)
    assert (found["no line of sight"], found["observer"], found["successive shots"]) == (
        -6,
        bonus,
        0,
    )


def test_after_a_hit_it_reloads_by_three_checks_and_hits_again_without_a_roll():
    arena, unit, target = battery()
    arena.round(HIT)
    # Two aid, one winches and one latches: the crew of four has no hand left to load.
    arena.round(9, 8, 12, 10)
    assert "d20 12 +1 Strength +2 aid of 1 = 15 vs DC 15" in arena.sums
    assert (unit.engines[0].loading, lost(target)) == (2, 6)
    arena.round(9)
    assert lost(target) == 6
    arena.round(10)
    assert lost(target) == 12


@pytest.mark.parametrize(("kind", "crew_of"), [("heavy catapult", 4), ("light catapult", 2)])
def test_its_usual_crew_takes_a_round_to_aim_anew_and_must_find_the_range_again(kind, crew_of):
    arena, unit, _ = battery(kind, crew_of)
    arena.round(HIT)
    unit.engines[0].loading = 3
    order(unit, "bombard", "C25")
    arena.round()
    assert "at C25" not in arena.told()
    arena.round(MISS, 1, then=1)
    assert "at C25: the stone falls" in arena.told() and not unit.engines[0].ranged_in


@pytest.mark.parametrize(("size", "shots"), [("medium", 2), ("large", 3)])
def test_one_soldier_takes_two_rounds_to_reload_a_ballista_unless_large(size, shots):
    arena = Arena()
    fit(arena.blue("T30", crew(size=size), count=1), "ballista")
    target = arena.post("T20")
    for _ in range(6):
        arena.round(then=15)
    assert lost(target) == 4 * shots


def test_a_ballista_threatens_on_19():
    arena, _, target = battery("ballista", at="T30")
    arena.round(19)
    assert lost(target) == 8


@pytest.mark.parametrize(("kind", "least"), [("heavy catapult", 10), ("trebuchet", 15)])
def test_minimum_range(kind, least):
    arena, unit, _ = battery(kind)
    near, far = (Order(do="bombard", square=Square(19, 34 - each)) for each in (least - 1, least))
    assert f"nearer than {least}0 ft" in RULES.obstacle(arena.forces, unit, near)
    assert RULES.obstacle(arena.forces, unit, far) is None


def test_an_enchanted_stone_rolls_its_dice_at_a_wall_less_hardness():
    yard = Yard()
    yard.guard("AJ3")
    unit = fit(
        yard.blue("T25", crew(), count=4), "heavy catapult", enhancement=1, quality="flaming"
    )
    order(unit, "bombard", "T11")
    yard.round(HIT, then=4)
    assert yard.section("T11").hp == 450 - (24 + 4 + 1 - 1)


@pytest.mark.parametrize(
    ("quality", "body", "listed"),
    [
        # 4d6 + 1 averages 15 and is +2. With 1d6 it is 18 and +2, and with half as much again +3.
        ("flaming", {}, 2),
        ("flaming", {"vulnerabilities": ["fire"]}, 3),
        ("frost", {"vulnerabilities": ["fire"]}, 2),
    ],
)
def test_energy_counts_half_as_much_again_against_the_vulnerable(quality, body, listed):
    arena = Arena()
    fit(arena.blue("T35", crew(), count=4), "light catapult", enhancement=1, quality=quality)
    target = order(arena.red("T20", soldier(fearless=True, **body)), "hold")
    arena.round(HIT)
    assert lost(target) == 2 * listed


@pytest.mark.parametrize(("immunities", "listed"), [([], 3), (["electricity"], 2)])
def test_energy_adds_nothing_against_the_immune(immunities, listed):
    arena = Arena()
    # 4d6 + 2 averages 16, and 19 with the 1d6.
    fit(arena.blue("T35", crew(), count=4), "light catapult", enhancement=2, quality="shock")
    target = order(arena.red("T20", soldier(fearless=True, immunities=immunities)), "hold")
    arena.round(HIT)
    assert lost(target) == 2 * listed


@pytest.mark.parametrize(
    ("kind", "dice"), [("tortoise shed", 7), ("sambuca", 6), ("small siege tower", 6)]
)
def test_towers_and_sambucas_are_fireproof(kind, dice):
    arena, _, target = battery(enhancement=1, quality="flaming")
    fit(target, kind)
    arena.round(HIT, then=3)
    assert target.engines[0].hp == 80 - (3 * dice + 1 - 5)


@pytest.mark.parametrize(("kind", "shoots"), [("ballista", False), ("heavy catapult", True)])
def test_a_ballista_cannot_shoot_through_a_unit(kind, shoots):
    arena, unit, target = battery(kind)
    order(arena.blue("T29"), "hold")
    assert ("through another unit" in (arena.obstacle(unit, "shoot", target) or "")) != shoots
    arena.round(HIT)
    assert bool(lost(target)) == shoots


def test_a_ballista_measures_its_range_to_the_nearest_square():
    arena, unit, target = battery("ballista", at="T33")
    shot = artillery.attack(arena.board, unit, unit.engines[0], target)
    assert (unit.card.gap(target.card), terms(shot.check.bonus)["range"]) == (12, 0)


def test_nothing_shoots_out_of_a_shed_or_into_it():
    arena, unit, target = battery()
    archers = arena.blue("J30", "Archers")
    fit(target, "tortoise shed")
    assert "try “wreck engines”" in arena.obstacle(archers, "shoot", target)
    for each in (unit, archers):
        fit(each, "tortoise shed")
        assert "from under a tortoise shed" in arena.obstacle(each, "shoot", target)
    arena.round(then=HIT)
    assert target.engines[0].hp == 80


def test_the_reach_of_a_catapult_starts_at_its_least_range():
    arena, unit, target = battery()
    reach = RULES.reach(arena.forces, unit)
    rows = [
        sorted(at.y + 1 for at in zone if at.x == 19) for zone in (reach.short_range, reach.range)
    ]
    assert rows == [list(range(15, 26)), list(range(1, 26))]
    assert reach.targets == {target.number}


def test_badges_keep_off_a_neighbouring_card():
    arena = Arena()
    fit(arena.blue("T20"), "ram", "tortoise shed")
    neighbour = arena.blue("Z20")
    left, _, _, bottom = neighbour.card.box
    badges = [each.at for each in display.works(arena.forces).machines]
    assert len(set(badges)) == 2
    assert all(x + 1 <= left or y - 1 >= bottom + 1 for x, y in badges)


def test_damage_from_an_engine_calls_for_morale():
    arena = Arena()
    fit(arena.blue("T35", crew(), count=4), "heavy catapult")
    target = order(arena.red("T20"), "hold")
    arena.round(HIT, 1)
    assert target.routing and "after a hit from a heavy catapult" in arena.turning


def test_a_stone_strikes_a_shed_and_not_the_troops_in_it():
    arena, _, target = battery()
    fit(target, "tortoise shed")
    arena.round(HIT, then=3)
    assert (lost(target), target.engines[0].hp) == (0, 80 - (18 - 5))


@pytest.mark.parametrize(("armor", "hp"), [(None, 74), ("full plate", 80)])
def test_troops_hack_at_an_engine_against_its_ac_and_hardness(armor, hp):
    arena = Arena()
    target = fit(arena.post("T17"), "ram", armor=armor)
    order(arena.blue("T20"), "wreck engines", target)
    arena.round(5)
    assert (target.engines[0].hp, lost(target)) == (hp, 0)


def test_archers_wreck_a_shed_that_they_cannot_shoot_through():
    arena = Arena()
    target, archers = fit(arena.post("T17"), "tortoise shed"), arena.blue("T25", "Archers")
    arena.until(lambda: not target.engines)
    assert "smashed to kindling" in arena.told() and not lost(target)
    assert archers.missiles[0].ammunition < archers.missiles[0].full_ammunition


def test_disabling_takes_2d4_rounds_and_a_check_of_20():
    arena = Arena()
    target = fit(arena.post("T17"), "ballista")
    unit = order(arena.blue("T20", crew()), "disable engines", target)
    arena.round(1, 2)
    arena.round()
    assert target.artillery
    arena.round(15)
    assert "d20 15 +5 Disable Device = 20 vs DC 20" in arena.sums
    assert not target.artillery and not unit.order


def test_an_engine_can_be_left_and_taken():
    arena, unit, target = battery()
    assert "leave them first" in arena.obstacle(unit, "attack", target)
    assert "have no working engines" in arena.obstacle(unit, "disable engines", target)
    order(unit, "leave engines")
    arena.round()
    other = order(arena.blue("J35"), "take engine", "T35")
    order(unit, "hold")
    arena.until(lambda: other.engines)
    assert not unit.engines and not arena.forces.parked


def test_reinforcements_bring_no_copy_of_an_engine():
    arena, unit, _ = battery()
    RULES.affect(arena.forces, Dice(0), arena.report, unit, Effect.REINFORCE)
    assert [len(each.engines) for each in arena.forces.units] == [1, 0, 0]


def test_the_odds_are_those_of_the_rolls():
    arena, unit, target = battery()
    odds = RULES.odds(arena.forces, unit, target, "shoot")
    # Of the 32 ways to miss T20, 11 fall within R19 to W21.
    lands = 0.45 + 0.55 * 11 / 32
    assert (odds.hit, odds.damage) == pytest.approx((lands, lands * 6))
    yard = Yard(gate="T11")
    ram, guard = fit(yard.blue("T20", crew()), "ram"), yard.guard("J11")
    line = RULES.in_brief(yard.forces, ram, Order(do="batter", square=Square.parse("T11")))
    assert line == "85% to hit · 18.5 damage a hit · 225 hp left"
    climbing = RULES.odds(yard.forces, yard.blue("J20"), guard, "attack")
    assert climbing.damage == pytest.approx(0.5 * 6 + 0.05 * 7)


@pytest.mark.parametrize(("strength", "damage", "rout"), [(13, 12, 0.75), (12, 12, 1), (11, 11, 1)])
def test_the_odds_count_a_crushing_blow_and_a_wiping_out(strength, damage, rout):
    arena = Arena()
    unit = fit(arena.blue("T35", crew(), count=8), "heavy catapult", "heavy catapult")
    target = arena.red("T20")
    target.strength = strength
    for engine in unit.engines:
        engine.aim, engine.ranged_in = target.card.at, True
    target.discipline += leaders.morale_check(arena.board, target).needed - 11
    odds = RULES.odds(arena.forces, unit, target, "shoot")
    assert (odds.hit, odds.damage, odds.rout) == pytest.approx((1, damage, rout))


def test_a_miss_may_still_strike_the_section_that_was_aimed_at():
    yard = Yard()
    unit = fit(yard.blue("T25", crew(), count=4), "heavy catapult")
    line = RULES.in_brief(yard.forces, unit, Order(do="bombard", square=Square.parse("T11")))
    # 45% hit, and 2 of the 32 misses fall on T10 or T12.
    assert line == "48% to hit · 20.0 damage a hit · 450 hp left"
