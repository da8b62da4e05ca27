"""A forecast as a chart: a pennant for each side's chance, then its losses and the length."""

from collections import Counter

from PIL import Image

from bot.core.scene import ForecastScene, Prospect, Spread
from bot.core.wording import plural
from bot.render import brush, sheet, text, theme
from bot.render.brush import Sketch, Stamp
from bot.render.picture import Picture
from bot.render.sheet import FAINT, MARGIN, RULE, SMALL, TOP, WIDTH
from bot.render.text import CENTRE, RIGHT, Face
from bot.render.theme import GOLD, INK, MUTED, PANEL, PAPER, TRACK, WHITE, Livery

_ROW, _LOSS_ROW = 76, 96
_POLE, _FLY = 250, 472
"""Where the pennants start, and the length of a certainty."""
_HALF = 452
_BARS = 24
_NOBODY = Livery(theme.mix(PAPER, INK, 0.5), WHITE, MUTED)


def draw(scene: ForecastScene) -> Picture:
    chances = _chances(scene)
    foot, depth = TOP + chances.height, 56 + _LOSS_ROW * len(scene.sides)
    status = plural(scene.playouts, "playout")
    if scene.playouts < scene.wanted:
        status = f"{scene.playouts} of {scene.wanted} playouts"
    image = sheet.headed(scene.title, status, chances, depth + 76)
    _losses(image, scene, MARGIN, foot + 40)
    _lengths(image, scene, WIDTH - MARGIN - _HALF, foot + 40, foot + depth - 24)
    key = "Medians, with the range of 9 playouts in 10"
    text.write(image, (WIDTH / 2, image.height - 32), key, SMALL, MUTED, CENTRE)
    return sheet.finished(image, "forecast.png", _alt(scene))


def _livery(prospect: Prospect) -> Livery:
    return _NOBODY if prospect.side is None else theme.livery(prospect.side)


def _name(prospect: Prospect, face: Face = Face.SANS) -> str:
    return text.legible(prospect.name, f"Side {(prospect.side or 0) + 1}", face)


def _chances(scene: ForecastScene) -> Image.Image:
    top = 62
    foot = top + _ROW * len(scene.prospects)
    paper = Image.new("RGB", (WIDTH, foot + 14), PAPER)
    text.write(paper, (MARGIN, 34), "Who wins", SMALL, FAINT)
    text.write(paper, (WIDTH - MARGIN, 34), "95% margin", SMALL, FAINT, RIGHT)
    for quarter in range(1, 5):
        x = _POLE + _FLY * quarter // 4
        paper.paste(RULE, (x - 1, top - 4, x + 1, foot))
        if quarter % 2 == 0:
            text.write(paper, (x, 34), f"{quarter / 4:.0%}", SMALL, FAINT, CENTRE)

    for row, prospect in enumerate(scene.prospects):
        y, chance = top + _ROW * row + _ROW // 2, prospect.chance
        text.headline(paper, (MARGIN, y), _name(prospect, Face.SLAB), 42, _POLE - 40, INK)
        if chance.share:
            _pennant(round(_FLY * chance.share), _livery(prospect)).put(paper, (_POLE, y))
        _whisker(paper, _POLE + round(_FLY * chance.low), _POLE + round(_FLY * chance.high), y)
        text.write(paper, (WIDTH - 150, y), f"{chance.share:.0%}", 50, INK, RIGHT)
        text.write(paper, (WIDTH - MARGIN, y + 7), chance.margin, SMALL, FAINT, RIGHT)

    brush.line(paper, (_POLE - 3, 44), (_POLE - 3, foot), 6, INK)
    brush.plate(22, 22, 11, GOLD, INK).put(paper, (_POLE - 3, 36))
    return paper


def _pennant(length: int, livery: Livery) -> Stamp:
    """Make a swallow-tailed flag that flies to the right of the spot that it marks."""
    sketch, notch = Sketch("RGBA", length + 6, 34), min(22, length / 2)

    def cloth(inset: float, drop: float = 0) -> list[tuple[float, float]]:
        tip, half = max(0, length - 2 * inset), 27 - inset
        edge = [(0, -half), (tip, -half), (max(0, length - notch - inset), 0)]
        return [(x, side * y + drop) for side in (1, -1) for x, y in edge[::side]]

    sketch.polygon(cloth(0, 5), (*INK, 60))
    for inset, colour in ((0, INK), (2, livery.fill), (6, livery.accent), (8, livery.fill)):
        sketch.polygon(cloth(inset), colour)
    return sketch.finish()


