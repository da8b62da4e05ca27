"""A line chart. Each series has a colour, a dash and a shape, so it can be told without colour."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, cycle, pairwise
from math import ceil, dist, floor, inf

from PIL import Image

from bot.core.grid import Point
from bot.core.scene.chart import MOMENT_LIMIT, ChartScene, Moment, Plot, Series
from bot.render import alt, brush, sheet, text, theme
from bot.render.brush import Pen
from bot.render.picture import Picture
from bot.render.sheet import FAINT, MARGIN, RULE, SMALL, TOP, WIDTH
from bot.render.text import CENTRE, RIGHT, Face
from bot.render.theme import GOLD, INK, PAPER, WHITE

_LEFT, _RIGHT = 118, WIDTH - MARGIN - 22
_DEPTHS = {1: 290, 2: 170}
"""The height of a plot, by how many there are."""
_ROW, _BADGE, _ZOOM = 42, 38, 2
_DASHES = ((inf,), (22, 16), (2, 13), (26, 14, 2, 14))
"""The lengths that are drawn and skipped by turns."""
_SHAPES = (
    list(brush.arc((0, 0), 1, 0, 350)),
    [(0, -1.25), (1.25, 0), (0, 1.25), (-1.25, 0)],
    [(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
    [(0, -1.35), (1.25, 0.9), (-1.25, 0.9)],
)


@dataclass(frozen=True, slots=True)
class _Axis:
    """Lays the values from `low` to `high` along the pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float
    step: int

    def __call__(self, value: float) -> float:
        return self.start + (self.end - self.start) * (value - self.low) / (self.high - self.low)

    @property
    def ticks(self) -> range:
        return range(ceil(self.low / self.step) * self.step, floor(self.high) + 1, self.step)


def draw(scene: ChartScene) -> Picture:
    moments = scene.moments[:MOMENT_LIMIT]
    paper = _paper(scene, moments)
    image = sheet.headed(scene.title, scene.status, paper, _ROW * len(moments) + 20)
    for number, moment in enumerate(moments, 1):
        y = TOP + paper.height + _ROW * number - 11
        _badge(image, (MARGIN + _BADGE / 2, y), number)
        words = text.legible(moment.text, f"{scene.clock} {moment.at:g}")
        words = text.shortened(words, SMALL, WIDTH - 2 * MARGIN - _BADGE - 14)
        text.write(image, (MARGIN + _BADGE + 14, y), words, SMALL, WHITE)
    return sheet.finished(image, "chart.png", _alt(scene))


def _paper(scene: ChartScene, moments: Sequence[Moment]) -> Image.Image:
    times = [at for plot in scene.plots for each in plot.series for at, _ in each.points]
    times += [moment.at for moment in moments]
    first = min(times, default=0)
    last = max([*times, first + 1])
    across = _Axis(first, last, _LEFT, _RIGHT, _step(last - first, 8))
    depth, foot = _DEPTHS[len(scene.plots)], 0
    placed: list[tuple[Plot, int, _Axis]] = []
    for plot in scene.plots:
        rows = 1 + _key_rows(plot)
        top = foot + _ROW * rows + (24 if placed or not moments else 24 + _BADGE)
        placed.append((plot, foot + 32, _scale(plot, top, top + depth)))
        foot = top + depth + 8

    # Pillow's lines are jagged, so they are drawn large and shrunk before the lettering goes on.
    large = Image.new("RGB", (WIDTH * _ZOOM, (foot + 52) * _ZOOM), PAPER)
    pen = Pen(large, (0, 0), _ZOOM)
    badges = [(x, placed[0][2].end - 28) for x in _spread([across(each.at) for each in moments])]
    for moment, badge in zip(moments, badges, strict=True):
        pen.line([badge, (across(moment.at), placed[0][2].end)], 2, FAINT)
    for plot, head, up in placed:
        _rule(pen, across, up, moments)
        for series in reversed(plot.series):
            _trace(pen, [(across(at), up(value)) for at, value in series.points], series.style)
        for series, (x, y), _ in _key(plot, head):
            _dash(pen, [(x, y), (x + 76, y)], series.style)
            _shape(pen, (x + 76, y), series.style)

    paper = large.reduce(_ZOOM)
    for plot, head, up in placed:
        _letter(paper, plot, head, up)
    for number, badge in enumerate(badges, 1):
        _badge(paper, badge, number)
    text.write(paper, (MARGIN - 8, foot + 26), scene.clock, SMALL, INK)
    clear = MARGIN + text.width(scene.clock, SMALL) + 6
    for tick in across.ticks:
        if across(tick) - text.width(str(tick), SMALL) / 2 > clear:
            text.write(paper, (across(tick), foot + 26), str(tick), SMALL, FAINT, CENTRE)
    return paper


