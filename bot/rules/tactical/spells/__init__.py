"""Spells on the battlefield."""

from bot.rules.tactical.spells.areas import after_movement, with_areas
from bot.rules.tactical.spells.casting import cast, obstacle, slot_for, verbs, wanted_range
from bot.rules.tactical.spells.repertoire import describe

__all__ = [
    "after_movement",
    "cast",
    "describe",
    "obstacle",
    "slot_for",
    "verbs",
    "wanted_range",
    "with_areas",
]
