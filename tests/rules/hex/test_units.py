import pytest

from bot.core import hexes
from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.forces import Status
from bot.core.grid import Square
from bot.core.procedures import Request
from bot.core.ruleset import Recruit
from bot.core.soldier import Leader
from bot.library.troops import troops
from bot.rules.battle import muster, units
from bot.rules.hex.kinds import KINDS, derive
from bot.rules.hex.qualities import RATED, Quality
from tests.rules.hex.arena import RULES, Arena, duel
from tests.simulate import do


@pytest.mark.parametrize(
    ("at", "around"), [("C3", "C2 D2 D3 C4 B3 B2"), ("D3", "D2 E3 E4 D4 C4 C3")]
)
def test_a_hex_has_six_neighbours_and_twelve_beyond_them(at, around):
    at = Square.parse(at)
    assert list(map(str, hexes.neighbours(at))) == around.split()
    assert {hexes.distance(at, each) for each in hexes.neighbours(at)} == {1}
    assert len(hexes.within(at, 2)) == 18


def test_fifty_skeletons_and_a_tenth_level_leader_have_a_pool_of_sixty():
    priest = Leader(name="Priest", level=10)
    unit = derive(Recruit(KINDS["Skeletons"], "Bones", "Red", 50, leader=priest))
    assert (unit.strength, unit.batch, unit.ac, unit.move, unit.panic) == (60, 19, 7, 1, 20)


@pytest.mark.parametrize(
    ("kind", "dice"),
    [
        ("Mob", {20: 1, 40: 2}),
        ("Standard Infantry", {10: 2, 20: 3, 30: 4, 55: 8, 90: 10, 140: 12, 250: 20}),
        ("Heavy Infantry", {30: 8, 50: 10, 90: 12}),
        ("Standard Cavalry", {25: 6, 50: 10, 75: 12}),
        ("Skeletons", {15: 2, 40: 4, 50: 6, 95: 10}),
        ("Medium Constructs", {10: 8, 18: 10}),
        ("War Constructs", {12: 20}),
    ],
)
def test_damage_follows_the_head_count(kind, dice):
    assert {count: KINDS[kind].die(count) for count in dice} == dice


def test_members_give_the_mode_and_the_sum():
    unit = Arena().blue(figures="members 20x1HD BAtCh 18 AC 7, 30 x 2 HD batch 16 ac 5, 10 HD")
    assert (unit.batch, unit.ac, unit.strength, unit.count, unit.leader_hd) == (16, 5, 90, 51, 10)


def test_every_troop_of_the_library_converts():
    made = {each.name: derive(Recruit(each, each.name, "Blue")) for each in troops()}
    assert made["Archers"].reach == 3 and made["Griffon Riders"].has(Quality.AERIAL)
    assert made["Skeletons"].nature == "undead" and made["Knights"].move > made["Levy"].move


@pytest.mark.parametrize("quality", Quality)
def test_a_quality_can_be_given_and_taken_away(quality):
    arena = Arena()
    unit = arena.blue(figures=f"{quality}+3" if quality in RATED else quality)
    assert unit.qualities == {quality: 3 if quality in RATED else 1}
    assert quality in RULES.sheet(arena.forces, unit)["Qualities"]
    do(arena.battle, units.edit("1", quality, "no"), Dice())
    assert not unit.qualities


@pytest.mark.parametrize(
    "figures",
    ["damage 1d7", "Move 1.5", "Range 99", "strength 101", "members many", "luck 3", "Slow 7"],
)
def test_a_bad_figure_is_refused(figures):
    with pytest.raises(Refusal):
        Arena().blue(figures=figures)


def test_a_hex_holds_one_unit_and_a_revived_one_finds_another():
    arena, blue, _ = duel()
    with pytest.raises(Refusal, match="holds one unit"):
        arena.red("F8")
    RULES.edit(arena.forces, blue, "strength", "0")
    arena.red("F8")
    RULES.edit(arena.forces, blue, "strength", "5")
    assert blue.present
    RULES.audit(arena.forces)


def test_a_leader_adds_their_levels_once():
    arena, blue, _ = duel()
    for name, pool in (("Ann", 105), ("Bob", 105), ("none", 100)):
        do(arena.battle, muster.lead(name, {"level": 5}, "1", None, False), Dice())
        assert blue.max_strength == pool
    do(arena.battle, muster.lead("Lone", {"level": 7}, None, "Blue", False), Dice())
    assert arena.forces.units[-1].strength == 7


