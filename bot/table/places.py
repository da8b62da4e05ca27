"""Room for a game: one of a kind in a channel, and a few with their own names in a server."""

from typing import Any

from bot.core import names
from bot.core.errors import Refusal
from bot.store.database import Store
from bot.store.records import GameRecord
from bot.table import backstage
from bot.table.sitting import Sitting, Visit

DOMAIN_LIMIT = 25
"""How many games of one kind a server can keep."""


async def require_vacant(store: Store, record: GameRecord, channel: int) -> None:
    holder = next(iter(await store.games_in(record.kind, channel)), None)
    if not holder or not holder.open or holder.id == record.id:
        return
    if backstage.holds(record) and not backstage.holds(holder):
        raise Refusal(
            f"This channel already has a {holder.kind}. Wait for it to end, or take "
            "yours to another channel with /gm move."
        )
    raise taken(holder)


async def require_free(store: Store, visit: Visit[Any], name: str) -> None:
    """Refuse a name that another of the server's games has, or a game too many."""
    kind = visit.game.kind
    others = [each for each in await store.games_of(visit.guild, kind) if each.id != visit.game_id]
    if len(others) >= DOMAIN_LIMIT:
        raise Refusal(
            f"A server keeps at most {DOMAIN_LIMIT} {kind}s. Export an old one, and "
            f"use /{kind} manage delete."
        )
    for other in (Sitting(visit, each) for each in others):
        if names.fold(other.name) == names.fold(name):
            raise Refusal(f"There is already a {kind} called {other.name}. Names must differ.")


def taken(record: GameRecord) -> Refusal:
    return Refusal(
        f"This channel already has a {record.kind}{' in preparation' * backstage.holds(record)}. "
        f"Its GM can finish it with /{record.kind} end, or you can use another channel or a thread."
    )
