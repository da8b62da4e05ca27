"""Plays on when a deadline passes.

Deadlines are in the database, and so is the clock's bookmark, which says how far it has posted.
So neither a restart nor a failure at Discord loses a turn or its board.
"""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from discord.ext import commands, tasks

from bot.core.errors import Refusal
from bot.rules.battle.state import Battle
from bot.rules.battle.story import Beat, beat
from bot.rules.battle.view import BattleView
from bot.store.database import Unwritable
from bot.store.records import CLOCK
from bot.table import Visit, post
from cogs.ui.board import board
from cogs.ui.call import UNDELIVERED, hosted, is_passing, post_in
from cogs.ui.post import PLAY_ON

Duty = Callable[[Visit[BattleView]], Awaitable[None]]

_log = logging.getLogger(__name__)


class Deadlines(commands.Cog):
    def __init__(self, bot: commands.Bot) -> None:
        self._bot = bot
        self._table, self._store = hosted(bot).table, hosted(bot).store
        self._table.now = lambda: discord.utils.utcnow().timestamp()
        self._posted: set[int] = set()
        """Steps whose boards are out, though a full disk may have kept that from being noted."""

    async def cog_load(self) -> None:
        self._tick.start()

    async def cog_unload(self) -> None:
        self._tick.cancel()

    @tasks.loop(seconds=30)
    async def _tick(self) -> None:
        try:
            for game, guild, channel in await self._store.holdings.unposted():
                await self._keep(self._post, Visit(Battle, guild, channel, CLOCK, game_id=game))
            waiting = {game for game, _, _ in await self._store.holdings.unposted()}
            for visit in await self._table.overdue(Battle):
                if visit.game_id not in waiting:
                    await self._keep(self._play, visit)
        except Exception:  # An error that got out would end the loop for good.
            _log.exception("The deadlines could not be kept")

    async def _keep(self, duty: Duty, visit: Visit[BattleView]) -> None:
        hosted(self._bot).accounts.work_for(visit.guild)
        try:
            await duty(visit)
        except Unwritable:
            pass  # It is still due, so it is played once the disk has room.
        except Refusal:
            await self._stop_the_clock(visit)
        except Exception:
            _log.exception("Battle %s could not be played on, so its clock stops", visit.game_id)
            await self._store.holdings.stop_clock(str(visit.game_id))

    async def _play(self, visit: Visit[BattleView]) -> None:
        """Play a turn, unless the heroes' story is waiting for the GM."""
        sitting = await self._table.sit(visit)
        if sitting.record.seating.gms and beat(sitting.public) in (Beat.OUTCOME, Beat.EFFECT):
            await self._stop_the_clock(visit)
        else:
            await self._post((await self._table.act(visit, PLAY_ON)).sitting.visit)

    async def _post(self, visit: Visit[BattleView]) -> None:
        """Post the clock's turn unless someone has played on since, and then move its bookmark."""
        sitting = await self._table.sit(visit)
        step = await self._store.last_resolution(sitting.record.id)
        if step and step.actor == CLOCK and step.id not in self._posted:
            try:
                panel = await board(sitting, step, ping=True)
                await post_in(self._bot, sitting.record.channel, panel)
                self._posted.add(step.id)
            except UNDELIVERED as error:
                _log.warning("The board of battle %s was not posted: %s", visit.game_id, error)
                if is_passing(error):
                    return
                await self._stop_the_clock(visit)  # Nobody saw this turn, so it plays no other.
        await self._table.catch_up(sitting)
        self._posted.discard(step.id if step else 0)

    async def _stop_the_clock(self, visit: Visit[BattleView]) -> None:
        with suppress(Refusal):
            await self._table.reseat(visit, post.stop_the_clock)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Deadlines(bot))
