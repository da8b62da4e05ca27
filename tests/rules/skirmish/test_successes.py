"""Successes are drawn as if every soldier rolled, and the odds are those of the resolver."""

from collections import Counter
from itertools import product
from math import comb, sqrt
from statistics import fmean, pstdev

import pytest

from bot.core.dice import Dice
from bot.core.soldier import Mount, Weapon
from bot.rules.skirmish import round as turns
from bot.rules.skirmish.spreads import spread_of
from bot.rules.skirmish.successes import GRAIN, draw
from tests.rules.skirmish.green import BOW, Green, caster, commander, mixed, soldier


@pytest.mark.parametrize(("rolls", "chance"), [(1, 0.05), (12, 0.5), (100, 0.95), (2000, 0.35)])
def test_each_count_of_successes_has_its_binomial_share_of_the_die(rolls, chance):
    faces, dice, drawn = 4000, Dice(), Counter()
    for face in range(faces):
        dice.supplied[GRAIN] = face * GRAIN // faces + GRAIN // faces // 2
        drawn[draw(dice, rolls, chance)] += 1
    ways = round(chance * 20)
    for hits, times in drawn.items():
        exact = comb(rolls, hits) * ways**hits * (20 - ways) ** (rolls - hits) / 20**rolls
        assert times / faces == pytest.approx(exact, abs=1.01 / faces)
    assert len(dice.rolls) == faces


def test_a_real_d20_says_how_lucky_the_draw_is():
    draws = [draw(Dice(), 100, 0.5, die) for die in range(1, 21)]
    assert draws == sorted(draws) and (draws[0], draws[-1]) == (40, 60)


@pytest.mark.parametrize(
    ("swords", "bites", "darts"), [(5, 3, 0), (4, 0, 0), (3, 2, 2), (49, 2, 0)]
)
def test_the_chances_of_each_total_are_those_of_every_possible_roll(swords, bites, darts):
    sword, bite = ((0, 0.5), (6, 0.45), (19, 0.05)), ((2, 0.3), (5, 0.7))
    dart = (0, 0.6), (3, 0.4), (9, 0)
    chances = {0: 1}
    for action in [sword] * swords + [bite] * bites + [dart] * darts:
        before, chances = chances, Counter()
        for (total, p), (damage, q) in product(before.items(), action):
            chances[total + damage] += p * q
    spread = spread_of((swords, sword), (bites, bite), (darts, dart), (0, bite))
    for mark in range(max(chances) + 5):
        beyond = sum(p for damage, p in chances.items() if damage >= mark)
        assert spread.at_least(mark) == pytest.approx(beyond, abs=1e-10)
        capped = sum(p * min(mark, damage) for damage, p in chances.items())
        assert spread.mean_up_to(mark) == pytest.approx(capped, abs=1e-9)


@pytest.mark.parametrize("failures", [0, 950, 1000, 1001, 1040, 2000])
def test_the_chances_are_exact_when_damage_varies_by_thousands(failures):
    """Of 2,000 victims, each takes 201 on a save and 403 otherwise, at even odds."""
    spread, mark = spread_of((2000, ((201, 0.5), (403, 0.5)))), 2000 * 201 + 202 * failures
    chances = {2000 * 201 + 202 * n: comb(2000, n) / 2**2000 for n in range(2001)}
    beyond = sum(p for damage, p in chances.items() if damage >= mark)
    assert spread.at_least(mark) == pytest.approx(beyond, abs=1e-8)
    capped = sum(p * min(mark, damage) for damage, p in chances.items())
    assert spread.mean_up_to(mark) == pytest.approx(capped, abs=1e-3)


def test_damage_that_is_certain():
    assert (spread_of().at_least(1), spread_of().mean_up_to(5)) == (0, 0)
    sure = spread_of((10, ((0, 0), (3, 1))))
    assert [sure.at_least(each) for each in (30, 31)] == pytest.approx([1, 0])
    assert sure.mean_up_to(25) == pytest.approx(25)


def test_the_odds_of_twelve_swords():
    green = Green()
    odds = green.odds(*green.melee())
    assert (odds.hit, odds.rout) == (0.5, 0)
    assert odds.damage == pytest.approx(12 * (0.5 * 6 + 0.05 * 0.5 * 6))


LANCERS = soldier(
    mount=Mount(name="horse", speed=50, strength=18, damage="1d6+2"),
    feats=["Spirited Charge", "Power Attack"],
    weapons=[Weapon(name="lance", attack=[6], damage="1d8+2", traits=["lance", "reach"])],
)
ARCHERS = soldier(weapons=[BOW], feats=["Rapid Shot"])


@pytest.mark.parametrize(
    ("ours", "count", "do", "theirs", "left"),
    [
        (soldier(), 100, "attack", soldier(), 585),
        (LANCERS, 50, "charge", soldier(damage_reduction=3), 780),
        (ARCHERS, 100, "shoot", mixed(70, 30, ac=19, damage_reduction=2), 570),
        (caster("fireball", caster_level=6), 3, "cast fireball", soldier(), 520),
    ],
)
def test_the_odds_are_those_of_the_resolver(ours, count, do, theirs, left):
    green = Green()
    unit, target = (green.melee if do == "attack" else green.apart)(ours, theirs, count)
    target.strength, target.leader = left, commander("hold the line")
    green.order(unit, do, target)
    odds, tries, dealt, broke = green.odds(unit, target, do), 400, [], 0
    start, dice = green.forces, Dice(1)
    for _ in range(tries):
        green.forces = start.model_copy(deep=True)
        mine, struck = green.forces.units
        turns.take_turn(green.play(dice), mine)
        dealt.append(left - struck.strength)
        broke += not struck.fights
    assert 0.1 < odds.rout < 0.9
    assert fmean(dealt) == pytest.approx(odds.damage, abs=4 * pstdev(dealt) / sqrt(tries))
    assert broke / tries == pytest.approx(odds.rout, abs=4 * sqrt(0.25 / tries))


def test_the_odds_count_on_a_charge_only_as_far_as_one_can_run():
    """A horse of 50 ft charges 10 squares, and needs a run of 2."""
    ways = {}
    for row in range(2, 24):
        green = Green()
        unit = green.add("South", "P30", LANCERS, 50)
        target = green.add("North", f"P{row}")
        ways[unit.card.gap(target.card) - 1] = green.odds(unit, target, "charge").basis
    assert {10, 11, 13} <= ways.keys()
    for run, basis in ways.items():
        assert ("charging its front" in basis) == (2 <= run <= 10), (run, basis)
