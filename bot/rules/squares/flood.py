"""Every place that a card can get to, soonest first.

The flood keeps one integer for each facing, a bit to a square, so a whole wavefront takes a step in
one shift. That is fast enough to need no remembered routes.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import ceil
from typing import NamedTuple

from bot.core.cards import Card
from bot.core.grid import Facing
from bot.rules.squares.steps import Step

LONGEST = 200
WADING = 5
"""What a step in water is reckoned at. It is more than its cost, since a fight there is worse."""
TURNING = 4
"""What a full action spent turning is reckoned at, in squares."""

Places = Sequence[int]
"""For each facing, some squares on which a card's centre could be."""


class Going(NamedTuple):
    """Where a card fits, where it is slowed or slowed most, and where it would be stopped."""

    free: Places
    slow: Places
    wet: Places
    halts: Places


class _Edge(NamedTuple):
    """A step from one facing to the same or another, and the bits that it shifts a card by."""

    step: Step
    cost: int
    before: int
    after: int
    shift: int


@lru_cache(maxsize=64)
def _edges(span: int) -> list[_Edge]:
    """List the steps. None turns a card aslant: that is tidier, and half the work."""
    edges = []
    for facing, step in product(Facing, Step):
        end = step.taken(Card(0, 0, facing, 1, 1))
        before, after = facing.eighths, end.facing.eighths
        if not (step.turn and after % 2):
            cost = ceil(step.pace * (TURNING if step.turn else 1))
            edges.append(_Edge(step, cost, before, after, end.y * span + end.x))
    return edges


@lru_cache(maxsize=64)
def _ways_out(span: int) -> list[list[tuple[int, int, int]]]:
    """Give the cost, new facing and shift of each facing's steps."""
    edges = _edges(span)
    return [[(e.cost, e.after, e.shift) for e in edges if e.before == way] for way in range(8)]


@lru_cache(maxsize=64)
def _ways_in(span: int) -> list[list[_Edge]]:
    """List the steps that end in each facing, with the straight one first."""
    edges = sorted(_edges(span), key=lambda edge: edge.step is not Step.FORWARD)
    return [[edge for edge in edges if edge.after == way] for way in range(8)]


class Flood:
    """It spreads only as far as it is asked to, and a second question takes up from there."""

    def __init__(self, going: Going, span: int, facing: int, index: int) -> None:
        self._going, self._span = going, span
        self._unseen = list(going.free)
        facings = sorted({0, 2, 4, 6, facing})
        self._arriving = {each: [0] * (LONGEST + TURNING) for each in facings}
        self._arriving[facing][0] = 1 << index
        self._leaving = {each: [0] * (LONGEST + WADING) for each in facings}
        """For each facing and moment, the squares from which the ground lets a card go on."""
        self._waves: list[Places] = []
        self._end = 1

    def waves(self, longest: int) -> Iterator[Places]:
        """Give the places that are first reached at each moment."""
        for time in range(min(longest + 1, LONGEST)):
            if time == len(self._waves):
                if time == self._end:
                    return
                self._waves.append(self._spread(time))
            yield self._waves[time]

    def _spread(self, time: int) -> Places:
        _, slows, wets, halts = self._going
        arriving, unseen, ways_out = self._arriving, self._unseen, _ways_out(self._span)
        wave = [0] * 8
        for facing, leaving in self._leaving.items():
            if bits := arriving[facing][time] & unseen[facing]:
                unseen[facing] ^= bits
                wave[facing], self._end = bits, time + WADING + TURNING
                if time:
                    bits ^= bits & halts[facing]
                if slow := bits & slows[facing]:
                    wet = slow & wets[facing]
                    bits ^= slow
                    leaving[time + 1] |= slow ^ wet
                    leaving[time + WADING - 1] |= wet
                leaving[time] |= bits
            if bits := leaving[time]:
                for cost, after, shift in ways_out[facing]:
                    moved = bits << shift if shift > 0 else bits >> -shift if shift else bits
                    arriving[after][time + cost] |= moved
        return wave

    def retrace(self, time: int, facing: int, index: int) -> list[Step]:
        """Walk back to the start. Going straight is tried first, so routes end straight."""
        going, ways_in, steps = self._going, _ways_in(self._span), []
        while time:
            step, cost, facing, _, shift = next(
                edge
                for edge in ways_in[facing]
                if edge.before in self._leaving and time >= edge.cost and index >= edge.shift
                if self._leaving[edge.before][time - edge.cost] >> index - edge.shift & 1
            )
            steps.append(step)
            index -= shift
            delay = (
                WADING - 1 if going.wet[facing] >> index & 1 else going.slow[facing] >> index & 1
            )
            time -= cost + delay
        return steps[::-1]
