"""Units on hexes: counters, which have no front but are otherwise marked like cards."""

import math

from PIL import Image

from bot.core.grid import Point
from bot.core.scene import Pose, Token
from bot.render import brush, cache, theme
from bot.render.bodies import Dress, dashes
from bot.render.brush import Sketch, Stamp, mirrored, spikes
from bot.render.cards import Card, Face
from bot.render.theme import INK, WHITE
from bot.render.viewport import Viewport

_PINS = (0.26, -0.38), (0.44, -0.36), (-0.3, -0.52), (0.46, 0.3), (-0.46, 0.36)
_SILHOUETTES = (
    # A hexagon, a disc, a shield and a rosette, each of height 1.
    brush.hexagon(1),
    list(brush.arc((0, 0), 0.52, 0, 350)),
    mirrored("0,-0.47 0.42,-0.47 0.5,-0.1 0.44,0.2 0.26,0.42 0,0.54"),
    spikes(12, 0.57, 0.47),
)


@cache.small
def _body(height: int, dress: Dress) -> Stamp:
    sketch, edge = Sketch("RGBA", height * 0.6 + 4, height * 0.6 + 4), min(2, height / 14)
    fill, outline = theme.livery(dress.side).fill, _SILHOUETTES[dress.side % len(_SILHOUETTES)]

    def sized(size: float) -> list[Point]:
        return [(x * size, y * size) for x, y in outline]

    if not dress.hidden:
        sketch.polygon(sized(height), fill if dress.pale else theme.mix(fill, INK, 0.75))
        sketch.polygon(sized(height - 2 * edge), theme.mix(fill, WHITE, 0.55))
    sketch.polygon(sized(height - 3.5 * edge), (*dress.cloth, 150 if dress.hidden else 255))
    if dress.hidden:
        dashes(sketch, brush.hexagon(height - 2 * edge), edge * 1.5, fill)
    return dress.weave(sketch.finish(), height)


class Counter(Card):
    def __init__(self, token: Token, pose: Pose, view: Viewport) -> None:
        super().__init__(token, pose, view)
        height, digits = self.shape.depth, len(self.number) or 1
        size = 2 * int(min(0.6 * height, 1.8 * height / (digits + 1.3)) / 2)
        width, y = 0.51 * size * digits, -0.07 * height
        emblem = int(min(0.46 * height, 0.92 * height - width))
        if emblem < 24:  # The number then does better with the whole counter.
            size = 2 * int(min(0.66 * height, 1.45 * height / digits) / 2)
            self.face = Face(size, (0, y * bool(self.shape.gauge)), 0, (0, 0))
        else:
            self.face = Face(size, (-emblem / 2 - 1, y), emblem, (width / 2 + 1, y))

    def holds(self, point: Point, margin: float) -> bool:
        return math.dist(point, self.at) <= self.shape.depth / 2 + margin

    @property
    def overlap(self) -> int:
        return min(6, self.shape.depth // 6 - 3)

    def outline(self, inset: float) -> list[Point]:
        return brush.hexagon(max(1, self.shape.depth - 2 * inset), self.at)

    def pins(self, radius: int) -> list[Point]:
        height = self.shape.depth
        return [self.offset((x * height, y * height)) for x, y in _PINS]

    def spare(self) -> list[Point]:
        return [self.offset((0, self.shape.depth * far)) for far in (0.4, 0.46)]

    def _lay(self, image: Image.Image, dress: Dress) -> None:
        _body(self.shape.depth, dress).put(image, self.at)

    @property
    def _gauge(self) -> Point:
        return 0.24 * self.shape.depth, 0.29 * self.shape.depth
