"""Counts, lists and sheets in plain words."""

Sheet = dict[str, str]
"""Lines of text, each under its label."""


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listed(typed: str | None) -> list[str]:
    """Read a list that was typed with commas between."""
    return [word.strip() for word in (typed or "").split(",") if word.strip()]


def filled(sheet: Sheet) -> Sheet:
    """Leave out the labels that have nothing to say."""
    return {label: line for label, line in sheet.items() if line}
