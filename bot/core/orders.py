"""Orders, which state an intent and leave the moves to the captain."""

from dataclasses import dataclass
from enum import Enum, auto

from pydantic import ConfigDict

from bot.core.grid import Square
from bot.core.model import Model


class Aim(Enum):
    """What an order points at."""

    NOTHING = auto()
    ENEMY = auto()
    PLACE = auto()


@dataclass(frozen=True, slots=True)
class Verb:
    """A kind of order that a system offers."""

    name: str
    aim: Aim
    help: str

    def fits(self, order: "Order") -> bool:
        """Say whether an order is of this kind, and points at the right sort of thing."""
        aims = (order.unit is not None, order.square is not None)
        return order.do == self.name and aims == (self.aim is Aim.ENEMY, self.aim is Aim.PLACE)


class Order(Model):
    """A verb with the number of the unit, or the square, that it points at."""

    model_config = ConfigDict(frozen=True)

    do: str
    unit: int | None = None
    square: Square | None = None
