"""The list of units beside the map: a row each while they fit, and then a row for each kind."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from PIL import Image

from bot.core.grid import Point
from bot.core.scene import Icon, MapScene, Tag, Token
from bot.render import brush, cache, heraldry, icons, text, theme
from bot.render.brush import Box
from bot.render.text import CENTRE, RIGHT, Face
from bot.render.theme import GOLD, MUTED, PALE, PANEL, TRACK, WHITE
from bot.render.viewport import Viewport

_HEADING, _GAP, _GUTTER = 46, 10, 12
_TALLEST, _TWO_LINES, _SHORTEST = 72, 52, 29
_SLIM, _NARROW, _WIDE, _TAG_WIDTH = 224, 290, 372, 116
_FLAG = 56, 40


class _Row(NamedTuple):
    chip: str | Icon
    """A unit's number, or the emblem of a kind."""
    name: str
    tokens: Sequence[Token]


_Lists = list[list[_Row]]
"""The rows of each side."""


def _strength(tokens: Sequence[Token]) -> tuple[int, int]:
    """Give what is left on the field, and what there was."""
    left = sum(each.strength for each in tokens if each.pose)
    return left, sum(each.max_strength for each in tokens)


def _name(token: Token) -> str:
    return text.legible(token.name, f"Unit {token.number}" if token.number else "Unit")


def _singly(army: list[Token], sum_up: bool = False) -> list[_Row]:
    """Give each unit a row or, to sum up, one row to all those that are lost."""
    lost = [each for each in army if not each.pose and any(tag.alarm for tag in each.tags)]
    if sum_up and len(lost) > 1:
        return [*_singly([each for each in army if each not in lost]), _Row("×", "Lost", lost)]
    return [_Row(str(each.number or "?"), _name(each), [each]) for each in army]


def _by_kind(army: list[Token], most: int = 0) -> list[_Row]:
    kinds: defaultdict[str, list[Token]] = defaultdict(list)
    for token in army:
        kinds[token.name.rstrip("0123456789 ")].append(token)
    rows = [
        _Row(kind[0].icon, text.legible(name, "Units"), kind) if kind[1:] else _singly(kind)[0]
        for name, kind in kinds.items()
    ]
    if most and len(rows) > most:
        rows.sort(key=lambda row: -len(row.tokens))
        rest = [token for row in rows[most - 1 :] for token in row.tokens]
        rows[most - 1 :] = [_Row("…", "Others", rest)]
    return rows


def _runs(tokens: Sequence[Token]) -> Iterator[str]:
    """Give units' numbers in short, with a range for each run of them."""
    numbers = sorted(token.number for token in tokens if token.number)
    for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0]):
        first, *rest = (number for _, number in run)
        yield f"{first}–{rest[-1]}" if rest else str(first)


def _lines(lists: _Lists, columns: int) -> int:
    return sum(math.ceil(len(rows) / columns) for rows in lists)


