"""Marching, charging, disengaging and turning to face. `trace` alone says what is legal."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.core.cards import Card
from bot.core.report import Weight
from bot.rules.tactical import combat, leaders, stakes
from bot.rules.tactical.board import Board
from bot.rules.tactical.play import Play
from bot.rules.tactical.units import TacticalUnit

SHORTEST_CHARGE = 2
LARGEST_UNDRILLED = 10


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
        if self.turn:
            return card.turned_to(card.facing.turned(self.turn))
        return card.shifted(*card.facing.turned(self.heading).step)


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


class Leg(NamedTuple):
    """As much of a move as one action allows: the card after each step."""

    cards: Sequence[Card] = ()
    blockers: Sequence[TacticalUnit] = ()


def walk(card: Card, steps: Iterable[Step]) -> Iterator[Card]:
    """Give the card after each step, whatever is in the way."""
    for step in steps:
        card = step.taken(card)
        yield card


def charge_range(unit: TacticalUnit) -> int:
    return unit.pace * (1 if unit.single_action else 2)


def pinned(board: Board, unit: TacticalUnit) -> str | None:
    """Say why a unit in melee may not disengage."""
    if unit.mob:
        return "a mob cannot be called out of a melee"
    return "in water it cannot disengage" if board.wading(unit) else None


def trace(board: Board, unit: TacticalUnit, move: Move) -> Leg:
    """Follow a move for one action, or for a whole charge. The leg is empty if it is illegal."""
    held = board.opponents(unit)
    if not move.steps or bool(held) != (move.maneuver not in (Maneuver.MARCH, Maneuver.CHARGE)):
        return Leg()
    if move.maneuver is Maneuver.TURN_TO_FACE:
        return _turn_to_face(board, unit, move.steps[0], held)
    if not unit.pace or (held and pinned(board, unit)):
        return Leg()
    leg = _advance(board, unit, move, held)
    if move.maneuver is Maneuver.CHARGE:
        run = move.steps[: len(leg.cards)]
        straight = len(run) >= SHORTEST_CHARGE and len(set(run)) == 1 and not run[0].drilled
        allowed = straight and board.formation(unit).drill.charges
        return leg if allowed and board.ahead(unit, leg.cards[-1]) else Leg()
    if move.maneuver is Maneuver.DISENGAGE and leg.cards:
        still = {enemy.name for enemy in board.opponents(unit, leg.cards[-1])}
        return leg if still.isdisjoint(enemy.name for enemy in held) else Leg()
    return leg


def _advance(board: Board, unit: TacticalUnit, move: Move, held: list[TacticalUnit]) -> Leg:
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


def _turn_to_face(board: Board, unit: TacticalUnit, step: Step, held: list[TacticalUnit]) -> Leg:
    if not step.turn or not unit.pace or any(enemy.fights for enemy in board.ahead(unit)):
        return Leg()
    card = _squared(board, unit, [step.taken(unit.card)], held[0])
    return Leg([card] if card else [])


def _squared(
    board: Board, unit: TacticalUnit, turns: list[Card], enemy: TacticalUnit
) -> Card | None:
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


def _square_up(board: Board, unit: TacticalUnit, card: Card) -> Card:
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


def _needs_check(unit: TacticalUnit, move: Move, leg: Leg) -> bool:
    if move.maneuver is Maneuver.DISENGAGE:
        return not (unit.charged and unit.has("Ride-by Attack"))
    if move.maneuver is Maneuver.TURN_TO_FACE:
        return not unit.mob
    exempt = unit.mob or unit.light_foot or unit.count <= LARGEST_UNDRILLED
    return not exempt and any(step.drilled for step in move.steps[: len(leg.cards)])


def arrive(play: Play, unit: TacticalUnit, leg: Leg, charging: bool = False) -> None:
    """End a leg, and face whatever waits there."""
    board, start = play.board, unit.card
    before = {enemy.name for enemy in board.contacts(unit)}
    if leg.cards:
        play.move(unit, _square_up(board, unit, leg.cards[-1]))
    for other in leg.blockers:
        if other.side != unit.side:
            play.reveal(other)
            play.reveal(unit)
    play.meet(unit)
    if charging:
        _strike_home(play, unit, start, leg)
    for enemy in board.contacts(unit) if unit.present else ():
        if enemy.name not in before:
            combat.receive(play, enemy, unit, charging)


def _strike_home(play: Play, unit: TacticalUnit, start: Card, leg: Leg) -> None:
    ground = play.board.footing(unit)
    target = max(play.board.ahead(unit), key=lambda enemy: unit.card.frontage(enemy.card))
    unit.charged = target.flying or ground.elevation(target.card) <= ground.elevation(start)
    unit.blunted, unit.marks.charged = False, True
    play.chargers.add(unit.name)
    deed = "swoop on" if unit.flying else "thunder into" if unit.mounted else "charge"
    play.report.add(Weight.NEWS, f"{unit} {deed if unit.charged else 'toil uphill at'} {target}!")
    stakes.impale(play, unit, [*leg.cards, unit.card], target)


def perform(play: Play, unit: TacticalUnit, move: Move) -> int:
    """Spend a unit's actions on a move, and count the steps that it has not taken.

    A failed check wastes one action, and it tries again.
    """
    if move.maneuver is Maneuver.CHARGE:
        if play.fresh(unit) and (leg := trace(play.board, unit, move)).cards:
            # The blow at the end of the charge is its last action.
            play.spent[unit.name] += play.actions(unit) - 1
            arrive(play, unit, leg, charging=True)
            return 0
        move = Move(Maneuver.MARCH, move.steps)
    while move.steps and unit.fights and play.actions(unit):
        leg = trace(play.board, unit, move)
        if not leg.cards:
            arrive(play, unit, leg)
            break
        play.spent[unit.name] += 1
        if _needs_check(unit, move, leg):
            attempt = unit.does(f"try to {move.maneuver.name.lower().replace('_', ' ')}")
            if not play.passes(leaders.discipline_check(play.board, unit), attempt, unit):
                continue
        unit.charged = False
        arrive(play, unit, leg)
        move = Move(Maneuver.MARCH, move.steps[len(leg.cards) : len(move.steps) - move.run_up])
    return len(move.steps)
