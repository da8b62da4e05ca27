"""Dice as people type them: `describe(parse("1d20+5 hold the line!").roll(dice))`."""

from bot.core.notation.expression import Roll
from bot.core.notation.grammar import parse
from bot.core.notation.text import describe

__all__ = ["Roll", "describe", "parse"]
