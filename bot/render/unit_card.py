"""A unit's card: its banner and strength, its chief figures on paper, then its arms and traits."""

from collections.abc import Sequence

from PIL import Image

from bot.core.scene import Attack, CardScene, Icon, Stat, Token
from bot.render import alt, brush, cache, heraldry, icons, picture, text, theme
from bot.render.brush import Sketch, Stamp
from bot.render.picture import Picture
from bot.render.sheet import FAINT, RULE
from bot.render.text import CENTRE, RIGHT, Face
from bot.render.theme import BLOOD, GOLD, INK, MUTED, PANEL, PAPER, TRACK, WHITE, Livery

WIDTH, MARGIN = 1000, 32
_SMALL = 32
"""The least size, which can be read when a phone shows the card at a third of its width."""
_HEAD, _BAND, _ROW, _LINE = 262, 140, 52, 42
_BANNER = 164
_LEFT, _RIGHT = MARGIN + _BANNER + 36, WIDTH - MARGIN
_MOST_ATTACKS, _MOST_LINES = 3, 2


def draw(scene: CardScene) -> Picture:
    summary, livery = scene.summary, theme.livery(scene.token.side)
    attacks, others = summary.attacks[:_MOST_ATTACKS], summary.attacks[_MOST_ATTACKS:]
    lines = _flowed([*(f"also {each.name}" for each in others), *summary.traits])
    top = _HEAD + _BAND * bool(summary.stats)
    depth = _ROW * len(attacks) + _LINE * len(lines)
    image = Image.new("RGB", (WIDTH, top + (depth + 36 if depth else 0)), PANEL)
    _colours(image, scene.token, livery)
    _heading(image, scene, livery)
    if scene.banner:
        heraldry.flag(scene.token.side, scene.banner, 84, 84).put(image, (_RIGHT - 42, 54))
    if summary.stats:
        _stats(image, summary.stats)
    for row, attack in enumerate(attacks):
        _attack(image, attack, top + 16 + _ROW * row + _ROW // 2)
    for row, line in enumerate(lines):
        y = top + 20 + _ROW * len(attacks) + _LINE * row + _LINE // 2
        text.write(image, (MARGIN, y), line, _SMALL, livery.accent)
    return Picture(picture.encode(image, picture.indexed(image)), "card.png", _alt(scene))


@cache.small
def _banner(livery: Livery) -> Stamp:
    """Make a swallow-tailed banner that hangs from the spot that it marks."""
    half, drop = _BANNER / 2, _HEAD - 18
    sketch = Sketch("RGBA", half + 2, drop + 2)
    for inset, colour in ((0, livery.accent), (3, livery.fill), (9, livery.ink), (12, livery.fill)):
        x, tip = half - inset, drop - 1.6 * inset
        sketch.polygon([(-x, 0), (x, 0), (x, tip), (0, drop - 40 - inset), (-x, tip)], colour)
    return sketch.finish()


def _colours(image: Image.Image, token: Token, livery: Livery) -> None:
    x = MARGIN + _BANNER // 2
    _banner(livery).put(image, (x, 0))
    icons.emblem(token.icon, 100).put(image, (x, 72 if token.number else 100), livery.ink)
    if token.number:
        text.write(image, (x, 158), str(token.number), 52, livery.ink, CENTRE)
    if token.leader:
        icons.star(24).put(image, (x + _BANNER // 2 - 4, 30))


def _heading(image: Image.Image, scene: CardScene, livery: Livery) -> None:
    token, room = scene.token, _RIGHT - _LEFT
    name = text.legible(token.name, f"Unit {token.number or ''}".strip(), Face.SLAB)
    text.headline(image, (_LEFT, 56), name, 66, room - 100 * bool(scene.banner), WHITE)
    side = text.shortened(text.legible(scene.allegiance), 36, room / 3)
    text.write(image, (_RIGHT, 122), side, 36, livery.accent, RIGHT)
    troops = text.legible(scene.summary.troops) or "Its numbers are not known"
    troops = text.shortened(troops, 36, room - text.width(side, 36) - 24)
    text.write(image, (_LEFT, 122), troops, 36, MUTED)

    brush.bar(image, (_LEFT + 10, 172), (_RIGHT - 10, 172), 20, token.share, TRACK)
    strength = _strength(token)
    text.write(image, (_RIGHT, 220), strength, 40, WHITE, RIGHT)
    _tags(image, token, _RIGHT - text.width(strength, 40) - 20, 220)


def _strength(token: Token) -> str:
    return token.vigour or f"{token.strength:,} / {token.max_strength:,}"


def _tags(image: Image.Image, token: Token, right: float, y: int) -> None:
    """Set as many as fit. The most pressing come first."""
    if not token.tags:
        text.write(image, (_LEFT, y), "Strength", _SMALL, MUTED)
    x = _LEFT
    for tag in token.tags:
        words = text.shortened(text.legible(tag.text, "?"), _SMALL, 300)
        width = round(text.width(words, _SMALL)) + 32
        if x + width > right:
            break
        fill, ink = (BLOOD, WHITE) if tag.alarm else (PAPER, INK)
        brush.plate(width, 46, 14, fill, fill).put(image, (x + width / 2, y))
        text.write(image, (x + width / 2, y - 1), words, _SMALL, ink, CENTRE)
        x += width + 10


def _stats(image: Image.Image, stats: Sequence[Stat]) -> None:
    image.paste(PAPER, (0, _HEAD, WIDTH, _HEAD + _BAND))
    pitch = WIDTH / len(stats)
    for column, stat in enumerate(stats):
        left, x = round(pitch * column), pitch * (column + 0.5)
        if column:
            image.paste(RULE, (left - 1, _HEAD + 20, left + 1, _HEAD + _BAND - 20))
        size = text.fitted(stat.value, 68, pitch - 24, _SMALL)
        text.write(image, (x, _HEAD + 52), stat.value, size, INK, CENTRE)
        text.write(image, (x, _HEAD + 108), stat.label, _SMALL, FAINT, CENTRE)


def _attack(image: Image.Image, attack: Attack, y: int) -> None:
    icons.emblem(Icon.BOW if attack.ranged else Icon.SWORDS, 36).put(image, (MARGIN + 18, y), GOLD)
    figures, left = text.shortened(attack.figures, 36, 660), MARGIN + 54
    text.write(image, (_RIGHT, y), figures, 36, WHITE, RIGHT)
    room = _RIGHT - left - text.width(figures, 36) - 24
    name = text.shortened(text.legible(attack.name, "weapon"), 36, room)
    text.write(image, (left, y), name, 36, WHITE)


def _flowed(traits: Sequence[str]) -> list[str]:
    """Fill a few lines with traits, and count those that are left over."""
    room, lines = WIDTH - 2 * MARGIN - 140, list[str]()
    drawn = [text.shortened(each, _SMALL, room) for each in map(text.legible, traits) if each]
    for done, trait in enumerate(drawn):
        if lines and text.width(f"{lines[-1]} · {trait}", _SMALL) <= room:
            lines[-1] += f" · {trait}"
        elif len(lines) < _MOST_LINES:
            lines.append(trait)
        else:
            lines[-1] += f" · {len(drawn) - done} more"
            break
    return lines


def _alt(scene: CardScene) -> str:
    token, summary = scene.token, scene.summary
    sentences = [
        f"The card of {token.name}{f' ({token.number})' * bool(token.number)}, {scene.allegiance}",
        summary.troops,
        ", ".join([f"Strength: {_strength(token)}", *(tag.text for tag in token.tags)]),
        ", ".join(f"{stat.label} {stat.value}" for stat in summary.stats),
        *(f"{attack.name} {attack.figures}" for attack in summary.attacks),
        ", ".join(summary.traits),
    ]
    return alt.clipped(" ".join(f"{sentence}." for sentence in sentences if sentence))
