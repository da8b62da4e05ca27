"""Ways to get somewhere: straight if the lane is clear, and by search if it is not."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.core.battlefield import Terrain
from bot.core.cards import Card, Face
from bot.core.grid import Facing, Square
from bot.rules.squares.board import CardBoard
from bot.rules.squares.flood import LONGEST
from bot.rules.squares.paths import HORIZON, Survey
from bot.rules.squares.steps import Maneuver, Move, Step, charge_range, trace, walk
from bot.rules.squares.units import CardUnit, U

TURNS = {
    0: [],
    1: [Step.WHEEL_RIGHT],
    2: [Step.FACE_RIGHT],
    3: [Step.ABOUT_FACE, Step.WHEEL_LEFT],
    4: [Step.ABOUT_FACE],
    5: [Step.ABOUT_FACE, Step.WHEEL_RIGHT],
    6: [Step.FACE_LEFT],
    7: [Step.WHEEL_LEFT],
}
"""The steps that turn a card by so many eighths."""
FAR_GOAL = 8
"""How near is near enough, for a waypoint on the horizon."""


class Lane(NamedTuple):
    """The clear part of a straight way, and what ends it."""

    steps: list[Step]
    blockers: Sequence[CardUnit] = ()
    bad_ground: bool = False


def turn_toward(card: Card, aim: Square) -> list[Step]:
    """Turn only if marching forward and veering would not get there."""
    ahead, right = card.bearing(aim)
    return [] if abs(right) <= ahead else TURNS[Facing.toward(right, -ahead).eighths]


def beeline(card: Card, aim: Square) -> list[Step]:
    """Veer into line first, so that the last stretch is straight enough to charge."""
    turn = turn_toward(card, aim)
    *_, card = card, *walk(card, turn)
    ahead, right = card.bearing(aim)
    forward = (ahead - abs(right)) // (2 if card.facing.eighths % 2 else 1)
    veer = Step.VEER_RIGHT if right > 0 else Step.VEER_LEFT
    return (turn + [veer] * abs(right) + [Step.FORWARD] * forward)[:HORIZON]


def _harmful(board: CardBoard[Any, U], unit: U) -> set[int]:
    return {each for card in board.hazards(unit) for each in card.cells}


def lane(board: CardBoard[Any, U], unit: U, aim: Square) -> Lane:
    """Look down the straight way. Under orders, brushing the wrong enemy blocks it too."""
    steps = beeline(unit.card, aim)
    cards, order = list(walk(unit.card, steps)), unit.aimed
    harmful = _harmful(board, unit)

    def obstructed(index: int) -> Lane | None:
        kinds = board.footing(unit).under(cards[index])
        burns = harmful and not harmful.isdisjoint(cards[index].cells)
        if Terrain.CRAG in kinds or Terrain.WATER in kinds or burns:
            return Lane(steps[:index], bad_ground=True)
        blockers = board.others(unit, cards[index].cells)
        if order and not blockers:
            caught = board.opponents(unit, cards[index])
            blockers = [enemy for enemy in caught if enemy.number != order.unit]
        return Lane(steps[:index], blockers) if blockers else None

    # Places a card's depth apart cover nearly all the ground between them.
    for start in range(0, len(steps), unit.card.depth):
        stretch = range(start, min(start + unit.card.depth, len(steps)))
        if order or not start or obstructed(stretch[-1]):
            for found in filter(None, map(obstructed, stretch)):
                return found
    return Lane(steps)


def charge(
    board: CardBoard[Any, U], unit: U, targets: Sequence[U], flanking: bool = False
) -> Move | None:
    """Find a legal charge that meets one of these enemies with more than a corner."""
    near = [each for each in targets if unit.card.within(charge_range(unit) + 1, each.card)]
    for step in (Step.FORWARD, Step.VEER_LEFT, Step.VEER_RIGHT) if near else ():
        move = Move(Maneuver.CHARGE, [step] * charge_range(unit))
        run, harmful = trace(board, unit, move).cards, _harmful(board, unit)
        if not run or (harmful and any(harmful.intersection(card.cells) for card in run)):
            continue
        for card in (each.card for each in near):
            turned = not flanking or unit.flying or card.face_struck_by(run[-1]) is not Face.FRONT
            if turned and run[-1].frontage(card) >= min(2, card.width):
                return move
    return None


def _survey(board: CardBoard[Any, U], unit: U) -> Survey:
    survey = Survey(board, unit)
    if hazards := board.hazards(unit):
        survey.shun(hazards)
    if order := unit.aimed:
        enemies = (each for each in board.forces.units if each.side != unit.side and each.fights)
        survey.avoid(enemy.card for enemy in enemies if enemy.number != order.unit)
    return survey


def round_to_enemy(board: CardBoard[Any, U], unit: U, targets: Sequence[U]) -> list[Step] | None:
    """Search for the nearest free face of any of these enemies."""
    survey, aim = _survey(board, unit), targets[0].card.at
    if not survey.sees_whole(targets[0].card):
        return survey.route(survey.around(aim, FAR_GOAL), aim)
    return survey.route(survey.touching(each.card for each in targets), aim)


def round_to_flank(
    board: CardBoard[Any, U], unit: U, target: U, longest: int = LONGEST
) -> list[Step] | None:
    """Search for a way to an enemy's flank or rear that keeps clear of its front."""
    survey, aim = _survey(board, unit), target.card.at
    if not survey.sees_whole(target.card):
        return survey.route(survey.around(aim, FAR_GOAL), aim)
    if unit.flying:
        return survey.route(survey.touching([target.card]), aim)
    survey.avoid([target.card])
    return survey.route(survey.flanking(target.card), aim, longest)


