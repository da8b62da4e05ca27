"""The Discord client: it opens the table, loads the cogs and syncs their commands."""

import pkgutil
from contextlib import AsyncExitStack
from pathlib import Path

import discord
from discord.ext import commands

import cogs
from bot.store.database import Store
from bot.store.shards import EVERY, Shards
from bot.table import Table
from bot.table.custody import Custody
from bot.table.fairness import Accounts
from bot.table.forecast import Forecaster
from bot.table.replay import Projector

# Bannerfall has no voice, so discord.py need not warn that the voice libraries are absent.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False

# Replies to commands need no permission. These let the bot post afresh when a reply has expired.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


class Bannerfall(commands.AutoShardedBot):
    """The bot on one database. A seed makes its dice repeatable.

    `quota` is each server's bytes, and `allowance` scales its share of the work.
    """

    store: Store
    table: Table
    custody: Custody

    def __init__(
        self,
        database: Path,
        seed: int | None = None,
        shards: Shards | None = None,
        quota: int | None = None,
        allowance: float | None = None,
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        if shards:
            self.shard_ids, self.shard_count = list(shards.ids), shards.count
        self._served = shards or EVERY
        self.accounts = Accounts(allowance)
        self.forecaster = Forecaster()
        self.projector = Projector(self.forecaster.workers)
        self._database = database
        self._seed = seed
        self._quota = quota
        self._to_close = AsyncExitStack()

    @property
    def invite_link(self) -> str:
        assert self.application_id, "the bot has not logged in"
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    def is_connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    async def setup_hook(self) -> None:
        self.store = await Store.open(self._database, self._quota)
        self.table = Table(self.store, self._seed)
        self.custody = Custody(self.store, self.table.transaction)
        self._to_close.push_async_callback(self.table.close)
        assert self.application_id, "the bot has not logged in"
        await self.custody.take_charge(self.application_id, self._served)
        for module in pkgutil.iter_modules(cogs.__path__):
            if module.name != "ui":
                await self.load_extension(f"cogs.{module.name}")
        if 0 in self._served.ids:  # Commands belong to the whole bot, so one process sends them.
            await self.tree.sync()

    async def close(self) -> None:
        async with self._to_close:
            # This comes first, while those who are waiting for a forecast can still be told.
            await self.forecaster.close()
            await super().close()
