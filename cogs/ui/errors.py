"""The one error handler. A refusal is told in private; a bug gets an id and goes to the log."""

import logging
import secrets

import discord
from discord import app_commands

from bot.core.errors import Refusal
from cogs.ui.call import Call
from cogs.ui.panel import Panel
from cogs.ui.text import PAGE, escape, shorten

_log = logging.getLogger(__name__)
_RED = 0xD9534F


async def report_error(interaction: discord.Interaction, error: BaseException) -> None:
    try:
        text = shorten(escape(_explain(interaction, error)), PAGE)
        await Call(interaction).send(Panel(text, _RED), private=True)
    except discord.HTTPException as failure:
        _log.warning("Discord did not take an error message: %s", failure)


def _explain(interaction: discord.Interaction, error: BaseException) -> str:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        return "That command has changed. Reload Discord and type it again."
    if isinstance(error, app_commands.TransformerError):
        return "I cannot reach that channel. If it is an archived thread, post in it first."
    kept = "Whatever was already done is saved, and /battle show posts the board as it stands."
    if isinstance(error, discord.Forbidden):
        needed = ["view_channel", "send_messages", "attach_files"]
        if isinstance(interaction.channel, discord.Thread):
            needed[1] = "send_messages_in_threads"
        missing = [name for name in needed if not getattr(interaction.app_permissions, name)]
        called = ", ".join(name.replace("_", " ").title() for name in missing or needed)
        return f"I need these permissions here: {called}. {kept}"
    fault = secrets.token_hex(4)
    _log.error("Fault %s", fault, exc_info=error)
    return f"Something went wrong. {kept} The bot's host can look up fault {fault} in its log."
