"""The track, judged by its pixels and its words."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from bot.core.scene import Stage, Stop, TrackHero, TrackScene
from bot.render import draw, theme
from bot.render.track import TOP, road
from tests.render.scenes import journey

AHEAD = Stop("", Stage.AHEAD)
EMPTY = TrackScene("Karn", "", (AHEAD,) * 6, Stage.AHEAD, 0, 0)
MIRA = TrackHero("Mira", 2, 11, "Front line")
LONG = "The Very Long and Most Grievous Defence of the Northern Gate"
FOOT = TOP + road.HEIGHT


def shot(scene=EMPTY, **changes):
    return Image.open(BytesIO(draw(replace(scene, **changes)).data)).convert("RGB")


def changed(one, other):
    return ImageChops.difference(one, other).getbbox()


def only(stop, index=0, count=6):
    return (*[AHEAD] * index, stop, *[AHEAD] * (count - index - 1))


def area(image, colour):
    return sum(n for n, each in image.getcolors() if math.dist(each, colour) < 12)


def test_stages_differ_in_shape_and_not_only_in_colour():
    x, y = map(round, road.route(6).places[0].at)

    def sign(stage):
        medal = shot(stops=only(Stop("Medic!", stage))).convert("L")
        medal = medal.crop((x - 24, TOP + y - 24, x + 24, TOP + y + 24))
        fill = max(medal.getcolors())[1] if stage is Stage.AHEAD else medal.getpixel((24, 0))
        return medal.point(lambda level: 255 * (abs(level - fill) > 40))

    for one, other in combinations(map(sign, Stage), 2):
        assert ImageChops.difference(one, other).histogram()[255] > 300


@pytest.mark.parametrize("count", [1, 2, 6, 8, 9, 13, 20, 21])
def test_the_longest_labels_stay_on_the_field_and_clear_of_each_other(count):
    bare = shot(stops=(AHEAD,) * count)
    stop, boxes = Stop(LONG, Stage.WON, (LONG, "Mira", "Pip")), []
    for index in range(count):
        labelled = shot(stops=only(stop, index, count))
        left, top, right, bottom = changed(labelled, bare)
        assert left > 0 and right < road.END + 16 and top > TOP and bottom < FOOT
        boxes.append(changed(labelled, shot(stops=only(Stop("", Stage.WON), index, count))))
    for a, b in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_a_stop_shows_its_title_and_who_was_in_it():
    stops = [Stop(title, Stage.WON, who) for title in "AB" for who in ((), ("Mira",), ("Pip",))]
    assert len({shot(stops=only(stop)).tobytes() for stop in stops}) == len(stops)


def test_a_title_in_another_script_is_drawn_as_a_number_but_read_aloud():
    foreign, plain = (
        draw(replace(EMPTY, stops=only(Stop(title, Stage.WON)))) for title in ("弓兵", "Event 1")
    )
    assert foreign.data == plain.data
    assert "弓兵" in foreign.alt


@pytest.mark.parametrize(
    ("stops", "played", "shown"),
    [
        (20, 3, range(20)),
        (400, 3, range(21)),
        (400, 300, range(282, 303)),
        (400, 400, range(379, 400)),
    ],
)
def test_a_long_road_shows_its_latest_stops(stops, played, shown):
    scene = journey(stops, played)
    assert road.window(scene.stops) == shown

    def retitled(index):
        stops = list(scene.stops)
        stops[index] = replace(stops[index], title="Another")
        return changed(shot(scene), shot(scene, stops=tuple(stops)))

    assert retitled(shown.start) and retitled(played - 1)
    assert not shown.start or not retitled(shown.start - 1)


def test_the_banner_shows_its_stage_and_complications():
    shots = [shot(final=stage, complications=n) for stage in Stage for n in (0, 1, 2)]
    assert len({each.tobytes() for each in shots}) == len(shots)
    assert all(changed(each, shots[0])[0] >= road.END for each in shots[1:])


@pytest.mark.parametrize(("way", "livery", "left"), [(-1, theme.FOE, 146), (1, theme.FRIEND, 740)])
def test_the_tide_fills_toward_the_side_that_it_favours(way, livery, left):
    def filled(tide):
        return area(shot(tide=tide).crop((left, FOOT, left + 434, FOOT + 100)), livery.accent)

    assert filled(0) == filled(-3 * way) == 0
    assert filled(4 * way) / filled(2 * way) == pytest.approx(2, abs=0.1)
    assert filled(99 * way) == filled(6 * way)


@pytest.mark.parametrize(
    "change", [{"name": "Milo"}, {"events": 3}, {"luck": 0}, {"luck": None}, {"post": "Rear"}]
)
def test_a_heros_card_shows_their_record(change):
    assert changed(shot(heroes=(MIRA,)), shot(heroes=(replace(MIRA, **change),)))[1] > FOOT


def test_the_last_of_twenty_five_heroes_is_shown():
    party = (MIRA,) * 24
    assert changed(shot(heroes=(*party, MIRA)), shot(heroes=(*party, replace(MIRA, luck=3))))


def test_alt_text_tells_the_story_so_far():
    stops = Stop("Medic!", Stage.WON, ("Mira",)), Stop("Sniper Hunt", Stage.OPEN), AHEAD
    scene = replace(EMPTY, stops=stops, tide=1, complications=1, heroes=(MIRA,))
    assert draw(scene).alt == (
        "Karn. Events: 1 won, 1 open, 1 ahead. 1 Medic!, won (Mira); 2 Sniper Hunt, open. "
        "The tide favours the heroes by 1. Final Confrontation: ahead, 1 complication. "
        "Heroes: Mira, Front line, Luck 11, 2 events."
    )


def test_the_same_track_gives_the_same_picture_on_any_thread():
    scenes = [journey(7, played, seed=played) for played in range(4)] * 3
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(draw, scenes)) == [draw(scene) for scene in scenes]


words = st.text(max_size=60) | st.just(LONG)
counts = st.integers(0, 9999)
stops = st.builds(Stop, words, heroes=st.lists(words, max_size=25).map(tuple))
heroes = st.builds(TrackHero, words, counts, st.none() | st.integers(-9, 99), words)


def repeated(items, times):
    return st.builds(lambda few, n: tuple(few * n), st.lists(items, max_size=7), times)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.builds(
        TrackScene,
        title=words,
        status=words,
        stops=repeated(stops, st.sampled_from([1, 3, 100])),
        complications=counts,
        tide=st.integers(-999, 999),
        heroes=repeated(heroes, st.sampled_from([1, 2, 5])),
    )
)
def test_any_track_is_a_small_picture_whose_words_tell_how_it_stands(scene):
    picture = draw(scene)
    width, height = Image.open(BytesIO(picture.data)).convert("RGB").size
    assert width == road.WIDTH and height < 1000 and len(picture.data) <= 300_000
    assert len(picture.alt) <= 1024
    assert f"Final Confrontation: {scene.final}" in picture.alt
