"""Entries in a CSV file or another table of cells."""

import re
from collections.abc import Iterator

from bot.library import uploads
from bot.library.custom_tables.rows import Row, kind_of, label_of, refuse
from bot.library.uploads import Record, excerpt

_COLUMNS = {
    "kind": "kind|type|table|category|event (or |/ )?twist|event/twist",
    "title": "title|name|heading",
    "text": "text|description|desc|details?|body|effect|what happens",
    "success": "(on |if )?(success|win|pass)( text| effect)?",
    "failure": "(on |if )?(failure|fail|loss)( text| effect)?",
}
_SUBJECT = "((field |sudden )?(event|twist)s?|entry|encounter|result)"
_ROLL = re.compile(r"\d+(\s*[-–]\s*\d+)?[.)]?")
_RULE = re.compile(r"[-:| ]*\|[-:| ]*")
_HEADER_FIX = "Put a row that names the columns, such as “title,text”, above the entries."


def is_table(lines: list[str], filename: str) -> bool:
    """Take the name's word for it. Any other file needs a sign that prose does not give."""
    return (
        filename.lower().endswith((".csv", ".tsv"))
        or any(_is_header(re.split(f"[{uploads.SEPARATORS}]", line)[:50]) for line in lines[:10])
        or lines[0].lower().startswith("sep=")
        or all(re.match(r'[^,;:]{1,70}[,;]["A-Z]', line) for line in lines)
    )


def _role(cell: str) -> str | None:
    label = label_of(cell)
    for role, words in _COLUMNS.items():
        if re.fullmatch(f"({_SUBJECT} ?)?({words})", label):
            return role
    return "subject" if re.fullmatch(_SUBJECT, label) else None


def _is_header(cells: list[str]) -> bool:
    return len({*map(_role, cells)} & {"title", "text", "subject"}) > 1


def _columns(header: Record) -> dict[str, int]:
    found: dict[str, list[int]] = {}
    for index, cell in enumerate(header.cells):
        if role := _role(cell):
            found.setdefault(role, []).append(index)
    # A column called "Event" is whichever of the two has no column of its own.
    subject = found.pop("subject", [])
    columns = {}
    for role, indexes in ({"title": subject, "text": subject} | found).items():
        exact = [index for index in indexes if label_of(header.cells[index]) == role]
        if len(exact or indexes) > 1:
            first, second = (header.cells[index] for index in (exact or indexes)[:2])
            problem = f"and {excerpt(second)} could both be the {role}. Call just one “{role}”."
            raise refuse(header.line, first, problem)
        columns[role] = (exact or indexes)[0]
    return columns


def from_table(text: str) -> Iterator[Row]:
    records = list(uploads.records(text))
    header = next((record for record in records[:20] if _is_header(record.cells[:50])), None)
    if header is None:
        yield from _from_pairs(records)
        return
    columns = _columns(header)
    ragged = len({len(cells) for line, cells in records if line > header.line}) > 1
    section, lines = None, text.split("\n")
    for line, cells in records:
        filled = [cell for cell in cells if cell]
        if len(filled) == 1 and (kind := kind_of(filled[0], "s")):
            section = kind
        elif line > header.line and cells != header.cells:
            # A spare number, or the rule of a Markdown table, is not an entry.
            spare = len(filled) == 1 and _ROLL.fullmatch(filled[0])
            if spare or _RULE.fullmatch(lines[line - 1]):
                continue
            _check_fit(Record(line, cells), header, columns["text"], ragged)
            values = {role: "".join(cells[at : at + 1]) for role, at in columns.items()}
            named = values.pop("kind", "")
            if named and not kind_of(named):
                problem = "is not a kind. Write “event” or “twist”, or rename that column."
                raise refuse(line, named, problem)
            yield Row(line, kind_of(named) or section, **values)


def _check_fit(record: Record, header: Record, text_at: int, ragged: bool) -> None:
    """Catch a comma outside quotes, which pushes the rest of a text into later columns."""
    overflows = ragged and len(record.cells) > len(header.cells)
    for at, cell in enumerate(record.cells[text_at + 1 :], text_at + 1):
        if cell and (overflows or not any(header.cells[at : at + 1])):
            problem = "fits no column. Put quotes round a text with commas, or name the column."
            raise refuse(record.line, cell, problem)


def _from_pairs(records: list[Record]) -> Iterator[Row]:
    """Read a table with no header, if it is plainly titles and texts."""
    for record in records:
        cells = [cell for cell in record.cells if cell]
        if _ROLL.fullmatch(cells[0]):
            del cells[0]
        if record is records[0] and (any(map(_role, cells[:50])) or "".join(cells).isalpha()):
            problem = f"does not name both a title and a text column. {_HEADER_FIX}"
            raise refuse(record.line, ", ".join(cells), problem)
        # A text that starts with "and" is the rest of a sentence that was cut at its comma.
        cut = re.match(r"(and|but|or|so|then|which|who) ", "".join(cells[1:]))
        if len(cells) != 2 or cut or re.search(r"[;\t|]|: | - ", cells[0]) or kind_of(cells[0]):
            problem = f"is not just a title and a text. {_HEADER_FIX} Or save prose as .txt."
            raise refuse(record.line, ", ".join(filter(None, record.cells)), problem)
        yield Row(record.line, None, cells[0], cells[1])
