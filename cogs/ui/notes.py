"""A chronicle as a Markdown file. Unlike Discord, its readers know tables, HTML and links."""

import re
from collections.abc import Iterable, Iterator

from bot.core.scene.chart import ChartScene
from bot.rules.battle.chronicle import Casualty, Chronicle

_MARKUP = re.compile(r"[\\`*_~=^$|<>&#@\[\]{}]|%(?=%)|:(?=\S)|(?<=www)\.|^[-+]", re.IGNORECASE)
_NUMBERED = re.compile(r"^([0-9]+)([.)])")
_ROWS = 20


def escape(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def markdown(chronicle: Chronicle) -> bytes:
    return ("\n\n".join(_blocks(chronicle)) + "\n").encode()


def _blocks(chronicle: Chronicle) -> Iterator[str]:
    yield f"# {escape(chronicle.view.name)}"
    yield f"{escape(chronicle.outcome)}."
    if chronicle.turnings:
        yield "## Turning points"
        yield "\n".join(f"- **Round {m.at}.** {escape(m.text)}" for m in chronicle.turnings)
    if chronicle.deeds:
        yield "## The heroes"
    for line, read_out in chronicle.deeds:
        yield f"### {escape(line)}"
        yield from (escape(each) for each in read_out.splitlines() if each.strip())
    if chronicle.armies:
        yield "## Casualties"
    for army in chronicle.armies:
        yield f"### {escape(army.side)}: {army.toll}"
        if army.units:
            yield _table(("Unit", "Marched", "Lost", "Left", "Fate"), map(_casualty, army.units))
    yield from _figures(chronicle.chart)


def _casualty(unit: Casualty) -> tuple[object, ...]:
    if unit.marched is None:
        return unit.unit, "?", "?", unit.vigour, unit.status
    return unit.unit, unit.marched, unit.lost, unit.standing, unit.status


def _figures(chart: ChartScene) -> Iterator[str]:
    """Give the chart as a table, thinned out but for its last row."""
    for plot in chart.plots:
        moments = list(zip(*(series.points for series in plot.series), strict=True))
        moments = [*moments[: -1 : len(moments) // _ROWS + 1], moments[-1]]
        yield f"## {escape(plot.title)}"
        yield _table(
            (chart.clock, *(series.name for series in plot.series)),
            ((points[0][0], *(value for _, value in points)) for points in moments),
        )


def _table(heads: tuple[str, ...], rows: Iterable[Iterable[object]]) -> str:
    lines = [f"| {' | '.join(escape(str(cell)) for cell in row)} |" for row in (heads, *rows)]
    return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:]])
