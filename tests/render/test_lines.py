"""The battle lines, from a duel to a crowd."""

import io
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image

from bot.core.dice import Dice
from bot.core.ruleset import Recruit
from bot.core.scene import HeroMark
from bot.core.viewer import GM
from bot.library.troops import troops
from bot.render import draw
from bot.render.lines import layout
from bot.rules.battle import opening, rounds, units
from bot.rules.battle.scenes import scene
from tests.simulate import do


def fought(*counts, phases=2):
    sides = ["Barony", "Horde", "Free Cities", "Wild Hunt"][: len(counts)]
    battle = opening.empty("The Long War", "kingdom", ",".join(sides))
    library = iter([troop for troop in troops() if troop.cr < 6] * 9)
    for side, count in zip(sides, counts, strict=True):
        for troop, _ in zip(library, range(count), strict=False):
            units.enlist(battle, Recruit(troop, troop.name, side, 2000))
    for _ in range(phases):
        do(battle, rounds.advance(1), Dice(battle.forces.round))
    return battle


@pytest.mark.parametrize("counts", [(0, 0), (1, 1), (7, 3), (2, 9, 1, 4), (60, 40, 30)])
def test_plaques_never_overlap_and_every_army_is_shown_or_counted(counts):
    lines = scene(fought(*counts, phases=2 * all(counts)).view(GM))
    wings = layout.wings(lines, layout.HEIGHT)
    assert {wing.side: len(wing.slots) + wing.left_out for wing in wings} == dict(enumerate(counts))
    slots = [slot for wing in wings for slot in wing.slots]
    assert all(slot.top + slot.height <= layout.HEIGHT for slot in slots)
    for one, other in combinations(slots, 2):
        assert one.left != other.left or one.top + one.height <= other.top
    picture = draw(lines)
    assert Image.open(io.BytesIO(picture.data)).size == (1320, 840)
    assert len(picture.alt) <= 1024 and len(picture.data) < 300_000
    assert picture == draw(lines)


def test_a_crowded_line_shows_the_army_that_is_asked_for():
    view = fought(40, 1, phases=0).view(GM)

    def shown(around):
        return [slot.token.number for slot in layout.wings(scene(view, around), 840)[0].slots]

    assert 33 in shown("33") and 33 not in shown(None)


def test_the_alt_text_tells_the_blows_and_the_heroes():
    battle = fought(1, 1, phases=0)
    battle.forces.volleys = 0
    dice = Dice(0)
    dice.supplied[20] = 20
    do(battle, rounds.advance(1), dice)
    lines = scene(battle.view(GM))
    heroes = (HeroMark("Ann", lines.posts[0].at),)
    picture = draw(replace(lines, heroes=heroes))
    assert "Melee phase 1" in picture.alt and "Heroes: Ann" in picture.alt
    assert f"1 hit 2 for {battle.forces.units[0].struck[0].damage}" in picture.alt
    assert picture.data != draw(lines).data
