import pytest

from bot.core.effects import Effect
from bot.core.report import Weight
from bot.core.viewer import Viewer
from bot.rules.hex import effects, losses
from tests.rules.hex.arena import RULES, Arena, duel


def news(arena):
    return [entry.text for entry in arena.report.entries if entry.weight is not Weight.DETAIL]


@pytest.mark.parametrize(("left", "told"), [(50, "down to half"), (9, "a mere handful")])
def test_a_fall_is_news_only_once(left, told):
    arena, blue, _ = duel("Panic 20")
    arena.run(losses.wound, blue, 100 - left)
    losses.restore(blue, 1)
    arena.run(losses.wound, blue, 1)
    assert news(arena) == [f"{blue} are {told}."]
    assert ("break up" in RULES.sheet(arena.forces, blue)["Pool"]) == (left < 10)
    arena.forces.vague = True
    assert arena.forces.seen_by(Viewer("Red")).units[0].lowest_share == 100


@pytest.mark.parametrize(("die", "told"), [(1, False), (4, True)])
def test_only_a_heavy_blow_tears_into_a_unit(die, told):
    arena, blue, red = duel(red="No Parry")
    arena.attack(blue, red, 20, 14, die)
    assert any("tear into" in text for text in news(arena)) == told


def test_a_trap_takes_no_more_than_there_is():
    arena = Arena()
    unit = arena.blue(figures="pool 60")
    arena.procedure("trap", side="Red", value="F7 999")
    arena.turn(unit, do="steps", target="N")
    assert f"{unit} blunder into a trap at F7, and lose 60." in news(arena)


def test_a_check_that_the_heroes_force_is_told_even_when_passed():
    arena, blue, _ = duel()
    arena.run(effects.affect, blue, Effect.SHAKE, rolls=(3,))
    assert news(arena)[-1] == f"{blue} pass a Panic check."
