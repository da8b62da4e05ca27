"""Entries in a text file: a line, a list item or a paragraph each."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from bot.core.model import NAME_LIMIT
from bot.library.custom_tables.rows import Row, kind_of, refuse
from bot.rules.spotlight.custom import TableName

_MARKS = re.compile(
    r"(?P<heading>#{1,6}(?!\d) *)?(?P<bold>\*\*|__)?"
    r"(?:(?P<number>[(#]?\d{1,3}(?:[-–]\d{1,3})?(?:[.):](?!\d)|\s[-–—]\s|\t))"
    r"|(?P<bullet>[-–—*+]\s|[•◦▪●·]))?\s*"
)
_BOLD_TITLE = re.compile(r"(\*\*|__)(.+?)[:.]?\1\s*(?:[:.]|[-–—]\s)?\s*(.*)")
_PLAIN_TITLE = re.compile(r"(.{1,100}?)(?::(?![\d/])|\s(?:--?|[–—])\s|\t)\s*(.*)")
_OUTCOME = re.compile(r"\W*(on |if )?(a )?(success|fail(ure)?)\W*[-–—:]", re.I)
_UNCLEAR = (
    "could start an entry or belong to the one above. Number the entries, or write each as "
    "“Title: text” with a blank line between them."
)


class _Line(NamedTuple):
    number: int
    gap: bool  # A blank line is above it.
    indent: int
    mark: str  # "1" for a number, "-" for a bullet, a heading's #s, or "**" for a bold line.
    raw: str
    title: str
    text: str

    @property
    def heading(self) -> bool:
        return self.mark.startswith(("#", "*"))

    @property
    def bare(self) -> bool:
        """It could be a title on a line of its own."""
        short = len(self.text) <= NAME_LIMIT and not self.text.endswith((".", ",", ";"))
        return not self.text or (short and not self.title)

    @property
    def titled(self) -> bool:
        return bool(self.title and self.text) and not _OUTCOME.match(self.raw)


def _lines(text: str) -> Iterator[_Line]:
    # "3 Ogres" keeps its number, unless the lines count up from 1.
    counted = re.compile(r"^(\d{1,3}) (?=[^\W\d])", re.M)
    numbers = [int(number) for number in counted.findall(text)]
    if numbers[:2] == [1, 2] and all(b in (1, a + 1) for a, b in pairwise(numbers)):
        text = counted.sub(r"\1. ", text)
    gap = True
    for number, line in enumerate(text.split("\n"), 1):
        raw = line.strip()
        if not raw.strip("-=*_#`~ "):
            gap = True
            continue
        marks = _MARKS.match(raw)
        assert marks  # Every part is optional.
        words = (marks["bold"] or "") + raw[marks.end() :]
        mark = "1" if marks["number"] else "-" if marks["bullet"] else ""
        title = ""
        if marks["heading"]:
            mark, title, words = marks["heading"].strip(), words.strip("*_#: "), ""
        elif bold := _BOLD_TITLE.match(words):
            title, words = bold[2], bold[3]
            mark = mark if words or _OUTCOME.match(raw) else "**"
        elif (plain := _PLAIN_TITLE.match(words)) and _could_be_title(plain[1]):
            title, words = plain[1], plain[2]
        if title or words:
            yield _Line(number, gap, len(line) - len(line.lstrip()), mark, raw, title, words)
            gap = False


def _could_be_title(words: str) -> bool:
    """Tell a title from a sentence that happens to hold a colon or a dash."""
    return len(words.split()) <= 10 and not re.search(r"[a-z]{3}\. ", words)


def from_prose(text: str) -> Iterator[Row]:
    sections: list[tuple[TableName | None, list[_Line]]] = [(None, [])]
    for line in _without_cover(list(_lines(text))):
        if kind := _section(line):
            sections.append((kind, []))
        else:
            sections[-1][1].append(line)
    if sections[0][1] and {"event", "twist"} <= {kind for kind, _ in sections}:
        stray = sections[0][1][0]
        raise refuse(stray.number, stray.raw, "is above both sections. Move it or remove it.")
    for kind, lines in sections:
        blocks = _blocks(lines)
        _check_titles(blocks)
        for block in blocks:
            for entry in _entries(block, alone=len(blocks) == 1):
                yield _row(kind, entry)


def _section(line: _Line) -> TableName | None:
    return kind_of(line.title or line.text, "s") if line.bare else None


def _without_cover(lines: list[_Line]) -> list[_Line]:
    """Drop the name of the whole file: a lone title with entries, not a text, under it."""
    if len(lines) < 2 or not lines[0].bare or lines[0].mark in ("1", "-") or _section(lines[0]):
        return lines
    cover, first, *rest = lines
    if _section(first) or first.heading:
        return lines[1:] if _section(first) or first.mark != cover.mark else lines
    if cover.heading and any(line.mark == cover.mark and not _section(line) for line in rest):
        return lines
    listed = (
        first.titled
        and any(line.titled for line in rest)
        and not any(line.bare and not _section(line) for line in rest)
    )
    headed = first.bare and any(not line.bare for line in rest[:1])
    return (
        lines[1:] if first.mark or ((first.gap or cover.heading) and (listed or headed)) else lines
    )


def _blocks(lines: list[_Line]) -> list[list[_Line]]:
    """Group the lines under each heading, of each list item and of each paragraph."""
    blocks: list[list[_Line]] = []
    for line in lines:
        if blocks and _belongs(line, blocks[-1]):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def _belongs(line: _Line, block: list[_Line]) -> bool:
    first = block[0]
    if line.heading:
        return False
    if first.heading or _OUTCOME.match(line.raw) or (first.mark and line.indent > first.indent + 1):
        return True
    if line.mark:
        return (first.mark, line.mark) == ("1", "-") and not line.gap
    awaited = len(block) == 1 and first.bare and not line.bare and not line.titled
    return not line.gap or awaited


def _check_titles(blocks: list[list[_Line]]) -> None:
    """Refuse a title that seems to head a group of entries, and not a text."""
    for (first, *rest), (after, *_) in pairwise([*blocks, *blocks[-1:]]):
        over_list = first.heading and len(rest) > 1 and all(x.titled or x.mark for x in rest)
        over_heading = first.heading and after.mark.startswith(f"{first.mark}#")
        adrift = first.bare and not (first.mark or rest or after.bare)
        if over_list or over_heading or adrift:
            problem = "could be a title or a section. Write “Title: text”, “Events” or “Twists”."
            raise refuse(first.number, first.raw, problem)


def _entries(block: list[_Line], alone: bool) -> list[list[_Line]]:
    """Tell a paragraph, which is one entry, from a run of lines that are one entry each."""
    first = block[0]
    if first.mark:
        return [block]
    runs = [[first]]
    for above, line in pairwise(block):
        if _runs_on(above, line) or (line.indent > first.indent and not line.titled):
            runs[-1].append(line)
        else:
            runs.append([line])
    heads = [run[0] for run in runs]
    bare = [run[0].bare and len(run) == 1 for run in runs]
    titled = [line.titled for line in heads]
    if len(runs) == 1 or (all(titled) and (alone or not any(map(_wordy, heads[1:])))):
        return runs
    if bare[0]:
        if len(runs) % 2 == 0 and all(bare[::2]) and not any(bare[1::2]):
            return [title + text for title, text in zip(runs[::2], runs[1::2], strict=True)]
        if all(bare) and len(runs) > 2:
            return runs
        if not alone and sum(titled) < 2:
            return [block]
    elif len(runs) < len(block) or (titled[0] and not alone):
        if not any(titled[1:]):
            return [block]
    elif alone and not any(a.bare and not b.titled for a, b in pairwise(heads)):
        return runs
    unclear = next((line for line in heads[1:] if not line.titled), heads[1])
    raise refuse(unclear.number, unclear.raw, _UNCLEAR)


def _wordy(line: _Line) -> bool:
    """A sentence can hold a colon too, but it is not capitalised as a title is."""
    return sum(word.islower() for word in line.title.split()) > 3


def _runs_on(above: _Line, line: _Line) -> bool:
    """Spot a line that cannot start an entry: an outcome, or the rest of a wrapped sentence."""
    unfinished = not above.raw.rstrip("\"'”’)").endswith((".", "!", "?", "…"))
    if line.titled:
        broken = unfinished and line.raw[0].islower() and not above.raw[0].islower()
        return broken or (
            not above.titled and len(above.raw) > NAME_LIMIT and (unfinished or _wordy(line))
        )
    wrapped = len(above.raw) > NAME_LIMIT or (line.raw[0].islower() and not above.bare)
    return bool(_OUTCOME.match(line.raw)) or (unfinished and wrapped)


def _row(kind: TableName | None, lines: list[_Line]) -> Row:
    first, *rest = lines
    title, text = first.title, first.text
    if rest and first.bare and not title and not rest[0].raw[0].islower():
        title, text = text, ""
    for line in rest:
        kept = line.mark or _OUTCOME.match(line.raw)
        text += ("\n\n" if line.gap else "\n" if kept else " ") + line.raw
    return Row(first.number, kind, title, text.strip())
