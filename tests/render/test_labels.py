"""Labels, judged by where they are put."""

from dataclasses import replace
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.battlefield import Battlefield
from bot.core.grid import Facing
from bot.core.scene import Pose, Tag
from bot.render.labels import Sign
from bot.render.map import layout, paint
from tests.render.scenes import in_full, melee, on_hexes, valley

FIELDS = valley(24, 16), valley(60, 40), valley(110, 70)


def painted(scene):
    return paint(scene, layout(scene)[1])


def overlap(one, other):
    return all(one[axis] < other[axis + 2] and other[axis] < one[axis + 2] for axis in (0, 1))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.sampled_from(FIELDS),
    st.integers(6, 120),
    st.integers(2, 4),
    st.integers(0, 999),
    st.booleans(),
)
def test_no_label_covers_another_or_a_number_or_leaves_the_field(field, units, sides, seed, hexes):
    scene = melee(field, units, sides, seed)
    tags = Tag("flanked", alarm=True), Tag("shield wall")
    busy = (replace(token, loss=token.number * 37 % 400, tags=tags) for token in scene.tokens)
    scene = replace(scene, tokens=tuple(busy))
    drawn = painted(in_full(on_hexes(scene) if hexes else scene, seed))
    boxes = [label.box for label in drawn.labels]
    numbers = [card.number_box for card in drawn.cards if card.marked]
    assert boxes
    assert not any(overlap(*pair) for pair in (*combinations(boxes, 2), *product(boxes, numbers)))
    width, height = drawn.image.size
    assert all(min(box) >= 0 and box[2] <= width and box[3] <= height for box in boxes)


def hurt(size, units):
    """Make a battle in which every unit has losses, and nothing else to show."""
    scene = melee(Battlefield.plain(*size), units)
    quiet = {"loss": 12, "tags": (), "leader": False, "routing": False}
    return replace(
        scene, tokens=tuple(replace(token, **quiet) for token in scene.tokens), arrows=()
    )


@pytest.mark.parametrize(("size", "units"), [((30, 20), 2), ((60, 40), 40)])
def test_every_loss_is_shown(size, units):
    assert len(painted(hurt(size, units)).labels) == units


def test_a_card_too_small_for_its_number_has_it_alongside_with_its_loss():
    assert len(painted(hurt((200, 140), 12)).labels) == 24


def test_in_a_host_a_loss_is_only_a_spark():
    assert {label.sign for label in painted(hurt((400, 300), 1250)).labels} == {Sign.HURT}


def test_the_smallest_cards_can_be_drawn():
    scene = in_full(hurt((38, 400), 30))
    crews = (
        replace(t, pose=t.pose and Pose(t.pose.centre, 1, 1, Facing.EAST)) for t in scene.tokens
    )
    assert len(painted(replace(scene, tokens=tuple(crews))).cards) == 29


def test_a_sign_is_never_pinned_on_a_neighbour():
    scene = hurt((60, 40), 2)
    poses = Pose((20, 20.5), 6, 3, Facing.SOUTH), Pose((22, 23.5), 6, 3, Facing.NORTH)
    for loss in (0, 68):
        router, foe = (replace(t, pose=p, loss=0) for t, p in zip(scene.tokens, poses, strict=True))
        router = replace(router, number=4000, routing=True, leader=True, loss=loss)
        drawn = painted(replace(scene, tokens=(router, foe)))
        signs = [label.at for label in drawn.labels if label.sign]
        assert len(signs) == 2 and not any(drawn.cards[1].holds(at, -2) for at in signs)
