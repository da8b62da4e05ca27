import pytest

from bot.core.checks import total
from bot.core.forces import Status
from bot.core.grid import Square
from bot.core.report import Weight
from bot.core.viewer import PUBLIC, Viewer
from bot.rules.hex import losses, ratings
from bot.rules.hex.board import Board
from bot.rules.hex.round import begin_turn
from tests.rules.hex.arena import RULES, Arena, duel


def test_aerial_units_ignore_terrain_and_traps():
    arena = Arena(F7="~", F6="T")
    unit = arena.blue(figures="Aerial, Move 3")
    arena.procedure("trap", side="Red", value="F6 4")
    arena.turn(unit, do="move", target="F1")
    assert (str(unit.at), unit.strength) == ("F5", 100)


@pytest.mark.parametrize(
    ("quality", "fallen", "risen"),
    [("Animate Dead", "living", "undead"), ("Animate Wreckage", "construct", "construct")],
)
def test_animating_uses_ten_remains_every_six_turns(quality, fallen, risen):
    arena = Arena()
    unit, donor = arena.blue(figures=quality), arena.blue("F9", f"group {fallen}")
    arena.run(losses.wound, donor, 9)
    assert "nowhere" in arena.obstacle(unit, quality.lower())
    arena.run(losses.wound, donor, 15)
    arena.turn(unit, 7)
    made = arena.forces.units[-1]
    assert (made.strength, made.nature, arena.forces.remains(fallen)) == (17, risen, {"F9": 14})
    for _ in range(5):
        arena.turn(unit, do="hold")
    arena.turn(unit, 1)
    assert len(arena.forces.units) == 4


def test_a_trap_is_secret_and_strikes_one_enemy_once():
    arena = Arena()
    blue, red = arena.blue(figures="Boobytrap+4"), arena.red("F5")
    arena.turn(blue)
    assert [each.at for each in arena.forces.side("Blue").traps] == [Square.parse("F7")]
    for viewer, markers in ((Viewer("Blue"), 1), (Viewer("Red"), 0), (PUBLIC, 0)):
        assert len(RULES.scene(arena.forces.seen_by(viewer)).markers) == markers
        assert viewer.sees(arena.report.entries[-1].known_to) == bool(markers)
    assert arena.battle.has_secrets()
    arena.turn(red, 2)
    assert red.strength == 96 and not arena.forces.side("Blue").traps


def test_a_trap_is_carried_to_a_hex():
    arena = Arena()
    unit = arena.blue(figures="Boobytrap+4")
    arena.turn(unit, do="carry a trap", target="F5")
    assert str(arena.forces.side("Blue").traps[0].at) == "F5" and not unit.order


@pytest.mark.parametrize(("group", "lost"), [("demon", 7), ("undead", 4)])
def test_harm_adds_damage_against_its_group(group, lost):
    arena, blue, red = duel("Harm demon +3", f"No Parry, group {group}")
    arena.attack(blue, red, 15, 4)
    assert red.strength == 100 - lost


@pytest.mark.parametrize("group", ["living", "undead", "construct"])
@pytest.mark.parametrize(
    ("quality", "heals"),
    [("Heal", "living"), ("Heal Undead", "undead"), ("Heal Construct", "construct")],
)
def test_healing_works_on_one_nature_up_to_the_starting_pool(quality, heals, group):
    arena = Arena()
    unit, friend = (
        arena.blue(figures=f"{quality}+3"),
        arena.blue("F9", f"strength 95, group {group}"),
    )
    for healed in (98, 100):
        arena.turn(unit, do="hold")
        assert friend.strength == (healed if heals == group else 95)


@pytest.mark.parametrize(
    ("quality", "do", "side", "pace"),
    [
        ("Impede", "impede", "Red", 1),
        ("Slow/Quicken", "slow", "Red", 1),
        ("Slow/Quicken", "quicken", "Blue", 3),
    ],
)
def test_a_change_of_pace_lasts_a_turn_and_fails_on_the_slow(quality, do, side, pace):
    arena = Arena()
    unit, target = arena.blue(figures=quality), arena.add(side, "F7")
    arena.turn(unit, do=do, target=target)
    for expected in (pace, 2):
        arena.run(begin_turn, target)
        assert ratings.pace(target) == expected
    assert "Slow" in arena.obstacle(unit, do, arena.add(side, "F9", "Slow"))


