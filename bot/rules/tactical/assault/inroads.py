"""The whole way to an enemy, over, through and along any walls, or the certainty of none.

The captain's usual ways look at one wall and trust that the rest will follow. This search is slower
and trusts nothing: it floods each stretch of ground or battlements, and tries every way out of it.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache
from heapq import heappop, heappush
from itertools import count, product
from math import ceil
from typing import NamedTuple

from bot.core.battlefield import SIDE_LIMIT
from bot.core.cards import Card
from bot.core.grid import distance
from bot.rules.fortifications.walls import DEPTH
from bot.rules.squares.paths import Survey
from bot.rules.squares.steps import Step
from bot.rules.tactical import passage
from bot.rules.tactical.assault import breaching, climbing, levels, ways
from bot.rules.tactical.assault.walls import INSIDE, ON, OUTSIDE, Rampart, Section
from bot.rules.tactical.board import Board
from bot.rules.tactical.units import TacticalUnit

ROUND = 6
"""What a round's work at a wall is reckoned at, in squares of marching."""
LONGEST_TOIL = 60
"""The most blows that are spent on a section of wall. A gate gets as many as it needs."""


class Deed(Enum):
    FIGHT = auto()
    TURN = auto()
    """A turn that fits only by shifting the card, which a flood does not try."""
    CROSS = auto()
    CLIMB = auto()
    GO_IN = auto()
    GO_OUT = auto()
    """These two are down from the battlements."""
    BATTER = auto()


class Stage(NamedTuple):
    """A place to march to, and what to do there."""

    post: Card
    deed: Deed
    section: Section | None = None
    turn: Step | None = None


class Inroad(NamedTuple):
    """The first stage of a way, with the steps to its post, and the enemy at the end of it."""

    steps: list[Step]
    stage: Stage
    foe: TacticalUnit


