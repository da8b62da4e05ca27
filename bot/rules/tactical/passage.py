"""Getting past what a card cannot march through: a friend's ranks, or a narrow gap."""

from collections.abc import Iterator
from math import hypot
from typing import NamedTuple

from bot.core.battlefield import Terrain
from bot.core.cards import Card, cell
from bot.core.grid import Facing
from bot.core.report import Weight
from bot.rules.squares.steps import Leg
from bot.rules.tactical import leaders, march
from bot.rules.tactical.board import Board
from bot.rules.tactical.formations import LARGEST_UNDRILLED
from bot.rules.tactical.play import ACTIONS, Play
from bot.rules.tactical.units import TacticalUnit
from bot.rules.tactical.verbs import GAP, PASS, under

LONGEST_GAP = 8
BARRIERS = frozenset({Terrain.CRAG, Terrain.WATER})


class Passage(NamedTuple):
    mouth: Card
    """Where the unit stands just before it."""
    beyond: Card
    holder: TacticalUnit | None = None
    """The enemy that blocks it."""


def _slide(card: Card, way: Facing, squares: int) -> Iterator[Card]:
    east, south = way.step
    return (card.shifted(east * each, south * each) for each in range(1, squares + 1))


def through(board: Board, unit: TacticalUnit, friend: TacticalUnit) -> Passage | None:
    """Find a straight way through a friend, and no other unit, that starts within one move."""
    east, south = friend.card.x - unit.card.x, friend.card.y - unit.card.y
    length = unit.pace + unit.card.width + friend.card.width + 1

    def directness(way: Facing) -> float:
        return (way.step[0] * east + way.step[1] * south) / hypot(*way.step)

    for way in sorted(Facing, key=directness, reverse=True)[:3]:
        mouth, inside = unit.card, False
        for squares, card in enumerate(_slide(unit.card, way, length)):
            met = {other.name for other in board.others(unit, card.cells)}
            if board.footing(unit).cost(card) is None or met - {friend.name}:
                break
            if met:
                inside = True
            elif inside:
                return Passage(mouth, card)
            elif squares >= unit.pace:
                break
            else:
                mouth = card
    return None


def unwilling(board: Board, host: TacticalUnit) -> str | None:
    """Say why a unit with room in its ranks cannot let a friend through."""
    if host.routing or board.opponents(host):
        return f"{host} is {'routing' if host.routing else 'locked in melee'}"
    unable = host.mob or host.helpless or board.wading(host)
    if unable and host.count > LARGEST_UNDRILLED:
        return f"{host} is in no state to open its ranks"
    return None


def _opens_ranks(play: Play, host: TacticalUnit, unit: TacticalUnit) -> bool:
    if host.count <= LARGEST_UNDRILLED:
        return True
    play.spent[host.name] += 1
    check = leaders.discipline_check(play.board, host)
    return play.passes(check, f"{host} try to let {unit} through", host, unit)


def go(play: Play, unit: TacticalUnit, card: Card) -> bool:
    """Spend the rest of the round on getting to a place, unless someone was hiding there."""
    play.spent[unit.name] = ACTIONS
    lurkers = play.board.others(unit, card.cells)
    march.arrive(play, unit, Leg([] if lurkers else [card], lurkers))
    return not lurkers


def pass_through(play: Play, unit: TacticalUnit, host: TacticalUnit, way: Passage) -> bool:
    if _opens_ranks(play, host, unit):
        return go(play, unit, way.beyond)
    if go(play, unit, way.mouth) and unit.present:
        play.reveal(unit)
        unit.tangled, host.tangled = host.number, unit.number
        play.report.add(Weight.TURNING, unit.does(f"are tangled up in the ranks of {host}."))
    return False


def _passing(unit: TacticalUnit, host: TacticalUnit) -> bool:
    return bool(unit.order and unit.order.do == PASS.name and unit.order.unit == host.number)


def untangle(play: Play, sight: Board, side: str) -> Iterator[TacticalUnit]:
    """Have each tangled pair try again, and give the units that get through at last."""
    tried = set()
    for unit in play.board.army(side):
        if not unit.tangled or unit.name in tried:
            continue
        host = play.board.numbered.get(unit.tangled)
        if not host or host.tangled != unit.number or not unit.card.within(1, host.card):
            unit.tangled = None
            continue
        if _passing(host, unit) and not _passing(unit, host):
            continue
        tried.add(host.name)
        if _opens_ranks(play, host, unit):
            unit.tangled = host.tangled = None
            play.report.add(Weight.NEWS, f"{unit} and {host} sort out their ranks.")
            way = through(sight, unit, host) if _passing(unit, host) and unit.pace else None
            if way and go(play, unit, way.beyond):
                yield unit


def gap(board: Board, unit: TacticalUnit) -> Passage | None:
    """Find a gap straight ahead: ground too narrow for the card, with one clear file through it."""
    ground, card = board.footing(unit), unit.card

    def clear(place: Card) -> bool:
        return BARRIERS.isdisjoint(ground.under(place))

    near = enumerate(_slide(card, card.facing, unit.pace + 1), 1)
    if not (start := next((i for i, place in near if not clear(place)), None)):
        return None
    places = [card, *_slide(card, card.facing, unit.pace + LONGEST_GAP + card.depth)]
    end = next((i for i in range(start, len(places)) if clear(places[i])), None)
    if not end or any(board.others(unit, p.cells) for p in places[:start]):
        return None
    for x, y in card.shape.front_rank:
        file = [cell(place.x + x, place.y + y) for place in places[start : end + 1]]
        if BARRIERS.isdisjoint(ground.letters[each] for each in file):
            met = board.others(unit, [*file, *places[end].cells])
            if not met or met[0].side != unit.side:
                return Passage(places[start - 1], places[end], met[0] if met else None)
    return None


def cross(play: Play, unit: TacticalUnit, beyond: Card) -> bool:
    """File through a narrow way, and come out in open order."""
    if (through := go(play, unit, beyond)) and not unit.card.miniature:
        unit.scatter()
    return through


def contested(board: Board) -> dict[str, TacticalUnit]:
    """Pair the units that fight across a gap: each that would cross, and whoever faces it there."""
    foes = {}
    for unit in board.forces.units:
        way = gap(board, unit) if unit.pressing or under(unit) == GAP.name else None
        if way and way.holder and way.mouth == unit.card and not way.holder.hidden:
            foes[unit.name] = way.holder
            if way.holder.card.miniature or way.holder.card.bearing(unit.card.at)[0] > 0:
                foes.setdefault(way.holder.name, unit)
    return foes
