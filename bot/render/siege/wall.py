"""The wall from outside: whole, cracked, crumbling or down, section by section."""

from math import ceil

from PIL import Image

from bot.core.scene.siege import SiegeScene
from bot.render.brush import Pen
from bot.render.siege.backdrop import FOOT, WIDTH
from bot.render.siege.figures import DARK_WOOD, WOOD, box, flag, sprite
from bot.render.theme import INK, WHITE, Colour, mix

SECTION, _TOWER, _GATE = 24, 28, 60
_SPAN = 6 * SECTION + _TOWER
_WEST = [_TOWER / 2 + _SPAN * each for each in range(4)]
TOWERS = (*_WEST, *(WIDTH - x for x in reversed(_WEST)))
_STONE, _TIMBER = (176, 170, 160), (148, 104, 64)
_HALF, _STAGES, _REACH = SECTION / 2, 5, 150


def middle(stretch: int) -> float:
    return TOWERS[stretch + (stretch > 2)] + _SPAN / 2


def rise(feet: int) -> int:
    """Give a wall's height in the picture, where even a palisade must be tall enough to read."""
    return 56 + feet * 3 // 2


def _face(pen: Pen, half: float, top: float, timber: bool, shade: float = 0) -> None:
    colour = mix(_TIMBER if timber else _STONE, INK, shade)
    joint = mix(colour, INK, 0.25)
    box(pen, -half, top, half, 0, colour)
    if timber:
        for x in range(-int(half), int(half), 8):
            pen.line([(x + 0.5, top + 1), (x + 0.5, -1)], 1.2, joint)
        return
    for course, y in enumerate(range(-12, int(top), -12)):
        box(pen, -half, y, half, y + 1, joint)
        x = 5 if course % 2 else -6
        box(pen, x, y, x + 1, y + 12, joint)


def _crown(pen: Pen, half: float, top: float, timber: bool) -> None:
    if timber:
        for x in (-half, -half / 3, half / 3):
            pen.polygon([(x, top), (x + half / 3, top - 11), (x + half / 1.5, top)], _TIMBER)
    else:
        edge = mix(_STONE, INK, 0.45)
        box(pen, -7, top - 11, 7, top, edge)
        box(pen, -half, top - 1.5, half, top + 6, edge)
        box(pen, -5.5, top - 9.5, 5.5, top, mix(_STONE, WHITE, 0.25))
        box(pen, -half, top, half, top + 4, mix(_STONE, WHITE, 0.25))


def _rubble(pen: Pen, timber: bool, stones: int, flip: int) -> None:
    colour = _TIMBER if timber else _STONE
    heap = ((-7, 2, 6), (6, 4, 7), (0, -5, 7), (-9, -7, 5), (9, -5, 5), (-2, 11, 5), (8, 16, 3))
    for x, y, radius in heap[:stones]:
        corners = [(-1, 0.6), (-0.7, -0.7), (0.5, -1), (1, 0.1), (0.6, 0.8)]
        for grow, paint in ((1.4, mix(colour, INK, 0.55)), (0, colour)):
            size = radius + grow
            pen.polygon([(x * flip + a * size, y + b * size) for a, b in corners], paint)


def _section(pen: Pen, height: int, timber: bool, stage: int, flip: int) -> None:
    """`stage` runs from 0 for a breach to `_STAGES` for a section without a scratch."""
    colour = _TIMBER if timber else _STONE
    # The town is shaded behind a gap, so that a breach stands out.
    for y in range(-height, 0):
        shade = 36, 24, 24, min(190, 4 * (y + height))
        pen.polygon([(-_HALF, y), (_HALF, y), (_HALF, y + 1), (-_HALF, y + 1)], shade)
    if stage >= _STAGES - 1:
        _face(pen, _HALF, -height, timber)
        _crown(pen, _HALF, -height, timber)
    elif stage:
        top = -height * (0.3 + 0.15 * stage)
        _face(pen, _HALF, top, timber, 0.1)
        teeth = [(-_HALF, top), (-_HALF, top - 16), (-3, top - 5), (3, top - 10), (_HALF, top)]
        pen.polygon([(x * flip, y) for x, y in teeth], mix(colour, INK, 0.1))
    if 0 < stage < _STAGES:
        crack = ((-4, 1), (4, 0.75), (-3, 0.55), (5, 0.3), (1, 0.15))
        depth = -height * (0.25 + 0.15 * stage)
        pen.line([(x * flip, y * depth) for x, y in crack], 2, mix(colour, INK, 0.75))
    _rubble(pen, timber, (7, 3, 2, 1, 0, 0)[stage], flip)


def _gate(pen: Pen, height: int, timber: bool, stage: int) -> None:
    _face(pen, _GATE / 2, -height - 8, timber, 0.05)
    box(
        pen,
        -_GATE / 2,
        -height - 14,
        _GATE / 2,
        -height - 6,
        mix(_TIMBER if timber else _STONE, INK, 0.4),
    )
    pen.disc((0, -40), 25, INK)
    box(pen, -25, -40, 25, 0, INK)
    planks = ((-22, 49), (14, 49), (-13, 59), (5, 59), (-4, 62))
    for place, (x, tall) in enumerate(planks if stage else ()):
        box(pen, x, -tall if place < stage else -8 - 4 * place, x + 8, 0, WOOD)
    for y in (-12, -38)[: stage // 2]:
        box(pen, -22, y, 22, y + 3, DARK_WOOD)
    _rubble(pen, True, 0 if stage else 3, 1)


def _tower(pen: Pen, height: int, timber: bool) -> None:
    half, top = _TOWER / 2, -height - 24
    edge = mix(_TIMBER if timber else _STONE, INK, 0.5)
    box(pen, -half, top, half, 4, edge)
    _face(pen, half - 1.5, top, timber, 0.1)
    box(pen, -half - 4, top - 12, half + 4, top + 6, edge)
    light = mix(_TIMBER if timber else _STONE, WHITE, 0.2)
    box(pen, -half - 2.5, top - 3, half + 2.5, top + 4, light)
    for x in (-half - 2.5, -4, half - 5.5):
        box(pen, x, top - 10.5, x + 8, top, light)
    box(pen, -2, top + 18, 2, top + 34, INK)


def _stage(share: float) -> int:
    return _STAGES if share >= 1 else ceil(share * (_STAGES - 1))


def draw(image: Image.Image, scene: SiegeScene, colours: Colour) -> None:
    if not scene.gate:
        return
    height, timber = rise(scene.height), scene.timber
    for number, stretch in enumerate(scene.stretches):
        for place, share in enumerate(stretch.sections):
            section = sprite(
                _section, height, timber, _stage(share), 1 - place % 2 * 2, reach=_REACH
            )
            section.put(image, (middle(number) + (place - 2.5) * SECTION, FOOT))
    gate = sprite(_gate, height, timber, _stage(scene.gate.sections[0]), reach=_REACH)
    gate.put(image, (WIDTH / 2, FOOT))
    for x in TOWERS:
        sprite(_tower, height, timber, reach=_REACH + 10).put(image, (x, FOOT))
    for x in TOWERS[1:-1]:
        sprite(flag, colours).put(image, (x, FOOT - height - 36))
