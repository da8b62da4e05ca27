"""A siege, day by day: the wall, the works before it, and the hunger behind it."""

from bot.rules.siege import assault

__all__ = ["assault"]
