"""The kingdom rules behind the protocol that every unit system shares."""

from collections.abc import Sequence

from bot.core.battlefield import Battlefield
from bot.core.dice import Dice
from bot.core.effects import Effect
from bot.core.grid import Grid
from bot.core.report import Report
from bot.core.ruleset import swept
from bot.core.soldier import Soldier
from bot.rules.kingdom import deployment, display, effects, figures, odds, orders, phases
from bot.rules.kingdom.play import Play
from bot.rules.kingdom.procedures import PROCEDURES
from bot.rules.kingdom.units import KingdomForces, KingdomSide, KingdomUnit

SIGHT = 10_000
"""Armies in line see each other, however long the lines."""


class Kingdom:
    grid = Grid.SQUARES
    sight = SIGHT
    procedures = PROCEDURES
    troops: Sequence[Soldier] = ()

    aftermath = staticmethod(deployment.aftermath)
    arrive = staticmethod(deployment.arrive)
    audit = staticmethod(deployment.audit)
    billet = staticmethod(deployment.billet)
    discharge = staticmethod(deployment.discharge)
    enlist = staticmethod(deployment.enlist)
    lead = staticmethod(deployment.lead)
    place = staticmethod(deployment.place)
    refit = staticmethod(deployment.refit)
    recruit_of = staticmethod(deployment.recruit_of)
    stand = staticmethod(deployment.stand)
    regroup = staticmethod(deployment.regroup)
    scene = staticmethod(display.scene)
    sheet = staticmethod(display.sheet)
    summary = staticmethod(display.summary)
    edit = staticmethod(figures.edit)
    figures = staticmethod(figures.figures)
    plan = staticmethod(odds.plan)
    odds = staticmethod(odds.odds)
    unable = staticmethod(orders.unable)
    obstacle = staticmethod(orders.obstacle)
    verbs = staticmethod(orders.verbs)
    play_round = staticmethod(phases.play_round)
    beaten = staticmethod(swept)

    def muster(self, sides: Sequence[str], field: Battlefield | None) -> KingdomForces:
        return KingdomForces(sides=[KingdomSide(name=name) for name in sides])

    def affect(
        self, forces: KingdomForces, dice: Dice, report: Report, unit: KingdomUnit, effect: Effect
    ) -> None:
        effects.affect(Play(forces, orders.upcoming(forces), dice, report), unit, effect)
        orders.tidy(forces, unit)
