"""Before the battle: scouting, and the four named ways to draw up an army."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, product

from bot.core.checks import Modifier
from bot.core.errors import Refusal
from bot.core.grid import Square
from bot.core.orders import Order
from bot.core.report import Weight
from bot.core.viewer import Viewer
from bot.rules.squares.deployment import FRONT_LINE, Quartermaster
from bot.rules.tactical import leaders, orders
from bot.rules.tactical.board import Board
from bot.rules.tactical.contests import TacticalRequest, contest
from bot.rules.tactical.deployment import deployment
from bot.rules.tactical.formations import Formation
from bot.rules.tactical.units import TacticalForces, TacticalUnit

Slot = tuple[float, int]
"""A card's place: so many cards to the right of the middle, and so many ranks back."""
Layout = list[tuple[TacticalUnit, Slot]]

FILE, RANK = 7, 4
AS_IT_STANDS = "as it stands"
_SEARCH = sorted(product(range(-8, 9), repeat=2), key=lambda by: by[0] ** 2 + by[1] ** 2)


def scout(request: TacticalRequest) -> None:
    forces, board = request.forces, Board(request.forces)
    if any(side.terms.scouting is not None for side in forces.sides):
        raise Refusal("The scouts have already reported. /battle undo takes that back.")
    ratings = {
        side.name: [Modifier(leaders.general(board, side.name).rating, "Leadership")]
        for side in forces.sides
    }
    order = list(reversed(contest(request, "scouts", ratings, ties=False)))
    for place, side in enumerate(order):
        forces.terms(side).scouting, forces.terms(side).deployed = place, False
    request.report.add(Weight.NEWS, f"{order[-1]} outscouts the enemy. {order[0]} deploys first.")


def _take_turn(forces: TacticalForces, side: str) -> None:
    """After scouting, a side deploys once those below it have, and not after those above it."""
    place = forces.terms(side).scouting
    for other in forces.sides:
        if place is None or other.terms.scouting is None:
            continue
        if other.terms.scouting < place and not other.terms.deployed:
            raise Refusal(f"{other.name} lost the scouting, so it deploys before {side}.")
        if other.terms.scouting > place and other.terms.deployed:
            raise Refusal(f"{other.name} has answered the deployment of {side}, which now stands.")


def _outward(step: int = 1, start: float = 0) -> Iterator[float]:
    """Give files from the middle out: 0, 1, -1, 2, -2."""
    for away in count(start, step):
        yield from (away, -away) if away else (0,)


def _weight(unit: TacticalUnit) -> int:
    return unit.max_strength * unit.ac


def _shoots(unit: TacticalUnit) -> bool:
    casts = any(unit.alone or not slot.leader for slot in unit.magic.slots)
    return casts or any("thrown" not in arm.traits for arm in unit.missiles)


def _rank(units: Sequence[TacticalUnit], files: Iterator[float], rank: int) -> Layout:
    return [(unit, (file, rank)) for unit, file in zip(units, files, strict=False)]


def _triple_line(army: list[TacticalUnit]) -> Layout:
    """Skirmishers, then three staggered lines with gaps to fall back through, and horse outside."""
    skirmishers = [unit for unit in army if _shoots(unit)]
    horse = [unit for unit in army if unit.mounted and not _shoots(unit)]
    foot = [unit for unit in army if not unit.mounted and not _shoots(unit)]
    layout = _rank(skirmishers, _outward(), 0)
    for line in range(3):
        layout += _rank(foot[line::3], _outward(2, line % 2), line + bool(skirmishers))
    widest = max((abs(file) for _, (file, _) in layout), default=-1)
    return layout + _rank(horse, _outward(start=widest + 1), bool(skirmishers))


