"""The small plates that label things on the field. Each marks its own middle."""

from PIL import Image

from bot.render import brush, cache, heraldry, text, theme
from bot.render.brush import Sketch, Stamp, spikes
from bot.render.text import CENTRE, Face
from bot.render.theme import PAPER, Colour

_PLACE_NAME = (68, 52, 32)
_WIDEST = 7
"""In ems."""


def _plate(words: str, size: int, fill: Colour, ink: Colour, edge: Colour) -> Stamp:
    words = text.shortened(words, size, _WIDEST * size)
    width = 2 * round(text.width(words, size) / 2) + 14
    image, left, top = brush.plate(width, size + 2, 9, fill, edge).copy()
    text.write(image, (-left, -top - words.islower()), words, size, ink, CENTRE)
    return Stamp(image, left, top)


@cache.small
def words(words: str, size: int, fill: Colour, ink: Colour, side: int) -> Stamp:
    return _plate(words, size, fill, ink, theme.livery(side).fill)


@cache.small
def spell(name: str, fill: Colour, edge: Colour) -> Stamp:
    return _plate(name, 24, edge, theme.WHITE, fill)


def number(digits: str, side: int) -> Stamp:
    fill, ink, _ = theme.livery(side)
    return words(digits, 22, fill, ink, side)


def signed(digits: str, side: int, sign: Stamp) -> Stamp:
    """Make a unit's number on its side's plate, with a sign after it."""
    width = 2 * round(text.width(digits, 28) / 2) + 42
    image, left, top = heraldry.plate(side, width, 34, 9).copy()
    text.write(image, (7, -top), digits, 28, theme.livery(side).ink)
    image.alpha_composite(sign.image, sign.box((width - 17, -top))[:2])
    return Stamp(image, left, top)


@cache.small
def pointer(degrees: int) -> Stamp:
    sketch = Sketch("RGBA", 13, 13)
    sketch.disc((0, 0), 13, theme.WHITE)
    sketch.polygon(brush.turned([(11, 0), (-7, 9), (-3, 0), (-7, -9)], degrees), theme.INK)
    return sketch.finish()


@cache.small
def spark(size: int) -> Stamp:
    sketch = Sketch("RGBA", size / 2, size / 2)
    sketch.polygon(spikes(6, size / 2, size * 0.34), theme.INK)
    sketch.polygon(spikes(6, size * 0.38, size * 0.2), theme.GOLD)
    return sketch.finish()


@cache.small
def place(name: str) -> Stamp:
    """Letter a place's name on a halo, wide enough to blot out a hex's. It marks its left end."""
    size = 24
    name = text.shortened(name, size, 280, Face.SLAB)
    halo, left, top = text.lettering(name, size, Face.SLAB, 5)
    image = Image.new("RGB", halo.size, PAPER)
    text.write(image, (-left, -top), name, size, _PLACE_NAME, face=Face.SLAB)
    image.putalpha(halo)
    return Stamp(image, left, top)
