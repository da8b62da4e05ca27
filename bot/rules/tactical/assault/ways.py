"""The ways past a wall, and how a unit takes one."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.core.cards import Card
from bot.core.grid import Square, distance
from bot.core.report import Weight
from bot.rules.fortifications.walls import DEPTH
from bot.rules.squares import routes
from bot.rules.squares.paths import HORIZON, Survey
from bot.rules.squares.steps import Maneuver, Move, Step
from bot.rules.squares.units import CardUnit
from bot.rules.tactical import march, passage
from bot.rules.tactical.assault import climbing, walls
from bot.rules.tactical.assault.walls import INSIDE, ON, OUTSIDE, Rampart
from bot.rules.tactical.board import Board
from bot.rules.tactical.play import Play
from bot.rules.tactical.units import TacticalUnit

CLIMBING, DEFENDED, IN_THE_WAY = 10, 6, 6
"""What the captain reckons these at, in squares of marching: ladders, an enemy at the top of
them, and standing where a ram or a column may be wanted."""
QUEUE = 4
"""Until it is this near to its post, a unit keeps its place in a column."""


class Kind(Enum):
    GAP = auto()
    GATE = auto()
    """A shut gate of the unit's own side."""
    CLIMB = auto()


class Way(NamedTuple):
    kind: Kind
    wall: Rampart
    file: int
    post: Card
    """Where a unit stands to take it."""


def _way(kind: Kind, unit: TacticalUnit, wall: Rampart, file: int, by: int = 0) -> Way:
    side = INSIDE if wall.side_of(unit.card.at) == INSIDE else OUTSIDE
    return Way(kind, wall, file, wall.post(unit.card, file + by, side))


def beyond(unit: TacticalUnit, way: Way) -> Card:
    east, south = way.post.facing.step
    return way.post.shifted(*((DEPTH + unit.card.depth) * each for each in (east, south)))


def near(unit: TacticalUnit, wall: Rampart, file: int) -> Iterator[Way]:
    """Give the ways at one section, the best centred first."""
    kind = Kind.CLIMB if wall.hp[file] else Kind.GAP
    ways = (_way(kind, unit, wall, file, by) for by in climbing.SHUFFLE)
    return (way for way in ways if file in wall.files(way.post))


