"""/roll and /bones, which work with or without a battle."""

from discord import Interaction
from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.core import names
from bot.rules.spotlight.bones import Odds
from cogs.ui import choices, deeds
from cogs.ui.call import Call

_PRIVATE = "Show the result only to you"


class DiceCog(commands.Cog):
    @command(description="Roll dice. A hero's natural 1 or 20 during an event brings a Twist")
    @describe(
        dice="Such as 1d20+5, 4d6k3, d20 adv or 3d6!, with a label after it if you like",
        private=_PRIVATE,
        hero="The hero who rolls, if not your own",
        under="For a check: the attribute to roll at or under",
        dc="For a check: the number to reach",
        rolled="What your real d20 shows",
    )
    @autocomplete(hero=choices.hero)
    async def roll(
        self,
        interaction: Interaction,
        dice: str,
        private: bool = False,
        hero: Range[str, 1, 60] | None = None,
        under: Range[int, 1, 99] | None = None,
        dc: Range[int, 1, 99] | None = None,
        rolled: Range[int, 1, 20] | None = None,
    ) -> None:
        await deeds.roll(Call(interaction), dice, private, hero, under, dc, rolled)

    @command(description="Consult the Bones for a yes or a no")
    @describe(question="What you ask", odds="How likely a yes is", private=_PRIVATE)
    @autocomplete(odds=choices.odds)
    async def bones(
        self,
        interaction: Interaction,
        question: Range[str, 1, 500] = "",
        odds: str = "even",
        private: bool = False,
    ) -> None:
        chosen = names.find(odds, Odds, "likelihood", lambda each: each.name.lower())
        await deeds.consult(Call(interaction), chosen, question, private)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(DiceCog())