def _whisker(paper: Image.Image, left: int, right: int, y: int) -> None:
    """Mark a margin, in ink with a pale rim so that it shows on cloth and on paper."""
    strokes = ((left, y), (right, y)), *(((x, y - 9), (x, y + 9)) for x in (left, right))
    for width, colour in ((8, PAPER), (4, INK)):
        for start, end in strokes:
            brush.line(paper, start, end, width, colour)


def _losses(image: Image.Image, scene: ForecastScene, left: int, top: int) -> None:
    """Draw each army as a bar, with the part of it that is likely to fall."""
    right = left + _HALF
    text.write(image, (left, top), "Soldiers lost", 34, GOLD, face=Face.SLAB)
    for row, side in enumerate(scene.sides):
        y, livery, losses = top + 54 + _LOSS_ROW * row, _livery(side), side.losses
        figures = f"{_figures(losses)} of {side.soldiers:,}"
        size = text.fitted(figures, SMALL, _HALF - 110, 22)
        room = _HALF - text.width(figures, size) - 14
        text.write(image, (left, y), text.shortened(_name(side), 32, room), 32, livery.accent)
        text.write(image, (right, y), figures, size, WHITE, RIGHT)
        low, median, high = (
            left + _HALF * lost // max(1, side.soldiers)
            for lost in (losses.low, losses.median, losses.high)
        )
        image.paste(TRACK, (left, y + 28, right, y + 48))
        image.paste(livery.accent, (low, y + 28, high, y + 48))
        brush.plate(12, 36, 5, WHITE, PANEL).put(image, (median, y + 38))


def _lengths(image: Image.Image, scene: ForecastScene, left: int, top: int, foot: int) -> None:
    """Draw how many playouts took how long, in the colours of their winners."""
    right = left + _HALF
    heading = "Rounds to go" if scene.begun else "Rounds"
    text.write(image, (left, top), heading, 34, GOLD, face=Face.SLAB)
    text.write(image, (right, top), _figures(scene.length), 34, WHITE, RIGHT)

    longest = max(length for each in scene.prospects for length in each.lengths)
    step = next(each for each in (1, 2, 5, 10, 25, longest) if each * _BARS >= longest)
    bars = max(10, -(-longest // step))
    piles = [Counter((length - 1) // step for length in each.lengths) for each in scene.prospects]
    scale = (foot - top - 44) / max(sum(piles, Counter[int]()).values())
    for bar in range(bars):
        start, end = (left + _HALF * each // bars for each in (bar, bar + 1))
        y = foot
        for prospect, pile in zip(scene.prospects, piles, strict=True):
            height = round(pile[bar] * scale)
            image.paste(_livery(prospect).accent, (start + 1, y - height, end - 2, y))
            y -= height

    image.paste(MUTED, (left, foot, right, foot + 2))
    span = bars * step
    tick = next(each for each in (2, 5, 10, 20, 50, 100, span) if each * 6 >= span)
    for length in range(tick, span + 1, tick):
        x = left + round(_HALF * (length - 0.5) / span)
        image.paste(MUTED, (x - 1, foot, x + 1, foot + 8))
        text.write(image, (min(x, right - 8), foot + 26), str(length), SMALL, MUTED, CENTRE)


def _figures(spread: Spread) -> str:
    return f"{spread.median:,} ({spread.low:,}–{spread.high:,})"


def _alt(scene: ForecastScene) -> str:
    sides = (
        f"{side.name} wins {side.chance} and loses {_figures(side.losses)} of "
        f"{side.soldiers:,} soldiers."
        for side in scene.sides
    )
    return (
        f"Forecast of {scene.title}, from {plural(scene.playouts, 'playout')}. "
        f"{' '.join(sides)} A draw: {scene.draw.chance}. "
        f"It lasts {_figures(scene.length)} {'more ' * scene.begun}rounds."
    )
