"""Finding a way round things.

The search floods outward from a card with one integer for each facing, a bit to a square, so a
whole wavefront takes a step in one shift. That is fast enough to need no remembered routes.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import chain, product
from math import ceil
from operator import or_
from typing import Any, NamedTuple

from bot.core.battlefield import Terrain
from bot.core.cards import Card, Face, Offset, Shape, cell
from bot.core.forces import EDGES
from bot.core.grid import Facing
from bot.rules.squares.board import CardBoard
from bot.rules.squares.ground import DIFFICULT
from bot.rules.squares.steps import Step
from bot.rules.squares.units import U

HORIZON = 30
"""How far around a card a search looks. A field up to twice this size is searched whole."""
LONGEST = 200
WADING = 5
"""What a step in water is reckoned at. It is more than its cost, since a fight there is worse."""
TURNING = 4
"""What a full action spent turning is reckoned at, in squares."""

Goal = Sequence[int]
"""For each facing, the squares on which a card's centre would do."""


@lru_cache(maxsize=64)
def _picker(wanted: bytes) -> bytes:
    return bytes(ord("1" if byte in wanted else "0") for byte in range(256))


class _Edge(NamedTuple):
    """A step from one facing to the same or another, and the bits that it shifts a card by."""

    step: Step
    cost: int
    before: int
    after: int
    shift: int


@lru_cache(maxsize=64)
def _edges(span: int) -> list[list[_Edge]]:
    """List each facing's steps. None turns a card aslant: that is tidier, and half the work."""
    edges: list[list[_Edge]] = [[] for _ in Facing]
    for facing, step in product(Facing, Step):
        end = step.taken(Card(0, 0, facing, 1, 1))
        before, after = facing.eighths, end.facing.eighths
        if not (step.turn and after % 2):
            cost = ceil(step.pace * (TURNING if step.turn else 1))
            edges[before].append(_Edge(step, cost, before, after, end.y * span + end.x))
    return edges


@lru_cache(maxsize=256)
def _stamp(shape: Shape, span: int) -> int:
    """Mark a shape's squares, counting from the top left corner of its box."""
    left, top, _, _ = shape.box
    return sum(1 << (y - top) * span + x - left for x, y in shape.squares)


