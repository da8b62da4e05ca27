"""An exposed camp tempts looters and draws defenders."""

import pytest

from bot.core.soldier import Leader
from bot.rules.tactical import camps
from bot.rules.tactical.terms import Camp
from tests.rules.tactical.arena import RULES, Arena, order, soldier


def broken_through(camp=Camp.OPEN, troop=None, **how):
    """Red's camp is at U2. A Blue unit is eight squares off it, and Red's line is far away."""
    arena = Arena()
    arena.forces.terms("Red").camp, arena.forces.terms("Red").healers = camp, True
    raider = order(arena.blue("U12", troop, **how), "hold")
    return arena, raider, order(arena.red("F30"), "hold")


def test_a_camp_lies_inside_the_field_on_its_sides_own_edge():
    forces = RULES.muster(["S", "N", "W", "E"], None)
    boxes = [camps.ground(forces, side).box for side in "SNWE"]
    assert boxes == [(27, 37, 33, 39), (27, 0, 33, 2), (0, 17, 2, 23), (57, 17, 59, 23)]


def test_a_unit_that_fails_its_check_loots_and_the_owners_free_units_rush_back():
    arena, raider, line = broken_through()
    arena.round(then=2)
    assert "Blue 1 (1) break ranks to plunder the camp of Red" in arena.turning
    assert "out of hand" in arena.obstacle(raider, "hold")
    arena.round(then=2)
    terms = arena.forces.terms("Red")
    assert terms.plundered and not terms.healers
    assert "Red 2 (2) quit the line" in arena.told() and line.card.y < 29
    assert [patch.name for patch in RULES.scene(arena.forces).areas] == ["Red's plundered camp"]


def test_a_unit_that_passes_is_not_asked_again_while_the_chance_lasts():
    arena, raider, _ = broken_through()
    arena.round(10)  # With the general's +5, that makes the DC of 15.
    arena.round(then=2)
    assert raider.order and arena.told().count("resist") == 1


def test_the_units_own_commander_makes_the_check():
    arena = Arena()
    arena.forces.terms("Red").camp = Camp.OPEN
    order(arena.blue("F38", leader=Leader(name="Queen", level=10)), "hold")
    order(arena.blue("U12", leader=Leader(name="Cadet", level=1, charisma=10)), "hold")
    order(arena.red("F30"), "hold")
    arena.round(then=2)
    assert "+1 commander" in arena.sums


def test_looters_fall_in_again_on_a_passed_check():
    arena, raider, _ = broken_through()
    arena.round(then=2)
    arena.round(then=2)
    arena.round(then=20)
    assert not raider.record.astray and "had their fill" in arena.told()


def test_units_in_melee_stay_in_the_line():
    arena, _, line = broken_through()
    order(arena.blue("F33", soldier(weapons=[])), "hold")
    arena.round(then=2)
    arena.round(then=2)
    assert arena.forces.terms("Red").plundered and not line.record.astray


@pytest.mark.parametrize("why", ["none", "fortified", "guarded", "screened", "mindless"])
def test_no_check_is_made_without_a_clear_run_at_a_weak_camp(why):
    camp = Camp(why) if why in ("none", "fortified") else Camp.OPEN
    arena, raider, _ = broken_through(camp, soldier(intelligence=2) if why == "mindless" else None)
    if why == "guarded":
        arena.post("O3", count=50)
    if why == "screened":
        arena.post("U9", count=5)
        order(arena.red("M30"), "hold")
        raider.card = raider.card.shifted(0, 1)
    arena.round(then=2)
    assert "resist" not in arena.told()


def test_a_handful_of_guards_is_a_light_defence():
    arena, raider, _ = broken_through()
    arena.post("O3", count=40)
    arena.round(then=2)
    assert raider.record.astray == "Red"
