"""A unit's reach. A card at T20 that faces north covers R19 to W21, and foot march 3 squares."""

from bot.core.dice import Dice
from bot.core.grid import Square
from bot.core.orders import Order
from bot.core.scene import Patch, Stroke, Stuff
from bot.rules.tactical.formations import Formation
from tests.rules.tactical.arena import RULES, Arena, armed


def squares(*names):
    return set(map(Square.parse, names))


def reach_of(arena, unit):
    before = arena.forces.model_dump()
    found = RULES.reach(arena.forces, unit)
    assert arena.forces.model_dump() == before
    return found


def test_one_action_goes_its_speed_and_a_full_march_twice_that():
    arena = Arena()
    reach = reach_of(arena, arena.blue("T20"))
    assert squares("T16", "T22") <= reach.move and not squares("T15", "T24") & reach.move
    assert squares("T13") <= reach.march and not squares("T12") & reach.march
    assert min(square.y for square in reach.charge) == Square.parse("T13").y
    assert not (reach.range or reach.targets)


def test_crags_and_friends_are_never_in_reach():
    arena = Arena(("#", "A17", "AN17"))
    unit, friend = arena.blue("T20"), arena.blue("Z20")
    reach = reach_of(arena, unit)
    assert min(square.y for square in reach.march | reach.charge) == Square.parse("T18").y
    assert not squares("X20", "Z20") & reach.march and friend.present


def test_a_lane_ends_at_the_enemy_unless_rough_ground_breaks_it():
    for patches, struck in (((), True), (((":", "A17", "AN17"),), False)):
        arena = Arena(*patches)
        unit, foe = arena.blue("T20"), arena.red("T13", facing="south")
        reach = reach_of(arena, unit)
        assert (foe.number in reach.targets, Square.parse("T15") in reach.charge) == (
            struck,
            struck,
        )


def test_a_hedgehog_goes_nowhere():
    arena = Arena()
    unit = arena.blue("T20", "Pikemen")
    unit.formation = Formation.HEDGEHOG
    reach = reach_of(arena, unit)
    assert not (reach.move or reach.march or reach.charge)


def test_range_is_five_throws_to_the_front():
    arena = Arena()
    unit = arena.blue("T20", armed(range=30, traits=["thrown"]))
    near, _, _ = arena.red("T5"), arena.red("AK2"), arena.red("T30")
    reach = reach_of(arena, unit)
    assert squares("T16") <= reach.short_range and not squares("T15") & reach.short_range
    assert squares("T4") <= reach.range and not squares("T3", "T23") & reach.range
    assert reach.targets == {near.number}


def test_a_fireball_is_marked_on_its_target():
    arena = Arena()
    wizards, foe = arena.blue("T30", "Tower Wizards"), arena.post("T12")
    wizards.order = Order(do="cast fireball", unit=foe.number)
    RULES.play_round(arena.forces, Dice(1), arena.report)
    scene = RULES.scene(arena.forces)
    assert Patch("fireball", Stuff.FIRE, foe.card.box, instant=True) in scene.areas
    assert Stroke.SPELL in {arrow.stroke for arrow in scene.arrows}


def test_spell_range_is_that_of_the_longest_spell_left():
    arena = Arena()
    wizards, foe = arena.blue("T30", "Tower Wizards"), arena.red("AK2")
    reach = reach_of(arena, wizards)
    assert squares("T1") <= reach.spells and reach.targets == {foe.number}
    for slot in wizards.magic.slots:
        slot.used = slot.prepared.uses
    assert not reach_of(arena, wizards).spells


def test_a_move_can_bend():
    """The crag bars veering left at once, but not after a step ahead."""
    arena = Arena(("#", "Q20", "Q20"))
    assert squares("Q17") <= reach_of(arena, arena.blue("T20")).move
