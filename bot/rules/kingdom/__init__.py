"""Battles of whole armies in two lines: offense, defense, tactics and strategy."""

from bot.rules.kingdom.ruleset import Kingdom
from bot.rules.kingdom.units import KingdomForces

__all__ = ["Kingdom", "KingdomForces"]
