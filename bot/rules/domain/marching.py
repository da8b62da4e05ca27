"""What crosses between two games when armies march out and when they come home."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from bot.core.dice import Dice
from bot.core.forces import Unit
from bot.core.model import Model
from bot.core.procedures import Request
from bot.core.report import Report


@dataclass(frozen=True, slots=True)
class Levy:
    """One army on the march. Its home knows it by `key`, which never changes."""

    key: str
    name: str
    troops: Any
    """For a battle: a Recruit, a unit of its system, or what that system `Billets`."""
    side: str | None = None
    """Its side, where the sender fixes that."""


@dataclass(frozen=True, slots=True)
class Column:
    levies: Sequence[Levy]
    rules: str
    """The unit system that these armies fight by."""
    prepare: Callable[[Any, str], None] | None = None
    """Changes the theatre's state once they are there, given that and the side of the first."""


@dataclass(frozen=True, slots=True)
class Returned:
    key: str
    side: str
    troops: Any
    """What is left of the army. None if it was taken out, as if it had never been there."""
    won: bool | None
    """None if nobody won."""


@dataclass(frozen=True, slots=True)
class Homecoming:
    place: str
    armies: Sequence[Returned]
    theatre: Any
    """The state of the game that they were in, for reading."""


class Post(Model):
    """Where an army is."""

    game: str
    place: str


class Guest(Model):
    """An army from another game."""

    home: str
    key: str
    side: str
    handle: str
    """What the theatre knows it by."""


class Theatre(Model):
    """A game that armies can march into. They go home when it ends."""

    guests: list[Guest] = []
    homeward_seed: int = 0
    """Seeds the dice of going home, so that to reopen and end again is no second chance."""

    @abstractmethod
    def release(self, guests: Sequence[Guest], dice: Dice, report: Report) -> list[Returned]:
        """Give what is left of each guest, in order. This works on a copy, and must not refuse."""


@runtime_checkable
class Billets(Protocol):
    """What a Ruleset adds if its armies have another form outside a battle."""

    def billet(self, troops: Any, name: str, side: str) -> Unit:
        """Make a unit that is yet to be placed."""

    def discharge(self, request: Request[Any, Any], unit: Any) -> Any:
        """Give what goes home. The request holds a copy of the forces, which may be changed."""
