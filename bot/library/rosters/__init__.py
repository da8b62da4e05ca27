"""Troops as people list them: typed in a line, or in the rows of a spreadsheet."""

from bot.library.rosters.lists import Line, typed

__all__ = ["Line", "typed"]
