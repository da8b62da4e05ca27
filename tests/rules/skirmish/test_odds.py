"""The odds are those of the resolver."""

from math import sqrt
from statistics import fmean, pstdev

import pytest

from bot.core.dice import Dice
from bot.core.soldier import Mount, Weapon
from bot.rules.skirmish import round as turns
from tests.rules.skirmish.green import BOW, Green, caster, commander, mixed, soldier


def test_the_odds_of_twelve_swords():
    green = Green()
    odds = green.odds(*green.melee())
    assert (odds.hit, odds.rout) == (0.5, 0)
    assert odds.damage == pytest.approx(12 * (0.5 * 6 + 0.05 * 0.5 * 6))


LANCERS = soldier(
    mount=Mount(name="horse", speed=50, strength=18, damage="1d6+2"),
    feats=["Spirited Charge", "Power Attack"],
    weapons=[Weapon(name="lance", attack=[6], damage="1d8+2", traits=["lance", "reach"])],
)
ARCHERS = soldier(weapons=[BOW], feats=["Rapid Shot"])


@pytest.mark.parametrize(
    ("ours", "count", "do", "theirs", "left"),
    [
        (soldier(), 100, "attack", soldier(), 585),
        (LANCERS, 50, "charge", soldier(damage_reduction=3), 780),
        (ARCHERS, 100, "shoot", mixed(70, 30, ac=19, damage_reduction=2), 570),
        (caster("fireball", caster_level=6), 3, "cast fireball", soldier(), 520),
    ],
)
def test_the_odds_are_those_of_the_resolver(ours, count, do, theirs, left):
    green = Green()
    unit, target = (green.melee if do == "attack" else green.apart)(ours, theirs, count)
    target.strength, target.leader = left, commander("hold the line")
    green.order(unit, do, target)
    odds, tries, dealt, broke = green.odds(unit, target, do), 400, [], 0
    start, dice = green.forces, Dice(1)
    for _ in range(tries):
        green.forces = start.model_copy(deep=True)
        mine, struck = green.forces.units
        turns.take_turn(green.play(dice), mine)
        dealt.append(left - struck.strength)
        broke += not struck.fights
    assert 0.1 < odds.rout < 0.9
    assert fmean(dealt) == pytest.approx(odds.damage, abs=4 * pstdev(dealt) / sqrt(tries))
    assert broke / tries == pytest.approx(odds.rout, abs=4 * sqrt(0.25 / tries))


def test_the_odds_count_on_a_charge_only_as_far_as_one_can_run():
    """A horse of 50 ft charges 10 squares, and needs a run of 2."""
    ways = {}
    for row in range(2, 24):
        green = Green()
        unit = green.add("South", "P30", LANCERS, 50)
        target = green.add("North", f"P{row}")
        ways[unit.card.gap(target.card) - 1] = green.odds(unit, target, "charge").basis
    assert {10, 11, 13} <= ways.keys()
    for run, basis in ways.items():
        assert ("charging its front" in basis) == (2 <= run <= 10), (run, basis)


@pytest.mark.parametrize("theirs", [soldier(), soldier(damage_reduction=1)])
def test_a_blow_whose_damage_comes_to_less_than_nothing_heals_nobody(theirs):
    green = Green()
    unit = green.add("South", "T20", soldier(sneak_attack="1d4-20"))
    target = green.add("North", "T17", theirs, facing="north")
    [salvo] = green.blows(unit)
    assert (salvo.adv, salvo.critical) == (0, 0)
    assert green.odds(unit, target, "attack").damage == 0
