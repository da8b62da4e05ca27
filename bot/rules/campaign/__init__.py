"""Nations, their settlements and their armies, month by month. Money is in gold pieces."""

from bot.rules.campaign import homecoming

__all__ = ["homecoming"]
