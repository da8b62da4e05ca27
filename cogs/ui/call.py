"""One interaction, from its acknowledgement to its replies."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, Protocol, TypeVar, cast

import aiohttp
import discord

from bot.core.errors import Refusal
from bot.core.game import Action, Game, Kind
from bot.core.viewer import PUBLIC
from bot.library.tables import tables
from bot.rules.battle.state import Battle
from bot.rules.battle.view import BattleView
from bot.rules.party import Party
from bot.rules.spotlight import Tables
from bot.rules.spotlight.custom import extended
from bot.rules.spotlight.heroes import Person
from bot.store.database import Store
from bot.table import Outcome, Sitting, Table, Visit, fairness
from bot.table.custody import Custody
from bot.table.forecast import Forecaster
from bot.table.replay import Projector
from cogs.ui.panel import Panel

V = TypeVar("V")

BattleSitting = Sitting[BattleView]
BattleOutcome = Outcome[BattleView]

_NO_PARTY = Party(name="The party")
_GONE = (10008, 10015, 30046, 50027, 50083)
"""Discord's codes for a message that is deleted, too old or archived, or a token that ran out."""
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, TimeoutError)


class Hosted(Protocol):
    """What the cogs know of the client."""

    store: Store
    table: Table
    custody: Custody
    forecaster: Forecaster
    projector: Projector
    accounts: fairness.Accounts

    def is_connected(self) -> bool: ...


def hosted(bot: discord.Client) -> Hosted:
    return cast(Hosted, bot)


def require_person(user: discord.User | None) -> None:
    """Refuse to give a part to a bot, for whom the table would wait in vain."""
    if user and user.bot:
        raise Refusal("A bot cannot take part. Name a person.")


