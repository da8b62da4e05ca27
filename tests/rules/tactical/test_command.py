"""The flank, support and advance orders, the stances, and the captain's skills."""

import pytest

from bot.core.cards import Face
from bot.core.forces import Status, Temper
from bot.core.grid import Square
from bot.core.soldier import Leader
from bot.core.spell import Prepared
from bot.library.spells import spells
from bot.rules.tactical.formations import Formation, Stance
from bot.rules.tactical.magic import Area
from tests.rules.tactical.arena import RULES, Arena, duel, order, soldier


def tempered(temper, *patches):
    arena = Arena(*patches)
    arena.forces.sides[0].temper = temper
    return arena


def rounds(arena, count):
    for _ in range(count):
        arena.round(then=12)


@pytest.mark.parametrize("troop", ["Light Infantry", "Men-at-Arms", "Knights", "Griffon Riders"])
@pytest.mark.parametrize("facing", ["south", "southeast"])
def test_a_flank_order_goes_round_the_front(troop, facing):
    arena = Arena()
    post = arena.post("T12", facing=facing)
    post.speed = 0
    unit = order(arena.blue("T30", troop), "flank", post)
    arena.until(lambda: not unit.order)
    assert f"are on the flank of {post}" in arena.turning


def test_a_flank_order_needs_a_flank_and_a_way_to_it():
    arena = Arena(("#", "A10", "Q14"), ("#", "Y10", "AN14"))
    post, hero = arena.post("T12"), arena.post("C30", count=1)
    unit = order(arena.blue("T30"), "flank", post)
    assert arena.obstacle(unit, "flank", hero) == f"{hero} have no flanks"
    arena.until(lambda: not unit.order)
    assert "there is no way through" in arena.turning


def test_a_supporter_keeps_up_joins_the_fight_and_is_released_with_its_friend():
    arena = Arena()
    post = arena.post("T6")
    friend = order(arena.blue("T30"), "attack", post)
    unit = order(arena.blue("AD34"), "support", friend)
    assert arena.obstacle(unit, "support", unit) == "it needs another unit of its own side"
    arena.until(lambda: friend.card.frontage(post.card))
    assert unit.card.gap(friend.card) <= 8
    arena.until(lambda: unit.card.frontage(post.card), rounds=4)
    assert unit.order
    RULES.edit(arena.forces, friend, "status", "fled")
    rounds(arena, 1)
    assert f"have seen the last of {friend}" in arena.turning


def test_an_advance_overrules_a_defensive_captain_and_ends_in_melee():
    arena = tempered(Temper.DEFENSIVE)
    unit, post = order(arena.blue("T30"), "advance"), arena.post("T12")
    arena.until(lambda: not unit.order, rounds=4)
    assert f"have met {post}" in arena.turning


def test_an_order_waits_for_a_friend_to_clear_the_way_but_not_for_ever():
    arena = Arena(("#", "A20", "Q22"), ("#", "X20", "AN22"))
    order(arena.blue("T21"), "hold")
    unit = order(arena.blue("T24"), "attack", arena.post("T5"))
    rounds(arena, 2)
    assert unit.order
    arena.until(lambda: not unit.order, rounds=2)
    assert "there is no way through" in arena.turning


def test_the_stances_differ_in_how_soon_they_close():
    def marched(temper):
        arena = tempered(temper)
        knights = arena.blue("T38", "Knights")
        arena.post("T3")
        rounds(arena, 2)
        return 37 - knights.card.y

    assert marched(Temper.AGGRESSIVE) > marched(Temper.STEADY) > marched(Temper.DEFENSIVE) == 0


def test_a_defensive_captain_takes_the_hill():
    arena = tempered(Temper.DEFENSIVE, ("h", "X28", "AF34"))
    unit = arena.blue("T32")
    arena.post("T5")
    rounds(arena, 3)
    assert arena.board.ground.elevation(unit.card)


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("troop", ["Legionaries", "Pikemen"])
def test_two_defensive_captains_come_to_blows(troop, fog):
    arena = tempered(Temper.DEFENSIVE)
    arena.forces.sides[1].temper = Temper.DEFENSIVE
    units = arena.blue("E38", troop), arena.red("AH3", troop)
    for unit in units:
        unit.veiled = fog

    def met():
        for unit in units if units[0].card.gap(units[1].card) < RULES.sight else ():
            unit.veiled = False
        return arena.forces.joined

    arena.until(met, rounds=18)


def test_a_captain_who_sees_nobody_searches_the_corners():
    arena = Arena()
    unit, post = arena.blue("T35"), arena.post("D3")
    unit.veiled = post.veiled = True
    arena.until(lambda: unit.card.gap(post.card) < 10, rounds=15)


def test_an_army_that_is_all_in_ambush_comes_out_at_last():
    arena = Arena()
    order(arena.blue("T35"), "hold")
    lurker = arena.red("T10", hidden=True)
    rounds(arena, 5)
    assert not lurker.marks.path
    arena.until(lambda: not lurker.hidden, rounds=12)


