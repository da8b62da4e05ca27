import io
from dataclasses import replace

import pytest
from PIL import Image, ImageChops, ImageSequence

from bot.core.errors import Refusal
from bot.render import draw
from bot.render.film import BEAT, ENDING, READING, Film
from tests.render.scenes import journey, melee, valley

SCENES = [melee(valley(40, 30), 12, seed=seed) for seed in range(6)]


def filmed(scenes, limit=10**7, news=()):
    *early, last = scenes
    film = Film(last, "The end", limit)
    parts = [
        film.add(each, "News" * (place in news), place / len(early))
        for place, each in enumerate(early)
    ]
    return b"".join([*parts, film.finish()])


def frames(gif):
    return [
        (frame.convert("RGB"), frame.info["duration"])
        for frame in ImageSequence.Iterator(Image.open(io.BytesIO(gif)))
    ]


def shows(frame, scene):
    """Matching to a palette may move a colour by a shade."""
    picture = Image.open(io.BytesIO(draw(scene).data)).convert("RGB")
    apart = ImageChops.difference(frame.crop((0, 0, *picture.size)), picture)
    return max(high for _, high in apart.getextrema()) <= 8


def test_each_frame_shows_its_scene_and_stays_longer_with_news():
    played = frames(filmed(SCENES[:4], news=[2]))
    assert all(shows(frame, scene) for (frame, _), scene in zip(played, SCENES[:4], strict=True))
    assert [duration for _, duration in played] == [READING, BEAT, READING, ENDING]


def test_it_leaves_out_frames_to_keep_within_its_limit_but_never_the_first_or_last():
    limit = len(filmed(SCENES)) * 3 // 4
    gif = filmed(SCENES, limit)
    played = frames(gif)
    assert len(gif) <= limit and 2 <= len(played) < len(SCENES)
    assert shows(played[0][0], SCENES[0]) and shows(played[-1][0], SCENES[-1])
    with pytest.raises(Refusal, match="too small"):
        filmed(SCENES, 1000)


def test_scenes_of_different_sizes_share_one_film():
    last = journey(heroes=9)
    played = frames(filmed([replace(last, heroes=()), last]))
    assert len(played) == 2 and shows(played[1][0], last)
