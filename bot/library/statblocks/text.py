"""Undoing what copying does to a stat block: odd characters, wrapped lines and lost commas."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import pairwise

NUMBER = r"[0-9]{1,6}"
SIGNED = rf"[+-]?{NUMBER}"
LONGEST_NAME = 6
"""The most lines that the name of one feat or spell can be wrapped over."""

_PLAIN = str.maketrans(
    "‐‑‒–—―−×⁄‘’|", "-------x/'' ", "*_#>\\•†‡\u00ad\u200b\u200c\u200d\u2060\ufeff"
)
_REPAIRS = (
    (r"\[([^][\n]{1,80})\]\([^()\s]{1,300}\)", r"\1"),  # A Markdown link.
    (r"(?m)^[-: ]{3,}\n|^- (?=[A-Z])", ""),  # A Markdown rule or bullet.
    (r"\b([SDCIW]) (tr|ex|on|nt|is|ha)(?= ?[0-9])", r"\1\2"),  # Small capitals in a PDF.
    (r"(?<=\w[-/])\n", ""),  # A line that broke inside "19-20".
    (r"(?<=[ (\n][+-])[ \n](?=[0-9])", ""),  # A sign that has come away from its number.
)


def tidy(text: str) -> str:
    """Give plain characters, single spaces and no empty lines."""
    # Normalizing a whole string takes quadratic time on a run of accents.
    plain = "".join(unicodedata.normalize("NFKC", each) for each in text).translate(_PLAIN)
    text = "\n".join(filter(None, map(flat, plain.splitlines())))
    for pattern, repair in _REPAIRS:
        text = re.sub(pattern, repair, text)
    return text


def flat(text: str) -> str:
    return " ".join(text.split())


def pattern(source: str) -> re.Pattern[str]:
    """Compile a pattern in which a space also matches the end of a line."""
    return re.compile(source.replace(" ", r"\s"), re.DOTALL)


def sections(text: str, label: re.Pattern[str]) -> Iterator[tuple[re.Match[str], str]]:
    """Give each label, with the text that runs from it to the next."""
    for found, following in pairwise([*label.finditer(text), None]):
        if found:
            yield found, text[found.end() : following.start() if following else None].strip()


def masked(text: str) -> str:
    """Blank out whatever is in brackets, so that a search sees only what is outside them."""
    depth, shown = 0, []
    for letter in text:
        depth = max(0, depth - (letter == ")"))
        shown.append("_" if depth else letter)
        depth += letter == "("
    return "".join(shown)


def split(text: str, separator: str) -> list[str]:
    """Split at each separator that is outside brackets."""
    cuts = [(0, 0), *(each.span() for each in re.finditer(separator, masked(text)))]
    parts = (text[a[1] : b[0]].strip() for a, b in pairwise([*cuts, (len(text), 0)]))
    return list(filter(None, parts))


def bare(item: str) -> str:
    """Give the name in an item of a list, without what follows in brackets."""
    return item.partition("(")[0].strip(" .")[:100]


def items(text: str, known: Callable[[str], bool]) -> Iterator[str]:
    """Split a list. A line's end stands for a lost comma after a bracket or by a known name."""
    text = re.sub(r"(?<=[a-z)])[A-Z]{1,3}\b", "", text)  # Superscripts, such as B for a bonus feat.
    for part in split(text, r"[,;]|(?<=\))\s(?!\()"):
        lines, at = [flat(line) for line in split(part, r"\n(?!\()")], 0
        unknown: list[str] = []
        while at < len(lines):
            ends = range(min(len(lines), at + LONGEST_NAME), at, -1)
            if end := next((end for end in ends if known(bare(" ".join(lines[at:end])))), None):
                yield from filter(None, (" ".join(unknown), " ".join(lines[at:end])))
                unknown, at = [], end
            else:
                unknown.append(lines[at])
                at += 1
        if unknown:
            yield " ".join(unknown)
