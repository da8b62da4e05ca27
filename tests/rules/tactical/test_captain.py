import pytest

from bot.core.cards import Face
from bot.core.forces import Status
from bot.core.grid import Square
from bot.core.orders import Order
from bot.core.viewer import Viewer
from tests.rules.tactical.arena import RULES, Arena, order


def test_archers_stand_and_shoot_while_cavalry_charges():
    arena = Arena()
    archers, knights = arena.blue("J30", "Archers"), arena.blue("AB38", "Knights")
    arena.post("J19")
    arena.post("AB12")
    arena.until(lambda: knights.charged, rounds=6)
    assert str(archers.card.at) == "J30"
    assert archers.marks.shot_at


def test_a_free_unit_goes_round_a_friend_to_the_flank():
    arena = Arena()
    arena.blue("T20")
    reserve, post = arena.blue("T25"), arena.post("T17")
    arena.until(lambda: reserve.card.frontage(post.card), rounds=8)
    assert post.card.face_struck_by(reserve.card) is not Face.FRONT


def test_a_unit_crosses_at_the_ford():
    arena = Arena(("~", "A19", "AN22"), (",", "X19", "AF22"))
    unit, post = arena.blue("T32"), arena.post("T8")
    arena.until(lambda: "~" in arena.board.ground.under(unit.card) or post.marks.loss)
    assert post.marks.loss


def test_a_unit_finds_its_way_out_of_a_dead_end():
    arena = Arena(("#", "L18", "AB18"), ("#", "L18", "L27"), ("#", "AB18", "AB27"))
    arena.blue("T22")
    post = arena.post("T8")
    arena.until(lambda: post.marks.loss)


@pytest.mark.parametrize("troop", ["Light Infantry", "Men-at-Arms", "Knights"])
@pytest.mark.parametrize("square", ["T10", "E6", "V21", "T23", "AJ35"])
def test_a_move_ends_on_its_square_with_a_turning_point(troop, square):
    arena = Arena()
    unit = order(arena.blue("T20", troop), "move", square)
    arena.until(lambda: not unit.order)
    assert unit.card.at == Square.parse(square)
    assert f"reach {square}" in arena.turning


@pytest.mark.parametrize(
    ("square", "outcome"), [("A40", "as near A40 as they can get"), ("T2", "no way through")]
)
def test_a_move_that_cannot_be_finished_says_so(square, outcome):
    arena = Arena(("#", "A12", "AN12"))
    unit = order(arena.blue("T20"), "move", square)
    arena.until(lambda: not unit.order)
    assert outcome in arena.turning


def test_an_attack_passes_a_nearer_enemy_and_lasts_until_its_target_is_gone():
    arena = Arena()
    near, far = arena.post("T24"), arena.post("AH8")
    far.strength = 30
    unit = order(arena.blue("T33"), "attack", far)
    arena.until(lambda: not unit.order)
    assert (near.marks.loss, far.status) == (0, Status.DESTROYED)


def test_a_charge_is_finished_when_it_lands():
    arena = Arena()
    unit = order(arena.blue("T35", "Archers"), "charge", arena.post("P12"))
    arena.until(lambda: not unit.order)
    assert (unit.charged, unit.marks.shot_at) == (True, None)


def test_shooting_turns_to_its_target_and_lapses_with_the_last_arrow():
    arena = Arena()
    archers = order(arena.blue("T20", "Archers"), "shoot", arena.post("T30"))
    archers.missiles[0].ammunition = 2
    arena.until(lambda: not archers.order, rounds=3)
    assert "it is out of ammunition" in arena.turning


def test_a_unit_told_to_hold_stays_put():
    arena = Arena()
    unit = order(arena.blue("T20"), "hold")
    arena.post("T14")
    arena.round()
    assert unit.order
    assert not unit.marks.path


def test_obstacles_name_the_cause():
    arena = Arena(("#", "A1", "A1"))
    unit, foe, friend = arena.blue("T20"), arena.red("T17"), arena.blue("T30")
    reasons = {
        Order(do="attack", unit=foe.number): None,
        Order(do="attack", unit=friend.number): "there is no such enemy on the field",
        Order(do="shoot", unit=foe.number): "it has no missiles",
        Order(do="charge", unit=foe.number): "it is locked in melee",
        Order(do="move", square=(0, 0)): "A1 is an impassable crag",
        Order(do="move", square=(99, 0)): "that place is off the map",
    }
    assert {each: RULES.obstacle(arena.forces, unit, each) for each in reasons} == reasons


def test_a_hidden_unit_changes_nothing_that_the_enemy_does_or_learns():
    def story(ambush):
        arena = Arena()
        arena.blue("T35", "Archers")
        arena.blue("AC35")
        arena.red("X5")
        if ambush:
            lurker = arena.red("J28", "Goblin Archers", hidden=True)
        for _ in range(4):
            arena.round()
        assert not ambush or (lurker.hidden and not lurker.marks.path)
        return arena.report.entries, arena.forces.seen_by(Viewer("Blue"))

    assert story(ambush=True) == story(ambush=False)


def test_marching_into_a_hidden_unit_reveals_it():
    arena = Arena()
    unit, lurker = order(arena.blue("T25"), "move", "T5"), arena.red("T18", hidden=True)
    arena.round(then=12)
    assert (lurker.hidden, str(unit.card.at)) == (False, "T21")


def test_a_hidden_unit_moves_in_secret_and_shows_itself_by_attacking():
    arena = Arena()
    foe = order(arena.blue("T30"), "hold")
    lurker = order(arena.red("T18", "Archers", hidden=True), "move", "T20")
    arena.round()
    assert [entry.known_to for entry in arena.report.entries] == [("Red",)]
    order(lurker, "shoot", foe)
    arena.round()
    assert not lurker.hidden
