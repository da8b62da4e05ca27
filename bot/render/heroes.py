"""Heroes as violet coins with their initials, the same on the map and on the track."""

import math
from collections import Counter
from typing import NamedTuple

from PIL import Image

from bot.render import brush, cache, text
from bot.render.brush import Sketch, Stamp
from bot.render.theme import HERO, INK, PANEL, WHITE, Colour

MOST = 25
"""The most heroes that a picture names."""

_KEY_COLUMNS, _KEY_PITCH, _KEY_COIN, _KEY_GAP = 7, 34, 36, 16


class Badge(NamedTuple):
    initials: str
    name: str


def _initials(name: str) -> list[str]:
    """List the ways to shorten a name, the plainest first."""
    words = [word for each in name.split() if (word := "".join(filter(str.isalnum, each)))]
    # A figure alone would be taken for a unit's number.
    if not words or not words[0][0].isalpha():
        return []
    first = text.legible(words[0][0].upper())[:1]
    seconds = [*(word[0] for word in reversed(words[1:])), *words[0][1:]]
    return [first, *(first + second for second in seconds)] if first else []


@cache.small
def badges(names: tuple[str, ...]) -> tuple[Badge, ...]:
    """Give each hero a name that the font can draw, and initials that no other has."""
    shown = [text.legible(name, f"Hero {number}") for number, name in enumerate(names, 1)]
    choices = [_initials(name) for name in shown]
    letters = Counter(ways[0] for ways in choices if ways)
    taken: list[str] = []
    for number, ways in enumerate(choices, 1):
        if ways and letters[ways[0]] > 1:
            ways.append(ways.pop(0))
        free = (way for way in ways if way not in taken)
        taken.append(next(free, f"#{number}"))
    return tuple(map(Badge, taken, shown))


@cache.small
def coin(initials: str, size: int) -> Stamp:
    sketch = Sketch("RGBA", size / 2, size / 2)
    sketch.disc((0, 0), size / 2, WHITE)
    sketch.disc((0, 0), size / 2 - max(2, size / 18), HERO)
    image, left, top = sketch.finish()
    height = text.fitted(initials, round(size * 0.68), size * 0.72, 8)
    text.write(image, (-left, -top), initials, height, WHITE, text.CENTRE)
    return Stamp(image, left, top)


@cache.small
def cluster(initials: tuple[str, ...], size: int, most: int, rim: Colour = INK) -> Stamp:
    """Set coins in a row. If there are too many, the last counts the rest."""
    if len(initials) > most:
        initials = (*initials[: most - 1], f"+{len(initials) - most + 1}")
    pitch, height = size - 4, size + 4
    image, left, top = brush.plate(
        height + pitch * (len(initials) - 1), height, height // 2, rim, rim
    ).copy()
    for place, each in enumerate(initials):
        image.alpha_composite(coin(each, size).image, (2 + place * pitch, 2))
    return Stamp(image, left, top)


def named(names: tuple[str, ...]) -> tuple[Badge, ...]:
    """List the heroes to name. If there are too many, the last entry counts the rest."""
    if len(names) <= MOST:
        return badges(names)
    return (*badges(names)[: MOST - 1], Badge("+", f"{len(names) - MOST + 1} more"))


def _fair_share(widths: list[float], room: float) -> float:
    """Find the width to cut names to, so that the long ones get what the short ones leave."""
    widths = sorted(widths)
    return max((room - sum(widths[:short])) / (len(widths) - short) for short in range(len(widths)))


@cache.small
def key(names: tuple[str, ...], width: int) -> Image.Image:
    """Make the strip that says whose coin is whose. With no heroes it has no height."""
    entries = named(names)
    rows = math.ceil(len(entries) / _KEY_COLUMNS)
    image = Image.new("RGB", (width, rows * _KEY_PITCH), PANEL)
    for row in range(rows):
        line = entries[row * len(entries) // rows : (row + 1) * len(entries) // rows]
        room, x, y = width - len(line) * (_KEY_COIN + _KEY_GAP), 0.0, (row + 0.5) * _KEY_PITCH
        size = text.fitted("".join(name for _, name in line), 26, room, 20)
        share = _fair_share([text.width(name, size) for _, name in line], room)
        for initials, name in line:
            words = text.shortened(name, size, share)
            coin(initials, 30).put(image, (x + 15, y))
            text.write(image, (x + _KEY_COIN, y), words, size, WHITE)
            x += _KEY_COIN + text.width(words, size) + _KEY_GAP
    return image
