import pytest

from bot.core.checks import total
from bot.core.effects import Effect
from bot.core.forces import Status
from bot.core.soldier import Background, Leader, Saves
from bot.rules.tactical import leaders, morale
from tests.loaded import Loaded
from tests.rules.tactical.arena import RULES, Arena, order, soldier, terms

ADA = Leader(name="Ada", level=6, charisma=14)
BO = Leader(name="Bo", level=1, charisma=10)


def causes(play):
    return [fright.cause for fright in play.frights]


def test_morale_is_discipline_rating_leader_and_will():
    arena = Arena()
    drilled = soldier(background=Background(calling="fighter"), saves=Saves(will=3))
    unit = arena.blue("T20", drilled, leader=ADA.model_copy(update={"leadership": True}))
    check = leaders.morale_check(arena.board, unit)
    assert terms(check.bonus) == {"discipline": 1, "general": 9, "leader": 4, "Will": 3}
    assert total(check.target) == 15


@pytest.mark.parametrize(("at", "bonus"), [("T26", 2), ("T27", 0)])
def test_a_leader_inspires_within_twenty_feet_a_point_of_charisma(at, bonus):
    arena = Arena()
    arena.blue("T20", leader=ADA)
    unit = arena.blue(at)
    assert terms(leaders.discipline_check(arena.board, unit).bonus)["leader"] == bonus


def test_a_side_without_commanders_rates_five_and_a_mob_rolls_bare():
    arena = Arena()
    unit, mob = arena.blue("T20"), arena.blue("T30", soldier(intelligence=2, saves=Saves(will=5)))
    assert [total(leaders.morale_check(arena.board, u).bonus) for u in (unit, mob)] == [5, 0]


def test_initiative_is_rolled_once_with_charisma_and_leadership():
    arena = Arena()
    arena.blue("T30", leader=ADA)
    arena.red("T10", leader=ADA.model_copy(update={"leadership": True}))
    for side in arena.forces.sides:
        side.initiative = None
    assert leaders.order_of_play(arena.play(10, 5)) == ["Red", "Blue"]
    assert [side.initiative for side in arena.forces.sides] == [12, 13]
    assert leaders.order_of_play(arena.play()) == ["Red", "Blue"]


@pytest.mark.parametrize(("damage", "checks"), [(100, 0), (101, 1)])
def test_a_blow_of_more_than_half_its_strength_shakes_a_unit(damage, checks):
    arena = Arena()
    unit = arena.blue("T20")
    play = arena.play()
    morale.wound(play, unit, damage)
    assert len(play.frights) == checks


def test_being_flanked_and_outnumbered_are_each_checked_once():
    arena = Arena()
    unit, _, flanker = arena.blue("T20"), arena.red("T17"), arena.red("Y22", facing="west")
    play = arena.play()
    morale.feel_pressure(play, unit)
    morale.feel_pressure(play, unit)
    assert causes(play) == [f"being flanked by {flanker}", "being outnumbered"]


def test_a_rout_spreads_two_squares_at_a_time_but_not_to_the_fearless():
    arena = Arena()
    line = [arena.blue(at) for at in ("C20", "J20", "Q20", "Y20")]
    undead = arena.blue("J24", "Skeletons")
    RULES.affect(arena.forces, Loaded(9, 9, 9), arena.report, line[0], Effect.SHAKE)
    assert [unit.routing for unit in (*line, undead)] == [True, True, True, False, False]


def test_a_routing_unit_runs_at_double_speed_through_friends_and_leaves_alive():
    arena = Arena()
    unit = arena.blue("T20")
    order(arena.blue("T23"), "hold")
    arena.post("C3")
    unit.status = Status.ROUTING
    arena.round()
    assert str(unit.card.at) == "T26"
    arena.until(lambda: not unit.present, rounds=3)
    assert (unit.status, unit.strength) == (Status.FLED, 200)


def test_a_routing_unit_goes_round_what_is_in_its_way():
    arena = Arena(("#", "J28", "AD29"))
    unit = arena.blue("T20")
    unit.status = Status.ROUTING
    arena.until(lambda: unit.status is Status.FLED, rounds=8)


def test_a_trapped_unit_fights_at_minus_five_until_a_way_opens():
    arena = Arena(("#", "A22", "AN22"), ("#", "Q10", "Q21"), ("#", "X10", "X21"))
    unit, post = arena.blue("T20"), arena.post("T17")
    unit.status = Status.ROUTING
    arena.round(15)
    assert (unit.trapped, post.marks.loss) == (True, 11)
    assert terms(arena.blow(unit, post).check.bonus) == {"trapped": -5}
    arena.forces.field = Arena().forces.field
    arena.round()
    assert (unit.trapped, str(unit.card.at)) == (False, "T26")


@pytest.mark.parametrize(
    ("at", "troop", "rallied"),
    [("T28", soldier(), True), ("T29", soldier(), False), ("T24", soldier(intelligence=1), False)],
)
def test_a_commander_rallies_within_thirty_feet_a_point_of_charisma(at, troop, rallied):
    arena = Arena()
    host, unit = arena.blue("T20", leader=ADA), arena.blue(at, troop)
    unit.status = Status.ROUTING
    play = arena.play(then=7)
    morale.rally(play, "Blue")
    assert (not unit.routing, play.actions(host)) == (rallied, 1 if rallied else 2)


def test_the_loss_of_the_general_shakes_everyone_and_the_last_commander_ends_it():
    arena = Arena()
    first, second = arena.blue("C20", leader=ADA), arena.blue("T20", leader=BO)
    rest = arena.blue("AH20")
    play = arena.play()
    morale.wound(play, first, 206)
    assert causes(play).count("the loss of the general") == 2
    assert "Ada falls. Bo takes command." in arena.turning
    assert not RULES.beaten(arena.forces, "Blue")
    morale.wound(play, second, 201)
    assert rest.routing
    assert RULES.beaten(arena.forces, "Blue")


@pytest.mark.parametrize(("leader", "beaten"), [(None, True), (ADA, False)])
def test_a_routing_army_is_beaten_unless_someone_can_rally_it(leader, beaten):
    arena = Arena()
    arena.blue("T20", leader=leader).status = Status.ROUTING
    assert RULES.beaten(arena.forces, "Blue") is beaten


def test_each_trigger_is_rolled_once_in_a_phase_however_often_it_happens():
    arena = Arena()
    unit, left, right = arena.blue("T20"), arena.blue("N20"), arena.blue("Z20")
    play = arena.play(then=20)
    for damage in (101, 50, 25):
        morale.wound(play, unit, damage)
    for friend in (left, right):
        morale.rout(play, friend, "a scare")
    assert len(play.frights) == 5
    morale.settle(play)
    assert len(play.dice.rolls) == 2
