"""The hex rules behind the protocol that every unit system shares."""

from collections.abc import Sequence

from bot.core.battlefield import Battlefield
from bot.core.grid import Grid
from bot.core.ruleset import staged, swept
from bot.core.soldier import Leader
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
    unable = staticmethod(orders.unable)
    obstacle = staticmethod(orders.obstacle)
    odds = staticmethod(odds.odds)
    plan = staticmethod(plans.plan)
    reach = staticmethod(reach.reach)
    verbs = staticmethod(orders.verbs)
    play_round = staticmethod(staged(Play, play_round))
    affect = staticmethod(staged(Play, effects.affect))
    beaten = staticmethod(swept)

    def muster(self, sides: Sequence[str], field: Battlefield | None) -> HexForces:
        return HexForces(field=field or USUAL_FIELD, sides=[HexSide(name=name) for name in sides])

    def lead(self, forces: HexForces, unit: HexUnit, leader: Leader | None, general: bool) -> None:
        kinds.appoint(unit, leader)
