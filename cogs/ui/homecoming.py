"""Telling the channel of a step in a server's own game, such as its armies coming home."""

from typing import Any

from bot.core.game import Kind
from bot.core.report import Weight
from bot.table import Outcome
from cogs.ui import text
from cogs.ui.call import Call
from cogs.ui.controls import Control
from cogs.ui.log import details
from cogs.ui.panel import GOLD, Panel

SHEET = Control("domain-sheet")


def told(outcome: Outcome[Any]) -> Panel:
    """Lay out a step's report with its rolls. What does not fit is under Details."""
    sitting = outcome.sitting
    news = [entry for entry in outcome.public if entry.weight is not Weight.DETAIL]
    first, *rest = text.pages(text.lines(news, sums=True, dated=False))
    body = first or f"{text.mention(outcome.step.actor)} {text.escape(outcome.step.label)}."
    more = "\n-# There is more under Details." * bool(rest)
    panel = Panel(f"-# {text.escape(sitting.name)}\n{body}{more}", GOLD)
    buttons = [SHEET.button(sitting, f"Show the {sitting.record.kind}")]
    if rest or len(news) < len(outcome.own):
        buttons.append(details.button(sitting, "Details", outcome.step.id))
    return panel.row(*buttons)


async def announce(call: Call, outcome: Outcome[Any]) -> None:
    """Tell of the armies that went home because a step ended a game, or came back to it."""
    steps = (outcome, *outcome.beside)
    endings = {each.step.bundle for each in steps if each.step.kind is Kind.SEATING}
    for each in outcome.beside:
        follows = each.step.kind is Kind.CHANGE and each.step.bundle in endings
        if follows or each.step.kind is Kind.REWIND:
            await call.send(told(each))
