"""What a campaign adds to the usual /campaign manage: its names and its rulers."""

import discord
from discord import Interaction
from discord.app_commands import autocomplete, describe

from bot.core.game import Action
from bot.rules.campaign import renaming, ruling
from bot.rules.campaign.state import Campaign
from bot.table import seats
from cogs.ui import campaign_options as offer
from cogs.ui.call import Call, require_person
from cogs.ui.campaign_options import Name, usual
from cogs.ui.campaign_sheets import desk
from cogs.ui.homecoming import told


async def enthrone(
    call: Call, typed: str | None, action: Action[Campaign], ruler: discord.User | None
) -> None:
    """Give someone a nation, and make them a member."""
    require_person(ruler)
    outcome = await desk.act(call, typed, action)
    if ruler and not outcome.sitting.record.seating.includes(ruler.id):
        await call.table.reseat(outcome.sitting.visit, seats.enrol(ruler.id, seats.MEMBER))
    await call.send(told(outcome))


@describe(what="A nation, settlement or army", name="Its new name")
@autocomplete(what=offer.own_thing)
@usual
async def rename(
    interaction: Interaction, what: str, name: Name, campaign: str | None = None
) -> None:
    """Rename something of yours"""
    await desk.do(Call(interaction), campaign, renaming.rename(what, name))


@describe(nation="Which", user="Who, if not the GM")
@autocomplete(nation=offer.nation)
@usual
async def ruler(
    interaction: Interaction,
    nation: str,
    user: discord.User | None = None,
    campaign: str | None = None,
) -> None:
    """Give a nation another ruler (GM)"""
    crowning = ruling.crown(nation, user.id if user else None)
    await enthrone(Call(interaction), campaign, crowning, user)
