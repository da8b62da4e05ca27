"""A GM's own Field Events and Sudden Twists, read from CSV or text and written back as CSV."""

import textwrap
from collections.abc import Iterable
from itertools import islice

from bot.core.errors import Refusal
from bot.core.model import NAME_LIMIT
from bot.library import uploads
from bot.library.custom_tables.prose import from_prose
from bot.library.custom_tables.rows import Row, refuse
from bot.library.custom_tables.sheets import from_table, is_table
from bot.library.uploads import SIZE_LIMIT
from bot.rules.spotlight.custom import ENTRY_LIMIT, TEXT_LIMIT

__all__ = ["SIZE_LIMIT", "Row", "read", "write"]

LINE_LIMIT = 5000  # Room for a full table with every entry hard-wrapped.


def read(data: bytes, filename: str) -> list[Row]:
    """Read every entry of an upload, or refuse the whole file."""
    text = uploads.decode(data)
    filled = list(filter(str.strip, text.split("\n")))
    if sum(1 for line in filled if line.strip(f'{uploads.SEPARATORS}" ')) > LINE_LIMIT:
        raise _too_many()
    reader = from_table if filled and is_table(filled, filename) else from_prose
    rows = [_checked(row) for row in islice(reader(text), ENTRY_LIMIT + 1)]
    if len(rows) > ENTRY_LIMIT:
        raise _too_many()
    if not rows:
        raise Refusal("That file has no entries. Give each a line with its title and its text.")
    return rows


def write(rows: Iterable[Row]) -> bytes:
    """Write a CSV for Excel, which `read` takes back."""
    cells = [(row.kind or "", row.title, row.text, row.success, row.failure) for row in rows]
    return uploads.to_csv([Row._fields[1:], *cells])


def _too_many() -> Refusal:
    return Refusal(f"That file is too long: it may hold {ENTRY_LIMIT} entries. Split it up.")


def _checked(row: Row) -> Row:
    if not row.text:
        value = row.title or row.success or row.failure or row.kind or ""
        raise refuse(row.line, value, "has no text. Say what happens, or remove it.")
    opening = textwrap.wrap(" ".join(row.text.split()[:5])[:TEXT_LIMIT], NAME_LIMIT)[0]
    title = " ".join(row.title.split()) or opening.rstrip(".,;:") or opening
    limited = {"title": title, "text": row.text, "success": row.success, "failure": row.failure}
    for part, value in limited.items():
        limit = NAME_LIMIT if part == "title" else TEXT_LIMIT
        if len(value) > limit:
            problem = f"has {len(value):,} characters. Shorten this {part} to {limit:,}."
            raise refuse(row.line, value, problem)
    return row._replace(title=title)
