"""The spotlight method: a battle told through what the heroes face in it."""

from bot.rules.spotlight.entries import Tables
from bot.rules.spotlight.state import Spotlight

__all__ = ["Spotlight", "Tables"]
