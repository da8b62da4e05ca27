"""A short typed list of units, such as "3x 100 orcs, 50 knights"."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.core import names
from bot.core.errors import Refusal
from bot.core.forces import UNIT_LIMIT
from bot.core.soldier import Soldier
from bot.library.uploads import excerpt

COUNT_LIMIT = 100_000
LINE_LIMIT = 50

# The comma in "1,000" separates nothing.
_BREAK = re.compile(r"[;\n]|(?<![0-9]),|,(?![0-9]{3}\b)|\s(?:and|&)\s(?=[0-9])")
_LINE = re.compile(
    r"(?:(?P<copies>[0-9]{1,9}) ?(?:x(?![^\W\d])|[×*]|units? of\b) ?)?"
    r"(?:(?P<count>[0-9][0-9,]{0,11}) )?"
    r"(?P<name>.*?)"
    r"(?: [x×*] ?(?P<times>[0-9]{1,9}))?",
    re.IGNORECASE,
)
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))


class Line(NamedTuple):
    soldier: Soldier
    count: int | None = None  # type: ignore[assignment]  # It hides tuple.count.
    """The soldiers in each unit, or None for the usual number."""
    copies: int = 1


def typed(text: str, troops: Sequence[Soldier]) -> list[Line]:
    """Read a list. A troop's whole name is that troop, whatever digits and commas it holds."""
    known = {}
    for troop in troops:
        if (unbroken := _BREAK.sub(" ", troop.name)) != troop.name:
            text = re.sub(re.escape(troop.name), lambda m: _BREAK.sub(" ", m[0]), text, flags=re.I)
        known[names.fold(unbroken)] = troop
    parts = [" ".join(part.split()) for part in _BREAK.split(text) if part.strip()]
    if not 1 <= len(parts) <= LINE_LIMIT:
        raise Refusal(f"List 1 to {LINE_LIMIT} kinds of troop, such as: 3x 100 orcs, 50 knights.")
    return [_line(part, known) for part in parts]


def unfinished(text: str) -> tuple[str, str]:
    """Split a list that is still being typed before its last name."""
    last = _BREAK.split(text)[-1].lstrip()
    match = _LINE.fullmatch(last)
    name = last[match.start("name") :] if match else last
    return text.removesuffix(name), name


def _line(part: str, known: Mapping[str, Soldier]) -> Line:
    if soldier := known.get(names.fold(part)):
        return Line(soldier)
    match = _LINE.fullmatch(part)
    assert match, "every part of the pattern is optional"
    copies = int(match["copies"] or 1) * int(match["times"] or 1)
    count = int(match["count"].replace(",", "")) if match["count"] else None
    if not 1 <= copies <= UNIT_LIMIT or (count is not None and not 1 <= count <= COUNT_LIMIT):
        raise Refusal(
            f"{excerpt(part)} cannot be fielded. "
            f"Give 1 to {UNIT_LIMIT:,} units, of 1 to {COUNT_LIMIT:,} soldiers each."
        )
    return Line(find_troop(match["name"], known), count, copies)


def find_troop(name: str, known: Mapping[str, Soldier]) -> Soldier:
    """Find a troop, also by the plural of a stat block's name or the singular of a unit's."""
    word = names.fold(name)
    forms = [word] + [
        word.removesuffix(ending) + other
        for pair in _PLURALS
        for ending, other in (pair, pair[::-1])
        if word.endswith(ending)
    ]
    exact = next((known[form] for form in forms if form in known), None)
    return exact or names.find(name, known.values(), "troop", lambda troop: troop.name)
