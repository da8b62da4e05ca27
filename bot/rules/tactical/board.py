"""Who stands where, with the leaders, formations and lasting spells of these rules."""

from collections.abc import Iterable
from typing import Self

from bot.core.cards import Card
from bot.core.spell import SpellKind
from bot.rules.squares.board import CardBoard
from bot.rules.tactical.formations import Formation
from bot.rules.tactical.potency import Casting
from bot.rules.tactical.units import TacticalForces, TacticalUnit


class Board(CardBoard[TacticalForces, TacticalUnit]):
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
        return self.formation(unit).drill.charges

    def pinned(self, unit: TacticalUnit) -> str | None:
        if unit.mob:
            return "a mob cannot be called out of a melee"
        return "in water it cannot disengage" if self.wading(unit) else None

    def set_down(self, unit: TacticalUnit, card: Card) -> None:
        # To be set down is not to march through whatever spells lie between.
        unit.magic.stood = card.at if self.forces.areas else None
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
