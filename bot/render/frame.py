"""What surrounds the field: the title, the coordinates and the key."""

from PIL import Image

from bot.core.grid import Grid, Square, column_name
from bot.core.scene import Litter, Stroke
from bot.render import arrows, icons, markers, text, theme
from bot.render.brush import Stamp
from bot.render.cache import kept
from bot.render.text import CENTRE, RIGHT, Face
from bot.render.theme import GOLD, LIVERIES, MUTED, PANEL, WHITE
from bot.render.viewport import Viewport

_COORDINATES = 22
_RULER = theme.mix(PANEL, WHITE, 0.8)
_STEPS = (1, 2, 5, 10, 20, 50)
_STROKES = {
    Grid.SQUARES: {stroke: stroke.value for stroke in list(Stroke)[:4]},
    Grid.HEXES: {Stroke.CHARGE: "forced", Stroke.ROUT: "retreat", Stroke.VOLLEY: "volley"},
}


def heading(image: Image.Image, title: str, status: str, left: int, right: int) -> None:
    y = 34
    status = text.shortened(text.legible(status), 30, (right - left) * 0.55)
    text.write(image, (right, y + 2), status, 30, GOLD, RIGHT)
    room = int(right - left - text.width(status, 30) - 24)
    text.headline(image, (left, y), text.legible(title, "", Face.SLAB), 38, room, WHITE)


@kept(megabytes=6)
def rulers(view: Viewport) -> tuple[Stamp, Stamp, Stamp]:
    """Name as many columns and rows as fit, on strips that lie around the field's top left."""
    width, height = view.size
    head, foot = (Image.new("RGB", (width + 24, 30), PANEL) for _ in range(2))
    widest = 18 if view.columns.stop <= 26 else 28
    pitch = view.scale * view.grid.pitch
    step = next(each for each in _STEPS if each * pitch >= widest)
    size = min(_COORDINATES, int(18 * step * pitch / widest))
    for column in view.columns:
        x = 12 + round(view.pixel((column + 0.5, 0))[0])
        # The foot names the columns that the head skips, so most fields have them all.
        for strip, phase, y, tick in ((head, 0, 12, 25), (foot, step // 2, 17, 0)):
            if column % step == phase:
                text.write(strip, (x, y), column_name(column), size, _RULER, CENTRE)
                strip.paste(MUTED, (x - 1, tick, x + 1, tick + 5))

    side = Image.new("RGB", (44, height + 16), PANEL)
    step = next(each for each in _STEPS if each * view.scale >= 22)
    for row in view.rows:
        if (row + 1) % step == 0:
            y = 8 + round(view.pixel(view.grid.centre(Square(view.columns.start, row)))[1])
            text.write(side, (36, y), str(row + 1), _COORDINATES, _RULER, RIGHT)
            side.paste(MUTED, (39, y - 1, 44, y + 1))
    return Stamp(head, -12, -30), Stamp(foot, -12, height), Stamp(side, -44, -8)


@kept(megabytes=1)
def key(grid: Grid) -> Image.Image:
    """Make the strip that explains the marks."""
    image, y = Image.new("RGB", (860, 28), PANEL), 14

    def caption(x: float, words: str) -> float:
        text.write(image, (x, y), words, 20, MUTED)
        return x + text.width(words, 20) + 22

    x = 0.0
    if grid is Grid.SQUARES:
        image.paste(LIVERIES[0].fill, (0, 5, 30, 24))
        image.paste(WHITE, (0, 5, 30, 10))
        x = caption(38, "front")
    for litter in Litter if grid is Grid.HEXES else ():
        markers.sign(litter, 24).put(image, (x + 12, y))
        x = caption(x + 29, litter)
    icons.star(10).put(image, (x + 10, y))
    x = caption(x + 26, "commander" if grid is Grid.SQUARES else "leader")
    for stroke, meaning in _STROKES[grid].items():
        arrows.trace(image, [(x, y), (x + 46, y)], stroke, 4, MUTED)
        x = caption(x + 53, meaning)
    if grid is Grid.SQUARES:
        caption(x, "square = 10 ft")
    return image
