"""A unit on a card, and the forces that such units make up."""

from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar

from pydantic import Field

from bot.core.cards import Card
from bot.core.forces import Forces, S, Status, Unit
from bot.core.grid import Square
from bot.core.model import Name
from bot.core.orders import Order
from bot.core.scene import Icon
from bot.core.soldier import HitDice, Leader, Size
from bot.rules.squares.magic import Magic
from bot.rules.squares.sizes import Squares

_SINGULARS = {
    "are": "is",
    "cannot": "cannot",
    "have": "has",
    "march": "marches",
    "pass": "passes",
    "rally": "rallies",
    "reach": "reaches",
    "rush": "rushes",
    "try": "tries",
}


class CardUnit(Unit):
    troop: Name
    icon: Icon
    card: Card
    hit_dice: HitDice
    size: Size
    """The mount's size, if it is mounted."""
    mounted: bool
    speed: Squares
    leader: Leader | None = None
    alone: bool = False
    """Whether it is nothing but its leader."""
    chariot: bool = False
    flying: bool = False
    aquatic: bool = False
    single_action: bool = False
    magic: Magic = Field(default_factory=Magic)
    trapped: bool = False
    charged: bool = False
    """It charged in its last move."""
    blocked: Annotated[int, Field(ge=0, le=9)] = 0
    """The rounds that it has waited for friends to get out of its way."""

    if TYPE_CHECKING:
        # Each system has these, as a field or worked out. A real property would clash with a field.
        @property
        def cr(self) -> float: ...
        @property
        def full_count(self) -> int: ...

    @property
    def spot(self) -> Square:
        return self.card.at

    @property
    def pace(self) -> int:
        """The squares that one action buys."""
        return self.speed

    @property
    def routing(self) -> bool:
        return self.status is Status.ROUTING

    @property
    def fights(self) -> bool:
        """Say whether it stands its ground, by choice or because it is trapped."""
        return self.status is Status.FIGHTING or (self.trapped and self.routing)

    @property
    def unready(self) -> str | None:
        """Why its status lets it take no order, as a clause."""
        if self.status is Status.FIGHTING:
            return None
        return "it is routing" if self.routing else "it has left the field"

    @property
    def aimed(self) -> Order | None:
        """Its order, unless that leaves it free to take on any enemy."""
        return None if self.order and self.order.do in ("advance", "support") else self.order

    def verb(self, plural: str) -> str:
        """Make a verb agree with the unit: "Archers shoot", but "Tor shoots"."""
        return _SINGULARS.get(plural, f"{plural}s") if self.alone else plural

    def does(self, deed: str) -> str:
        """Give the unit and a deed that starts with a plural verb."""
        verb, space, rest = deed.partition(" ")
        return f"{self} {self.verb(verb)}{space}{rest}"

    def become(self, status: Status) -> None:
        """Change status, and drop what belonged to the old one."""
        self.status = status
        self.trapped = self.charged = False
        if status is not Status.FIGHTING:
            self.order = None
        if status is Status.ROUTING:
            # The map would draw its advance as its flight.
            self.marks.path = []

    def shift(self, card: Card) -> None:
        """Stand in a new place, and drop what belonged to the old one."""
        self.marks.path = [*(self.marks.path or [self.card.centre]), card.centre]
        self.card, self.blocked = card, 0


U = TypeVar("U", bound=CardUnit)


class CardForces(Forces[U, S], Generic[U, S]):
    joined: bool = False
    """Whether the armies have come to blows yet."""
    bloodshed: Annotated[int, Field(ge=0)] = 0
    """The last round in which a unit was seen to lose strength."""

    @property
    def quiet(self) -> int:
        """The rounds since blood was last shed."""
        return self.round - self.bloodshed


F = TypeVar("F", bound=CardForces[Any, Any])
