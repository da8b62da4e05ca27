"""The country that the road crosses, painted like a battle map."""

import math

from PIL import Image

from bot.core.battlefield import Battlefield, Terrain
from bot.render import cache, picture, terrain
from bot.render.brush import Sketch
from bot.render.track.road import END, HEIGHT, WIDTH, Route
from bot.render.viewport import Viewport

_SQUARE = 20
_VERGE, _DUST = (168, 144, 100), (240, 224, 188)
_PATCHES = (
    (Terrain.FOREST, (0, 520), 190),
    (Terrain.FOREST, (40, -50), 150),
    (Terrain.FOREST, (730, -50), 160),
    (Terrain.HILLTOP, (730, 530), 80),
    (Terrain.HILL, (720, 530), 170),
)


def _terrain(x: float, y: float) -> Terrain:
    """Lay out green country that turns to waste and crags as the Final Confrontation nears."""
    wobble = math.sin(x / 47) * math.cos(y / 39)
    wild = x - END + 26 * wobble + abs(y - HEIGHT / 2) / 4
    if wild > -50:
        return Terrain.CRAG if wild > 24 else Terrain.ROUGH
    if abs(x - 420 - 46 * math.sin(y / 85) + y / 7) < 28:
        return Terrain.WATER
    inside = (kind for kind, at, size in _PATCHES if math.dist((x, y), at) < size + 20 * wobble)
    return next(inside, Terrain.OPEN)


@cache.large
def ground(route: Route) -> Image.Image:
    """Paint the country and the empty road, as an indexed image."""
    view = Viewport(range(WIDTH // _SQUARE), range(HEIGHT // _SQUARE), _SQUARE)
    rows = ["".join(_terrain(x * _SQUARE, y * _SQUARE) for x in view.columns) for y in view.rows]
    image = terrain.paint(Battlefield(rows=rows), view).convert("RGB")
    middle = WIDTH / 2, HEIGHT / 2
    path = [(x - middle[0], y - middle[1]) for x, y in route.path]
    width = route.radius * 0.8
    for margin, colour in ((7, _VERGE), (0, _DUST)):
        sketch = Sketch("L", *middle)
        sketch.line(path, width + margin)
        sketch.finish().put(image, middle, colour)
    return picture.indexed(image)
