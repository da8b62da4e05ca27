from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from bot.rules.spotlight.bones import Odds, Rank, consult
from tests.loaded import Loaded


def chances(odds):
    """Cast every way that the Hammer, the Twins and a reroll can fall."""
    answers = Counter(
        consult(Loaded(hammer, first, second, 1, reroll), odds).answer
        for hammer, first, second, reroll in product(range(1, 7), repeat=4)
    )
    return {answer: Fraction(count, 6**4) for answer, count in answers.items()}


def test_even_odds():
    strengths = {1: Fraction(1, 3), 2: Fraction(1, 9), 3: Fraction(1, 18)}
    assert chances(Odds.EVEN) == {sign * n: p for n, p in strengths.items() for sign in (1, -1)}


@pytest.mark.parametrize(
    ("odds", "yes"), [(Odds.LIKELY, Fraction(79, 108)), (Odds.UNLIKELY, Fraction(29, 108))]
)
def test_uneven_odds(odds, yes):
    assert sum(chance for answer, chance in chances(odds).items() if answer > 0) == yes


@pytest.mark.parametrize(
    ("faces", "odds", "dice", "verdict"),
    [
        ([2, 3, 1, 1], Odds.EVEN, "[2 Yes], Twins [3 No, 1 blank]", "Yes"),
        ([2, 4, 1, 2], Odds.LIKELY, "[2 Yes], Twins [4 Yes, 1 blank]", "strong Yes"),
        ([1, 3, 5, 1, 3], Odds.LIKELY, "[1 rerolled to 3 No], Twins [3 No, 5 No]", "extreme No"),
        ([1, 4, 6, 1, 2], Odds.UNLIKELY, "[1 No], Twins [4 rerolled to 2 blank, 6 Yes]", "No"),
    ],
)
def test_one_die_against_the_odds_is_rerolled_the_hammer_first(faces, odds, dice, verdict):
    assert str(consult(Loaded(*faces), odds)) == f"Hammer {dice}, Fortune [{faces[3]}] = {verdict}"


def test_the_fortune_die():
    readings = [consult(Loaded(2, 1, 1, face)) for face in range(1, 7)]
    assert [reading.fortune for reading in readings] == [0, 0, -1, 1, -1, 1]
    assert str(readings[2]).endswith("= Yes, with Misfortune (a complication)")


@pytest.mark.parametrize(
    ("faces", "rank"),
    [
        ((1, 3, 3), Rank.ORDINARY),
        ((1, 4, 1), Rank.ORDINARY),
        ((1, 4, 4), Rank.HEAVY),
        ((2, 4, 1), Rank.BOSS),
        ((2, 4, 4), Rank.BOSS),
    ],
)
def test_heavy_or_boss(faces, rank):
    assert consult(Loaded(*faces, 1)).rank is rank
