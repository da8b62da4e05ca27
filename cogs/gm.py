"""/gm: who runs a battle, and the GM's tools that /battle has no room for."""

from collections.abc import Callable
from dataclasses import replace

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.core.errors import Refusal
from bot.rules.battle import rulings, story
from bot.rules.battle.rounds import ROUND_LIMIT
from bot.table import seats
from cogs.ui import board, choices, text
from cogs.ui.call import Call, post_in, require_person
from cogs.ui.heroes import act_or_start
from cogs.ui.panel import Panel
from cogs.ui.preparing import amend


@app_commands.guild_only()
class GmCog(commands.GroupCog, group_name="gm", group_description="More tools for the GM"):
    @command(description="Become the GM of this battle (needs Manage Server)")
    @describe(private="Take the battle that someone has left in preparation here")
    async def takeover(self, interaction: Interaction, private: bool = False) -> None:
        call = Call(interaction)
        sitting = await call.table.sit(replace(call.visit, intrudes=private))
        if private and not sitting.private:
            raise Refusal("Nobody is preparing a battle here, or you lack Manage Server.")
        await call.acknowledge()
        await call.table.reseat(sitting.visit, seats.take_over)
        which = " of the battle in preparation" * sitting.private
        await call.send(Panel(f"{interaction.user.mention} took over as GM{which}."))

    @command(description="Bring back the battle that ended last in this channel (GM)")
    async def reopen(self, interaction: Interaction) -> None:
        await board.reopen(Call(interaction))

    @command(description="Put a player on a side, or move them to another (GM)")
    @describe(player="Who to seat", side="Their side. Leave this out to unseat them")
    @autocomplete(side=choices.side)
    async def seat(
        self, interaction: Interaction, player: discord.User, side: str | None = None
    ) -> None:
        call = Call(interaction)
        if side is None:
            await call.table.reseat(await call.admit(), seats.unseat(player.id))
            await call.send(Panel(f"{player.mention} no longer has a side."))
            return
        require_person(player)
        outcome = await call.table.reseat(await call.admit(), seats.join(side, player.id))
        joined = outcome.sitting.public.sides[outcome.sitting.record.seating.players[player.id]]
        await call.send(Panel(f"{player.mention} now fights for {text.escape(joined)}."))

    @command(description="Line up the next Field Events in secret (GM)")
    @describe(events="Numbers or titles with commas between, such as: 6, 2, Dark Ritual. Or: none")
    async def prepare(self, interaction: Interaction, events: str) -> None:
        call = Call(interaction)
        outcome = await act_or_start(call, story.prepare(await call.tables(), events), private=True)
        post = board.show_board.button(outcome.sitting, "Post the board")
        await call.show(Panel(text.story(outcome.own)).row(post))

    @command(description="Name the winner, whatever the dice said (GM)")
    @describe(side="Who has won, or draw")
    @autocomplete(side=choices.winner)
    async def winner(self, interaction: Interaction, side: str) -> None:
        call = Call(interaction)
        await board.post(call, await call.act(story.decree(side)))

    @command(description="Make someone a GM beside you (GM)")
    @describe(user="The new GM")
    async def add(self, interaction: Interaction, user: discord.User) -> None:
        await _set_gms(Call(interaction), lambda gms: [*gms, user.id], "added a GM", user)

    @command(description="Take a GM's powers away (GM)")
    @describe(user="The GM who leaves")
    async def remove(self, interaction: Interaction, user: discord.User) -> None:
        def without(gms: list[int]) -> list[int]:
            if gms == [user.id]:
                raise Refusal("That is the only GM. Use /gm handover or /gm stepdown.")
            return [gm for gm in gms if gm != user.id]

        await _set_gms(Call(interaction), without, "removed a GM")

    @command(description="Give your place as GM to someone else (GM)")
    @describe(user="The new GM")
    async def handover(self, interaction: Interaction, user: discord.User) -> None:
        def swapped(gms: list[int]) -> list[int]:
            return [user.id if gm == interaction.user.id else gm for gm in gms]

        await _set_gms(Call(interaction), swapped, "handed over", user)

    @command(description="Stop being a GM. With none left, the players fight on by post as rivals")
    async def stepdown(self, interaction: Interaction) -> None:
        await _set_gms(
            Call(interaction),
            lambda gms: [gm for gm in gms if gm != interaction.user.id],
            "stepped down",
        )

    @command(description="Move the battle to another channel or thread (GM)")
    @describe(to="Where it goes on")
    async def move(
        self,
        interaction: Interaction,
        to: discord.TextChannel | discord.VoiceChannel | discord.Thread,
    ) -> None:
        call = Call(interaction)
        assert isinstance(interaction.user, discord.Member)
        for who, member in ("You", interaction.user), ("I", to.guild.me):
            may = to.permissions_for(member)
            threaded = isinstance(to, discord.Thread)
            if not (may.send_messages_in_threads if threaded else may.send_messages):
                raise Refusal(f"{who} cannot post in that channel, so the battle cannot go there.")
        visit = await call.admit(gm_only=False)
        sitting = (await call.table.reseat(visit, seats.move(to.id), to.id)).sitting
        await call.send(Panel(f"The battle goes on in {to.mention}."))
        if not sitting.private:
            panel = await board.board(sitting, await call.table.last_resolution(sitting))
            await post_in(interaction.client, to.id, panel)

    @command(description="Give units a modifier for their situation (GM)")
    @describe(
        units="Names or numbers",
        roll="What it applies to",
        value="Above 0 helps them. 0 takes away the modifier with this reason",
        why="The reason, which labels it in the sums",
        rounds="How long it lasts, if not for the battle",
    )
    @autocomplete(units=choices.commanded, roll=choices.roll)
    async def modifier(
        self,
        interaction: Interaction,
        units: str,
        roll: str,
        value: Range[int, -20, 20],
        why: str = "GM",
        rounds: Range[int, 1, ROUND_LIMIT] | None = None,
    ) -> None:
        await amend(Call(interaction), rulings.modify(units, roll, value, why, rounds))

    @command(description="Use a real d20 for a unit's next attack or morale check (GM)")
    @describe(unit="Whose roll", die="What the die shows", roll="Which roll")
    @autocomplete(unit=choices.unit, roll=choices.rolled)
    async def roll(
        self, interaction: Interaction, unit: str, die: Range[int, 1, 20], roll: str = "attack"
    ) -> None:
        await amend(Call(interaction), rulings.supply(unit, roll, die))


async def _set_gms(
    call: Call,
    change: Callable[[list[int]], list[int]],
    label: str,
    new: discord.User | None = None,
) -> None:
    require_person(new)
    await board.post(
        call, await call.table.reseat(await call.admit(), seats.set_gms(change, label))
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(GmCog())
