"""Finding a way round things.

The search floods outward from a card with one integer for each facing, a bit to a square, so a
whole wavefront takes a step in one shift. That is fast enough to need no remembered routes.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import ceil

from bot.core.battlefield import Terrain
from bot.core.cards import Card, Offset, cell
from bot.core.grid import Facing
from bot.rules.tactical.board import Board
from bot.rules.tactical.march import Step
from bot.rules.tactical.terrain import DIFFICULT
from bot.rules.tactical.units import TacticalUnit

HORIZON = 30
"""How far around a card a search looks. A field up to twice this size is searched whole."""
LONGEST = 200
WADING = 5
"""What a step in water is reckoned at. It is more than its cost, since a fight there is worse."""
TURNING = 4
"""What a full action spent turning is reckoned at, in squares."""

Goal = Sequence[int]
"""For each facing, the squares on which a card's centre would do."""
_FACINGS = tuple(Facing)


@lru_cache(maxsize=64)
def _picker(wanted: bytes) -> bytes:
    return bytes(ord("1" if byte in wanted else "0") for byte in range(256))


@lru_cache(maxsize=64)
def _moves(span: int) -> list[list[tuple[Step, int, int, int]]]:
    """List for each facing its steps, each with its cost, the next facing and its shift in bits."""

    def move(card: Card, step: Step) -> tuple[Step, int, int, int]:
        end = step.taken(card)
        cost = ceil(step.pace * (TURNING if step.turn else 1))
        return step, cost, end.facing.eighths, end.y * span + end.x

    return [[move(Card(0, 0, facing, 1, 1), step) for step in Step] for facing in Facing]


def _window(middle: int, reach: int, length: int) -> range:
    start = max(0, min(middle - reach, length - 2 * reach))
    return range(start, min(length, start + 2 * reach))


class Survey:
    """The ground around one unit. A fleeing unit passes through friends and stops for nobody."""

    def __init__(self, board: Board, unit: TacticalUnit, fleeing: bool = False) -> None:
        self.card = card = unit.card
        self.columns = _window(card.x, HORIZON + card.width, board.ground.width)
        self.rows = _window(card.y, HORIZON + card.width, board.ground.height)
        # A blocked border keeps cards inside, and keeps a shift from wrapping to the next row.
        self.span = len(self.columns) + 1
        self.shapes = [card.turned_to(facing).shape for facing in Facing]
        cuts = [slice(cell(self.columns[0], y), cell(self.columns.stop, y)) for y in self.rows]
        letters = self._frame([board.ground.letters[cut].encode() for cut in cuts], b"#")
        held = self._frame([board.held[cut] for cut in cuts], b"\0")
        colour = board.colours[unit.side]
        enemies = _pick(held, bytes(each for each in board.colours.values() if each != colour))
        friends = 0 if fleeing else _pick(held, bytes([colour])) & ~self.bits([card])
        blocked = _pick(letters, Terrain.CRAG.encode()) | enemies | friends
        self.everywhere = (1 << len(letters)) - 1
        self.free = [self.everywhere & ~bits for bits in self.covering(blocked)]
        self.wet = self.covering(_pick(letters, Terrain.WATER.encode()))
        self.slow = self.covering(_pick(letters, "".join(sorted(DIFFICULT)).encode()))
        self.halts = [0] * 8 if fleeing else [self._over(enemies, s.front) for s in self.shapes]
        self._departures: dict[tuple[int, int], list[tuple[int, int]]] = {}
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

    def bits(self, cards: Iterable[Card]) -> int:
        squares = ((card.x + x, card.y + y) for card in cards for x, y in card.shape.squares)
        return sum(1 << self._index(*square) for square in squares if self.sees(square))

    def covering(self, bits: int) -> Goal:
        return [self._over(bits, shape.squares) for shape in self.shapes[:4]] * 2

    def touching(self, cards: Iterable[Card]) -> Goal:
        """Aim to meet one of these cards with more than a corner."""
        bits = self.bits(cards)
        trim = 0 if self.card.miniature else 1 if self.card.width < 4 else 2
        return [self._over(bits, s.front[trim : len(s.front) - trim]) for s in self.shapes]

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

    def route(self, goal: Goal, aim: tuple[int, int]) -> list[Step] | None:
        """Find a quickest way to a goal, ending as near `aim` as any that is as quick."""
        if not any(bits & free for bits, free in zip(goal, self.free, strict=True)):
            return None
        # A flood that found nothing has been everywhere, so a wider goal only looks it over.
        for time, facing, bits in self._arrivals or self._flood():
            if ends := bits & goal[facing]:
                end = min(_indices(ends), key=lambda index: self._remoteness(index, aim))
                return self._retrace(time, facing, end)
        return None

    def _remoteness(self, index: int, aim: tuple[int, int]) -> int:
        y, x = divmod(index, self.span)
        return (x + self.columns[0] - aim[0]) ** 2 + (y - 1 + self.rows[0] - aim[1]) ** 2

    def _flood(self) -> Iterator[tuple[int, int, int]]:
        """Give the time, facing and squares of each first arrival, soonest first."""
        moves, unseen = _moves(self.span), list(self.free)
        arriving: defaultdict[int, list[int]] = defaultdict(lambda: [0] * 8)
        leaving: defaultdict[int, list[int]] = defaultdict(lambda: [0] * 8)
        arriving[0][self.card.facing.eighths] = 1 << self._index(self.card.x, self.card.y)
        arrivals = []
        for time in range(LONGEST):
            for facing, bits in enumerate(arriving.pop(time, ())):
                if bits := bits & unseen[facing]:
                    unseen[facing] ^= bits
                    arrivals.append((time, facing, bits))
                    yield arrivals[-1]
                    bits ^= bits & self.halts[facing] if time else 0
                    slow, wet = bits & self.slow[facing], bits & self.wet[facing]
                    for delay, part in ((0, bits ^ slow), (1, slow ^ wet), (WADING - 1, wet)):
                        if part:
                            leaving[time + delay][facing] |= part
                            self._departures.setdefault((time + delay, facing), []).append(
                                (time, part)
                            )
            for facing, bits in enumerate(leaving.pop(time, ())):
                for _, cost, after, shift in moves[facing] if bits else ():
                    moved = bits << shift if shift >= 0 else bits >> -shift
                    arriving[time + cost][after] |= moved
            if not arriving and not leaving:
                break
        self._arrivals = arrivals

    def _retrace(self, time: int, facing: int, index: int) -> list[Step]:
        moves = _moves(self.span)
        steps = []
        while time:
            step, time, facing, index = next(
                (step, arrived, before, index - shift)
                for kind, way in enumerate(Step)
                for before in [(facing - way.turn) % 8]
                for step, cost, _, shift in [moves[before][kind]]
                for arrived, bits in self._departures.get((time - cost, before), ())
                if index >= shift and bits >> (index - shift) & 1
            )
            steps.append(step)
        return steps[::-1]


def _pick(squares: bytes, wanted: bytes) -> int:
    return int(squares.translate(_picker(wanted))[::-1], 2)


def _indices(bits: int) -> Iterator[int]:
    while bits:
        index = bits.bit_length() - 1
        yield index
        bits ^= 1 << index
