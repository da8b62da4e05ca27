"""The xlsx format, as rows of text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.comments import Comment
from openpyxl.styles import Font, PatternFill

from bot.core.errors import Refusal
from bot.core.grid import column_name
from bot.library.uploads import Record

UNPACKED_LIMIT = 4 * 2**20
SHEET_LIMIT = 10
COLUMN_LIMIT = 100
_LAST_ROW = 20_000
"""Spreadsheets save empty rows that have a style, so this is far beyond the limit on troops."""
_RESAVE = "Save it as .xlsx or CSV, without a password, and upload that."
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,5}")

# It warns of each feature that it skips, such as a drop-down list, and only values matter here.
warnings.filterwarnings("ignore", module="openpyxl")


def is_workbook(data: bytes) -> bool:
    """Tell a zip file, or one of Excel's old or locked ones, by its first bytes."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def sheets(data: bytes) -> dict[str, list[Record]]:
    """Give the rows that hold anything, for each visible sheet. A formula gives its last value."""
    try:
        _weigh(data)
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        if len(shown) > SHEET_LIMIT:
            raise Refusal(f"That workbook has over {SHEET_LIMIT} sheets. Save the roster alone.")
        return {sheet.title: list(_records(sheet)) for sheet in shown}
    except Refusal:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers make of a damaged file.
        raise Refusal(f"That file is damaged, or is not an .xlsx workbook. {_RESAVE}") from error


def _weigh(data: bytes) -> None:
    """Of a deflated part, zipfile never unpacks more than the size that it declares."""
    parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise zipfile.BadZipFile
    if sum(part.file_size for part in parts) > UNPACKED_LIMIT:
        raise Refusal(
            f"That workbook unpacks to over {UNPACKED_LIMIT // 2**20} MB. "
            "Copy the roster into a new one, or save it as CSV."
        )


def _records(sheet: Any) -> Iterator[Record]:
    sheet.reset_dimensions()  # Some programs declare a sheet smaller than it is.
    rows = sheet.iter_rows(max_col=COLUMN_LIMIT, values_only=True)
    for number, row in enumerate(islice(rows, _LAST_ROW), 1):
        if row.count(None) < len(row):
            cells = ["" if value is None else str(value).strip() for value in row]
            yield from [Record(number, cells)] * any(cells)
    if next(rows, None) is not None:
        raise Refusal(f"A sheet runs past row {_LAST_ROW:,}. Copy the roster into a new workbook.")


def write(header: Sequence[str], rows: Iterable[Sequence[str]], notes: Mapping[str, str]) -> bytes:
    """Write one sheet, with a note on some headings. No cell is ever a formula."""
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Troops", "B2"
    for row in (header, *rows):
        texts = (ILLEGAL_CHARACTERS_RE.sub("", each) for each in row)
        sheet.append([int(each) if _WHOLE.fullmatch(each) else each or None for each in texts])
    for at, (top, *cells) in enumerate(sheet.iter_cols()):
        top.font, top.fill = Font(bold=True), PatternFill("solid", fgColor="F4ECD0")
        if note := notes.get(str(top.value)):
            top.comment = Comment(note, "Bannerfall", height=110, width=300)
        longest = max(len(str(cell.value or "")) for cell in (top, *cells))
        sheet.column_dimensions[column_name(at)].width = min(50, longest + 3)
        for cell in cells:
            if isinstance(cell.value, str):
                cell.data_type, cell.quotePrefix = "s", True
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