@lru_cache(maxsize=512)
def _flank_posts(card: Card, target: Card) -> list[Offset]:
    """List the shifts that bring a card against the flank or rear of one on the same square."""
    front = card.shape.front[:: 1 + card.width // 8]
    shifts = {(x - east, y - south) for x, y in target.shape.outline for east, south in front}
    return [
        shift
        for shift in shifts
        if (post := card.shifted(*shift)).frontage(target) >= min(2, card.width)
        and not target.frontage(post)
        and target.face_struck_by(post) is not Face.FRONT
    ]


def _window(middle: int, reach: int, length: int) -> range:
    start = max(0, min(middle - reach, length - 2 * reach))
    return range(start, min(length, start + 2 * reach))


class Survey:
    """The ground around one unit. A fleeing unit passes through friends and stops for nobody."""

    def __init__(self, board: CardBoard[Any, U], unit: U, fleeing: bool = False) -> None:
        self.card = card = unit.card
        self.columns = _window(card.x, HORIZON + card.width, board.ground.width)
        self.rows = _window(card.y, HORIZON + card.width, board.ground.height)
        # A blocked border keeps cards inside, and keeps a shift from wrapping to the next row.
        self.span = len(self.columns) + 1
        self.shapes = {
            facing.eighths: card.turned_to(facing).shape for facing in (*EDGES, card.facing)
        }
        cuts = [slice(cell(self.columns[0], y), cell(self.columns.stop, y)) for y in self.rows]
        letters = self._frame([board.footing(unit).letters[cut].encode() for cut in cuts], b"#")
        held = self._frame([board.held[cut] for cut in cuts], b"\0")
        colour = board.colours[unit.side]
        enemies = _pick(held, bytes(each for each in board.colours.values() if each != colour))
        friends = 0 if fleeing else _pick(held, bytes([colour])) & ~self.bits([card])
        blocked = _pick(letters, Terrain.CRAG.encode()) | enemies | friends
        everywhere = (1 << len(letters)) - 1
        self.free = [
            everywhere & ~bits if facing in self.shapes else 0
            for facing, bits in enumerate(self.covering(blocked))
        ]
        self.wet = self.covering(_pick(letters, Terrain.WATER.encode()))
        self.slow = self.covering(_pick(letters, "".join(sorted(DIFFICULT)).encode()))
        self.halts: Goal = [0] * 8 if fleeing else self._fronting(enemies)
        self._departures: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
        self._arrivals: list[tuple[int, int, int]] = []

    def _frame(self, rows: Sequence[bytes | bytearray], border: bytes) -> bytes:
        edge = border * self.span
        return edge + border.join(rows) + border + edge

    def _index(self, x: int, y: int) -> int:
        return (y - self.rows[0] + 1) * self.span + x - self.columns[0]

    def _over(self, bits: int, offsets: Iterable[Offset]) -> int:
        """Mark the squares from which one of these offsets lands on a marked square."""
        found = 0
        for x, y in offsets if bits else ():
            shift = y * self.span + x
            found |= bits >> shift if shift > 0 else bits << -shift
        return found

    def sees(self, square: tuple[int, int]) -> bool:
        return square[0] in self.columns and square[1] in self.rows

    def sees_whole(self, card: Card) -> bool:
        box = card.box
        return self.sees(box[:2]) and self.sees(box[2:])

    def bits(self, cards: Iterable[Card]) -> int:
        seen = filter(self.sees_whole, cards)
        return sum(_stamp(card.shape, self.span) << self._index(*card.box[:2]) for card in seen)

    def covering(self, bits: int) -> Goal:
        axes = {facing % 4: shape.squares for facing, shape in self.shapes.items()}
        return [self._over(bits, axes.get(axis, ())) for axis in range(4)] * 2

    def _fronting(self, bits: int, trim: int = 0) -> Goal:
        fronts = (self.shapes[each].front if each in self.shapes else () for each in range(8))
        return [self._over(bits, front[trim : len(front) - trim]) for front in fronts]

    def avoid(self, cards: Iterable[Card]) -> None:
        """Keep clear of these cards' fronts, where a passing unit would be caught."""
        fronts = 0
        for card in filter(self.sees_whole, cards):
            squares = ((card.x + x, card.y + y) for x, y in card.shape.front)
            fronts |= sum(1 << self._index(*square) for square in squares if self.sees(square))
        self.halts = [a | b for a, b in zip(self.halts, self.covering(fronts), strict=True)]

    def take_wing(self) -> None:
        """Let the way run past enemies that would catch a unit on the ground."""
        self.halts = [0] * 8

    def shun(self, cards: Iterable[Card]) -> Goal:
        """Count these places as bad as water, and give the goal of being clear of them."""
        inside = self.covering(reduce(or_, (self.bits([card]) for card in cards), 0))
        self.wet = [a | b for a, b in zip(self.wet, inside, strict=True)]
        self.slow = [a | b for a, b in zip(self.slow, inside, strict=True)]
        return [free & ~bits for free, bits in zip(self.free, inside, strict=True)]

    def flanking(self, target: Card) -> Goal:
        """Aim to meet a card on its flank or rear, clear of its front."""
        goal, origin = [0] * 8, target._replace(x=0, y=0)
        for facing in {*EDGES, self.card.facing}:
            offsets = _flank_posts(self.card._replace(x=0, y=0, facing=facing), origin)
            squares = ((target.x + x, target.y + y) for x, y in offsets)
            goal[facing.eighths] = sum(1 << self._index(*at) for at in squares if self.sees(at))
        return goal

    def touching(self, cards: Iterable[Card]) -> Goal:
        """Aim to meet one of these cards with more than a corner."""
        trim = 0 if self.card.miniature else 1 if self.card.width < 4 else 2
        return self._fronting(self.bits(cards), trim)

    def around(self, square: tuple[int, int], radius: int) -> Goal:
        """Aim for a square or, if it is beyond the horizon, for the nearest one that is not."""
        x = min(max(square[0], self.columns[0]), self.columns[-1])
        y = min(max(square[1], self.rows[0]), self.rows[-1])
        columns = range(max(x - radius, self.columns[0]), min(x + radius + 1, self.columns.stop))
        rows = range(max(y - radius, self.rows[0]), min(y + radius + 1, self.rows.stop))
        return [self._block(columns, rows)] * 8

    def edge(self, edge: Facing) -> Goal:
        strips = {-1: slice(1), 0: slice(None), 1: slice(-1, None)}
        east, south = edge.step
        return self.covering(self._block(self.columns[strips[east]], self.rows[strips[south]]))

    def _block(self, columns: range, rows: range) -> int:
        return sum(((1 << len(columns)) - 1) << self._index(columns[0], y) for y in rows)

    def route(self, goal: Goal, aim: tuple[int, int], longest: int = LONGEST) -> list[Step] | None:
        """Find a quickest way to a goal, ending as near `aim` as any that is as quick."""
        if not any(bits & free for bits, free in zip(goal, self.free, strict=True)):
            return None
        # A flood that found nothing has been everywhere, so a wider goal only looks it over.
        for time, facing, bits in self._arrivals or self._flood():
            if time > longest:
                break
            if ends := bits & goal[facing]:
                end = min(_indices(ends), key=lambda index: self._remoteness(index, aim))
                return self._retrace(time, facing, end)
        return None

    def _remoteness(self, index: int, aim: tuple[int, int]) -> int:
        y, x = divmod(index, self.span)
        return (x + self.columns[0] - aim[0]) ** 2 + (y - 1 + self.rows[0] - aim[1]) ** 2

    def _flood(self) -> Iterator[tuple[int, int, int]]:
        """Give the time, facing and squares of each first arrival, soonest first."""
        edges, unseen = _edges(self.span), list(self.free)
        arriving: defaultdict[int, list[int]] = defaultdict(lambda: [0] * 8)
        arriving[0][self.card.facing.eighths] = 1 << self._index(self.card.x, self.card.y)
        arrivals = []
        for time in range(LONGEST):
            for facing, bits in enumerate(arriving.pop(time, ())):
                if not (bits := bits & unseen[facing]):
                    continue
                unseen[facing] ^= bits
                arrivals.append((time, facing, bits))
                yield arrivals[-1]
                for start, part in self._setting_out(time, facing, bits):
                    self._departures[start, facing].append((time, part))
                    for _, cost, _, after, shift in edges[facing]:
                        moved = part << shift if shift >= 0 else part >> -shift
                        arriving[start + cost][after] |= moved
            if not arriving:
                break
        self._arrivals = arrivals

    def _setting_out(self, time: int, facing: int, bits: int) -> list[tuple[int, int]]:
        """Split the squares just reached by when the ground lets a card go on from them."""
        if time:
            bits ^= bits & self.halts[facing]
        slow, wet = bits & self.slow[facing], bits & self.wet[facing]
        parts = ((time, bits ^ slow), (time + 1, slow ^ wet), (time + WADING - 1, wet))
        return [part for part in parts if part[1]]

    def _retrace(self, time: int, facing: int, index: int) -> list[Step]:
        """Walk back to the start. Going straight is tried first, so routes end straight."""
        edges = sorted(chain(*_edges(self.span)), key=lambda edge: edge.step is not Step.FORWARD)
        steps = []
        while time:
            edge, time = next(
                (edge, arrived)
                for edge in edges
                if edge.after == facing and index >= edge.shift
                for arrived, bits in self._departures[time - edge.cost, edge.before]
                if bits >> (index - edge.shift) & 1
            )
            steps.append(edge.step)
            facing, index = edge.before, index - edge.shift
        return steps[::-1]


def _pick(squares: bytes, wanted: bytes) -> int:
    return int(squares.translate(_picker(wanted))[::-1], 2)


def _indices(bits: int) -> Iterator[int]:
    while bits:
        index = bits.bit_length() - 1
        yield index
        bits ^= 1 << index
