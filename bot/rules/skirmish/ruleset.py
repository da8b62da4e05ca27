"""The skirmish rules behind the protocol that every unit system shares."""

from collections.abc import Container, Sequence

from bot.core.battlefield import Battlefield
from bot.core.forces import Side
from bot.core.grid import Grid
from bot.core.procedures import Procedure
from bot.core.report import Report
from bot.core.ruleset import Aftermath, Fate, staged
from bot.core.soldier import Soldier
from bot.rules.skirmish import commanders, counsel, display, effects, figures, morale, orders
from bot.rules.skirmish.deployment import audit, deployment, regroup
from bot.rules.skirmish.play import Play
from bot.rules.skirmish.reach import reach
from bot.rules.skirmish.round import play_round
from bot.rules.skirmish.units import SkirmishForces, SkirmishUnit
from bot.rules.squares import repertoire


class Skirmish:
    grid = Grid.SQUARES
    sight = 12.0
    procedures: Sequence[Procedure[SkirmishForces, SkirmishUnit]] = ()
    troops: Sequence[Soldier] = ()

    enlist = staticmethod(deployment.enlist)
    place = staticmethod(deployment.place)
    recruit_of = staticmethod(deployment.recruit_of)
    stand = staticmethod(deployment.stand)
    arrive = staticmethod(deployment.arrive)
    audit = staticmethod(audit)
    regroup = staticmethod(regroup)
    lead = staticmethod(commanders.lead)
    figures, edit = staticmethod(figures.figures), staticmethod(figures.edit)
    verbs = staticmethod(orders.verbs)
    unable = staticmethod(orders.unable)
    obstacle = staticmethod(orders.obstacle)
    odds = staticmethod(counsel.odds)
    plan = staticmethod(counsel.plan)
    reach = staticmethod(reach)
    play_round = staticmethod(staged(Play, play_round))
    affect = staticmethod(staged(Play, effects.affect))
    beaten = staticmethod(morale.beaten)
    scene = staticmethod(display.scene)
    sheet = staticmethod(display.sheet)
    summary = staticmethod(display.summary)
    teach = staticmethod(repertoire.teach)
    unteach = staticmethod(repertoire.unteach)

    def muster(self, sides: Sequence[str], field: Battlefield | None) -> SkirmishForces:
        ground = field or Battlefield.plain(60, 40)
        return SkirmishForces(field=ground, sides=[Side(name=name) for name in sides])

    def refit(
        self, forces: SkirmishForces, afresh: Container[str], report: Report
    ) -> list[SkirmishUnit]:
        return deployment.refit(forces, afresh)

    def aftermath(self, view: SkirmishForces) -> Aftermath:
        return [Fate(u.name, u.side, u.status, u.full_count, u.count) for u in view.units]
