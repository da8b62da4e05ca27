"""The field's two levels, the ground and the battlements, and who can reach or see whom."""

from collections.abc import Sequence
from functools import lru_cache

from bot.core.battlefield import Battlefield, Terrain
from bot.core.cards import Card
from bot.core.grid import Square
from bot.rules.fortifications.engines import TOWERS
from bot.rules.fortifications.walls import DEPTH
from bot.rules.tactical.assault import walls
from bot.rules.tactical.assault.walls import INSIDE, Rampart
from bot.rules.tactical.units import TacticalUnit

Layout = tuple[tuple[tuple[int, int, int, int], bool, tuple[bool, ...], tuple[int, ...]], ...]
"""Of each wall: its box, whether it runs across, which files stand, and which are gates."""


def fields(field: Battlefield, ramparts: Sequence[Rampart]) -> tuple[Battlefield, Battlefield]:
    """Give the field as it is from the ground and from the battlements."""
    layout = tuple(
        (
            wall.box,
            wall.across,
            tuple(map(bool, wall.hp)),
            tuple(file for gate in wall.gates for file in walls.Section(wall, gate).files),
        )
        for wall in ramparts
    )
    return _painted(field.rows, layout)


@lru_cache(maxsize=64)
def _painted(rows: tuple[str, ...], layout: Layout) -> tuple[Battlefield, Battlefield]:
    low = [list(row) for row in rows]
    high = [[Terrain.CRAG.value] * len(row) for row in rows]
    for (left, top, _, _), across, standing, gates in layout:
        for file, stands in enumerate(standing):
            fallen = Terrain.ROAD if file in gates else Terrain.ROUGH
            for rank in range(DEPTH):
                x, y = (left + file, top + rank) if across else (left + rank, top + file)
                low[y][x] = Terrain.CRAG if stands else fallen
                if stands and file not in gates:
                    high[y][x] = Terrain.ROAD
    return Battlefield(rows=tuple(map("".join, low))), Battlefield(rows=tuple(map("".join, high)))


def perch(
    ramparts: Sequence[Rampart], unit: TacticalUnit, card: Card | None = None
) -> Rampart | None:
    """Give the wall that a unit stands on, or would in another place."""
    return None if unit.flying else walls.under(ramparts, card or unit.card)


def meet(
    ramparts: Sequence[Rampart], unit: TacticalUnit, other: TacticalUnit, card: Card | None = None
) -> bool:
    """Say whether two units that touch can come to blows. Stairs serve a wall's inner face."""
    card = card or unit.card
    ours, theirs = perch(ramparts, unit, card), perch(ramparts, other)
    wall = ours or theirs
    if not wall or (ours and theirs) or unit.flying or other.flying:
        return True
    below, place, top = (other, other.card, card) if ours else (unit, card, other.card)
    abreast = not set(wall.files(place)).isdisjoint(wall.files(top))
    climbs = below.storming and place == below.card and abreast
    return not below.mounted and (climbs or wall.side_of(place.at) == INSIDE)


def aloft(ramparts: Sequence[Rampart], unit: TacticalUnit) -> bool:
    towered = any(each.kind in TOWERS for each in unit.engines)
    return unit.flying or towered or perch(ramparts, unit) is not None


def sees(ramparts: Sequence[Rampart], unit: TacticalUnit, square: Square) -> bool:
    return not walls.blocked(ramparts, unit.card.at, square) or aloft(ramparts, unit)


def in_sight(ramparts: Sequence[Rampart], unit: TacticalUnit, target: TacticalUnit) -> bool:
    return sees(ramparts, unit, target.card.at) or aloft(ramparts, target)