def doorways(board: Board, unit: TacticalUnit, wall: Rampart) -> Iterator[Way]:
    """Give the ways through a wall: its gaps, and the gates that open for this unit."""
    for gap in wall.gaps():
        yield from near(unit, wall, gap[(len(gap) - 1) // 2])
    for gate in wall.gates if board.forces.holds(unit.side, wall) else ():
        if wall.hp[gate]:
            yield _way(Kind.GATE, unit, wall, gate)


def _openings(board: Board, unit: TacticalUnit, wall: Rampart, aim: Square) -> Iterator[Way]:
    yield from doorways(board, unit, wall)
    reach = unit.card.width // 2 + 1
    for file in (-reach, len(wall.hp) - 1 + reach):
        past = beyond(unit, way := _way(Kind.GAP, unit, wall, file))
        level = wall.post(unit.card, file, ON, way.post.facing)
        clear = all(board.ground.cost(each) for each in (level, past))
        if clear and not walls.between(board.forces.walls, past.at, aim):
            yield way


def ranked(board: Board, unit: TacticalUnit, wall: Rampart, aim: Square) -> Iterator[Way]:
    """Give a unit's ways past a wall, the most promising first."""
    lifted = any(each.design.height >= wall.height for each in unit.engines)
    left = (each for each in board.forces.parked if each.design.height >= wall.height)
    stairs = {wall.locate(each.at)[0] for each in left if each.at and not each.disabled}
    held = {
        file
        for other in board.forces.units
        if other.side != unit.side and other.fights and walls.under([wall], other.card)
        for file in wall.files(other.card)
    }

    here, rank = wall.locate(unit.card.at)
    broken = [file for file in range(len(wall.hp)) if not wall.walkable(file)]
    half = unit.card.width // 2

    def cost(choice: Way | int) -> int:
        file = choice if isinstance(choice, int) else wall.locate(choice.post.at)[0]
        # Favouring what is straight ahead keeps the columns from crossing.
        squares = distance((here, rank), (file, 1)) + (abs(file - here) + 1) // 2
        if not isinstance(choice, int):
            return squares + abs(file - choice.file)
        easy = lifted or file in stairs or wall.ramped(file)
        crowding = not unit.storming and any(abs(file - each) <= half + 1 for each in broken)
        defended = not (
            unit.storming or lifted or held.isdisjoint(range(file - half, file + half + 1))
        )
        return squares + CLIMBING * (not easy) + DEFENDED * defended + IN_THE_WAY * crowding

    files = [] if unit.mounted else [f for f in range(len(wall.hp)) if f not in broken]
    choices: list[Way | int] = [*([] if lifted else _openings(board, unit, wall, aim)), *files]
    for choice in sorted(choices, key=cost):
        yield _way(Kind.CLIMB, unit, wall, choice) if isinstance(choice, int) else choice


def _in_column(unit: TacticalUnit, blockers: Sequence[CardUnit]) -> bool:
    """Say whether those in the way are marching too, and so are better followed than passed."""
    return bool(blockers) and all(
        isinstance(each, TacticalUnit)
        and each.side == unit.side
        and each.pace
        and each.card.facing is unit.card.facing
        and not (each.storming or each.pressing or each.order or each.archer)
        for each in blockers
    )


def steps_to(board: Board, unit: TacticalUnit, post: Card) -> list[Step]:
    """Find the steps that end on a post with its facing, or as near to it as there is room."""
    if unit.card.facing is post.facing and not routes.turn_toward(unit.card, post.at):
        lane = routes.lane(board, unit, post.at)
        if not (lane.blockers or lane.bad_ground or len(lane.steps) >= HORIZON):
            return lane.steps
        if not unit.order and unit.card.gap(post) > QUEUE and _in_column(unit, lane.blockers):
            return lane.steps
    survey = Survey(board, unit)
    return survey.route(survey.on([post]), post.at) or routes.to_square(board, unit, post.at)


def go(play: Play, sight: Board, unit: TacticalUnit, post: Card) -> bool:
    """March toward a post, and say whether the unit is on it or could set out."""
    if unit.card == post:
        return True
    steps = steps_to(sight, unit, post)
    march.perform(play, unit, Move(Maneuver.MARCH, steps))
    return bool(steps)


def take(play: Play, sight: Board, unit: TacticalUnit, way: Way) -> bool:
    """March to a way and start through it. Say whether the unit could get anywhere."""
    moving = go(play, sight, unit, way.post)
    if unit.card != way.post or not unit.fights or not play.actions(unit):
        return moving
    if way.kind is Kind.GAP:
        _enter(play, sight, unit, way)
    elif way.kind is Kind.GATE:
        places = (card for card in beyond(unit, way).nudged() if sight.fits(unit, card))
        if play.fresh(unit) and (past := next(places, None)):
            passage.cross(play, unit, past)
    elif way.wall.side_of(unit.card.at) == OUTSIDE:
        climbing.scale(play, sight, unit, way.wall)
    elif top := climbing.free_post(sight, unit, way.wall, way.file, ON):
        climbing.mount(play, unit, top)
    return True


def _enter(play: Play, sight: Board, unit: TacticalUnit, way: Way) -> None:
    """File through a narrow gap or fight its holder, or march through a wide one."""
    if not (gap := passage.gap(sight, unit)):
        march.perform(play, unit, Move(Maneuver.MARCH, [Step.FORWARD] * (DEPTH + unit.card.depth)))
        return
    at = way.wall.square(way.file)
    if gap.holder:
        unit.pressing = at
        play.reveal(unit)
    elif play.fresh(unit):
        climbing.park(play, unit)
        if passage.cross(play, unit, gap.beyond):
            deed = unit.does(f"pour through the gap at {at}!")
            play.report.add(Weight.NEWS, deed, unit)
