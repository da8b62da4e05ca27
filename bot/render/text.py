"""Lettering, in fonts that cover Latin, Greek and Cyrillic."""

import unicodedata
from enum import StrEnum
from functools import lru_cache
from importlib import resources
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from bot.core.grid import Point
from bot.render.brush import Stamp
from bot.render.cache import kept
from bot.render.theme import Colour

CAPITALS = 0.71
"""The height of a capital or a digit, as a share of the font size."""

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_LONGEST = 120


class Face(StrEnum):
    SANS = "RobotoCondensed-Bold.ttf"
    SLAB = "RobotoSlab-Bold.otf"


@lru_cache(maxsize=64)
def _font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    data = resources.files("assets").joinpath("fonts").joinpath(face).read_bytes()
    # The basic engine is in every build of Pillow, so every host draws the same picture.
    return ImageFont.truetype(BytesIO(data), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _has(face: Face, letter: str) -> bool:
    """Tell a glyph from the box that the font draws for a character it lacks."""
    font = _font(face, 20)
    return letter == " " or bytes(font.getmask(letter)) != bytes(font.getmask("\U0010ffff"))


@lru_cache(maxsize=4096)
def legible(words: str, otherwise: str = "", face: Face = Face.SANS) -> str:
    """Drop the symbols that the font lacks. If it lacks letters, give `otherwise` instead."""
    spaced = " ".join(unicodedata.normalize("NFKC", words[:_LONGEST]).split())
    letters = [each for each in spaced if unicodedata.category(each)[0] not in "CM"]
    drawn = "".join(each for each in letters if _has(face, each))
    # A stray foreign letter is no reason to lose a name that can still be read.
    if 4 * sum(map(str.isalpha, drawn)) < 3 * sum(map(str.isalpha, letters)):
        return otherwise
    return " ".join(drawn.split()) or otherwise


@lru_cache(maxsize=8192)
def width(words: str, size: int, face: Face = Face.SANS) -> float:
    return _font(face, size).getlength(words)


@lru_cache(maxsize=4096)
def shortened(words: str, size: int, room: float, face: Face = Face.SANS) -> str:
    """Cut words to fit. A closing number stays, since it tells Archers 1 from Archers 2."""
    if width(words, size, face) <= room:
        return words
    stem, _, last = words.rpartition(" ")
    stem, tail = (stem, last) if stem and last.isdigit() and len(last) < 5 else (words, "")
    font = _font(face, size)
    while stem and font.getlength(f"{stem}…{tail}") > room:
        stem = stem[:-1].rstrip()
    return f"{stem}…{tail}"


@kept(megabytes=16)
def lettering(words: str, size: int, face: Face = Face.SANS, halo: int = 0) -> Stamp:
    """Make a mask of words. It marks their left end, half way up a capital."""
    font = _font(face, size)
    left, top, right, bottom = map(int, font.getbbox(words, anchor="ls", stroke_width=halo))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), words, 255, font, "ls", stroke_width=halo)
    return Stamp(mask, left, top + round(size * CAPITALS / 2))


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


def figures_width(figures: str, size: int) -> float:
    return sum(width(each, size) for each in figures)


def write_figures(
    image: Image.Image, at: Point, figures: str, size: int, colour: Colour, align: float
) -> None:
    """Write numbers that change every round, from digits that are already drawn."""
    x = at[0] - align * figures_width(figures, size)
    for each in figures:
        lettering(each, size).put(image, (x, at[1]), colour)
        x += width(each, size)
