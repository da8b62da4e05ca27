"""What the table needs of anything that it runs: a state, its actions and a view of it."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar, Concatenate, Generic, ParamSpec, Self, TypeVar

from pydantic_core import to_json

from bot.core.dice import Dice
from bot.core.model import Model, Name
from bot.core.report import Report
from bot.core.viewer import Viewer

V = TypeVar("V")
P = ParamSpec("P")


class Game(Model, Generic[V]):
    """The whole state of a game. Outside the rules, only its views (`V`) are read."""

    kind: ClassVar[str]
    name: Name

    @abstractmethod
    def view(self, viewer: Viewer) -> V: ...

    def sides(self) -> Sequence[str]:
        """Name the sides that players can join. A seat is a place in this list."""
        return []

    def has_secrets(self) -> bool:
        """Say whether a player would learn anything by changing sides."""
        return False

    def is_decided(self) -> bool:
        """Say whether its GM may start another in the same channel without ending this one."""
        return False

    def keep_orders(self, then: Self, now: Self) -> None:
        """Take over the orders given between two other states, so that an undo loses none."""

    @property
    def pieces(self) -> list[Any]:
        """The list that makes up most of a large state, of which a step may change little."""
        return []

    def frame(self) -> tuple[bytes, bytes]:
        """Write the JSON that comes before the pieces, and after them."""
        return to_json(self), b""

    def reread(self, frame: bytes, pieces: Iterable[Any]) -> Self:
        """Parse this state again from its frame, around pieces that are parsed as they are read."""
        state = self.model_validate_json(frame)
        state.pieces.extend(pieces)
        return state

    def export(self) -> bytes:
        return self.model_dump_json(indent=1).encode()


G = TypeVar("G", bound=Game[Any])


class Kind(StrEnum):
    """What a step is, which settles how undo and old buttons treat it."""

    OPENING = "opening"
    RESOLUTION = "resolution"
    CHANGE = "change"
    PRELUDE = "prelude"
    """A resolution that sequels may complete."""
    SEQUEL = "sequel"
    """A resolution that is undone and redone with the prelude that it directly follows."""
    ORDER = "order"
    SEATING = "seating"
    REWIND = "rewind"

    @property
    def undoable(self) -> bool:
        return self is Kind.CHANGE or self in RESOLUTIONS

    @property
    def raises_turn(self) -> bool:
        return self is Kind.REWIND or self in RESOLUTIONS

    @property
    def keeps_state(self) -> bool:
        return self not in (Kind.ORDER, Kind.SEATING)


RESOLUTIONS = (Kind.RESOLUTION, Kind.PRELUDE, Kind.SEQUEL)


@dataclass(frozen=True, slots=True)
class Play(Generic[G]):
    """What an action works with. The state is a copy, dropped if the action is refused."""

    state: G
    actor: Viewer
    dice: Dice
    report: Report
    keep_still: Callable[[int], None] = lambda _: None
    """Keeps the state for the replay, as it is after a round that the step plays on from."""
    take: Callable[[Iterable[Any]], list[Any]] = list
    """Gives a light action some of the state's pieces, as its own to change."""


@dataclass(frozen=True, slots=True)
class Action(Generic[G]):
    """Something done to a game. `resolve` returns what the log calls it: "played round 3"."""

    kind: Kind
    gm_only: bool
    resolve: Callable[[Play[G]], str]
    light: bool = False
    """It is quick, and changes no piece that it has not taken with `Play.take`. So the rest need
    not be copied or written."""
    plain: bool = False
    """It is light, and changes nothing of its pieces but their orders, which it has checked.
    The pieces are units, and `Unit.reordered` writes them."""

    @staticmethod
    def together(changes: Sequence["Action[G]"], label: str) -> "Action[G]":
        """Make several of the GM's changes one step, so that all are made or none."""

        def resolve(play: Play[G]) -> str:
            for change in changes:
                change.resolve(play)
            return label

        return Action(Kind.CHANGE, True, resolve)


def action(
    kind: Kind, gm_only: bool = True, light: bool = False, plain: bool = False
) -> Callable[[Callable[Concatenate[Play[G], P], str]], Callable[P, Action[G]]]:
    """Turn `rule(play, x)` into `rule(x)`, which gives an Action for the table to carry out."""

    def wrap(rule: Callable[Concatenate[Play[G], P], str]) -> Callable[P, Action[G]]:
        def bind(*args: P.args, **kwargs: P.kwargs) -> Action[G]:
            return Action(
                kind, gm_only, lambda play: rule(play, *args, **kwargs), light or plain, plain
            )

        return bind

    return wrap
