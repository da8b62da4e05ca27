import csv
import io
import random

import pytest

from bot.core.errors import Refusal
from bot.library import tables, uploads

TEXT = "name,notes\n\nCafé guard,The king’s men — all of them\n"


def cells(text):
    return [record.cells for record in uploads.records(text)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_ending_gives_the_same_text(encoding, ending):
    assert uploads.decode(TEXT.replace("\n", ending).encode(encoding)) == TEXT


def test_the_debris_of_pasting_is_dropped():
    text = f"```csv\n\ufeff\x1b[32m{TEXT * 9}a\xa0b\0\n```"
    assert uploads.decode(text.encode()) == f"\n{TEXT * 9}a b\n"


def test_an_accent_at_the_end_of_a_long_file_is_seen():
    text = "plain words\n" * 30_000 + "Café"
    assert uploads.decode(text.encode()) == text


@pytest.mark.parametrize(
    "data",
    [
        b"PK\x03\x04\x14\x00\x06\x00\x08\x00\x00\x00!\x00",
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(40),
        b"%PDF-1.4\n1 0 obj",
        b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
        b"{\\rtf1\\ansi Fog: thick}",
        b"<!DOCTYPE html><p>Fog: thick",
        b'[{"title": "Fog"}]',
    ],
)
def test_other_files_are_told_how_to_be_saved(data):
    with pytest.raises(Refusal, match="Save it as CSV or as plain text"):
        uploads.decode(data)


def test_a_large_file_is_refused():
    with pytest.raises(Refusal, match="512 KB"):
        uploads.decode(b"a" * (uploads.SIZE_LIMIT + 1))


def test_records_know_their_first_line():
    text = 'sep=;\na;b\n\n;\n c ; "d\ne" \nf;g\n'
    assert list(uploads.records(text)) == [(2, ["a", "b"]), (5, ["c", "d\ne"]), (7, ["f", "g"])]


@pytest.mark.parametrize("separator", ",;\t")
def test_prose_does_not_hide_the_separator(separator):
    rng = random.Random(1)
    entries = [[entry.title, entry.text] for entry in tables.tables().events]
    for _ in range(100):
        rows = [["title", "text"], *rng.sample(entries, rng.randint(1, 6))]
        file = io.StringIO()
        csv.writer(file, delimiter=separator, lineterminator="\n").writerows(rows)
        assert cells(file.getvalue()) == rows


@pytest.mark.parametrize("separator", ";\t|")
def test_commas_in_a_title_and_in_texts_do_not_outvote_the_separator(separator):
    texts = ["Orcs, wolves, and bats attack.", "It is thick, wet and cold.", "It pours."]
    rows = [["My table, draft 2"], ["title", "text"], *(["Trouble", text] for text in texts)]
    assert cells("\n".join(map(separator.join, rows))) == rows


def test_a_stray_quote_does_not_swallow_rows():
    with pytest.raises(Refusal, match=r"Line 2: .*Fog.* stray quotation mark"):
        cells('title,text\nFog,"It is thick\nRain,It is wet\n')


def test_formulas_stay_text():
    row = ["=SUM(A1)", "+2", "-1", "@all", "'=quoted", "'Tis"]
    data = uploads.to_csv([row])
    assert data.startswith(b'\xef\xbb\xbf"\'=SUM(A1)","\'+2","\'-1","\'@all"')
    assert cells(uploads.decode(data)) == [row]
