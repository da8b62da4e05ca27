"""Finding a way round things: the ground near a card as bits, and the goals to search for."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, reduce
from operator import or_
from typing import Any

from bot.core.battlefield import Terrain
from bot.core.cards import STRIDE, Card, Face, Offset, Shape, cell, shape
from bot.core.forces import EDGES
from bot.core.grid import Facing
from bot.rules.squares.board import CardBoard
from bot.rules.squares.flood import LONGEST, Flood, Going, Places
from bot.rules.squares.ground import DIFFICULT
from bot.rules.squares.steps import Step
from bot.rules.squares.units import U

HORIZON = 30
"""How far around a card a search looks. A field up to twice this size is searched whole."""

Axes = tuple[Shape | None, ...]
"""A card's footprint on each of the four axes that it may lie along."""


@lru_cache(maxsize=64)
def _picker(wanted: bytes) -> bytes:
    return bytes(ord("1" if byte in wanted else "0") for byte in range(256))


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


def _framed(cells: bytes | bytearray, columns: range, rows: range, border: bytes) -> bytes:
    """Cut out a window. Its border keeps cards inside, and a shift from wrapping to another row."""
    starts = range(cell(columns[0], rows[0]), cell(0, rows.stop), STRIDE)
    edge, width = border * (len(columns) + 1), len(columns)
    return edge + border.join([cells[at : at + width] for at in starts]) + border + edge


def _over(bits: int, offsets: Iterable[Offset], span: int) -> int:
    """Mark the squares from which one of these offsets lands on a marked square."""
    found = 0
    for x, y in offsets if bits else ():
        shift = y * span + x
        found |= bits >> shift if shift > 0 else bits << -shift
    return found


def _covering(bits: int, axes: Axes, span: int) -> Places:
    return [_over(bits, shape.squares, span) if shape else 0 for shape in axes] * 2


@lru_cache(maxsize=128)
def _terrain(letters: bytes, axes: Axes, span: int) -> tuple[Places, Places, Places]:
    """Say where the ground has room for a card, where it slows one, and where it is wet."""
    crags, slow, wet = (
        _covering(_pick(letters, "".join(sorted(kinds)).encode()), axes, span)
        for kinds in ([Terrain.CRAG], DIFFICULT, [Terrain.WATER])
    )
    return [(1 << len(letters)) - 1 & ~bits for bits in crags], slow, wet


