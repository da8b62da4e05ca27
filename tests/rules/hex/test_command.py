"""Orders, stances, plans and secrets, each in a small set piece."""

import pytest

from bot.core import hexes
from bot.core.forces import Status, Temper
from bot.core.viewer import GM, Viewer
from bot.rules.battle import secrets
from bot.rules.hex import losses
from tests.rules.hex.arena import RULES, Arena, duel, order
from tests.simulate import fight


def told(arena):
    return " ".join(entry.text for entry in arena.report.entries)


def test_a_flanker_goes_round_behind_and_stays_until_the_enemy_is_gone():
    arena = Arena()
    blue, red = arena.blue("F10"), arena.red()
    for _ in range(3):
        arena.turn(blue, do="flank", target=red, then=2)
    assert str(blue.at) in ("E7", "F6", "G7") and blue.last_deed == "attack" and blue.order
    arena.run(losses.wound, red, 100)
    arena.turn(blue)
    assert not blue.order and "its target has left the field" in told(arena)


def test_there_is_no_flanking_an_enemy_with_its_back_to_water_or_to_its_friends():
    arena = Arena(E7="~", F6="~", G7="~")
    assert "no ground" in arena.obstacle(arena.blue(), "flank", arena.red())
    arena = Arena(E7="~", G7="~")
    blue, red, _ = arena.blue(), arena.red(), arena.red("F6")
    arena.turn(blue, 2, do="flank", target=red)
    assert not blue.order and "no way through" in told(arena)


def test_a_supporter_follows_its_friend_and_fights_its_enemy():
    arena = Arena()
    friend, helper = arena.blue(), arena.blue("F12")
    foe, _ = arena.red(), arena.red("E10", "strength 5")
    for _ in range(2):
        arena.turn(helper, do="support", target=friend, then=2)
    assert hexes.distance(helper.at, friend.at) == 1 and f"attack {foe}" in told(arena)


def test_an_advance_goes_on_from_one_enemy_to_the_next():
    arena = Arena()
    blue, first, second = arena.blue(), arena.red(figures="strength 1, No Parry"), arena.red("F5")
    arena.turn(blue, 15, 4, do="advance")
    arena.turn(blue, 2)
    assert not first.present and f"attack {second}" in told(arena) and blue.order


@pytest.mark.parametrize(
    ("temper", "rows"),
    [(Temper.AGGRESSIVE, [7, 10]), (Temper.STEADY, [11, 10]), (Temper.DEFENSIVE, [12, 12])],
)
def test_horse_and_foot_set_out_differently_in_each_stance(temper, rows):
    arena = Arena()
    arena.forces.sides[0].temper = temper
    army = arena.blue("F12", "Move 4"), arena.blue("H12", "Move 1")
    arena.red("F1")
    for unit in army:
        arena.turn(unit)
    assert [unit.at.y + 1 for unit in army] == rows


@pytest.mark.parametrize("fog", [False, True])
def test_two_defensive_captains_reach_a_decision(fog):
    arena = Arena()
    arena.blue("A12", "pool 20"), arena.red("L1", "pool 20")
    secrets.set_fog(arena.battle, fog)
    for side in arena.forces.sides:
        side.temper = Temper.DEFENSIVE
    fight(arena.battle, 1)
    assert arena.battle.winner in ("Blue", "Red")


@pytest.mark.parametrize("corner", ["A1", "L1", "A12", "L12"])
def test_the_captain_searches_the_fog_for_an_enemy_that_keeps_still(corner):
    arena = Arena()
    arena.blue(), arena.red(corner, "pool 5")
    arena.forces.units[1].order = order("hold")
    secrets.set_fog(arena.battle, True)
    fight(arena.battle, 1)
    assert arena.battle.winner == "Blue"


def test_the_captain_gangs_up_on_an_enemy_that_has_spent_its_parry():
    arena = Arena()
    blue, _, spent = arena.blue(), arena.red(), arena.red("G8")
    spent.parried = True
    arena.turn(blue, 2)
    assert f"attack {spent}" in told(arena)


def test_missile_units_shoot_from_behind_the_foot():
    arena = Arena()
    guns, _, red = arena.blue("G8", "Range+1"), arena.blue(), arena.red()
    arena.turn(guns, 2)
    assert hexes.distance(guns.at, red.at) == 2 and "shoot at" in told(arena)


def test_a_plan_changes_nothing_and_comes_true():
    arena = Arena()
    blue, red = arena.blue("F11", "Range+2"), arena.red("F6")
    before = arena.forces.model_dump()
    intent = RULES.plan(arena.forces, "Blue")[blue.name]
    assert arena.forces.model_dump() == before
    arena.turn(blue, 2)
    assert intent.text == f"move to {blue.at}, then shoot at {red}"
    assert intent.shoots_at == red.number and list(intent.path) == blue.marks.path


def test_a_reinforcement_whose_hex_is_taken_comes_beside_it():
    arena = Arena()
    late = arena.blue()
    late.status = Status.COMING
    other = arena.blue()
    RULES.arrive(arena.forces, late)
    assert late.present and hexes.distance(late.at, other.at) == 1


def test_a_view_hides_the_enemys_stance_and_its_exact_losses():
    views = []
    for loss in (3, 8):
        arena, _, red = duel()
        arena.forces.vague, arena.forces.sides[1].temper = True, Temper.DEFENSIVE
        arena.run(losses.wound, red, loss)
        views.append(arena.forces.seen_by(Viewer("Blue")))
        assert arena.forces.seen_by(GM).corpses == {"F7": loss}
    assert views[0] == views[1] and views[0].sides[1].temper is Temper.STEADY
