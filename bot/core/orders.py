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


class Order(Model):
    """A verb with the number of the unit, or the square, that it points at."""

    model_config = ConfigDict(frozen=True)

    do: str
    unit: int | None = None
    square: Square | None = None
