"""Looking after what is stored: deleting it when asked or left behind, and damaged games."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from typing import Any

from bot.core.errors import Refusal
from bot.core.viewer import GM
from bot.store.database import Store
from bot.store.holdings import Held
from bot.store.records import FORGOTTEN, SERVER, Seating
from bot.store.shards import Shards
from bot.table.sitting import Sitting, Visit, game_of
from bot.table.states import load
from bot.table.transaction import Transaction, server_lock

GRACE_DAYS = 30
"""How long a server's data outlives the bot's leaving it."""
IDLE_DAYS = 30
"""How long a game goes without a step before it counts as abandoned."""

_log = logging.getLogger(__name__)


class Custody:
    def __init__(self, store: Store, transaction: Callable[[], Transaction]) -> None:
        self.holdings = store.holdings
        self._store = store
        self._transaction = transaction

    async def take_charge(self, bot: int, shards: Shards) -> None:
        """Refuse a database with servers that this process cannot see, and so would erase."""
        if strangers := sum(not shards.serve(guild) for guild in await self.holdings.servers()):
            raise Refusal(
                f"The database holds servers ({strangers:,}) that are not on these shards. Check "
                "BANNERFALL_SHARDS and BANNERFALL_DB, or split it with bannerfall backup --shards."
            )
        if (owner := await self.holdings.claim(bot)) != bot:
            raise Refusal(
                f"The database belongs to another bot, whose application id is {owner}. Check "
                "DISCORD_TOKEN and BANNERFALL_DB. To change bots, run bannerfall handover first."
            )

    async def sit(self, held: Held, user: int) -> Sitting[Any] | None:
        """Bring someone to a game of any kind, unless it is damaged or gone."""
        try:
            if not (record := await self._store.game(held.id)):
                return None
            visit = Visit(game_of(record), held.guild, abs(held.channel), user, game_id=held.id)
            state = await asyncio.to_thread(load, visit.game, record.state)
            await asyncio.to_thread(state.view, GM)
        except Exception:  # Damage can show itself as any error.
            return None
        return Sitting(visit, record, state)

    async def erase(self, guild: int, only_ended: bool = False) -> int:
        """Delete a server's games, or just the battles that have ended, and count them."""
        async with self._holding(guild) as games:
            doomed = [each for each in games if not only_ended or is_spent(each)]
            for each in doomed:
                await self.holdings.erase(each.id)
        await self.holdings.flush()
        return len(doomed)

    async def servers_of(self, user: int, here: int | None) -> set[int]:
        return await self.holdings.servers_of(user) | ({here} if here else set())

    async def forget(self, user: int, here: int | None) -> list[Sitting[Any]]:
        """Take someone's id out of every game, and give those in which it has to stay for now."""
        kept = []
        for guild in await self.servers_of(user, here):
            for held in await self.holdings.games(guild):
                async with self._transaction() as tx:
                    await tx.hold(server_lock(guild) if held.channel == SERVER else held.id)
                    sitting = await self.sit(held, user)
                    if sitting and await self._knows_secrets(sitting):
                        kept.append(sitting)
                    elif sitting and sitting.private and sitting.record.seating.gms == [user]:
                        await self.holdings.erase(held.id)  # Nobody else could ever find it.
                    else:
                        seating = _unseated(sitting.record.seating, user) if sitting else None
                        await self.holdings.forget(held.id, user, seating)
        await self.holdings.flush()
        return kept

    async def keep_only(self, present: Collection[int], now: float) -> None:
        """Note which servers the bot has left, and erase those that it left long enough ago."""
        absent = (await self.holdings.servers()).difference(present)
        noted = await self.holdings.departures()
        if absent != noted.keys():
            await self.holdings.note_departures(absent, noted.keys() - absent, now)
        for guild in absent:
            if guild not in noted:
                _log.info("Not in server %d, whose data goes in %d days", guild, GRACE_DAYS)
            overdue = now - noted.get(guild, now) >= GRACE_DAYS * 86_400
            # A server can add the commands without the bot, and Discord then does not list it.
            if overdue and not await self.holdings.in_use(guild, GRACE_DAYS):
                count = await self.erase(guild)
                await self.holdings.note_departures((), [guild], now)
                _log.info("Deleted the %d games of server %d, which the bot has left", count, guild)

    async def damaged(self, visit: Visit[Any]) -> Held | None:
        """Find a game that cannot be read, among those that a command in a channel may use."""
        seen = set()
        for held in await self.holdings.games(visit.guild):
            place = held.kind, held.channel
            if held.set_aside or abs(held.channel) not in (visit.channel, visit.guild, SERVER):
                continue
            in_use = held.open or held.channel == SERVER or place not in seen
            seen.add(place)
            if in_use and _may_know(held, visit.user) and not await self.sit(held, visit.user):
                return held
        return None

    async def set_aside(self, visit: Visit[Any], game: str) -> Held:
        """Put a damaged game out of the way. It stays in the database, for the host to look at."""
        async with self._holding(visit.guild) as games:
            held = next((each for each in games if each.id == game and not each.set_aside), None)
            if not held or await self.sit(held, visit.user):
                raise Refusal("That has been dealt with already.")
            seating = _seats(held)
            if not (visit.manages_server or visit.user in (seating.gms or seating.players)):
                raise Refusal("Only its GM, or someone with Manage Server, can set it aside.")
            await self.holdings.set_aside(game)
        return held

    @asynccontextmanager
    async def _holding(self, guild: int) -> AsyncIterator[list[Held]]:
        """Lock a server's games, lest a step that is under way write one back."""
        locked = {each.id for each in await self.holdings.games(guild)}
        async with self._transaction() as tx:
            await tx.hold(*locked, server_lock(guild))
            yield [each for each in await self.holdings.games(guild) if each.id in locked]

    async def _knows_secrets(self, sitting: Sitting[Any]) -> bool:
        """Say whether a player who was forgotten could join the enemy, and read its plans."""
        record = sitting.record
        if not record.open or sitting.sees_all or sitting.visit.user not in record.seating.players:
            return False
        return sitting.has_secrets and await self.holdings.played_within(record.id, IDLE_DAYS)


def is_spent(held: Held) -> bool:
    return held.set_aside or not (held.open or held.channel == SERVER)


def _seats(held: Held) -> Seating:
    with suppress(ValueError):
        return Seating.model_validate_json(held.seating)
    return Seating(gms=[])


def _may_know(held: Held, user: int) -> bool:
    """A game that is being prepared in private is known only to its GMs, if it still has any."""
    gms = _seats(held).gms
    return held.channel >= 0 or not gms or user in gms


def _unseated(seating: Seating, user: int) -> Seating:
    """A game keeps a GM, if only in name, since with none its secrets would open to the players."""

    def others(users: list[int]) -> list[int]:
        return [each for each in users if each != user]

    changes = {
        "gms": others(seating.gms) or [FORGOTTEN] * bool(seating.gms),
        "members": others(seating.members),
        "ready": others(seating.ready),
        "players": {each: seat for each, seat in seating.players.items() if each != user},
        "assigned": {unit: each for unit, each in seating.assigned.items() if each != user},
    }
    return seating.model_copy(update=changes)