def round_to_rear(board: CardBoard[Any, U], unit: U, target: U, longest: int) -> list[Step] | None:
    """Search for a way to an enemy's rear, where a unit faces the same way as it does."""
    survey, facing = _survey(board, unit), target.card.facing.eighths
    if not survey.sees_whole(target.card):
        return None
    survey.avoid([target.card])
    goal = [posts * (way == facing) for way, posts in enumerate(survey.touching([target.card]))]
    return survey.route(goal, target.card.at, longest)


def out_of_harm(board: CardBoard[Any, U], unit: U) -> list[Step]:
    """Leave any harmful spell that a unit stands in."""
    if _harmful(board, unit).isdisjoint(unit.card.cells):
        return []
    survey = Survey(board, unit)
    return survey.route(survey.shun(board.hazards(unit)), unit.card.at) or []


def to_square(board: CardBoard[Any, U], unit: U, aim: Square) -> list[Step]:
    """Go to a square, or as near as there is room."""
    if unit.flying and board.fits(unit, unit.card._replace(x=aim.x, y=aim.y)):
        flight = Move(Maneuver.MARCH, beeline(unit.card, aim))
        if first_legal(board, unit, [flight]):
            return list(flight.steps)
    straight = lane(board, unit, aim)
    if not straight.blockers and not straight.bad_ground and not turn_toward(unit.card, aim):
        return straight.steps
    survey = _survey(board, unit)
    for radius in range(0 if survey.sees(aim) else FAR_GOAL, HORIZON):
        if (steps := survey.route(survey.around(aim, radius), aim)) is not None:
            return steps
    return []


def first_legal(board: CardBoard[Any, U], unit: U, moves: Sequence[Move]) -> Move | None:
    return next((move for move in moves if trace(board, unit, move).cards), None)


def break_off(board: CardBoard[Any, U], unit: U) -> Move | None:
    run = [Step.FORWARD] * unit.pace
    ways = [run, [Step.ABOUT_FACE, *run], [Step.BACK], [Step.SIDESTEP_LEFT], [Step.SIDESTEP_RIGHT]]
    return first_legal(board, unit, [Move(Maneuver.DISENGAGE, steps) for steps in ways])


def swoop(board: CardBoard[Any, U], unit: U, target: U, held: bool) -> Move | None:
    """Fly to any face of an enemy within this round, out of a melee if need be."""
    if not held and (run := charge(board, unit, [target])):
        return run
    survey = _survey(board, unit)
    survey.take_wing()
    steps = survey.route(survey.touching([target.card]), target.card.at, charge_range(unit))
    if not steps or sum(
        step.pace * (unit.pace if step.turn else 1) for step in steps
    ) >= charge_range(unit):
        return None
    return first_legal(board, unit, [Move(Maneuver.DISENGAGE if held else Maneuver.MARCH, steps)])


def face_attacker(board: CardBoard[Any, U], unit: U, attacker: U) -> Move | None:
    eighths = (attacker.card.facing.eighths + 4 - unit.card.facing.eighths) % 8
    turns = TURNS[eighths][:1] + turn_toward(unit.card, attacker.card.at)[:1]
    return first_legal(board, unit, [Move(Maneuver.TURN_TO_FACE, [step]) for step in turns])
