import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core import names
from bot.core.checks import Check, Modifier
from bot.core.errors import Refusal
from bot.core.grid import Facing, Square, distance


@pytest.mark.parametrize(
    ("typed", "among", "found"),
    [
        ("Dan", ["Daniel", "Dan"], "Dan"),
        ("archers 1", ["Archers 10", "Archers 1"], "Archers 1"),
        ("king’s guard", ["King's Guard"], "King's Guard"),
        ("elan", ["Élan"], "Élan"),
        ("men at", ["Men-at-Arms", "Levy"], "Men-at-Arms"),
        ("axes", ["Orc Spears", "Orc Axes"], "Orc Axes"),
    ],
)
def test_names_match_as_people_type_them(typed, among, found):
    assert names.find(typed, among, "unit") == found


def test_an_unclear_name_lists_the_candidates():
    with pytest.raises(Refusal, match="Orc Spears or Orc Axes"):
        names.find("orc", ["Orc Spears", "Orc Axes", "Levy"], "unit")


def test_a_misspelt_name_gets_a_suggestion_and_no_guess():
    with pytest.raises(Refusal, match=r"Try Knights\."):
        names.find("Knigths", ["Knights", "Levy"], "unit")


@pytest.mark.parametrize(
    ("typed", "square"), [("A1", (0, 0)), ("m14", (12, 13)), ("M 14", (12, 13)), ("aa3", (26, 2))]
)
def test_squares(typed, square):
    assert Square.parse(typed) == square


@settings(derandomize=True)
@given(st.integers(0, 399), st.integers(0, 399))
def test_every_square_reads_back_from_its_name(x, y):
    assert Square.parse(str(Square(x, y))) == (x, y)


@pytest.mark.parametrize("typed", ["NE", "north east", "North-East"])
def test_facings(typed):
    assert Facing.parse(typed) is Facing.NORTHEAST


def test_diagonals_count_one_two_one():
    assert [distance((0, 0), (n, n)) for n in range(1, 5)] == [1, 3, 4, 6]


def test_the_sum_and_the_odds_come_from_the_same_modifiers():
    check = Check([Modifier(6), Modifier(2, "charge")], "AC", [Modifier(20), Modifier(-2, "flank")])
    assert check.describe(14) == "d20 14 +6 +2 charge = 22 vs AC 18 (20 -2 flank)"
    assert check.chance == 11 / 20


@pytest.mark.parametrize(("bonus", "chance"), [(50, 0.95), (-50, 0.05)])
def test_a_one_fails_and_a_twenty_succeeds(bonus, chance):
    assert Check([Modifier(bonus)], "DC", [Modifier(15)]).chance == chance
