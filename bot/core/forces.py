"""The sides and units of a battle, as far as every system agrees on them."""

from enum import StrEnum
from typing import Annotated, Generic, Self, TypeVar

from pydantic import Field

from bot.core import names
from bot.core.battlefield import Battlefield
from bot.core.effects import Effect
from bot.core.grid import Facing, Point
from bot.core.model import NAME_LIMIT, Model, Name
from bot.core.orders import Order
from bot.core.viewer import Viewer

UNIT_LIMIT = 2000
EDGES = (Facing.SOUTH, Facing.NORTH, Facing.WEST, Facing.EAST)
"""The edge of the field that belongs to each side, in the order that the sides are listed."""


class Status(StrEnum):
    FIGHTING = "fighting"
    ROUTING = "routing"
    FLED = "fled"
    DESTROYED = "destroyed"


class Marks(Model):
    """What a unit did and suffered since the last board, for the map to show."""

    path: list[Point] = []
    charged: bool = False
    shot_at: int | None = None
    loss: int = 0


class Unit(Model):
    """A body of soldiers. Names are unique in a battle; a hidden unit has no number yet."""

    number: Annotated[int, Field(ge=1, le=99_999)] | None = None
    name: Name
    side: Name
    strength: Annotated[int, Field(ge=0)]
    max_strength: Annotated[int, Field(ge=1)]
    status: Status = Status.FIGHTING
    order: Order | None = None
    cost: Annotated[int, Field(ge=0)] = 0
    """Its price in points, with its leader's, in a system that has point costs."""
    boons: list[Effect] = []
    """Steady and edge, which last until the next Field Event."""
    marks: Marks = Field(default_factory=Marks)

    @property
    def hidden(self) -> bool:
        return self.number is None

    @property
    def present(self) -> bool:
        return self.status is Status.FIGHTING or self.status is Status.ROUTING

    @property
    def tenth(self) -> int:
        """What the heroes' deeds harm or heal: a tenth of its full strength, rounded up."""
        return (self.max_strength + 9) // 10

    def grant(self, boon: Effect) -> None:
        if boon not in self.boons:
            self.boons.append(boon)

    def __str__(self) -> str:
        return self.name if self.hidden else f"{self.name} ({self.number})"


class Side(Model):
    name: Name
    budget: Annotated[int, Field(ge=0, le=1_000_000)] | None = None
    """The points that its players may spend on units before the first round."""


U = TypeVar("U", bound=Unit)
S = TypeVar("S", bound=Side)


class Forces(Model, Generic[U, S]):
    """The unit part of a battle. Each system extends it, and narrows `rules` to its own name."""

    rules: str
    round: Annotated[int, Field(ge=0)] = 0
    """How many rounds have been begun."""
    phase: Annotated[str, Field(max_length=100)] = ""
    """What comes next, such as "Crown's movement", if play has stopped inside a round."""
    field: Battlefield
    sides: Annotated[list[S], Field(min_length=2, max_length=len(EDGES))]
    units: Annotated[list[U], Field(max_length=UNIT_LIMIT)] = []
    last_number: Annotated[int, Field(ge=0)] = 0

    @property
    def has_secrets(self) -> bool:
        return any(unit.hidden or unit.order for unit in self.units)

    def edge(self, side: str) -> Facing:
        return EDGES[[each.name for each in self.sides].index(side)]

    def numbered(self, number: int) -> U | None:
        return next((unit for unit in self.units if unit.number == number), None)

    def free_name(self, wanted: str) -> str:
        """Give a name that no unit has: the one wanted, or that with a number."""
        taken = {names.fold(unit.name) for unit in self.units}
        stem = wanted[: NAME_LIMIT - 5].rstrip()
        offers = (stem if number == 1 else f"{stem} {number}" for number in range(1, 9999))
        return next(name for name in offers if names.fold(name) not in taken)

    def reveal(self, unit: U) -> None:
        """Show a unit to everyone, under a number that no other unit has ever had."""
        if unit.hidden:
            self.last_number += 1
            unit.number = self.last_number
            unit.marks = Marks()

    def seen_by(self, viewer: Viewer) -> Self:
        """Leave out other sides' hidden units and orders. The result is for reading only."""
        units = []
        for unit in self.units:
            if viewer.commands(unit.side):
                units.append(unit)
            elif not unit.hidden:
                units.append(unit.model_copy(update={"order": None}) if unit.order else unit)
        return self.model_copy(update={"units": units})
