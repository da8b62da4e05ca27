"""Counts, lists, numbered names and sheets, in plain words."""

from collections.abc import Iterable

from bot.core import names
from bot.core.model import NAME_LIMIT

Sheet = dict[str, str]
"""Lines of text, each under its label."""


def plural(count: int, noun: str, ending: str = "s") -> str:
    return f"{count:,} {noun}{ending * (count != 1)}"


def bonuses(values: Iterable[int]) -> str:
    """Write the attacks of a full attack: "+7/+2"."""
    return "/".join(f"{value:+}" for value in values)


def listed(typed: str | None) -> list[str]:
    """Read a list that was typed with commas between."""
    return [word.strip() for word in (typed or "").split(",") if word.strip()]


def filled(sheet: Sheet) -> Sheet:
    """Leave out the labels that have nothing to say."""
    return {label: line for label, line in sheet.items() if line}


def free_name(wanted: str, taken: Iterable[str]) -> str:
    """Give the name that is wanted or, if it is taken, that with a number."""
    folded = set(map(names.fold, taken))
    stem = wanted[: NAME_LIMIT - 5].rstrip()
    offers = (wanted if number == 1 else f"{stem} {number}" for number in range(1, 9999))
    return next(name for name in offers if names.fold(name) not in folded)
