"""The heroes' part of a battle."""

from bot.core.game import Kind, Play, action
from bot.rules.battle.state import Battle
from bot.rules.spotlight import Tables, draw_event, draw_twist


@action(Kind.RESOLUTION)
def event(play: Play[Battle], tables: Tables, pick: str | None = None) -> str:
    draw_event(play.state.spotlight, tables, play.dice, play.report, pick)
    return "drew a Field Event"


@action(Kind.CHANGE)
def twist(play: Play[Battle], tables: Tables, pc: str | None, pick: str | None) -> str:
    draw_twist(play.state.spotlight, tables, play.dice, play.report, pc, pick)
    return "drew a Sudden Twist"
