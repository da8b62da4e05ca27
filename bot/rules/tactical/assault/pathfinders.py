"""The captain's answer to an assault that has stuck: the foremost units search for a way in."""

from bot.rules.squares.orders import ADVANCE, ATTACK
from bot.rules.squares.steps import Maneuver, Move
from bot.rules.tactical import march, spells
from bot.rules.tactical.assault import breaching, climbing, levels, ways
from bot.rules.tactical.assault.inroads import Deed, Inroad, Search, Stage
from bot.rules.tactical.assault.walls import INSIDE, OUTSIDE
from bot.rules.tactical.captain import assault, shooting
from bot.rules.tactical.captain.situation import Situation
from bot.rules.tactical.play import Play
from bot.rules.tactical.units import TacticalUnit
from bot.rules.tactical.verbs import under

MOST_SEARCHES = 6
"""In one phase. They are slow, and one unit that gets through is enough."""


class Pathfinders:
    def __init__(self, play: Play, situation: Situation) -> None:
        self.play, self.situation, self.sight = play, situation, situation.sight
        self._searches = MOST_SEARCHES if situation.headway and situation.headway.baffled else 0

    def lead(self, unit: TacticalUnit) -> bool:
        """Move a unit along a way that ends at an enemy, and say whether it was sent on one."""
        if not self._searches or not self._free(unit):
            return False
        self._searches -= 1
        sight, situation = self.sight, self.situation
        foes = situation.targets(unit) if unit.aimed else situation.enemies
        others = [each for each in sight.forces.units if each is not unit]
        if inroad := Search(sight, unit, others).find(foes):
            self._follow(unit, inroad)
        return inroad is not None

    def _free(self, unit: TacticalUnit) -> bool:
        shoots = shooting.is_archer(unit) or spells.wanted_range(unit) is not None
        busy = shoots and unit.name in self.play.shooters
        held_back = self.situation.endangered(unit) or self.situation.patient(unit)
        return under(unit) in (None, ATTACK.name, ADVANCE.name) and not (busy or held_back)

    def _follow(self, unit: TacticalUnit, inroad: Inroad) -> None:
        play, stage = self.play, inroad.stage
        level = not any(levels.perch(play.forces.walls, each) for each in (unit, inroad.foe))
        charge = level and assault.charge(self.situation, unit, [inroad.foe])
        march.perform(play, unit, charge or Move(Maneuver.MARCH, inroad.steps))
        if unit.card == stage.post and unit.fights and not self.sight.opponents(unit):
            self._do(unit, stage)

    def _do(self, unit: TacticalUnit, stage: Stage) -> None:
        play, sight, section = self.play, self.sight, stage.section
        if stage.turn:
            march.perform(play, unit, Move(Maneuver.MARCH, [stage.turn]))
        elif section and stage.deed is Deed.BATTER:
            unit.pressing = breaching.mark(play.forces, section)
        elif section:
            kind = ways.Kind.GAP if stage.deed is Deed.CROSS else ways.Kind.CLIMB
            ways.take(play, sight, unit, ways.Way(kind, *section, stage.post))
        elif stage.deed is not Deed.FIGHT and (wall := levels.perch(play.forces.walls, unit)):
            climbing.descend(
                play, sight, unit, wall, INSIDE if stage.deed is Deed.GO_IN else OUTSIDE
            )
