"""Plays on when a deadline passes. Deadlines are in the database, so they outlive a restart."""

import logging
from contextlib import suppress
from dataclasses import replace

import discord
from discord.ext import commands, tasks

from bot.core.errors import Refusal
from bot.rules.battle.state import Battle
from bot.rules.battle.story import Beat, beat
from bot.rules.battle.view import BattleView
from bot.store.database import Unwritable
from bot.table import Visit, post
from cogs.ui.board import board
from cogs.ui.call import UNDELIVERED, BattleOutcome, hosted, is_passing, post_in
from cogs.ui.post import PLAY_ON

_log = logging.getLogger(__name__)


class Deadlines(commands.Cog):
    def __init__(self, bot: commands.Bot) -> None:
        self._bot = bot
        self._table = hosted(bot).table
        self._table.now = lambda: discord.utils.utcnow().timestamp()
        self._unposted: dict[str | None, BattleOutcome] = {}
        """Turns that were played while Discord was failing. Their battles wait to be seen."""

    async def cog_load(self) -> None:
        self._tick.start()

    async def cog_unload(self) -> None:
        self._tick.cancel()

    @tasks.loop(seconds=30)
    async def _tick(self) -> None:
        try:
            waiting = [outcome.sitting.visit for outcome in self._unposted.values()]
            due = [v for v in await self._table.overdue(Battle) if v.game_id not in self._unposted]
            for visit in waiting + due:
                if hosted(self._bot).served.serve(visit.guild):
                    await self._keep(visit)
        except Exception:  # An error that got out would end the loop for good.
            _log.exception("The deadlines could not be kept")

    async def _keep(self, visit: Visit[BattleView]) -> None:
        bot = hosted(self._bot)
        bot.accounts.work_for(visit.guild)
        try:
            if outcome := await self._turn_to_post(visit):
                await self._post(outcome)
        except Unwritable:
            pass  # It is still due, so it is played once the disk has room.
        except Refusal:
            await self._stop_the_clock(visit)
        except Exception:
            _log.exception("Battle %s could not be played on, so its clock stops", visit.game_id)
            await bot.store.holdings.stop_clock(str(visit.game_id))

    async def _turn_to_post(self, visit: Visit[BattleView]) -> BattleOutcome | None:
        """Play a turn, unless one has yet to be seen or the heroes' story is waiting for the GM."""
        unposted = self._unposted.pop(visit.game_id, None)
        sitting = await self._table.sit(visit)
        if unposted:
            current = sitting.record.open and sitting.record.turn == unposted.sitting.record.turn
            return replace(unposted, sitting=sitting) if current else None
        if sitting.record.seating.gms and beat(sitting.public) in (Beat.OUTCOME, Beat.EFFECT):
            await self._stop_the_clock(visit)
            return None
        return await self._table.act(visit, PLAY_ON)

    async def _post(self, outcome: BattleOutcome) -> None:
        sitting = outcome.sitting
        panel = await board(sitting, outcome.step, ping=True)
        try:
            await post_in(self._bot, sitting.record.channel, panel)
        except UNDELIVERED as error:
            _log.warning("The board of battle %s was not posted: %s", sitting.record.id, error)
            if is_passing(error):
                self._unposted[sitting.record.id] = outcome
            else:  # Nobody has seen this turn, so the clock must not play another.
                await self._stop_the_clock(sitting.visit)

    async def _stop_the_clock(self, visit: Visit[BattleView]) -> None:
        with suppress(Refusal):
            await self._table.reseat(visit, post.stop_the_clock)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Deadlines(bot))
