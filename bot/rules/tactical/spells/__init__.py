"""Spells on the battlefield."""

from bot.rules.tactical.spells.areas import after_movement, with_areas
from bot.rules.tactical.spells.casting import cast, obstacle, verbs, wanted_range
from bot.rules.tactical.spells.repertoire import describe, teach, unteach

__all__ = [
    "after_movement",
    "cast",
    "describe",
    "obstacle",
    "teach",
    "unteach",
    "verbs",
    "wanted_range",
    "with_areas",
]