def test_survivors_regroup_with_what_is_left_of_their_pool():
    arena, blue, red = duel("strength 40, leader Ann")
    blue.status, red.status, red.strength = Status.FLED, Status.DESTROYED, 0
    [veteran] = RULES.regroup(Request(arena.forces, Dice(), arena.report)).units
    assert (veteran.strength, veteran.max_strength, veteran.count) == (40, 40, 12)
    assert veteran.present and veteran.leader == "Ann"
    assert veteran.damage == 4


def lead(arena, name, level=10):
    do(arena.battle, muster.lead(name, {"level": level}, "1", None, False), Dice())


@pytest.mark.parametrize(
    ("figures", "pool"),
    [("members 50 x 1 HD, 1 x 10 HD", 60), ("members 50 x 1 HD", 60), ("leader Bob", 110)],
)
def test_a_named_leader_displaces_only_the_dice_that_a_leader_brought(figures, pool):
    arena, blue, _ = duel(figures)
    lead(arena, "Ann")
    assert (blue.strength, blue.max_strength) == (pool, pool)


@pytest.mark.parametrize(
    ("figure", "value", "pool", "then"),
    [
        ("leader", "none", 100, 110),
        ("leader", "Bob", 110, 110),
        ("Leaderless", "yes", 100, 110),
        ("leader HD", "4", 104, 110),
        ("members", "50 x 1 HD", 60, 60),
        ("count", "60", 210, 210),
    ],
)
def test_edits_keep_track_of_the_leaders_dice(figure, value, pool, then):
    arena, blue, _ = duel()
    lead(arena, "Ann")
    RULES.edit(arena.forces, blue, figure, value)
    assert (blue.strength, blue.max_strength) == (pool, pool)
    lead(arena, "Ann")
    assert (blue.strength, blue.max_strength) == (then, then)


def test_replacing_a_dead_leader_costs_the_survivors_nothing():
    arena, blue, _ = duel()
    lead(arena, "Ann")
    blue.strength, blue.leader_dead = 3, True
    lead(arena, "Bob", 1)
    assert (blue.strength, blue.max_strength) == (4, 101)


def test_a_unit_that_requires_a_leader_never_fights_without_one():
    arena, blue, red = duel("Leader Required", "Leaderless")
    with pytest.raises(Refusal, match="fall apart"):
        lead(arena, "none")
    RULES.edit(arena.forces, blue, "leader dead", "yes")
    assert blue.status is Status.FLED
    for edit in ((blue, "status", "fighting"), (red, "Leader Required", "yes")):
        with pytest.raises(Refusal, match="a leader"):
            RULES.edit(arena.forces, *edit)


def test_the_head_count_sets_the_pool_and_steps_the_die():
    unit = Arena().blue(figures="strength 50, count 15")
    assert (unit.count, unit.strength, unit.max_strength, unit.damage) == (15, 25, 50, 4)


@pytest.mark.parametrize(
    ("figures", "advice"),
    [
        ("pool 0", "pool: give a whole number from 1 up."),
        ("count many", "count: give a whole number from 1 to 100,000,000."),
        ("Panic 25", "Panic: give a whole number from 1 to 20."),
        ("damage 2d6", "damage: give one of 1, 1d2, 1d3, 1d4, 1d6, 1d8, 1d10, 1d12, 1d20."),
        ("Move nan", "Move: give 1/2 or a whole number from 1 to 20."),
        ("Regen lots", "Regen: give a number from 0 to 999."),
        ("fighters maybe", "fighters: give yes or no."),
        (f"leader {'x' * 61}", "leader: give 1 to 60 characters."),
    ],
)
def test_a_refused_figure_says_what_would_do(figures, advice):
    with pytest.raises(Refusal) as refusal:
        Arena().blue(figures=figures)
    assert str(refusal.value) == f"Blue cannot have that {advice}"


def test_yes_gives_a_rated_quality_at_one():
    assert Arena().blue(figures="Regen yes").has(Quality.REGEN) == 1


def test_no_kind_outheals_its_own_mirror():
    assert not any(Quality.REGEN in kind.profile.qualities for kind in KINDS.values())
