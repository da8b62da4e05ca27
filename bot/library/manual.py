"""The manual's pages, cut into topics that can be looked up by name."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from bot.core import names
from bot.rules.battle.systems import RULES

GUIDES = ("tutorial", "playing", "gm")
"""The pages that a newcomer needs."""
_COMMENT = re.compile(r"<!--.*?-->")
_PICTURE = re.compile(r"!\[(.*?)\]\(.*?\)")
_LINK = re.compile(r"\[([^]]*)\]\(.*?\)")
_BOLD = re.compile(r"\*\*(.+?)\*\*")
_ITEM = re.compile(r"- |\d+\. ")
_LEAD = re.compile(r"- (?:\*\*House[.:]?\*\* )?\*\*(?!House)(.+?)[.:]?\*\*")


class Topic(NamedTuple):
    name: str
    page: str
    """The name of its file, which for a rule system is the system's."""
    section: str
    lines: list[str]
    """Markdown that Discord can show, so a table's rows have become list items."""


@cache
def sections() -> Mapping[str, list[Topic]]:
    """Give each page's sections. The first has the page's title as its name."""
    # The wheel carries a copy of docs/ inside its assets.
    packed = files("assets") / "manual"
    folder = packed if packed.is_dir() else Path(__file__).parents[2] / "docs"
    texts = {
        file.name.removesuffix(".md"): file.read_text(encoding="utf-8")
        for file in folder.iterdir()
        if file.name.endswith(".md")
    }
    return {page: list(_read(page, texts[page])) for page in sorted(texts)}


@cache
def topics() -> list[Topic]:
    """List each section, each row of a table and each list item with a bold lead."""
    every = (section for page in sections().values() for section in page if section.lines)
    return [topic for section in every for topic in (section, *_entries(section))]


def page_called(typed: str) -> str | None:
    """Find a page by its title or the name of its file."""
    wanted = keywords(typed)
    called = {
        keywords(name): page for page, of in sections().items() for name in (page, of[0].name)
    }
    return called.get(wanted)


def keywords(text: str) -> str:
    """Reduce text to its words, with a space between each."""
    return " ".join(re.findall(r"[^\W_]+", names.fold(text)))


_spaced = cache(lambda text: f" {keywords(text)}")
"""For the manual's own text, which every search goes through."""


@lru_cache(maxsize=64)  # It is asked again for each page.
def search(typed: str, rules: str) -> Sequence[Topic]:
    """List the topics with this in their name and, unless one is called just that, its mentions.

    Where only other systems have a topic called that, what the rules in play say of it leads.
    """
    wanted = f" {keywords(typed)}"

    def holds(text: str) -> bool:
        return wanted != " " and wanted in _spaced(text)

    def defines(topic: Topic) -> bool:
        """A term is in bold where it is defined."""
        return any(map(holds, [topic.name, *_BOLD.findall(" ".join(topic.lines))]))

    nearest = {page: rank for rank, page in enumerate((rules, *GUIDES))}
    every = sorted(topics(), key=lambda topic: nearest.get(topic.page, len(nearest)))
    found = [topic for topic in every if holds(topic.name)]
    found.sort(key=lambda topic: _spaced(topic.name) != wanted)
    exact = {topic.page for topic in found if _spaced(topic.name) == wanted}
    if exact - (set(RULES) - {rules}):
        return found
    shown = {line.removeprefix("- ") for topic in found for line in topic.lines}
    for topic in every:
        lines = filter(holds, topic.lines)
        if fresh := [line for line in lines if line.removeprefix("- ") not in shown]:
            shown.update(line.removeprefix("- ") for line in fresh)
            found.append(topic._replace(lines=fresh))
    found.sort(key=lambda topic: (not defines(topic), topic.page != rules))
    return sorted(found, key=lambda topic: topic.page != rules) if exact else found


def _read(page: str, text: str) -> Iterator[Topic]:
    text = _PICTURE.sub(r"-# Pictured in the project's docs: \1", _COMMENT.sub("", text))
    title, fenced = "", False
    blocks: list[str] = []
    for block in _LINK.sub(r"\1", text).split("\n\n"):
        if fenced:
            blocks[-1] += f"\n\n{block}"
        elif block.strip():
            blocks.append(block.strip())
        fenced ^= block.count("```") % 2 == 1
    starts = [i for i, block in enumerate(blocks) if block.startswith("#")]
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        heading = blocks[start].lstrip("# ")
        lines: list[str] = []
        for block in blocks[start + 1 : end]:
            if lines and _ITEM.match(lines[-1]):
                lines[-1] += "\n"  # Or what follows a list would read as part of its last item.
            lines += _lines(block)
        yield Topic(heading, page, f"{title}: {heading}" if title else heading, lines)
        title = title or heading


def _entries(section: Topic) -> Iterator[Topic]:
    for line in section.lines:
        if lead := _LEAD.match(line):
            name = lead[1].replace("`", "")
            if re.search("[A-Za-z]{3}", name) and len(name) <= 80:
                yield section._replace(name=name, lines=[line.removeprefix("- ")])


def _lines(block: str) -> list[str]:
    if block.startswith("```"):
        return [block]
    if not block.startswith("|"):
        return [" ".join(item.split()) for item in re.split(rf"\n(?={_ITEM.pattern})", block)]
    labels, _, *rows = ([c.strip() for c in row.strip("|").split("|")] for row in block.split("\n"))
    lines = []
    for first, *cells in rows:
        told = (f"{label}: {cell}" for label, cell in zip(labels[1:], cells, strict=False) if cell)
        rest = " · ".join(told) if len(cells) > 1 else "".join(cells).replace("<br>", "\n  ")
        lines.append(f"- **{first.replace('**', '')}** {rest}")
    return lines
