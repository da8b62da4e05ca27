"""/battle: start a battle, play it, and put it away."""

import asyncio

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.core.errors import Refusal
from bot.rules.battle import deeds, opening, orders, procedures, story
from bot.rules.battle.rounds import ROUND_LIMIT
from bot.rules.spotlight.state import LENGTH_LIMIT
from bot.table.rewind import REDO, UNDO
from cogs.ui import board, choices, shelf, starting, text
from cogs.ui.call import Call
from cogs.ui.chronicle import show_chronicle, show_replay
from cogs.ui.deeds import tell
from cogs.ui.forecast import forecast
from cogs.ui.heroes import act_or_start
from cogs.ui.log import show_log
from cogs.ui.orders import open_orders, show_odds, take_seat
from cogs.ui.panel import Panel
from cogs.ui.post import ask_to_concede, rewind
from cogs.ui.procedures import carry_out
from cogs.ui.settings import Wanted, settings
from cogs.ui.story import confront, show_preview
from cogs.ui.text_map import OWN, PUBLIC, text_map

IMPORT_LIMIT = 10 * 2**20


@app_commands.guild_only()
class BattleCog(commands.GroupCog, group_name="battle", group_description="Run a mass battle"):
    @command(description="Start a battle in this channel, with you as its GM")
    @describe(
        name="What the battle is called",
        rules="The rule system (tactical, unless you say otherwise)",
        scenario="A ready-made battle, or one that this server has saved",
        sides="Two to four names with commas between, such as: Elves, Orcs",
        survivors="Begin with what is left of this channel's last battle",
        referee="False for rivals who play with no GM",
        fog="Units are unseen until an enemy comes near",
        private="Prepare it unseen, until you press Show the table",
    )
    @autocomplete(rules=choices.rules, scenario=shelf.startable)
    async def start(
        self,
        interaction: Interaction,
        name: str | None = None,
        rules: str | None = None,
        scenario: str | None = None,
        sides: str | None = None,
        survivors: bool = False,
        referee: bool = True,
        fog: bool = False,
        private: bool = False,
    ) -> None:
        wanted = starting.Wanted(name, rules, scenario, sides, survivors, referee, fog, private)
        await starting.start_battle(Call(interaction), wanted)

    @command(description="Post the board again")
    async def show(self, interaction: Interaction) -> None:
        await board.show_board(Call(interaction))

    @command(description="Post the map")
    @describe(
        around="Zoom in on a unit, place or square",
        private="Show only you, with secrets",
        text="Tell it in words, for a screen reader",
    )
    @autocomplete(around=choices.unit_or_place)
    async def map(
        self,
        interaction: Interaction,
        around: str | None = None,
        private: bool = False,
        text: bool = False,
    ) -> None:
        if text:
            await text_map(Call(interaction), OWN if private else PUBLIC, around or "")
        else:
            await board.show_map(Call(interaction), around, private)

    @command(description="Take command of a side")
    @describe(side="The side to fight for")
    @autocomplete(side=choices.side)
    async def join(self, interaction: Interaction, side: str) -> None:
        await take_seat(Call(interaction), side)

    @command(description="Give units an order that stands until it is done")
    @describe(
        units="A name, numbers such as 1-4, 7, or all",
        do="The order",
        target="An enemy unit, or a square or place to move to",
    )
    @autocomplete(units=choices.commanded, do=choices.verb, target=choices.target)
    async def order(
        self, interaction: Interaction, units: str, do: str, target: str | None = None
    ) -> None:
        await _order(Call(interaction), units, do, target)

    @command(description="Give units their exact steps")
    @describe(units="A name or numbers", steps="Such as: forward 3, wheel left, sidestep right 1")
    @autocomplete(units=choices.commanded)
    async def move(self, interaction: Interaction, units: str, steps: str) -> None:
        await _order(Call(interaction), units, "steps", steps)

    @command(description="Scout, deploy, roll casualties, or do whatever else these rules offer")
    @describe(what="What to do", side="For which side", unit="For which unit", value="How")
    @autocomplete(
        what=choices.procedure, side=choices.side, unit=choices.unit, value=choices.procedure_value
    )
    async def do(
        self,
        interaction: Interaction,
        what: str,
        side: str | None = None,
        unit: str | None = None,
        value: str | None = None,
    ) -> None:
        await carry_out(Call(interaction), what, side, unit, value)

    @command(description="Settle the whole battle with one opposed roll (GM)")
    @describe(best_of="Play the best of 3, 5 and so on", bonus="Added for the heroes' side")
    async def quick(
        self,
        interaction: Interaction,
        best_of: Range[int, 1, 15] = 1,
        bonus: Range[int, -50, 50] = 0,
    ) -> None:
        call = Call(interaction)
        await board.post(call, await call.act(procedures.quick(best_of, bonus)))

    @command(description="Play on to the next turning point (GM)")
    @describe(rounds="Play at most this many rounds")
    async def next(
        self, interaction: Interaction, rounds: Range[int, 1, ROUND_LIMIT] | None = None
    ) -> None:
        await board.play_on(Call(interaction), rounds)

    @command(description="Draw the heroes' next Field Event (GM), starting a battle if need be")
    @describe(
        pick="Choose the event, or type the d20 that you rolled",
        private="Preview it alone first, and redraw it if you like",
        who="party, random, choice, or heroes with commas between",
        how="How it is resolved",
        simultaneous="Keep the open event going too, and split the party",
    )
    @autocomplete(pick=choices.event, who=choices.who, how=choices.method)
    async def event(
        self,
        interaction: Interaction,
        pick: str | None = None,
        private: bool = False,
        who: str | None = None,
        how: str | None = None,
        simultaneous: bool = False,
    ) -> None:
        call = Call(interaction)
        tables = await call.tables()
        if not private:
            action = story.event(tables, pick, who, how, simultaneous)
            await board.post(call, await act_or_start(call, action))
        elif who or how or simultaneous:
            raise Refusal("A preview only shows the event. Say who and how once it is announced.")
        else:
            outcome = await act_or_start(call, story.preview(tables, pick), private=True)
            await show_preview(call, outcome)

    @command(description="Draw a Sudden Twist")
    @describe(pc="The hero it happens to", pick="Choose the twist, or type the d20 that you rolled")
    @autocomplete(pc=choices.hero, pick=choices.twist)
    async def twist(
        self, interaction: Interaction, pc: str | None = None, pick: str | None = None
    ) -> None:
        call = Call(interaction)
        tables = await call.tables()
        if await call.open_battle():
            await tell(call, await call.act(deeds.twist(tables, call.person, pc, pick)))
        else:
            d20 = call.visit.user in (await call.party()).d20_gms
            told = deeds.lone_twist(tables, call.table.dice(), d20, pc, pick)
            await call.send(Panel(text.pages(text.lines(told, sums=True))[0]))

    @command(description="Say how the open event or the Final Confrontation went (GM)")
    @describe(result="success or failure", event="Which, if several are open: 3 for the third")
    @autocomplete(result=choices.result)
    async def outcome(
        self, interaction: Interaction, result: str, event: Range[int, 1, 999] | None = None
    ) -> None:
        call = Call(interaction)
        await board.post(call, await call.act(story.outcome(result, event)))

    @command(description="Begin the Final Confrontation (GM)")
    @describe(complication="Something more that stands in the heroes' way")
    async def final(
        self, interaction: Interaction, complication: Range[str, 1, 500] | None = None
    ) -> None:
        await confront(Call(interaction), complication)

    @command(description="See or change the battle's settings (GM)")
    @describe(
        events="How many Field Events come before the Final Confrontation",
        d20="Word saves and wounds for D&D or Pathfinder, in your later battles too",
        heroes="The side that the heroes fight for",
        pace="Whether Next plays to a turning point, or stops after each side's phase",
        fog="Units are unseen until an enemy comes near",
        words="Show enemy strength only as words",
        post="Play-by-post: the battle plays on when every player is Ready",
        deadline="Hours until the captain stands in for those who are not ready, or 0 for never",
    )
    @autocomplete(heroes=choices.side, pace=choices.pace)
    async def settings(
        self,
        interaction: Interaction,
        events: Range[int, 1, LENGTH_LIMIT] | None = None,
        d20: bool | None = None,
        heroes: str | None = None,
        pace: str | None = None,
        fog: bool | None = None,
        words: bool | None = None,
        post: bool | None = None,
        deadline: Range[int, 0, 720] | None = None,
    ) -> None:
        wanted = Wanted(events, d20, heroes, pace, fog, words, post, deadline)
        await settings(Call(interaction), wanted)

    @command(description="See the exact odds of one unit against another")
    @describe(unit="The attacker", target="Its target")
    @autocomplete(unit=choices.unit, target=choices.unit)
    async def odds(self, interaction: Interaction, unit: str, target: str) -> None:
        await show_odds(Call(interaction), unit, target)

    @command(description="Play the battle out many times, to see whether it is fair")
    async def forecast(self, interaction: Interaction) -> None:
        await forecast(Call(interaction))

    @command(description="Give up a battle that has no referee")
    async def concede(self, interaction: Interaction) -> None:
        await ask_to_concede(Call(interaction))

    @command(description="Take back the last step as the GM, or your new orders as a player")
    @describe(steps="How many to take back")
    async def undo(self, interaction: Interaction, steps: Range[int, 1, 100] = 1) -> None:
        await rewind(Call(interaction), UNDO, steps)

    @command(description="Put back what was undone (GM)")
    async def redo(self, interaction: Interaction) -> None:
        await rewind(Call(interaction), REDO, 1)

    @command(description="See who did what, and every roll")
    async def log(self, interaction: Interaction) -> None:
        await show_log(Call(interaction))

    @command(description="Watch the battle again, as an animation")
    @describe(private="Show only you, with secrets")
    async def replay(self, interaction: Interaction, private: bool = False) -> None:
        await show_replay(Call(interaction), private)

    @command(description="Tell the battle's story, with a chart and a file for your notes")
    @describe(private="Show only you, with secrets")
    async def chronicle(self, interaction: Interaction, private: bool = False) -> None:
        await show_chronicle(Call(interaction), private)

    @command(description="Save the battle as a file (GM)")
    async def export(self, interaction: Interaction) -> None:
        call = Call(interaction)
        sitting = await call.sit()
        sitting.require_gm(unless=sitting.sees_all)
        await call.acknowledge(private=True)
        data = await asyncio.to_thread(sitting.export)
        panel = Panel("`/battle import` restores this file. It holds every side's secrets.")
        await call.show(panel.file(shelf.file_name(sitting.own.name, "json"), data))

    @command(name="import", description="Restore an exported battle here, with you as its GM")
    @describe(file="A file from /battle export")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        call = Call(interaction)
        battle = await asyncio.to_thread(opening.imported, await call.read(file, IMPORT_LIMIT))
        await starting.begin(call, battle, "The battle is restored. Players join again.")

    @command(description="End the battle and free the channel (GM)")
    async def end(self, interaction: Interaction) -> None:
        await board.ask_to_end(Call(interaction))


async def _order(call: Call, units: str, do: str, target: str | None) -> None:
    outcome = await call.act(orders.give(units, do, target), private=True)
    panel = Panel(text.story(outcome.own))
    await call.show(panel.row(open_orders.button(outcome.sitting, "Orders")))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(BattleCog())
