"""Where the captain posts those who hold a wall."""

from collections.abc import Iterator

from bot.core.cards import Card
from bot.core.grid import distance
from bot.rules.fortifications.walls import DEPTH
from bot.rules.tactical.assault import climbing, levels, walls
from bot.rules.tactical.assault.walls import INSIDE, ON, OUTSIDE, Rampart, Section
from bot.rules.tactical.captain.situation import Situation
from bot.rules.tactical.units import TacticalUnit

WARNING = 10
"""How near to a wall an enemy must be, for the captain to move a unit against them."""
ENOUGH = 2
"""The units that are sent against each enemy that has got in."""


class Garrison:
    """One side's defence for one phase."""

    def __init__(self, situation: Situation) -> None:
        self.situation, self.sight = situation, situation.sight
        forces = self.sight.forces
        self.walls = [wall for wall in forces.walls if forces.holds(situation.side, wall)]
        self._claimed: set[int] = set()

    def includes(self, unit: TacticalUnit) -> bool:
        """Say whether a unit keeps to the walls. It sallies if rash, or against crews alone."""
        within = levels.perch(self.walls, unit) or walls.enclosing(self.walls, unit.card.at)
        foes = self.situation.enemies
        only_crews = foes and not any(foe.pace for foe in foes)
        return bool(within) and not (self.situation.aggressive or only_crews)

    def post(self, unit: TacticalUnit, intruders: list[TacticalUnit]) -> Card | None:
        """Say where a unit should be, or None if it should go for an enemy that has got in."""
        if self._needed(unit):
            return unit.card
        situation = self.situation
        for foe in intruders:
            if len(situation.holders(foe)) + situation.claims[foe.name] < ENOUGH:
                return None
        for post in self._wants(unit):
            free = self._claimed.isdisjoint(post.cells) and climbing.has_room(
                self.sight, unit, post
            )
            if free or post == unit.card:
                self._claimed.update(post.cells)
                return post
        return None if intruders and not levels.perch(self.walls, unit) else unit.card

    def _threats(self, unit: TacticalUnit, wall: Rampart) -> Iterator[TacticalUnit]:
        for foe in self.situation.foes(unit):
            near = (
                wall.side_of(foe.card.at) == OUTSIDE and wall.ranks(foe.card)[0] < DEPTH + WARNING
            )
            if near and foe.fights and foe.pace and not foe.flying:
                yield foe

    def _needed(self, unit: TacticalUnit) -> bool:
        """Say whether an enemy is coming straight at the battlements or the gap that it holds."""
        for wall in self.walls:
            files = set(wall.files(unit.card))
            if levels.perch([wall], unit):
                foes = [foe for foe in self._threats(unit, wall) if self._climbs(foe)]
            elif self._plugs(unit, wall):
                foes = list(self._threats(unit, wall))
            else:
                continue
            if any(len(files.intersection(wall.files(foe.card))) > 1 for foe in foes):
                return True
        return False

    def _plugs(self, unit: TacticalUnit, wall: Rampart) -> bool:
        behind = unit.card.facing is wall.facing and wall.ranks(unit.card)[-1] == -1
        return behind and any(wall.spans(f) and not wall.hp[f] for f in wall.files(unit.card))

    def _climbs(self, foe: TacticalUnit) -> bool:
        return not foe.mounted and not foe.pressing and (foe.storming or not foe.archer)

    def _wants(self, unit: TacticalUnit) -> Iterator[Card]:
        """Give the places that need holding: gaps, then threatened battlements, then any."""
        perch = levels.perch(self.walls, unit)
        for wall in self.walls if not unit.archer else ():
            cracked = (g for g in wall.gates if wall.hp[g] < Section(wall, g).full_hp)
            files = [*(gap[(len(gap) - 1) // 2] for gap in wall.gaps()), *cracked]
            files.sort(key=lambda file: distance(unit.card.at, wall.square(file)))
            urgent = (file for file in files if not perch or not wall.hp[file])
            yield from (wall.post(unit.card, file, INSIDE) for file in urgent)
        if unit.mounted or unit.engines:
            return
        for wall in [perch] if perch else self.walls:
            here = wall.locate(unit.card.at)[0]
            for foe in filter(self._climbs, self._threats(unit, wall)):
                file = wall.locate(foe.card.at)[0]
                unopposed = not self.sight.others(unit, [*Section(wall, file).cells])
                if wall.spans(file) and unopposed and (not perch or wall.joins(here, file)):
                    yield from filter(None, [climbing.free_post(self.sight, unit, wall, file, ON)])
        if unit.archer and not perch:
            yield from sorted(self.sight.posts(unit), key=lambda p: distance(unit.card.at, p.at))
