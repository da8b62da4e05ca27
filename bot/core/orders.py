"""Orders, which state an intent and leave the moves to the captain."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum, auto
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from bot.core.grid import Square
from bot.core.model import Frozen


class Aim(StrEnum):
    """What an order points at."""

    NOTHING = auto()
    ENEMY = auto()
    FRIEND = auto()
    """A unit of its own side, which may be itself."""
    PLACE = auto()
    WORDS = auto()
    """Typed text that the system reads, so menus do not offer it."""


class Verb(NamedTuple):
    """A kind of order that a system offers: "attack", "form phalanx", "cast fireball"."""

    name: str
    aim: Aim
    help: str
    dial: str = ""
    """Such as "tactic". An order replaces only the one on its own dial, and the others stand."""
    rejects: Callable[[Any], str | None] = lambda _: None
    """Says why a unit is nobody's target for it, as in "is not routing"."""

    def fits(self, order: "Order") -> bool:
        """Say whether an order is of this kind, and points at the right sort of thing."""
        given = (order.unit is not None, order.square is not None, bool(order.words))
        wanted = (self.aim in (Aim.ENEMY, Aim.FRIEND), self.aim is Aim.PLACE, self.aim is Aim.WORDS)
        return order.do == self.name and given == wanted

    def fault_in(self, target: object) -> str | None:
        """Give what `rejects` says, as a whole clause."""
        return (reason := self.rejects(target)) and f"{target} {reason}"


class Order(Frozen):
    """A verb with the number of the unit, the square or the words that it points at."""

    do: str
    unit: int | None = None
    square: Square | None = None
    words: Annotated[str, Field(max_length=200)] = ""
    beside: Annotated[tuple["Order", ...], Field(max_length=8)] = ()
    """The orders on other dials that stand with this one."""

    @property
    def parts(self) -> list["Order"]:
        return [self.model_copy(update={"beside": ()}), *self.beside] if self.beside else [self]

    @staticmethod
    def of(parts: Sequence["Order"]) -> "Order | None":
        return parts[0].model_copy(update={"beside": tuple(parts[1:])}) if parts else None

    def over(self, standing: "Order | None", verbs: Mapping[str, Verb]) -> "Order | None":
        """Give what stands once this order is added. The one on no dial comes first."""
        parts = [*(standing.parts if standing else ()), self]
        latest = {verbs[part.do].dial if part.do in verbs else "": part for part in parts}
        if len(latest) == 1:
            return self
        dials = dict.fromkeys(["", *(verb.dial for verb in verbs.values())])
        return Order.of([latest[dial] for dial in dials if dial in latest])
