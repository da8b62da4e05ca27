import pytest

from bot.core.errors import Refusal
from bot.rules.spotlight.checks import Grade, Method, grade, make_save, tally
from bot.rules.spotlight.entries import Save
from bot.rules.spotlight.heroes import Hero, read_modifiers

DEX = Save(attribute="Dex")


@pytest.mark.parametrize(
    ("die", "attribute", "expected"),
    [
        (5, 11, "great success"),
        (6, 11, "success"),
        (11, 11, "success"),
        (12, 11, "failure"),
        (15, 10, "failure"),
        (16, 10, "terrible failure"),
        (20, 25, "terrible failure"),
    ],
)
def test_a_check_is_graded_against_the_attribute(die, attribute, expected):
    assert str(grade(die, attribute, die)) == expected


@pytest.mark.parametrize(("level", "luck"), [(None, None), (1, 11), (2, 11), (3, 12), (9, 15)])
def test_luck_starts_at_ten_and_half_the_level(level, luck):
    assert Hero(name="Mira", level=level).current_luck == luck


@pytest.mark.parametrize(
    ("luck", "die", "passed", "left"),
    [(12, 14, True, 11), (12, 15, False, 12), (5, 7, True, 5), (25, 20, False, 25)],
)
def test_a_luck_save_adds_the_modifier_and_a_success_costs_one(luck, die, passed, left):
    hero = Hero(name="Mira", luck=luck, modifiers={"Dex": 2, "Con": 9})
    assert (make_save(hero, DEX, die, None).passed, hero.luck) == (passed, left)


def test_a_death_save_uses_the_better_of_con_and_will():
    hero = Hero(name="Mira", luck=3, modifiers={"Con": -1, "Will": 2})
    assert [make_save(hero, Save(death=True), die, None).passed for die in (12, 13)] == [
        True,
        False,
    ]


def test_a_d20_save_must_reach_the_dc_and_costs_no_luck():
    hero = Hero(name="Mira", luck=12, modifiers={"Dex": 3})
    assert [make_save(hero, DEX, die, 13).passed for die in (9, 10)] == [False, True]
    assert hero.luck == 12


@pytest.mark.parametrize("dc", [None, 13])
def test_a_save_that_needs_a_missing_figure_is_not_guessed(dc):
    assert make_save(Hero(name="Mira"), DEX, 9, dc).passed is None


@pytest.mark.parametrize(
    ("method", "heroes", "grades", "passed"),
    [
        (Method.GROUP_CHECK, 4, [1, 1, -1], None),
        (Method.GROUP_CHECK, 4, [2, 2, -1, -1], False),
        (Method.GROUP_CHECK, 4, [1, 1, -2, 1], True),
        (Method.GROUP_CHECK, 3, [1, 1], True),
        (Method.MONTAGE, 3, [2, 2, 1, -2], None),
        (Method.MONTAGE, 3, [2, 2, 1, -2, 1], True),
        (Method.MONTAGE, 3, [-2, -1], False),
        (Method.HARD_MONTAGE, 3, [-2], False),
        (Method.DIRE_MONTAGE, 3, [2, 2, -1], False),
    ],
)
def test_tallies(method, heroes, grades, passed):
    assert tally(method, [Grade(each) for each in grades], heroes).passed is passed


def test_modifiers_are_read_as_people_type_them():
    assert read_modifiers("reflex: 5; Fort −1,wis+2") == {"Dex": 5, "Con": -1, "Will": 2}
    for typed in ("Dex", "Dex +200", "Smell +1"):
        with pytest.raises(Refusal):
            read_modifiers(typed)
