"""The Field Events along the road: a medal for how each went, and a label for what it was."""

from typing import NamedTuple

from PIL import Image

from bot.core.grid import Point
from bot.core.scene import Icon, Stage, Stop, TrackScene
from bot.render import brush, cache, heroes, icons, text, theme
from bot.render.brush import Sketch, Stamp
from bot.render.heroes import Badge
from bot.render.text import CENTRE
from bot.render.theme import GOLD, HERO, INK, MUTED, PANEL, PAPER, TRACK, WHITE, Colour
from bot.render.track.road import END, HEIGHT, WIDTH, Route


class Look(NamedTuple):
    fill: Colour
    ink: Colour
    sign: Icon | brush.Figure | None


_LOOKS = {
    Stage.WON: Look(theme.FRIEND.fill, WHITE, icons.tick),
    Stage.LOST: Look(theme.FOE.fill, WHITE, icons.cross),
    Stage.OPEN: Look(GOLD, INK, Icon.SWORDS),
    Stage.PASSED: Look(MUTED, TRACK, icons.onward),
    Stage.AHEAD: Look(PAPER, TRACK, None),
}


@cache.small
def _medal(stage: Stage, radius: int) -> Stamp:
    fill, ink, sign = _LOOKS[stage]
    sketch = Sketch("RGBA", radius * 1.4, radius * 1.4, unit=radius)
    if stage is Stage.OPEN:
        sketch.polygon(brush.spikes(14, 1.38, 1.06), INK)
        sketch.polygon(brush.spikes(14, 1.26, 0.98), GOLD)
    else:
        sketch.disc((0.05, 0.09), 1 if sign else 0.82, (*INK, 80))
    rings = ((1, INK), (0.94, WHITE), (0.84, fill)) if sign else ((0.82, TRACK), (0.74, fill))
    for share, colour in rings:
        sketch.disc((0, 0), share, colour)
    image, left, top = sketch.finish()
    if sign:
        icons.emblem(sign, radius).put(image, (-left, -top), (*ink, 255))
    return Stamp(image, left, top)


def _note(image: Image.Image, at: Point, words: str, size: int) -> None:
    """Write on a dark lozenge."""
    height = size + 6
    width = max(height, 2 * round(text.width(words, size) / 2) + 16)
    brush.plate(width, height, height // 2, PANEL, WHITE).put(image, at)
    text.write(image, at, words, size, WHITE, CENTRE)


@cache.small
def _label(title: str, stage: Stage, who: tuple[Badge, ...], size: int, room: int) -> Stamp:
    """Make a plate with a title and the heroes in it: by name if those fit, or else as coins."""
    small, pad = max(20, size * 3 // 4), size // 3
    inner = room - 2 * pad
    while size > small and " ".join(text.wrapped(title, size, inner)) != title:
        size = max(small, size - 2)
    lines, pitch = text.wrapped(title, size, inner), size + 1
    names = ", ".join(badge.name for badge in who)
    width, coins = text.width(names, small), None
    if width > inner:
        initials = tuple(badge.initials for badge in who)
        coins = heroes.cluster(initials, small // 2 * 2 + 8, (inner - 8) // (small + 4))
        width = coins.image.width
    width = max(width, *(text.width(line, size) for line in lines))
    last = coins.image.height + 2 if coins else small + 4 if who else 0
    height = len(lines) * pitch + last + 2 * pad

    fill, edge = (GOLD, INK) if stage is Stage.OPEN else (PAPER, TRACK)
    image, left, top = brush.plate(
        int(width) // 2 * 2 + 2 * pad + 4, height // 2 * 2, 10, fill, edge
    ).copy()
    for row, line in enumerate(lines):
        text.write(image, (-left, pad + (row + 0.5) * pitch - 1), line, size, INK, CENTRE)
    at = -left, height - pad - last / 2
    if coins:
        image.alpha_composite(coins.image, coins.box(at)[:2])
    else:
        text.write(image, at, names, small, HERO, CENTRE)
    return Stamp(image, left, top)


def _cast(stop: Stop, party: tuple[str, ...]) -> tuple[Badge, ...]:
    """Find the badges of a stop's heroes, who may since have left the party."""
    everyone = party + tuple(name for name in stop.heroes if name not in party)
    badges = dict(zip(everyone, heroes.badges(everyone), strict=True))
    return tuple(badges[name] for name in stop.heroes)


def draw(image: Image.Image, scene: TrackScene, shown: range, route: Route) -> None:
    party, radius = tuple(hero.name for hero in scene.heroes), route.radius
    for index, ((x, y), above) in zip(shown, route.places, strict=True):
        stop, number = scene.stops[index], str(index + 1)
        if stop.stage is Stage.AHEAD:
            _medal(stop.stage, radius).put(image, (x, y))
            size = text.fitted(number, radius, radius * 1.2, 12)
            text.write(image, (x, y), number, size, TRACK, CENTRE)
            continue
        title = text.legible(stop.title, f"Event {number}")
        label = _label(title, stop.stage, _cast(stop, party), route.size, route.room)
        reach = radius + label.image.height / 2 + route.stem
        middle = x, y - reach if above else y + reach
        brush.line(image, (x, y), middle, 4, TRACK)
        _medal(stop.stage, radius).put(image, (x, y))
        label.put(image, middle)
        _note(
            image,
            (x - radius * 1.05, y + radius * (0.6 if above else -0.6)),
            number,
            radius // 4 * 2 + 8,
        )

    counts = (shown.start, "earlier"), (len(scene.stops) - shown.stop, "ahead")
    if unseen := " · ".join(f"{count} {where}" for count, where in counts if count):
        _note(image, ((END + WIDTH) / 2, HEIGHT - 20), unseen, 22)
