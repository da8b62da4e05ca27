"""Hex battles: combat units with die pools, panic and criticals, on hexes of 500 ft."""

from bot.rules.hex.ruleset import Hex
from bot.rules.hex.units import HexForces

__all__ = ["Hex", "HexForces"]
