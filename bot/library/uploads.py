"""Uploaded files, as text and as rows of cells, and the CSV that goes back out."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import chardet
import clevercsv

from bot.core.errors import Refusal

SIZE_LIMIT = 512 * 1024
SEPARATORS = ",;\t|"

_SAMPLE = 2048
"""The characters that the sniffer gets. Its time can grow with the cube of their number."""
_RESAVE = "Save it as CSV or as plain text, in UTF-8, and upload that."
_MARKUP = re.compile(r"\s*(\{\\rtf|<[?!]?(xml|html|doctype|svg|table)|[\[\s]*\{\s*\")", re.I)
# What pasting leaves behind: colour codes, control characters, inner BOMs and code fences.
_DEBRIS = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1f\ufeff]|^```\w*$", re.M)
_DECLARED = re.compile(r'\A\s*"?sep=(.)"?[,;\t ]*$', re.I | re.M)
_QUOTED = re.compile(rf'(?<![^{SEPARATORS}\n]) *+("(?:[^"]|"")*+") *')
_FORMULA = re.compile(r"'*[-=+@]")


class Record(NamedTuple):
    line: int
    cells: list[str]


def decode(data: bytes) -> str:
    """Give a file's text, with plain spaces and line feeds."""
    if len(data) > SIZE_LIMIT:
        raise Refusal(f"That file is over {SIZE_LIMIT // 1024} KB. Upload it in smaller parts.")
    # Among DOS and mainframe code pages, a short file's one curly quote is often guessed wrong.
    encoding = chardet.detect(
        data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=SIZE_LIMIT
    )["encoding"]
    if encoding is None:
        raise Refusal(f"That file is not text: perhaps a spreadsheet, PDF or picture. {_RESAVE}")
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        raise Refusal(f"Some characters in that file are damaged. {_RESAVE}") from error
    if _MARKUP.match(text):
        raise Refusal(f"That file is rich text, a web page or a program's data. {_RESAVE}")
    return plain(text)


def plain(text: str) -> str:
    """Clear text of what pasting leaves behind, whether into a file or into a form."""
    return _DEBRIS.sub("", re.sub(r"\r{0,2}\n|\r", "\n", text)).replace("\xa0", " ")


def records(text: str, by_row: bool = False) -> Iterator[Record]:
    """Give the rows that hold anything, with trimmed cells and the line that each starts on.

    `by_row` numbers them as a spreadsheet does, where a cell may hold several lines.
    """
    reader = csv.reader(
        io.StringIO(_QUOTED.sub(r"\1", _DECLARED.sub(lambda m: "\n" * m[0].count("\n"), text))),
        delimiter=_separator(text),
        strict=True,  # Or else one stray quote would swallow the rows below it.
    )
    line = 1
    try:
        for number, row in enumerate(reader, 1):
            cells = [_unguard(cell.strip()) for cell in row]
            if any(cells):
                yield Record(number if by_row else line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        start = excerpt(text.split("\n")[line - 1])
        raise Refusal(
            f"Line {line}: a cell in {start} has a stray quotation mark, or is far too long. "
            'Put the whole cell in quotes, and double each one inside it: "Shout ""Run!"" twice".'
        ) from error


def to_csv(rows: Iterable[Iterable[str]]) -> bytes:
    """Write cells for Excel, which needs the BOM to see UTF-8 and the ' to see text in =A1."""
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows(map(_guard, row) for row in rows)
    return file.getvalue().encode("utf-8-sig")


def excerpt(value: str) -> str:
    """Quote enough of a value for its author to find it."""
    words = " ".join(value.split())
    return f"“{words[:40]}…”" if len(words) > 40 else f"“{words}”"


def _guard(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _unguard(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def _separator(text: str) -> str:
    if declared := _DECLARED.match(text):
        return declared[1]
    dialect = clevercsv.Sniffer().sniff(text.lstrip("\n")[:_SAMPLE], list(SEPARATORS))
    if dialect is None:
        raise Refusal(
            "It is unclear what separates the columns of that file. "
            "Add a first line that says, such as “sep=;” or “sep=,”."
        )
    return dialect.delimiter or ","
