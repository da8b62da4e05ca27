"""The tactical rules behind the protocol that every unit system shares."""

from collections.abc import Sequence

from bot.core.battlefield import Battlefield
from bot.core.dice import Dice
from bot.core.effects import Effect
from bot.core.report import Report
from bot.core.ruleset import Aftermath, Fate
from bot.core.soldier import Leader
from bot.core.viewer import Viewer
from bot.rules.tactical import deployment, display, effects, figures, morale, orders
from bot.rules.tactical.play import Play
from bot.rules.tactical.round import play_round
from bot.rules.tactical.units import TacticalForces, TacticalSide, TacticalUnit

USUAL_FIELD = Battlefield.plain(60, 40)


class Tactical:
    procedures = ()

    verbs = staticmethod(orders.verbs)
    enlist = staticmethod(deployment.enlist)
    place = staticmethod(deployment.place)
    audit = staticmethod(deployment.audit)
    edit = staticmethod(figures.edit)
    figures = staticmethod(figures.figures)
    obstacle = staticmethod(orders.obstacle)
    beaten = staticmethod(morale.beaten)
    scene = staticmethod(display.scene)
    sheet = staticmethod(display.sheet)

    def muster(self, sides: Sequence[str], field: Battlefield | None) -> TacticalForces:
        armies = [TacticalSide(name=name) for name in sides]
        return TacticalForces(field=field or USUAL_FIELD, sides=armies)

    def lead(
        self, forces: TacticalForces, unit: TacticalUnit, leader: Leader | None, general: bool
    ) -> None:
        unit.leader = leader

    def regroup(self, forces: TacticalForces) -> TacticalForces:
        return forces

    def remove(self, forces: TacticalForces, unit: TacticalUnit) -> None:
        forces.units = [other for other in forces.units if other is not unit]

    def play_round(self, forces: TacticalForces, dice: Dice, report: Report) -> None:
        play_round(Play(forces, dice, report))

    def affect(
        self, forces: TacticalForces, unit: TacticalUnit, effect: Effect, dice: Dice, report: Report
    ) -> None:
        effects.affect(Play(forces, dice, report), unit, effect)

    def view(self, forces: TacticalForces, viewer: Viewer) -> TacticalForces:
        return forces.seen_by(viewer)

    def aftermath(self, view: TacticalForces) -> Aftermath:
        return [
            Fate(unit.name, unit.side, unit.status, unit.full_count, unit.count)
            for unit in view.units
        ]
