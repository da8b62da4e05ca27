"""The list of units beside the map: a row each while they fit, and then a row for each kind."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from bot.core.grid import Point
from bot.core.scene import MapScene, Tag, Token
from bot.render import brush, icons, text, theme
from bot.render.brush import Box
from bot.render.cache import kept
from bot.render.text import CENTRE, RIGHT, Face
from bot.render.theme import GOLD, MUTED, PANEL, TRACK, WHITE

_HEADING, _GAP, _GUTTER = 46, 12, 12
_TALLEST, _TWO_LINES, _SHORTEST = 66, 48, 30
_NARROW, _WIDE, _TAG_WIDTH = 300, 372, 116


class _Row(NamedTuple):
    chip: str
    name: str
    tokens: Sequence[Token]


def _strength(tokens: Sequence[Token]) -> tuple[int, int]:
    return sum(each.strength for each in tokens), sum(each.max_strength for each in tokens)


def _name(token: Token) -> str:
    return text.legible(token.name, f"Unit {token.number}" if token.number else "Unit")


def _singly(army: list[Token]) -> list[_Row]:
    return [
        _Row("?" if each.number is None else str(each.number), _name(each), [each]) for each in army
    ]


def _by_kind(army: list[Token], most: int) -> list[_Row]:
    kinds: defaultdict[str, list[Token]] = defaultdict(list)
    for token in army:
        kinds[_name(token).rstrip("0123456789 ") or "Unit"].append(token)
    groups = sorted(kinds.items(), key=lambda group: -len(group[1]))
    if len(groups) > most:
        groups[most - 1 :] = [("Others", [each for _, rest in groups[most - 1 :] for each in rest])]
    return [_Row(f"×{len(tokens)}", name, tokens) for name, tokens in groups]


class Roster:
    """The rows of each side, arranged for a height in pixels."""

    def __init__(self, scene: MapScene, height: int) -> None:
        self._sides = scene.sides
        self._armies = [
            [token for token in scene.tokens if token.side == side]
            for side in range(len(scene.sides))
        ]
        self._room = height - len(scene.sides) * (_HEADING + _GAP) + _GAP
        self._rows = [_singly(army) for army in self._armies]
        self._columns = next(
            (count for count in (1, 2) if self._lines(count) * _SHORTEST <= self._room), 0
        )
        if not self._columns:
            most = max(1, self._room // _SHORTEST // len(scene.sides))
            self._rows = [
                rows if len(rows) <= most else _by_kind(army, most)
                for army, rows in zip(self._armies, self._rows, strict=True)
            ]
            self._columns = 1
        self.width = _WIDE if self._columns == 2 else _NARROW

    def _lines(self, columns: int) -> int:
        return sum(math.ceil(len(rows) / columns) for rows in self._rows)

    def draw(self, image: Image.Image, left: int, top: int) -> None:
        pitch = max(_SHORTEST, min(_TALLEST, self._room // max(1, self._lines(self._columns))))
        stride = (self.width + _GUTTER) // self._columns
        longest = max((len(row.chip) for rows in self._rows for row in rows), default=1)
        for side, rows in enumerate(self._rows):
            self._heading(image, side, left, top)
            top += _HEADING
            lines = math.ceil(len(rows) / self._columns)
            for index, row in enumerate(rows):
                x, y = left + index // lines * stride, top + index % lines * pitch
                _row(image, row, (x, y, x + stride - _GUTTER, y + pitch), longest)
            top += lines * pitch + _GAP

    def _heading(self, image: Image.Image, side: int, left: int, top: int) -> None:
        accent, right = theme.livery(side).accent, left + self.width
        name = text.legible(self._sides[side], f"Side {side + 1}", Face.SLAB)
        text.headline(image, (left, top + 16), name, 30, self.width - 70, accent)
        image.paste(TRACK, (left, top + 36, right, top + 40))
        army = self._armies[side]
        strength, _ = _strength([token for token in army if token.pose])
        _, full = _strength(army)
        if full > 0:
            share = min(1, max(0, strength / full))
            image.paste(accent, (left, top + 36, left + round(self.width * share), top + 40))
            text.write(image, (right, top + 17), f"{share:.0%}", 28, WHITE, RIGHT)


@kept(megabytes=4)
def _chip(label: str, side: int, gone: bool, pitch: int, longest: int) -> Image.Image:
    """Make a row's number on its side's colour, wide enough for the longest in the list."""
    height = min(46, (pitch - 4) // 2 * 2)
    size = min(32 if longest < 3 else 24, height - 4)
    width = max(height, 2 * round(size * 0.26 * longest) + 8)
    fill, ink, accent = theme.livery(side)
    fill, ink, edge = (PANEL, MUTED, TRACK) if gone else (fill, ink, theme.mix(fill, accent, 0.5))
    image, middle = Image.new("RGB", (width, height), PANEL), (width // 2, height // 2)
    brush.plate(width, height, 7, fill, edge).put(image, middle)
    text.write(image, middle, label, size, ink, CENTRE)
    return image


def _notes(image: Image.Image, strength: str, tag: Tag | None, at: Point, tall: bool) -> float:
    """Write a row's strength and tag up to a spot, and give the width taken from the name."""
    (right, y), size = at, 26 if tall else 20
    text.write(image, at, strength, size, MUTED, RIGHT)
    taken = text.width(strength, size) + 8
    if not tag:
        return taken
    colour = GOLD if tag.alarm else MUTED
    if tall:
        words = text.shortened(text.legible(tag.text), 22, _TAG_WIDTH - 6)
        text.write(image, (right, y + 27), words, 22, colour, RIGHT)
        return taken
    words = text.shortened(text.legible(tag.text), size, 84)
    text.write(image, (right - taken, y), words, size, colour, RIGHT)
    return taken + text.width(words, size) + 8


def _row(image: Image.Image, row: _Row, box: Box, longest: int) -> None:
    left, top, right, bottom = box
    tall, middle = bottom - top >= _TWO_LINES, (top + bottom) // 2
    gone = not any(token.pose for token in row.tokens)
    chip = _chip(row.chip, row.tokens[0].side, gone, bottom - top, longest)
    image.paste(chip, (left, middle - chip.height // 2))
    left += chip.width + 8

    alone = row.tokens[0] if len(row.tokens) == 1 else None
    tag = alone.tags[0] if alone and alone.tags else None
    leader = alone is not None and alone.leader
    strength, full = _strength(row.tokens)
    size, upper, lower = (28, middle - 12, middle + 15) if tall else (22, middle - 5, middle + 11)
    room, colour = right - left - 24.0 * leader, MUTED if gone else WHITE
    roomy = right - left > 180
    if roomy:
        vague = [token.vigour for token in row.tokens if token.vigour]
        shown = "" if len(vague) > 1 else vague[0] if vague else str(strength)
        room -= _notes(image, shown, tag, (right, upper), tall)
    elif tag and tag.alarm and not gone:
        colour = GOLD
    name = text.shortened(row.name, size, room)
    text.write(image, (left, upper), name, size, colour)
    if leader:
        icons.star(10).put(image, (left + text.width(name, size) + 14, upper))

    # Every bar is the same length, tag or no tag, so that they can be compared.
    weight, end = 10 if tall else 6, right - _TAG_WIDTH if tall and roomy else right
    ends = (left + weight / 2, lower), (end - weight / 2, lower)
    brush.bar(image, *ends, weight, strength / max(1, full), TRACK)
