"""The whole field in small, with a mark for each unit and a box around what the map shows."""

from PIL import Image, ImageDraw

from bot.core.battlefield import Battlefield
from bot.core.scene import MapScene
from bot.render import backdrop, cache, framing, theme
from bot.render.viewport import Viewport

LEAST, MOST = 104, 190
"""Its height in pixels."""


@cache.small
def _ground(field: Battlefield, whole: Viewport) -> Image.Image:
    if picture := field.backdrop and backdrop.fitted(field.backdrop, whole):
        return picture
    letters = Image.frombytes("P", (field.width, field.height), "".join(field.rows).encode())
    tints = (theme.LAND.get(chr(code), theme.INK) for code in range(128))
    letters.putpalette([channel for tint in tints for channel in tint])
    return letters.resize(whole.size, Image.Resampling.NEAREST).convert("RGB")


def draw(scene: MapScene, shown: Viewport, width: int, height: int) -> Image.Image:
    whole = Viewport.whole(scene, width, height)
    image = _ground(scene.field, whole).copy()
    pen = ImageDraw.Draw(image)
    for token in scene.tokens:
        if token.pose:
            (left, top), (right, bottom) = map(whole.pixel, framing.corners([token.pose]))
            rim = (right - left) / 6 * (token.pose.facing.eighths % 2)
            box = left + rim, top + rim, right - rim, bottom - rim
            pen.rectangle(box, theme.livery(token.side).fill)
    (left, top), (right, bottom) = whole.pixel(shown.box[:2]), whole.pixel(shown.box[2:])
    pen.rectangle((left - 2, top - 2, right + 1, bottom + 1), outline=theme.INK, width=6)
    pen.rectangle((left, top, max(left, right - 1), max(top, bottom - 1)), None, theme.WHITE, 2)
    return image
