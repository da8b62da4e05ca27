"""Skirmish armies, which act as so many single soldiers."""

from bot.rules.skirmish.ruleset import Skirmish
from bot.rules.skirmish.units import SkirmishForces

__all__ = ["Skirmish", "SkirmishForces"]
