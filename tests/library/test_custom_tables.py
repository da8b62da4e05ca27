import textwrap
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.errors import Refusal
from bot.library import tables
from bot.library.custom_tables import Row, read, write

A, B = "Orcs, wolves, and 2d6 bats attack.", "It is thick, wet and cold."
BOTH = [("Ambush", A), ("Fog", B)]
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)


def entries(text, name="mine.txt"):
    return [(row.title, row.text) for row in read(text.encode(), name)]


@pytest.mark.parametrize(
    "text",
    [
        f'title,text\nAmbush,"{A}"\nFog,"{B}"',
        f"Description;NAME\n{A};Ambush\n{B};Fog",
        f"d20\tEvent\tEffect\tPage\n1\tAmbush\t{A}\t7\n2-3\tFog\t{B}\t8\n4\t\t\t",
        f"sep=;\nMy table;;\n;;\n;Event name;Text (required)\n; Ambush ; {A}\n;;\n;Fog;{B};",
        f'title,text\nAmbush, "{A}" \ntitle,text\nFog,"{B}"',
        f"| Title | Text |\n|---|:--|\n| Ambush | {A} |\n| Fog | {B} |",
        f'Ambush,"{A}"\nFog,"{B}"',
        f"1\tAmbush\t{A}\n2\tFog\t{B}",
    ],
)
@pytest.mark.parametrize("name", ["mine.CSV", "mine.txt"])
def test_tables(text, name):
    assert entries(text, name) == BOTH


def test_optional_columns():
    data = b'On fail,Type,Name,Text,Success\nrout,Sudden Twist,Fog,"a\r\nb",rally\n,,Rain,Wet.,'
    assert read(data, "mine.csv") == [
        Row(2, "twist", "Fog", "a\nb", "rally", "rout"),
        Row(4, None, "Rain", "Wet.", "", ""),
    ]


@pytest.mark.parametrize(
    "form",
    [
        "{title}: {text}\n",
        "{title} - {text}\n\n",
        "{n}. {title} — {text}\n",
        "{n} {title}: {text}\n",
        "• {title}: {text}\n",
        "- **{title}:** {text}\n",
        "**{n}. {title}** {text}\n",
        "{title}\n{text}\n",
        "{title}\n{text}\n\n",
        "{title}:\n{text}\n\n",
        "{title}\n\n{text}\n\n",
        "{n}) {title}\n   {text}\n",
        "**{title}**\n{text}\n",
        "## {n}. {title}\n\n{text}\n\n---\n",
    ],
)
@pytest.mark.parametrize("cover", ["", "Siege of Karn\n\n", "# Siege of Karn\n", "Events\n"])
def test_prose(form, cover):
    text = "".join(form.format(n=n, title=t, text=x) for n, (t, x) in enumerate(BOTH, 1))
    assert entries(cover + text) == BOTH


@pytest.mark.parametrize("form", ["{}: {}", "1. {}: {}", "{}\n{}", "## {}\n{}"])
@pytest.mark.parametrize("width", [72, 80, 1000])
def test_wrapped_paragraphs(form, width):
    book = [(entry.title, " ".join(entry.text.split())) for entry in tables.tables().events]
    lines = "\n\n".join(form.format(*entry) for entry in book).split("\n")
    text = "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in lines)
    assert entries(text) == book


def test_sections_set_the_kind():
    text = f"# Field Events\nAmbush: {A}\n\nTWISTS:\nFog: {B}"
    assert read(text.encode(), "mine.md") == [
        Row(2, "event", "Ambush", A),
        Row(5, "twist", "Fog", B),
    ]


@pytest.mark.parametrize("form", ["{}\n{}", "{}\n\n{}", "1. {}\n2. {}"])
def test_prose_full_of_commas_takes_its_first_words(form):
    assert entries(form.format(A, B)) == [
        ("Orcs, wolves, and 2d6 bats", A),
        ("It is thick, wet and", B),
    ]


def test_an_outcome_is_not_an_entry():
    text = f"Ambush: {A}\nSuccess: they flee.\nFog: {B}"
    assert entries(text) == [("Ambush", f"{A}\nSuccess: they flee."), ("Fog", B)]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "", "no entries"),
        ("a.csv", "title,text\n", "no entries"),
        ("a.csv", "title,text\nFog,\n", "Line 2: “Fog” has no text"),
        ("a.csv", "title,text\nFog,Thick, wet\n", "Line 2: “wet” fits no column"),
        ("a.csv", "title,text,success\nA,b,\nFog,Thick, wet,\n", "Line 3: “wet” fits no column"),
        ("a.csv", "kind,title,text\nfight,Fog,Thick\n", "Line 2: “fight” is not a kind"),
        ("a.csv", "name,details,effect\na,b,c\n", "could both be the text"),
        ("a.csv", "Titel,Beschreibung\nFog,It is thick\n", "Line 1: .* does not name"),
        ("a.csv", "Fog: thick, wet\nRain: cold, wet\n", "Line 1: .* save prose as .txt"),
        ("a.csv", "Orcs attack, and all flee.", "Line 1: .* save prose as .txt"),
        ("a.csv", "Fog;Thick, wet\nRain;Cold, wet", "unclear what separates"),
        ("a.csv", f"title,text\n{'x' * 61},Thick\n", "Line 2: .* 61 characters.* title to 60"),
        ("a.txt", f"Fog: {'x' * 1001}", "Line 1: .* 1,001 characters.* text to 1,000"),
        ("a.txt", f"## Ambush\n{A}\n## Fog\n", "Line 3: “Fog” has no text"),
        ("a.txt", f"{A}\n{B}\n\n{A}\n{B}", "Line 2: .* could start an entry"),
        ("a.txt", "# Wood\n- A: b\n- C: d\n# Hill\n- E: f", "Line 1: .* title or a section"),
        ("a.txt", f"{A}\nEvents\nA: b\nTwists\nC: d", "Line 1: .* above both sections"),
        pytest.param("a.txt", "A: b\n" * 201, "200 entries", id="one too many"),
        pytest.param("a.csv", "a,b c\n" * 80_000, "200 entries", id="far too many"),
    ],
)
def test_refusals(name, text, message):
    with pytest.raises(Refusal, match=message):
        read(text.encode(), name)


def test_a_full_table_fits():
    assert len(entries(f"{'x' * 60}: {'y' * 1000}\n" * 200)) == 200


PIECES = [*",;\t|\"'\n\n\r #*-:.1é\0", "title", "text", "kind", "Events", "**", "sep=", A]


@seeded
@given(
    st.binary() | st.lists(st.sampled_from(PIECES)).map(lambda pieces: "".join(pieces).encode()),
    st.sampled_from(["a.csv", "a.txt"]),
)
def test_any_bytes_give_rows_or_a_refusal(data, name):
    with suppress(Refusal):
        rows = read(data, name)
        assert rows
        assert all(1 <= len(row.title) <= 60 and 1 <= len(row.text) <= 1000 for row in rows)


cell = st.text("=+-@'\",;\t|\n a1é🐉", max_size=20).map(str.strip)
title = cell.map(lambda text: " ".join(text.split())).filter(bool)
kind = st.sampled_from([None, "event", "twist"])


@seeded
@given(st.lists(st.builds(Row, st.just(0), kind, title, cell.filter(bool), cell, cell), min_size=1))
def test_what_is_written_reads_back(rows):
    assert [row._replace(line=0) for row in read(write(rows), "mine.csv")] == rows
