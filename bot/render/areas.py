"""Spells and camps. They lie under the cards, and a lasting spell is hatched over them too."""

from collections.abc import Iterator
from itertools import pairwise

from PIL import Image

from bot.core.grid import Point
from bot.core.scene import MapScene, Patch, Stuff
from bot.render import camps, heraldry, theme
from bot.render.brush import Box, Pen, between
from bot.render.cards import Card
from bot.render.theme import Colour
from bot.render.viewport import Viewport

LOOKS: dict[Stuff, tuple[Colour, Colour]] = {
    # The fill and the edge.
    Stuff.STONE: (theme.MUTED, theme.INK),
    Stuff.FIRE: (theme.GOLD, theme.BLOOD),
    Stuff.POISON: (theme.HEALTHY, theme.TRACK),
    Stuff.FOG: (theme.WHITE, theme.TRACK),
    Stuff.MAGIC: (theme.mix(theme.WHITE, theme.HERO, 0.5), theme.HERO),
    Stuff.CAMP: (theme.PAPER, theme.TRACK),
    Stuff.STOCKADE: (theme.PAPER, theme.TRACK),
}
CAMPS = (Stuff.CAMP, Stuff.STOCKADE)
_OPAQUE = (Stuff.STONE, Stuff.FIRE)
_EDGE, _RAY = 3, 20


def _in_view(patches: tuple[Patch, ...], view: Viewport) -> Iterator[tuple[Patch, Box]]:
    width, height = view.size
    for patch in patches:
        left, top = map(round, view.pixel(patch.box[:2]))
        right, bottom = map(round, view.pixel((patch.box[2] + 1, patch.box[3] + 1)))
        box = max(-40, left), max(-40, top), min(width + 40, right), min(height + 40, bottom)
        if box[0] < box[2] and box[1] < box[3]:
            yield patch, box


def _corners(box: Box) -> list[Point]:
    left, top, right, bottom = box
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def _meet(box: Box, area: Box) -> bool:
    across = box[0] - _EDGE < area[2] and area[0] < box[2] + _EDGE
    return across and box[1] - _EDGE < area[3] and area[1] < box[3] + _EDGE


def _burst(box: Box, ray: float) -> list[Point]:
    """Outline a blast: rays that stand out from a box, away from its middle."""
    middle, points = between(box[:2], box[2:], 0.5), []
    for start, end in pairwise(_corners(box)):
        rays = max(1, round((abs(end[0] - start[0]) + abs(end[1] - start[1])) / ray / 1.3))
        for step in range(2 * rays):
            x, y = between(start, end, step / rays / 2)
            far = max(1, abs(complex(x - middle[0], y - middle[1])))
            points.append(between(middle, (x, y), 1 + ray / far * (0.2 if step % 2 else 1)))
    return [*points, points[0]]


def beneath(image: Image.Image, patches: tuple[Patch, ...], view: Viewport) -> None:
    pen = Pen(image, (0, 0))
    for patch, box in _in_view(patches, view):
        fill, edge = LOOKS[patch.stuff]
        if patch.instant:
            outline = _burst(box, min(_RAY, 4 + view.scale))
            pen.polygon(outline, fill)
            pen.line(outline, _EDGE, edge)
        elif patch.stuff in CAMPS:
            tents = camps.camp(box[2] - box[0], box[3] - box[1], patch.stuff is Stuff.STOCKADE)
            tents.put(image, between(box[:2], box[2:], 0.5))
        elif patch.stuff in _OPAQUE:
            image.paste(fill, box)


def above(
    image: Image.Image, patches: tuple[Patch, ...], cards: list[Card], view: Viewport
) -> None:
    """Hatch the areas that last, so that they show on the cards too, though on no number."""
    spells = tuple(each for each in patches if not each.instant and each.stuff not in CAMPS)
    lasting = list(_in_view(spells, view))
    if not lasting:
        return
    boxes = (card.number_box for card in cards)
    caught = (box for box in boxes if any(_meet(box, area) for _, area in lasting))
    numbers = [(image.crop(box), box) for box in caught]
    pen = Pen(image, (0, 0))
    for patch, box in lasting:
        fill, edge = LOOKS[patch.stuff]
        hatching = heraldry.stripes((box[2] - box[0], box[3] - box[1]), 12)
        image.paste(theme.mix(fill, edge, 0.25 * (patch.stuff in _OPAQUE)), box, hatching)
        pen.line(_corners(box), _EDGE, edge)
    for number, box in numbers:
        image.paste(number, box)


def named(scene: MapScene, view: Viewport) -> Iterator[tuple[Patch, Box]]:
    """Give the areas to name, which are those that no unit's tag names."""
    tagged = {tag.text for token in scene.tokens for tag in token.tags[:1]} if scene.areas else ()
    return (each for each in _in_view(scene.areas, view) if each[0].name not in tagged)
