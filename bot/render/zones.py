"""A unit's reach, laid over the ground: where it can move, its charge lanes and its range."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from bot.core.grid import Grid, Square
from bot.core.scene import Reach
from bot.render import brush, heraldry
from bot.render.cards import Card
from bot.render.theme import BLOOD, GOLD, HERO, INK, WHITE, Colour
from bot.render.viewport import Viewport

_GREEN, _DARK_GREEN = (40, 200, 120), (8, 88, 52)
_EDGE, _DASH = 4, 18


class Look(NamedTuple):
    caption: str
    fill: Colour
    opacity: int
    edge: Colour
    broken: bool = False


def shown(reach: Reach, grid: Grid) -> Iterator[tuple[Look, Collection[Square]]]:
    """Give each zone that adds something, in the order to paint them."""
    longest = "forced march" if grid is Grid.HEXES else "full march"
    near = reach.short_range or reach.range
    zones = (
        (Look("long range", BLOOD, 22, BLOOD, broken=True), reach.range, near),
        (Look("spell range", HERO, 26, HERO), reach.spells, frozenset[Square]()),
        (Look("range", BLOOD, 48, BLOOD), near, frozenset[Square]()),
        (Look(longest, WHITE, 130, _DARK_GREEN, broken=True), reach.march, reach.move),
        (Look("move", _GREEN, 130, _DARK_GREEN), reach.move, frozenset[Square]()),
        (Look("charge", GOLD, 170, INK), reach.charge, frozenset[Square]()),
    )
    return ((look, squares | inner) for look, squares, inner in zones if squares - inner)


def _mask(squares: Collection[Square], view: Viewport) -> Image.Image:
    """Cover squares, on a mask with a rim so that the edge of the view draws no outline."""
    mask = Image.new("L", (view.size[0] + 2 * _EDGE, view.size[1] + 2 * _EDGE))
    pen, half = ImageDraw.Draw(mask), view.scale / 2
    for centre in map(view.grid.centre, squares):
        if view.shows(centre, 1):
            x, y = (each + _EDGE for each in view.pixel(centre))
            if view.grid is Grid.HEXES:
                pen.polygon(brush.hexagon(view.scale + 1, (x, y)), 255)
            else:
                pen.rectangle((x - half, y - half, x + half, y + half), 255)
    return mask


def _outline(mask: Image.Image, stripes: Image.Image | None) -> Image.Image:
    core = mask
    for across, down in ((_EDGE, 0), (0, _EDGE)):
        ahead, behind = (ImageChops.offset(core, way * across, way * down) for way in (1, -1))
        core = ImageChops.darker(core, ImageChops.darker(ahead, behind))
    edge = ImageChops.subtract(mask, core)
    return ImageChops.darker(edge, stripes) if stripes else edge


def draw(image: Image.Image, reach: Reach, view: Viewport) -> None:
    edges = []
    for look, squares in shown(reach, view.grid):
        mask = _mask(squares, view)
        # Most zones are a small part of the view, and only that part is worked on.
        left, top, right, bottom = mask.getbbox() or (0, 0, 1, 1)
        box = left - _EDGE, top - _EDGE, right + _EDGE, bottom + _EDGE
        stripes = heraldry.stripes(mask.size, _DASH).crop(box) if look.broken else None
        mask, corner = mask.crop(box), (box[0] - _EDGE, box[1] - _EDGE)
        image.paste(look.fill, corner, mask.point([0] * 255 + [look.opacity]))
        edges.append((look.edge, corner, _outline(mask, stripes)))
    for colour, corner, edge in edges:
        image.paste(colour, corner, edge)


def halo(image: Image.Image, card: Card) -> None:
    """Pick out the unit whose reach this is."""
    pen = ImageDraw.Draw(image)
    for inset, colour in ((-8, INK), (-6, WHITE)):
        pen.polygon(card.outline(inset), colour)


def swatch(look: Look, ground: Colour) -> Image.Image:
    """Make a sample for the key."""
    image, mask = Image.new("RGB", (36, 26), ground), Image.new("L", (44, 34))
    mask.paste(255, (_EDGE, _EDGE, 40, 30))
    image.paste(look.fill, mask=Image.new("L", image.size, look.opacity))
    stripes = heraldry.stripes(mask.size, _DASH) if look.broken else None
    image.paste(look.edge, (-_EDGE, -_EDGE), _outline(mask, stripes))
    return image
