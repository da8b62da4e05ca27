"""The hex rules behind the protocol that every unit system shares."""

from collections.abc import Sequence

from bot.core.battlefield import Battlefield
from bot.core.dice import Dice
from bot.core.effects import Effect
from bot.core.grid import Grid
from bot.core.report import Report
from bot.core.soldier import Leader
from bot.core.viewer import Viewer
from bot.rules.hex import (
    deployment,
    display,
    effects,
    figures,
    kinds,
    odds,
    orders,
    plans,
    reach,
    refitting,
)
from bot.rules.hex.play import Play
from bot.rules.hex.procedures import PROCEDURES
from bot.rules.hex.round import play_round
from bot.rules.hex.summary import summary
from bot.rules.hex.units import HexForces, HexSide, HexUnit

USUAL_FIELD = Battlefield.plain(18, 12)
SIGHT = 5.6
"""A scene squares its hexes up, so five of them span between 5 and 5.6."""


class Hex:
    grid = Grid.HEXES
    sight = SIGHT
    procedures = PROCEDURES
    troops = tuple(kinds.KINDS.values())

    aftermath = staticmethod(deployment.aftermath)
    arrive = staticmethod(deployment.arrive)
    audit = staticmethod(deployment.audit)
    enlist = staticmethod(deployment.enlist)
    place = staticmethod(deployment.place)
    refit = staticmethod(refitting.refit)
    recruit_of = staticmethod(deployment.recruit_of)
    stand = staticmethod(deployment.stand)
    regroup = staticmethod(deployment.regroup)
    scene = staticmethod(display.scene)
    sheet = staticmethod(display.sheet)
    summary = staticmethod(summary)
    edit = staticmethod(figures.edit)
    figures = staticmethod(figures.figures)
    obstacle = staticmethod(orders.obstacle)
    odds = staticmethod(odds.odds)
    plan = staticmethod(plans.plan)
    reach = staticmethod(reach.reach)
    verbs = staticmethod(orders.verbs)

    def muster(self, sides: Sequence[str], field: Battlefield | None) -> HexForces:
        return HexForces(field=field or USUAL_FIELD, sides=[HexSide(name=name) for name in sides])

    def lead(self, forces: HexForces, unit: HexUnit, leader: Leader | None, general: bool) -> None:
        kinds.appoint(unit, leader)

    def play_round(self, forces: HexForces, dice: Dice, report: Report) -> None:
        play_round(Play(forces, dice, report))

    def beaten(self, forces: HexForces, side: str) -> bool:
        return not any(unit.present and unit.side == side for unit in forces.units)

    def affect(
        self, forces: HexForces, unit: HexUnit, effect: Effect, dice: Dice, report: Report
    ) -> None:
        effects.affect(Play(forces, dice, report), unit, effect)

    def view(self, forces: HexForces, viewer: Viewer) -> HexForces:
        return forces.seen_by(viewer)
