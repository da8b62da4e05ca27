"""A named game that belongs to a server."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Literal, Self, TypeVar

from pydantic import Field

from bot.core.errors import Refusal
from bot.core.exports import read_export
from bot.core.game import Game, Kind, Play, action
from bot.core.model import refusing
from bot.core.report import Weight
from bot.rules.domain.ledger import Ledger
from bot.rules.domain.marching import Homecoming, Post, Theatre

V = TypeVar("V")

LINKS = {"away", *Theatre.model_fields}
"""The fields that tie a game to others. A copy of it has no such ties."""

Welcome = Callable[[Play[Any], Homecoming], None]
_WELCOMES: dict[str, Welcome] = {}


class Domain(Game[V]):
    """Its GMs may do anything, its members what is not `gm_only`, and anyone else may look."""

    fixed: ClassVar[frozenset[str]] = frozenset({"format", "key", "ledger", *LINKS})
    """The fields, at any depth, that are not figures for the GM to edit."""
    unwinds: ClassVar[bool] = True
    """Whether a homecoming can be taken back from under the steps that came after it."""
    fleeting: ClassVar[frozenset[str]] = frozenset()
    """The fields, such as wounds that have healed, that are then simply reset if they must be."""

    format: Literal[1] = 1
    away: dict[str, Post] = {}
    """The armies that are in another game, by key."""
    ledger: Ledger = Field(default_factory=Ledger)

    @abstractmethod
    def roll(self) -> Mapping[str, str]:
        """Name each army by its key. What is split or merged gets new keys."""

    def welcome(self, play: Play[Self], homecoming: Homecoming) -> None:
        """Take armies back with their result. This must not refuse."""
        _WELCOMES[self.kind](play, homecoming)

    @classmethod
    def welcomes(cls, rule: Welcome) -> Welcome:
        """Leave `welcome` to a chapter of the rules that is written in terms of this state."""
        _WELCOMES[cls.kind] = rule
        return rule

    def require_home(self, key: str) -> None:
        if post := self.away.get(key):
            raise Refusal(
                f"{self.roll().get(key, 'That army')} is away at {post.place}, and comes home "
                "when that ends."
            )

    def export(self) -> bytes:
        return self.model_dump_json(indent=1, exclude=LINKS).encode() + b"\n"

    @classmethod
    def imported(cls, data: bytes, name: str | None = None) -> Self:
        whole = read_export(data, cls.kind, 1) | ({"name": name} if name else {})
        with refusing(f"That {cls.kind} file cannot be used"):
            return cls.model_validate({k: v for k, v in whole.items() if k not in LINKS})


@action(Kind.OPENING)
def begin(play: Play[Domain[Any]], label: str) -> str:
    return label


@action(Kind.CHANGE)
def recall(play: Play[Domain[Any]]) -> str:
    """Give up on a battle that will never be ended. Nothing that happens there then counts."""
    domain = play.state
    if not domain.away:
        raise Refusal(f"No army of {domain.name} is away.")
    for key, post in domain.away.items():
        name = domain.roll().get(key, "An army")
        play.report.add(Weight.NEWS, f"{name} is back from {post.place}, as it marched out.")
    domain.away = {}
    return "recalled the armies"
