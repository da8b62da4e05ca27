"""What the GM can do to units: place them, edit them and apply the heroes' effects."""

import pytest

from bot.core.effects import Effect
from bot.core.errors import Refusal
from bot.core.forces import Status
from bot.core.grid import Facing, Square
from bot.core.ruleset import Recruit
from bot.core.soldier import Leader, soldier_of
from bot.rules.tactical import leaders
from tests.loaded import Loaded
from tests.rules.tactical.arena import RULES, Arena, soldier, terms


def affect(arena, unit, effect, *rolls):
    RULES.affect(arena.forces, Loaded(*rolls), arena.report, unit, effect)


@pytest.mark.parametrize(
    ("at", "cause"), [("A20", "off the map"), ("V21", "overlap Blue 1"), ("E5", "impassable")]
)
def test_a_bad_place_is_refused_with_its_cause(at, cause):
    arena = Arena(("#", "D4", "D4"))
    arena.blue("T20")
    with pytest.raises(Refusal, match=cause):
        arena.red(at)


def test_a_unit_can_be_placed_over_its_own_old_squares():
    arena = Arena()
    unit = arena.blue("T20")
    RULES.place(arena.forces, unit, Square.parse("U20"), None)
    RULES.place(arena.forces, unit, None, Facing.EAST)
    assert (str(unit.card.at), unit.card.facing) == ("U20", Facing.EAST)


def test_dozens_form_up_in_their_own_half_until_it_is_full():
    forces = RULES.muster(["Blue", "Red"], None)
    recruits = [Recruit(soldier(), f"{n}", side) for side in ("Blue", "Red") for n in range(36)]
    for unit in RULES.enlist(forces, recruits):
        south = unit.side == "Blue"
        assert (unit.card.y >= 20, unit.card.facing is Facing.NORTH) == (south, south)
    RULES.audit(forces)
    with pytest.raises(Refusal, match="no room"):
        RULES.enlist(forces, recruits)


def test_every_figure_can_be_typed_back_as_it_is_shown():
    arena = Arena()
    unit = arena.blue("T20", "Archers", leader=Leader(name="Ada"))
    figures = RULES.figures(unit)
    for figure, value in figures.items():
        RULES.edit(arena.forces, unit, figure, value)
    assert RULES.figures(unit) == figures


@pytest.mark.parametrize(
    ("figure", "value"),
    [
        ("AC", "25"),
        ("attack", "+9/+4"),
        ("longbow damage bonus", "3"),
        ("ammunition", "0"),
        ("will", "-2"),
        ("side", "Red"),
        ("status", "routing"),
        ("formation", "open order"),
        ("leader", "Bo"),
        ("leader", "none"),
        ("leader Charisma", "18"),
    ],
)
def test_an_edit_shows(figure, value):
    arena = Arena()
    unit = arena.blue("T20", "Archers", leader=Leader(name="Ada"))
    RULES.edit(arena.forces, unit, figure, value)
    assert RULES.figures(unit)[figure] == value


@pytest.mark.parametrize(
    ("figure", "value", "cause"),
    [
        ("AC", "tough", "will not do for AC, which is now 15"),
        ("speed", "100000", "for speed.*100\\b"),
        ("strength", "-1", "will not do for strength"),
        ("strength", "201", "max strength of 200"),
        ("side", "Green", "Blue or Red"),
        ("luck", "1", "no figure called"),
    ],
)
def test_a_bad_edit_is_refused(figure, value, cause):
    arena = Arena()
    with pytest.raises(Refusal, match=cause):
        RULES.edit(arena.forces, arena.blue("T20"), figure, value)


def test_strength_destroys_a_unit_and_brings_it_back_where_there_is_room():
    arena = Arena()
    unit = arena.blue("T20")
    RULES.edit(arena.forces, unit, "strength", "0")
    assert unit.status is Status.DESTROYED
    arena.red("T20")
    RULES.edit(arena.forces, unit, "strength", "50")
    assert unit.status is Status.FIGHTING
    RULES.audit(arena.forces)


def test_an_audit_refuses_overlapping_cards():
    arena = Arena()
    arena.blue("T20").card = arena.red("T10").card
    with pytest.raises(Refusal, match="overlap"):
        RULES.audit(arena.forces)


def test_harm_and_heal_are_a_tenth_rounded_up():
    arena = Arena()
    unit = arena.blue("T20", count=51)
    affect(arena, unit, Effect.HARM)
    assert unit.strength == 102 - 11
    for _ in range(2):
        affect(arena, unit, Effect.HEAL)
    assert unit.strength == 102


