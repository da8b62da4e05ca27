"""The spotlight method: a battle told through what the heroes face in it."""

from bot.rules.spotlight.entries import Tables
from bot.rules.spotlight.procedure import Spotlight, draw_event, draw_twist

__all__ = ["Spotlight", "Tables", "draw_event", "draw_twist"]
