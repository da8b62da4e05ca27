"""Bombardment, repair and the reckoning of both."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.errors import Refusal
from bot.library.troops import troops
from bot.rules.domain import figures
from bot.rules.fortifications.engines import Engine
from bot.rules.siege import masonry, reckoning
from bot.rules.siege.army import GATE
from tests.rules.siege.camp import DEAD, DWARVES, FOOT, do, order, siege, wait

TWO = ("trebuchet", "trebuchet")


def hp(state, place=2):
    return sorted(masonry.hit_points(state.front, place))


def test_two_trebuchets_do_720_and_breach_a_small_city_in_the_eighth_hour():
    state = siege(engines=TWO)
    story = wait(state)
    assert "720 damage" in story and "Stretch 2 is breached in hour 8 of the day" in story
    assert hp(state) == [0, 180, 450, 450, 450, 450]
    line = reckoning.reckon(6000, [Engine(kind=kind) for kind in TWO])["Breaching"]
    assert line == "720 damage in a 12-hour day against 450 hp: a breach in hour 8 of day 1."


@pytest.mark.parametrize(
    ("kind", "wood", "stone"),
    [
        ("heavy catapult", 30, 20),
        ("trebuchet", 40, 30),
        ("light catapult", 20, 10),
        ("ballista", 20, 10),
        ("ram", 0, 0),
    ],
)
def test_each_engine_does_its_hourly_damage_for_twelve_hours(kind, wood, stone):
    for population, whole, hourly in ((1500, 200, wood), (30_000, 1170, stone)):
        state = siege(population, [kind])
        wait(state)
        assert 6 * whole - sum(hp(state)) == 12 * hourly


def test_each_unit_repairs_twenty_times_its_power_even_at_a_breach():
    state = siege(engines=TWO, inside=[FOOT, FOOT])
    wait(state)
    order(state, "cease fire")
    assert "repairs 400" in wait(state)
    assert hp(state)[:2] == [200, 380]


def test_each_unit_repairs_one_section_a_night_even_if_it_digs_by_day():
    state = siege(inside=[FOOT, FOOT])
    wait(state)
    state.front.sections[:3] = [400, 400, 400]
    order(state, "dig a countermine", 5)
    wait(state)
    assert hp(state, 1)[:3] == [400, 450, 450]


def test_the_garrison_can_repair_the_gate_first():
    state = siege(engines=["trebuchet"], inside=[FOOT])
    order(state, "bombard", GATE)
    assert "The gate is broken in hour 8" in wait(state)  # 225 hp at 30 an hour
    state.front.sections[0] = 0
    order(state, "cease fire")
    order(state, "repair first", GATE)
    wait(state)
    assert (state.front.gate, state.front.sections[0]) == (200, 0)


def test_only_crews_with_darkvision_shoot_through_the_night():
    with pytest.raises(Refusal, match="darkvision"):
        order(siege(engines=TWO), "shoot by night")
    state = siege(30_000, TWO, outside=[DWARVES])
    order(state, "shoot by night")
    assert "2,160 damage" in wait(state, 2)  # a day, a night and a day
    state.besiegers.host.companies[0].strength = 7  # a crew is four
    assert "1,080 damage" in wait(state)
    do(state, figures.edit("darkvision", "no"))
    assert "do 720 damage." in wait(state)


def test_who_sees_in_the_dark():
    sighted = {troop.name for troop in (*troops(), DEAD) if troop.darkvision}
    assert {"Dwarf Miners", "Orc Raiders", "Kobolds", "Sneaks", "Skeletons"} <= sighted
    assert not {"Archers", "Knights", "Hill Giants"} & sighted


def test_next_stops_at_a_breach_but_not_each_time_it_is_reopened():
    state = siege(30_000, TWO, inside=[FOOT] * 3)
    wait(state, None)
    assert state.day == 5  # 720 on the first day, and 120 more on each of the next four
    wait(state, None)
    assert state.day == 35


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.sampled_from([1500, 3000, 6000, 20_000, 30_000]),
    st.integers(1, 5),
    st.integers(0, 4),
    st.booleans(),
)
def test_the_reckoning_agrees_with_the_siege(population, catapults, masons, by_night):
    state = siege(population, ["light catapult"] * catapults, [DEAD], [DEAD] * masons)
    if by_night:
        order(state, "shoot by night")
    wall, story = state.front.wall, wait(state, 40)
    when = reckoning.breach_time(
        wall.hp, catapults * (20 if wall.wooden else 10), 200 * masons, by_night
    )
    if when is None:
        assert "breached" not in story
    else:
        assert f"Day {when[0]}: Stretch 2 is breached in hour {(when[1] - 1) % 12 + 1} " in story
