"""Making fields: painted by hand, or generated from a theme."""

from bot.rules.ground.themes import THEMES, generate

__all__ = ["THEMES", "generate"]
