"""What surrounds the field: the title and the coordinates."""

from collections.abc import Callable, Iterator

from PIL import Image

from bot.core.grid import Grid, Square, column_name
from bot.render import cache, text
from bot.render.brush import Stamp, block
from bot.render.text import CENTRE, LEFT, RIGHT, Face
from bot.render.theme import GOLD, MUTED, PALE, PANEL, WHITE
from bot.render.viewport import Viewport

SIDE, END = 46, 32
"""The width of the rulers to the left and right, and the height of those above and below."""

_LARGEST, _SMALLEST = 28, 24
_STEPS = (1, 2, 3, 5, 10, 20, 50, 100)
_SPILL = 22
"""How far a name may run past the end of its ruler."""


def heading(image: Image.Image, title: str, status: str, left: int, right: int) -> None:
    y = 28
    status, size = text.squeezed(text.legible(status), 34, (right - left) * 0.55, 26)
    text.write(image, (right, y + 2), status, size, GOLD, RIGHT)
    room = int(right - left - text.width(status, size) - 24)
    text.headline(image, (left, y), text.legible(title, "", Face.SLAB), 38, room, WHITE)


def _spacing(pitch: float, ems: float) -> tuple[int, int]:
    """Find how many lines apart names of so many ems must be, and their size."""
    step = next(each for each in _STEPS if each * pitch >= ems * _SMALLEST)
    return step, min(_LARGEST, 2 * int(step * pitch / ems / 2))


def _named(step: int, far_edge: bool) -> Callable[[int], bool]:
    """Opposite edges name different lines, so that between them they name more."""
    return lambda line: line % step == (step // 2 if far_edge else 0)


@cache.small
def _columns(view: Viewport, foot: bool) -> Image.Image:
    width, pitch = view.size[0], view.scale * view.grid.pitch
    strip = Image.new("RGB", (width + 2 * _SPILL, END), PANEL)
    step, size = _spacing(pitch, 0.9 if view.columns.stop <= 26 else 1.5)
    named = _named(step, foot)
    for column in view.columns:
        x = _SPILL + round(view.pixel((column + 0.5, 0))[0])
        if named(column):
            text.write(strip, (x, 19 if foot else 12), column_name(column), size, PALE, CENTRE)
        if tick := 6 if named(column) else 3 * (pitch >= 8):
            block(strip, (x - 1, 0 if foot else END - tick, x + 1, tick if foot else END), MUTED)
    return strip


@cache.small
def _rows(view: Viewport, right: bool) -> Image.Image:
    height = view.size[1]
    strip = Image.new("RGB", (SIDE, height + 16), PANEL)
    step, size = _spacing(view.scale, 1.1)
    size, named = _SMALLEST if view.rows.stop > 99 else size, _named(step, right)
    for row in view.rows:
        y = 8 + round(view.pixel(view.grid.centre(Square(view.columns.start, row)))[1])
        if named(row + 1):
            at = 8 if right else SIDE - 8, min(max(y, 10), height + 5)
            text.write(strip, at, str(row + 1), size, PALE, LEFT if right else RIGHT)
        if tick := 6 if named(row + 1) else 3 * (view.scale >= 8):
            block(
                strip, (0 if right else SIDE - tick, y - 1, tick if right else SIDE, y + 1), MUTED
            )
    return strip


def rulers(view: Viewport) -> Iterator[Stamp]:
    """Make strips for all four edges, each placed from the field's top left."""
    (width, height), columns = view.size, view.columns
    for foot in (False, True):
        yield Stamp(_columns(view._replace(rows=range(1)), foot), -_SPILL, height if foot else -END)
    for right in (False, True):
        # Hexes are staggered, so the rows are named by the nearest column, odd or even.
        odd = columns[-1 if right else 0] % 2 * (view.grid is Grid.HEXES)
        strip = _rows(view._replace(columns=range(odd, odd + 1)), right)
        yield Stamp(strip, width if right else -SIDE, -8)
