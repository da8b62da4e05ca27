"""The only code that changes a game."""

from bot.table.sitting import Sitting, Visit, seen
from bot.table.table import Table
from bot.table.transaction import Outcome

__all__ = ["Outcome", "Sitting", "Table", "Visit", "seen"]
