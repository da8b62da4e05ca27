"""The Final Confrontation, as a war banner at the end of the road."""

from typing import NamedTuple

from PIL import Image

from bot.core.grid import Point
from bot.core.scene import Icon, Stage
from bot.core.wording import plural
from bot.render import brush, cache, icons, text, theme
from bot.render.brush import Pen, Sketch, Stamp
from bot.render.text import CENTRE, Face
from bot.render.theme import (
    BLOOD,
    FOE,
    FRIEND,
    GOLD,
    INK,
    MUTED,
    PANEL,
    PAPER,
    TRACK,
    WHITE,
    WINE,
    Colour,
)
from bot.render.track.road import END, WIDTH

_AT = (END + WIDTH) // 2, 232
"""The middle of the shield, from which the rest is measured."""


class Look(NamedTuple):
    cloth: Colour
    rays: Colour
    trim: Colour
    shield: Colour
    ink: Colour
    sign: Icon | brush.Figure
    word: str


_EMBERS = theme.mix(WINE, BLOOD, 0.5)
_LOOKS = {
    Stage.AHEAD: Look(WINE, _EMBERS, GOLD, PANEL, PAPER, Icon.MONSTER, "lies ahead"),
    Stage.OPEN: Look(BLOOD, FOE.accent, GOLD, INK, GOLD, Icon.MONSTER, "Now!"),
    Stage.WON: Look(FRIEND.fill, FRIEND.accent, GOLD, GOLD, INK, icons.crown, "Victory"),
    Stage.LOST: Look(INK, BLOOD, MUTED, PANEL, PAPER, Icon.SKULL, "Defeat"),
    Stage.PASSED: Look(TRACK, PANEL, MUTED, MUTED, TRACK, icons.onward, "not fought"),
}


def _cloth(pen: Pen, look: Look) -> None:
    def outline(inset: float, x: float = 0) -> list[Point]:
        half = [(0, -240), (134 - inset, -240), (134 - inset, 204 - inset * 0.7), (0, 256 - inset)]
        return [(x + side * across, down) for side in (1, -1) for across, down in half[::side]]

    pen.polygon([(x, y + 8) for x, y in outline(0, 7)], (*INK, 110))
    for inset, colour in ((0, INK), (2, look.cloth), (8, look.trim), (12, look.cloth)):
        pen.polygon(outline(inset), colour)
    pen.polygon(brush.spikes(20, 120, 74), look.rays)


def _arms(pen: Pen, look: Look) -> None:
    """Draw a shield over crossed swords."""
    blade = brush.mirrored("0,-150 11,-126 10,104 0,104")
    hilt = brush.mirrored("0,102 27,98 27,108 5,112 5,131 10,137 5,145 0,146")
    for angle in (-42, 42):
        for part, colour in ((blade, WHITE), (hilt, look.trim)):
            pen.line(brush.turned(part, angle), 6, INK)
            pen.polygon(brush.turned(part, angle), colour)
    shield = brush.mirrored("0,-82 30,-70 68,-68 68,0 63,27 50,52 29,74 0,92")
    for scale, colour in ((1.05, INK), (1, look.trim), (0.9, INK), (0.87, look.shield)):
        pen.polygon([(x * scale, y * scale) for x, y in shield], colour)


@cache.small
def _banner(stage: Stage) -> Stamp:
    look = _LOOKS[stage]
    sketch = Sketch("RGBA", 144, 268)
    _cloth(sketch, look)
    _arms(sketch, look)
    image, left, top = sketch.finish()
    icons.emblem(look.sign, 86).put(image, (-left, -top), (*look.ink, 255))
    lines = (-194, "Final", 46, WHITE), (-150, "Confrontation", 33, WHITE)
    for y, words, size, colour in (*lines, (146, look.word, 42, look.trim)):
        text.write(image, (-left, y - top), words, size, colour, CENTRE, Face.SLAB)
    return Stamp(image, left, top)


def draw(image: Image.Image, stage: Stage, complications: int) -> None:
    _banner(stage).put(image, _AT)
    if complications > 0:
        words = text.shortened(plural(complications, "complication"), 28, 224)
        width, x, y = text.width(words, 28) + 26, _AT[0], _AT[1] + 200
        brush.plate(int(width) // 2 * 2 + 28, 42, 12, GOLD, INK).put(image, (x, y))
        icons.emblem(icons.bolt, 28).put(image, (x - width / 2 + 9, y), INK)
        text.write(image, (x + 13, y), words, 28, INK, CENTRE)
