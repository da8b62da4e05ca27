"""The pace that stops after each side's phase."""

from bot.core.report import Report
from tests.loaded import Loaded
from tests.rules.tactical.arena import RULES, Arena, duel, order


def stops(arena):
    arena.forces.by_phase, found = True, []
    while not found or found[-1]:
        RULES.play_round(arena.forces, Loaded(then=12), Report())
        found.append(arena.forces.phase)
    return found


def test_each_side_takes_each_phase_in_which_it_could_act():
    arena, _, _ = duel()
    arena.blue("T30", "Archers")
    assert stops(arena) == ["Blue's movement", "Red's movement", "Blue's melee", "Red's melee", ""]


def test_hidden_archers_add_no_stop_but_still_shoot():
    arena = Arena()
    unit = arena.blue("T30")
    arena.post("C3")
    order(arena.red("T20", "Archers", hidden=True), "shoot", unit).arms[1].attack = [9]
    assert stops(arena) == ["Red's movement", ""]
    assert unit.marks.loss