def is_passing(error: BaseException) -> bool:
    """Say whether Discord is down, overloaded or out of reach, so that a later try may work."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, UNDELIVERED)


def _calls_for_a_new_message(error: Exception) -> bool:
    return is_passing(error) or (isinstance(error, discord.HTTPException) and error.code in _GONE)


async def post_in(bot: discord.Client, channel: int, panel: Panel) -> None:
    await bot.get_partial_messageable(channel).send(**panel.message())


class Call:
    """A command or a press. A press names its game, and perhaps the one turn it is good for."""

    def __init__(
        self, interaction: discord.Interaction, game: str | None = None, turn: int | None = None
    ) -> None:
        self.interaction = interaction
        self.bot = hosted(interaction.client)
        self.table = self.bot.table
        self._game = game
        self._turn = turn

    @property
    def visit(self) -> Visit[BattleView]:
        it = self.interaction
        if it.guild_id is None or it.channel_id is None:
            raise Refusal("Battles are fought in a server's channels, not in direct messages.")
        manages = it.permissions.manage_guild
        return Visit(
            Battle, it.guild_id, it.channel_id, it.user.id, manages, self._game, self._turn
        )

    @property
    def person(self) -> Person:
        it = self.interaction
        return Person(it.user.id, it.user.display_name, it.permissions.manage_guild)

    @property
    def is_press(self) -> bool:
        return self.interaction.message is not None

    async def sit(self) -> BattleSitting:
        sitting = await self.table.sit(self.visit)
        self.hush(sitting.private)
        return sitting

    async def sit_anywhere(self) -> Sitting[Any]:
        """Come to the game of any kind that this call is about, or else the channel's battle."""
        sitting = await self.table.sit_anywhere(self.visit)
        self.hush(sitting.private)
        return sitting

    def about(self, sitting: Sitting[Any] | None) -> "Call":
        """Give this call as if it were a press in that game, or a command in its channel."""
        return Call(self.interaction, sitting.record.id if sitting else None)

    def hush(self, hushed: bool) -> None:
        """Make every reply private, or stop. Coming to a battle in preparation does this."""
        self.interaction.extras["hushed"] = hushed

    @property
    def _hushed(self) -> bool:
        return bool(self.interaction.extras.get("hushed"))

    async def sit_as_gm(self) -> BattleSitting:
        sitting = await self.sit()
        sitting.require_current()
        sitting.require_gm()
        return sitting

    async def read(self, file: discord.Attachment, limit: int, private: bool = False) -> bytes:
        """Download an upload, unless it is too large."""
        if file.size > limit:
            raise Refusal(f"That file is too large. The limit is {limit // 1024:,} KB.")
        fairness.admit(fairness.UPLOADS, file.size)
        await self.acknowledge(private)
        try:
            return await file.read()
        except UNDELIVERED as error:
            raise Refusal("Discord did not hand that file over. Upload it again.") from error

    async def open_battle(self) -> BattleSitting | None:
        sitting = await self.table.find(self.visit) if self.interaction.guild_id else None
        if sitting and sitting.private:
            self.hush(True)
        return sitting if sitting and sitting.record.open else None

    async def kept(self, blank: Game[V]) -> V:
        """Look at something that the server keeps, such as its party. It starts as `blank`."""
        sitting = await self.table.find(self._visit_to(blank))
        return sitting.own if sitting else blank.view(PUBLIC)

    async def change_kept(
        self, blank: Game[V], action: Action[Any], in_battle: Action[Battle] | None = None
    ) -> Outcome[V]:
        """Change it, perhaps along with the battle. An undo there leaves it as it is."""
        visit = await self.table.ensure(self._visit_to(blank), blank)
        # Like an order, the step stores no copy of the state, so what is removed is really gone.
        lasting = replace(action, kind=Kind.ORDER)
        moves: list[tuple[Visit[Any], Action[Any]]] = [(visit, lasting)]
        moves += [(self.visit, in_battle)] if in_battle else []
        return (await self.table.act_together(moves, bound=False))[0]

    async def party(self) -> Party:
        return await self.kept(_NO_PARTY)

    async def change_party(
        self, action: Action[Party], in_battle: Action[Battle] | None = None
    ) -> Outcome[Party]:
        return await self.change_kept(_NO_PARTY, action, in_battle)

    async def tables(self) -> Tables:
        """The events and twists, with the server's own."""
        return extended(tables(), (await self.party()).customs)

    def _visit_to(self, kept: Game[V]) -> Visit[V]:
        """What belongs to a whole server has the server in place of a channel."""
        visit = self.visit
        return Visit(type(kept), visit.guild, visit.guild, visit.user)

    async def admit(self, gm_only: bool = True, private: bool = False) -> Visit[BattleView]:
        """Acknowledge a change. What is quick to refuse is refused before the channel sees it."""
        sitting = await (self.sit_as_gm() if gm_only else self.sit())
        sitting.require_current()
        await self.acknowledge(private)
        return sitting.visit

    async def act(self, action: Action[Battle], private: bool = False) -> BattleOutcome:
        return await self.table.act(await self.admit(action.gm_only, private), action)

    async def acknowledge(self, private: bool = False, thinking: bool = False) -> None:
        """Tell Discord that a reply will come. For a command, this fixes who will see it.

        With `thinking`, a press gets a placeholder of its own too, as a command does.
        """
        private, thinking = private or self._hushed, thinking or not self.is_press
        if not self.interaction.response.is_done():
            await self.interaction.response.defer(ephemeral=private, thinking=thinking)
            if thinking:
                self.interaction.extras["placeholder is private"] = private

    async def send(self, panel: Panel, private: bool = False) -> None:
        it, private = self.interaction, private or self._hushed
        placeholder = it.extras.pop("placeholder is private", None)
        try:
            if not it.response.is_done():
                await it.response.send_message(ephemeral=private, **panel.message())
            elif placeholder == private and not panel.pings:  # An edit pings nobody.
                await it.edit_original_response(view=panel, attachments=panel.files())
            else:
                if placeholder is not None:
                    with suppress(discord.NotFound):
                        await it.delete_original_response()
                await it.followup.send(ephemeral=private, **panel.message())
        except UNDELIVERED as error:
            if not _calls_for_a_new_message(error):
                raise
            if not private and it.channel_id:
                await post_in(it.client, it.channel_id, panel)
            elif placeholder is not None:
                await it.followup.send(ephemeral=True, **panel.message())
            else:
                raise

    async def show(self, panel: Panel) -> None:
        """Reply in private: in place of the private panel that was pressed, or else afresh."""
        it = self.interaction
        if it.message is None or not it.message.flags.ephemeral:
            await self.send(panel, private=True)
            return
        try:
            if it.response.is_done():
                await it.edit_original_response(view=panel, attachments=panel.files())
            else:
                await it.response.edit_message(view=panel, attachments=panel.files())
        except UNDELIVERED as error:
            if not _calls_for_a_new_message(error):
                raise
            await self.send(panel, private=True)
