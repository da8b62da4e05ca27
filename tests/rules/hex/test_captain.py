from statistics import median

import pytest

from bot.core.report import Weight
from bot.library.scenarios import scenarios
from bot.rules.hex import losses
from bot.rules.hex.round import play_round
from tests.rules.hex.arena import Arena, duel, order
from tests.simulate import fight


@pytest.mark.parametrize(
    ("figures", "do", "stops"),
    [
        ("Move 4", "move", "F8 F4"),
        ("Move 4", "move at half speed", "F10 F8"),
        ("Move 1/2", "move", "F11 F11 F10 F10"),
        ("Move 1/2", "force march", "F11 F10 F9 F8"),
        ("Move 1, leader dead", "move", "F11 F11 F10"),
        ("Move 1/2, leader dead", "move", "F11 F11 F10"),
    ],
)
def test_paces(figures, do, stops):
    arena = Arena()
    unit = arena.blue("F12", figures)
    for stop in stops.split():
        arena.turn(unit, do=do, target="F1")
        assert str(unit.at) == stop


def test_a_forced_march_gives_up_the_attack():
    arena = Arena()
    blue, red = arena.blue(), arena.red("F4")
    arena.turn(blue, do="attack", target=red)
    assert str(blue.at) == "F5"


def test_exact_steps_pay_for_the_ground():
    arena = Arena(F7="T")
    unit = arena.blue()
    assert "takes 3 Move" in arena.obstacle(unit, "steps", "north 2")
    assert "steps go" in arena.obstacle(unit, "steps", "east")
    arena.turn(unit, do="steps", target="NE, n")
    assert str(unit.at) == "G7" and not unit.order


@pytest.mark.parametrize(
    ("columns", "outcome"), [("BCDEFGHIJKL", "reach"), ("ABCDEFGHIJKL", "no way")]
)
def test_a_march_goes_round_water_or_gives_up(columns, outcome):
    arena = Arena(**{f"{column}6": "~" for column in columns})
    unit = arena.blue()
    arena.turn(unit, do="move", target="F4")
    for _ in range(8):
        arena.run(play_round, rolls=() if arena.forces.sides[0].initiative else (9, 8))
    stops = [entry.text for entry in arena.report.entries if entry.weight is Weight.TURNING]
    assert len(stops) == 1 and outcome in stops[0]


def test_sides_roll_once_for_the_order_of_play_and_again_for_ties():
    arena = Arena()
    arena.run(play_round, rolls=(7, 7, 3, 12))
    arena.run(play_round)
    assert [side.initiative for side in arena.forces.sides] == [2, 1]


def test_the_captain_plans_as_if_hidden_units_and_traps_were_not_there():
    ends = set()
    for lurking in (False, True):
        arena = Arena()
        blue, _ = arena.blue("F12", "Range+1"), arena.red("F1")
        if lurking:
            arena.red("H11", hidden=True)
            arena.procedure("trap", side="Red", value="F8 9")
        arena.turn(blue)
        ends.add(str(blue.at))
    assert ends == {"F9"}


def test_an_ambush_waits_and_stops_whoever_walks_into_it():
    arena = Arena()
    blue, red = arena.blue("F12", "Move 9"), arena.red("F7", hidden=True)
    arena.turn(red)
    assert red.hidden and str(red.at) == "F7"
    arena.turn(blue, 2, do="move", target="F1")
    assert not red.hidden and str(blue.at) == "F8"


def test_the_captain_walks_to_the_wounded_and_to_corpses():
    arena = Arena()
    healer, raiser = arena.blue("F11", "Heal+3"), arena.blue("F5", "Animate Dead")
    friend = arena.blue()
    arena.run(losses.wound, friend, 30)
    arena.turn(healer)
    arena.turn(raiser, 5)
    assert friend.strength == 73 and arena.forces.units[-1].strength == 15


@pytest.mark.parametrize(
    ("figures", "deed"),
    [
        ("Repel Undead+1, strength 50", "repel"),
        ("Impede, damage 1", "impede"),
        ("Slow/Quicken, damage 1", "slow"),
    ],
)
def test_the_captain_uses_a_quality_that_beats_attacking_but_not_twice_running(figures, deed):
    arena, blue, red = duel(figures, "group undead")
    arena.turn(blue)
    assert blue.last_deed == deed
    arena.turn(red, then=2)
    arena.turn(blue, 2)
    assert blue.last_deed == "attack"


def test_the_captain_spends_a_wish():
    arena, blue, _ = duel("criticals 5, strength 60")
    arena.run(play_round, rolls=(9, 8), then=2)
    assert blue.strength == 85


@pytest.mark.parametrize(("ranks", "end"), [("7", "6"), ("67", "8")])
def test_a_slow_unit_hops_one_rank_of_friends_and_gives_up_behind_two(ranks, end):
    arena = Arena()
    unit = arena.blue(figures="Move 1")
    for at in (column + rank for column in "ABCDEFGHIJKL" for rank in ranks):
        arena.blue(at)
    arena.turn(unit, do="move", target="F1")
    assert str(unit.at) == f"F{end}"
    assert ("friends bar the way" in arena.report.entries[-1].text) == (end == "8")


def test_exact_steps_cannot_end_on_a_friend():
    arena = Arena()
    unit, friend = arena.blue(), arena.blue("F7")
    assert arena.obstacle(unit, "steps", "N") == f"{friend} stand at F7"
    friend.order = order("steps", "N")
    arena.turn(unit, do="steps", target="N")
    assert f"since {friend} stand at F7" in arena.report.entries[-1].text


def test_the_barrow_takes_five_to_ten_presses():
    presses = [fight(scenarios()["barrow"].battle(), seed) for seed in range(15)]
    assert 5 <= median(presses) <= 10
