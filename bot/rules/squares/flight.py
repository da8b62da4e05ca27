"""How a routing unit runs for its own edge of the field."""

from itertools import pairwise
from typing import Any

from bot.core.cards import Card
from bot.core.grid import Facing
from bot.core.report import Weight
from bot.rules.squares.board import CardBoard
from bot.rules.squares.paths import Survey
from bot.rules.squares.play import CardPlay
from bot.rules.squares.steps import Step, charge_range, walk
from bot.rules.squares.units import U


def _enemies_under(board: CardBoard[Any, U], unit: U, card: Card) -> list[U]:
    below = () if unit.flying else board.others(unit, card.cells)
    return [other for other in below if other.side != unit.side]


def _escape(sight: CardBoard[Any, U], unit: U, edge: Facing) -> list[Card] | None:
    """List the places on a way to the edge, from where the unit stands. None if there is no way."""
    start, ground = unit.card.turned_to(edge), sight.footing(unit)
    straight = [start, *walk(start, [Step.FORWARD] * ground.to_edge(start, edge))]
    if all(ground.cost(card) and not _enemies_under(sight, unit, card) for card in straight):
        return straight
    survey = Survey(sight, unit, fleeing=True)
    steps = survey.route(survey.edge(edge), unit.card.at)
    return None if steps is None else [unit.card, *walk(unit.card, steps)]


def way_out(play: CardPlay[Any, U, Any], sight: CardBoard[Any, U], unit: U) -> list[Card] | None:
    """Find a routing unit's way home. Without one it is trapped."""
    way = _escape(sight, unit, play.forces.edge(unit.side)) if unit.pace else None
    if way is None and not unit.trapped:
        text = unit.does(f"are trapped, and {unit.verb('turn')} to fight to the death.")
        play.report.add(Weight.NEWS, text, unit)
    unit.trapped = way is None
    return way


def run(play: CardPlay[Any, U, Any], unit: U, way: list[Card]) -> bool:
    """Go at double speed, and further if that would end among friends. Say if it left the field."""
    board, edge = play.board, play.forces.edge(unit.side)
    allowance, diagonals, end = charge_range(unit), 0, None
    for before, card in pairwise([way[0], *way]):
        diagonal = card.x != before.x and card.y != before.y
        diagonals += diagonal
        if card.at != before.at:
            squares = 2 if diagonal and diagonals % 2 == 0 else 1
            allowance -= squares * (board.footing(unit).cost(card) or 1)
        if allowance < 0 and end and end.at != unit.card.at:
            break
        if ambushers := _enemies_under(board, unit, card):
            for enemy in ambushers:
                play.reveal(enemy)
            break
        if board.fits(unit, card):
            end = card
    else:
        if not board.ground.to_edge(way[-1], edge):
            play.report.add(Weight.NEWS, unit.does("flee the field."), unit)
            return True
    if end:
        play.move(unit, end)
        play.meet(unit)
    return False
