"""The country between the lines, and the ranks of soldiers and the walls that stand on it."""

import math
from random import Random

from PIL import Image, ImageFilter

from bot.render import cache, picture, theme
from bot.render.brush import Pen, Sketch, Stamp
from bot.render.lines.layout import GAP, HEIGHT, RANKS, TOP, WIDTH, Slot, Wing
from bot.render.theme import INK, WHITE, Colour

_GRASS, _DRY, _TRODDEN = (168, 192, 128), (204, 208, 148), (228, 214, 168)
_TUFT, _LEAF, _SUNLIT = (136, 164, 104), (72, 120, 72), (104, 152, 88)
_STONE, _MORTAR = (188, 184, 176), (84, 80, 84)
_NIGHT, _MIST = (64, 76, 128), (232, 236, 240)
_FILES, _PACE = 3, 21


def _mottling(random: Random, across: int, size: tuple[int, int]) -> Image.Image:
    cells = across, across * size[1] // size[0]
    noise = Image.frombytes("L", cells, random.randbytes(cells[0] * cells[1]))
    return noise.resize(size, Image.Resampling.BICUBIC)


def _tree(radius: int) -> Stamp:
    sketch = Sketch("RGBA", radius * 1.6, radius * 1.6, unit=radius)
    sketch.disc((0.25, 0.3), 1.05, (*INK, 60))
    for angle in range(0, 360, 60):
        sketch.disc(
            (math.cos(math.radians(angle)) / 2, math.sin(math.radians(angle)) / 2), 0.55, _LEAF
        )
    sketch.disc((-0.15, -0.2), 0.55, _SUNLIT)
    return sketch.finish()


@cache.large
def ground(gloom: float, haze: bool) -> Image.Image:
    size, random = (WIDTH, HEIGHT - TOP), Random(1)
    image = Image.new("RGB", size, _GRASS)
    image.paste(_DRY, mask=_mottling(random, 14, size).point(lambda level: 255 * (level > 140)))
    middle = Image.new("L", size)
    Pen(middle, (WIDTH / 2, size[1] / 2)).plate(330, size[1] + 200, 0, 255)
    worn = Image.blend(middle.filter(ImageFilter.BoxBlur(70)), _mottling(random, 22, size), 0.35)
    image.paste(_TRODDEN, mask=worn.point(lambda level: min(255, max(0, (level - 125) * 40))))
    pen = Pen(image, (0, 0))
    for _ in range(170):
        x, y = random.randrange(WIDTH), random.randrange(size[1])
        for lean in (-4, 0, 4) if abs(x - WIDTH / 2) > 150 else ():
            pen.line([(x + lean / 2, y), (x + lean, y - 7)], 1.5, _TUFT)
    trees = [_tree(radius) for radius in (15, 19, 24)]
    for _ in range(150):
        x, depth = random.randrange(WIDTH), random.expovariate(1 / 22)
        if abs(x - WIDTH / 2) > 250 + depth:
            random.choice(trees).put(image, (x, random.choice((depth, size[1] - depth))))
    for colour, share in ((_MIST, 0.5 * haze), (_NIGHT, 0.42 * gloom)):
        image = Image.blend(image, Image.new("RGB", size, colour), share)
    return image


@cache.large
def palette(gloom: float, haze: bool) -> Image.Image:
    sample = ground(gloom, haze).resize((200, 150), Image.Resampling.NEAREST)
    extras = (_STONE, _MORTAR, *(theme.shade(each.fill) for each in theme.LIVERIES))
    for row, colour in enumerate(extras):
        sample.paste(colour, (0, 4 * row, 200, 4 * row + 4))
    return picture.indexed(sample)


@cache.small
def _soldier(fill: Colour, facing: int, step: int) -> Stamp:
    """Draw a soldier from above, with a shield when wary and a levelled spear when bold."""
    sketch = Sketch("RGBA", 22, 12)
    if step >= 0:
        sketch.line([(0, 6), (facing * (13 + 3 * step), 6)], 2, INK)
    sketch.disc((0, 0), 8.5, INK)
    sketch.disc((0, 0), 7, fill)
    sketch.disc((-2, -2), 2.2, theme.mix(fill, WHITE, 0.55))
    if step < 0:
        for width, colour in ((6, INK), (3, WHITE)):
            sketch.line([(facing * 9, -7), (facing * 9, 7)], width, colour)
    return sketch.finish()


@cache.small
def _fallen() -> Stamp:
    sketch = Sketch("L", 8, 8)
    for lean in (-4, 4):
        sketch.line([(lean, -4), (-lean, 4)], 2.5)
    return sketch.finish()


def _ranks(image: Image.Image, slot: Slot) -> None:
    """Show an army's share of its strength, with crosses for the rest."""
    token, rows = slot.token, max(2, (slot.front - 6) // _PACE)
    spots = [(file, row) for file in range(_FILES) for row in range(rows)]
    Random(token.number or 0).shuffle(spots)
    standing = math.ceil(len(spots) * token.strength / token.max_strength)
    soldier = _soldier(theme.livery(token.side).fill, slot.facing, slot.post.strategy)
    for count, (file, row) in enumerate(spots):
        at = (
            slot.edge + slot.facing * (14 + file * 19),
            slot.middle + (row - (rows - 1) / 2) * _PACE,
        )
        if count >= standing:
            _fallen().put(image, at, _MORTAR)
        elif token.pose:
            soldier.put(image, at)


def _wall(image: Image.Image, x: int, top: int, foot: int, facing: int) -> None:
    image.paste(_MORTAR, (x - 7, top, x + 7, foot))
    for y in range(top + 2, foot - 14, 26):
        image.paste(_MORTAR, (x + 6 * facing - 7, y - 2, x + 6 * facing + 7, y + 16))
        image.paste(_STONE, (x + 6 * facing - 5, y, x + 6 * facing + 5, y + 14))
    image.paste(_STONE, (x - 5, top + 2, x + 5, foot - 2))


def array(image: Image.Image, wing: Wing, walled: bool) -> None:
    for slot in wing.slots:
        _ranks(image, slot)
    if walled and wing.slots:
        first, last = wing.slots[0], wing.slots[-1]
        x = first.edge + first.facing * (RANKS + 4)
        reach = (first.front + GAP) // 2
        _wall(image, x, first.middle - reach, last.middle + reach, first.facing)