def _step(span: float, most: int) -> int:
    """Find the least round number that cuts a span into no more than so many parts."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * most >= span)


def _scale(plot: Plot, top: int, foot: int) -> _Axis:
    values = [0, *(value for each in plot.series for _, value in each.points)]
    low, high = min(values), max(*values, 1)
    return _Axis(low, high, foot, top, _step(high - low, (foot - top) // 42))


def _spread(wanted: list[float]) -> list[float]:
    """Move badges apart until none covers another."""
    places: list[float] = []
    for later, x in zip(range(len(wanted) - 1, -1, -1), wanted, strict=True):
        least = places[-1] + _BADGE + 2 if places else x
        places.append(min(max(x, least), _RIGHT - later * (_BADGE + 2)))
    return places


def _rule(pen: Pen, across: _Axis, up: _Axis, moments: Sequence[Moment]) -> None:
    for tick in up.ticks:
        pen.line([(_LEFT, up(tick)), (_RIGHT, up(tick))], 2, RULE if tick else INK)
    for tick in across.ticks:
        pen.line([(across(tick), up.start), (across(tick), up.start + 8)], 2, INK)
    for moment in moments:
        pen.line([(across(moment.at), up.end), (across(moment.at), up.start)], 2, FAINT)


def _trace(pen: Pen, points: list[Point], style: int) -> None:
    """Draw a series, with its shape at both ends and now and then on the way."""
    _dash(pen, points, style)
    shaped = points[0][0] - 30 * (style % len(_SHAPES))
    for point in points[1:]:
        if shaped + 130 <= point[0] <= points[-1][0] - 50:
            shaped = point[0]
            _shape(pen, point, style, 9)
    for end in points[0], points[-1]:
        _shape(pen, end, style)


def _dash(pen: Pen, points: list[Point], style: int) -> None:
    for piece in _pieces(points, _DASHES[style % len(_DASHES)]):
        pen.line(piece, 7, theme.livery(style).fill)


def _pieces(points: list[Point], dashes: Sequence[float]) -> Iterator[list[Point]]:
    """Cut a path into dashes, which carry on round its corners."""
    lengths = cycle(dashes)
    left, down = next(lengths), True
    for start, end in pairwise(points):
        while (length := dist(start, end)) > left:
            cut = brush.between(start, end, left / length)
            if down:
                yield [start, cut]
            start, left, down = cut, next(lengths), not down
        left -= length
        if down:
            yield [start, end]


def _shape(pen: Pen, at: Point, style: int, size: int = 12) -> None:
    corners = _SHAPES[style % len(_SHAPES)]
    for reach, colour in ((size + 2, INK), (size, theme.livery(style).fill)):
        pen.polygon([(at[0] + x * reach, at[1] + y * reach) for x, y in corners], colour)


def _key_rows(plot: Plot) -> int:
    """A lone series is told by its plot's title."""
    return ceil(len(plot.series) / 2) if len(plot.series) > 1 else 0


def _key(plot: Plot, head: int) -> Iterator[tuple[Series, Point, str]]:
    """Place each series in the key, and word it with its last value."""
    half = (WIDTH - 2 * MARGIN) / 2
    for place, series in enumerate(plot.series if _key_rows(plot) else ()):
        last = f": {series.points[-1][1]:,}"
        name = text.legible(series.name, f"Side {series.style + 1}")
        name = text.shortened(name, 32, half - 124 - text.width(last, 32))
        yield series, (MARGIN + 4 + half * (place % 2), head + _ROW * (1 + place // 2)), name + last


def _letter(paper: Image.Image, plot: Plot, head: int, up: _Axis) -> None:
    title = text.legible(plot.title, "", Face.SLAB)
    text.headline(paper, (MARGIN, head), title, 34, WIDTH - 300, INK)
    if len(plot.series) == 1:
        text.write(
            paper, (WIDTH - MARGIN, head), f"{plot.series[0].points[-1][1]:,}", 34, INK, RIGHT
        )
    for _, (x, y), words in _key(plot, head):
        text.write(paper, (x + 102, y), words, 32, INK)
    for tick in up.ticks:
        text.write(paper, (_LEFT - 20, up(tick)), _brief(tick), SMALL, FAINT, RIGHT)


def _brief(number: int) -> str:
    """Write a round number in about five characters."""
    for size, letter, least in ((10**9, "B", 1), (10**6, "M", 1), (1000, "k", 10)):
        if abs(number) >= size * least:
            return f"{number / size:g}{letter}".replace("-", "−")
    return f"{number:,}".replace("-", "−")


def _badge(image: Image.Image, at: Point, number: int) -> None:
    brush.plate(_BADGE, _BADGE, _BADGE // 2, GOLD, INK).put(image, at)
    text.write(image, at, str(number), SMALL, INK, CENTRE)


def _course(series: Series) -> str:
    values = [value for _, value in series.points]
    ends = values[0], values[-1]
    peak = f", highest {max(values):,}" * (max(values) not in ends)
    trough = f", lowest {min(values):,}" * (min(values) not in ends)
    return f"{series.name} from {ends[0]:,} to {ends[1]:,}{peak}{trough}"


def _alt(scene: ChartScene) -> str:
    """Say where each line starts and ends, and tell as many of the moments as fit."""
    times = [at for plot in scene.plots for each in plot.series for at, _ in each.points]
    span = (
        f"Chart from {scene.clock.lower()} {min(times, default=0):g} to {max(times, default=0):g}"
    )
    plots = [f"{plot.title}: {'; '.join(map(_course, plot.series))}" for plot in scene.plots]
    told = [f"{scene.clock} {each.at:g}: {each.text.rstrip('.!')}" for each in scene.moments]
    drafts = ([span, *plots, *told[:n]] for n in range(MOMENT_LIMIT, -1, -1))
    return alt.first_to_fit(scene, drafts)
