import re

import pytest

from bot.core.battlefield import Battlefield
from bot.core.cards import Card
from bot.core.dice import Dice
from bot.core.grid import Facing, Grid, Square
from bot.core.scene import HeroMark, Icon, MapScene, Pose, Stroke, Token
from bot.core.scene.lines import Blow, LinesScene, Post
from bot.core.viewer import GM
from bot.library.scenarios import scenarios
from bot.render.prose import describe
from bot.rules.battle import rounds
from bot.rules.battle.scenes import scene
from bot.rules.tactical.board import Board
from tests.simulate import do

FIELD, SIDES = Battlefield.plain(40, 40), ("Crown", "Horde")


def token(number, side, pose):
    return Token(number, "Foot", side, Icon.SWORDS, 30, 40, pose)


def told(*poses, **more):
    """The first is the Crown's, and the rest are the Horde's."""
    tokens = tuple(token(n, int(n > 1), pose) for n, pose in enumerate(poses, 1))
    return {head: list(lines) for head, lines in describe(MapScene(FIELD, SIDES, tokens, **more))}


def card(x, y, facing):
    return Card(x, y, facing, 6, 3).pose


@pytest.mark.parametrize(
    ("foe", "words"),
    [
        (card(10, 7, Facing.SOUTH), "In contact with Foot (2) on its front."),
        (card(10, 13, Facing.NORTH), "In contact with Foot (2) on its rear."),
        (card(15, 10, Facing.WEST), "In contact with Foot (2) on its flank."),
        (card(10, 3, Facing.SOUTH), "Nearest enemy: Foot (2), 5 squares north."),
        (card(10, 13, Facing.SOUTH), "Nearest enemy: Foot (2), 1 square south."),
    ],
)
def test_a_card_has_a_square_a_facing_and_its_contacts(foe, words):
    assert told(card(10, 10, Facing.NORTH), foe)["Crown"] == [
        f"Foot (1): at K11, facing north, strength 30 of 40. {words}"
    ]


@pytest.mark.parametrize("facing", Facing)
def test_a_card_is_told_at_the_square_that_it_was_placed_on(facing):
    assert f"at K11, facing {facing}," in told(card(10, 10, facing))["Crown"][0]


def test_hexes_have_no_facing_and_six_neighbours():
    poses = (
        Pose(Grid.HEXES.centre(Square.parse(name)), 0.8, 0.8, Facing.NORTH)
        for name in ("B2", "C2", "A3", "C1")
    )
    sections = told(*poses, grid=Grid.HEXES)
    assert sections["Crown"] == [
        "Foot (1): at B2, strength 30 of 40. In contact with Foot (2) to the northeast and "
        "Foot (3) to the southwest."
    ]
    assert "Nearest enemy: Foot (1), 2 hexes southwest" in sections["Horde"][2]


def test_a_deep_card_is_in_contact_though_its_centre_is_far():
    column, speck = Card(9, 4, Facing.SOUTH, 2, 12), Card(11, 11, Facing.NORTH, 1, 1)
    [line] = told(Card(10, 10, Facing.NORTH, 1, 1).pose, column.pose, speck.pose)["Crown"]
    assert "Foot (2) on its front" in line and "Foot (3) on its front" in line


def test_a_close_up_leaves_out_what_is_far_away():
    near, far = card(10, 10, Facing.NORTH), card(35, 35, Facing.NORTH)
    sections = told(near, far, around=near.centre, heroes=(HeroMark("Ada", near.centre),))
    assert sections["Horde"] == ["No units in sight."]
    assert sections["Heroes"] == ["Ada: at L11, with Foot (1)."]


def test_battle_lines_tell_blows_and_no_squares():
    posts = Post((1, 1), "OM +7 · DV 17"), Post((1, 5))
    tokens = token(1, 0, Pose((1, 1), 1, 1, Facing.NORTH)), token(2, 1, None)
    blow = Blow(Stroke.CHARGE, 0, ((1, 1), (1, 5)), landed=True, damage=4)
    sections = dict(describe(LinesScene(FIELD, SIDES, tokens, (blow,), posts=posts)))
    assert sections["Crown"] == ["Foot (1): strength 30 of 40. OM +7, DV 17. Hit Foot (2) for 4."]
    assert sections["Horde"] == ["Foot (2): strength 30 of 40. Off the field."]


def test_its_contacts_are_those_of_the_rules_throughout_a_battle():
    battle, dice, met = scenarios()["ford"].battle(), Dice(3), 0
    while not battle.winner:
        do(battle, rounds.advance(1), dice)
        lines = [line for _, told in describe(scene(battle.view(GM))) for line in told]
        for unit in (unit for unit in battle.armies.units if unit.present):
            [line] = (line for line in lines if line.startswith(f"{unit}: at {unit.card.at}"))
            touched = {int(n) for n in re.findall(r"\((\d+)\) on its", line)}
            assert touched == {foe.number for foe in Board(battle.armies).contacts(unit)}
            met += len(touched)
    assert met
