"""Dice as people type them: `describe(parse("1d20+5 hold the line!").roll(dice))`."""

from bot.core.notation.expression import EXPLOSION_LIMIT, Die, Expression, Roll
from bot.core.notation.grammar import DICE_LIMIT, SIDES_LIMIT, TEXT_LIMIT, parse
from bot.core.notation.text import describe

__all__ = [
    "DICE_LIMIT",
    "EXPLOSION_LIMIT",
    "SIDES_LIMIT",
    "TEXT_LIMIT",
    "Die",
    "Expression",
    "Roll",
    "describe",
    "parse",
]
