"""From a siege to an assault and back, and the scenario."""

import pytest

from bot.core.dice import Dice
from bot.core.ruleset import Recruit
from bot.library import scenario_files
from bot.library.scenarios import scenarios
from bot.library.tables import tables
from bot.rules.battle import opening, orders, rounds, storming, units, works
from bot.rules.fortifications.engines import Engine, EngineKind
from bot.rules.fortifications.walls import Embankment, Front
from bot.rules.tactical.assault import levels
from tests.rules.tactical.arena import TROOPS
from tests.simulate import do, fight


def armies(front, cards, engines=()):
    battle = storming.lay_out("Assault", "Host", "Town", front, cards)
    for side, troop in (("Host", "Men-at-Arms"), ("Town", "Town Militia")):
        units.enlist(battle, Recruit(TROOPS[troop], troop, side), copies=cards)
    storming.equip(battle, "Host", engines)
    return battle


def test_a_front_and_its_engines_come_back_as_they_went_in():
    front = Front.whole("small city", 42)
    front.sections[3], front.sections[30], front.gate = 0, 17, 100
    front.embankments = [Embankment(section=6, height=8), Embankment(section=24, height=20)]
    engines = [Engine(kind=kind, damage=5) for kind in EngineKind]
    battle = armies(front, 3, engines)
    stormed = storming.outcome(opening.imported(battle.export()))
    assert (stormed.taken, stormed.front) == (False, front)
    assert sorted(stormed.engines["Host"], key=str) == sorted(engines, key=str)


@pytest.mark.parametrize("cards", [1, 100])
def test_each_army_stands_on_its_own_side_of_the_wall(cards):
    forces = armies(Front.whole("large town", 42), cards, [Engine(kind="trebuchet")] * 20).forces
    [wall] = forces.walls
    sides = {(unit.side, wall.side_of(unit.card.at) > 0) for unit in forces.units}
    assert sides == {("Host", True), ("Town", False)}
    assert any(levels.perch(forces.walls, unit) for unit in forces.units)


@pytest.mark.parametrize("front", [None, Front.whole("small town")])
def test_men_at_arms_take_a_place_from_militia(front):
    battle = armies(front, 2)
    fight(battle, 1)
    assert storming.outcome(battle).taken


def test_battering_alone_is_no_lull():
    battle, dice = armies(Front.whole("metropolis"), 1), Dice(0)
    do(battle, orders.give("1", "batter", "gate"), dice)
    do(battle, orders.give("2", "hold", None), dice)
    while battle.forces.round < 30:
        do(battle, rounds.advance(), dice)
    assert not battle.winner


def test_both_sides_win_the_keep_in_a_few_presses():
    battles = [scenarios()["keep"].battle() for _ in range(9)]
    presses = sorted(fight(battle, seed) for seed, battle in enumerate(battles))
    assert {battle.winner for battle in battles} == {"Besiegers", "Garrison"}
    assert 5 <= presses[4] <= 10


def test_a_scenario_file_keeps_walls_and_engines():
    battle = scenarios()["keep"].battle()
    for change in (
        works.embank("C11", 8),
        works.edit_wall("B11", "height", "33"),
        works.edit_wall("B11", "hp", "0"),
        works.add_engines(Engine(kind="sambuca", armor="leather"), 1, None, None, "F30"),
    ):
        do(battle, change, Dice(0))
    read, _ = scenario_files.read(scenario_files.write(battle, "", (), tables()), (), tables())
    assert read.export() == battle.export()
