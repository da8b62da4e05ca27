"""The lines of the grid. A greater weight makes them show on a picture."""

from PIL import Image, ImageDraw

from bot.core.battlefield import SOLID, Battlefield, Terrain
from bot.core.grid import Square
from bot.render import brush, text
from bot.render.brush import Sketch
from bot.render.theme import Colour
from bot.render.viewport import Viewport

_INK, _HALO = (48, 48, 24), (228, 224, 180)
_HEX_INK, _HEX_NAME = (64, 64, 36), (84, 84, 56)
_RULED_HEX, _NAMED_HEX = 12, 36
"""The least height in pixels at which hexes are outlined, and at which they are named."""


def squares(image: Image.Image, view: Viewport, ink: Colour = _INK, weight: int = 1) -> None:
    """Rule the grid, with every fifth line stronger and no lines too close to tell apart."""
    pen = ImageDraw.Draw(image, "RGBA")
    step = 1 if view.scale >= 9 else 5 if view.scale >= 4 else 10
    for lines, upright in ((view.columns, True), (view.rows, False)):
        for line in lines[1:]:
            if line % step == 0:
                at = round((line - lines.start) * view.scale)
                ends = (at, 0, at, image.height) if upright else (0, at, image.width, at)
                pen.line(ends, (*ink, weight * (18 if line % (5 * step) else 44)))


def hexes(
    image: Image.Image, field: Battlefield, view: Viewport, ink: Colour = _HEX_INK, weight: int = 1
) -> None:
    """Outline the hexes and write their names in them, if they are large enough."""
    if view.scale < _RULED_HEX:
        return
    sketch = Sketch("L", view.scale, view.scale)
    outline = brush.hexagon(view.scale)
    sketch.line([*outline, outline[0]], 1, weight * (60 if view.scale >= _NAMED_HEX else 24))
    stamp, size = sketch.finish(), round(min(20, 4 + view.scale / 5))
    for square in (Square(x, y) for x in view.columns for y in view.rows):
        x, y = view.pixel(view.grid.centre(square))
        stamp.put(image, (x, y), ink)
        if view.scale >= _NAMED_HEX:
            at = x, y - view.scale / 2 + size * 0.65
            if field.backdrop or field.rows[square.y][square.x] in (Terrain.FOREST, *SOLID):
                width = text.width(str(square), size)
                halo = text.lettering(str(square), size, text.Face.SANS, 2)
                halo.put(image, (at[0] - width / 2, at[1]), _HALO)
            text.write(image, at, str(square), size, _HEX_NAME, text.CENTRE)
