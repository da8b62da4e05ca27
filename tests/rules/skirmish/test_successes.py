"""Successes are drawn as if every soldier rolled, and the odds are those of the resolver."""

from collections import Counter
from itertools import product
from math import comb, prod, sqrt
from statistics import fmean, pstdev

import pytest

from bot.core.dice import Dice
from bot.core.soldier import Mount, Weapon
from bot.rules.skirmish import round as turns
from bot.rules.skirmish.successes import GRAIN, draw, expectation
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


def test_the_chances_of_each_total_are_those_of_every_possible_roll():
    sword, bite = ((0, 0.5), (6, 0.45), (19, 0.05)), ((2, 0.3), (5, 0.7))
    exact = sum(
        prod(p for _, p in roll) * min(30, sum(damage for damage, _ in roll))
        for roll in product(*[sword] * 5, *[bite] * 3)
    )
    assert expectation([(5, sword), (3, bite)], lambda d: min(30, d)) == pytest.approx(exact)


@pytest.mark.parametrize("adv", [4, 400])
def test_the_chances_stay_sound_for_two_thousand(adv):
    groups = [(2000, ((0, 0.5), (adv, 0.45), (adv * 3 + 1, 0.05)))]
    assert expectation(groups, lambda _: 1) == pytest.approx(1)
    assert expectation(groups, float) == pytest.approx(2000 * (0.6 * adv + 0.05), rel=1e-5)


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
