from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.cards import Card, Face
from bot.core.grid import Facing, distance

N, NE, E, S, W = Facing.NORTH, Facing.NORTHEAST, Facing.EAST, Facing.SOUTH, Facing.WEST
SIZES = [(1, 1), (2, 2), (3, 2), (4, 3), (6, 3), (12, 3)]
CARDS = st.builds(
    lambda x, y, facing, size: Card(x, y, facing, *size),
    st.integers(20, 45),
    st.integers(20, 45),
    st.sampled_from(Facing),
    st.sampled_from(SIZES),
)


def full(x, y, facing):
    return Card(x, y, facing, 6, 3)


def squares(card):
    return [(card.x + x, card.y + y) for x, y in card.shape.squares]


@pytest.mark.parametrize("facing", Facing)
def test_a_full_card_covers_18_squares_straight_and_16_aslant(facing):
    assert len(set(full(20, 20, facing).cells)) == (16 if facing.eighths % 2 else 18)


def test_the_long_side_is_the_front():
    assert full(20, 20, N).box == (18, 19, 23, 21)
    assert full(20, 20, N).centre == (21, 20.5)
    assert full(20, 20, E).box == (19, 18, 21, 23)


@given(CARDS)
def test_turning_about_keeps_the_same_squares(card):
    assert card.turned_to(card.facing.turned(4)).cells == card.cells


@pytest.mark.parametrize(("east", "touched"), [(0, 6), (3, 4), (6, 1), (7, 0)])
def test_a_front_touches_corners_too(east, touched):
    assert full(20, 20, N).frontage(full(20 + east, 17, S)) == touched


def test_cards_side_by_side_touch_but_are_not_in_contact():
    assert full(20, 20, N).gap(full(26, 20, S)) == 1
    assert not full(20, 20, N).in_contact(full(26, 20, S))


@pytest.mark.parametrize(
    ("attacker", "face"),
    [
        (full(20, 17, S), Face.FRONT),
        (full(26, 17, S), Face.FRONT),
        (full(25, 20, W), Face.FLANK),
        (full(16, 20, E), Face.FLANK),
        (full(20, 23, N), Face.REAR),
        (full(25, 16, W), Face.FRONT),  # One square of front and one of flank.
        (full(25, 23, N), Face.FLANK),  # One square of flank and one of rear.
    ],
)
def test_the_face_touched_most_is_struck_and_ties_favour_the_defender(attacker, face):
    assert full(20, 20, N).face_struck_by(attacker) is face


def test_a_miniature_has_no_flanks():
    assert Card(20, 21, N, 1, 1).face_struck_by(full(20, 23, N)) is Face.FRONT


def test_diagonals_count_one_two_one():
    gaps = [Card(0, 0, NE, 1, 1).gap(Card(n, n, N, 1, 1)) for n in (1, 2, 3, 4)]
    assert gaps == [1, 3, 4, 6]


@given(CARDS, CARDS, st.integers(0, 20))
def test_distance_is_between_the_nearest_squares(a, b, radius):
    nearest = min(distance(*pair) for pair in product(squares(a), squares(b)))
    if nearest:
        assert a.gap(b) == b.gap(a) == nearest
        assert a.within(radius, b) == (nearest <= radius)


@pytest.mark.parametrize("facing", Facing)
def test_a_direction_gives_the_nearest_facing(facing):
    east, south = facing.step
    assert Facing.toward(east, south) is Facing.toward(9 * east + 1, 9 * south - 1) is facing


def test_no_direction_is_north():
    assert Facing.toward(0, 0) is Facing.toward(0.0, 0.0) is Facing.NORTH


def test_a_direction_can_be_held_to_the_main_four():
    assert Facing.toward(3, -4) is Facing.NORTHEAST
    assert [Facing.toward(*way, every=2) for way in ((3, -4), (-4, 3))] == ["north", "west"]
