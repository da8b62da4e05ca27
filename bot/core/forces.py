"""The sides and units of a battle, as far as every system agrees on them."""

from collections.abc import Callable
from enum import StrEnum
from itertools import chain
from math import ceil, dist
from typing import Annotated, Generic, Self, TypeVar

from pydantic import Field
from pydantic_core import to_json

from bot.core import names
from bot.core.banner import Banner
from bot.core.battlefield import SIDE_LIMIT, Battlefield
from bot.core.checks import Modifier
from bot.core.dice import Dice
from bot.core.effects import Effect
from bot.core.errors import Refusal
from bot.core.grid import Facing, Point, Square
from bot.core.model import NAME_LIMIT, Model, Name
from bot.core.orders import Order
from bot.core.scene import Stuff
from bot.core.viewer import Viewer
from bot.core.wording import free_name

UNIT_LIMIT = 2000
CIRCUMSTANCE_LIMIT = 10
VIGOURS = ("gone", "shattered", "battered", "bloodied", "strong")
"""By the quarters of its full strength that a unit has left, rounded up."""
EDGES = (Facing.SOUTH, Facing.NORTH, Facing.WEST, Facing.EAST)
"""The edge of the field that belongs to each side, in the order that the sides are listed."""


class Status(StrEnum):
    FIGHTING = "fighting"
    ROUTING = "routing"
    FLED = "fled"
    DESTROYED = "destroyed"
    COMING = "coming"
    """A reinforcement that has not arrived."""


_PRESENT = frozenset({Status.FIGHTING, Status.ROUTING})


class Temper(StrEnum):
    """The stance of a side's captain."""

    AGGRESSIVE = "aggressive"
    STEADY = "steady"
    DEFENSIVE = "defensive"


class Roll(StrEnum):
    """What the GM can put a thumb on. Defense is never rolled, so it takes no real die."""

    ATTACK = "attack"
    DEFENSE = "defense"
    MORALE = "morale"


class Circumstance(Model):
    """A modifier that the GM has given. A positive one helps the unit, in every system."""

    roll: Roll
    value: Annotated[int, Field(ge=-20, le=20)]
    why: Name
    until: int | None = None
    """The last round that it holds for."""

    def __str__(self) -> str:
        ending = "" if self.until is None else f", through round {self.until}"
        return f"{self.value:+} to {self.roll} ({self.why}){ending}"


class Issued(Model):
    """Who changed a unit's order since the last round, and what it was before."""

    by: int
    replaced: Order | None = None


Line = Annotated[int, Field(ge=0, lt=SIDE_LIMIT)]


class Cast(Model):
    """A spell that struck at once, and the left, top, right and bottom squares that it hit."""

    name: Name
    stuff: Stuff
    box: tuple[Line, Line, Line, Line]


class Marks(Model):
    """What a unit did and suffered since the last board, for the map to show."""

    path: list[Point] = []
    charged: bool = False
    shot_at: int | None = None
    loss: int = 0
    cast: Cast | None = None


