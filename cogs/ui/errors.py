"""The one error handler. A refusal is told in private; a bug gets an id and goes to the log."""

import logging
import secrets
from contextlib import suppress

import discord
from discord import ButtonStyle, app_commands

from bot.core.errors import Refusal
from cogs.ui.call import UNDELIVERED, Call, is_passing
from cogs.ui.controls import control
from cogs.ui.panel import Panel
from cogs.ui.text import PAGE, escape, shorten

_log = logging.getLogger(__name__)
_RED = 0xD9534F
_KEPT = "Whatever was already done is saved, and /battle show posts the board as it stands."
_CLOSED_THREAD = (50083, 160005)
_TOO_LATE = (10015, 10062, 50027)
"""Discord's codes for an interaction that can no longer be answered."""


async def report_error(interaction: discord.Interaction, error: BaseException) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    try:
        if interaction.type is discord.InteractionType.autocomplete:
            await interaction.response.autocomplete([])
            return
        call, known = Call(interaction), _explain(interaction, error)
        await call.send(_red(known) if known else await _fault(call, error), private=True)
    except UNDELIVERED as failure:
        _log.warning("Discord did not take an error message: %s", failure)


def _red(words: str) -> Panel:
    return Panel(shorten(escape(words), PAGE), _RED)


def _explain(interaction: discord.Interaction, error: BaseException) -> str | None:
    """Put into words whatever is not a bug."""
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        return "That command has changed. Reload Discord and type it again."
    if isinstance(error, app_commands.TransformerError):
        return "I cannot reach that channel. If it is an archived thread, post in it first."
    code = error.code if isinstance(error, discord.HTTPException) else None
    if code in _CLOSED_THREAD:
        return f"This thread is archived or locked. Open it again, or use /gm move. {_KEPT}"
    if isinstance(error, discord.Forbidden):
        needed = ["view_channel", "send_messages", "attach_files"]
        if isinstance(interaction.channel, discord.Thread):
            needed[1] = "send_messages_in_threads"
        missing = [name for name in needed if not getattr(interaction.app_permissions, name)]
        called = ", ".join(name.replace("_", " ").title() for name in missing or needed)
        return f"I need these permissions here: {called}. {_KEPT}"
    if is_passing(error) or code in _TOO_LATE:
        _log.warning("Discord failed: %s", error)
        return f"Discord is having trouble, and did not take my reply. {_KEPT}"
    return None


async def _fault(call: Call, error: BaseException) -> Panel:
    fault, it, damaged = secrets.token_hex(4), call.interaction, None
    asked = f"/{it.command.qualified_name}" if it.command else it.custom_id
    where = f"{asked} in server {it.guild_id}, channel {it.channel_id}"
    _log.error("Fault %s: %s", fault, where, exc_info=error)
    look_up = f"The bot's host can look up fault {fault} in its log."
    with suppress(Exception):  # The id must be told even if the database is past asking.
        await call.acknowledge(private=True)
        damaged = await call.bot.custody.damaged(call.visit)
    if not damaged:
        return _red(f"Something went wrong. {_KEPT} {look_up}")
    _log.error("Fault %s: %s %s is damaged", fault, damaged.kind, damaged.id)
    return _red(
        f"The stored {damaged.kind} is damaged and cannot be read. Other games are not affected. "
        f"Its GM, or someone with Manage Server, can set it aside to start afresh. {look_up}"
    ).row(set_aside.button(None, "Set it aside", damaged.id, style=ButtonStyle.danger))


@control("set-aside")
async def set_aside(call: Call, game: str) -> None:
    await call.acknowledge(private=True)
    held = await call.bot.custody.set_aside(call.visit, game)
    await call.show(
        Panel(f"The damaged {held.kind} is set aside. You can start or import another.")
    )
