"""Lettering, in fonts that cover Latin, Greek and Cyrillic."""

import functools
import unicodedata
from enum import StrEnum
from importlib import resources
from io import BytesIO
from itertools import accumulate, zip_longest

from PIL import Image, ImageDraw, ImageFont

from bot.core.grid import Point
from bot.render import cache
from bot.render.brush import Stamp
from bot.render.theme import Colour

CAPITALS = 0.71
"""The height of a capital or a digit, as a share of the font size."""

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_LONGEST = 120


class Face(StrEnum):
    SANS = "RobotoCondensed-Bold.ttf"
    SLAB = "RobotoSlab-Bold.otf"


@functools.cache
def _font_file(face: Face) -> bytes:
    return resources.files("assets").joinpath("fonts").joinpath(face).read_bytes()


@cache.kept(megabytes=16, each=400_000)
def _font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    # The basic engine is in every build of Pillow, so every host draws the same picture.
    return ImageFont.truetype(BytesIO(_font_file(face)), size, layout_engine=ImageFont.Layout.BASIC)


@cache.small
def _drawable(letter: str, face: Face) -> str:
    """Give a letter if the font has it, else without its accents, else nothing."""
    # A font draws the same box for every character that it lacks.
    box = _glyph("\U0010ffff", 22, face, 0)
    choices = letter, unicodedata.normalize("NFD", letter)[0]
    return next((each for each in choices if each == " " or _glyph(each, 22, face, 0) != box), "")


@cache.small
def legible(words: str, otherwise: str = "", face: Face = Face.SANS) -> str:
    """Drop the symbols that the font lacks. If it lacks letters, give `otherwise` instead."""
    spaced = " ".join(unicodedata.normalize("NFKC", words[:_LONGEST]).split())
    letters = [each for each in spaced if unicodedata.category(each)[0] not in "CM"]
    drawn = "".join(_drawable(each, face) for each in letters)
    # A stray foreign letter is no reason to lose a name that can still be read.
    if 4 * sum(map(str.isalpha, drawn)) < 3 * sum(map(str.isalpha, letters)):
        return otherwise
    return " ".join(drawn.split()) or otherwise


@cache.small
def _advance(letter: str, following: str, size: int, face: Face) -> float:
    font = _font(face, size)
    return font.getlength(letter + following) - font.getlength(following)


def _advances(words: str, size: int, face: Face) -> list[float]:
    return [_advance(a, b, size, face) for a, b in zip_longest(words, words[1:], fillvalue="")]


@cache.small
def width(words: str, size: int, face: Face = Face.SANS) -> float:
    return sum(_advances(words, size, face))


@cache.small
def shortened(words: str, size: int, room: float, face: Face = Face.SANS) -> str:
    """Cut words to fit. A closing number stays, since it tells Archers 1 from Archers 2."""
    if width(words, size, face) <= room:
        return words
    stem, _, last = words.rpartition(" ")
    stem, tail = (stem, last) if stem and last.isdigit() and len(last) < 5 else (words, "")
    while stem and width(f"{stem}…{tail}", size, face) > room:
        stem = stem[:-1].rstrip()
    return f"{stem}…{tail}"


def fitted(words: str, size: int, room: float, least: int) -> int:
    """Find the largest size at which words fit, within limits."""
    return next((each for each in range(size, least, -2) if width(words, each) <= room), least)


def squeezed(words: str, size: int, room: float, least: int) -> tuple[str, int]:
    """Fit words by making them smaller and, once they are at the least size, by cutting them."""
    size = fitted(words, size, room, least)
    return shortened(words, size, room), size


@cache.small
def wrapped(words: str, size: int, room: float) -> tuple[str, ...]:
    """Set words on one line, or on two as even as may be, and cut what is still too long."""
    parts = words.split()
    if width(words, size) <= room or len(parts) < 2:
        return (shortened(words, size, room),)
    breaks = [(" ".join(parts[:at]), " ".join(parts[at:])) for at in range(1, len(parts))]
    breaks = [lines for lines in breaks if width(lines[0], size) <= room] or breaks[:1]
    evenest = min(breaks, key=lambda lines: max(width(line, size) for line in lines))
    return tuple(shortened(line, size, room) for line in evenest)


@cache.small
def _glyph(letter: str, size: int, face: Face, halo: int) -> Stamp:
    font = _font(face, size)
    left, top, right, bottom = map(int, font.getbbox(letter, anchor="ls", stroke_width=halo))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), letter, 255, font, "ls", stroke_width=halo)
    return Stamp(mask, left, top + round(size * CAPITALS / 2))


@cache.small
def lettering(words: str, size: int, face: Face = Face.SANS, halo: int = 0) -> Stamp:
    """Make a mask of words. It marks their left end, half way up a capital.

    Figures change every round, and setting kept glyphs is ten times as fast as asking the font.
    """
    mask = Image.new("L", (round(width(words, size, face)) + 2 * size, 2 * size))
    for letter, x in zip(words, accumulate(_advances(words, size, face), initial=0), strict=False):
        _glyph(letter, size, face, halo).put(mask, (size + x, size), 255)
    return Stamp.trimmed(mask, size, size)


def write(
    image: Image.Image,
    at: Point,
    words: str,
    size: int,
    colour: Colour,
    align: float = LEFT,
    face: Face = Face.SANS,
) -> None:
    left = at[0] - align * width(words, size, face)
    lettering(words, size, face).put(image, (left, at[1]), colour)


def headline(
    image: Image.Image, at: Point, words: str, size: int, room: float, colour: Colour
) -> None:
    """Write a name in the display face, a little smaller if that saves cutting it."""
    if width(words, size, Face.SLAB) > room:
        size = size * 4 // 5
    write(image, at, shortened(words, size, room, Face.SLAB), size, colour, face=Face.SLAB)