class Unit(Model):
    """A body of soldiers. Names are unique in a battle; a hidden unit has no number yet."""

    number: Annotated[int, Field(ge=1, le=99_999)] | None = None
    name: Name
    first_name: Name | None = None
    """What it was called before it was first renamed, by which its player may still hold it."""
    side: Name
    strength: Annotated[int, Field(ge=0)]
    max_strength: Annotated[int, Field(ge=1)]
    status: Status = Status.FIGHTING
    order: Order | None = None
    issued: Issued | None = None
    """It stays between `order` and `cost`, where `reordered` finds it."""
    cost: Annotated[int, Field(ge=0)] = 0
    """Its price in points, with its leader's, in a system that has point costs."""
    boons: list[Effect] = []
    """Steady and edge, which last until the next Field Event."""
    marks: Marks = Field(default_factory=Marks)
    veiled: bool = False
    """It is lost in the fog of war: it has its number and acts freely, but has not been seen."""
    arrives: Annotated[int, Field(ge=1, le=500)] | None = None
    """The round at whose end a reinforcement comes."""
    circumstances: Annotated[list[Circumstance], Field(max_length=CIRCUMSTANCE_LIMIT)] = []
    supplied: dict[Roll, Annotated[int, Field(ge=1, le=20)]] = {}
    """Real dice that the GM has rolled for its next attack or morale check."""

    @property
    def hidden(self) -> bool:
        """Say whether other sides know nothing of it."""
        return self.number is None or self.veiled

    @property
    def badge(self) -> str:
        """What it is assigned to a player by until it has a number. No renaming changes it."""
        return self.first_name or self.name

    @property
    def lurking(self) -> bool:
        """Say whether it lies in ambush."""
        return self.number is None

    @property
    def spot(self) -> Square:
        """Where it stands. Without a map, every unit is as near as any other."""
        return Square(0, 0)

    @property
    def vigour(self) -> str:
        """Its strength as an enemy would judge it."""
        return VIGOURS[ceil(self.strength * 4 / self.max_strength)]

    def modifiers(self, roll: Roll) -> list[Modifier]:
        return [Modifier(each.value, each.why) for each in self.circumstances if each.roll is roll]

    def d20(self, dice: Dice, roll: Roll) -> int:
        return self.supplied.pop(roll, None) or dice.roll(20)

    @property
    def present(self) -> bool:
        return self.status in _PRESENT

    @property
    def tenth(self) -> int:
        """What the heroes' deeds harm or heal: a tenth of its full strength, rounded up."""
        return (self.max_strength + 9) // 10

    def share_of(self, amount: int) -> int:
        """Scale an amount down to the share of its strength that is left, and round up."""
        return -(-amount * self.strength // self.max_strength)

    def grant(self, boon: Effect) -> None:
        if boon not in self.boons:
            self.boons.append(boon)

    def reordered(self, json: bytes) -> bytes:
        """Put its order and who issued it into its JSON from before they changed."""
        # No text can hold these keys, since their quotes are bare.
        start, end = json.index(b',"order":'), json.index(b',"cost":')
        orders = to_json({"order": self.order, "issued": self.issued})
        return b"%b,%b%b" % (json[:start], orders[1:-1], json[end:])

    def __str__(self) -> str:
        return self.name if self.lurking else f"{self.name} ({self.number})"


class Side(Model):
    name: Name
    temper: Temper = Temper.STEADY
    budget: Annotated[int, Field(ge=0, le=1_000_000)] | None = None
    """The points that its players may spend on units before the first round."""
    banner: Banner | None = None


_NO_ORDER: dict[str, object] = {"order": None, "issued": None}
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
    fog: bool = False
    """Whether units are veiled until an enemy comes near."""
    vague: bool = False
    """Whether a side knows the strength of others only as a word."""

    @property
    def has_secrets(self) -> bool:
        tempers = any(side.temper is not Temper.STEADY for side in self.sides)
        return self.vague or tempers or any(unit.hidden or unit.order for unit in self.units)

    @property
    def span(self) -> Callable[[Square, Square], float]:
        """How to tell which of two spots is nearer to a third."""
        return dist

    def edge(self, side: str) -> Facing:
        return EDGES[[each.name for each in self.sides].index(side)]

    def side(self, name: str) -> S:
        return next(side for side in self.sides if side.name == name)

    def find_side(self, typed: str) -> str:
        return names.find(typed, (side.name for side in self.sides), "side")

    def bulwarks(self, side: str) -> int:
        """Count the hit points of whatever shields a side, and can be worn down as it can."""
        return 0

    def numbered(self, number: int) -> U | None:
        # Numbers are given out in order, so a unit is most often near or before its own place.
        units = self.units
        place = min(max(number, 0) + 2, len(units))
        for each in chain(range(place - 1, -1, -1), range(place, len(units))):
            if units[each].number == number:
                return units[each]
        return None

    def target_of(self, order: Order) -> U | None:
        return None if order.unit is None else self.numbered(order.unit)

    def remove(self, unit: U) -> None:
        """Take a unit out of the battle, as if it had never been there."""
        self.units = [other for other in self.units if other is not unit]

    def free_name(self, wanted: str) -> str:
        """Give a name that no unit has: the one wanted, or that with a number."""
        return free_name(wanted[: NAME_LIMIT - 5].rstrip(), (unit.name for unit in self.units))

    def name_reinforcements(self, troop: str) -> str:
        """Name the fresh troops that the heroes' deeds bring on, unless there is no room."""
        if len(self.units) >= UNIT_LIMIT:
            raise Refusal(f"The battle is full, at {UNIT_LIMIT:,} units. Skip this effect.")
        return self.free_name(f"Fresh {troop}")

    def rehearsal(self) -> Self:
        """Give a copy on which the next round has begun, to try out what units would do."""
        copy = self.model_copy(deep=True)
        copy.round += 1
        return copy

    def reveal(self, unit: U) -> None:
        """Show a unit to everyone, under a number that no other unit has ever had."""
        if unit.hidden:
            unit.veiled, unit.marks = False, Marks()
        if unit.lurking:
            self.last_number += 1
            unit.number = self.last_number

    def seen_by(self, viewer: Viewer) -> Self:
        """Leave out other sides' hidden units, orders and stances. This is for reading only."""
        own = {side.name for side in self.sides if viewer.commands(side.name)}
        units = [
            unit if unit.side in own else self._from_afar(unit)
            for unit in self.units
            if unit.side in own or not unit.hidden
        ]
        sides = [
            side if side.name in own else side.model_copy(update={"temper": Temper.STEADY})
            for side in self.sides
        ]
        return self.model_copy(update={"units": units, "sides": sides})

    def _from_afar(self, unit: U) -> U:
        if not self.vague:
            return unit.model_copy(update=_NO_ORDER) if unit.order or unit.issued else unit
        guess = unit.max_strength * VIGOURS.index(unit.vigour) // 4
        marks = unit.marks.model_copy(update={"loss": 0})
        return unit.model_copy(update=_NO_ORDER | {"strength": guess, "marks": marks})
