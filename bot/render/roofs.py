"""Buildings, seen from above."""

from collections.abc import Iterator
from itertools import takewhile

from PIL import Image

from bot.core.battlefield import Battlefield, Terrain
from bot.render import cache, theme
from bot.render.brush import Pen, Sketch, Stamp
from bot.render.theme import INK, WHITE, Colour
from bot.render.viewport import Viewport

TILES: tuple[Colour, ...] = ((196, 128, 96), (176, 120, 96), (208, 172, 104), (148, 144, 148))
"""Duller than any side's colour, so that no house is taken for a unit."""
_LONGEST = 6


def roof(pen: Pen, width: float, depth: float, tiles: Colour, eave: float) -> None:
    """Draw a hipped roof about the origin, lit from the northwest."""
    x, y = width / 2, depth / 2
    hip = min(x, y)
    start, end = ((hip * 0.6 - x, 0.0), (x - hip * 0.6, 0.0))
    if depth > width:
        start, end = (0.0, hip * 0.6 - y), (0.0, y - hip * 0.6)
    nw, ne, se, sw = corners = [(-x, -y), (x, -y), (x, y), (-x, y)]
    pen.polygon([(a + 3 * eave, b + 4 * eave) for a, b in corners], (48, 44, 32, 90))
    pen.polygon(corners, theme.mix(tiles, INK, 0.25))
    turn = start if depth > width else end
    pen.polygon([nw, ne, turn, start], theme.mix(tiles, WHITE, 0.22))
    pen.polygon([nw, start, end if depth > width else start, sw], tiles)
    for edge in ([nw, ne, se, sw, nw], [nw, start, end, se]):
        pen.line(edge, eave, theme.mix(tiles, INK, 0.55))


@cache.small
def _sprite(width: int, depth: int, scale: float, tiles: Colour) -> Stamp:
    sketch = Sketch("RGBA", (width + 1) * scale / 2, (depth + 1) * scale / 2, unit=scale)
    roof(sketch, width - 0.1, depth - 0.1, tiles, 0.07)
    return sketch.finish()


def _houses(field: Battlefield) -> Iterator[tuple[int, int, int, int]]:
    """Cut the built squares into rectangles, each as its left, top, width and depth."""
    rows = field.rows
    built = [
        (x, y)
        for y, row in enumerate(rows)
        if Terrain.BUILDING in row
        for x, letter in enumerate(row)
        if letter == Terrain.BUILDING
    ]
    bare = set(built)
    for left, top in built:
        if (left, top) in bare:
            row = [*takewhile(bare.__contains__, ((left + x, top) for x in range(_LONGEST)))]
            below = ({(x, y + down) for x, y in row} for down in range(_LONGEST))
            floors = [*takewhile(bare.issuperset, below)]
            bare.difference_update(*floors)
            yield left, top, len(row), len(floors)


def draw(image: Image.Image, field: Battlefield, view: Viewport) -> None:
    """Roof the buildings of a field of squares."""
    for left, top, width, depth in _houses(field):
        if view.shows(middle := (left + width / 2, top + depth / 2), _LONGEST):
            tiles = TILES[(left * 7 + top * 3 + left * top // 3) % len(TILES)]
            _sprite(width, depth, view.scale, tiles).put(image, view.pixel(middle))
