"""The tactical rules behind the protocol that every unit system shares."""

from collections.abc import Sequence

from bot.core.battlefield import Battlefield
from bot.core.grid import Grid
from bot.core.ruleset import Recruit, staged
from bot.core.soldier import Soldier
from bot.rules.squares import repertoire
from bot.rules.tactical import (
    after,
    display,
    effects,
    figures,
    leaders,
    morale,
    odds,
    orders,
    plans,
    quick,
    reach,
    refitting,
)
from bot.rules.tactical.assault import building
from bot.rules.tactical.assault import odds as assault_odds
from bot.rules.tactical.assault import orders as assault
from bot.rules.tactical.assault.machines import CREW
from bot.rules.tactical.deployment import deployment
from bot.rules.tactical.design import derive
from bot.rules.tactical.play import Play
from bot.rules.tactical.procedures import PROCEDURES
from bot.rules.tactical.round import play_round
from bot.rules.tactical.summary import summary
from bot.rules.tactical.units import TacticalForces, TacticalSide

USUAL_FIELD = Battlefield.plain(60, 40)


class Tactical:
    grid = Grid.SQUARES
    procedures = PROCEDURES
    sight = 12.0
    troops: Sequence[Soldier] = (CREW,)

    verbs = staticmethod(orders.verbs)
    enlist = staticmethod(deployment.enlist)
    place = staticmethod(deployment.place)
    recruit_of = staticmethod(deployment.recruit_of)
    stand = staticmethod(deployment.stand)
    refit = staticmethod(refitting.refit)
    edit = staticmethod(figures.edit)
    figures = staticmethod(figures.figures)
    unable = staticmethod(orders.unable)
    obstacle = staticmethod(orders.obstacle)
    odds = staticmethod(odds.odds)
    plan = staticmethod(plans.plan)
    reach = staticmethod(reach.reach)
    arrive = staticmethod(deployment.arrive)
    play_round = staticmethod(staged(Play, play_round))
    affect = staticmethod(staged(Play, effects.affect))
    beaten = staticmethod(morale.beaten)
    scene = staticmethod(display.scene)
    sheet = staticmethod(display.sheet)
    summary = staticmethod(summary)
    lead = staticmethod(leaders.lead)
    quick = staticmethod(quick.quick)
    regroup = staticmethod(after.regroup)
    aftermath = staticmethod(after.aftermath)
    teach = staticmethod(repertoire.teach)
    unteach = staticmethod(repertoire.unteach)
    offers = staticmethod(assault.offers)
    sites = staticmethod(assault.sites)
    wording = staticmethod(assault.wording)
    in_brief = staticmethod(assault_odds.in_brief)

    def audit(self, forces: TacticalForces) -> None:
        building.audit(forces)
        deployment.audit(forces)

    def muster(self, sides: Sequence[str], field: Battlefield | None) -> TacticalForces:
        armies = [TacticalSide(name=name) for name in sides]
        return TacticalForces(field=field or USUAL_FIELD, sides=armies)

    def price(self, soldier: Soldier) -> int:
        return derive(Recruit(soldier, soldier.name, "any")).cost
