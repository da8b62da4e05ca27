"""Tactical battles: unit cards with facing and morale, on squares of 10 ft."""

from bot.rules.tactical.ruleset import Tactical
from bot.rules.tactical.units import TacticalForces

__all__ = ["Tactical", "TacticalForces"]
