"""How a routing unit runs for its own edge of the field."""

from itertools import pairwise

from bot.core.cards import Card
from bot.core.forces import Status
from bot.core.grid import Facing
from bot.core.report import Weight
from bot.rules.tactical import combat, morale
from bot.rules.tactical.board import Board
from bot.rules.tactical.march import Step, charge_range, walk
from bot.rules.tactical.paths import Survey
from bot.rules.tactical.play import ACTIONS, Play
from bot.rules.tactical.units import TacticalUnit


def _enemies_under(board: Board, unit: TacticalUnit, card: Card) -> list[TacticalUnit]:
    below = () if unit.flying else board.others(unit, card.cells)
    return [other for other in below if other.side != unit.side]


def _escape(sight: Board, unit: TacticalUnit, edge: Facing) -> list[Card] | None:
    """List the places on a way to the edge, from where the unit stands. None if there is no way."""
    start, ground = unit.card.turned_to(edge), sight.footing(unit)
    straight = [start, *walk(start, [Step.FORWARD] * ground.to_edge(start, edge))]
    if all(ground.cost(card) and not _enemies_under(sight, unit, card) for card in straight):
        return straight
    survey = Survey(sight, unit, fleeing=True)
    steps = survey.route(survey.edge(edge), unit.card.at)
    return None if steps is None else [unit.card, *walk(unit.card, steps)]


def flee(play: Play, sight: Board, unit: TacticalUnit) -> None:
    """Run at double speed, and further if that would end among friends."""
    board, edge = play.board, play.forces.edge(unit.side)
    way = _escape(sight, unit, edge) if unit.pace else None
    if way is None and not unit.trapped:
        text = unit.does(f"are trapped, and {unit.verb('turn')} to fight to the death.")
        play.report.add(Weight.NEWS, text, unit)
    unit.trapped = way is None
    if way is None:
        return
    combat.provoke(play, unit)
    if not unit.present:
        return
    play.spent[unit.name] = ACTIONS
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
            morale.leave(play, unit, Status.FLED)
            return
    if end:
        play.move(unit, end)
        play.meet(unit)
