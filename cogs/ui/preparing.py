"""The reply to a change that sets a battle up."""

from bot.core.game import Action
from bot.rules.battle.scenes import scene
from bot.rules.battle.state import Battle
from cogs.ui import text
from cogs.ui.board import show_board
from cogs.ui.call import Call
from cogs.ui.panel import Panel


async def change(call: Call, action: Action[Battle]) -> None:
    """Reply in private, so that setting up neither floods the channel nor tells a secret."""
    outcome = await call.act(action, private=True)
    panel = await Panel(text.story(outcome.own)).picture(scene(outcome.sitting.own))
    await call.show(panel.row(show_board.button(outcome.sitting, "Post the board")))
