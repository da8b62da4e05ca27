"""Stated odds against the real resolver, and plans."""

from math import sqrt

import pytest

from bot.core.dice import Dice
from bot.core.forces import Circumstance, Roll, Status
from bot.core.report import Report
from bot.core.soldier import Leader
from bot.rules.tactical import combat, morale, spells
from bot.rules.tactical.play import Play
from tests.rules.tactical.arena import RULES, Arena, duel, order, soldier, terms

ROLLS = 100_000


def full_attack_with_a_leader():
    arena = Arena()
    unit = arena.blue("T20", "Trolls", leader=Leader(name="Grond", level=6))
    return arena, unit, arena.red("T17", soldier(damage_reduction=20)), "attack", 12


def great_cleave_on_a_flank():
    arena, unit, target = duel(soldier(feats=["Great Cleave", "Power Attack"]))
    RULES.place(arena.forces, target, target.card.shifted(0, -2).at, target.card.facing.turned(2))
    return arena, unit, target, "attack", 35


def guns():
    arena = Arena()
    return arena, arena.blue("T20", "Handgunners"), arena.red("T13"), "shoot", 27


def a_reckless_volley():
    arena, _, target = duel()
    return arena, arena.blue("AC22", "Rangers"), target, "shoot recklessly", 11


def a_spell():
    arena = Arena()
    wizards = arena.blue("T20", "Tower Wizards", count=3)
    return arena, wizards, arena.red("T10"), "cast fireball", 200


CASES = [full_attack_with_a_leader, great_cleave_on_a_flank, guns, a_reckless_volley, a_spell]


@pytest.mark.parametrize("case", CASES)
def test_the_odds_agree_with_the_resolver(case):
    arena, unit, target, do, strength = case()
    target.strength = strength
    stated = RULES.odds(arena.forces, unit, target, do)
    play = Play(arena.forces, Dice(1), Report())
    start = [(each, dict(each.__dict__)) for each in arena.forces.units]
    losses, routs = [], 0
    while len(play.dice.rolls) < ROLLS / len(CASES):
        order(unit, do, target)
        if do == "attack":
            combat.strike(play, unit, target)
            if target.present:
                morale.feel_pressure(play, target)
        elif "shoot" in do:
            arm = unit.missiles[0]
            combat.shoot(play, unit, combat.Volley(target.number, arm, True, "reckless" in do))
            arm.ammunition = arm.full_ammunition
        else:
            spells.cast(play, play.board, unit)
            unit.magic.rest()
        morale.settle(play)
        losses.append(strength - target.strength)
        routs += target.status is not Status.FIGHTING
        for each, figures in start:
            each.__dict__.update(figures)
        play.board.put(target)
        play.spent.clear()
        play.report.entries.clear()
    mean = sum(losses) / len(losses)
    spread = sqrt(sum((loss - mean) ** 2 for loss in losses)) / len(losses)
    assert 0 < stated.rout < 1
    assert mean == pytest.approx(stated.damage, abs=4 * spread)
    error = sqrt(stated.rout * (1 - stated.rout) / len(losses))
    assert routs / len(losses) == pytest.approx(stated.rout, abs=4 * error)


def test_a_distant_unit_is_taken_to_meet_the_face_that_its_order_aims_at():
    arena = Arena()
    unit, target = arena.blue("T30"), arena.red("T10")
    charge, flank = (RULES.odds(arena.forces, unit, target, do) for do in ("charge", "flank"))
    assert (charge.hit, charge.basis) == (0.65, "sword, charging its front")
    assert (flank.hit, flank.basis) == (0.65, "sword, on reaching its flank")
    assert flank.rout > charge.rout
    assert RULES.odds(arena.forces, unit, target, "hold") is None
    assert RULES.odds(arena.forces, unit, target, "shoot") is None


def test_the_gms_modifiers_and_dice_are_used():
    arena, unit, target = duel()
    unit.circumstances = [Circumstance(roll=Roll.ATTACK, value=3, why="sun")]
    target.circumstances = [
        Circumstance(roll=Roll.DEFENSE, value=1, why="ditch"),
        Circumstance(roll=Roll.MORALE, value=-2, why="omen"),
    ]
    check = arena.blow(unit, target).check
    assert (terms(check.bonus), terms(check.target)) == ({"sun": 3}, {"ditch": 1})
    unit.supplied[Roll.ATTACK], target.supplied[Roll.MORALE], target.strength = 17, 3, 20
    arena.round(then=2)
    assert "d20 17 +5 +3 sun" in arena.sums
    assert "d20 3 +5 general -2 omen" in arena.sums
    assert not unit.supplied


def test_a_reinforcement_keeps_its_side_in_the_battle_and_comes_where_there_is_room():
    arena = Arena()
    late = arena.blue("T30", leader=Leader(name="Blücher"))
    late.status = Status.COMING
    arena.red("T30")
    assert not RULES.beaten(arena.forces, "Blue")
    RULES.arrive(arena.forces, late)
    assert late.present
    RULES.audit(arena.forces)


def test_a_plan_changes_nothing_and_ignores_a_hidden_enemy():
    arena = Arena()
    archers, knights = arena.blue("J30", "Archers"), arena.blue("AB30", "Knights")
    near, far = arena.red("J19"), arena.red("AB20")
    order(knights, "charge", far)
    before = arena.forces.model_copy(deep=True)
    plan = RULES.plan(arena.forces, "Blue")
    assert arena.forces == before
    assert (plan[archers.name].text, plan[archers.name].shoots_at) == (f"shoot {near}", near.number)
    assert plan[knights.name].text == f"charge {far}"
    assert plan[knights.name].path[0] == knights.card.centre
    arena.red("AB25", hidden=True)
    assert RULES.plan(arena.forces, "Blue") == plan
