"""What the database holds."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.core.game import Kind
from bot.core.model import Model
from bot.core.report import Entry

SERVER = 0
"""The channel of a game that belongs to its whole server, which can have several."""
CLOCK = 0
"""The user who acts when a deadline passes."""
FORGOTTEN = 1
"""The user who takes the place of one whose data was deleted."""
SET_ASIDE = "damaged "
"""What comes before the kind of a game that could not be read, and was put out of the way."""


class Seating(Model):
    """Who runs a game, and the side of each player by its place in the game's list of sides."""

    gms: list[int]
    """Empty when rivals play with no referee."""
    players: dict[int, int] = {}
    members: list[int] = []
    """Those who may act in a server's game without a side."""
    assigned: dict[str, int] = {}
    """The player of each unit, by its number or name, that the GM has given to one."""
    by_post: bool = False
    hours: int | None = None
    """How long a turn by post may take."""
    ready: list[int] = []
    agreed: list[int] = []
    """The sides that are willing to undo."""

    def includes(self, user: int) -> bool:
        return user in self.gms or user in self.members or user in self.players

    @property
    def awaited(self) -> list[int]:
        return [user for user in self.players if user not in self.ready]

    @property
    def unanimous(self) -> bool:
        return bool(self.agreed) and set(self.agreed) >= set(self.players.values())


@dataclass(frozen=True, slots=True)
class GameRecord:
    id: str
    kind: str
    guild: int
    channel: int
    open: bool
    turn: int
    seating: Seating
    state: bytes
    """Compressed JSON: see `pack`."""
    due: float | None = None
    """When the game plays on by itself, in Unix time."""


class Standing(StrEnum):
    DONE = "done"
    UNDONE = "undone"
    DROPPED = "dropped"
    """Undone, and then replaced by another step, so it cannot be redone."""


@dataclass(frozen=True, slots=True)
class Step:
    """A line of a game's history. `story` is its report without the details."""

    game: str
    kind: Kind
    actor: int
    label: str
    story: list[Entry]
    bundle: str | None = None
    """Shared by the steps that one transaction made in several games."""
    standing: Standing = Standing.DONE
    id: int = 0


@dataclass(frozen=True, slots=True)
class Change:
    """A game as a step leaves it. `before` is the state that an undo of the step restores."""

    game: GameRecord
    step: Step
    report: list[Entry]
    rolls: list[tuple[int, int]] = field(default_factory=list)
    before: bytes | None = None
    restand: dict[int, Standing] = field(default_factory=dict)
    """Earlier steps that this one undoes or redoes."""
    stills: dict[int, bytes] = field(default_factory=dict)
    """The states after rounds that the step played on from, by their rounds."""
