"""What a picture may show: nothing hidden and, in a replay, nothing twice."""

from dataclasses import replace

import pytest

from bot.core.dice import Dice
from bot.core.scene import Arrow, Stroke
from bot.core.viewer import PUBLIC, Viewer
from bot.library.scenarios import scenarios
from bot.rules.battle import rounds, scenes
from tests.render.scenes import melee, valley
from tests.simulate import do


def pictures(battle, side):
    own = battle.view(Viewer(side))
    reaches = [scenes.reach(own, unit) for unit in own.units[:3] if scenes.has_reach(own, unit)]
    return [scenes.scene(view, framed=True) for view in (own, battle.view(PUBLIC))] + reaches


@pytest.mark.parametrize("key", ["ford", "barrow", "village", "border"])
def test_a_hidden_enemy_on_the_field_changes_no_picture(key):
    battle = scenarios()[key].battle()
    do(battle, rounds.advance(1), Dice(1))
    ours, theirs = battle.sides()
    units = battle.armies.units
    lurker = next(unit for unit in reversed(units) if unit.side == theirs and unit.present)
    seen = pictures(battle, ours)
    lurker.number = None
    hidden = pictures(battle, ours)
    units.remove(lurker)
    assert seen != hidden == pictures(battle, ours)


def test_a_frame_shows_only_the_moves_and_losses_since_the_last():
    march, volley = (Arrow(each, 0, ((1, 1), (5, 5))) for each in (Stroke.MOVE, Stroke.VOLLEY))
    scene = replace(melee(valley(30, 20), 2), arrows=(march, volley))
    before, now = (
        replace(scene, tokens=(replace(scene.tokens[0], strength=100 - lost, loss=lost),))
        for lost in (10, 25)
    )
    frame = scenes.since(before, now)
    assert frame.tokens[0].loss == 15 and frame.arrows == (volley,)
    assert scenes.since(None, now) == now
