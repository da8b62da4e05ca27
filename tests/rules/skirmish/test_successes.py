"""Successes are drawn as if every soldier rolled."""

from collections import Counter
from math import comb

import pytest

from bot.core.dice import Dice
from bot.rules.skirmish.successes import GRAIN, draw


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
