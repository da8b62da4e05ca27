"""Who stands where: an index over the cards of a battle, or of one side's view of it."""

from collections.abc import Iterable, Sequence
from typing import Generic, Self

from bot.core.battlefield import Terrain
from bot.core.cards import Card, cell
from bot.core.rest import is_at_rest, once
from bot.rules.squares.ground import Ground
from bot.rules.squares.units import F, U

MARGIN = 12
"""How far past its move a maneuver can take a unit, as through a gap."""


class CardBoard(Generic[F, U]):
    """A system extends this with what its own rules lay on the ground or forbid."""

    def __init__(self, forces: F) -> None:
        self.forces = forces
        self.read_ground()
        self.numbered: dict[int | None, U] = {}
        self.colours = {side.name: colour for colour, side in enumerate(forces.sides, 1)}
        self.held = bytearray(len(self.ground.letters))
        """The colour of the side that holds each cell, or 0."""
        self._owners: dict[int, int] = {}
        """The id of the unit on each cell, because units themselves cannot be put in a set."""
        self._units: dict[int | None, U] = {}
        self._contacts: dict[tuple[str, Card], list[U]] = {}
        """Those that have been looked up since anything moved."""
        for unit in forces.units:
            if unit.present:
                self.put(unit)

    @classmethod
    def bare(cls, forces: F) -> Self:
        """Give the field with nothing on it."""
        return cls(forces.model_copy(update={"units": []}))

    @classmethod
    def around(cls, forces: F, *units: U, without: bool = False) -> Self:
        return once(cls, cls.nearby(forces, *units, without=without))

    @staticmethod
    def nearby(forces: F, *units: U, without: bool = False) -> F:
        """Keep the leaders and all within a march of these units, with or without the first."""
        if is_at_rest() and not without:
            return forces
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
        return forces.model_copy(update={"units": near})

    def read_ground(self) -> None:
        self.ground = Ground(self.forces.field, self.walls())
        self._footings: dict[bool, Ground] = {}

    def walls(self) -> Iterable[int]:
        """Give the cells that are blocked by more than the terrain."""
        return ()

    def hazards(self, unit: U) -> list[Card]:
        """List the places that would harm a unit."""
        return []

    def may_charge(self, unit: U) -> bool:
        return True

    def pinned(self, unit: U) -> str | None:
        """Say why a unit in melee may not disengage."""
        return None

    def set_down(self, unit: U, card: Card) -> None:
        """Put a unit that is not on the board in a place, without its marching there."""
        unit.card = card
        self.put(unit)

    def footing(self, unit: U) -> Ground:
        """Give the ground as this unit finds it."""
        if not (unit.flying or unit.aquatic):
            return self.ground
        if unit.flying not in self._footings:
            ignored = Terrain if unit.flying else [Terrain.WATER, Terrain.FORD]
            self._footings[unit.flying] = self.ground.without(ignored)
        return self._footings[unit.flying]

    def landing(self, unit: U, card: Card) -> Ground:
        """Give the ground as this unit would find it, if it were set down in a place."""
        return self.footing(unit)

    def posts(self, unit: U) -> Iterable[Card]:
        """Give the free places that a unit takes sooner than one in its side's line."""
        return ()

    def suits(self, side: str, card: Card) -> bool:
        """Say whether a place in a side's line is one that it would choose."""
        return True

    def wading(self, unit: U) -> bool:
        # Most stand on dry ground, which is quicker to find than what it is to them.
        return self.ground.at(unit.card) == Terrain.WATER == self.footing(unit).at(unit.card)

    def army(self, side: str) -> list[U]:
        return [unit for unit in self.forces.units if unit.side == side and unit.present]

    def put(self, unit: U) -> None:
        colour, owners, held = self.colours[unit.side], self._owners, self.held
        self._contacts.clear()
        self._units[key := id(unit)] = unit
        for each in unit.card.cells:
            owners[each] = key
            held[each] = colour
        if not unit.lurking:
            self.numbered[unit.number] = unit

    def lift(self, card: Card) -> None:
        self._contacts.clear()
        for each in card.cells:
            self._owners.pop(each, None)
            self.held[each] = 0

    def others(self, unit: U, cells: Sequence[int]) -> list[U]:
        """List the units on these cells, apart from this one."""
        if self._owners.keys().isdisjoint(cells):
            return []
        found = dict.fromkeys(map(self._owners.get, cells))
        found.pop(None, None)
        found.pop(id(unit), None)
        return [self._units[key] for key in found]

    def crowded(self, cells: Iterable[int]) -> bool:
        return not self._owners.keys().isdisjoint(cells)

    def fits(self, unit: U, card: Card) -> bool:
        return self.footing(unit).cost(card) is not None and not self.others(unit, card.cells)

    def ahead(self, unit: U, card: Card | None = None) -> list[U]:
        """List the enemies that a unit's front touches, or would from another place."""
        touched = self.others(unit, (card or unit.card).front)
        return [other for other in touched if other.side != unit.side]

    def contacts(self, unit: U, card: Card | None = None) -> list[U]:
        """List the enemies that a unit's front touches, and those whose front touches it."""
        card = card or unit.card
        if (known := self._contacts.get((unit.side, card))) is None:
            near = self.others(unit, card.ring)
            known = [e for e in near if e.side != unit.side and card.in_contact(e.card)]
            self._contacts[unit.side, card] = known
        return known

    def opponents(self, unit: U, card: Card | None = None) -> list[U]:
        """List the contacts that hold a unit in melee. One that is running away holds nobody."""
        return [other for other in self.contacts(unit, card) if other.fights]

    def near(self, unit: U, squares: int) -> list[U]:
        left, top, right, bottom = unit.card.box
        columns = range(left - squares, right + squares + 1)
        cells = [cell(x, y) for y in range(top - squares, bottom + squares + 1) for x in columns]
        return [each for each in self.others(unit, cells) if unit.card.gap(each.card) <= squares]

    def screened(self, unit: U, target: U) -> bool:
        """Say whether another unit stands in the line of fire. None does to or from the air."""
        if unit.flying or target.flying:
            return False
        between = self.others(unit, unit.card.line_to(target.card))
        return any(o.name != target.name and not o.hidden and not o.flying for o in between)
