"""What every unit system must do, tried on each bundled scenario."""

from random import Random

import pytest

from bot.core.dice import Dice
from bot.core.effects import Effect
from bot.core.orders import Aim, Order
from bot.core.report import Report
from bot.core.rest import at_rest
from bot.core.viewer import GM, PUBLIC, Viewer
from bot.library.scenarios import scenarios
from bot.rules.battle import opening, orders, rounds, units
from bot.rules.battle.scenes import scene
from bot.rules.battle.selection import Selection
from bot.rules.battle.systems import RULESETS
from bot.rules.battle.view import ALL, handle
from tests.simulate import do, fight

each_scenario = pytest.mark.parametrize("scenario", scenarios())


def give_a_listed_order(battle, random):
    side = random.choice(battle.sides())
    view = battle.view(Viewer(side))
    for unit in random.sample(view.commanded, min(3, len(view.commanded))):
        verb = random.choice(view.verbs([unit]))
        if listed := list(Selection(view, [handle(unit)]).orders(verb)):
            order = random.choice(listed)
            target = str(order.unit or order.square or "")
            do(battle, orders.give([handle(unit)], order.do, target), Dice(0), Viewer(side))


@at_rest()
def assert_menus_are_whole(battle):
    """Try every unit as a target, since a menu rules out many without asking about them."""
    for side in battle.sides():
        view = battle.view(Viewer(side))
        for handles in [*([handle(unit)] for unit in view.commanded), [ALL]] * bool(view.commanded):
            chosen = Selection(view, handles)
            for verb in view.verbs(chosen.units):
                every = [Order(do=verb.name, unit=u.number) for u in view.units if u.number]
                if verb.aim not in (Aim.ENEMY, Aim.FRIEND):
                    every = view.orders_of(verb, side, [])
                taken = {o for o in every if not all(view.obstacle(u, o) for u in chosen.units)}
                assert set(chosen.orders(verb)) == taken, (handles, verb.name)


def test_every_system_has_a_scenario():
    assert {each.rules for each in scenarios().values()} == set(RULESETS)


@each_scenario
@pytest.mark.parametrize("seed", range(3))
def test_under_random_listed_orders_a_battle_ends_and_always_survives_export(scenario, seed):
    battle, random, dice = scenarios()[scenario].battle(), Random(seed), Dice(seed)
    while not battle.winner:
        if battle.forces.round < 15:
            give_a_listed_order(battle, random)
        do(battle, rounds.advance(), dice)
        saved = battle.export()
        battle = opening.imported(saved)
        assert battle.export() == saved


@each_scenario
def test_a_seed_repeats(scenario):
    first, second = scenarios()[scenario].battle(), scenarios()[scenario].battle()
    assert fight(first, 7) == fight(second, 7)
    assert first.export() == second.export()


@each_scenario
def test_every_figure_can_be_edited_to_its_own_value(scenario):
    battle = scenarios()[scenario].battle()
    saved = battle.export()
    for unit in {unit.name.rstrip("0123456789"): unit for unit in battle.forces.units}.values():
        for figure, value in battle.view(GM).figures(unit).items():
            if figure != "hidden":
                do(battle, units.edit(handle(unit), figure, value), Dice(0))
                assert battle.view(GM).figures(unit)[figure] == value
    assert scene(battle.view(PUBLIC)) == scene(opening.imported(saved).view(PUBLIC))


@each_scenario
@pytest.mark.parametrize("effect", Effect)
def test_every_effect_is_carried_out_and_told(scenario, effect):
    battle, report = scenarios()[scenario].battle(), Report()
    unit = battle.forces.units[0]
    full = unit.max_strength
    unit.strength = half = full // 2
    battle.ruleset.affect(battle.forces, Dice(0), report, unit, effect)
    change = {Effect.HARM: -1, Effect.HEAL: 1}.get(effect, 0) * -(-full // 10)
    assert report.entries and unit.strength == half + change
    opening.imported(battle.export())
