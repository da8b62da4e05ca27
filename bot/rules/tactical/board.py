"""Who stands where, with the leaders, formations and lasting spells of these rules."""

from collections.abc import Iterable, Iterator
from typing import Self

from bot.core.cards import Card
from bot.core.spell import SpellKind
from bot.rules.squares.board import CardBoard
from bot.rules.squares.ground import Ground
from bot.rules.tactical.assault import levels, walls
from bot.rules.tactical.formations import Formation
from bot.rules.tactical.potency import Casting
from bot.rules.tactical.units import TacticalForces, TacticalUnit


class Board(CardBoard[TacticalForces, TacticalUnit]):
    def __new__(cls, forces: TacticalForces) -> "Board":
        """Give a field with walls a board that knows of them, so that no other pays for it."""
        return super().__new__(WalledBoard if forces.walls else Board)

    def __init__(self, forces: TacticalForces) -> None:
        super().__init__(forces)
        self.leaders: dict[str, list[TacticalUnit]] = {side.name: [] for side in forces.sides}
        """Each side's units with a leader, on the field or not, the most senior first."""
        for unit in forces.units:
            if unit.leader:
                self.leaders[unit.side].append(unit)
        for hosts in self.leaders.values():
            hosts.sort(key=lambda host: -host.rank)
        self.recalculate()

    @classmethod
    def bare(cls, forces: TacticalForces) -> Self:
        return super().bare(forces.model_copy(update={"areas": []}))

    def read_ground(self) -> None:
        """Take in the field, with the walls and fog that spells have laid on it."""
        super().read_ground()
        self.fog = {each for area in self.forces.areas if area.obscures for each in area.cells}

    def walls(self) -> Iterable[int]:
        return (each for area in self.forces.areas if area.blocks for each in area.cells)

    def hazards(self, unit: TacticalUnit) -> list[Card]:
        return [
            area.card
            for area in self.forces.areas
            if area.prepared.spell.kind is not SpellKind.OBSTACLE
            and not Casting(area.prepared, area.casters, power=0).futile(unit, unit.power)
        ]

    def may_charge(self, unit: TacticalUnit) -> bool:
        return self.formation(unit).drill.charges and not (unit.engines or unit.fatigued)

    def pinned(self, unit: TacticalUnit) -> str | None:
        if unit.mob:
            return "a mob cannot be called out of a melee"
        return "in water it cannot disengage" if self.wading(unit) else None

    def set_down(self, unit: TacticalUnit, card: Card) -> None:
        # To be set down is not to march through whatever spells lie between.
        unit.magic.stood = card.at if self.forces.areas else None
        unit.storming, unit.pressing = False, None
        super().set_down(unit, card)

    def formation(self, unit: TacticalUnit) -> Formation:
        """Give the formation that counts, for no ranks hold in water."""
        return Formation.OPEN if self.wading(unit) else unit.formation

    def recalculate(self) -> None:
        """Fix each unit's power, which holds through a phase whatever the unit loses."""
        self.power = {unit.name: unit.power for unit in self.forces.units}

    def reached(self, unit: TacticalUnit) -> list[TacticalUnit]:
        """List the enemies that a unit could strike: at its front, or all round a hedgehog."""
        all_round = self.formation(unit) is Formation.HEDGEHOG
        return self.contacts(unit) if all_round else self.ahead(unit)


class WalledBoard(Board):
    """A field of two levels. A card keeps to the one that it is on, until it climbs or descends."""

    def read_ground(self) -> None:
        super().read_ground()
        low, high = levels.fields(self.forces.field, self.forces.walls)
        self.ground, self._battlements = Ground(low, self.walls()), Ground(high, self.walls())

    def footing(self, unit: TacticalUnit) -> Ground:
        return self.landing(unit, unit.card)

    def landing(self, unit: TacticalUnit, card: Card) -> Ground:
        up = levels.perch(self.forces.walls, unit, card)
        return self._battlements if up else super().footing(unit)

    def posts(self, unit: TacticalUnit) -> Iterator[Card]:
        """Give the free places on a side's own battlements, from the middle of each wall out."""
        own = (wall for wall in self.forces.walls if self.forces.holds(unit.side, wall))
        for wall in () if unit.mounted or unit.flying else own:
            middle = (len(wall.hp) - 1) / 2
            for file in sorted(range(len(wall.hp)), key=lambda file: abs(file - middle)):
                post = wall.post(unit.card, file, walls.ON)
                if self._battlements.cost(post) and not self.others(unit, post.cells):
                    yield post

    def suits(self, side: str, card: Card) -> bool:
        around = walls.enclosing(self.forces.walls, card.at)
        if around:
            return self.forces.holds(side, around)
        return not any(self.forces.holds(side, wall) for wall in self.forces.walls)

    def ahead(self, unit: TacticalUnit, card: Card | None = None) -> list[TacticalUnit]:
        return self._within_reach(unit, card, super().ahead(unit, card))

    def contacts(self, unit: TacticalUnit, card: Card | None = None) -> list[TacticalUnit]:
        return self._within_reach(unit, card, super().contacts(unit, card))

    def _within_reach(
        self, unit: TacticalUnit, card: Card | None, touching: list[TacticalUnit]
    ) -> list[TacticalUnit]:
        """Leave out those on another level. Cards cannot turn on a wall, so fight end to end."""
        ramparts = self.forces.walls
        met = [other for other in touching if levels.meet(ramparts, unit, other, card)]
        if levels.perch(ramparts, unit, card):
            for other in self.others(unit, (card or unit.card).ring):
                new = other.side != unit.side and all(other is not each for each in met)
                met += [other] if new and levels.perch(ramparts, other) else []
        return met

    def screened(self, unit: TacticalUnit, target: TacticalUnit) -> bool:
        raised = any(levels.aloft(self.forces.walls, each) for each in (unit, target))
        return not raised and super().screened(unit, target)
