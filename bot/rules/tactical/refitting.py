"""What becomes of cards, stakes, walls and lasting spells when the GM changes the ground."""

from collections.abc import Container

from bot.core.report import Report, Weight
from bot.rules.tactical.assault import building
from bot.rules.tactical.deployment import deployment
from bot.rules.tactical.units import TacticalForces, TacticalUnit


def refit(forces: TacticalForces, afresh: Container[str], report: Report) -> list[TacticalUnit]:
    _trim(forces, report)
    building.trim(forces, report)
    return deployment.refit(forces, afresh)


def _trim(forces: TacticalForces, report: Report) -> None:
    holds = forces.field.holds
    for area in forces.areas:
        if not holds(area.card.at):
            report.add(Weight.NEWS, f"The {area.prepared.name} is off the map, and ends.")
    forces.areas = [area for area in forces.areas if holds(area.card.at)]
    if not all(holds(square) for row in forces.stakes for square in row.squares):
        report.add(Weight.NEWS, "The stakes that are off the map are gone.")
    for row in forces.stakes:
        row.squares = list(filter(holds, row.squares))
    forces.stakes = [row for row in forces.stakes if row.squares]
