"""The picture of a siege."""

import io

import pytest
from PIL import Image, ImageChops

from bot.core.viewer import GM
from bot.render import draw
from bot.rules.fortifications.engines import EngineKind
from bot.rules.siege import display, masonry
from bot.rules.siege.army import STRETCHES, Tunnel
from tests.rules.siege.camp import siege


def pixels(state):
    return Image.open(io.BytesIO(draw(display.scene(state.view(GM))).data))


@pytest.mark.parametrize(("place", "middle"), [(1, 100), (0, 574), (6, 1048)])
def test_a_breach_is_drawn_at_its_own_place(place, middle):
    whole, broken = siege(), siege()
    masonry.set_all(broken.front, place, 0)
    left, _, right, _ = ImageChops.difference(pixels(whole), pixels(broken)).getbbox()
    assert left < middle < right and right - left < 220


def test_the_busiest_siege_keeps_its_alt_text_within_discords_limit():
    state = siege(30_000, list(EngineKind), port=True)
    for stretch in STRETCHES:
        masonry.set_hit_points(state.front, stretch, 0, 0)
        masonry.set_hit_points(state.front, stretch, 1, 5)
        masonry.set_bank(state.front, stretch, 40)
        for army in state.armies:
            army.tunnels[stretch] = Tunnel(feet=30, needed=120)
    picture = draw(display.scene(state.view(GM)))
    assert "Stretch 1: 1 of 6 sections breached" in picture.alt and len(picture.alt) <= 1024
    assert len(picture.data) < 300_000
