"""One person at one game: who they are, what they may do and what they see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from bot.core.errors import Refusal
from bot.core.game import Game
from bot.core.report import Entry
from bot.core.viewer import PUBLIC, Viewer
from bot.rules.domain import Theatre
from bot.store.records import SERVER, GameRecord
from bot.table import backstage
from bot.table.states import read

V = TypeVar("V")


class Stale(Refusal):
    """A press on a board that the game has moved past."""


@dataclass(frozen=True, slots=True)
class Visit(Generic[V]):
    """Someone coming to a game: the channel's, or the one that a button names."""

    game: type[Game[V]]
    guild: int
    channel: int
    user: int
    manages_server: bool = False
    game_id: str | None = None
    turn: int | None = None
    """The turn of the board that was pressed, if the press is good only on that turn."""
    intrudes: bool = False
    """Whether they seek a game in preparation that is not theirs, which needs Manage Server."""

    def misses(self, record: GameRecord) -> bool:
        return backstage.hides(record, self.user) and not (self.intrudes and self.manages_server)


def game_of(record: GameRecord) -> type[Game[Any]]:
    """Find the class of a stored game among all that have been defined."""
    games: list[type[Game[Any]]] = Game.__subclasses__()
    for game in games:
        games += game.__subclasses__()
    return next(game for game in games if vars(game).get("kind") == record.kind)


def seen(entries: Iterable[Entry], viewer: Viewer) -> list[Entry]:
    return [entry for entry in entries if viewer.sees(entry.known_to)]


class Sitting(Generic[V]):
    """A game as it stood when someone came to it. Its state is read only through views."""

    def __init__(self, visit: Visit[V], record: GameRecord, state: Game[V] | None = None) -> None:
        self.visit = visit
        self.record = record
        if state is not None:
            self._state = state

    @cached_property
    def _state(self) -> Game[V]:
        return read(self.visit.game, self.record.state)

    @property
    def name(self) -> str:
        return self._state.name

    @property
    def sides(self) -> Sequence[str]:
        return self._state.sides()

    @property
    def kind(self) -> str:
        return self.record.kind

    @property
    def is_decided(self) -> bool:
        return self._state.is_decided()

    @property
    def has_secrets(self) -> bool:
        return self._state.has_secrets()

    @property
    def has_guests(self) -> bool:
        return isinstance(self._state, Theatre) and bool(self._state.guests)

    @property
    def of_server(self) -> bool:
        """Say whether the game belongs to the server, and not to a channel."""
        return self.record.channel == SERVER

    @property
    def private(self) -> bool:
        """Say whether the game is still being prepared, out of the table's sight."""
        return backstage.holds(self.record)

    @property
    def is_gm(self) -> bool:
        return self.visit.user in self.record.seating.gms

    @property
    def sees_all(self) -> bool:
        """With no referee, the secrets are open to the players once the game is decided."""
        seating = self.record.seating
        rival = not seating.gms and self.visit.user in seating.players
        return self.is_gm or (rival and self.is_decided)

    @property
    def may_close(self) -> bool:
        """Rivals can also end a game in which they have no opponent."""
        seating = self.record.seating
        own = {seating.players.get(self.visit.user)}
        return self.sees_all or (not seating.gms and set(seating.players.values()) <= own)

    @property
    def gives_way(self) -> bool:
        """Say whether this person can start another game in its place without ending it."""
        return self.may_close and self.is_decided

    @cached_property
    def viewer(self) -> Viewer:
        seating, user = self.record.seating, self.visit.user
        seat = seating.players.get(user)
        others = frozenset(unit for unit, player in seating.assigned.items() if player != user)
        side = None if seat is None else self._state.sides()[seat]
        return Viewer(side, self.sees_all, user, others, rival=side is not None and not seating.gms)

    @property
    def actor(self) -> Viewer:
        """Who they are when they act. To see all does not make a rival the GM."""
        return replace(self.viewer, gm=self.is_gm)

    @cached_property
    def own(self) -> V:
        """What this person knows, for private replies."""
        return self._state.view(self.viewer)

    @cached_property
    def public(self) -> V:
        """What every side knows, for the channel."""
        return self._state.view(PUBLIC)

    def export(self) -> bytes:
        self.require_gm(unless=self.sees_all)
        return self._state.export()

    def require_gm(self, unless: bool = False) -> None:
        if unless:
            return
        if not self.record.seating.gms:
            raise Refusal(f"Only a GM can do that, and this {self.kind} has no referee.")
        if self.of_server and not self.is_gm:
            raise Refusal(
                f"Only the owner of {self.name} or a GM of it can do that. They, or someone with "
                f"Manage Server, can make you one with /{self.kind} manage member."
            )
        if not self.is_gm:
            raise Refusal(
                f"Only the GM of this {self.kind} can do that. If they are away, someone "
                "with Manage Server can use /gm takeover."
            )

    def require_owner(self) -> None:
        if self.visit.user not in self.record.seating.gms[:1] and not self.visit.manages_server:
            raise Refusal(f"Only the owner of {self.name}, or someone with Manage Server, can.")

    def require_right(self, gm_only: bool) -> None:
        """Refuse someone who may not act here. A server's game is closed to all but its members."""
        if gm_only:
            self.require_gm()
        elif self.of_server and not self.record.seating.includes(self.visit.user):
            raise Refusal(
                f"You are not a member of {self.name}. Its owner can add you with "
                f"/{self.kind} manage member."
            )

    def require_gm_or_rival(self) -> None:
        seating = self.record.seating
        self.require_gm(unless=not seating.gms and self.visit.user in seating.players)

    def require_current(self) -> None:
        """Refuse to change a game that has ended, or has moved on since the button was posted."""
        if self.of_server and not self.record.open:
            raise Refusal(
                f"{self.name} has ended. Its owner can bring it back with /{self.kind} undo."
            )
        if not self.record.open:
            raise Refusal(
                f"That {self.kind} has ended. Its GM can bring it back with /gm reopen, "
                f"or start another with /{self.kind} start."
            )
        if abs(self.visit.channel) != abs(self.record.channel):
            raise Refusal(f"That {self.kind} has moved to another channel. Use the board there.")
        if self.visit.turn not in (None, self.record.turn):
            raise Stale(
                f"The {self.kind} has moved on since that board, so nothing was done. Use "
                f"the newest board, or /{self.kind} show."
            )