class Survey:
    """The ground around one unit. A fleeing unit passes through friends and stops for nobody."""

    def __init__(
        self, board: CardBoard[Any, U], unit: U, fleeing: bool = False, horizon: int = HORIZON
    ) -> None:
        self.card = card = unit.card
        self.columns = columns = _window(card.x, horizon + card.width, board.ground.width)
        self.rows = rows = _window(card.y, horizon + card.width, board.ground.height)
        self.span = len(columns) + 1
        self.shapes = {
            facing.eighths: shape(card.width, card.depth, facing)
            for facing in (*EDGES, card.facing)
        }
        self._axes = tuple(self.shapes.get(axis) or self.shapes.get(axis + 4) for axis in range(4))
        letters = _framed(board.footing(unit).letters.encode(), columns, rows, b"#")
        held = _framed(board.held, columns, rows, b"\0")
        colour = board.colours[unit.side]
        enemies = _pick(held, bytes(each for each in board.colours.values() if each != colour))
        friends = 0 if fleeing else _pick(held, bytes([colour])) & ~self.bits([card])
        room, self.slow, self.wet = _terrain(letters, self._axes, self.span)
        self.free = [
            room[facing] & ~taken if facing in self.shapes else 0
            for facing, taken in enumerate(self.covering(enemies | friends))
        ]
        self.halts: Places = [0] * 8 if fleeing else self._fronting(enemies)

    @cached_property
    def _flood(self) -> Flood:
        """It begins at the first search, so what to avoid or shun is said before that."""
        going, card = Going(self.free, self.slow, self.wet, self.halts), self.card
        return Flood(going, self.span, card.facing.eighths, self._index(card.x, card.y))

    def _index(self, x: int, y: int) -> int:
        return (y - self.rows[0] + 1) * self.span + x - self.columns[0]

    def sees(self, square: tuple[int, int]) -> bool:
        return square[0] in self.columns and square[1] in self.rows

    def sees_whole(self, card: Card) -> bool:
        box = card.box
        return self.sees(box[:2]) and self.sees(box[2:])

    def bits(self, cards: Iterable[Card]) -> int:
        seen = filter(self.sees_whole, cards)
        return sum(_stamp(card.shape, self.span) << self._index(*card.box[:2]) for card in seen)

    def covering(self, bits: int) -> Places:
        return _covering(bits, self._axes, self.span)

    def _fronting(self, bits: int, trim: int = 0) -> Places:
        fronts = (self.shapes[each].front if each in self.shapes else () for each in range(8))
        return [_over(bits, front[trim : len(front) - trim], self.span) for front in fronts]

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

    def shun(self, cards: Iterable[Card]) -> Places:
        """Count these places as bad as water, and give the goal of being clear of them."""
        inside = self.covering(reduce(or_, (self.bits([card]) for card in cards), 0))
        self.wet = [a | b for a, b in zip(self.wet, inside, strict=True)]
        self.slow = [a | b for a, b in zip(self.slow, inside, strict=True)]
        return [free & ~bits for free, bits in zip(self.free, inside, strict=True)]

    def flanking(self, target: Card) -> Places:
        """Aim to meet a card on its flank or rear, clear of its front."""
        goal, origin = [0] * 8, target._replace(x=0, y=0)
        for facing in {*EDGES, self.card.facing}:
            offsets = _flank_posts(self.card._replace(x=0, y=0, facing=facing), origin)
            squares = ((target.x + x, target.y + y) for x, y in offsets)
            goal[facing.eighths] = sum(1 << self._index(*at) for at in squares if self.sees(at))
        return goal

    def touching(self, cards: Iterable[Card]) -> Places:
        """Aim to meet one of these cards with more than a corner."""
        trim = 0 if self.card.miniature else 1 if self.card.width < 4 else 2
        return self._fronting(self.bits(cards), trim)

    def around(self, square: tuple[int, int], radius: int) -> Places:
        """Aim for a square or, if it is beyond the horizon, for the nearest one that is not."""
        x = min(max(square[0], self.columns[0]), self.columns[-1])
        y = min(max(square[1], self.rows[0]), self.rows[-1])
        columns = range(max(x - radius, self.columns[0]), min(x + radius + 1, self.columns.stop))
        rows = range(max(y - radius, self.rows[0]), min(y + radius + 1, self.rows.stop))
        return [self._block(columns, rows)] * 8

    def on(self, cards: Iterable[Card]) -> Places:
        """Aim to stand in one of these places, with its facing."""
        goal = [0] * 8
        for card in filter(self.sees_whole, cards):
            goal[card.facing.eighths] |= 1 << self._index(card.x, card.y)
        return goal

    def edge(self, edge: Facing) -> Places:
        strips = {-1: slice(1), 0: slice(None), 1: slice(-1, None)}
        east, south = edge.step
        return self.covering(self._block(self.columns[strips[east]], self.rows[strips[south]]))

    def _block(self, columns: range, rows: range) -> int:
        return sum(((1 << len(columns)) - 1) << self._index(columns[0], y) for y in rows)

    def route(
        self, goal: Places, aim: tuple[int, int], longest: int = LONGEST
    ) -> list[Step] | None:
        """Find a quickest way to a goal, ending as near `aim` as any that is as quick."""
        wanted = [(way, bits) for way, bits in enumerate(goal) if bits & self.free[way]]
        for time, wave in enumerate(self._flood.waves(longest) if wanted else ()):
            for facing, bits in wanted:
                if ends := wave[facing] & bits:
                    end = min(_indices(ends), key=lambda index: self._remoteness(index, aim))
                    return self._flood.retrace(time, facing, end)
        return None

    def places(self, goal: Places) -> Iterator[tuple[int, Card]]:
        """Give each place in a goal that there is a way to, and how soon."""
        for time, wave in enumerate(self._flood.waves(LONGEST)):
            for way in self.shapes:
                for index in _indices(wave[way] & goal[way]):
                    yield time, Card(*self._square(index), Facing.NORTH.turned(way), *self.card[3:])

    @cached_property
    def _reached(self) -> Places:
        return [reduce(or_, each) for each in zip(*self._flood.waves(LONGEST), strict=True)]

    @property
    def cut_short(self) -> bool:
        """Say whether some ways go on for longer than a search follows them."""
        return len(list(self._flood.waves(LONGEST))) == LONGEST

    def leads_to(self, card: Card) -> bool:
        bits = self._reached[card.facing.eighths] if self.sees(card.at) else 0
        return card == self.card or bool(bits and bits >> self._index(card.x, card.y) & 1)

    def _square(self, index: int) -> tuple[int, int]:
        y, x = divmod(index, self.span)
        return x + self.columns[0], y - 1 + self.rows[0]

    def _remoteness(self, index: int, aim: tuple[int, int]) -> int:
        x, y = self._square(index)
        return (x - aim[0]) ** 2 + (y - aim[1]) ** 2


def _pick(squares: bytes, wanted: bytes) -> int:
    return int(squares.translate(_picker(wanted))[::-1], 2)


def _indices(bits: int) -> Iterator[int]:
    while bits:
        index = bits.bit_length() - 1
        yield index
        bits ^= 1 << index
