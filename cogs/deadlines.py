"""Plays on when a deadline passes. Deadlines are in the database, so they outlive a restart."""

import logging
from contextlib import suppress

import discord
from discord.ext import commands, tasks

from bot.core.errors import Refusal
from bot.rules.battle.state import Battle
from bot.rules.battle.story import Beat, beat
from bot.rules.battle.view import BattleView
from bot.table import Visit, post
from cogs.ui.board import board
from cogs.ui.call import post_in, table_of
from cogs.ui.post import PLAY_ON

_log = logging.getLogger(__name__)


class Deadlines(commands.Cog):
    def __init__(self, bot: commands.Bot) -> None:
        self._bot = bot
        self._table = table_of(bot)
        self._table.now = lambda: discord.utils.utcnow().timestamp()

    async def cog_load(self) -> None:
        self._tick.start()

    async def cog_unload(self) -> None:
        self._tick.cancel()

    @tasks.loop(seconds=30)
    async def _tick(self) -> None:
        try:
            for visit in await self._table.overdue(Battle):
                if not await self._played(visit):
                    with suppress(Refusal):
                        await self._table.reseat(visit, post.stop_the_clock)
        except Exception:  # An error that got out would end the loop for good.
            _log.exception("The deadlines could not be kept")

    async def _played(self, visit: Visit[BattleView]) -> bool:
        """Play a turn and post it, unless the heroes' story is waiting for the GM."""
        try:
            sitting = await self._table.sit(visit)
            if sitting.record.seating.gms and beat(sitting.public) in (Beat.OUTCOME, Beat.EFFECT):
                return False
            outcome = await self._table.act(visit, PLAY_ON)
        except Exception as error:
            if not isinstance(error, Refusal):
                _log.exception("Battle %s could not be played on", visit.game_id)
            return False
        try:
            panel = await board(outcome.sitting, outcome.step, ping=True)
            await post_in(self._bot, outcome.sitting.record.channel, panel)
        except discord.HTTPException as error:
            _log.warning("The board of battle %s was not posted: %s", visit.game_id, error)
            # Nobody has seen this turn, so the clock must not play another.
            await self._table.reseat(outcome.sitting.visit, post.stop_the_clock)
        return True


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Deadlines(bot))
