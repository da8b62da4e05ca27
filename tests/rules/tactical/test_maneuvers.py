"""Exact steps, passing through friends and crossing gaps."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.forces import Status
from bot.core.orders import Order
from bot.core.soldier import Leader
from bot.rules.tactical.formations import Formation
from bot.rules.tactical.steps import SPELLINGS
from tests.rules.tactical.arena import Arena, armed, order, soldier

WALL = [("#", "A17", "S18"), ("#", "V17", "AN18")]


def field(*ground, troop=None):
    arena = Arena(*ground)
    unit = arena.blue("T20", troop or soldier(speed=60))
    arena.post("C3")
    return arena, unit


@pytest.mark.parametrize(
    ("words", "at", "facing"),
    [
        ("forward 3, wheel left, sidestep right 1", "U16", "northwest"),
        ("F3 WL sr1", "U16", "northwest"),
        ("foward 2 squares then turn to the right", "T18", "east"),
        ("about-face; 4 forward", "T24", "south"),
        ("wheel right 90°", "T20", "east"),
        ("march backwards", "T22", "north"),
        ("forward left 4, left 3", "M16", "north"),
        ("forward 12", "T8", "north"),
    ],
)
def test_steps_are_taken_exactly(words, at, facing):
    arena, unit = field()
    unit.order = Order(do="steps", words=words)
    arena.round()
    assert (str(unit.card.at), unit.card.facing, unit.order) == (at, facing, None)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("forward 2, dance", "“dance” is not a step"),
        ("wheel", "“wheel” needs a left or right"),
        ("wheel left 30", "“wheel left 30” is not a turn"),
        ("forward 0", "“forward 0” needs 1 to"),
        ("!?", "that names no step"),
        ("face left, face right, back 1", "“back 1” does not fit, as the round's movement"),
        ("sidestep right 3", "“sidestep right 3” does not fit, as a crag is in the way"),
        ("forward 1, charge", "a charge takes the whole round"),
        ("charge 5", "“charge 5” meets no enemy"),
    ],
)
def test_a_refusal_names_the_word_or_the_step(words, reason):
    arena, unit = field(("#", "Z20", "Z20"))
    assert reason in arena.obstacle(unit, "steps", words=words)


@given(st.lists(st.sampled_from([*SPELLINGS, ",", "2", "90"]) | st.text(max_size=6), max_size=8))
def test_any_words_are_refused_or_taken(words):
    arena, unit = field()
    typed = " ".join(words)
    if not arena.obstacle(unit, "steps", words=typed):
        unit.order = Order(do="steps", words=typed)
        arena.round(then=12)
        assert "stand at" in arena.turning


def test_a_charge_by_steps():
    arena, unit = field()
    post = arena.post("T12")
    unit.order = Order(do="steps", words="charge 5")
    arena.round(8, 1)
    assert post.marks.loss == 11


@pytest.mark.parametrize(
    ("do", "at"), [("fall back", "T22"), ("sidestep left", "Q20"), ("diagonal right", "X16")]
)
def test_a_march_from_the_menu_is_one_move(do, at):
    arena, unit = field()
    order(unit, do)
    arena.round()
    assert str(unit.card.at) == at


def test_a_unit_shoots_once_and_then_maneuvers():
    arena, unit = field(troop=armed(range=100, attack=[9, 4]))
    post = arena.post("T12")
    order(unit, "form open order")
    arena.round(15, 10)
    assert (post.marks.loss, unit.open_order) == (11, True)


@pytest.mark.parametrize(
    ("do", "at", "facing"), [("disengage", "T26", "south"), ("fall back", "T22", "north")]
)
def test_the_two_ways_to_disengage(do, at, facing):
    arena, unit = field()
    arena.post("T17")
    order(unit, do)
    arena.round(10)
    assert (str(unit.card.at), unit.card.facing) == (at, facing)


def screened(count=100):
    arena, unit = field()
    host = order(arena.blue("T24", count=count), "hold")
    return arena, order(unit, "pass through", host), host


def test_passing_through_needs_open_ranks_and_their_check():
    arena, unit, host = screened()
    assert "must first form open order" in arena.obstacle(unit, "pass through", host)
    host.form(Formation.OPEN)
    arena.round(10)
    assert (str(unit.card.at), unit.card.facing, unit.order) == ("T27", "north", None)


def test_a_small_unit_lets_friends_through_without_a_check():
    arena, unit, _ = screened(count=9)
    arena.round(then=1)
    assert unit.card.y > 24


def test_a_failure_tangles_both_units_until_a_check_is_passed():
    arena, unit, host = screened()
    host.form(Formation.OPEN)
    host.order = None
    for _ in range(2):
        arena.round(9)
        assert (str(unit.card.at), str(host.card.at)) == ("T21", "T24")
        assert unit.tangled and host.tangled
    arena.round(10)
    assert (str(unit.card.at), unit.tangled, host.tangled) == ("T27", None, None)


def test_a_card_crosses_a_gap_in_open_order_and_ends_just_beyond():
    arena, unit = field(*WALL)
    order(unit, "cross gap")
    arena.round()
    assert (str(unit.card.at), unit.open_order) == ("T15", True)


def test_there_is_no_gap_in_a_solid_wall():
    arena, unit = field(("#", "A17", "AN18"))
    assert arena.obstacle(unit, "cross gap") == "no gap lies just ahead"


def test_a_gap_is_fought_for_at_half_power():
    arena, unit = field(*WALL)
    holder = order(arena.red("T15"), "hold")
    order(unit, "cross gap")
    arena.round(15, 15)
    assert (holder.marks.loss, unit.marks.loss) == (5 + 1, 5 + 1)


def test_a_commander_rides_after_a_routing_unit():
    arena = Arena()
    guard = arena.blue("T5", soldier(speed=90), facing="south", leader=Leader(name="Ada"))
    runaway = arena.blue("T18", soldier(speed=10))
    arena.post("C3")
    assert "is not routing" in arena.obstacle(guard, "rally", runaway)
    runaway.become(Status.ROUTING)
    order(guard, "rally", runaway)
    arena.round(10)
    assert (runaway.routing, guard.order) == (False, None)
