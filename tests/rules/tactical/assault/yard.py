"""The arena with a wall across it. Red holds rows 10 to 12, and Blue comes from the south."""

from bot.core.grid import Square
from bot.rules.fortifications.engines import Engine
from bot.rules.tactical.assault import building
from tests.rules.tactical.arena import Arena, order, soldier


class Yard(Arena):
    def __init__(self, kind="small city", gate=None):
        super().__init__()
        ends = Square.parse("A11"), Square.parse("AN11")
        self.wall = building.build(self.forces, kind, "Red", ends)
        if gate:
            building.hang_gate(self.forces, Square.parse(gate))

    def section(self, at):
        return building.section(self.forces, Square.parse(at))

    def guard(self, at="T11", troop=None, **how):
        """A Red unit that holds its place and never runs."""
        return order(self.red(at, troop or soldier(fearless=True), **how), "hold")


def fit(unit, *kinds, **made):
    for kind in kinds:
        building.fit(unit, Engine(kind=kind, **made))
    return unit


def crew(**figures):
    """BAB +2, Intelligence +1, Strength +1 and +5 as siege engineers."""
    return soldier(**{"bab": 2, "cmb": 3, "intelligence": 12, "engineering": 5} | figures)
