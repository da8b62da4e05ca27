"""Who stands where: an index over the cards of a battle, or of one side's view of it."""

from collections.abc import Iterable
from typing import Self

from bot.core.battlefield import Terrain
from bot.core.cards import Card, cell
from bot.rules.tactical.formations import Formation
from bot.rules.tactical.terrain import Ground
from bot.rules.tactical.units import TacticalForces, TacticalUnit

MARGIN = 12
"""How far past its move a maneuver can take a unit, as through a gap."""


class Board:
    def __init__(self, forces: TacticalForces) -> None:
        self.forces = forces
        self.read_ground()
        self.numbered: dict[int | None, TacticalUnit] = {}
        self.colours = {side.name: colour for colour, side in enumerate(forces.sides, 1)}
        self.held = bytearray(len(self.ground.letters))
        """The colour of the side that holds each cell, or 0."""
        self._owners: dict[int, TacticalUnit] = {}
        self.leaders: dict[str, list[TacticalUnit]] = {side.name: [] for side in forces.sides}
        """Each side's units with a leader, on the field or not, the most senior first."""
        for unit in forces.units:
            if unit.present:
                self.put(unit)
            if unit.leader:
                self.leaders[unit.side].append(unit)
        for hosts in self.leaders.values():
            hosts.sort(key=lambda host: -host.rank)
        self.recalculate()

    @classmethod
    def around(cls, forces: TacticalForces, *units: TacticalUnit, without: bool = False) -> Self:
        """Index the leaders and all within a march of these units, with or without the first."""
        reach = max(2 * unit.speed + unit.card.width for unit in units) + MARGIN
        xs, ys = zip(*(unit.card.at for unit in units), strict=True)
        left, right = min(xs) - reach, max(xs) + reach
        top, bottom = min(ys) - reach, max(ys) + reach

        def is_near(card: Card) -> bool:
            across = left - card.width <= card.x <= right + card.width
            return bool(across and top - card.width <= card.y <= bottom + card.width)

        near = [
            other
            for other in forces.units
            if (other.leader or is_near(other.card)) and not (without and other is units[0])
        ]
        return cls(forces.model_copy(update={"units": near}))

    def read_ground(self) -> None:
        """Take in the field, with the walls and fog that spells have laid on it."""
        areas = self.forces.areas
        walls = (each for area in areas if area.blocks for each in area.cells)
        self.ground = Ground(self.forces.field, walls)
        self.fog = {each for area in areas if area.obscures for each in area.cells}
        self._footings: dict[bool, Ground] = {}

    def footing(self, unit: TacticalUnit) -> Ground:
        """Give the ground as this unit finds it."""
        if not (unit.flying or unit.aquatic):
            return self.ground
        if unit.flying not in self._footings:
            ignored = Terrain if unit.flying else [Terrain.WATER, Terrain.FORD]
            self._footings[unit.flying] = self.ground.without(ignored)
        return self._footings[unit.flying]

    def wading(self, unit: TacticalUnit) -> bool:
        return self.footing(unit).at(unit.card) == Terrain.WATER

    def formation(self, unit: TacticalUnit) -> Formation:
        """Give the formation that counts, for no ranks hold in water."""
        return Formation.OPEN if self.wading(unit) else unit.formation

    def recalculate(self) -> None:
        """Fix each unit's power, which holds through a phase whatever the unit loses."""
        self.power = {unit.name: unit.power for unit in self.forces.units}

    def army(self, side: str) -> list[TacticalUnit]:
        return [unit for unit in self.forces.units if unit.side == side and unit.present]

    def put(self, unit: TacticalUnit) -> None:
        colour, owners, held = self.colours[unit.side], self._owners, self.held
        for each in unit.card.cells:
            owners[each], held[each] = unit, colour
        if not unit.lurking:
            self.numbered[unit.number] = unit

    def lift(self, card: Card) -> None:
        for each in card.cells:
            self._owners.pop(each, None)
            self.held[each] = 0

    def others(self, unit: TacticalUnit, cells: Iterable[int]) -> list[TacticalUnit]:
        """List the units on these cells, apart from this one."""
        found = filter(None, map(self._owners.get, cells))
        return list({other.name: other for other in found if other is not unit}.values())

    def crowded(self, cells: Iterable[int]) -> bool:
        return not self._owners.keys().isdisjoint(cells)

    def fits(self, unit: TacticalUnit, card: Card) -> bool:
        return self.footing(unit).cost(card) is not None and not self.others(unit, card.cells)

    def ahead(self, unit: TacticalUnit, card: Card | None = None) -> list[TacticalUnit]:
        """List the enemies that a unit's front touches, or would from another place."""
        touched = self.others(unit, (card or unit.card).front)
        return [other for other in touched if other.side != unit.side]

    def contacts(self, unit: TacticalUnit, card: Card | None = None) -> list[TacticalUnit]:
        """List the enemies that a unit's front touches, and those whose front touches it."""
        card = card or unit.card
        return [
            other
            for other in self.others(unit, card.ring)
            if other.side != unit.side and card.in_contact(other.card)
        ]

    def reached(self, unit: TacticalUnit) -> list[TacticalUnit]:
        """List the enemies that a unit could strike: at its front, or all round a hedgehog."""
        all_round = self.formation(unit) is Formation.HEDGEHOG
        return self.contacts(unit) if all_round else self.ahead(unit)

    def opponents(self, unit: TacticalUnit, card: Card | None = None) -> list[TacticalUnit]:
        """List the contacts that hold a unit in melee. One that is running away holds nobody."""
        return [other for other in self.contacts(unit, card) if other.fights]

    def near(self, unit: TacticalUnit, squares: int) -> list[TacticalUnit]:
        left, top, right, bottom = unit.card.box
        columns = range(left - squares, right + squares + 1)
        cells = (cell(x, y) for y in range(top - squares, bottom + squares + 1) for x in columns)
        return [each for each in self.others(unit, cells) if unit.card.gap(each.card) <= squares]
