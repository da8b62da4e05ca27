"""Terrain and shapes as the GM types them."""

import re
from collections.abc import Callable, Iterable, Sequence

from bot.core import names
from bot.core.battlefield import Battlefield, Terrain
from bot.core.errors import Refusal
from bot.core.grid import Grid, Square
from bot.rules.ground.canvas import Canvas

KINDS = {kind.name.lower(): kind for kind in Terrain}
SIZE_LIMIT, PLACE_LIMIT = 30, 40
_BETWEEN = re.compile(r"[,;:]|\bto\b|(?<=[0-9])[\s–-]+(?=[a-z]{1,2} ?[0-9])", re.I)


def _squares(canvas: Canvas, places: Sequence[Square], size: int | None) -> Iterable[Square]:
    if size:
        raise Refusal("A size is a line's width or a circle's radius. Give one of those shapes.")
    return places


def _rectangles(canvas: Canvas, places: Sequence[Square], size: int | None) -> Iterable[Square]:
    if len(places) % 2 or size:
        raise Refusal("A rectangle takes two opposite corners and no size, such as C3:H9.")
    pairs = zip(places[::2], places[1::2], strict=True)
    return {square for corners in pairs for square in canvas.rectangle(*corners)}


def _line(canvas: Canvas, places: Sequence[Square], size: int | None) -> Iterable[Square]:
    if len(places) < 2:
        raise Refusal("A line needs two or more squares to run through, such as A10, M14, Z12.")
    width = size or 1
    # An even width has no middle square, so the line runs between two.
    shift = 0.5 * (width % 2 == 0 and canvas.grid is Grid.SQUARES)
    spots = [(x + shift, y + shift) for x, y in map(canvas.spot, places)]
    return canvas.line(spots, width)


def _circles(canvas: Canvas, places: Sequence[Square], size: int | None) -> Iterable[Square]:
    if not size:
        raise Refusal("A circle needs a size, which is its radius.")
    return {square for at in places for square in canvas.disc(canvas.spot(at), size + 0.3)}


SHAPES: dict[str, Callable[[Canvas, Sequence[Square], int | None], Iterable[Square]]] = {
    "squares": _squares,
    "rectangle": _rectangles,
    "line": _line,
    "circle": _circles,
}


def covered(
    field: Battlefield, grid: Grid, at: str, shape: str | None, size: int | None
) -> set[Square]:
    """Find the squares of a shape. Unless it is named, the way that it was typed tells."""
    is_one_name = any(names.fold(at) == names.fold(each.name) for each in field.features)
    parts = [at] if is_one_name else [part for part in _BETWEEN.split(at) if part.strip()]
    if not 1 <= len(parts) <= PLACE_LIMIT:
        raise Refusal(f"Give 1 to {PLACE_LIMIT} squares or places, with commas between.")
    places = [field.locate(part.strip()) for part in parts]
    if shape is None:
        spans = len(places) > 1 and re.search(r"[:–]|[0-9] ?- ?[a-z]|\bto\b", at, re.I)
        sized = "circle" if len(places) == 1 else "line"
        shape = sized if size else "rectangle" if spans else "squares"
    return set(SHAPES[names.find(shape, SHAPES, "shape")](Canvas(field.rows, grid), places, size))
