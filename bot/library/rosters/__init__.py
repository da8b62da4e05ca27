"""Troops as people list them: typed in a line, or in the rows of a spreadsheet."""

from bot.library.rosters.drafts import KINDS, QUALITIES
from bot.library.rosters.files import Format, export, read, read_text, template
from bot.library.rosters.lists import Line, typed, unfinished
from bot.library.rosters.sheets import Roster, from_options

__all__ = [
    "KINDS",
    "QUALITIES",
    "Format",
    "Line",
    "Roster",
    "export",
    "from_options",
    "read",
    "read_text",
    "template",
    "typed",
    "unfinished",
]
