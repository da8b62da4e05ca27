"""Who stands where, and how much of that one side can see."""

from collections.abc import Iterator
from functools import partial
from math import dist

from bot.core import hexes
from bot.core.battlefield import Battlefield, Terrain
from bot.core.forces import VIGOURS
from bot.core.grid import Grid, Point, Square
from bot.rules.hex.qualities import Quality
from bot.rules.hex.units import HexForces, HexUnit

_COSTS: dict[str, int] = {
    Terrain.ROUGH: 2,
    Terrain.FOREST: 2,
    Terrain.FORD: 2,
    Terrain.WATER: 0,
    Terrain.CRAG: 0,
    Terrain.BUILDING: 0,
}


def cost(field: Battlefield, at: Square, aerial: int) -> int:
    """Give the Move that entering a hex takes, or 0 if it cannot be entered."""
    (x, y), rows = at, field.rows
    if not (0 <= y < len(rows) and 0 <= x < len(rows[0])):
        return 0
    return 1 if aerial else _COSTS.get(rows[y][x], 1)


def _spot(at: Square) -> Point:
    x, y = Grid.HEXES.centre(at)
    return x * Grid.HEXES.pitch, y


class Board:
    def __init__(self, forces: HexForces) -> None:
        self.forces = forces
        self.held: dict[Square, HexUnit] = {}
        self.numbered = {unit.number: unit for unit in forces.units if not unit.lurking}
        self.shown: dict[str, dict[Point, HexUnit]] = {side.name: {} for side in forces.sides}
        """Each side's units that are not hidden, by their true position."""
        for unit in forces.units:
            if unit.present:
                self.put(unit)

    def put(self, unit: HexUnit) -> None:
        self.held[unit.at] = unit
        if not unit.hidden:
            self.shown[unit.side][_spot(unit.at)] = self.numbered[unit.number] = unit

    def lift(self, unit: HexUnit) -> None:
        del self.held[unit.at]
        self.shown[unit.side].pop(_spot(unit.at), None)

    def fits(self, unit: HexUnit, at: Square) -> bool:
        passable = cost(self.forces.field, at, unit.has(Quality.AERIAL))
        return bool(passable) and self.held.get(at, unit) is unit

    def beside(self, at: Square) -> Iterator[HexUnit]:
        return filter(None, map(self.held.get, hexes.neighbours(at)))

    def inspired(self, unit: HexUnit) -> bool:
        return any(
            other.has(Quality.INSPIRE)
            and other.side == unit.side
            and not (other.hidden or other.panicked)
            for other in self.beside(unit.at)
        )


class Sight:
    """The board as one side sees it, kept current. It is all that the captain is given."""

    def __init__(self, board: Board, side: str) -> None:
        self._board, self._side = board, side
        forces = board.forces
        self.field, self.round, self.edge = forces.field, forces.round, forces.edge(side)
        self.traps, self.remains = forces.side(side).traps, forces.remains
        self.temper, self.parries = forces.side(side).temper, forces.parries

    @property
    def quiet(self) -> int:
        """How many rounds ago a unit was last hurt."""
        return self.round - self._board.forces.last_loss

    def numbered(self, number: int | None) -> HexUnit | None:
        unit = self._board.numbered.get(number)
        return unit if unit and (unit.side == self._side or not unit.hidden) else None

    def strength(self, unit: HexUnit) -> int:
        """Give a unit's pool, or the top of its quarter where that is all that is known."""
        if self._board.forces.vague and unit.side != self._side:
            return -(-unit.max_strength * VIGOURS.index(unit.vigour) // 4)
        return unit.strength

    def at(self, at: Square) -> HexUnit | None:
        unit = self._board.held.get(at)
        return unit if unit and (unit.side == self._side or not unit.hidden) else None

    def near(self, at: Square, reach: int, friends: bool = False) -> list[HexUnit]:
        found = filter(None, map(self.at, hexes.within(at, reach)))
        return [unit for unit in found if (unit.side == self._side) == friends]

    def foes(self, at: Square, reach: int) -> list[HexUnit]:
        """List the enemies within reach, nearest first. A small army is quicker to go through."""
        armies = [army for side, army in self._board.shown.items() if side != self._side]
        few = sum(map(len, armies)) < 4 * reach * reach
        seen = (foe for army in armies for foe in army.values()) if few else self.near(at, reach)
        gaps = sorted((hexes.distance(at, foe.at), foe.at) for foe in seen)
        return [self._board.held[there] for gap, there in gaps if gap <= reach]

    def nearest_foe(self, at: Square) -> HexUnit | None:
        away = partial(dist, _spot(at))
        armies = (army for side, army in self._board.shown.items() if army and side != self._side)
        nearest = (army[min(army, key=away)] for army in armies)
        return min(nearest, key=lambda foe: hexes.distance(at, foe.at), default=None)
