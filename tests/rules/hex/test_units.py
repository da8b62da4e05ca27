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
