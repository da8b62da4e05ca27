"""How a routing unit gets off a wall, and through one."""

from bot.core.cards import Card
from bot.core.grid import distance
from bot.core.report import Weight
from bot.rules.squares.paths import Survey
from bot.rules.squares.steps import walk
from bot.rules.tactical import combat, flight, passage
from bot.rules.tactical.assault import climbing, levels, ways
from bot.rules.tactical.assault.walls import INSIDE, OUTSIDE, Rampart, Section
from bot.rules.tactical.assault.ways import Way
from bot.rules.tactical.board import Board
from bot.rules.tactical.play import Play
from bot.rules.tactical.units import TacticalUnit


def flee(play: Play, sight: Board, unit: TacticalUnit) -> bool:
    """Take the move of a routing unit whose way a wall decides, and say whether one did."""
    if not unit.pace or unit.flying:
        return False
    wall = levels.perch(play.forces.walls, unit)
    if got_away := _come_down(play, sight, unit, wall) if wall else _file_out(play, sight, unit):
        unit.trapped = False
    return got_away


def _come_down(play: Play, sight: Board, unit: TacticalUnit, wall: Rampart) -> bool:
    home = wall.facing is play.forces.edge(unit.side) and not play.forces.holds(unit.side, wall)
    return climbing.descend(play, sight, unit, wall, OUTSIDE if home else INSIDE)


def _leads_home(sight: Board, unit: TacticalUnit, card: Card) -> bool:
    survey = Survey(sight, unit.model_copy(update={"card": card}), fleeing=True)
    return survey.route(survey.edge(sight.forces.edge(unit.side)), card.at) is not None


def _far_side(sight: Board, unit: TacticalUnit, way: Way) -> Card | None:
    """Find room beyond a doorway and any friends there, if it leads home and no enemy bars it."""
    card, edge = ways.beyond(unit, way), sight.forces.edge(unit.side)
    inside = Section(way.wall, way.file).cells
    while sight.ground.cost(card):
        met = sight.others(unit, [*inside, *card.cells])
        if any(each.side != unit.side for each in met):
            break
        if sight.fits(unit, card):
            onward = way.post.facing is edge or _leads_home(sight, unit, card)
            return card if onward else None
        card = card.shifted(*card.facing.step)
    return None


def _file_out(play: Play, sight: Board, unit: TacticalUnit) -> bool:
    """Run to the nearest narrow way if there is no wide one, and then spend a round in it."""
    if _leads_home(sight, unit, unit.card):
        return False
    survey, here = Survey(sight, unit, fleeing=True), unit.card.at
    doorways = [way for wall in play.forces.walls for way in ways.doorways(sight, unit, wall)]
    for way in sorted(doorways, key=lambda way: distance(here, way.post.at)):
        steps = survey.route(survey.around(way.post.at, 0), way.post.at)
        if steps is None or not (past := _far_side(sight, unit, way)):
            continue
        path = [unit.card, *walk(unit.card, steps)]
        if any(distance(here, card.at) > 1 and sight.fits(unit, card) for card in path):
            flight.take_flight(play, unit, path)
        else:
            combat.provoke(play, unit)
            if unit.present and passage.cross(play, unit, past):
                deed = f"stream back through the wall at {way.wall.square(way.file)}."
                play.report.add(Weight.NEWS, unit.does(deed), unit)
        return True
    return False