class Search:
    """One unit's, among the units given as standing in its way."""

    def __init__(self, board: Board, unit: TacticalUnit, others: Sequence[TacticalUnit]) -> None:
        self._unit, self._known = unit, board
        self._board = Board(board.forces.model_copy(update={"units": list(others)}))
        self._walls = () if unit.flying else board.forces.walls
        self._surveys: list[Survey] = []

    def covers(self, card: Card) -> bool:
        """Say whether a place has been searched from."""
        return any(survey.leads_to(card) for survey in self._surveys)

    @property
    def cut_short(self) -> bool:
        """Say whether some ground was too far off to be searched."""
        return any(survey.cut_short for survey in self._surveys)

    def find(self, foes: Sequence[TacticalUnit]) -> Inroad | None:
        wanted, serial = {foe.name for foe in foes}, count()
        queue: list[tuple[int, int, int, Stage, Stage]] = []

        @cache
        def rest(card: Card) -> int:
            return min(distance(card[:2], foe.card[:2]) for foe in foes)

        def spread(card: Card, so_far: int, first: Stage | None) -> None:
            for cost, stage in self._stages(card):
                hope = so_far + cost + (0 if stage.deed is Deed.FIGHT else rest(stage.post))
                heappush(queue, (hope, next(serial), so_far + cost, stage, first or stage))

        self._surveys = []
        if foes:
            spread(self._unit.card, 0, None)
        while queue:
            _, _, cost, stage, first = heappop(queue)
            met, landing = self._outcome(stage)
            if foe := next((each for each in met if each.name in wanted), None):
                start = self._surveys[0]
                return Inroad(start.route(start.on([first.post]), foe.card.at) or [], first, foe)
            if landing and not met and not self.covers(landing):
                spread(landing, cost, first)
        return None

    def _at(self, card: Card, storming: bool = False) -> TacticalUnit:
        return self._unit.model_copy(update={"card": card, "storming": storming})

    def _stages(self, card: Card) -> Iterator[tuple[int, Stage]]:
        """Give all that could be done from the places that a march leads to, and the cost."""
        unit = self._at(card)
        survey = Survey(self._board, unit, horizon=SIDE_LIMIT)
        # An enemy on another level stops nobody, and one on the same level ends the search.
        fronting = survey.halts
        survey.take_wing()
        self._surveys.append(survey)
        if card == self._unit.card:
            yield from ((ROUND, Stage(card, Deed.TURN, turn=step)) for step in Step if step.turn)
        if levels.perch(self._walls, unit):
            for time, post in survey.places(survey.free):
                yield time, Stage(post, Deed.FIGHT)
                yield from ((time + ROUND, Stage(post, d)) for d in (Deed.GO_IN, Deed.GO_OUT))
            return
        yield from ((time, Stage(post, Deed.FIGHT)) for time, post in survey.places(fronting))
        for wall, side in product(self._walls, (OUTSIDE, INSIDE)):
            yield from self._along(survey, wall, side)

    def _along(self, survey: Survey, wall: Rampart, side: int) -> Iterator[tuple[int, Stage]]:
        """Give what could be done at one face of a wall."""
        card = self._unit.card
        toils: dict[tuple[int, bool], int] = {}
        first, (east, south) = wall.post(card, 0, side), (1, 0) if wall.across else (0, 1)
        abreast, files = wall.files(first), range(-card.width, len(wall.hp) + card.width)
        posts = {first.shifted(east * file, south * file): file for file in files}
        for time, post in survey.places(survey.on(posts)):
            middle = posts[post]
            faced = [middle + each for each in abreast if wall.spans(middle + each)]
            if gaps := [file for file in faced if not wall.hp[file]]:
                yield time + ROUND, Stage(post, Deed.CROSS, Section(wall, gaps[0]))
            if not self._unit.mounted and wall.spans(middle) and any(map(wall.walkable, faced)):
                yield time + ways.CLIMBING, Stage(post, Deed.CLIMB, Section(wall, middle))
            for file in faced:
                gate = wall.gate_at(file)
                section = Section(wall, file if gate is None else gate)
                if (kind := (section.hp, section.gate)) not in toils:
                    toils[kind] = self._toil(section)
                if toils[kind]:
                    yield time + ROUND * toils[kind], Stage(post, Deed.BATTER, section)

    def _toil(self, section: Section) -> int:
        """Count the blows that would bring a section down, or give 0 if that is not to be tried."""
        harm = breaching.harm(self._known, self._unit, section)
        blows = ceil(section.hp / harm) if harm else 0
        return blows if section.gate or blows <= LONGEST_TOIL else 0

    def _outcome(self, stage: Stage) -> tuple[Sequence[TacticalUnit], Card | None]:
        """Say whom a stage would bring the unit to blows with, or else where it would put it."""
        board, post = self._board, stage.post
        unit = self._at(post, storming=stage.deed is Deed.CLIMB)
        if stage.turn:
            turns = stage.turn.taken(post).nudged()
            return (), next((card for card in turns if board.fits(unit, card)), None)
        if stage.deed is Deed.FIGHT:
            return board.ahead(unit), None
        if not stage.section:
            wall = levels.perch(self._walls, unit)
            side = INSIDE if stage.deed is Deed.GO_IN else OUTSIDE
            return (), climbing.foot(board, unit, wall, side) if wall else None
        if stage.deed is Deed.CROSS:
            gap = passage.gap(board, unit)
            return ([gap.holder] if gap and gap.holder else ()), gap.beyond if gap else None
        if stage.deed is Deed.BATTER:
            return self._behind(unit, stage.section)
        wall, file = stage.section
        if wall.side_of(post.at) == INSIDE:
            return (), climbing.free_post(board, unit, wall, file, ON)
        return board.ahead(unit), climbing.summit(board, unit, wall)

    def _behind(
        self, unit: TacticalUnit, section: Section
    ) -> tuple[Sequence[TacticalUnit], Card | None]:
        """Say who would fall with a section or hold its breach, and where the breach would lead."""
        board, (east, south) = self._board, unit.card.facing.step
        reach = range(DEPTH + unit.card.depth, passage.LONGEST_GAP + unit.card.depth)
        places = (unit.card.shifted(east * each, south * each) for each in reach)
        past = next((p for p in places if passage.BARRIERS.isdisjoint(board.ground.under(p))), None)
        return board.others(unit, [*section.cells, *(past.cells if past else ())]), past
