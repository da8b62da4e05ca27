"""Orders, which state an intent and leave the moves to the captain."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated

from pydantic import ConfigDict, Field

from bot.core.grid import Square
from bot.core.model import Model


class Aim(Enum):
    """What an order points at."""

    NOTHING = auto()
    ENEMY = auto()
    FRIEND = auto()
    """A unit of its own side, which may be itself."""
    PLACE = auto()
    WORDS = auto()
    """Typed text that the system reads, so menus do not offer it."""


@dataclass(frozen=True, slots=True)
class Verb:
    """A kind of order that a system offers: "attack", "form phalanx", "cast fireball"."""

    name: str
    aim: Aim
    help: str

    def fits(self, order: "Order") -> bool:
        """Say whether an order is of this kind, and points at the right sort of thing."""
        given = (order.unit is not None, order.square is not None, bool(order.words))
        wanted = (self.aim in (Aim.ENEMY, Aim.FRIEND), self.aim is Aim.PLACE, self.aim is Aim.WORDS)
        return order.do == self.name and given == wanted


class Order(Model):
    """A verb with the number of the unit, the square or the words that it points at."""

    model_config = ConfigDict(frozen=True)

    do: str
    unit: int | None = None
    square: Square | None = None
    words: Annotated[str, Field(max_length=200)] = ""
