"""The list of units beside the map: a row each while they fit, and then a row for each kind."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from bot.core.scene import MapScene, Token
from bot.render import brush, icons, text, theme
from bot.render.brush import Box
from bot.render.text import CENTRE, RIGHT, Face
from bot.render.theme import GOLD, MUTED, PANEL, TRACK, WHITE

_HEADING, _GAP, _GUTTER = 46, 12, 12
_TALLEST, _TWO_LINES, _SHORTEST = 66, 48, 30
_NARROW, _WIDE = 300, 372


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
            most = max(1, self._room // 38 // len(scene.sides))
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
        name = text.shortened(name, 30, self.width - 76, Face.SLAB)
        text.write(image, (left, top + 16), name, 30, accent, face=Face.SLAB)
        image.paste(TRACK, (left, top + 36, right, top + 40))
        strength, full = _strength(self._armies[side])
        if full > 0:
            share = min(1, max(0, strength / full))
            image.paste(accent, (left, top + 36, left + round(self.width * share), top + 40))
            text.write_figures(image, (right, top + 17), f"{share:.0%}", 28, WHITE, RIGHT)


def _chip(image: Image.Image, row: _Row, box: Box, longest: int, gone: bool) -> int:
    """Draw a row's number on its side's colour, and give the width that took."""
    left, top, _, bottom = box
    height = min(46, (bottom - top - 4) // 2 * 2)
    size = min(32 if longest < 3 else 24, height - 4)
    width = max(height, 2 * round(size * 0.26 * longest) + 8)
    fill, ink, accent = theme.livery(row.tokens[0].side)
    fill, ink, edge = (PANEL, MUTED, TRACK) if gone else (fill, ink, theme.mix(fill, accent, 0.5))
    at = left + width // 2, (top + bottom) // 2
    brush.plate(width, height, 7, fill, edge).put(image, at)
    text.write(image, at, row.chip, size, ink, CENTRE)
    return width


def _row(image: Image.Image, row: _Row, box: Box, longest: int) -> None:
    _, top, right, bottom = box
    gone = not any(token.pose for token in row.tokens)
    left = box[0] + _chip(image, row, box, longest, gone) + 8
    tall, middle = bottom - top >= _TWO_LINES, (top + bottom) // 2
    size, upper, lower = (28, middle - 12, middle + 15) if tall else (22, middle - 5, middle + 11)
    alone = row.tokens[0] if len(row.tokens) == 1 else None
    tag = alone.tags[0] if alone and alone.tags else None
    strength, full = _strength(row.tokens)

    name_end, bar_end = float(right), float(right)
    if right - left > 180:
        figures = str(strength)
        text.write_figures(image, (right, upper), figures, size - 2, MUTED, RIGHT)
        name_end -= text.figures_width(figures, size - 2) + 8
        if tag:
            words = text.shortened(text.legible(tag.text), 22, 116 if tall else 84)
            at = (right, lower) if tall else (name_end, upper)
            text.write(image, at, words, 22 if tall else 20, GOLD if tag.alarm else MUTED, RIGHT)
            name_end -= 0 if tall else text.width(words, 20) + 8
        # Every bar is the same length, tag or no tag, so that they can be compared.
        bar_end -= 122 if tall else 0

    leader = alone is not None and alone.leader
    name = text.shortened(row.name, size, int(name_end - left - (24 if leader else 0)))
    colour = MUTED if gone else GOLD if tag and tag.alarm and not tall else WHITE
    text.write(image, (left, upper), name, size, colour)
    if leader:
        icons.star(10).put(image, (left + text.width(name, size) + 14, upper))
    weight = 10 if tall else 4
    ends = (left + weight / 2, lower), (bar_end - weight / 2, lower)
    brush.bar(image, *ends, weight, strength / max(1, full), TRACK)
