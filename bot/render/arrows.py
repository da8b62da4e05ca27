"""What happened last round. Each kind of arrow has a pattern of its own, in its side's colour."""

import math
from collections.abc import Iterator
from itertools import pairwise

from PIL import Image

from bot.core.grid import Grid, Point
from bot.core.scene import Arrow, Stroke
from bot.render import brush, cache, theme
from bot.render.brush import Sketch, Stamp, spikes
from bot.render.cards import Card
from bot.render.theme import Colour
from bot.render.viewport import Viewport

_MOST = 160
"""More arrows than this would hide the field, so only a sample of them is drawn."""

_Outline = tuple[Point, ...]
_HEAD: _Outline = ((0, 0), (-3.6, 2), (-2.9, 0), (-3.6, -2))
_CHEVRON: _Outline = ((0, 0), (-1.4, 1.5), (-2.4, 1.5), (-1.1, 0), (-2.4, -1.5), (-1.4, -1.5))
_DART: _Outline = ((0, 0.3), (-2.4, 0.3), (-2.4, -0.3), (0, -0.3))
_SPARK: _Outline = tuple((x - 1, y) for x, y in spikes(4, 1.3, 0.5))
_MARKS = {Stroke.ROUT: (_CHEVRON, 2.8), Stroke.VOLLEY: (_DART, 4), Stroke.SPELL: (_SPARK, 2.8)}
"""What a broken arrow repeats, and how many line widths apart."""


@cache.small
def _mark(outline: _Outline, weight: int, degrees: int) -> Stamp:
    sketch = Sketch("L", 4.2 * weight, 4.2 * weight, unit=weight)
    sketch.polygon(brush.turned(outline, degrees))
    return sketch.finish()


def _heading(start: Point, end: Point) -> int:
    return 5 * round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])) / 5)


def _outside(path: list[Point], card: Card | None) -> list[Point]:
    """Cut off the start of a path, up to where it leaves the card."""
    if card is None:
        return path
    for index, (inner, outer) in enumerate(pairwise(path), 1):
        if not card.holds(outer, margin=2):
            while math.dist(inner, outer) > 2:
                middle = brush.between(inner, outer, 0.5)
                inner, outer = (middle, outer) if card.holds(middle, 2) else (inner, middle)
            return [inner, *path[index:]]
    return []


def _shorter(path: list[Point], by: float) -> list[Point]:
    """Cut so many pixels off the start of a path."""
    for index, (start, end) in enumerate(pairwise(path), 1):
        length = math.dist(start, end)
        if length > by:
            return [brush.between(start, end, by / length), *path[index:]]
        by -= length
    return []


def _at_least(path: list[Point], length: float) -> list[Point]:
    """Straighten the end of a path, and draw it out backwards so that its card does not hide it."""
    if approach := _shorter(path[::-1], length):
        return [*approach[::-1], path[-1]]
    run = math.dist(path[0], path[-1])
    return [brush.between(path[-1], path[0], length / run), path[-1]] if run else path


def _paces(path: list[Point], stride: float) -> Iterator[tuple[Point, int]]:
    """Give evenly spaced spots on a path, each with the heading back along it."""
    ahead = 0.0
    for start, end in pairwise(path):
        length, heading = math.dist(start, end), _heading(end, start)
        while ahead < length:
            yield brush.between(start, end, ahead / length), heading
            ahead += stride
        ahead -= length


def trace(
    image: Image.Image, path: list[Point], stroke: Stroke, weight: int, colour: Colour
) -> None:
    """Draw an arrow along a path of pixels, unless that is too short to show a direction."""
    if stroke is Stroke.CHARGE:
        weight += weight // 3
    if not _shorter(path, 1.5 * weight):
        return
    tip, shaft = path[-1], _shorter(path[::-1], 3 * weight)
    heading = _heading(shaft[0] if shaft else path[0], tip)
    _mark(_HEAD, weight, heading).put(image, tip, colour)
    if stroke in _MARKS:
        outline, stride = _MARKS[stroke]
        for spot, heading in _paces(shaft, stride * weight):
            _mark(outline, weight, heading).put(image, spot, colour)
        return
    for start, end in pairwise(shaft):
        brush.line(image, start, end, weight, colour)
    if stroke is Stroke.CHARGE and (rest := _shorter(shaft, 2.6 * weight)):
        _mark(_HEAD, weight, _heading(rest[0], shaft[0])).put(image, shaft[0], colour)


def draw(
    image: Image.Image, arrows: tuple[Arrow, ...], cards: list[Card], view: Viewport
) -> list[Point]:
    """Draw arrows from the edge of one card to the edge of the other, and list their heads."""
    centred = {card.pose.centre: card for card in cards}
    weight = min(8, max(2, round(view.scale / (3 if view.grid is Grid.SQUARES else 11))))
    near = [arrow for arrow in arrows if _crosses(arrow, view)]
    heads = []
    for arrow in near[:: len(near) // _MOST + 1]:
        path = [view.pixel(point) for point in arrow.points]
        if arrow.stroke in (Stroke.VOLLEY, Stroke.SPELL):
            # Each keeps to its right, so that two units shooting at each other both show.
            [(east, south)] = brush.turned([(0, 1.5 * weight)], _heading(path[0], path[-1]))
            path = [(x + east, y + south) for x, y in path]
        if arrow.stroke is Stroke.CHARGE and (card := centred.get(arrow.points[-1])):
            path = _at_least(path, card.shape.depth / 2 + 11 * weight)
        path = _outside(path, centred.get(arrow.points[0]))
        back = _outside(path[::-1], centred.get(arrow.points[-1]))
        fill, ink, _ = theme.livery(arrow.side)
        colour = theme.mix(fill, theme.INK, 0.5 if ink == theme.INK else 0.25)
        trace(image, back[::-1], arrow.stroke, weight, colour)
        heads += _shorter(back, 2 * weight)[:1]
    return heads


def _crosses(arrow: Arrow, view: Viewport) -> bool:
    """Tell whether any leg of an arrow could be in view."""
    return any(
        view.shows(brush.between(start, end, 0.5), math.dist(start, end) / 2)
        for start, end in pairwise(arrow.points)
    )
