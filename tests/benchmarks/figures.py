"""What the benchmarks measure, and its tables in Markdown."""

from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    target: float | None = None
    unit: str = "Y"

    @property
    def missed(self):
        return self.target is not None and self.value > self.target

    @property
    def aim(self):
        return "" if self.target is None else f"{self.target:g} {self.unit}".strip()

    def __str__(self):
        places = 0 if self.value >= 20 else 1 if self.value >= 2 else 2
        figure = f"{self.value:.{places}f}"
        return f"**{figure}**" if self.missed else figure


def table(headings, rows):
    lines = [f"| {' | '.join(map(str, row))} |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


def verdict(figures):
    if all(each.target is None for each in figures):
        return ""
    return "**missed**" if any(each.missed for each in figures) else "met"


def against_targets(columns):
    """Lay out lists of the same figures side by side, each under its heading."""
    rows = [
        (row[0].name, *row, row[0].aim or row[0].unit, verdict(row))
        for row in zip(*columns.values(), strict=True)
    ]
    return table(["Work", *columns, "Target", "Verdict"], rows)
