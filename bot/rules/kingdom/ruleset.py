"""The kingdom rules behind the protocol that every unit system shares."""

from collections.abc import Sequence

from bot.core.battlefield import Battlefield
from bot.core.dice import Dice
from bot.core.effects import Effect
from bot.core.grid import Grid
from bot.core.report import Report
from bot.core.soldier import Soldier
from bot.core.viewer import Viewer
from bot.rules.kingdom import deployment, display, effects, figures, odds, orders, phases
from bot.rules.kingdom.play import Play
from bot.rules.kingdom.procedures import PROCEDURES
from bot.rules.kingdom.units import KingdomForces, KingdomSide, KingdomUnit, Struck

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
    obstacle = staticmethod(orders.obstacle)
    verbs = staticmethod(orders.verbs)
    play_round = staticmethod(phases.play_round)

    def muster(self, sides: Sequence[str], field: Battlefield | None) -> KingdomForces:
        return KingdomForces(sides=[KingdomSide(name=name) for name in sides])

    def beaten(self, forces: KingdomForces, side: str) -> bool:
        return not any(unit.present and unit.side == side for unit in forces.units)

    def affect(
        self, forces: KingdomForces, unit: KingdomUnit, effect: Effect, dice: Dice, report: Report
    ) -> None:
        effects.affect(Play(forces, orders.upcoming(forces), dice, report), unit, effect)
        orders.tidy(forces, unit)

    def view(self, forces: KingdomForces, viewer: Viewer) -> KingdomForces:
        view = forces.seen_by(viewer)
        if view.vague and not viewer.gm:
            view.units = [_without_damage(unit) for unit in view.units]
        return view


def _without_damage(unit: KingdomUnit) -> KingdomUnit:
    """Keep only whether each blow landed, since its damage would tell the target's strength."""
    struck = [Struck(**dict(each) | {"damage": min(1, each.damage)}) for each in unit.struck]
    return unit.model_copy(update={"struck": struck})