def test_steady_rallies_and_edge_does_not_stack():
    arena = Arena()
    unit = arena.blue("T20")
    affect(arena, unit, Effect.SHAKE, 9)
    assert unit.routing
    for effect in (Effect.STEADY, Effect.EDGE, Effect.EDGE):
        affect(arena, unit, effect)
    assert (unit.routing, unit.boons) == (False, [Effect.STEADY, Effect.EDGE])
    assert terms(leaders.morale_check(arena.board, unit).bonus)["steady"] == 2


def test_fell_spares_the_last_leader():
    arena = Arena()
    units = [arena.blue(at, leader=Leader(name=at)) for at in ("J20", "T20")]
    for unit in reversed(units):
        affect(arena, unit, Effect.FELL)
    assert [unit.leader is None for unit in units] == [False, True]


def test_reinforcements_are_fresh_smaller_and_named_apart():
    arena = Arena()
    unit = arena.blue("T20", "Archers", leader=Leader(name="Ada"))
    unit.missiles[0].ammunition = 1
    for _ in range(2):
        affect(arena, unit, Effect.REINFORCE)
    _, first, second = arena.forces.units
    assert (first.count, first.leader, first.missiles[0].ammunition) == (33, None, 40)
    assert [str(first), str(second)] == ["Fresh Archers (2)", "Fresh Archers 2 (3)"]
    RULES.audit(arena.forces)


def test_reveal_shows_only_enemies():
    arena = Arena()
    friend, enemy = arena.blue("T30", hidden=True), arena.red("T10", hidden=True)
    affect(arena, arena.blue("T20"), Effect.REVEAL)
    assert (friend.hidden, enemy.hidden) == (True, False)


@pytest.mark.parametrize(
    ("typed", "value", "label"),
    [
        ("CR", "3", "CR"),
        ("constitution", "none", "Constitution"),
        ("kind", "undead", "kind"),
        ("armor", "no", "light armor"),
        ("diplomacy", "7", "leader Diplomacy"),
        ("speed", "5", "speed in squares"),
        ("range", "5", "range in squares"),
        ("damage", "5", "damage bonus"),
        ("damage reduction", "5", "converted damage reduction"),
        ("regeneration", "5", "regeneration in strength"),
        ("sneak attack", "5", "sneak attack bonus"),
    ],
)
def test_a_short_name_edits_its_figure_and_no_other(typed, value, label):
    arena = Arena()
    unit = arena.blue("T20", "Archers", leader=Leader(name="Ada"))
    before = RULES.figures(unit)
    RULES.edit(arena.forces, unit, typed, value)
    assert RULES.figures(unit) == before | {label: value}


def test_a_lone_hero_follows_their_level_and_stays_one_soldier():
    arena, tor = Arena(), Leader(name="Tor", level=5)
    hero = arena.blue("T20", soldier_of(tor), count=1, leader=tor)
    for figure, value in ("strength", "3"), ("speed", "9"), ("leader level", "12"):
        RULES.edit(arena.forces, hero, figure, value)
    assert (hero.strength, hero.max_strength, hero.ac, hero.bab, hero.speed) == (10, 12, 22, 12, 9)
    for figure in "max strength", "strength":
        RULES.edit(arena.forces, hero, figure, "400")
    assert (hero.alone, hero.count, hero.power) == (True, 1, 1)
    affect(arena, hero, Effect.STEADY)
    assert "Blue 1 (1) takes heart" in arena.told()


def test_a_strength_edit_within_a_round_changes_power_at_once():
    arena = Arena()
    unit = arena.blue("T20")
    arena.post("T17")
    arena.forces.by_phase = True
    while "Blue's melee" not in arena.forces.phase:
        arena.round(then=12)
    RULES.edit(arena.forces, unit, "strength", "30")
    arena.round(then=12)
    assert "with sword: 3 damage" in arena.told()


@pytest.mark.parametrize(("hit_dice", "told"), [(2, 1), (50, 0)])
def test_a_critical_is_news_once_a_round_unless_it_is_trifling(hit_dice, told):
    arena = Arena()
    RULES.edit(arena.forces, arena.blue("T20"), "attack", "+9/+9/+9")
    arena.red("T17", soldier(weapons=[], hit_dice=hit_dice))
    arena.round(then=20)
    assert arena.told().count("a critical hit") == told
