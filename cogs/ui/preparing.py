"""The private replies to changes that set a battle up, or amend it."""

from bot.core.game import Action
from bot.rules.battle.scenes import scene
from bot.rules.battle.state import Battle
from cogs.ui import text
from cogs.ui.board import show_board
from cogs.ui.call import Call
from cogs.ui.panel import Panel


async def amend(call: Call, action: Action[Battle]) -> None:
    """Reply in words alone, to a change that the map would not show."""
    await call.show(Panel(text.story((await call.act(action, private=True)).own)))


async def change(call: Call, action: Action[Battle]) -> None:
    """Reply in private, so that setting up neither floods the channel nor tells a secret."""
    outcome = await call.act(action, private=True)
    panel = await Panel(text.story(outcome.own)).picture(scene(outcome.sitting.own))
    await call.show(panel.row(show_board.button(outcome.sitting, "Post the board")))
