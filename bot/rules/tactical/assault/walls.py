"""A wall on the field: its sections, its gates, and which side of it a square is on."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from bot.core.battlefield import SIDE_LIMIT
from bot.core.cards import Card, cell
from bot.core.forces import EDGES
from bot.core.grid import Facing, Square, distance
from bot.core.model import Model
from bot.rules.fortifications.walls import (
    DEPTH,
    GATE_WIDTH,
    RAMP_WIDTH,
    WALL_AC,
    WALLS,
    Embankment,
    WallKind,
)

MOST_WALLS, MOST_HP = 20, 99_999
INSIDE, ON, OUTSIDE = -1, 0, 1


class Rampart(Model):
    """A straight wall. Its files are counted from its north or west end, one to a section."""

    kind: WallKind
    holder: Annotated[int, Field(ge=0, lt=len(EDGES))]
    """The place among the sides of the one that it guards, and that can open its gates."""
    at: Square
    """Its top left square."""
    facing: Facing
    """Outward."""
    hp: Annotated[
        list[Annotated[int, Field(ge=0, le=MOST_HP)]], Field(min_length=1, max_length=SIDE_LIMIT)
    ]
    gates: Annotated[list[Annotated[int, Field(ge=0)]], Field(max_length=SIDE_LIMIT)] = []
    """The first file of each. All the files of a gate show its hit points."""
    embankments: Annotated[list[Embankment], Field(max_length=SIDE_LIMIT)] = []
    height: Annotated[int, Field(ge=1, le=500)]
    hardness: Annotated[int, Field(ge=0, le=99)]

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        if self.facing not in EDGES:
            raise ValueError("a wall faces north, south, east or west")
        files = [file for first in self.gates for file in range(first, first + GATE_WIDTH)]
        if len(set(files)) < len(files) or max(files, default=0) >= len(self.hp):
            raise ValueError(f"each gate needs {GATE_WIDTH} sections of its own")
        if any(len(set(self.hp[first : first + GATE_WIDTH])) > 1 for first in self.gates):
            raise ValueError("the halves of a gate need the same hit points")
        if any(each.section >= len(self.hp) for each in self.embankments):
            raise ValueError("an embankment lies past the end of the wall")
        return self

    @property
    def across(self) -> bool:
        """Say whether it runs from west to east."""
        return not self.facing.step[0]

    @property
    def box(self) -> tuple[int, int, int, int]:
        east, south = (len(self.hp), DEPTH) if self.across else (DEPTH, len(self.hp))
        return *self.at, self.at.x + east - 1, self.at.y + south - 1

    def locate(self, square: tuple[int, int]) -> tuple[int, int]:
        """Give a square's file, and its rank: 0 is the wall's inner edge and 2 its outer."""
        east, south = square[0] - self.at.x, square[1] - self.at.y
        eastward, southward = self.facing.step
        file, rank = (south, east) if eastward else (east, south)
        return file, rank if eastward + southward > 0 else DEPTH - 1 - rank

    def square(self, file: int, rank: int = 1) -> Square:
        rank = rank if sum(self.facing.step) > 0 else DEPTH - 1 - rank
        east, south = (file, rank) if self.across else (rank, file)
        return Square(self.at.x + east, self.at.y + south)

    def spans(self, file: int) -> bool:
        return 0 <= file < len(self.hp)

    def side_of(self, square: tuple[int, int]) -> int:
        rank = self.locate(square)[1]
        return INSIDE if rank < 0 else OUTSIDE if rank >= DEPTH else ON

    def gate_at(self, file: int) -> int | None:
        return next((first for first in self.gates if 0 <= file - first < GATE_WIDTH), None)

    def walkable(self, file: int) -> bool:
        return self.spans(file) and self.hp[file] > 0 and self.gate_at(file) is None

    def joins(self, file: int, other: int) -> bool:
        """Say whether the battlements run unbroken between two files."""
        return all(map(self.walkable, range(min(file, other), max(file, other) + 1)))

    def ramped(self, file: int) -> bool:
        """Say whether an embankment reaches the top here."""
        near = (each for each in self.embankments if 0 <= file - each.section < RAMP_WIDTH)
        return any(each.height >= self.height for each in near)

    def gaps(self) -> list[range]:
        """List the breaches and broken gates."""
        runs = (list(run) for down, run in groupby(range(len(self.hp)), self._is_down) if down)
        return [range(run[0], run[-1] + 1) for run in runs]

    def _is_down(self, file: int) -> bool:
        return not self.hp[file]

    def files(self, card: Card) -> range:
        first, last = (self.locate(corner)[0] for corner in (card.box[:2], card.box[2:]))
        return range(first, last + 1)

    def ranks(self, card: Card) -> range:
        low, high = sorted(self.locate(corner)[1] for corner in (card.box[:2], card.box[2:]))
        return range(low, high + 1)

    def post(self, card: Card, file: int, side: int, facing: Facing | None = None) -> Card:
        """Stand a card against one face, looking at it, or on top at the edge that it looks to."""
        facing = facing or (self.facing.turned(4) if side == OUTSIDE else self.facing)
        card = Card(*self.square(file), facing, card.width, card.depth)
        ranks = self.ranks(card)
        top = DEPTH - ranks.stop if facing is self.facing else -ranks.start
        by = {OUTSIDE: DEPTH - ranks.start, INSIDE: -ranks.stop, ON: top}[side]
        return card.shifted(*(by * each for each in self.facing.step))

    def crossing(self, start: tuple[int, int], end: tuple[int, int]) -> int | None:
        """Give the file at which a straight line passes from one side of it to the other."""
        (file, rank), (far_file, far_rank) = self.locate(start), self.locate(end)
        if (rank - 1) * (far_rank - 1) >= 0:
            return None
        crossed = round(file + (far_file - file) * (1 - rank) / (far_rank - rank))
        return crossed if self.spans(crossed) else None

    def __str__(self) -> str:
        stuff = "palisade" if WALLS[self.kind].wooden else "wall"
        return f"the {stuff} from {self.square(0)} to {self.square(len(self.hp) - 1)}"


class Section(NamedTuple):
    """A section of a wall, or a whole gate."""

    wall: Rampart
    file: int

    @property
    def gate(self) -> bool:
        return self.file in self.wall.gates

    @property
    def files(self) -> range:
        return range(self.file, self.file + (GATE_WIDTH if self.gate else 1))

    @property
    def at(self) -> Square:
        return self.wall.square(self.file)

    @property
    def box(self) -> tuple[int, int, int, int]:
        corners = self.wall.square(self.file, 0), self.wall.square(self.files[-1], DEPTH - 1)
        xs, ys = zip(*corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def cells(self) -> set[int]:
        return {cell(*self.wall.square(f, rank)) for f in self.files for rank in range(DEPTH)}

    @property
    def hp(self) -> int:
        return self.wall.hp[self.file]

    @property
    def full_hp(self) -> int:
        figures = WALLS[self.wall.kind]
        return max(self.hp, figures.gate_hp if self.gate else figures.hp)

    @property
    def ac(self) -> int:
        return WALL_AC

    @property
    def hardness(self) -> int:
        return self.wall.hardness

    @property
    def wooden(self) -> bool:
        return self.gate or WALLS[self.wall.kind].wooden

    def set_hp(self, hp: int) -> None:
        for file in self.files:
            self.wall.hp[file] = hp

    def __str__(self) -> str:
        stuff = "palisade" if self.wooden else "wall"
        return f"the {'gate' if self.gate else stuff if self.hp else 'breach'} at {self.at}"


def sections(wall: Rampart) -> Iterator[Section]:
    halves = {first + each for first in wall.gates for each in range(1, GATE_WIDTH)}
    return (Section(wall, file) for file in range(len(wall.hp)) if file not in halves)


def section_at(walls: Sequence[Rampart], square: tuple[int, int]) -> Section | None:
    for wall in walls:
        file, rank = wall.locate(square)
        if 0 <= rank < DEPTH and wall.spans(file):
            gate = wall.gate_at(file)
            return Section(wall, file if gate is None else gate)
    return None


def under(walls: Sequence[Rampart], card: Card) -> Rampart | None:
    """Give the wall that a card stands on."""
    section = section_at(walls, card[:2])
    return section.wall if section and section.hp and not section.gate else None


def blocked(walls: Sequence[Rampart], start: tuple[int, int], end: tuple[int, int]) -> bool:
    """Say whether masonry or a shut gate lies on the straight line between two squares."""
    crossings = ((wall, wall.crossing(start, end)) for wall in walls)
    return any(file is not None and wall.hp[file] for wall, file in crossings)


def between(walls: Sequence[Rampart], start: Square, end: Square) -> Rampart | None:
    """Give the nearest wall that the straight line crosses, whether or not it is whole there."""
    crossings = ((wall, wall.crossing(start, end)) for wall in walls)
    met = [(distance(start, w.square(file)), w) for w, file in crossings if file is not None]
    return min(met, key=lambda each: each[0])[1] if met else None


def enclosing(walls: Sequence[Rampart], square: Square) -> Rampart | None:
    """Give the nearest wall abreast of a square, if the square is behind it."""
    abreast = (wall for wall in walls if wall.spans(wall.locate(square)[0]))
    nearest = min(abreast, key=lambda wall: abs(wall.locate(square)[1] - 1), default=None)
    return nearest if nearest and nearest.side_of(square) == INSIDE else None
