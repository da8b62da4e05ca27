from bot.core import hexes
from bot.core.grid import Square
from tests.rules.hex.arena import RULES, Arena


def test_a_unit_reaches_its_move_and_one_more_by_a_forced_march():
    arena = Arena()
    unit = arena.blue("F6")
    reach = RULES.reach(arena.forces, unit)
    assert reach.move == {unit.at, *hexes.within(unit.at, 2)}
    assert reach.march == {unit.at, *hexes.within(unit.at, 3)}
    assert not reach.range and arena.forces.round == 1


def test_water_and_forest_shorten_it():
    arena = Arena(F5="~", F7="T")
    reach = RULES.reach(arena.forces, arena.blue("F6"))
    assert Square.parse("F7") in reach.move
    assert not {Square.parse(name) for name in ("F5", "F4", "F8")} & reach.move


def test_its_targets_are_those_that_it_could_move_up_to_and_can_see():
    arena = Arena()
    unit, near = arena.blue("F6"), arena.red("F3")
    arena.red("F10")
    arena.red("E6", hidden=True)
    reach = RULES.reach(arena.forces, unit)
    assert reach.targets == {near.number} and Square.parse("E6") in reach.move
