"""What every unit system carries over to the survivors' next battle."""

import pytest

from bot.core.dice import Dice
from bot.core.forces import Temper
from bot.core.procedures import Request
from bot.core.report import Report
from bot.library.scenarios import scenarios


@pytest.mark.parametrize("scenario", scenarios())
def test_each_side_keeps_its_stance(scenario):
    battle = scenarios()[scenario].battle()
    tempers = [Temper.AGGRESSIVE, Temper.DEFENSIVE]
    for side, temper in zip(battle.forces.sides, tempers, strict=True):
        side.temper = temper
    veterans = battle.ruleset.regroup(Request(battle.forces, Dice(0), Report()))
    assert [side.temper for side in veterans.sides] == tempers
