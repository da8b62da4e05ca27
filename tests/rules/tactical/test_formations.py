"""Formations, the ways to meet a charge, and bull rushes."""

import pytest

from bot.core.checks import total
from bot.core.soldier import Weapon
from bot.rules.squares.steps import Maneuver, Move, Step
from bot.rules.tactical import attacks, combat, morale, shoving
from bot.rules.tactical.formations import Formation, Stance
from bot.rules.tactical.march import perform
from tests.rules.tactical.arena import RULES, Arena, armed, duel, order, soldier, terms

SPEAR = Weapon(name="spear", attack=[5], damage="1d8", traits=["brace"])
HOPLITE = soldier(weapons=[SPEAR], shield="tower", speed=60)
CHARGE = Move(Maneuver.CHARGE, [Step.FORWARD] * 12)


def formed(formation, facing="south"):
    arena, unit, foe = duel(foe=HOPLITE, facing=facing)
    foe.form(formation)
    return arena, unit, foe


@pytest.mark.parametrize(
    ("troop", "count", "forms"),
    [
        (soldier(shield="light"), 100, {"close order", "open order", "wedge"}),
        (soldier(shield="heavy"), 10, {"close order", "open order", "wedge", "shield wall"}),
        (HOPLITE, 100, set(Formation)),
        (HOPLITE, 9, set()),
        (soldier(intelligence=4), 100, set()),
    ],
)
def test_equipment_numbers_and_wits_decide_the_formations(troop, count, forms):
    verbs = RULES.verbs(Arena().blue("T20", troop, count=count))
    assert {verb.name[5:] for verb in verbs if verb.name.startswith("form ")} == forms


@pytest.mark.parametrize(("rolls", "formation"), [((9, 9), "close order"), ((9, 10), "phalanx")])
def test_forming_takes_a_move_action_and_a_check(rolls, formation):
    arena = Arena()
    unit = order(arena.blue("T20", HOPLITE), "form phalanx")
    arena.post("C3")
    arena.round(*rolls)
    assert (unit.formation, unit.order is None) == (formation, formation == "phalanx")


def test_an_open_unit_closes_up_on_its_way_to_a_shield_wall():
    arena = Arena()
    unit = order(arena.blue("T20", HOPLITE), "form shield wall")
    unit.form(Formation.OPEN)
    arena.post("C3")
    arena.round(10, 9)
    assert unit.formation is Formation.CLOSE


@pytest.mark.parametrize(
    ("formation", "pace", "melee", "missile"),
    [
        ("open order", 6, 13, 19),
        ("phalanx", 3, 15, 15),
        ("shield wall", 2, 19, 15),
        ("tortoise", 3, 15, 20),
        ("hedgehog", 0, 15, 15),
    ],
)
def test_speed_and_armor(formation, pace, melee, missile):
    arena, unit, foe = formed(Formation(formation))
    archers = arena.blue("AD17", "Archers", facing="west")
    acs = [total(each.check.target) for each in (arena.blow(unit, foe), arena.shot(archers, foe))]
    assert (foe.pace, *acs) == (pace, melee, missile)


def test_a_shield_wall_strikes_at_minus_two_and_cannot_charge():
    arena, unit, foe = formed(Formation.SHIELD_WALL)
    assert terms(arena.blow(foe, unit).check.bonus) == {"shield wall": -2}
    assert arena.obstacle(foe, "charge", unit) == "a shield wall cannot charge"


@pytest.mark.parametrize(("formation", "flank", "rear"), [("phalanx", 13, 15), ("wedge", 13, 11)])
def test_exposed_flanks(formation, flank, rear):
    arena, unit, foe = formed(Formation(formation), facing="north")
    flanker = arena.blue("Y17", facing="west")
    assert [arena.blow(each, foe).damage(15) for each in (flanker, unit)] == [flank, rear]


def test_a_phalanx_is_hard_to_shift_and_pushes_with_each_hit():
    arena, unit, phalanx = formed(Formation.PHALANX)
    assert total(attacks.combat_maneuver(arena.board, unit, phalanx).target) == 25
    combat.strike(arena.play(15, 12), phalanx, unit)
    assert (str(unit.card.at), str(phalanx.card.at)) == ("T22", "T19")


def test_a_hedgehog_has_no_flanks_and_does_not_mind_numbers():
    arena, unit, hedgehog = formed(Formation.HEDGEHOG, facing="north")
    arena.blue("Y17", facing="west")
    play = arena.play()
    morale.feel_pressure(play, hedgehog)
    assert not play.frights and not arena.blow(unit, hedgehog).from_rear


def test_a_hedgehog_stays_put_until_it_is_sent_and_then_takes_a_round_without_a_roll():
    arena = Arena()
    unit, post = arena.blue("T20", HOPLITE), arena.post("T3")
    unit.form(Formation.HEDGEHOG)
    arena.round(then=1)
    assert unit.formation is Formation.HEDGEHOG
    order(unit, "attack", post)
    arena.round(then=1)
    assert (unit.formation, str(unit.card.at)) == (Formation.CLOSE, "T20")


