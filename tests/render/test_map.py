"""The map, judged by its pixels."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from bot.core.battlefield import Battlefield, Feature, Terrain
from bot.core.grid import Facing, Grid, Square
from bot.core.scene import (
    Arrow,
    HeroMark,
    Icon,
    MapScene,
    Patch,
    Pose,
    Ranks,
    Reach,
    Stroke,
    Stuff,
    Tag,
    Token,
)
from bot.render import cards, draw, heraldry, theme
from bot.render.map import HEIGHT, WIDTH, layout
from tests.render.scenes import HEROES, SIDES, melee, valley

FIELD = Battlefield.plain(30, 20)
PIKES = Token(7, "Pikemen", 0, Icon.SPEARS, 80, 100, Pose((15, 10), 6, 3, Facing.NORTH))


class Shot:
    """A drawn scene whose pixels are looked up by their place on the field."""

    def __init__(self, *tokens, scene=None, **changes):
        self.scene = replace(scene or MapScene(FIELD, SIDES, tokens), **changes)
        self.image = Image.open(BytesIO(draw(self.scene).data)).convert("RGB")
        self.roster, self.view, (self.left, self.top) = layout(self.scene)
        width, height = self.view.size
        self.field = self.image.crop((self.left, self.top, self.left + width, self.top + height))

    def at(self, x, y):
        return self.field.getpixel(tuple(map(int, self.view.pixel((x, y)))))

    def changes(self, other):
        """Find the squares that differ from another shot, as left, top, right and bottom."""
        box = ImageChops.difference(self.field, other.field).getbbox()
        return box and [edge / self.view.scale for edge in box]

    def count(self, colour):
        return sum(n for n, each in self.field.getcolors() if near(each, colour))


def near(colour, wanted):
    return math.dist(colour, wanted) < 12


def posed(token=PIKES, **changes):
    return replace(token, pose=replace(token.pose, **changes))


@pytest.mark.parametrize("side", range(4))
def test_a_card_has_its_sides_colour(side):
    fill = theme.livery(side).fill
    assert Shot(replace(PIKES, side=side)).count(fill) > 2000 > Shot().count(fill)


@pytest.mark.parametrize("facing", Facing)
def test_the_white_edge_is_at_the_front(facing):
    shot = Shot(posed(facing=facing))
    east, south = (part / math.hypot(*facing.step) for part in facing.step)

    def on_card(ahead, right):
        return shot.at(15 + ahead * east - right * south, 10 + ahead * south + right * east)

    for right in (-2, 2):
        assert near(on_card(1.27, right), theme.WHITE)
        assert not near(on_card(-1.27, right), theme.WHITE)
    assert near(on_card(0, 2.7), theme.livery(0).fill)
    assert not near(on_card(0, 3.3), theme.livery(0).fill)


@pytest.mark.parametrize(("width", "depth"), [(3, 2), (4, 3), (6, 3), (12, 3), (28, 6)])
def test_a_card_covers_its_squares(width, depth):
    edges = [15 - width / 2, 10 - depth / 2, 15 + width / 2, 10 + depth / 2]
    assert Shot(posed(width=width, depth=depth)).changes(Shot()) == pytest.approx(edges, abs=0.2)


def test_the_bar_shortens_with_strength():
    full, worn = (Shot(replace(PIKES, strength=n)).count(theme.HEALTHY) for n in (100, 60))
    assert worn / full == pytest.approx(0.6, abs=0.05)


def test_every_emblem_and_state_looks_different():
    states = [{"routing": True}, {"number": None}, {"leader": True}, {"loss": 3}, {"number": 8}]
    states += [{"tags": (Tag("wedge", alarm),)} for alarm in (False, True)]
    states += [{"icon": icon} for icon in Icon] + [{"ranks": ranks} for ranks in list(Ranks)[1:]]
    states += [{"pose": None, "fell": (15, 10), "routing": fled} for fled in (False, True)]
    assert len({Shot(replace(PIKES, **each)).field.tobytes() for each in states}) == len(states)


def test_a_unit_that_has_left_is_only_listed():
    shot, empty = Shot(replace(PIKES, pose=None)), Shot()
    assert shot.changes(empty) is None
    assert shot.image != empty.image


@pytest.mark.parametrize("stroke", Stroke)
def test_an_arrow_runs_from_edge_to_edge(stroke):
    # Hidden cards are translucent, so an arrow beneath them would show.
    ends = [posed(replace(PIKES, number=None), centre=(x, 10)) for x in (5, 25)]
    arrow = Arrow(stroke, 0, ((5, 10), (25, 10)))
    left, _, right, _ = Shot(*ends, arrows=(arrow,)).changes(Shot(*ends))
    assert 7.3 < left < 9
    assert 21.7 < right <= 22


def test_the_shortest_charge_shows_behind_its_card():
    charge = Arrow(Stroke.CHARGE, 0, ((15, 11), (15, 10)))
    _, top, _, bottom = Shot(PIKES, arrows=(charge,)).changes(Shot(PIKES))
    assert top > 11.4 and bottom > 13


def test_labels_cover_no_number():
    scene = melee(valley(60, 40), 40)
    busy = [replace(each, loss=125, leader=True) for each in scene.tokens]
    bare = [replace(each, loss=0, leader=False, tags=()) for each in scene.tokens]
    shots = [Shot(scene=scene, tokens=tuple(tokens)) for tokens in (busy, bare)]
    assert shots[0].changes(shots[1])
    for card in cards.lay_out(scene.tokens, shots[0].view):
        assert shots[0].field.crop(card.number_box) == shots[1].field.crop(card.number_box)


def party_at(spot, names=HEROES):
    return tuple(HeroMark(name, spot) for name in names)


def hero_marks(*tokens, heroes, **changes):
    """Draw a map with heroes, and the same map with them out of sight."""
    away = tuple(replace(hero, at=(-9, -9)) for hero in heroes)
    return Shot(*tokens, heroes=heroes, **changes), Shot(*tokens, heroes=away, **changes)


def test_a_hero_in_the_open_is_marked_on_the_spot():
    shot, bare = hero_marks(heroes=party_at((8, 4), ["Mira"]))
    assert shot.changes(bare) == pytest.approx([7.4, 3.4, 8.6, 4.6], abs=0.1)
    assert shot.count(theme.HERO) > 300 > bare.count(theme.HERO)


def test_heroes_with_a_unit_cluster_at_its_rear():
    shot, bare = hero_marks(PIKES, heroes=party_at((15, 10)))
    left, top, right, _ = shot.changes(bare)
    assert (left + right) / 2 == pytest.approx(15, abs=0.1)
    assert 11.2 < top < 11.5
    alone = Shot(PIKES, heroes=party_at((15, 10), ["Mira"]))
    assert shot.count(theme.HERO) / alone.count(theme.HERO) == pytest.approx(5, abs=1)


@pytest.mark.parametrize("corner", [(0, 0), (30, 0), (0, 20), (30, 20)])
def test_a_large_party_in_a_corner_is_shown_whole(corner):
    names = [f"Mira {n}" for n in range(25)]
    tucked, free = (Shot(heroes=party_at(spot, names)) for spot in (corner, (15, 10)))
    assert tucked.count(theme.HERO) == free.count(theme.HERO) > 0


@pytest.mark.parametrize("seed", range(3))
def test_heroes_cover_no_number(seed):
    scene = melee(valley(60, 40), 40, seed=seed)
    heroes = [hero for each in scene.tokens[::5] for hero in party_at(each.pose.centre, "ABC")]
    shot, bare = hero_marks(scene=scene, heroes=tuple(heroes))
    assert shot.count(theme.HERO) > 200 * len(heroes)
    for card in cards.lay_out(scene.tokens, shot.view):
        assert shot.field.crop(card.number_box) == bare.field.crop(card.number_box)


def test_the_key_names_the_heroes():
    mira, milo = (Shot(heroes=party_at((8, 4), [name])) for name in ("Mira", "Milo"))
    _, top, _, _ = ImageChops.difference(mira.image, milo.image).getbbox()
    assert top > mira.top + mira.field.height


def test_a_loss_and_a_tag_leave_each_other_whole():
    tagged = replace(PIKES, tags=(Tag("flanked", alarm=True),))
    both = Shot(replace(tagged, loss=12))
    assert both.count(theme.GOLD) == Shot(tagged).count(theme.GOLD) > 0
    assert both.count(theme.BLOOD) == Shot(replace(PIKES, loss=12)).count(theme.BLOOD) > 0


@pytest.mark.parametrize("kind", [each for each in Terrain if each is not Terrain.OPEN])
def test_a_lone_square_of_terrain_shows_in_its_place(kind):
    rows = list(FIELD.rows)
    rows[5] = rows[5][:20] + kind + rows[5][21:]
    shot, plain = Shot(field=Battlefield(rows=rows)), Shot()
    assert math.dist(shot.at(20.5, 5.5), plain.at(20.5, 5.5)) > 20
    assert near(shot.at(23.5, 5.5), plain.at(23.5, 5.5))


def test_a_place_is_labelled_where_it_lies():
    named = Battlefield(rows=FIELD.rows, features=[Feature(name="Mill", at=Square(8, 4))])
    left, top, right, bottom = Shot(field=named).changes(Shot())
    assert left < 8.5 < right and top < 4.5 < bottom


@pytest.mark.parametrize(("around", "corner"), [((30, 20), (18, 11)), ((59, 0), (36, 0))])
def test_a_close_up_enlarges_the_ground_near_a_spot(around, corner):
    x, y = corner
    shot = Shot(posed(centre=(x + 12, y + 8)), field=valley(60, 40), around=around)
    assert (shot.view.columns, shot.view.rows) == (range(x, x + 24), range(y, y + 18))
    assert near(shot.at(x + 9.4, y + 8), theme.livery(0).fill)


def test_the_same_scene_gives_the_same_picture_on_any_thread():
    scenes = [melee(valley(41, 29), 12, seed=seed) for seed in range(4)] * 3
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(draw, scenes)) == [draw(scene) for scene in scenes]


@pytest.mark.parametrize(
    "scene",
    [
        pytest.param(lambda: melee(valley(60, 40), 40), id="forty units"),
        pytest.param(lambda: melee(Battlefield.plain(400, 400), 2000, 4), id="the largest battle"),
    ],
)
def test_a_crowded_map_is_a_small_sound_file(scene):
    data = draw(scene()).data
    Image.open(BytesIO(data)).verify()
    assert len(data) <= 300_000


@pytest.mark.parametrize(("grid", "size"), [(Grid.SQUARES, (6, 3)), (Grid.HEXES, (0.92, 0.92))])
def test_sides_differ_in_outline(grid, size):
    empty = Shot(grid=grid).field

    def outline(side):
        token = posed(replace(PIKES, side=side), width=size[0], depth=size[1])
        change = ImageChops.difference(Shot(token, grid=grid).field, empty)
        return change.convert("L").point(lambda level: 255 * (level > 4))

    for one, other in combinations(map(outline, range(4)), 2):
        assert ImageChops.difference(one, other).histogram()[255] > 40


def test_sides_differ_in_pattern():
    def pattern(side):
        image, shade = heraldry.plate(side, 60, 60).image, theme.shade(theme.livery(side).fill)
        return [image.getpixel((x, y))[:3] == shade for x in range(8, 52) for y in range(8, 52)]

    for one, other in combinations(map(pattern, range(4)), 2):
        assert sum(a != b for a, b in zip(one, other, strict=True)) > len(one) / 5


@pytest.mark.parametrize("size", [(30, 20), (400, 400)])
def test_every_edge_has_coordinates(size):
    shot = Shot(field=Battlefield.plain(*size))
    left, top = shot.left, shot.top
    right, bottom = left + shot.field.width, top + shot.field.height
    strips = (
        (left, top - 30, right, top - 8),
        (left, bottom + 8, right, bottom + 30),
        (left - 44, top, left - 8, bottom),
        (right + 8, top, right + 44, bottom),
    )
    for strip in strips:
        assert sum(shot.image.crop(strip).convert("L").histogram()[160:]) > 500


@pytest.mark.parametrize("instant", [False, True])
def test_a_spell_shows_where_it_lies(instant):
    shot = Shot(areas=(Patch("", Stuff.FIRE, (4, 4, 7, 6), instant),))
    assert shot.changes(Shot()) == pytest.approx([4, 4, 8, 7], abs=0.8 if instant else 0.1)
    assert shot.count(theme.GOLD) > 2000


def test_a_name_in_another_script_is_drawn_as_the_units_number():
    named = [
        Shot(replace(PIKES, name=name)).image for name in ("武士団", "Unit 7", "Ἱππεῖς", "Луки")
    ]
    assert named[0] == named[1] != named[2] != named[3] != named[1]


def test_a_reach_tints_its_squares_and_marks_its_targets():
    foe = posed(replace(PIKES, number=8, side=1), centre=(15, 2))
    squares = frozenset(Square(x, y) for x in range(2, 28) for y in range(5, 8))
    bare, moving, aiming = (
        Shot(PIKES, foe, around=(15, 10), reach=Reach(march=squares, **more))
        for more in ({}, {"move": squares}, {"targets": frozenset({8})})
    )
    red, green, _ = moving.at(5.5, 6.5)
    assert green > red + 50 and near(moving.at(5.5, 9.5), bare.at(5.5, 9.5))
    assert aiming.count(theme.BLOOD) > 100 > bare.count(theme.BLOOD)


# Viénot, Brettel and Mollon's simulations, as the share of red in what is seen of red and green.
@pytest.mark.parametrize("red_share", [0.11238, 0.29275], ids=["protanopia", "deuteranopia"])
def test_sides_differ_without_red_green_vision(red_share):
    def seen(colour):
        red, green, blue = ((channel / 255) ** 2.2 for channel in colour)
        yellow = red_share * red + (1 - red_share) * green
        return [255 * light ** (1 / 2.2) for light in (yellow, yellow, blue)]

    for one, other in combinations(theme.LIVERIES, 2):
        assert math.dist(seen(one.fill), seen(other.fill)) > 60


words = st.text(max_size=70)
points = st.tuples(st.floats(-10, 60), st.floats(-10, 60))
lengths = st.sampled_from([1, 1.4, 2, 3, 6, 30, 200])
sides = st.integers(0, 3)
tokens = st.builds(
    Token,
    number=st.none() | st.integers(1, 9999),
    name=words,
    side=sides,
    strength=st.integers(0, 10**7),
    max_strength=st.integers(0, 10**7),
    pose=st.none() | st.builds(Pose, points, lengths, lengths),
    tags=st.lists(st.builds(Tag, words, st.booleans()), max_size=2).map(tuple),
    leader=st.booleans(),
    routing=st.booleans(),
    loss=st.integers(0, 10**6),
    ranks=st.sampled_from(Ranks),
    fell=st.none() | points,
)
arrows = st.builds(Arrow, side=sides, points=st.lists(points, max_size=4).map(tuple))
scenes = st.builds(
    MapScene,
    field=st.sampled_from([valley(8, 8), valley(400, 8), valley(8, 400), valley(46, 34)]),
    sides=st.tuples(words, words, words, words),
    tokens=st.lists(tokens, max_size=30).map(tuple),
    arrows=st.lists(arrows, max_size=5).map(tuple),
    title=words,
    status=words,
    heroes=st.lists(st.builds(HeroMark, words, points), max_size=30).map(tuple),
    framed=st.booleans(),
    grid=st.sampled_from(Grid),
    around=st.sampled_from([None, None, (0, 0), (500, -3)]),
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(scenes)
def test_any_scene_can_be_drawn(scene):
    picture = draw(scene)
    assert Image.open(BytesIO(picture.data)).convert("RGB").size == (WIDTH, HEIGHT)
    assert 0 < len(picture.alt) <= 1024
