"""What walls, ladders, towers and sheds do to an attack."""

from enum import StrEnum

from bot.core.checks import Modifier
from bot.core.grid import distance
from bot.rules.fortifications.engines import TOWERS, EngineKind
from bot.rules.tactical.assault import levels, walls
from bot.rules.tactical.assault.machines import Machine
from bot.rules.tactical.assault.walls import OUTSIDE, Rampart
from bot.rules.tactical.board import Board
from bot.rules.tactical.units import TacticalUnit

PARTIAL, IMPROVED = (2, 1), (8, 4)
"""The bonuses of cover to AC and to Reflex saves."""
ROOFED = frozenset({EngineKind.SHED, EngineKind.SAMBUCA})
SHUT_IN = "nobody can shoot from under a tortoise shed"
FEET_PER_POWER = 10
AT_HAND = 2
"""How near to a unit's centre an engine must have been left, for the unit to climb it."""


class Means(StrEnum):
    """A way up a wall."""

    LADDERS = "ladders"
    SAMBUCA = "sambuca"
    TOWER = "siege tower"
    RAMP = "embankment"

    @property
    def steep(self) -> bool:
        """Say whether it is climbed in file, against the wall's bonus."""
        return self in (Means.LADDERS, Means.SAMBUCA)


def tower(board: Board, unit: TacticalUnit) -> Machine | None:
    """Give the tower that a unit is in: its own, or the spare room in a large one beside it."""
    if own := next((each for each in unit.engines if each.kind in TOWERS), None):
        return own
    for host in board.forces.units if board.forces.walls else ():
        roomy = [each for each in host.engines if each.design.holds > 1]
        if roomy and host.side == unit.side and host.fights and not host.hidden:
            guests = (each for each in board.near(host, 1) if _may_board(board, each, host))
            if unit.name in [each.name for each in guests][: len(roomy)]:
                return roomy[0]
    return None


def _may_board(board: Board, unit: TacticalUnit, host: TacticalUnit) -> bool:
    free = not (unit.mounted or unit.engines or unit.hidden or unit.routing)
    return free and unit.side == host.side and not levels.aloft(board.forces.walls, unit)


def means(board: Board, unit: TacticalUnit, wall: Rampart) -> Means:
    """Give the best way up for a unit that stands at the foot of a wall."""
    if wall.ramped(wall.locate(unit.card.at)[0]):
        return Means.RAMP
    left = (e for e in board.forces.parked if e.at and distance(e.at, unit.card.at) <= AT_HAND)
    near = filter(None, [tower(board, unit), *unit.engines, *left])
    kinds = {e.kind for e in near if e.design.height >= wall.height and not e.disabled}
    return Means.TOWER if kinds & TOWERS else Means.SAMBUCA if kinds else Means.LADDERS


def scaling(board: Board, unit: TacticalUnit) -> tuple[Rampart, Means] | None:
    """Give the wall that a unit is climbing, and how."""
    if not unit.storming:
        return None
    card = unit.card
    for x, y in card.shape.front:
        section = walls.section_at(board.forces.walls, (card.x + x, card.y + y))
        if section and section.wall.side_of(card.at) == OUTSIDE:
            return section.wall, means(board, unit, section.wall)
    return None


def on_ladders(board: Board, unit: TacticalUnit) -> bool:
    climb = scaling(board, unit)
    return climb is not None and climb[1] is Means.LADDERS


def roof(board: Board, unit: TacticalUnit) -> Machine | None:
    """Give the engine that keeps every missile off a unit."""
    found = next((each for each in unit.engines if each.kind in ROOFED), None)
    return None if found and on_ladders(board, unit) else found


def shelter(board: Board, unit: TacticalUnit) -> Machine | None:
    """Give the engine that takes a falling stone in place of the unit."""
    return roof(board, unit) or tower(board, unit)


def shut_in(unit: TacticalUnit) -> bool:
    return any(each.kind is EngineKind.SHED for each in unit.engines)


def may_shoot(board: Board, unit: TacticalUnit, target: TacticalUnit) -> bool:
    seen = levels.in_sight(board.forces.walls, unit, target)
    return seen and not shut_in(unit) and not roof(board, target)


def _height(board: Board, unit: TacticalUnit) -> int:
    if wall := levels.perch(board.forces.walls, unit):
        return wall.height
    return within.design.height if (within := tower(board, unit)) else 0


def against_missiles(board: Board, unit: TacticalUnit, target: TacticalUnit) -> list[Modifier]:
    if tower(board, target):
        return [Modifier(IMPROVED[0], "siege tower")]
    wall = levels.perch(board.forces.walls, target)
    if wall and not unit.flying and _height(board, unit) <= wall.height:
        return [Modifier(PARTIAL[0], "battlements")]
    exposed = on_ladders(board, target) and board.formation(target).drill.missile_ac
    return [Modifier(-exposed, "on ladders")] if exposed else []


def on_reflex(board: Board, unit: TacticalUnit) -> list[Modifier]:
    if within := shelter(board, unit):
        return [Modifier(IMPROVED[1], within.kind.value)]
    return [Modifier(PARTIAL[1], "battlements")] if levels.perch(board.forces.walls, unit) else []


def in_file(board: Board, unit: TacticalUnit, target: TacticalUnit) -> str:
    """Name what halves the power of a unit's blows."""
    if not levels.perch(board.forces.walls, target):
        return ""
    if levels.perch(board.forces.walls, unit):
        return "" if unit.card.in_contact(target.card) else "along the wall"
    climb = scaling(board, unit)
    return climb[1].value if climb and climb[1].steep else ""


def from_above(board: Board, unit: TacticalUnit, target: TacticalUnit) -> list[Modifier]:
    """Give the power that a wall adds against those who climb it."""
    wall, climb = levels.perch(board.forces.walls, unit), scaling(board, target)
    if not wall or not climb or not climb[1].steep:
        return []
    return [Modifier(wall.height // FEET_PER_POWER, f"{wall.height} ft wall")]
