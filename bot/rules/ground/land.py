"""The parts of a landscape: woods, hills, waters and roads, and their names."""

from collections.abc import Callable, Container, Iterator, Sequence
from math import dist, sin, sqrt, tau
from typing import NamedTuple

from bot.core.battlefield import SOLID, Battlefield, Feature, Terrain
from bot.core.dice import Dice
from bot.core.grid import Grid, Point, Square
from bot.rules.ground.canvas import Canvas

Box = tuple[float, float, float, float]
"""A part of the field: its left, top, right and bottom, each from 0 to 1."""


class Gauge(NamedTuple):
    """The widths that depend on how large a unit is."""

    road: float
    river: float
    lane: float
    """A gap that a full card marches through with room to wheel."""
    vista: float
    """The largest field that one set of features fills. A larger one gets more of them."""


GAUGES = {Grid.SQUARES: Gauge(2, 4.2, 11, 75), Grid.HEXES: Gauge(1, 1.15, 2.6, 24)}
LOWLAND = frozenset({Terrain.OPEN, Terrain.ROUGH})
DRY = frozenset(Terrain) - {Terrain.WATER, Terrain.FORD}

_FIRST_NAMES = (
    *("Abbot's", "Alder", "Ash", "Badger", "Barrow", "Beacon", "Bracken", "Cold", "Crow"),
    *("Drover's", "Elder", "Fox", "Gallows", "Grey", "Hag's", "Harrow", "Hart", "Hermit's"),
    *("King's", "Lark", "Miller's", "Monk's", "Raven", "Rook", "Shepherd's", "Thorn"),
    *("Tinker's", "Widow's", "Witch", "Wolf", "Wren", "Yew"),
)
_LAST_NAMES: dict[str, tuple[str, ...]] = {
    Terrain.OPEN: ("Meadow", "Field", "Lea", "Green"),
    Terrain.ROAD: ("Cross",),
    Terrain.ROUGH: ("Heath", "Moor", "Scrub"),
    Terrain.FOREST: ("Wood", "Copse", "Holt", "Thicket"),
    Terrain.HILLTOP: ("Hill", "Down", "Knoll", "Rise"),
    Terrain.WATER: ("Mere", "Pool", "Pond"),
    Terrain.FORD: ("Ford",),
    Terrain.CRAG: ("Crag", "Tor", "Fell"),
}
_MOST_NAMES = 12


class Land(Canvas):
    def __init__(self, width: int, height: int, dice: Dice, grid: Grid) -> None:
        super().__init__((Terrain.OPEN * width,) * height, grid)
        self.dice, self.gauge, self.across = dice, GAUGES[grid], width * grid.pitch
        self.size = min(sqrt(self.across * height), self.gauge.vista)
        """What the radii of features are shares of."""
        self._taken: list[tuple[Point, float]] = []
        self._landmarks: list[tuple[Terrain, Point, str | None]] = []

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.dice.roll(1000) / 1000

    def at(self, east: float, south: float) -> Point:
        return east * self.across, south * self.height

    def wave(self, *cycles: float) -> Callable[[float], float]:
        """Make a smooth wander between -1 and 1, in which the quicker cycles count for less."""
        phases = {each: self.between(0, tau) for each in cycles}
        whole = sum(1 / each for each in cycles)
        return lambda t: sum(sin(t * n + phase) / n for n, phase in phases.items()) / whole

    def course(self, start: Point, end: Point, sway: float) -> list[Point]:
        """Wind from one spot to another, straying by up to a share of the field's size."""
        (x, y), length, wave = start, dist(start, end), self.wave(1, 2.3)
        east, south = (end[0] - x) / length, (end[1] - y) / length
        steps = (length * step / 40 for step in range(41))
        strays = ((gone, sway * self.size * wave(6 * gone / self.size)) for gone in steps)
        return [(x + on * east - off * south, y + on * south + off * east) for on, off in strays]

    def sites(self, count: int, radius: float, box: Box) -> Iterator[tuple[Point, float]]:
        """Find spots and radii for features, each the roomiest of a few that are tried."""
        left, top, right, bottom = box
        for _ in range(round(count * self.across * self.height / self.size**2)):
            tries = [
                self.at(self.between(left, right), self.between(top, bottom)) for _ in range(6)
            ]
            self._taken.append(
                (max(tries, key=self._room), radius * self.size * self.between(0.8, 1.2))
            )
            yield self._taken[-1]

    def _room(self, spot: Point) -> float:
        return min((dist(spot, at) - radius for at, radius in self._taken), default=0)

    def patch(
        self, kind: Terrain, at: Point, radius: float, over: Container[str] = LOWLAND
    ) -> None:
        self.rings(at, radius, {kind: 1}, over)

    def rings(
        self, at: Point, radius: float, shares: dict[Terrain, float], over: Container[str] = LOWLAND
    ) -> None:
        """Lay kinds of ground one inside another, with the same ragged outline."""
        wave = self.wave(2, 3, 5)
        for kind, share in shares.items():
            shape = self.blot(at, 1.4 * radius * share, lambda angle: 0.72 + 0.28 * wave(angle))
            self.paint(kind, shape, over)
            over = {kind}

    def scatter(self, shares: dict[Terrain, float], count: int, radius: float, box: Box) -> None:
        """Strew one kind of feature, and name the first."""
        for index, (at, reach) in enumerate(self.sites(count, radius, box)):
            self.rings(at, reach, shares)
            if not index:
                self.name([*shares][-1], at)

    def road(self, course: Sequence[Point]) -> None:
        self.paint(Terrain.ROAD, self.line(course, self.gauge.road), DRY - SOLID)
        self.reserve(course, self.gauge.road)

    def reserve(self, course: Sequence[Point], radius: float) -> None:
        """Have later features keep their distance."""
        self._taken += [(spot, radius) for spot in course[::4]]

    def clear(self, course: Sequence[Point], lanes: float = 1) -> None:
        """Open a way for an army, through whatever would bar it."""
        way = self.line(course, lanes * self.gauge.lane)
        self.paint(Terrain.OPEN, way, SOLID)
        self.paint(Terrain.FORD, way, {Terrain.WATER})

    def name(self, kind: Terrain, at: Point, noun: str | None = None) -> None:
        self._landmarks.append((kind, at, noun))

    def finish(self) -> Battlefield:
        """Put each name on ground of its kind, unless that is gone or another name is too near."""
        firsts, named = list(_FIRST_NAMES), dict[Square, str]()
        for kind, at, noun in self._landmarks[:_MOST_NAMES]:
            near = (each for each in self.disc(at, self.size / 10) if self[each] == kind)
            square = min(near, key=lambda each: dist(self.spot(each), at), default=None)
            if square and all(dist(at, self.spot(other)) > self.size / 6 for other in named):
                first = firsts.pop(self.dice.roll(len(firsts)) - 1)
                named[square] = f"{first} {noun or self.dice.pick(_LAST_NAMES[kind])}"
        features = tuple(Feature(name=name, at=square) for square, name in named.items())
        return Battlefield(rows=self.rows, features=features)
