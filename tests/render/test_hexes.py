import io
from dataclasses import replace

import pytest
from PIL import Image

from bot.core.battlefield import Battlefield
from bot.core.grid import Grid, Square
from bot.core.scene import Litter, MapScene, Marker
from bot.render import draw
from bot.render.map import layout
from tests.render.scenes import melee, on_hexes, valley


def colour(scene, square):
    _, view, (left, top) = layout(scene)
    x, y = view.pixel(Grid.HEXES.centre(square))
    return Image.open(io.BytesIO(draw(scene).data)).convert("RGB").getpixel((left + x, top + y))


@pytest.mark.parametrize("around", [None, (5, 4)])
@pytest.mark.parametrize("pond", [Square(4, 4), Square(5, 4)])
def test_a_lone_hex_of_water_is_painted_where_it_lies(pond, around):
    rows = ["".join(".~"[(x, y) == pond] for x in range(12)) for y in range(9)]
    scene = MapScene(Battlefield(rows=rows), ("A", "B"), (), grid=Grid.HEXES, around=around)
    for down in (-1, 0, 1):
        red, _, blue = colour(scene, Square(pond.x, pond.y + down))
        assert (blue > red) == (down == 0)


def test_a_trap_is_drawn_and_told():
    scene = MapScene(Battlefield.plain(12, 9), ("A", "B"), (), grid=Grid.HEXES)
    trapped = replace(scene, markers=(Marker(Litter.TRAP, Square(3, 3), 4),))
    assert colour(trapped, Square(3, 3)) != colour(scene, Square(3, 3))
    assert "Trap: 4 at D4" in draw(trapped).alt


@pytest.mark.parametrize("size", [(8, 8), (18, 12), (60, 40), (400, 8), (200, 200)])
def test_any_field_of_hexes_fits_a_small_file(size):
    picture = draw(on_hexes(melee(valley(*size), 12)))
    assert len(picture.data) < 300_000 and "hexes" in picture.alt and "facing" not in picture.alt
