"""What becomes of units, traps and remains when the GM changes the ground."""

from collections.abc import Container

from bot.core.grid import Square
from bot.core.report import Report, Weight
from bot.rules.hex.board import Board
from bot.rules.hex.deployment import draw_up
from bot.rules.hex.units import HexForces, HexUnit


def refit(forces: HexForces, afresh: Container[str], report: Report) -> list[HexUnit]:
    _trim(forces, report)
    board, moving = Board(forces.model_copy(update={"units": []})), []
    for unit in forces.units:
        if not unit.present:
            unit.at = forces.field.nearest(unit.at)
        elif unit.name not in afresh and board.fits(unit, unit.at):
            board.put(unit)
        else:
            moving.append(unit)
    draw_up(board, [(unit, None) for unit in moving])
    return moving


def _trim(forces: HexForces, report: Report) -> None:
    holds = forces.field.holds
    for side in forces.sides:
        for trap in [trap for trap in side.traps if not holds(trap.at)]:
            side.traps.remove(trap)
            report.confide(Weight.NEWS, f"The trap at {trap.at} is off the map.", side.name)
    for remains in (forces.corpses, forces.wreckage):
        for name in [name for name in remains if not holds(Square.parse(name))]:
            del remains[name]
