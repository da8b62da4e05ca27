import pytest

from bot.core.dice import Dice
from bot.core.forces import Circumstance, Roll, Status
from bot.core.report import Report
from bot.rules.hex import combat
from bot.rules.hex.play import Play
from tests.rules.hex.arena import RULES, Arena, duel

ROLLS = 25_000
"""For each of the four cases."""


@pytest.mark.parametrize(
    ("blue", "red", "at"),
    [
        ("BAtCh 10", "pool 12, strength 8, fighters no, Panic 9, leader alignment random", "F7"),
        ("Range+2, Harm undead +2", "group undead, strength 29, Leader Required", "F5"),
        ("damaged weapons 2, strength 70", "No Parry, strength 53, Panic 5", "F7"),
        ("damage d20", "pool 20, Leaderless, BAtCh 9, Panic 20", "F7"),
    ],
)
def test_the_odds_agree_with_the_resolver(blue, red, at):
    arena = Arena()
    unit, foe = arena.blue(figures=blue), arena.red(at, red)
    arena.red("G7", "Inspire")
    unit.circumstances = [Circumstance(roll=Roll.ATTACK, value=3, why="sun")]
    foe.circumstances = [Circumstance(roll=roll, value=-1, why="mud") for roll in Roll]
    odds = RULES.odds(arena.forces, unit, foe, "attack")
    play, before = Play(arena.forces, Dice(1), Report()), [dict(vars(unit)), dict(vars(foe))]
    held, hits, damage, routs = dict(play.board.held), 0, 0, 0
    for _ in range(ROLLS):
        combat.attack(play, unit, foe)
        loss = before[1]["strength"] - foe.strength
        hits, damage = hits + bool(loss), damage + loss
        routs += foe.status is not Status.FIGHTING
        for each, figures in zip((unit, foe), before, strict=True):
            vars(each).update(figures)
        play.board.held = dict(held)
        play.report.entries.clear()
    assert hits / ROLLS == pytest.approx(odds.hit, abs=0.01)
    assert damage / ROLLS == pytest.approx(odds.damage, rel=0.035)
    assert routs / ROLLS == pytest.approx(odds.rout, abs=3.5 * (odds.rout / ROLLS) ** 0.5)


def test_a_modifier_helps_its_unit_and_shows_in_the_sums():
    arena, blue, red = duel(red="No Parry")
    blue.circumstances = [Circumstance(roll=Roll.ATTACK, value=4, why="sun")]
    red.circumstances = [Circumstance(roll=Roll.DEFENSE, value=1, why="hedge")]
    assert RULES.odds(arena.forces, blue, red, None).hit == pytest.approx(0.65)
    assert RULES.odds(arena.forces, blue, red, "repel") is None
    blue.supplied[Roll.ATTACK] = 7
    arena.attack(blue, red)
    assert "d20 7 +6 enemy AC +4 sun -1 hedge = 16 vs BAtCh 17" in arena.sums
