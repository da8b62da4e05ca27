"""Files of troops, in and out: stat blocks as text, and rosters as CSV or xlsx."""

import re
from collections.abc import Sequence
from typing import Literal

from bot.core.errors import Refusal
from bot.core.soldier import Soldier
from bot.library import statblocks, uploads
from bot.library.rosters import columns, sheets, workbooks
from bot.library.rosters.drafts import KINDS, QUALITIES
from bot.library.rosters.sheets import Roster

Format = Literal["xlsx", "csv"]

_TEMPLATE = (
    ("Name", "Kind", "Quality", "Hit Dice", "AC", "Attack", "Damage", "Range", "Speed", "Mount"),
    ("City Guard", "infantry", "veteran", "", "", "", "", "", "", ""),
    ("Hill Clans", "", "", "2", "14", "4", "1d10+3", "", "40", ""),
    ("Marsh Slingers", "", "", "1", "12", "2", "1d4", "50", "", ""),
    ("Border Scouts", "archers", "regular", "", "", "", "", "", "", "light horse"),
)
_NOTES = {
    "Name": "A row needs a name, and either a Kind or all of Hit Dice, AC, Attack and Damage.",
    "Kind": f"{', '.join(KINDS)}, or any troop in /army list. Other cells replace its figures.",
    "Quality": ", ".join(QUALITIES),
    "Attack": "One soldier's attack bonus.",
    "Damage": "Such as 1d8+2, or with its critical, 1d8+2/19-20/x3.",
    "Range": "The range increment in feet, for a missile weapon.",
    "Speed": "In feet.",
    "Weapons": "Such as: axe +3 (1d8+2/x3); bow +2 (1d6, range 60)",
    "More": "Figures that have no column. A filled column overrules them.",
}


def read(data: bytes, filename: str, troops: Sequence[Soldier]) -> Roster:
    """Read an upload by what is in it. Its name only settles which error it gets."""
    if workbooks.is_workbook(data):
        return _workbook(workbooks.sheets(data), troops)
    return read_text(
        uploads.decode(data), troops, filename.lower().endswith((".csv", ".tsv", ".xlsx"))
    )


def read_text(text: str, troops: Sequence[Soldier], is_table: bool = False) -> Roster:
    """Read stat blocks, or the cells of a roster."""
    text = uploads.plain(text)
    lines = [line for line in text.split("\n") if line.strip(uploads.SEPARATORS + " ")]
    rows = (re.split(f"[{uploads.SEPARATORS}]", line) for line in lines[: sheets.HEADER_ROWS])
    if is_table or any(sheets.is_header(row[: workbooks.COLUMN_LIMIT]) for row in rows):
        return sheets.read(list(uploads.records(text, by_row=True)) if lines else [], troops)
    return Roster(statblocks.read(text))


def _workbook(book: dict[str, list[uploads.Record]], troops: Sequence[Soldier]) -> Roster:
    title = next((title for title, rows in book.items() if sheets.header_of(rows)), None)
    if title is None:
        raise Refusal(sheets.NO_HEADER)
    readings, unused = sheets.read(book.pop(title), troops)
    others = [f"the sheet {uploads.excerpt(other)}" for other, rows in book.items() if rows]
    return Roster(readings, [*unused, *others])


def export(soldiers: Sequence[Soldier], form: Format) -> bytes:
    return _write(columns.HEADER, [columns.row_of(soldier) for soldier in soldiers], form)


def template(form: Format) -> bytes:
    return _write(_TEMPLATE[0], _TEMPLATE[1:], form)


def _write(header: Sequence[str], rows: Sequence[Sequence[str]], form: Format) -> bytes:
    return (
        uploads.to_csv([header, *rows]) if form == "csv" else workbooks.write(header, rows, _NOTES)
    )
