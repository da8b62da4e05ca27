"""Units on hexes: six-sided counters, which have no front but are otherwise marked like cards."""

import math

from PIL import Image

from bot.core.grid import Point
from bot.core.scene import Pose, Token
from bot.render import brush, theme
from bot.render.brush import Sketch, Stamp
from bot.render.cache import kept
from bot.render.cards import Card, Face, dashes
from bot.render.theme import INK, WHITE, Colour
from bot.render.viewport import Viewport


@kept(megabytes=6)
def _body(height: int, fill: Colour, pale: bool, hidden: bool) -> Stamp:
    sketch, edge = Sketch("RGBA", height * 0.6 + 4, height / 2 + 4), min(2, height / 14)
    if not hidden:
        sketch.polygon(brush.hexagon(height), fill if pale else theme.mix(fill, INK, 0.75))
        sketch.polygon(brush.hexagon(height - 2 * edge), theme.mix(fill, WHITE, 0.55))
    face = (*(theme.faded(fill) if pale else fill), 150 if hidden else 255)
    sketch.polygon(brush.hexagon(height - 3.5 * edge), face)
    if hidden:
        dashes(sketch, brush.hexagon(height - 2 * edge), edge * 1.5, fill)
    return sketch.finish()


class Counter(Card):
    def __init__(self, token: Token, pose: Pose, view: Viewport) -> None:
        super().__init__(token, pose, view)
        height, digits = self.shape.depth, len(self.number) or 1
        size = 2 * int(min(0.6 * height, 1.8 * height / (digits + 1.3)) / 2)
        width, y = 0.51 * size * digits, -0.07 * height
        emblem = int(min(0.46 * height, 0.92 * height - width))
        if emblem < 14:
            size = 2 * int(min(0.7 * height, 1.7 * height / digits) / 2)
            self.face = Face(size, (0, y * bool(self.shape.gauge)), 0, (0, 0))
        else:
            self.face = Face(size, (-emblem / 2 - 1, y), emblem, (width / 2 + 1, y))

    def holds(self, point: Point, margin: float) -> bool:
        return math.dist(point, self.at) <= self.shape.depth / 2 + margin

    def pins(self, radius: int) -> list[Point]:
        height = self.shape.depth
        return [self.offset((x * height, -0.34 * height)) for x in (0.24, -0.24, 0.4)]

    def spare(self) -> list[Point]:
        return [self.offset((0, self.shape.depth * far)) for far in (0.4, 0.46)]

    def _lay(self, image: Image.Image, fill: Colour, pale: bool, hidden: bool) -> None:
        _body(self.shape.depth, fill, pale, hidden).put(image, self.at)

    @property
    def _gauge(self) -> Point:
        return 0.24 * self.shape.depth, 0.29 * self.shape.depth
