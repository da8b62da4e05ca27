"""Generals, commanders and heroes."""

import pytest

from bot.core.errors import Refusal
from bot.core.forces import Temper
from bot.core.soldier import Leader, soldier_of
from bot.rules.tactical import combat, leaders, morale, points
from tests.rules.tactical.arena import RULES, Arena, armed, duel, order

ADA = Leader(name="Ada", level=4)
BO = Leader(name="Bo", level=15)


def test_commanders_act_by_charisma_then_bab_then_dexterity_then_a_die():
    arena = Arena()
    staff = [{}, {}, {"dexterity": 14}, {"bab": 4}, {"charisma": 16, "bab": 0}]
    units = [arena.blue(None, leader=Leader(name=f"L{i}", **s)) for i, s in enumerate(staff)]
    generals, assigned = arena.blue(None), arena.blue(None)
    RULES.edit(arena.forces, assigned, "commander", "L4")
    expected = [units[4], assigned, units[3], units[2], units[1], units[0], generals]
    assert leaders.in_turn(arena.play(5, 6), "Blue", arena.forces.units) == expected
    assert leaders.in_turn(arena.play(), "Blue", arena.forces.units) == expected


def test_an_embedded_leader_attacks_as_a_unit_of_one():
    arena, unit, foe = duel()
    leaders.lead(arena.forces, unit, ADA, general=False)
    combat.strike(arena.play(1, 15), unit, foe)
    assert foe.marks.loss == 1 + 1


def test_the_gm_can_edit_a_leaders_attack():
    arena, unit, foe = duel()
    leaders.lead(arena.forces, unit, ADA, general=False)
    RULES.edit(arena.forces, unit, "leader damage", "3d8+6")
    combat.strike(arena.play(1, 15), unit, foe)
    assert foe.marks.loss == 1 + 3


def test_a_lone_hero_attacks_and_costs_once():
    arena = Arena()
    hero, foe = arena.blue("T19", soldier_of(ADA), count=1, leader=ADA), arena.red("T17")
    combat.strike(arena.play(15), hero, foe)
    assert (hero.strength, hero.cost, foe.marks.loss) == (4, points.leader_cost(ADA), 2)
    with pytest.raises(Refusal, match="Remove the unit"):
        leaders.lead(arena.forces, hero, None, general=False)


def test_leading_keeps_the_cost_and_names_the_general():
    arena = Arena()
    first, second = arena.blue("C20", leader=ADA), arena.blue("T20")
    bare = second.cost
    leaders.lead(arena.forces, second, BO, general=True)
    assert (leaders.general(arena.board, "Blue"), second.cost) == (BO, bare + 65)
    leaders.lead(arena.forces, second, None, general=False)
    assert (leaders.general(arena.board, "Blue"), second.cost) == (first.leader, bare)


def test_a_critical_can_be_turned_on_the_leader():
    arena, unit, foe = duel()
    leaders.lead(arena.forces, foe, BO, general=True)
    arena.red("C3", leader=ADA)
    order(unit, "hunt leader", foe)
    play = arena.play(20, 20)
    combat.strike(play, unit, foe)
    assert (foe.strength, foe.leader_wounds) == (200, 12)
    combat.strike(play, unit, foe)
    assert "Bo is struck down. Ada takes command." in arena.turning
    assert (foe.strength, arena.forces.terms("Red").fallen) == (200, [BO])


@pytest.mark.parametrize(
    ("temper", "strength", "wounds"),
    [("steady", 101, 0), ("steady", 100, 12), ("aggressive", 200, 12)],
)
def test_the_captain_strikes_at_a_leader_whose_guard_is_thin(temper, strength, wounds):
    arena, unit, foe = duel()
    leaders.lead(arena.forces, foe, BO, general=True)
    arena.forces.sides[0].temper, foe.strength = Temper(temper), strength
    combat.strike(arena.play(20), unit, foe)
    assert foe.leader_wounds == wounds


def test_a_leader_outlives_their_unit_and_stays_the_general():
    arena = Arena()
    unit = arena.blue("T20", leader=ADA)
    arena.blue("C20", leader=BO)
    morale.wound(arena.play(), unit, 203)
    hero = arena.forces.numbered(3)
    assert (hero.name, hero.strength, hero.card.miniature) == ("Ada", 1, True)
    assert (leaders.general(arena.board, "Blue"), unit.leader) == (ADA, None)
    morale.wound(arena.play(), hero, 1)
    assert arena.forces.terms("Blue").fallen == [ADA]


def test_a_unit_destroyed_in_melee_yields_prisoners():
    arena, unit, foe = duel(armed(attack=[20]))
    foe.strength = 1
    combat.strike(arena.play(15), unit, foe)
    assert arena.forces.units[1].record.captured == 10