def test_two_handed_weapons_are_useless_in_close_order():
    arena, orcs, foe = duel("Orcs")
    orcs.form(Formation.CLOSE)
    assert not attacks.blows(arena.board, orcs, foe, full=True)


@pytest.mark.parametrize(
    ("facing", "formation", "lost"),
    [("south", "close order", 12), ("north", "close order", 0), ("north", "hedgehog", 12)],
)
def test_set_spears_strike_first_for_double_and_break_the_charge(facing, formation, lost):
    arena = Arena()
    unit, spears = arena.blue("T20"), arena.red("T13", HOPLITE, facing=facing)
    spears.form(Formation(formation))
    spears.stance = None if formation == "hedgehog" else Stance.SET
    perform(arena.play(then=15), unit, CHARGE)
    assert (unit.marks.loss, unit.charging) == (lost, not lost)


def test_stakes_take_three_rounds_and_deal_five_plus_power():
    arena = Arena()
    arena.forces.round = 1
    archers = order(arena.blue("T30", soldier(stakes=True)), "plant stakes")
    foe = order(arena.red("T23"), "hold")
    for planted in (0, 0, 1):
        arena.round(then=10)
        assert len(arena.forces.stakes) == planted
    assert len(arena.forces.stakes[0].squares) == 5
    assert [patch.name for patch in RULES.scene(arena.forces).areas] == ["stakes"]
    perform(arena.play(), foe, CHARGE)
    assert (foe.marks.loss, foe.charging, archers.stakes) == (15, False, False)


def test_stakes_ordered_before_the_battle_are_ready_at_once():
    arena = Arena()
    order(arena.blue("T30", soldier(stakes=True)), "plant stakes")
    arena.post("C3")
    arena.round()
    assert arena.forces.stakes


def test_a_counter_charge_dodges_and_strikes_back_as_a_charge():
    arena, unit, foe = duel()
    unit.charged, foe.stance = True, Stance.COUNTER
    assert terms(arena.blow(unit, foe).check.target) == {"counter charge": 2}
    combat.strike(arena.play(9, 6, 15), unit, foe)
    assert (foe.marks.loss, unit.marks.loss, unit.open_order) == (0, 11, True)


def test_a_wedge_drives_in_until_it_is_repulsed():
    arena, wedge, foe = duel()
    wedge.form(Formation.WEDGE)
    wedge.charged = True
    combat.strike(arena.play(15, 15), wedge, foe)
    assert terms(arena.blow(wedge, foe).check.target) == {"open order": -2, "flank": -2}
    order(foe, "repulse wedge")
    arena.round(15, 1)
    assert (wedge.breach, wedge.marks.loss, foe.order) == (None, 0, None)


@pytest.mark.parametrize(("die", "pushed"), [(14, 0), (15, 1), (19, 4)])
def test_a_bull_rush_pushes_a_square_for_each_point(die, pushed):
    arena, unit, foe = duel()
    assert shoving.bull_rush(arena.play(die), unit, foe) == pushed == 16 - foe.card.y
    assert "+10 power" in arena.sums


@pytest.mark.parametrize(("cmb", "pushed"), [(5, 1), (14, 3)])
def test_each_unit_behind_adds_its_cmd(cmb, pushed):
    arena, unit, foe = duel(soldier(cmb=cmb))
    behind = arena.red("T13")
    assert shoving.bull_rush(arena.play(19), unit, foe) == pushed
    assert behind.card.y == 12 - (pushed - 1)
    RULES.audit(arena.forces)


def test_a_bull_rush_needs_close_order_and_leaves_one_attack():
    arena = Arena()
    unit, post = order(arena.blue("T20"), "bull rush"), arena.post("T17")
    arena.round(10, 17, 15)
    assert (str(post.card.at), post.marks.loss) == ("T15", 11)
    unit.form(Formation.OPEN)
    assert arena.obstacle(unit, "bull rush") == "it is not in close order"


def test_water_bars_all_but_marching():
    arena = Arena(("~", "A1", "AN40"))
    unit = arena.blue("T20", HOPLITE)
    assert arena.obstacle(unit, "form phalanx") == "in water it can only march"
    assert arena.obstacle(unit, "about face") is None


@pytest.mark.parametrize(("shocked", "formation"), [(True, "close order"), (False, "open order")])
def test_the_captain_closes_up_only_what_was_thrown_open(shocked, formation):
    arena = Arena()
    unit = arena.blue("T35")
    arena.post("T3")
    unit.scatter() if shocked else unit.form(Formation.OPEN)
    arena.round(then=12)
    assert unit.formation == formation


def test_the_captain_braces_against_riders():
    arena = Arena()
    arena.blue("T30", armed(traits=["brace"]))
    arena.red("T19", "Knights")
    arena.round(then=19)
    assert "break the charge of Red 2" in arena.told()
