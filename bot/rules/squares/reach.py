"""Where a card could go and shoot next round, found by trying moves by the real rules."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product, takewhile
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
_RUNS = (*(((), step) for step in _STRAIGHT), *product(((turn,) for turn in _TURNS), _AHEAD))
"""What is tried for one action: perhaps a turn, and then one kind of step as far as it goes."""


def covered(cards: Iterable[Card]) -> frozenset[Square]:
    spots = {(card.x + x, card.y + y) for card in set(cards) for x, y in card.shape.squares}
    return frozenset(map(Square._make, spots))


def _action(board: CardBoard[Any, U], walker: U, start: Card) -> Iterator[list[Card]]:
    """Give the places along each run that one action allows."""
    walker.card = start
    maneuver = Maneuver.DISENGAGE if board.opponents(walker) else Maneuver.MARCH
    for turn, step in _RUNS:
        if cards := trace(board, walker, Move(maneuver, [*turn, *[step] * walker.pace])).cards:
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


def _spells(board: CardBoard[Any, U], unit: U) -> tuple[frozenset[Square], list[U]]:
    """Give the range of its longest spell against enemies, and those within it."""
    left = (slot.prepared for slot in repertoire.slots(unit) if slot.left != 0)
    most = max((magic.reach(each) for each in left if not each.spell.friendly), default=0)
    if not most:
        return frozenset(), []

    def within(target: U) -> bool:
        return unit.card.within(most, target.card)

    foes = (each for each in board.forces.units if each.present and each.side != unit.side)
    return field_of_fire(board, unit, most, within), list(filter(within, foes))


def moves(board: CardBoard[Any, U], unit: U) -> Reach:
    """Find a unit's moves, charges and spell range. It must be off the board, to walk across it."""
    walker = unit.model_copy()
    first = list(_action(board, walker, unit.card))
    ends = () if unit.single_action else {run[-1] for run in first}
    second = [
        run for end in ends if not board.opponents(unit, end) for run in _action(board, walker, end)
    ]
    lanes, struck = _charges(board, unit)
    spells, exposed = _spells(board, unit)
    near = covered(card for run in first for card in run)
    return Reach(
        move=frozenset() if unit.single_action else near,
        march=near | covered(card for run in second for card in run),
        charge=covered(lanes),
        spells=spells,
        targets=frozenset(enemy.number for enemy in (*struck, *exposed) if enemy.number),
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
