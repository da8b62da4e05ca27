import pytest

from bot.core.errors import Refusal
from bot.core.ruleset import Recruit
from bot.core.soldier import Background, Size
from bot.rules.squares.sizes import card_for
from bot.rules.tactical.arms import damage_bonus
from bot.rules.tactical.design import derive, discipline
from tests.rules.tactical.arena import TROOPS, soldier


def unit(troop, count=None):
    return derive(Recruit(troop, "Unit", "Blue", count))


@pytest.mark.parametrize(
    ("average", "bonus"), [(3, 0), (4, 1), (9, 1), (14, 2), (17, 2), (35, 4), (145, 17), (900, 17)]
)
def test_average_damage_bonus(average, bonus):
    assert damage_bonus(average) == bonus


@pytest.mark.parametrize(
    ("hit_dice", "count", "figures"),
    [(6, 100, (60, 600, 10)), (1, 1000, (10, 1000, 100)), (7, 25, (70, 175, 3))],
)
def test_mass_strength_and_power(hit_dice, count, figures):
    made = unit(soldier(hit_dice=hit_dice), count)
    assert (made.mass, made.strength, made.power) == figures


def test_the_count_rounds_up_after_losses():
    warriors = unit(soldier(hit_dice=2), 100)
    warriors.strength -= 57
    assert (warriors.strength, warriors.count) == (143, 72)


@pytest.mark.parametrize(
    ("name", "figures", "arms"),
    [
        ("Archers", (100, 13, 3, 13, 4, 1, 0, 3), [(3, 1), (2, 1)]),
        ("Light Infantry", (100, 16, 3, 13, 4, 1, 0, 3), [(3, 1), (3, 1)]),
        ("Men-at-Arms", (300, 20, 5, 16, 5, 1, 1, 2), [(5, 1), (5, 1)]),
        ("Knights", (400, 21, 9, 19, 6, 1, 1, 5), [(6, 2), (6, 2)]),
    ],
)
def test_the_sample_troops_match_the_book(name, figures, arms):
    u = unit(TROOPS[name], 100)
    assert (u.strength, u.ac, u.cmb, u.cmd, u.fortitude, u.reflex, u.will, u.speed) == figures
    assert [(arm.attack[0], arm.damage) for arm in u.arms] == arms
    assert u.power == 10


def test_a_unit_fills_one_card_unless_told_otherwise():
    assert [unit(TROOPS[name]).count for name in ("Archers", "Knights")] == [100, 50]


@pytest.mark.parametrize(
    ("size", "mounted", "ranges"),
    [
        (Size.SMALL, False, [(6, 33), (34, 66), (67, 100)]),
        (Size.MEDIUM, False, [(6, 33), (34, 66), (67, 100)]),
        (Size.MEDIUM, True, [(6, 16), (17, 33), (34, 50)]),
        (Size.LARGE, False, [(6, 16), (17, 33), (34, 50)]),
        (Size.HUGE, False, [(6, 8), (9, 16), (17, 25)]),
        (Size.GARGANTUAN, False, [(2, 4), (5, 7), (8, 10)]),
        (Size.COLOSSAL, False, [(2, 2), (3, 3), (4, 5)]),
    ],
)
def test_card_sizes(size, mounted, ranges):
    assert card_for(ranges[0][0] - 1, size, mounted).miniature
    for counts, measures in zip(ranges, [(2, 3), (3, 4), (3, 6)], strict=True):
        cards = [card_for(count, size, mounted) for count in counts]
        assert {(card.depth, card.width) for card in cards} == {measures}


def test_large_units_merge_cards():
    pair, ten = (card_for(count, Size.MEDIUM, False) for count in (200, 1000))
    assert (pair.depth, pair.width) == (3, 12)
    assert ten.depth * ten.width == 10 * 18


@pytest.mark.parametrize("count", [0, -1, 5001])
def test_an_impossible_count_is_refused(count):
    with pytest.raises(Refusal, match="1 to 5,000 soldiers"):
        unit(soldier(), count)


@pytest.mark.parametrize(
    ("background", "bonus"),
    [
        (Background(calling="barbarian", people="barbaric", alignment="chaotic"), -3),
        (Background(calling="fighter", people="militaristic", alignment="lawful"), 3),
        (Background(months_trained=11), 2),
        (Background(months_trained=40, battles=2), 5),
    ],
)
def test_discipline(background, bonus):
    assert discipline(background) == bonus


def test_two_handed_weapons_start_in_open_order_unless_they_are_polearms():
    assert unit(TROOPS["Orcs"]).open_order
    assert not unit(TROOPS["Pikemen"]).open_order


def test_intelligence_under_five_makes_a_mob():
    assert [unit(soldier(intelligence=score)).mob for score in (4, 5)] == [True, False]
