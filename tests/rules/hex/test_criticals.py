"""Every face of the d20 on every column, told by what changes over the following turns."""

import pytest

from bot.core.checks import total
from bot.rules.hex import ratings
from bot.rules.hex.round import begin_turn
from bot.rules.hex.units import Gait
from tests.rules.hex.arena import duel

IDLE = {"move": False, "attack": False, "parry": False}


def faces(*rows):
    spread = [(face, *rest) for (low, high), *rest in rows for face in range(low, high + 1)]
    assert sorted(row[0] for row in spread) == list(range(1, 21))
    return pytest.mark.parametrize(("face", "rolls", "first", "second"), spread)


def figures(unit):
    return {
        "batch": total(ratings.batch(unit, False)) - total(ratings.steps(unit)),
        "ac": total(ratings.armour(unit)),
        "pace": ratings.pace(unit) + bool(unit.leader_down or unit.leader_dead),
        "pursuit": ratings.pace(unit, [Gait.PURSUIT]) - ratings.pace(unit),
        "retreat": ratings.pace(unit, [Gait.RETREAT]) - ratings.pace(unit),
        **{what: unit.can(what) for what in IDLE},
    }


def results(arena, unit):
    """Give what has happened at once and, under 1, 2 and 3, what is changed on each turn."""
    lasting = {
        "lost": 100 - unit.strength,
        "down": unit.leader_down,
        "dead": unit.leader_dead,
        "blunted": unit.blunted,
        "pushed": str(unit.at) * (str(unit.at) not in ("F7", "F8")),
    }
    usual = figures(duel()[1])
    for turn in (1, 2, 3):
        arena.run(begin_turn, unit)
        lasting[turn] = {key: now for key, now in figures(unit).items() if now != usual[key]}
    return {key: value for key, value in lasting.items() if value}


def twice(**changed):
    return {1: changed, 2: changed}


@faces(
    ((20, 20), (4, 2), {}, {"lost": 4, "dead": True}),
    ((19, 19), (4, 6), {}, {"lost": 4, "down": 6}),
    ((18, 18), (4, 4), {}, {"lost": 4, "down": 4}),
    ((17, 17), (4,), {}, {"lost": 4, "down": 1}),
    ((16, 16), (5,), {}, {"lost": 10}),
    ((14, 15), (5,), {}, {"lost": 7}),
    ((11, 13), (5,), {}, {"lost": 6}),
    ((8, 10), (5,), {}, {"lost": 5, 1: {"batch": 19}}),
    ((5, 7), (5,), {}, {"lost": 5, 1: {"batch": 18}}),
    ((2, 4), (5,), twice(pursuit=2), {"lost": 5}),
    ((1, 1), (5,), {}, {"lost": 5}),
)
def test_a_critical_attack(face, rolls, first, second):
    arena, blue, red = duel()
    arena.attack(blue, red, 20, 2, face, *rolls)
    assert (results(arena, blue), results(arena, red), blue.criticals) == (first, second, 1)


def test_a_leader_with_as_many_hit_dice_as_the_damage_is_only_incapacitated():
    arena, blue, red = duel(red="leader HD 4")
    arena.attack(blue, red, 20, 2, 20, 4, 8)
    assert results(arena, red) == {"lost": 4, "down": 8}


@faces(
    ((20, 20), (), {}, {}),
    ((19, 19), (), {1: {"move": False}}, {}),
    ((18, 18), (), {1: {"attack": False}}, {}),
    ((17, 17), (), {1: {"parry": False}}, {}),
    ((16, 16), (), {1: {"attack": False, "parry": False}}, {}),
    ((14, 15), (), {1: IDLE}, {}),
    ((11, 13), (), twice(pace=1), {}),
    ((8, 10), (), twice(batch=18), {}),
    ((5, 7), (), twice(batch=19), {}),
    ((2, 4), (4,), {"down": 4}, {}),
    ((1, 1), (8, 2), {"down": 8}, {}),
)
def test_a_fumbled_attack(face, rolls, first, second):
    arena, blue, red = duel()
    arena.attack(blue, red, 1, face, *rolls)
    assert (results(arena, blue), results(arena, red)) == (first, second)


@faces(
    ((20, 20), (), {"blunted": 1}, {}),
    ((17, 19), (4,), {"lost": 4}, {}),
    ((13, 16), (), {"lost": 1}, {}),
    ((8, 12), (), {"pushed": "F9"}, {}),
    ((4, 7), (), {}, twice(retreat=2)),
    ((2, 3), (), {}, twice(retreat=1)),
    ((1, 1), (), {}, {}),
)
def test_a_critical_parry(face, rolls, first, second):
    arena, blue, red = duel()
    arena.attack(blue, red, 15, 20, face, *rolls)
    assert (results(arena, blue), results(arena, red), red.criticals) == (first, second, 1)


@faces(
    ((20, 20), (), {}, {}),
    ((17, 19), (), {}, {1: {"ac": 8}}),
    ((13, 16), (), {}, {1: {"ac": 8, "batch": 19}}),
    ((8, 12), (), {}, {1: IDLE}),
    ((4, 7), (), {}, twice(pace=1, ac=8, batch=19)),
    ((2, 3), (), {}, {"down": 1}),
    ((1, 1), (4,), {}, {"down": 4}),
)
def test_a_fumbled_parry(face, rolls, first, second):
    arena, blue, red = duel()
    arena.attack(blue, red, 15, 1, face, *rolls, 5)
    assert (results(arena, blue), results(arena, red)) == (first, {"lost": 5, **second})


def test_a_mired_unit_neither_moves_nor_attacks_nor_parries():
    arena, blue, red = duel()
    arena.attack(blue, red, 1, 14)
    arena.turn(blue, do="retreat")
    arena.attack(red, blue, 15, 2)
    assert (str(blue.at), blue.strength) == ("F8", 98)


def test_a_way_out_speeds_a_retreat_and_eagerness_a_pursuit():
    arena, blue, red = duel()
    arena.attack(blue, red, 15, 20, 4)
    arena.attack(blue, red, 20, 2, 1)
    arena.turn(red, do="retreat")
    arena.turn(blue, 2)
    assert (str(red.at), str(blue.at)) == ("F3", "F4")


def test_damaged_weapons_take_a_point_off_but_leave_one():
    arena, blue, red = duel("damaged weapons 1", "No Parry")
    arena.attack(blue, red, 15, 5)
    arena.attack(blue, red, 15, 1)
    assert red.strength == 95
