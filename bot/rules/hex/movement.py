"""Moving from hex to hex, willingly or not, and the traps on the way."""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import accumulate, takewhile
from typing import NamedTuple

from bot.core import hexes
from bot.core.errors import Refusal
from bot.core.grid import Facing, Grid, Square
from bot.rules.hex import losses, ratings
from bot.rules.hex.board import Sight, cost
from bot.rules.hex.play import Play
from bot.rules.hex.qualities import Quality
from bot.rules.hex.units import Gait, HexUnit

HORIZON = 12
"""A search ends once it has come this much nearer, since no more of the way is needed yet."""
SEARCH_LIMIT = 600
DETOUR = 3
"""How far out of its way a unit will go so as not to queue behind a friend."""
MOST_STEPS = 30


class March(NamedTuple):
    path: Sequence[Square]
    gaits: tuple[Gait, ...] = ()
    halved: bool = False


def route(sight: Sight, unit: HexUnit, goal: Square, reach: int = 0) -> list[Square]:
    """Find a way to within reach of a hex, or as near as can be. It may lead through friends."""
    start, aerial = unit.at, unit.has(Quality.AERIAL)
    far = hexes.distance(start, goal)
    enough = max(reach, far - HORIZON)
    came_from, queue, best = {start: start}, [(0, far, 0, 0, start)], (far, start)
    while queue and len(came_from) < SEARCH_LIMIT and best[0] > enough:
        _, left, _, spent, here = heappop(queue)
        if left < best[0]:
            best = left, here
        for there in hexes.neighbours(here) if left > enough else ():
            if there in came_from or not (price := cost(sight.field, there, aerial)):
                continue
            if other := sight.at(there):
                if other.side != unit.side:
                    continue
                price += DETOUR
            came_from[there] = here
            left, price = hexes.distance(there, goal), spent + price
            # Of equal ways, the one that stays in line with the goal looks the most natural.
            aside = (there.x - goal.x) ** 2 + (there.y - goal.y) ** 2
            heappush(queue, (2 * price + 3 * left, left, aside, price, there))
    path, here = [], best[1]
    while here != start:
        path.append(here)
        here = came_from[here]
    return path[::-1]


def within_a_move(
    sight: Sight, unit: HexUnit, gaits: tuple[Gait, ...] = ()
) -> dict[Square, list[Square]]:
    """Give the way to each hex where a unit could stop this turn, and unless forced attack."""
    pace, aerial = ratings.pace(unit, gaits), unit.has(Quality.AERIAL)
    ways: dict[Square, list[Square]] = {unit.at: []}
    queue = [(0, unit.at)] * _can_step(unit, pace)
    while queue:
        spent, here = heappop(queue)
        for there in hexes.neighbours(here):
            if there in ways or not (price := cost(sight.field, there, aerial)):
                continue
            other = sight.at(there)
            if (not spent or spent + price <= pace) and (not other or other.side == unit.side):
                ways[there] = [*ways[here], there]
                if spent + price < pace:
                    heappush(queue, (spent + price, there))
    return {at: way for at, way in ways.items() if not way or not sight.at(at)}


def _can_step(unit: HexUnit, pace: int) -> bool:
    """At Move ½ a unit rests after a step, but a forced march's hex is one on top of those."""
    return unit.can("move") and bool(pace or _rested(unit) or Gait.FORCED in unit.gaits)


def _rested(unit: HexUnit) -> bool:
    return Gait.MOVE not in unit.gaits


def stretch(sight: Sight, unit: HexUnit, march: March) -> list[Square]:
    """Cut a path down to this turn's part. One hex is always allowed, however hard the going."""
    pace = ratings.pace(unit, march.gaits) // (1 + march.halved)
    if not _can_step(unit, pace):
        return []
    prices = (cost(sight.field, at, unit.has(Quality.AERIAL)) for at in march.path)
    affordable = sum(spent <= pace for spent in accumulate(takewhile(bool, prices)))
    most = max(1, affordable)
    if unit.order and not unit.order.words and _hemmed_in(sight, unit, march.path[:most]):
        most += 1
    path = list(march.path[:most])
    while path and sight.at(path[-1]):
        path.pop()
    return path


def _hemmed_in(sight: Sight, unit: HexUnit, path: Sequence[Square]) -> bool:
    """Say whether a unit has stood for a turn, and friends who stand too hold all these hexes."""
    return all(
        each and each.side == unit.side and _rested(each) for each in (unit, *map(sight.at, path))
    )


def barred(sight: Sight, unit: HexUnit, march: March) -> bool:
    """Say whether standing friends leave a unit nowhere to stop, even a hex beyond its Move."""
    stuck = unit.can("move") and not stretch(sight, unit, march)
    return stuck and _hemmed_in(sight, unit, march.path[:2])


def read_steps(start: Square, words: str) -> list[Square]:
    """Follow typed steps such as "north 2, NE"."""
    path = [start]
    for part in words.split(","):
        way = part.strip().rstrip("0123456789")
        count = int(part.strip().removeprefix(way)[:3] or 1)
        try:
            facing = Facing.parse(way)
        except Refusal:
            return []
        if facing not in hexes.WAYS or len(path) + count > MOST_STEPS:
            return []
        for _ in range(count):
            path.append(hexes.step(path[-1], facing))
    return path[1:]


def walk(play: Play, unit: HexUnit, path: Sequence[Square]) -> bool:
    """Go along a path until a trap or an ambush stops the unit, and say whether it moved."""
    start = unit.at
    for at in path:
        other = play.board.held.get(at)
        if other and other.side == unit.side:
            continue
        if other:
            play.reveal(unit)
            play.reveal(other)
            break
        if not play.board.fits(unit, at):
            break
        play.board.lift(unit)
        left, unit.at = unit.at, at
        play.board.put(unit)
        unit.marks.path = [*(unit.marks.path or [Grid.HEXES.centre(left)]), Grid.HEXES.centre(at)]
        if any([play.meet(unit), _spring(play, unit)]):
            break
    return unit.at != start


def _spring(play: Play, unit: HexUnit) -> bool:
    if unit.has(Quality.AERIAL):
        return False
    for side in play.forces.sides:
        for trap in side.traps if side.name != unit.side else ():
            if trap.at == unit.at:
                side.traps.remove(trap)
                play.reveal(unit)
                loss = play.exactly(f", and lose {min(trap.damage, unit.strength)}")
                play.tell(unit, f"blunder into a trap at {unit.at}{loss}")
                losses.wound(play, unit, trap.damage)
                return True
    return False


def drive_back(play: Play, unit: HexUnit, by: HexUnit, most: int) -> int:
    """Push a unit away from another while there is room, and count the hexes."""
    for pushed in range(most):
        gap = hexes.distance(unit.at, by.at)
        away = [at for at in hexes.neighbours(unit.at) if hexes.distance(at, by.at) > gap]
        room = [at for at in away if play.board.fits(unit, at)]
        if not (room and unit.present):
            return pushed
        # The middle of the three hexes behind it is the one that touches both the others.
        walk(play, unit, [min(room, key=lambda at: sum(hexes.distance(at, b) for b in away))])
        unit.gaits = sorted({*unit.gaits, Gait.RETREAT})
    return most
