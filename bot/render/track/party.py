"""The heroes beneath the track: a card each while they are few, and then a line each."""

import math
from itertools import zip_longest

from PIL import Image

from bot.core.grid import Point
from bot.core.scene import TrackHero
from bot.core.wording import plural
from bot.render import brush, cache, heroes, icons, text, theme
from bot.render.heroes import Badge
from bot.render.theme import GOLD, HEALTHY, MUTED, PANEL, TRACK, WHITE

_ACROSS, _AS_CARDS = 6, 12
_CARD, _LINE, _GUTTER = 128, 38, 10
_FILL = theme.mix(PANEL, WHITE, 0.1)


def _figure(image: Image.Image, at: Point, sign: brush.Figure, words: str, size: int) -> None:
    colour = HEALTHY if sign is icons.clover else GOLD
    icons.emblem(sign, size - 4).put(image, (at[0] + size / 2 - 2, at[1]), colour)
    text.write(image, (at[0] + size, at[1]), words, size, WHITE)


@cache.small
def _card(hero: TrackHero, badge: Badge, width: int) -> Image.Image:
    image = Image.new("RGB", (width, _CARD), PANEL)
    brush.plate(width, _CARD, 12, _FILL, TRACK).put(image, (width / 2, _CARD / 2))
    heroes.coin(badge.initials, 56).put(image, (38, 42))
    room, post = width - 82, text.legible(hero.post)
    text.write(image, (74, 28 if post else 42), *text.squeezed(badge.name, 34, room, 24), WHITE)
    text.write(image, (74, 60), *text.squeezed(post, 26, room, 20), MUTED)

    events, size = plural(hero.events, "event"), 24 if width > 230 else 22
    luck = "" if hero.luck is None else f"Luck {hero.luck}" if width > 230 else str(hero.luck)
    _figure(image, (12, 101), icons.flag, events, size)
    if luck:
        _figure(image, (width - 10 - size - text.width(luck, size), 101), icons.clover, luck, size)
    return image


@cache.small
def _line(hero: TrackHero | None, badge: Badge, width: int) -> Image.Image:
    image, y = Image.new("RGB", (width, _LINE), PANEL), _LINE // 2
    heroes.coin(badge.initials, 32).put(image, (16, y))
    text.write(image, (38, y), text.shortened(badge.name, 22, width - 142), 22, WHITE)
    if hero:
        _figure(image, (width - 102, y), icons.flag, str(hero.events), 20)
        if hero.luck is not None:
            _figure(image, (width - 46, y), icons.clover, str(hero.luck), 20)
    return image


class Party:
    """The heroes' tiles, arranged for a width in pixels."""

    def __init__(self, party: tuple[TrackHero, ...], width: int) -> None:
        badges = heroes.named(tuple(hero.name for hero in party))
        cards = len(party) <= _AS_CARDS
        rows = math.ceil(len(badges) / (_ACROSS if cards else 5))
        self._columns = math.ceil(len(badges) / max(1, rows))
        self._stride = (width + _GUTTER) // max(4, self._columns) // 2 * 2
        self._pitch = _CARD + _GUTTER if cards else _LINE
        self._indent = (width + _GUTTER - self._columns * self._stride) // 2
        self.height = rows * self._pitch + 12 if rows else 0

        size = self._stride - _GUTTER
        if cards:
            self._tiles = [_card(*each, size) for each in zip(party, badges, strict=True)]
        else:
            listed = party if len(party) == len(badges) else party[: len(badges) - 1]
            self._tiles = [_line(hero, badge, size) for hero, badge in zip_longest(listed, badges)]

    def draw(self, image: Image.Image, left: int, top: int) -> None:
        for place, tile in enumerate(self._tiles):
            row, column = divmod(place, self._columns)
            image.paste(
                tile, (left + self._indent + column * self._stride, top + row * self._pitch)
            )
