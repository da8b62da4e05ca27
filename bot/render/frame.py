"""What surrounds the field: the title, the coordinates and the key."""

from PIL import Image

from bot.core.grid import column_name
from bot.core.scene import Stroke
from bot.render import arrows, icons, text
from bot.render.brush import Box
from bot.render.cache import kept
from bot.render.text import CENTRE, RIGHT, Face
from bot.render.theme import GOLD, LIVERIES, MUTED, PANEL, WHITE
from bot.render.viewport import Viewport

_COORDINATES = 22
_STEPS = (1, 2, 5, 10, 20, 50)


def heading(image: Image.Image, title: str, status: str, left: int, right: int) -> None:
    y = 34
    status = text.shortened(text.legible(status), 30, (right - left) * 0.55)
    text.write(image, (right, y + 2), status, 30, GOLD, RIGHT)
    room = int(right - left - text.width(status, 30) - 24)
    title = text.shortened(text.legible(title, "", Face.SLAB), 38, room, Face.SLAB)
    text.write(image, (left, y), title, 38, WHITE, face=Face.SLAB)


def coordinates(image: Image.Image, view: Viewport, field: Box) -> None:
    """Name as many columns and rows as there is room for."""
    left, top, _, bottom = field
    widest = 17 if view.columns.stop <= 26 else 28
    step = next(each for each in _STEPS if each * view.scale >= widest)
    for column in view.columns:
        x = round(left + view.pixel((column + 0.5, 0))[0])
        # The foot names the columns that the head skips, so most fields have them all.
        for phase, y, tick in ((0, top - 18, top - 5), (step // 2, bottom + 18, bottom)):
            if column % step == phase:
                text.write(image, (x, y), column_name(column), _COORDINATES, MUTED, CENTRE)
                image.paste(MUTED, (x - 1, tick, x + 1, tick + 5))
    step = next(each for each in _STEPS if each * view.scale >= 20)
    for row in view.rows:
        if (row + 1) % step == 0:
            y = round(top + view.pixel((0, row + 0.5))[1])
            text.write(image, (left - 8, y), str(row + 1), _COORDINATES, MUTED, RIGHT)
            image.paste(MUTED, (left - 5, y - 1, left, y + 1))


@kept(megabytes=1)
def key() -> Image.Image:
    """Make the strip that explains the marks."""
    image, y = Image.new("RGB", (860, 28), PANEL), 14

    def caption(x: float, words: str) -> float:
        text.write(image, (x, y), words, 20, MUTED)
        return x + text.width(words, 20) + 22

    image.paste(LIVERIES[0].fill, (0, 5, 30, 24))
    image.paste(WHITE, (0, 5, 30, 10))
    x = caption(38, "front")
    icons.star(10).put(image, (x + 10, y))
    x = caption(x + 26, "commander")
    for stroke in Stroke:
        arrows.trace(image, [(x, y), (x + 46, y)], stroke, 4, MUTED)
        x = caption(x + 53, stroke)
    caption(x, "square = 10 ft")
    return image