def test_inspire_helps_adjacent_friends_alone():
    arena, blue, red = duel()
    arena.blue("E8", "Inspire")
    board = Board(arena.forces)
    assert board.inspired(blue) and not board.inspired(red)
    assert (total(ratings.batch(blue, True)), total(ratings.panic(blue, True))) == (16, 15)


def test_leader_required_disbands_when_the_leader_is_killed():
    arena, blue, red = duel(red="Leader Required")
    arena.attack(blue, red, 20, 2, 20, 8)
    assert red.status is Status.FLED


def test_leaderless_ignores_leader_results():
    arena, blue, red = duel(red="Leaderless")
    arena.attack(blue, red, 20, 2, 20, 8)
    arena.attack(red, blue, 1, 1)
    assert not (red.leader_dead or red.leader_down)


def test_no_parry():
    arena, blue, red = duel(red="No Parry")
    arena.attack(blue, red, 15, 3)
    assert red.strength == 97


def test_range_reaches_past_the_next_hex_and_is_not_parried():
    arena = Arena()
    blue, red = arena.blue(figures="Range+2"), arena.red("F4")
    arena.turn(blue, do="hold")
    arena.turn(blue, 15, 3, do="attack", target=red)
    assert (str(blue.at), red.strength) == ("F7", 97)


def test_regen_stops_at_the_starting_pool():
    arena = Arena()
    unit = arena.blue(figures="Regen+3, strength 95")
    for pool in (98, 100):
        arena.turn(unit, do="hold")
        assert unit.strength == pool


def test_repel_drives_back_undead_of_up_to_twice_its_pool():
    arena, blue, red = duel("Repel Undead+3, pool 50", "group undead")
    arena.turn(blue, do="repel", target=red)
    assert str(red.at) == "F4"
    blue.strength = 49
    assert "twice" in arena.obstacle(blue, "repel", red)
    assert "only on undead" in arena.obstacle(blue, "repel", arena.red("A1"))


def test_slow_units_neither_run_nor_are_mired():
    arena, blue, red = duel("Slow")
    arena.attack(blue, red, 1, 14)
    arena.attack(blue, red, 1, 11)
    assert not blue.coming and "cannot run" in arena.obstacle(blue, "force march", "F1")


@pytest.mark.parametrize(("figures", "end"), [("Tireless", "F3"), ("", "F4")])
def test_only_the_tireless_force_the_march_twice_running(figures, end):
    arena = Arena()
    unit = arena.blue("F12", figures)
    for _ in range(3):
        arena.turn(unit, do="force march", target="F1")
    assert str(unit.at) == end


@pytest.mark.parametrize(
    ("do", "target"), [("lay trap", None), ("carry a trap", "F7"), ("carry a trap", "F1")]
)
def test_the_end_of_a_trap_order_is_secret_and_no_stop(do, target):
    arena = Arena(**{f"{column}6": "~" for column in "ABCDEFGHIJKL"})
    unit = arena.blue("F7", "Boobytrap+4")
    arena.turn(unit, do=do, target=target)
    assert not unit.order
    assert {(e.weight, e.known_to) for e in arena.report.entries} == {(Weight.NEWS, ("Blue",))}


@pytest.mark.parametrize(("row", "healed"), [(18, 53), (16, 50), (14, 50)])
def test_a_bar_on_attacking_alone_leaves_the_qualities(row, healed):
    arena, blue, red = duel("Heal+3")
    friend = arena.blue("F9", "strength 50")
    arena.attack(blue, red, 1, row)
    arena.turn(blue, do="hold")
    assert friend.strength == healed


def test_where_strength_is_a_word_too_large_a_pool_is_found_out_by_trying():
    arena, blue, red = duel("Repel Undead+3, pool 49", "group undead")
    arena.forces.vague = True
    arena.turn(blue, do="repel", target=red)
    assert str(red.at) == "F7" and "stand their ground" in arena.report.entries[0].text
    assert not any("twice" in entry.text for entry in arena.report.entries)
