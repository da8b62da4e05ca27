"""The tide of battle, as a meter that fills from the middle toward whoever has the upper hand."""

from PIL import Image

from bot.render import brush, cache, text
from bot.render.brush import Sketch, Stamp
from bot.render.text import CENTRE, RIGHT, Face
from bot.render.theme import FOE, FRIEND, MUTED, PANEL, TRACK, WHITE

_STEPS = 6
"""Each way: one for every event of a usual battle."""
_NAME, _KNOB = 146, 150


@cache.small
def meter(tide: int, width: int, height: int) -> Image.Image:
    image, middle, y = Image.new("RGB", (width, height), PANEL), width // 2, height // 2
    text.write(image, (0, y), "Enemy", 36, FOE.accent, face=Face.SLAB)
    text.write(image, (width, y), "Heroes", 36, FRIEND.accent, RIGHT, Face.SLAB)

    pitch = (middle - _NAME - _KNOB // 2) // _STEPS
    for way, livery in ((-1, FOE), (1, FRIEND)):
        for step in range(_STEPS):
            fill = livery.accent if step < way * tide else TRACK
            x = middle + way * (_KNOB // 2 + 14 + step * pitch)
            _chevron(way, pitch).put(image, (x, y), fill)

    fill, _, edge = FRIEND if tide > 0 else FOE if tide < 0 else (TRACK, WHITE, MUTED)
    words = f"Tide {tide:+}".replace("-", "−") if tide else "Even tide"
    brush.plate(_KNOB, 58, 14, fill, edge).put(image, (middle, y))
    size = text.fitted(words, 36, _KNOB - 20, 20)
    text.write(image, (middle, y), words, size, WHITE, CENTRE)
    return image


def _chevron(way: int, pitch: int) -> Stamp:
    """Make one step of the meter, pointing left or right from the spot that it marks."""
    sketch, end = Sketch("L", pitch + 12, 20), pitch - 12
    outline = (-6, -18), (end, -18), (end + 12, 0), (end, 18), (-6, 18), (6, 0)
    sketch.polygon([(way * x, y) for x, y in outline])
    return sketch.finish()
