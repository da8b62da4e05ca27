"""The captain, who turns orders into moves and commands the units that have none."""

from bot.rules.tactical.captain.command import Captain, melee_target

__all__ = ["Captain", "melee_target"]
