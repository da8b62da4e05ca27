"""Where a card could go and shoot next round, found by trying moves by the real rules."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import product, takewhile
from math import ceil
from typing import Any

from bot.core.cards import Card
from bot.core.grid import Facing, Square, distance
from bot.core.scene import Reach
from bot.rules.squares import magic, repertoire
from bot.rules.squares.board import CardBoard
from bot.rules.squares.steps import Maneuver, Move, Step, charge_range, trace, walk
from bot.rules.squares.units import U

_AHEAD = (Step.FORWARD, Step.VEER_LEFT, Step.VEER_RIGHT)
_STRAIGHT = tuple(step for step in Step if not step.turn)
_TURNS = tuple(step for step in Step if step.turn)


def _runs(pace: int) -> Iterator[list[Step]]:
    """Perhaps a turn, and then one kind of step as far as it goes."""
    yield from ([step] * pace for step in _STRAIGHT)
    yield from ([turn, *[step] * pace] for turn, step in product(_TURNS, _AHEAD))


def _dog_legs(pace: int) -> Iterator[list[Step]]:
    """Some steps of one kind, and then a run of another. A fast unit tries only some bends."""
    for step in _STRAIGHT:
        for count in range(1, ceil(pace / step.pace), 1 + pace // 8):
            yield from ([*[step] * count, *run] for run in _runs(pace) if run[0] is not step)


def covered(cards: Iterable[Card]) -> frozenset[Square]:
    spots = {(card.x + x, card.y + y) for card in set(cards) for x, y in card.shape.squares}
    return frozenset(map(Square._make, spots))


def _action(
    board: CardBoard[Any, U], walker: U, start: Card, tries: Iterable[list[Step]]
) -> Iterator[list[Card]]:
    """Give the places along each run that one action allows."""
    walker.card = start
    maneuver = Maneuver.DISENGAGE if board.opponents(walker) else Maneuver.MARCH
    for steps in tries:
        if cards := trace(board, walker, Move(maneuver, steps)).cards:
            # A flier's leg includes the places where it passes over others.
            yield [card for card in cards if not walker.flying or board.fits(walker, card)]


def _charges(board: CardBoard[Any, U], unit: U) -> tuple[list[Card], list[U]]:
    """Give the lanes that end at an enemy, with those enemies, or else the clear run ahead."""
    most = charge_range(unit)
    legs = (trace(board, unit, Move(Maneuver.CHARGE, [step] * most)).cards for step in _AHEAD)
    if lanes := [leg for leg in legs if leg]:
        struck = [enemy for lane in lanes for enemy in board.ahead(unit, lane[-1])]
        return [card for lane in lanes for card in lane], struck
    if board.opponents(unit) or not board.may_charge(unit):
        return [], []

    def clear(card: Card) -> bool:
        open_ground = board.footing(unit).cost(card) == 1 and board.fits(unit, card)
        near = distance(unit.card.at, card.at) <= most
        return open_ground and near and not board.opponents(unit, card)

    return list(takewhile(clear, walk(unit.card, [Step.FORWARD] * most))), []


def _moves(board: CardBoard[Any, U], unit: U) -> Reach:
    """Find a unit's moves and charges. It must not be on the board, for it is walked across it."""
    walker = unit.model_copy()
    runs = list(_runs(unit.pace))
    first = list(_action(board, walker, unit.card, runs))
    ends = () if unit.single_action else {run[-1] for run in first}
    second = [
        run
        for end in ends
        if not board.opponents(unit, end)
        for run in _action(board, walker, end, runs)
    ]
    lanes, struck = _charges(board, unit)
    bent = _action(board, walker, unit.card, _dog_legs(unit.pace))
    near = covered(card for run in (*first, *bent) for card in run)
    return Reach(
        move=frozenset() if unit.single_action else near,
        march=near | covered(card for run in second for card in run),
        charge=covered(lanes),
        targets=frozenset(enemy.number for enemy in struck if enemy.number),
    )


def field_of_fire(
    board: CardBoard[Any, U], unit: U, squares: int, hits: Callable[[U], bool]
) -> frozenset[Square]:
    """Find the squares within so many on which a lone soldier would be a target for `hits`."""
    (left, top, right, bottom), field = unit.card.box, board.forces.field
    columns = range(max(0, left - squares), min(field.width, right + squares + 1))
    rows = range(max(0, top - squares), min(field.height, bottom + squares + 1))
    mark = unit.model_copy(update={"name": "", "flying": False})

    def exposed(square: Square) -> bool:
        mark.card = Card(*square, Facing.NORTH, 1, 1)
        return hits(mark)

    return frozenset(filter(exposed, map(Square._make, product(columns, rows))))


def _with_spells(board: CardBoard[Any, U], unit: U, found: Reach) -> Reach:
    """Add the range of a unit's longest spell against enemies, and those who are within it."""
    left = (slot.prepared for slot in repertoire.slots(unit) if slot.left != 0)
    most = max((magic.reach(each) for each in left if not each.spell.friendly), default=0)
    if not most:
        return found

    def within(target: U) -> bool:
        return unit.card.within(most, target.card)

    spells = field_of_fire(board, unit, most, within)
    return replace(found, spells=spells, targets=found.targets | _exposed(board, unit, within))


def _exposed(board: CardBoard[Any, U], unit: U, hits: Callable[[U], bool]) -> set[int]:
    foes = (each for each in board.forces.units if each.present and each.side != unit.side)
    return {foe.number for foe in foes if foe.number and hits(foe)}


def without_missiles(board: CardBoard[Any, U], unit: U, touched: Iterable[U]) -> Reach:
    """Find a unit's moves, charges and spells. It can also strike the enemies that it touches."""
    found = _moves(type(board).around(board.forces, unit, without=True), unit)
    found = _with_spells(board, unit, found)
    return replace(found, targets=found.targets | {each.number for each in touched if each.number})


def with_missiles(
    board: CardBoard[Any, U], unit: U, found: Reach, near: int, far: int, hits: Callable[[U], bool]
) -> Reach:
    """Add a unit's short and longest range, and the enemies that it could shoot."""

    def close(target: U) -> bool:
        return unit.card.within(near, target.card) and hits(target)

    return replace(
        found,
        range=field_of_fire(board, unit, far, hits),
        short_range=field_of_fire(board, unit, near, close),
        targets=found.targets | _exposed(board, unit, hits),
    )