def test_riders_keep_to_the_line():
    arena = Arena()
    foot, knights = arena.blue("P38", "Men-at-Arms"), arena.blue("X38", "Knights")
    arena.post("T8")
    rounds(arena, 2)
    assert abs(knights.card.y - foot.card.y) <= 3


def test_a_free_unit_takes_a_held_enemy_in_the_flank():
    arena, _, foe = duel()
    order(foe, "hold")
    unit = arena.blue("AC25")
    arena.until(lambda: unit.card.frontage(foe.card), rounds=5)
    assert foe.card.face_struck_by(unit.card) is not Face.FRONT


def test_a_flanker_draws_off_and_charges_again():
    arena, _, foe = duel()
    order(foe, "hold")
    arena.blue("AC17", facing="west")
    rounds(arena, 3)
    assert arena.told().count("check morale for being flanked") == 2


def test_fliers_swoop_on_one_unit_after_another():
    arena = Arena()
    arena.blue("T25", "Griffon Riders")
    foes = [order(arena.red(square, soldier(speed=10)), "hold") for square in ("P15", "Y15")]
    rounds(arena, 2)
    assert all(f"{foe} check morale for being flanked" in arena.told() for foe in foes)


def test_archers_fall_back_while_foot_screen_them():
    arena = Arena()
    archers, foot = arena.blue("T22", "Archers"), arena.blue("AB22")
    foe = order(arena.red("T14", "Men-at-Arms"), "attack", archers)
    arena.until(lambda: foot.card.frontage(foe.card), rounds=4)
    assert archers.card.y > 21


def test_archers_pick_the_unit_whose_loss_would_tell():
    arena = Arena()
    archers = arena.blue("T30", "Archers")
    order(arena.red("P20"), "hold")
    led = order(arena.red("AA20", leader=Leader(name="Chief")), "hold")
    rounds(arena, 1)
    assert archers.marks.shot_at == led.number


@pytest.mark.parametrize(
    ("troop", "foes", "formation"),
    [
        ("Legionaries", ["T21"], Formation.SHIELD_WALL),
        ("Pikemen", ["P21", "X21"], Formation.HEDGEHOG),
        ("Pikemen", ["T21"], Formation.PHALANX),
        ("Rangers", ["T5"], Formation.OPEN),
        ("Orcs", ["T5"], Formation.WEDGE),
    ],
)
def test_the_captain_picks_a_formation(troop, foes, formation):
    arena = tempered(Temper.DEFENSIVE)
    unit = arena.blue("T30", troop)
    for square in foes:
        order(arena.red(square, "Archers" if troop == "Rangers" else None), "hold")
    rounds(arena, 1)
    assert unit.formation is formation


def test_the_captain_leaves_a_players_formation_alone():
    arena = Arena()
    unit = order(arena.blue("T30", "Legionaries"), "form tortoise")
    arena.post("T21")
    rounds(arena, 3)
    assert unit.formation is Formation.TORTOISE


def test_pikes_brace_against_riders():
    arena = Arena()
    pikes = arena.blue("T30", "Pikemen")
    order(arena.red("T18", "Knights"), "hold")
    rounds(arena, 1)
    assert pikes.stance is Stance.SET


def test_a_unit_goes_round_a_harmful_spell():
    arena = Arena()
    unit, post = arena.blue("T34"), arena.post("T6")
    fire = Prepared(spell=next(each for each in spells() if each.name == "wall of fire"))
    place = unit.card._replace(y=Square.parse("T20").y)
    arena.forces.areas = [Area(prepared=fire, side="Red", casters=1, card=place)]
    arena.until(lambda: post.marks.loss)
    assert "caught in" not in arena.told()


def test_a_last_commander_with_no_troops_is_taken_out_of_a_melee():
    arena = Arena()
    king = arena.blue("T20", leader=Leader(name="King"))
    arena.blue("F35")
    arena.post("T17")
    king.alone = True
    rounds(arena, 1)
    assert not arena.board.opponents(king)


def test_a_free_unit_goes_for_the_rear_of_an_enemy_that_will_not_break():
    arena = Arena()
    order(arena.blue("T20", "Bog Dead"), "hold")
    foe = order(arena.red("T17", "Bog Dead"), "hold")
    unit = arena.blue("AC17", facing="west")
    arena.until(lambda: unit.card.frontage(foe.card), rounds=8)
    assert foe.card.face_struck_by(unit.card) is Face.REAR


def test_riders_do_not_charge_alone_between_two_enemies():
    arena = Arena()
    knights = arena.blue("T27", "Knights")
    for square in ("T17", "AA17"):
        order(arena.red(square), "hold")
    rounds(arena, 1)
    assert not knights.marks.charged


def test_a_commander_goes_after_a_routing_friend():
    arena = Arena()
    arena.blue("AE20", soldier(speed=50), leader=Leader(name="King"))
    runaway = arena.blue("R14")
    arena.post("D3")
    runaway.become(Status.ROUTING)
    rounds(arena, 1)
    assert runaway.status is Status.FIGHTING
