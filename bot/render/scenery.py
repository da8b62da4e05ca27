"""Trees, rocks and ripples, which tell the kinds of ground apart without relying on colour."""

import math
import random
from itertools import product

from PIL import Image

from bot.core.battlefield import Battlefield, Terrain
from bot.core.grid import Grid, Square
from bot.render import cache, roofs
from bot.render.brush import Figure, Pen, Sketch, Stamp, arc
from bot.render.viewport import Viewport

_SMALLEST = 11
"""The least spacing in pixels. On a large field, one tree stands for several squares."""
_CLUMP = ((-0.3, -0.04), (0.3, -0.04), (0, 0.02), (-0.18, 0.26), (0.18, 0.26))
"""Where things stand in a large hex, which leaves its top free for its name."""


def _broadleaf(pen: Pen) -> None:
    lobes = ((-0.28, 0.08), (0.28, 0.08), (0, -0.24), (0, 0.14))
    pen.disc((0.16, 0.26), 0.54, (36, 64, 40, 90))
    for radius, colour in ((0.4, (52, 92, 56)), (0.33, (88, 136, 72))):
        for lobe in lobes:
            pen.disc(lobe, radius, colour)
    pen.disc((-0.08, -0.24), 0.2, (124, 168, 88))
    pen.disc((-0.3, 0.0), 0.15, (124, 168, 88))


def _pine(pen: Pen) -> None:
    half = [(0, -0.85), (0.32, -0.24), (0.18, -0.24), (0.5, 0.4), (0, 0.48)]
    pen.disc((0.2, 0.3), 0.4, (36, 64, 40, 90))
    pen.polygon(half, (40, 80, 56))
    pen.polygon([(-x, y) for x, y in half], (68, 116, 72))


def _peak(pen: Pen) -> None:
    outline = [(-0.7, 0.45), (-0.4, -0.15), (-0.05, -0.7), (0.35, -0.25), (0.7, 0.45)]
    pen.line(outline, 0.12, (68, 64, 68))
    pen.polygon(outline, (108, 104, 104))
    pen.polygon([*outline[:3], (0.05, -0.1), (-0.1, 0.45)], (200, 196, 184))


def _stones(pen: Pen) -> None:
    for x, y, radius in ((-0.16, 0.05, 0.17), (0.2, -0.12, 0.11)):
        pen.disc((x + 0.03, y + 0.05), radius + 0.02, (112, 104, 84))
        pen.disc((x, y), radius - 0.02, (208, 196, 168))


def _tuft(pen: Pen, colour: tuple[int, ...] = (116, 112, 64)) -> None:
    for x, y in ((-0.24, -0.1), (0, -0.24), (0.24, -0.1)):
        pen.line([(x / 3, 0.18), (x, y)], 0.08, colour)


def _grass(pen: Pen) -> None:
    _tuft(pen, (140, 160, 96, 150))


def _ripple(pen: Pen) -> None:
    for x in (-0.19, 0.19):
        pen.line(list(arc((x, -0.15), 0.24, 40, 140)), 0.08, (220, 240, 244))


def _cottage(pen: Pen) -> None:
    roofs.roof(pen, 0.85, 0.58, roofs.TILES[0], 0.04)


def _barn(pen: Pen) -> None:
    roofs.roof(pen, 0.58, 0.8, roofs.TILES[2], 0.04)


_PROPS: dict[str, tuple[float, tuple[Figure, ...]]] = {
    Terrain.OPEN: (0.025, (_grass,)),
    Terrain.ROUGH: (0.75, (_stones, _tuft, _tuft)),
    Terrain.FOREST: (0.72, (_broadleaf, _broadleaf, _pine)),
    Terrain.WATER: (0.14, (_ripple,)),
    Terrain.FORD: (0.6, (_stones,)),
    Terrain.CRAG: (0.9, (_peak,)),
}
"""The share of squares that hold something, and what that may be."""
_HEX_PROPS = _PROPS | {Terrain.BUILDING: (0.92, (_cottage, _cottage, _barn))}
"""A hex is large enough to hold a few houses."""


@cache.small
def _sprite(prop: Figure, size: int) -> Stamp:
    sketch = Sketch("RGBA", size, size, unit=size)
    prop(sketch)
    return sketch.finish()


def scatter(image: Image.Image, field: Battlefield, view: Viewport) -> None:
    step = math.ceil(_SMALLEST / view.scale)
    clumped = view.grid is Grid.HEXES and view.scale >= 3 * _SMALLEST
    spots, spread = (_CLUMP, 0.36) if clumped else (((0, 0),), step)
    scenery = _HEX_PROPS if view.grid is Grid.HEXES else _PROPS
    # The luck belongs to the square, so a close-up shows the same trees as the whole field.
    luck = random.Random(1).randbytes(5 * len(spots) * field.width * field.height)
    for y in view.rows[::step]:
        row = field.rows[y]
        for x, (index, (east, south)) in product(view.columns[::step], enumerate(spots)):
            share, props = scenery.get(row[x], (0, ()))
            first = 5 * ((y * len(row) + x) * len(spots) + index)
            chance, kind, size, across, down = luck[first : first + 5]
            if chance < 256 * share:
                left, top = view.grid.centre(Square(x, y))
                at = (
                    left + east + spread * (across - 128) / 480,
                    top + south + spread * (down - 128) / 480,
                )
                pixels = round(view.scale * spread * (0.85 + size % 3 * 0.15))
                _sprite(props[kind % len(props)], pixels).put(image, view.pixel(at))
