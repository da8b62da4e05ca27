"""The manual's pages, cut into topics that can be looked up by name."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from bot.core import names

PAGES = (
    "playing",
    "command",
    "spotlight",
    "tactical",
    "spells",
    "campaigning",
    "hex",
    "armies",
    "statblocks",
    "fields",
    "scenarios",
    "privacy",
)
_LINK = re.compile(r"!\[.*?\]\(.*?\)|\[(.*?)\]\(.*?\)")
_BOLD = re.compile(r"\*\*(.+?)\*\*")
_LEAD = re.compile(r"- (?:\*\*House[.:]?\*\* )?\*\*(?!House)(.+?)[.:]?\*\*")


class Topic(NamedTuple):
    name: str
    section: str
    lines: list[str]
    """Markdown that Discord can show, so a table's rows have become list items."""


@cache
def topics() -> Mapping[str, list[Topic]]:
    """Index each section, each row of a table and each list item with a bold lead."""
    # The wheel carries a copy of docs/ inside its assets.
    packed = files("assets") / "manual"
    folder = packed if packed.is_dir() else Path(__file__).parents[2] / "docs"
    index: dict[str, list[Topic]] = {}
    for page in PAGES:
        text = _LINK.sub(r"\1", (folder / f"{page}.md").read_text(encoding="utf-8"))
        for topic in _read(text):
            index.setdefault(topic.name.lower(), []).append(topic)
    return index


def keywords(text: str) -> str:
    """Reduce text to its words, with a space between each."""
    return " ".join(re.findall(r"[^\W_]+", names.fold(text)))


def search(typed: str) -> list[Topic]:
    """List the topics with this in their name and, unless one is called just that, its mentions."""
    wanted = keywords(typed)

    def holds(text: str) -> bool:
        return bool(wanted) and f" {wanted}" in f" {keywords(text)}"

    every = [topic for named in topics().values() for topic in named]
    found = [topic for topic in every if holds(topic.name)]
    found.sort(key=lambda topic: keywords(topic.name) != wanted)
    if found and keywords(found[0].name) == wanted:
        return found
    shown = {line.removeprefix("- ") for topic in found for line in topic.lines}
    mentions = []
    for topic in every:
        lines = [each for each in topic.lines if each.removeprefix("- ") not in shown]
        if lines := list(filter(holds, lines)):
            shown.update(line.removeprefix("- ") for line in lines)
            mentions.append(topic._replace(lines=lines))
    # A term is in bold where it is defined.
    mentions.sort(key=lambda topic: not holds(" ".join(_BOLD.findall(" ".join(topic.lines)))))
    return found + mentions


def _read(text: str) -> Iterator[Topic]:
    title = ""
    for part in re.split(r"^#+ ", text, flags=re.MULTILINE)[1:]:
        heading, _, body = part.partition("\n")
        title = title or heading
        lines = [line for block in body.strip().split("\n\n") for line in _lines(block)]
        yield Topic(heading, title if heading == title else f"{title}: {heading}", lines)
        for line in lines:
            if lead := _LEAD.match(line):
                name = lead[1].replace("`", "")
                if re.search("[A-Za-z]{3}", name) and len(name) <= 80:
                    yield Topic(name, f"{title}: {heading}", [line.removeprefix("- ")])


def _lines(block: str) -> list[str]:
    if block.startswith("```"):
        return [block]
    if not block.startswith("|"):
        return [" ".join(item.split()) for item in re.split(r"\n(?=- |\d+\. )", block)]
    labels, _, *rows = ([c.strip() for c in row.strip("|").split("|")] for row in block.split("\n"))
    lines = []
    for first, *cells in rows:
        told = (f"{label}: {cell}" for label, cell in zip(labels[1:], cells, strict=False) if cell)
        rest = " · ".join(told) if len(cells) > 1 else "".join(cells)
        lines.append(f"- **{first.replace('**', '')}** {rest}")
    return lines
