import pytest

from bot.core.grid import Facing
from bot.rules.squares.steps import Maneuver, Move, Step, trace
from bot.rules.tactical.march import perform
from tests.rules.tactical.arena import Arena, order, soldier

RUN = [Step.FORWARD] * 20
HEAVY = soldier(armor="heavy")


def reached(arena, unit, steps, maneuver=Maneuver.MARCH):
    return len(trace(arena.board, unit, Move(maneuver, steps)).cards)


@pytest.mark.parametrize(
    ("steps", "taken"),
    [
        (RUN, 6),
        ([Step.VEER_LEFT] * 9, 4),
        ([Step.SIDESTEP_RIGHT] * 9, 3),
        ([Step.BACK] * 9, 2),
        ([Step.WHEEL_LEFT, *RUN], 1 + 2),
        ([Step.WHEEL_LEFT] * 3, 2),
        ([Step.FACE_RIGHT, *RUN], 1),
        ([Step.ABOUT_FACE, *RUN], 1),
    ],
)
def test_what_one_action_buys_at_speed_six(steps, taken):
    arena = Arena()
    assert reached(arena, arena.blue("T20", soldier(speed=60)), steps) == taken


@pytest.mark.parametrize(("letter", "taken"), [("=", 6), ("h", 6), *((x, 3) for x in ":T,~")])
def test_the_worst_square_covered_sets_the_pace(letter, taken):
    arena = Arena((letter, "R1", "R40"))
    assert reached(arena, arena.blue("T20", soldier(speed=60)), RUN) == taken


def test_any_move_covers_a_square_but_nothing_crosses_a_crag():
    arena = Arena((":", "A1", "J40"), ("#", "R18", "R18"))
    assert reached(arena, arena.blue("D20", soldier(speed=10)), RUN) == 1
    assert reached(arena, arena.blue("T20"), RUN) == 0


def test_a_miniature_turns_freely():
    arena = Arena()
    assert reached(arena, arena.blue("T20", count=1), [Step.ABOUT_FACE, *RUN]) == 1 + 3


def test_a_failed_turn_wastes_the_action():
    arena = Arena()
    unit = arena.blue("T20", HEAVY)
    perform(arena.play(9, 10), unit, Move(Maneuver.MARCH, [Step.FACE_RIGHT, *RUN]))
    assert (str(unit.card.at), unit.card.facing) == ("T20", Facing.EAST)


@pytest.mark.parametrize(
    ("troop", "count"),
    [(soldier(), 100), (HEAVY, 10), (soldier(armor="heavy", intelligence=2), 50)],
)
def test_light_foot_small_units_and_mobs_turn_without_a_check(troop, count):
    arena = Arena()
    unit = arena.blue("T20", troop, count=count)
    perform(arena.play(), unit, Move(Maneuver.MARCH, [Step.ABOUT_FACE]))
    assert unit.card.facing is Facing.SOUTH


@pytest.mark.parametrize(("at", "run"), [("T16", 0), ("T15", 2), ("T11", 6), ("T10", 0)])
def test_a_charge_runs_from_two_squares_to_twice_the_speed(at, run):
    arena = Arena()
    arena.red(at)
    assert reached(arena, arena.blue("T20"), RUN, Maneuver.CHARGE) == run


def test_difficult_ground_bars_a_charge():
    arena = Arena((",", "A17", "AN17"))
    arena.red("T13")
    assert reached(arena, arena.blue("T20"), RUN, Maneuver.CHARGE) == 0


@pytest.mark.parametrize(("ground", "bonus"), [(".", True), ("h", False)])
def test_a_charge_ends_in_an_attack_but_gains_nothing_uphill(ground, bonus):
    arena = Arena((ground, "A1", "AN14"))
    unit, post = arena.blue("T20"), arena.post("T12")
    arena.round(then=12)
    assert (unit.charged, post.marks.loss) == (bonus, 11)
    assert "Battle is joined" in arena.turning
    arena.round(then=12)
    assert not unit.charged


def test_a_double_move_leaves_no_attack():
    arena = Arena()
    unit = arena.blue("T20")
    arena.post("T12")
    play = arena.play()
    perform(play, unit, Move(Maneuver.MARCH, RUN))
    assert (str(unit.card.at), play.actions(unit)) == ("T15", 0)


def test_a_card_that_meets_an_enemy_at_an_angle_squares_up():
    arena = Arena()
    unit, post = arena.blue("Q22", facing="northeast"), arena.post("T15")
    perform(arena.play(), unit, Move(Maneuver.MARCH, RUN))
    assert unit.card.facing.eighths % 2 == 0
    assert unit.card.frontage(post.card) >= 3


def test_contact_holds_a_unit_until_it_passes_a_check_to_disengage():
    arena = Arena()
    unit = order(arena.blue("T20"), "move", "T35")
    arena.post("T17")
    assert reached(arena, unit, [Step.BACK]) == 0
    arena.round(9, 9)
    assert str(unit.card.at) == "T20"
    arena.round(9, 10)
    assert (str(unit.card.at), unit.card.facing) == ("T23", Facing.SOUTH)


def test_ride_by_attack_disengages_freely_after_a_charge():
    arena = Arena()
    knights = arena.blue("T20", "Knights")
    arena.post("T12")
    arena.round(then=12)
    order(knights, "move", "T35")
    arena.round(then=1)
    assert not arena.board.contacts(knights)


def test_a_flanked_unit_turns_to_face_unless_its_front_is_busy():
    arena = Arena()
    unit = arena.blue("T20")
    arena.post("Y22", facing="west")
    arena.round(then=12)
    assert unit.card.facing is Facing.EAST

    arena = Arena()
    unit = arena.blue("T20")
    arena.post("Y22", facing="west")
    arena.post("T17")
    arena.round(then=12)
    assert unit.card.facing is Facing.NORTH
