"""A side's heading, and a plaque for each army, which says as much as it has room for."""

from math import dist

from PIL import Image

from bot.core.grid import Point
from bot.core.scene import Tag
from bot.core.scene.lines import LinesScene
from bot.render import brush, heraldry, heroes, icons, text, theme
from bot.render.lines.layout import HEADING, PLAQUE, Slot, Wing
from bot.render.text import CENTRE, RIGHT, Face
from bot.render.theme import BLOOD, GOLD, INK, MUTED, PANEL, PAPER, TRACK, WHITE, Colour

_SMALL = 26
_LEAST_TAG = 90
"""The width under which a tag is not worth cutting short."""


def label(
    image: Image.Image,
    at: Point,
    words: str,
    size: int,
    fill: Colour,
    ink: Colour,
    edge: Colour | None = None,
) -> None:
    height = size + 12
    width = max(height, round(text.width(words, size) / 2) * 2 + 22)
    brush.plate(width, height, height // 2 - 1, fill, edge or fill).put(image, at)
    text.write(image, at, words, size, ink, CENTRE)


def draw(image: Image.Image, scene: LinesScene, wing: Wing) -> None:
    _heading(image, scene, wing)
    badges = heroes.badges(tuple(hero.name for hero in scene.heroes))
    posts = [post.at for post, token in zip(scene.posts, scene.tokens, strict=True) if token.pose]
    with_army = [min(posts, key=lambda at: dist(at, h.at), default=None) for h in scene.heroes]
    for slot in wing.slots:
        _plaque(image, slot)
        here = tuple(
            b.initials for b, at in zip(badges, with_army, strict=True) if at == slot.post.at
        )
        if here:
            coins = heroes.cluster(here, 36, 3)
            x = slot.edge + slot.facing * (coins.image.width / 2 - 4)
            coins.put(image, (x, slot.top + slot.height - 20))


def _heading(image: Image.Image, scene: LinesScene, wing: Wing) -> None:
    side, accent = wing.side, theme.livery(wing.side).accent
    y, left, right = wing.top + HEADING / 2, wing.left + 74, wing.left + PLAQUE - 14
    brush.plate(PLAQUE, HEADING, 10, PANEL, accent).put(image, (wing.left + PLAQUE / 2, y))
    heraldry.flag(side, scene.banner(side), 52, 40).put(image, (wing.left + 36, y))
    notes = [f"+{wing.left_out} more"] * bool(wing.left_out) + list(scene.notes[side : side + 1])
    note = " · ".join(filter(None, notes))
    name = text.legible(scene.sides[side], f"Side {side + 1}", Face.SLAB)
    if text.width(name, 32, Face.SLAB) + text.width(note, 28) + 16 < right - left:
        text.write(image, (left, y), name, 32, WHITE, face=Face.SLAB)
        text.write(image, (right, y), note, 28, accent, RIGHT)
    elif note:
        text.headline(image, (left, y - 11), name, 28, right - left, WHITE)
        text.write(image, (left, y + 14), text.shortened(note, 22, right - left), 22, accent)
    else:
        text.headline(image, (left, y), name, 32, right - left, WHITE)


def _shield(image: Image.Image, slot: Slot, width: int) -> None:
    token, x = slot.token, slot.left + 5 + width / 2
    ink = theme.livery(token.side).ink if token.pose else MUTED
    size = width, slot.height - 10
    field = heraldry.plate(token.side, *size) if token.pose else brush.plate(*size, 7, TRACK, TRACK)
    field.put(image, (x, slot.middle))
    number = str(token.number or "?")
    stacked = slot.height >= 100
    y = slot.middle - 24 * stacked
    height = text.fitted(number, 42 if stacked else 34, width - 8, 16)
    text.write(image, (x, y), number, height, ink, CENTRE)
    if stacked:
        icons.emblem(token.icon, 46).put(image, (x, slot.middle + 22), ink)
    if token.leader:
        icons.star(12).put(image, (slot.left + 9, slot.top + 9))


def _tags(image: Image.Image, tags: tuple[Tag, ...], left: float, right: float, y: float) -> None:
    for tag in tags:
        room = right - left - 12
        if room < min(_LEAST_TAG, text.width(tag.text, _SMALL - 2)):
            break
        words = text.shortened(tag.text, _SMALL - 2, room)
        width = text.width(words, _SMALL - 2) + 18
        fill, ink = (BLOOD, WHITE) if tag.alarm else (PAPER, INK)
        brush.plate(round(width / 2) * 2, 30, 9, fill, fill).put(image, (left + width / 2, y))
        text.write(image, (left + width / 2, y - 1), words, _SMALL - 2, ink, CENTRE)
        left += width + 6


def _plaque(image: Image.Image, slot: Slot) -> None:
    token, height = slot.token, slot.height
    brush.plate(PLAQUE, height, 10, PANEL, INK).put(image, (slot.left + PLAQUE / 2, slot.middle))
    shield = 66 if height >= 100 else 52
    _shield(image, slot, shield)
    left, right = slot.left + shield + 18, slot.left + PLAQUE - 14
    lines = 1 if height < 72 else 2 if height < 108 else 3 if height < 138 else 4
    lines = min(lines, 2 + bool(slot.post.figures) + bool(token.tags))
    pitch = min(46, (height - 10) / lines)
    first = slot.middle - pitch * (lines - 1) / 2 - 5 * (lines == 1)
    ys = [first + pitch * line for line in range(lines)]

    loss = f"−{token.loss}" * bool(token.loss)
    strength = token.vigour or f"{token.strength}/{token.max_strength}"
    gone = token.tags[0].text if token.tags and not token.pose else ""
    corner = (gone or loss or strength) if lines == 1 else loss
    ink = theme.FAILING if loss or gone else MUTED
    size = 28 if lines == 1 else 34
    text.write(image, (right, ys[0]), corner, size, ink, RIGHT)
    room = right - left - text.width(corner, size) - 10
    name = text.legible(token.name, f"Army {token.number or ''}".strip())
    name, size = text.squeezed(name, size, room, _SMALL)
    text.write(image, (left, ys[0]), name, size, WHITE if token.pose else MUTED)

    if lines == 1:
        y = slot.top + height - 10
        brush.bar(image, (left + 3, y), (right - 3, y), 6, token.share, TRACK)
        return
    text.write(image, (right, ys[1]), strength, 30, WHITE, RIGHT)
    end = right - max(text.width(strength, 30), 76) - 18
    if lines == 2 and token.tags and token.tags[0].alarm:
        _tags(image, token.tags[:1], left, end + 10, ys[1])
    else:
        brush.bar(image, (left + 7, ys[1]), (end, ys[1]), 14, token.share, TRACK)
    if slot.post.figures and (lines == 4 or (lines == 3 and not token.tags)):
        text.write(image, (left, ys[2]), slot.post.figures, 28, GOLD)
    if lines > 2:
        _tags(image, token.tags, left, right, ys[-1])
