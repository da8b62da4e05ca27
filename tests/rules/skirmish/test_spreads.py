"""The chances of a total of damage are exact, for few actions and for many."""

from collections import Counter
from itertools import product
from math import comb

import pytest

from bot.rules.skirmish.spreads import spread_of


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
