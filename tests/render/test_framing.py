"""Which part of the field the board shows."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageChops, ImageStat

from bot.core.battlefield import Battlefield
from bot.core.grid import Grid
from bot.core.scene import Arrow, MapScene, Stroke
from bot.render import framing, ground, terrain, theme
from bot.render.map import layout, paint
from bot.render.viewport import Viewport
from tests.render.scenes import SIDES, adrift, melee, valley
from tests.render.test_map import PIKES, Shot, near, posed

WIDE = Battlefield.plain(200, 140)


def unit(number, side, *centre):
    return posed(replace(PIKES, number=number, side=side), centre=centre)


def board(*tokens, field=WIDE, **more):
    return MapScene(field, SIDES[:2], tokens, framed=True, **more)


def shown(scene):
    view = layout(scene)[1]
    return {token.number for token in scene.tokens if token.pose and view.shows(token.pose.centre)}


MELEE = unit(1, 0, 50, 63), unit(2, 1, 50, 60)


def test_two_units_on_a_wide_field_fill_the_frame_and_get_an_inset():
    close, whole = Shot(scene=board(*MELEE)), Shot(scene=board(*MELEE), framed=False)
    assert close.view.scale > 25 > 5 > whole.view.scale
    meadow, spot = theme.LAND["."], (1200, 780)
    assert near(close.image.getpixel(spot), meadow) and not near(whole.image.getpixel(spot), meadow)


def test_a_far_reserve_is_left_out_and_pointed_to():
    scene = board(*MELEE, unit(3, 0, 190, 62))
    assert shown(scene) == {1, 2}
    view = layout(scene)[1]
    [pointer] = paint(scene, view).labels
    assert pointer.box[2] > view.size[0] - 20


def test_archers_who_shot_and_a_unit_that_fell_stay_in_the_frame():
    volley = Arrow(Stroke.VOLLEY, 0, ((110, 62), (50, 60)))
    fallen = replace(PIKES, number=4, pose=None, fell=(50, 110))
    scene = board(*MELEE, unit(3, 0, 110, 62), fallen, unit(5, 0, 195, 5), arrows=(volley,))
    assert shown(scene) == {1, 2, 3} and layout(scene)[1].shows(fallen.fell)


def test_a_skirmish_on_the_wing_does_not_crop_a_legible_army():
    line = (unit(n, n % 2, 30 + n // 2 * 7, 3 + n % 2 * 34) for n in range(3, 10))
    scene = board(unit(1, 0, 4, 22), unit(2, 1, 4, 19), *line, field=Battlefield.plain(60, 40))
    assert shown(scene) == set(range(1, 10))


def test_with_no_enemy_in_sight_the_whole_field_shows():
    assert not layout(board(MELEE[0]))[1].crops(WIDE)


spots = st.lists(st.tuples(st.floats(3, 117), st.floats(3, 77)), min_size=2, max_size=8)


@settings(max_examples=150, derandomize=True)
@given(spots, st.sampled_from(Grid))
def test_the_frame_lies_on_the_field_fits_its_room_and_holds_all_who_were_hurt(centres, grid):
    tokens = [replace(unit(n, n % 2, *at), loss=n % 3) for n, at in enumerate(centres, 1)]
    view = framing.view(board(*tokens, field=Battlefield.plain(120, 80), grid=grid), 900, 650)
    assert view.size[0] <= 900 and view.size[1] <= 650
    assert set(view.columns) <= set(range(120)) and set(view.rows) <= set(range(80))
    assert all(map(view.shows, framing.corners(token.pose for token in tokens if token.loss)))


def test_ground_cut_from_a_sheet_is_the_ground_of_that_place():
    for field in (valley(60, 40), valley(120, 80)):
        view = Viewport(range(field.width - 25, field.width - 1), range(13, 30), 22.5)
        cut, alone = ground.under(field, view).image, terrain.paint(field, view)
        change = ImageChops.difference(cut.convert("RGB"), alone.convert("RGB"))
        assert cut.size == view.size and max(ImageStat.Stat(change).mean) < 3


def test_a_film_keeps_its_view_until_a_unit_leaves_it():
    field = Battlefield.plain(120, 80)
    small = melee(Battlefield.plain(20, 14), 4)
    first, nudged, far = (replace(adrift(small, field, x, 30), framed=True) for x in (40, 42, 90))
    view = layout(first)[1]
    assert layout(nudged)[1] != view == layout(nudged, view)[1]
    assert layout(far, view)[1] == layout(far)[1] != view
