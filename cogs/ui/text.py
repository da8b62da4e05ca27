"""Plain text and reports, turned into Discord's markdown. Users' text is escaped here."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.core.report import Entry, Weight
from bot.store.records import CLOCK, FORGOTTEN

PAGE = 3400
"""Characters of body text on a page. A message holds 4,000, headings and footers included."""

# discord.py's escape_markdown lets mentions, timestamps and the text of links through.
_MARKUP = re.compile(
    r"""[\\*_~|`<>@\#\[\]:.-]  # One class comes first, because that is quick to search for.
    (?: (?<![:.-]) | (?<=:)(?=//) | (?<=^-) | (?: (?<=^[0-9]\.) | (?<=^[0-9]{2}\.) )(?=[ ]) )""",
    re.MULTILINE | re.VERBOSE,
)
_UNRULY = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
"""Control characters, and those that turn the rest of a line round."""


def escape(text: str) -> str:
    return _MARKUP.sub(lambda found: f"\\{found[0]}", _UNRULY.sub("", text))


def shorten(text: str, most: int = 100) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip("\\") + "…"


def mention(user: int) -> str:
    return {CLOCK: "The clock", FORGOTTEN: "A former member"}.get(user, f"<@{user}>")


def labelled(sheet: Mapping[str, str]) -> list[str]:
    return [f"**{escape(label)}** {escape(line)}" for label, line in sheet.items()]


def lines(entries: Iterable[Entry], sums: bool = False, dated: bool = True) -> list[str]:
    """Write each entry as a line, under a small heading for each round."""
    written = []
    last_round = None
    for entry in entries:
        line = escape(entry.text)
        if entry.weight is Weight.TITLE:
            line = f"### {line}"
        elif entry.weight is Weight.TURNING:
            line = f"**{line}**"
        if dated and entry.round != last_round:
            line = (f"-# Round {entry.round}\n" if entry.round else "\n") + line
            last_round = entry.round
        if sums:
            line += "".join(f"\n-# {escape(each)}" for each in entry.sums)
        written.append(line)
    return written


def story(entries: Sequence[Entry], most: int = 12, size: int = PAGE) -> str:
    """Write a few lines to read aloud. What must go is news, the oldest first."""
    told = list(
        dict.fromkeys(e._replace(sums=()) for e in entries if e.weight is not Weight.DETAIL)
    )
    ranked = sorted(
        range(len(told)),
        key=lambda i: (told[i].round is not None, told[i].weight is Weight.NEWS, -i),
    )
    dated = len({entry.round for entry in told} - {None}) > 1
    turnings = [i for i in ranked if told[i].round and told[i].weight is Weight.TURNING]
    # Turning points leave a few lines for the news, however many of them there are.
    spare = set(turnings[most // 2 :])
    ranked.sort(key=spare.__contains__)
    kept = pages(lines((told[i] for i in sorted(ranked[:most])), dated=dated), size)
    more = len(told) > most or len(kept) > 1
    return kept[0] + "\n-# There is more under Details." * more


def pages(written: Iterable[str], size: int = PAGE) -> list[str]:
    return [leaf.text for leaf in leaf_through(written, size)]


class Leaf(NamedTuple):
    text: str
    is_last: bool


def leaf_through(written: Iterable[str], size: int = PAGE, headed: bool = False) -> Iterator[Leaf]:
    """Pack lines into pages, reading no more of them than it must. There is always one page.

    If `headed`, a section that runs on has its heading again, so each page can be read by itself.
    """
    page = heading = ""
    for line in written:
        opens = headed and line.startswith("### ")
        if page and len(page) + len(line) >= size:
            yield Leaf(page.strip("\n"), is_last=False)
            page = f"{heading}, continued\n" if heading and not opens else ""
        heading = line.partition("\n")[0] if opens else heading
        page += shorten(line, size - 1) + "\n"
    yield Leaf(page.strip("\n"), is_last=True)
