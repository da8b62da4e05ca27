"""Where each side and army stands. The first and third sides are on the left."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from bot.core.scene import Token
from bot.core.scene.lines import LinesScene, Post

WIDTH, HEIGHT = 1320, 840
TOP, MARGIN = 70, 16
PLAQUE = 400
"""The width of an army's plaque. Its soldiers stand in the `RANKS` before that."""
RANKS = 74
HEADING, GAP = 56, 8
LOWEST, HIGHEST = 56, 480
"""What an army takes of its line, with the gap after it."""
TALLEST = 176
"""Of a plaque."""


class Slot(NamedTuple):
    token: Token
    post: Post
    left: int
    middle: int
    front: int
    """How far its ranks stretch."""

    @property
    def height(self) -> int:
        return min(TALLEST, self.front)

    @property
    def top(self) -> int:
        return self.middle - self.height // 2

    @property
    def facing(self) -> int:
        """1 if it faces right, and -1 if left."""
        return 1 if self.left < WIDTH / 2 else -1

    @property
    def edge(self) -> int:
        """The side of its plaque that is toward the enemy."""
        return self.left + PLAQUE * (self.facing > 0)


class Wing(NamedTuple):
    side: int
    left: int
    top: int
    slots: list[Slot]
    left_out: int


def _shares(counts: list[int], rows: int) -> list[int]:
    """Share the rows of one edge among its sides, as evenly as they have use for."""
    first = min(counts[0], max(rows // len(counts), rows - sum(counts[1:])))
    return [first, *(min(count, rows - first) for count in counts[1:])]


def _chosen(scene: LinesScene, armies: list[int], rows: int) -> list[int]:
    """Pick the armies to show: those near the one asked for, or else those that matter most."""

    def rank(index: int) -> tuple[float, bool, int]:
        token, at = scene.tokens[index], scene.posts[index].at
        return dist(at, scene.around or at), not (token.pose or token.loss), -token.loss

    return sorted(sorted(armies, key=rank)[:rows])


def _edge(scene: LinesScene, sides: range, left: int, foot: int) -> Iterator[Wing]:
    armies = [[i for i, token in enumerate(scene.tokens) if token.side == side] for side in sides]
    room = foot - TOP - GAP - len(sides) * (HEADING + GAP)
    shares = _shares([len(each) for each in armies], room // LOWEST)
    pitch = min(HIGHEST, room // max(1, sum(shares)))
    spare = (room - pitch * sum(shares)) // (2 * len(sides))
    top = TOP + GAP
    for side, own, rows in zip(sides, armies, shares, strict=True):
        first = top + HEADING + GAP + spare
        front = (pitch - GAP) // 2 * 2
        middle = first + front // 2
        slots = [
            Slot(scene.tokens[index], scene.posts[index], left, middle + row * pitch, front)
            for row, index in enumerate(_chosen(scene, own, rows))
        ]
        heading = (slots[0].top if slots else first) - HEADING - GAP
        yield Wing(side, left, heading, slots, len(own) - rows)
        top = first + rows * pitch + spare


def wings(scene: LinesScene, foot: int) -> list[Wing]:
    count = len(scene.sides)
    return [
        *_edge(scene, range(0, count, 2), MARGIN, foot),
        *_edge(scene, range(1, count, 2), WIDTH - MARGIN - PLAQUE, foot),
    ]