def _strong_center(army: list[TacticalUnit]) -> Layout:
    """The heaviest leads in the middle, with a third of the army close behind it."""
    reserve = army[1 : 1 + len(army) // 3]
    line = army[:1] + army[1 + len(reserve) :]
    return _rank(line, _outward(), 0) + _rank(reserve, _outward(), 1)


def _strong_wing(way: int) -> Callable[[list[TacticalUnit]], Layout]:
    def layout(army: list[TacticalUnit]) -> Layout:
        deep = min(4, max(2, len(army) // 3 + 1))
        wide = max(1, len(army) // (2 * deep))
        wing, rest = army[: deep * wide], army[deep * wide :]
        end = (wide + len(rest) - 1) / 2
        return [(u, (way * (end - i % wide), i // wide)) for i, u in enumerate(wing)] + [
            (unit, (way * (end - wide - i), 0)) for i, unit in enumerate(rest)
        ]

    return layout


def _weak_center(army: list[TacticalUnit]) -> Layout:
    """The lightest stand one deep in the middle, between wings that are two deep."""
    thin = max(1, len(army) // 5) | 1
    wings, bait = army[:-thin], army[-thin:]
    files = [file for file, _ in zip(_outward(start=thin // 2 + 1), wings, strict=False)]
    return _rank(bait, _outward(), 0) + [
        (unit, (files[i // 4 * 2 + i % 2], i // 2 % 2)) for i, unit in enumerate(wings)
    ]


DEPLOYMENTS = {
    "triple line": _triple_line,
    "strong center": _strong_center,
    "strong left": _strong_wing(-1),
    "strong right": _strong_wing(1),
    "weak center": _weak_center,
}


def deploy(request: TacticalRequest) -> None:
    """Draw up a side's visible units. Hidden ones stay where they lie."""
    forces, side = request.forces, request.side
    _take_turn(forces, side)
    forces.terms(side).deployed = True
    army = [unit for unit in request.units if unit.present and not unit.lurking]
    if army and request.value != AS_IT_STANDS:
        army.sort(key=lambda unit: (_shoots(unit), -_weight(unit)))
        plan = DEPLOYMENTS[request.value]
        _draw_up(request, side, plan(army))
        for unit in army:
            if unit.formation is Formation.WEDGE:
                unit.form(unit.usual_formation)
        if plan is _strong_center and not orders.obstacle(forces, army[0], Order(do="form wedge")):
            army[0].form(Formation.WEDGE)
    request.report.add(Weight.NEWS, f"{side} deploys{'' if forces.fog else f': {request.value}'}.")


def _stumble(request: TacticalRequest, unit: TacticalUnit) -> list[TacticalUnit]:
    """Reveal and list the hidden enemies on whom a unit has just been set down."""
    forces, cells = request.forces, set(unit.card.cells)
    lurking = (e for e in forces.units if e.hidden and e.present and e.side != unit.side)
    found = [enemy for enemy in lurking if not cells.isdisjoint(enemy.card.cells)]
    for enemy in found:
        forces.reveal(enemy)
        request.report.add(Weight.NEWS, enemy.does(f"are revealed at {enemy.card.at}!"))
    return found


def _draw_up(request: TacticalRequest, side: str, layout: Layout) -> None:
    board = Board(request.forces.seen_by(Viewer(side)))
    for unit, _ in layout:
        board.lift(unit.card)
    facing, ground = board.forces.edge(side).turned(4), board.ground
    ahead, right = facing.step, facing.turned(2).step
    half = (ground.width if ahead[0] else ground.height) // 2
    ranks = max(rank for _, (_, rank) in layout)
    setback = max(3, min(FRONT_LINE, half - 2 - ranks * RANK))
    quartermaster = Quartermaster(board)
    for unit, (file, rank) in layout:
        x, y = (
            round(middle + file * FILE * across - (setback + rank * RANK) * along)
            for middle, across, along in zip(
                ((ground.width - 1) / 2, (ground.height - 1) / 2), right, ahead, strict=True
            )
        )
        card = unit.card.turned_to(facing)
        near = (card._replace(x=x + east, y=y + south) for east, south in _SEARCH)
        free = (each for each in near if board.fits(unit, each) and _is_home(board, side, each.at))
        while True:
            quartermaster.place(unit, next((each.at for each in free), None), facing)
            if not (found := _stumble(request, unit)):
                break
            board.lift(unit.card)
            for enemy in found:
                board.put(enemy)
        unit.marks.path = []


def _is_home(board: Board, side: str, square: Square) -> bool:
    east, south = board.forces.edge(side).step
    width, height = board.ground.width, board.ground.height
    return (square.x + 0.5 - width / 2) * east + (square.y + 0.5 - height / 2) * south >= 2


def post(request: TacticalRequest) -> None:
    """Let a player set one of their own units down by hand."""
    forces, (unit,) = request.forces, request.units
    _take_turn(forces, unit.side)
    square = forces.field.locate(request.value)
    if not _is_home(Board(forces), unit.side, square):
        edge = forces.edge(unit.side)
        raise Refusal(f"{square} is too far forward. {unit.side} deploys in the {edge} half.")
    card = unit.card
    deployment.place(forces.seen_by(Viewer(unit.side)), unit, square, None)
    if _stumble(request, unit):
        unit.card = card
        request.report.add(Weight.NEWS, unit.does(f"stay at {card.at}."), unit)
    else:
        request.report.add(Weight.NEWS, unit.does(f"form up at {square}."), unit)
