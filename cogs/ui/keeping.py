"""The commands that every realm, campaign and siege has, and their buttons."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

import discord
from discord import ButtonStyle, Interaction, app_commands
from discord.app_commands import Range, autocomplete, describe, rename
from discord.ext import commands

from bot.core import names
from bot.rules.domain import figures, state
from bot.table import Sitting, seats
from bot.table.rewind import REDO, UNDO, Direction
from cogs.ui import choices, text
from cogs.ui.call import Call, require_person
from cogs.ui.controls import control, paged
from cogs.ui.desk import Desk
from cogs.ui.homecoming import SHEET, announce, told
from cogs.ui.log import show_log
from cogs.ui.panel import Panel
from cogs.ui.shelf import file_name

IMPORT_LIMIT = 2 * 2**20
_DESKS: dict[str, Desk[Any]] = {}


def furnish(
    cog: commands.GroupCog, desk: Desk[Any], *own: app_commands.Group, sided: bool = False
) -> app_commands.Group:
    """Add to a cog its `own` groups and nine common entries. Give `manage`, for it to add to."""
    group = cog.app_command
    assert group
    _DESKS[desk.kind] = desk
    for each in own:
        group.add_command(each)
    manage = app_commands.Group(name="manage", description="Members and deletion", parent=group)
    _add_upkeep(group, desk)
    _add_management(manage, desk, sided)
    return manage


def _command(
    within: app_commands.Group, desk: Desk[Any], description: str
) -> Callable[[Any], None]:
    def add(callback: Any) -> None:
        describe(which="Which, if not the one you last used")(rename(which=desk.kind)(callback))
        within.command(description=description)(autocomplete(which=desk.names)(callback))

    return add


def _add_upkeep(group: app_commands.Group, desk: Desk[Any]) -> None:
    kind, command = desk.kind, partial(_command, group, desk)

    @command(f"Post the {kind}'s sheet")
    async def show(interaction: Interaction, which: str | None = None) -> None:
        await desk.show(Call(interaction), which)

    @command("See what was gained and spent")
    async def ledger(interaction: Interaction, which: str | None = None) -> None:
        call = Call(interaction)
        await show_ledger(call.about(await desk.sit(call, which)))

    @command("Set any figure (GM)")
    @describe(figure="What to change", value="Its new value")
    @autocomplete(figure=desk.offering(_figures))
    async def edit(
        interaction: Interaction, figure: str, value: str, which: str | None = None
    ) -> None:
        await desk.do(Call(interaction), which, figures.edit(figure, value))

    @command("Take back the last step (GM)")
    @describe(steps="How many")
    async def undo(
        interaction: Interaction, steps: Range[int, 1, 100] = 1, which: str | None = None
    ) -> None:
        call = Call(interaction)
        await _rewind(call, await desk.sit(call, which), UNDO, steps)

    @command("Put back what was undone (GM)")
    async def redo(interaction: Interaction, which: str | None = None) -> None:
        call = Call(interaction)
        await _rewind(call, await desk.sit(call, which), REDO, 1)

    @command("See who did what, and every roll")
    async def log(interaction: Interaction, which: str | None = None) -> None:
        call = Call(interaction)
        await show_log(call.about(await desk.sit(call, which)))

    @command(f"Save the {kind} as a file (GM)")
    async def export(interaction: Interaction, which: str | None = None) -> None:
        call = Call(interaction)
        sitting = await desk.sit(call, which)
        panel = Panel(f"`/{kind} import` restores this file.")
        await call.show(panel.file(file_name(sitting.name, "json"), sitting.export()))

    @group.command(name="import", description=f"Restore an exported {kind}, with you as its owner")
    @describe(file=f"A file from /{kind} export", name="A new name for it")
    async def import_(
        interaction: Interaction, file: discord.Attachment, name: str | None = None
    ) -> None:
        call = Call(interaction)
        copy = await asyncio.to_thread(
            desk.game.imported, await call.read(file, IMPORT_LIMIT), name
        )
        await desk.open(call, copy, state.begin(f"imported the {kind}"))


def _add_management(manage: app_commands.Group, desk: Desk[Any], sided: bool) -> None:
    kind, command = desk.kind, partial(_command, manage, desk)

    @choices.offering
    async def roles(call: Call) -> choices.Offers:
        sides = (await desk.sit(call, getattr(call.interaction.namespace, kind))).sides
        return ((role, role) for role in (*seats.ROLES, *sides))

    @command("Add or remove a member or a GM, or hand over (GM)")
    @describe(user="Who", role=f"member, GM, owner{', a side' * sided} or none")
    @autocomplete(role=roles)
    async def member(
        interaction: Interaction,
        user: discord.User,
        role: str = seats.MEMBER,
        which: str | None = None,
    ) -> None:
        call = Call(interaction)
        require_person(user)
        visit = (await desk.sit(call, which)).visit
        await call.acknowledge()
        sitting = (await call.table.reseat(visit, seats.enrol(user.id, role))).sitting
        await call.send(Panel(f"**{text.escape(sitting.name)}**\n{people(sitting)}"))

    @command("Call the armies home unchanged from a battle that will never end (GM)")
    async def recall(interaction: Interaction, which: str | None = None) -> None:
        await desk.do(Call(interaction), which, state.recall())

    @command(f"Erase the {kind} and its log (owner)")
    async def delete(interaction: Interaction, which: str | None = None) -> None:
        call = Call(interaction)
        sitting = await desk.sit(call, which)
        sitting.require_owner()
        question = f"Erase **{text.escape(sitting.name)}** for good? `/{kind} export` saves a copy."
        button = erase.button(sitting, "Delete it", style=ButtonStyle.danger)
        await call.show(Panel(question).row(button))

    @manage.command(name="list", description=f"List this server's {kind}s")
    async def list_(interaction: Interaction) -> None:
        call = Call(interaction)
        lines = [
            f"**{text.escape(each.name)}** · {text.mention(each.record.seating.gms[0])}"
            + " · ended" * (not each.record.open)
            for each in await call.table.domains(desk.visit(call))
        ]
        await call.show(Panel(text.pages(lines)[0] or f"This server has no {kind} yet."))


def people(sitting: Sitting[Any]) -> str:
    """Write who runs a game and who plays, for the foot of its sheet."""
    seating = sitting.record.seating
    sideless = [user for user in seating.members if user not in seating.players]
    roles = {"Owner": seating.gms[:1], "GM": seating.gms[1:], "Members": sideless}
    for seat, side in enumerate(sitting.sides):
        roles[text.escape(side)] = [user for user, at in seating.players.items() if at == seat]
    return " · ".join(
        f"{role}: {names.listing(map(text.mention, users), most=6)}"
        for role, users in roles.items()
        if users
    )


def _figures(view: Any, filled: Any) -> choices.Offers:
    known = figures.figures(view, filled.figure or "").items()
    return ((f"{label} · now {now}", label) for label, now in known if label == text.shorten(label))


async def _rewind(call: Call, sitting: Sitting[Any], way: Direction, steps: int) -> None:
    sitting.require_gm()
    await call.acknowledge()
    await call.send(told(outcome := await call.table.rewind(sitting.visit, way, steps)))
    if not sitting.record.open:
        await announce(call, outcome)


@SHEET.handles
async def show_sheet(call: Call) -> None:
    await _DESKS[(await call.sit_anywhere()).record.kind].show(call)


@control("ledger")
async def show_ledger(call: Call, page: str = "0") -> None:
    sitting = await call.sit_anywhere()
    lines = text.lines(sitting.own.ledger.entries()) or ["Nothing has been gained or spent."]
    heading = f"## Ledger of {text.escape(sitting.name)}"
    await call.show(paged(show_ledger, sitting, heading, lines, page))


@control("domain-delete")
async def erase(call: Call) -> None:
    sitting = await call.sit_anywhere()
    await call.acknowledge(private=True)
    await call.table.delete(sitting.visit)
    await call.show(Panel(f"**{text.escape(sitting.name)}** is deleted."))