class Roster:
    """Its width leaves the field as much as it can, while every unit can still be looked up."""

    def __init__(self, scene: MapScene, height: int) -> None:
        self._scene, self._armies = scene, [list[Token]() for _ in scene.sides]
        for token in scene.tokens:
            self._armies[token.side].append(token)
        self._headings = len(scene.sides) * (_HEADING + _GAP) - _GAP
        most, counts = self._most(height), [len(army) for army in self._armies]
        self._kinds = [_by_kind(army) for army in self._armies] if sum(counts) > most else []
        paired = sum(math.ceil(count / 2) for count in counts) <= most
        if sum(counts) <= most:
            self.width, self._columns = _NARROW, 1
        elif paired and _lines(self._kinds, 1) > most:
            self.width, self._columns = _WIDE, 2
        else:
            self.width, self._columns = _SLIM, 1
        # A host is summed up in whatever room it is given.
        rows = sum(counts) if paired else 0
        self.wanted_height = self._headings + _TWO_LINES * rows

    def _most(self, height: int) -> int:
        return (height - self._headings) // _SHORTEST

    def _lists(self, most: int, view: Viewport) -> _Lists:
        """List every unit or, if they are too many, those in view, or else their kinds."""
        seen = [[t for t in army if t.pose and view.shows(t.pose.centre)] for army in self._armies]
        for armies in (self._armies, seen) if self._scene.around else (self._armies,):
            if (count := sum(map(len, armies))) <= 3 * most:
                lists = [_singly(army, count * _TWO_LINES > most * _SHORTEST) for army in armies]
                if _lines(lists, self._columns) <= most:
                    return lists
        if _lines(self._kinds, 1) <= most:
            return self._kinds
        return [_by_kind(army, max(1, most * 3 // 4 // len(seen))) for army in self._armies]

    def draw(self, image: Image.Image, left: int, top: int, height: int, view: Viewport) -> None:
        lists = self._lists(self._most(height), view)
        pitch = min(_TALLEST, (height - self._headings) // max(1, _lines(lists, self._columns)))
        stride = (self.width + _GUTTER) // self._columns
        chips = (row.chip for rows in lists for row in rows if not isinstance(row.chip, Icon))
        longest = max(map(len, chips), default=1)
        for side, rows in enumerate(lists):
            _heading(image, self._scene, side, (left, top), self.width)
            top += _HEADING
            lines = math.ceil(len(rows) / self._columns)
            for index, row in enumerate(rows):
                x, y = left + index // lines * stride, top + index % lines * pitch
                if pitch >= _TWO_LINES and index % lines:  # Or a tag seems to be the next row's.
                    image.paste(TRACK, (x, y - 1, x + stride - _GUTTER, y + 1))
                _row(image, row, (x, y, x + stride - _GUTTER, y + pitch), longest)
            top += lines * pitch + _GAP


def _heading(
    image: Image.Image, scene: MapScene, side: int, at: tuple[int, int], width: int
) -> None:
    """Draw a side's banner and name, and the share of its strength that is left."""
    (left, top), accent = at, theme.livery(side).accent
    right = left + width
    flag = heraldry.flag(side, scene.banner(side), *(_FLAG if scene.banner(side) else (22, 40)))
    flag.put(image, (left - flag.left, top + 20))
    left += flag.image.width + 7
    army = [token for token in scene.tokens if token.side == side]
    strength, full = _strength(army)
    share = min(1, max(0, strength / max(1, full)))
    figure = f"{min(share, 0.99) if strength < full else share:.0%}" * (full > 0)
    text.write(image, (right, top + 16), figure, 28, WHITE, RIGHT)
    room = right - left - text.width(figure, 28) - 6
    name = text.legible(scene.sides[side], f"Side {side + 1}", Face.SLAB)
    if text.width(name, 30, Face.SLAB) <= room:
        text.write(image, (left, top + 16), name, 30, accent, face=Face.SLAB)
    else:
        text.write(image, (left, top + 16), *text.squeezed(name, 30, room, 22), accent)
    image.paste(TRACK, (left, top + 34, right, top + 40))
    image.paste(accent, (left, top + 34, left + round((right - left) * share), top + 40))


@cache.small
def _chip(label: str | Icon, side: int, gone: bool, pitch: int, longest: int) -> Image.Image:
    """Make a row's number on its side's colour, wide enough for the longest in the list."""
    height = min(
        40 if isinstance(label, Icon) else 48, (pitch - (8 if pitch >= _TWO_LINES else 3)) // 2 * 2
    )
    size = min(36 if longest < 3 else 26, height - 2)
    width = max(height, 2 * round(size * 0.26 * longest) + 8)
    image, middle = Image.new("RGB", (width, height), PANEL), (width // 2, height // 2)
    plate = (
        brush.plate(width, height, 7, PANEL, TRACK) if gone else heraldry.plate(side, width, height)
    )
    plate.put(image, middle)
    ink = MUTED if gone else theme.livery(side).ink
    if isinstance(label, Icon):
        icons.emblem(label, height - 8).put(image, middle, ink)
    else:
        text.write(image, middle, label, size, ink, CENTRE)
    return image


def _kind(image: Image.Image, row: _Row, box: Box, colour: theme.Colour) -> None:
    """Write a kind's name and its units' numbers: below it if there is room, or else after it."""
    left, top, right, bottom = box
    tall, middle, room = bottom - top >= _TWO_LINES, (top + bottom) // 2, right - left
    numbers = ", ".join(_runs(row.tokens))
    most = room * (0.7 if tall else 0.4)
    if text.width(numbers, 22) > most:
        numbers = f"×{len(row.tokens)}"
    size = text.fitted(numbers, 28 if tall else 22, most, 22)
    taken = text.width(numbers, size) + 10
    upper, lower = (middle - 13, middle + 14) if tall else (middle - 4, middle + 12)
    text.write(image, (right, lower if tall else upper), numbers, size, PALE, RIGHT)
    _lettered(image, row.name, (left, upper), 30 if tall else 26, room - taken * (not tall), colour)
    strength, full = _strength(row.tokens)
    end = left + room * 0.3 - 4 if tall else right - 3
    brush.bar(image, (left + 3, lower), (end, lower), 6, strength / max(1, full), TRACK)


def _lettered(
    image: Image.Image, name: str, at: Point, size: int, room: float, colour: theme.Colour
) -> float:
    """Write a name, smaller if that saves cutting it, and give its width."""
    name, size = text.squeezed(name, size, room, max(20, size - 8))
    text.write(image, at, name, size, colour)
    return text.width(name, size)


def _notes(image: Image.Image, strength: str, tag: Tag | None, at: Point, tall: bool) -> float:
    """Write a row's strength and tag up to a spot, and give the width taken from the name."""
    (right, y), size = at, 26 if tall else 22
    text.write(image, at, strength, size, PALE, RIGHT)
    taken = text.width(strength, size) + 8
    if not tag:
        return taken
    colour = GOLD if tag.alarm else MUTED
    if tall:
        words, size = text.squeezed(text.legible(tag.text), 24, _TAG_WIDTH - 6, 22)
        text.write(image, (right, y + 22), words, size, colour, RIGHT)
        return taken
    if not tag.alarm:  # On one line the name needs the room more.
        return taken
    words = text.shortened(text.legible(tag.text), size, 92)
    text.write(image, (right - taken, y), words, size, colour, RIGHT)
    return taken + text.width(words, size) + 8


def _row(image: Image.Image, row: _Row, box: Box, longest: int) -> None:
    left, top, right, bottom = box
    tall, middle = bottom - top >= _TWO_LINES, (top + bottom) // 2
    gone = not any(token.pose for token in row.tokens)
    chip = _chip(row.chip, row.tokens[0].side, gone, bottom - top, longest)
    image.paste(chip, (left, middle - chip.height // 2))
    left += chip.width + 8
    if len(row.tokens) > 1:
        _kind(image, row, (left, top, right, bottom), MUTED if gone else WHITE)
        return

    [token] = row.tokens
    tag, leader = next(iter(token.tags), None), token.leader
    size, upper, lower = (30, middle - 11, middle + 14) if tall else (26, middle - 4, middle + 12)
    room, colour = right - left - 24.0 * leader, MUTED if gone else WHITE
    roomy = right - left > 180
    strength = token.vigour or str(token.strength)
    long = text.width(row.name, size) + text.width(strength, 26) + 8 > room
    if roomy and tall and long and not tag:  # The figure takes the place that a tag would have.
        text.write(image, (right, lower), strength, 26, PALE, RIGHT)
    elif roomy:
        room -= _notes(image, strength, tag, (right, upper), tall)
    elif tag and tag.alarm and not gone:
        colour = GOLD
    taken = _lettered(image, row.name, (left, upper), size, room, colour)
    if leader:
        icons.star(10).put(image, (left + taken + 14, upper))

    # Every bar is the same length, tag or no tag, so that they can be compared.
    weight, end = 10 if tall else 4, right - _TAG_WIDTH if tall and roomy else right
    ends = (left + weight / 2, lower), (end - weight / 2, lower)
    brush.bar(image, *ends, weight, token.share, TRACK)
