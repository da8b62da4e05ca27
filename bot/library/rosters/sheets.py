"""A roster's rows, read into soldiers: all of them, or a list of what is wrong and where."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from bot.core import names
from bot.core.errors import Refusal
from bot.core.grid import column_name
from bot.core.soldier import Soldier
from bot.library.rosters.cells import BLANKS
from bot.library.rosters.columns import BY_KEY, Column, column_of
from bot.library.rosters.drafts import draft, find_kind
from bot.library.rosters.workbooks import COLUMN_LIMIT
from bot.library.statblocks import Reading
from bot.library.uploads import Record, excerpt
from bot.rules.armory import TROOP_LIMIT

HEADER_ROWS = 20
"""How many rows with anything in them may come before the header."""
CELL_LIMIT = 32_767
_MOST_ERRORS = 10
NO_HEADER = (
    "I found no row of headings with “Name” and another, such as “Kind” or “Hit Dice”. "
    "Put one above the troops, or start from /army template."
)


class Roster(NamedTuple):
    readings: list[Reading]
    unused: Sequence[str] = ()
    """What was passed over in the file as a whole, such as a column."""


def is_header(cells: Iterable[str]) -> bool:
    keys = {column.key for column in map(column_of, cells) if column}
    return "name" in keys and len(keys) > 1


def header_of(records: Sequence[Record]) -> Record | None:
    return next((r for r in records[:HEADER_ROWS] if is_header(r.cells[:COLUMN_LIMIT])), None)


def read(records: Sequence[Record], troops: Sequence[Soldier]) -> Roster:
    if not (header := header_of(records)):
        raise Refusal(NO_HEADER)
    columns = _columns(header)
    rows = [row for row in records if row.line > header.line and row.cells != header.cells]
    if not 1 <= len(rows) <= TROOP_LIMIT:
        raise Refusal(
            f"A roster has 1 to {TROOP_LIMIT} rows of troops, and that has {len(rows):,}."
        )
    readings: list[Reading] = []
    errors: list[str] = []
    seen: dict[str, int] = {}
    for row in rows:
        try:
            reading = _row(row, header, columns, troops)
            name = reading.soldier.name
            if (first := seen.setdefault(names.fold(name), row.line)) != row.line:
                raise Refusal(f"Row {row.line}: {name} is in row {first} too. Rename one.")
            readings.append(reading)
        except Refusal as refusal:
            errors += str(refusal).split("\n")
        if len(errors) > _MOST_ERRORS:
            errors[_MOST_ERRORS:] = ["There are more."]
            break
    if errors:
        raise Refusal("\n".join(["Nothing was imported. Mend these and upload it again.", *errors]))
    others = (cell for at, cell in enumerate(header.cells) if cell and at not in columns)
    return Roster(readings, [f"the column {excerpt(cell)}" for cell in others])


def from_options(options: Mapping[str, object], troops: Sequence[Soldier]) -> Reading:
    """Read a command's options, by their columns' keys, as a row would be read."""
    given = {}
    for key, value in options.items():
        if value is not None:
            try:
                given[key] = _value(BY_KEY[key], " ".join(str(value).split()), troops)
            except Refusal as refusal:
                raise Refusal(f"{BY_KEY[key].title} is {excerpt(str(value))}. {refusal}") from None
    return draft(given)


def _value(column: Column, cell: str, troops: Sequence[Soldier]) -> Any:
    return find_kind(cell, troops) if column.key == "base" else column.read(cell)


def _columns(header: Record) -> dict[int, Column]:
    """Where two headings could be one column, the one with its own title is."""
    found: dict[Column, list[int]] = {}
    for at, cell in enumerate(header.cells[:COLUMN_LIMIT]):
        if column := column_of(cell):
            found.setdefault(column, []).append(at)
    columns = {}
    for column, places in found.items():
        titled = [at for at in places if names.fold(header.cells[at]) == column.title.lower()]
        first, *others = titled or places
        if others:
            raise Refusal(
                f"Row {header.line}: columns {column_name(first)} and {column_name(others[0])} "
                f"could both be “{column.title}”. Rename one."
            )
        columns[first] = column
    return columns


def _row(
    row: Record, header: Record, columns: Mapping[int, Column], troops: Sequence[Soldier]
) -> Reading:
    given: dict[str, Any] = {}
    errors = []
    for at, raw in enumerate(row.cells[:COLUMN_LIMIT]):
        cell, column = " ".join(raw[:CELL_LIMIT].split()), columns.get(at)
        where = f"Row {row.line}, column {column_name(at)}"
        if column and (cell.lower() not in BLANKS or (cell and column.key == "name")):
            try:
                given[column.key] = _value(column, cell, troops)
            except Refusal as refusal:
                errors.append(f"{where} ({column.title}) has {excerpt(cell)}. {refusal}")
        elif cell and at > min(columns) and not any(header.cells[at:]):
            errors.append(f"{where} has {excerpt(cell)} but no heading. Is a comma out of place?")
    if errors:
        raise Refusal("\n".join(errors))
    if "name" not in given:
        at = next(at for at, column in columns.items() if column.key == "name")
        raise Refusal(f"Row {row.line}, column {column_name(at)} (Name) is empty. Give it a name.")
    try:
        return draft(given)
    except Refusal as refusal:
        raise Refusal(f"Row {row.line}: {refusal}") from refusal
