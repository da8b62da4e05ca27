"""Marching, charging, disengaging and turning to face. `trace` alone says what is legal."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import Any, Generic, NamedTuple

from bot.core.cards import Card
from bot.rules.squares.board import CardBoard
from bot.rules.squares.units import CardUnit, U

SHORTEST_CHARGE = 2


class Step(Enum):
    """A square of movement or a turn. Angles are in eighths, clockwise from the card's facing."""

    FORWARD = (0, 0, 1)
    VEER_LEFT = (-1, 0, 1)
    VEER_RIGHT = (1, 0, 1)
    SIDESTEP_LEFT = (-2, 0, 2)
    SIDESTEP_RIGHT = (2, 0, 2)
    BACK = (4, 0, 3)
    WHEEL_LEFT = (0, -1, 0.5)
    WHEEL_RIGHT = (0, 1, 0.5)
    FACE_LEFT = (0, -2, 1)
    FACE_RIGHT = (0, 2, 1)
    ABOUT_FACE = (0, 4, 1)

    def __init__(self, heading: int, turn: int, pace: float) -> None:
        self.heading = heading
        self.turn = turn
        self.pace = pace
        """What a square costs, or for a turn the share of the unit's speed that it takes."""
        self.drilled = bool(turn) or pace > 1

    def taken(self, card: Card) -> Card:
        return _after(card, self.heading, self.turn)


@lru_cache(maxsize=4096)
def _after(card: Card, heading: int, turn: int) -> Card:
    if turn:
        return card.turned_to(card.facing.turned(turn))
    return card.shifted(*card.facing.turned(heading).step)


class Maneuver(Enum):
    MARCH = auto()
    CHARGE = auto()
    DISENGAGE = auto()
    TURN_TO_FACE = auto()


class Move(NamedTuple):
    maneuver: Maneuver
    steps: Sequence[Step]
    run_up: int = 0
    """How many of the last steps a second move action leaves for the next round."""


class Leg(NamedTuple, Generic[U]):
    """As much of a move as one action allows: the card after each step."""

    cards: Sequence[Card] = ()
    blockers: Sequence[U] = ()


def walk(card: Card, steps: Iterable[Step]) -> Iterator[Card]:
    """Give the card after each step, whatever is in the way."""
    for step in steps:
        card = step.taken(card)
        yield card


def charge_range(unit: CardUnit) -> int:
    return unit.pace * (1 if unit.single_action else 2)


def trace(board: CardBoard[Any, U], unit: U, move: Move) -> Leg[U]:
    """Follow a move for one action, or for a whole charge. The leg is empty if it is illegal."""
    held = board.opponents(unit)
    if not move.steps or bool(held) != (move.maneuver not in (Maneuver.MARCH, Maneuver.CHARGE)):
        return Leg()
    if move.maneuver is Maneuver.TURN_TO_FACE:
        return _turn_to_face(board, unit, move.steps[0], held)
    if not unit.pace or (held and board.pinned(unit)):
        return Leg()
    leg = _advance(board, unit, move, held)
    if move.maneuver is Maneuver.CHARGE:
        run = move.steps[: len(leg.cards)]
        straight = len(run) >= SHORTEST_CHARGE and len(set(run)) == 1 and not run[0].drilled
        allowed = straight and board.may_charge(unit)
        return leg if allowed and board.ahead(unit, leg.cards[-1]) else Leg()
    if move.maneuver is Maneuver.DISENGAGE and leg.cards:
        still = {enemy.name for enemy in board.opponents(unit, leg.cards[-1])}
        return leg if still.isdisjoint(enemy.name for enemy in held) else Leg()
    return leg


def _advance(board: CardBoard[Any, U], unit: U, move: Move, held: list[U]) -> Leg[U]:
    charging = move.maneuver is Maneuver.CHARGE
    allowance: float = charge_range(unit) if charging else unit.pace
    leaving = {enemy.name for enemy in held}
    card, diagonals, ground = unit.card, 0, board.footing(unit)
    cards: list[Card] = []
    landing, blockers = 0, []
    for step in move.steps:
        card = step.taken(card)
        if step.turn:
            card = next((each for each in card.nudged() if board.fits(unit, each)), card)
        footing = ground.cost(card)
        if footing is None or (charging and footing > 1):
            break
        if not step.turn:
            diagonal = (card.facing.eighths + step.heading) % 2
            diagonals += diagonal
            allowance -= step.pace * footing * (2 if diagonal and diagonals % 2 == 0 else 1)
        elif not card.miniature and not (held and step is Step.ABOUT_FACE and not cards):
            allowance -= step.pace * unit.pace
        if allowance < 0 and cards:
            break
        blockers = board.others(unit, card.cells)
        if blockers and not unit.flying:
            break
        cards.append(card)
        if blockers:
            continue
        landing = len(cards)
        # A flier passes over whatever it is not charging.
        caught = board.opponents(unit, card) if charging or not unit.flying else ()
        if any(enemy.name not in leaving for enemy in caught):
            break
    return Leg(cards[:landing], blockers)


def _turn_to_face(board: CardBoard[Any, U], unit: U, step: Step, held: list[U]) -> Leg[U]:
    if not step.turn or not unit.pace or any(enemy.fights for enemy in board.ahead(unit)):
        return Leg()
    card = _squared(board, unit, [step.taken(unit.card)], held[0])
    return Leg([card] if card else [])


def _squared(board: CardBoard[Any, U], unit: U, turns: list[Card], enemy: U) -> Card | None:
    """Shift one of these cards as little as will bring a fair share of its front to bear."""
    enough = min(unit.card.width, enemy.card.depth)
    best, most = None, 0
    for shifts in zip(*(card.nudged() for card in turns), strict=True):
        for card in shifts:
            frontage = card.frontage(enemy.card)
            if frontage > most and board.fits(unit, card):
                best, most = card, frontage
        if most >= enough:
            break
    return best


def square_up(board: CardBoard[Any, U], unit: U, card: Card) -> Card:
    """Dress a card that has met an enemy at an angle, or only with a corner."""
    met = board.ahead(unit, card)
    if not met or card.miniature:
        return card
    enemy = max(met, key=lambda each: card.frontage(each.card))
    askew = (card.facing.eighths - enemy.card.facing.eighths) % 2 and not enemy.card.miniature
    if not askew and sum(card.frontage(each.card) for each in met) > 1:
        return card
    turns = [card.turned_to(card.facing.turned(by)) for by in ((-1, 1) if askew else (0,))]
    turns.sort(key=lambda turn: -turn.bearing(enemy.card.at)[0])
    return _squared(board, unit, turns, enemy) or card
