"""Where a unit goes when it is not closing: to high ground, to a friend, to safety or to search."""

from bot.core.grid import Square, distance
from bot.rules.squares import routes
from bot.rules.squares.ground import HEIGHTS
from bot.rules.squares.steps import Maneuver, Move, Step, charge_range
from bot.rules.tactical.board import Board
from bot.rules.tactical.units import TacticalUnit

CLIMB = 8
"""How far a waiting unit will go for higher ground."""
BESIDE = 3
"""The gap that a supporting unit leaves, which is too wide for a panic to cross."""
SWEEP = 20
"""The squares between the places that a search visits."""


def march(steps: list[Step]) -> Move | None:
    return Move(Maneuver.MARCH, steps) if steps else None


def face(unit: TacticalUnit, enemy: TacticalUnit) -> Move | None:
    return None if unit.card.miniature else march(routes.turn_toward(unit.card, enemy.card.at))


def turn_if_behind(unit: TacticalUnit, aim: Square) -> Move | None:
    behind = unit.card.bearing(aim)[0] < 0 and not unit.card.miniature
    return march(routes.turn_toward(unit.card, aim)) if behind else None


def high_ground(sight: Board, unit: TacticalUnit) -> Move | None:
    """Climb the nearest free slope, unless the unit is on one."""
    ground, field, card = sight.footing(unit), sight.forces.field, unit.card
    if ground.elevation(card):
        return None
    columns = range(max(0, card.x - CLIMB), min(field.width, card.x + CLIMB + 1))
    rows = range(max(0, card.y - CLIMB), min(field.height, card.y + CLIMB + 1))
    hills = [(x, y) for y in rows for x in columns if field.rows[y][x] in HEIGHTS]
    for x, y in sorted(hills, key=lambda at: distance(at, card[:2])):
        if ground.elevation(place := card._replace(x=x, y=y)) and sight.fits(unit, place):
            return march(routes.to_square(sight, unit, place.at))
    return None


def beside(sight: Board, unit: TacticalUnit, friend: TacticalUnit) -> Move | None:
    """Keep up with a friend, on its nearer side. A move with no steps means there is no way."""
    if unit.card.within(BESIDE + 1, friend.card):
        return None
    hand = 2 if friend.card.bearing(unit.card.at)[1] > 0 else -2
    east, south = friend.card.facing.turned(hand).step
    apart = (unit.card.width + friend.card.width) // 2 + BESIDE - 1
    aim = _on_field(sight, friend.card.x + east * apart, friend.card.y + south * apart)
    return Move(Maneuver.MARCH, routes.to_square(sight, unit, aim))


def away(sight: Board, unit: TacticalUnit, threat: TacticalUnit) -> Move | None:
    """Edge back from an enemy if the unit has a bow to keep on it, and else run."""
    if unit.archer and unit.card.bearing(threat.card.at)[0] > 0:
        return routes.first_legal(sight, unit, [Move(Maneuver.MARCH, [Step.BACK] * 2)])
    east, south = unit.card.x - threat.card.x, unit.card.y - threat.card.y
    scale = charge_range(unit) / max(abs(east), abs(south), 1)
    aim = _on_field(sight, unit.card.x + round(east * scale), unit.card.y + round(south * scale))
    return march(routes.to_square(sight, unit, aim))


def _on_field(sight: Board, x: int, y: int) -> Square:
    ground = sight.ground
    return Square(min(max(x, 0), ground.width - 1), min(max(y, 0), ground.height - 1))


def _beat(sight: Board, unit: TacticalUnit) -> list[Square]:
    """List the places to search. The middle comes first, so that two armies in a fog must meet."""
    width, height = sight.ground.width, sight.ground.height
    xs, ys = (
        [length * (2 * i + 1) // (2 * parts) for i in range(parts)]
        for length, parts in ((each, -(-each // SWEEP)) for each in (width, height))
    )
    east, south = sight.forces.edge(unit.side).step
    ranks, files = (ys, xs) if south else (xs, ys)
    # It begins at the enemy's edge, and half the army sweeps from each end.
    turn = (unit.number or 0) % 2
    lanes = enumerate(ranks[:: east + south], turn)
    sweep = [(file, rank) for lane, rank in lanes for file in files[:: -1 if lane % 2 else 1]]
    return [Square(width // 2, height // 2), *(Square(*at[:: 1 if south else -1]) for at in sweep)]


def search(sight: Board, unit: TacticalUnit) -> Move | None:
    """Make for the next place on the unit's beat, and note each that it reaches or cannot."""
    beat = _beat(sight, unit)
    for _ in range(2):
        aim = beat[unit.searched % len(beat)]
        there = distance(unit.card.at, aim) <= unit.card.width
        if not there and (move := march(routes.to_square(sight, unit, aim))):
            return move
        unit.searched += 1
    return None
