"""Heroes, stars, losses, tags and place names, each put where it covers no number or label."""

import math
from collections.abc import Iterable, Iterator
from typing import cast

from PIL import Image, ImageDraw

from bot.core.grid import Point
from bot.core.scene import MapScene
from bot.render import brush, heroes, icons, text, theme
from bot.render.brush import Box, Stamp
from bot.render.cache import kept
from bot.render.cards import READABLE, Card
from bot.render.theme import BLOOD, GOLD, INK, PAPER, WHITE, Colour
from bot.render.viewport import Viewport

_BUSY = 24
"""With more cards than this in view, only the tags that are alarms stay on the field."""
_CROWD = 80
"""With more than this, cards too small for a readable number get no labels at all."""

_FREE, _ARROWHEAD, _CARD, _TAKEN = range(4)
_OVERLAP = 4
"""A label tucks this far over its card, to show whose it is."""

_PLACE_NAME = (68, 52, 32)

_COIN, _CLUSTER, _FURTHEST = 34, 5, 240
_COMPASS = [brush.turned([(0, 1)], 45 * eighth)[0] for eighth in (0, 4, 2, 6, 1, 7, 3, 5)]


class _Space:
    """A record of what covers each pixel."""

    def __init__(self, size: tuple[int, int], cards: list[Card], arrowheads: list[Point]) -> None:
        self._cover = Image.new("L", size, _FREE)
        self._pen = ImageDraw.Draw(self._cover)
        for x, y in arrowheads:
            self._pen.rectangle((x - 4, y - 4, x + 4, y + 4), _ARROWHEAD)
        for card in cards:
            self._pen.polygon(card.shape.corners(_OVERLAP + 2, card.at), _CARD)
        for card in cards:
            self._pen.rectangle(card.number_box, _TAKEN)

    def _worst(self, box: Box) -> int:
        width, height = self._cover.size
        if min(box) < 0 or box[2] > width or box[3] > height:
            return _TAKEN
        return cast(int, self._cover.crop(box).getextrema()[1])

    def claim(self, stamp: Stamp, spots: Iterable[Point], bearable: int) -> Point | None:
        """Take the first free spot, or else the one that covers least, if that is bearable."""
        best, least = None, bearable + 1
        for spot in spots:
            if (worst := self._worst(stamp.box(spot))) < least:
                best, least = spot, worst
            if least == _FREE:
                break
        if best:
            self._pen.rectangle(stamp.box(best), _TAKEN)
        return best


def _beside(card: Card, stamp: Stamp) -> Iterator[Point]:
    """Offer spots that touch a card: its rear, then its flanks and last its front."""
    shape = card.shape
    along, deep = shape.spread(*stamp.image.size)
    rear, flank = (shape.depth + deep) / 2 - _OVERLAP, (shape.width + along) / 2 - _OVERLAP
    corner = max(0, shape.width / 2 - along / 3)
    shared = card.token.loss and card.token.tags
    for right in (corner, -corner, 0) if shared else (0, corner, -corner):
        yield shape.point(right, rear, card.at)
    for right, back in ((flank, 0), (-flank, 0), (0, -rear)):
        yield shape.point(right, back, card.at)


@kept(megabytes=4)
def _plate(words: str, size: int, fill: Colour, ink: Colour, edge: Colour) -> Stamp:
    blank, left, top = brush.plate(
        2 * round(text.width(words, size) / 2) + 14, size + 4, 9, fill, edge
    )
    image = blank.copy()
    text.write(image, (-left, -top), words, size, ink, text.CENTRE)
    return Stamp(image, left, top)


def _badge(
    image: Image.Image, space: _Space, card: Card, words: str, fill: Colour, ink: Colour
) -> None:
    """Label a card. Its own emblem may be covered, but never another card, which would mislead."""
    size = 22 if card.shape.depth >= 50 else READABLE
    plate = _plate(words, size, fill, ink, theme.livery(card.token.side).fill)
    at = space.claim(plate, _beside(card, plate), _ARROWHEAD)
    if at := at or space.claim(plate, card.spare(), _CARD):
        plate.put(image, at)


def _tags(image: Image.Image, space: _Space, cards: list[Card], alarms: bool) -> None:
    for card in cards:
        for tag in card.token.tags[:1]:
            words = text.shortened(text.legible(tag.text), READABLE, 130)
            if words and tag.alarm == alarms:
                _badge(image, space, card, words, GOLD if alarms else PAPER, INK)


def _star(image: Image.Image, space: _Space, card: Card) -> None:
    """Pin a star in a corner, as far inside the card as its number allows."""
    radius = min(14, max(7, card.shape.depth // 5))
    star = icons.star(radius)
    for corner in card.pins(radius):
        if space.claim(star, [corner], _CARD):
            star.put(image, corner)
            return


def _party(
    image: Image.Image, space: _Space, cards: list[Card], initials: list[str], at: Point
) -> None:
    """Mark heroes at the edge of the card that they are with, or else near their spot."""
    card = next((card for card in cards if card.holds(at, 0)), None)
    rim = theme.livery(card.token.side).fill if card else INK
    coins = heroes.cluster(tuple(initials), _COIN, _CLUSTER, rim)
    spot = space.claim(coins, _beside(card, coins), _ARROWHEAD) if card else None
    for reach in range(0, _FURTHEST, 12):
        if spot := spot or space.claim(coins, _around(at, reach), _CARD):
            coins.put(image, spot)
            return


def _around(at: Point, reach: int) -> Iterator[Point]:
    return ((at[0] + x * reach, at[1] + y * reach) for x, y in _COMPASS)


def _parties(scene: MapScene, view: Viewport) -> dict[Point, list[str]]:
    """Gather the initials of the heroes in view, by spot. Those who would overlap share one."""
    parties: dict[Point, list[str]] = {}
    badges = heroes.badges(tuple(hero.name for hero in scene.heroes))
    for hero, badge in zip(scene.heroes, badges, strict=True):
        if view.shows(hero.at):
            at = view.pixel(hero.at)
            at = next((spot for spot in parties if math.dist(spot, at) < _COIN / 2), at)
            parties.setdefault(at, []).append(badge.initials)
    return parties


def _place_name(image: Image.Image, space: _Space, name: str, at: Point) -> None:
    size, face = 22, text.Face.SLAB
    name = text.shortened(text.legible(name, "", face), size, 260, face)
    halo, width = text.lettering(name, size, face, 3), text.width(name, size, face)
    spots = (
        (min(max(at[0] + width * shift, 6), image.width - width - 6), at[1] + down)
        for down in (0, -32, 32, -64, 64)
        for shift in (-0.5, 0, -1)
    )
    if name and (spot := space.claim(halo, spots, _FREE)):
        halo.put(image, spot, PAPER)
        text.write(image, spot, name, size, _PLACE_NAME, face=face)


def draw(
    image: Image.Image,
    cards: list[Card],
    arrowheads: list[Point],
    scene: MapScene,
    view: Viewport,
) -> None:
    """Add the labels in order of need, since one with nowhere to go is left out."""
    space = _Space(image.size, cards, arrowheads)
    labelled = [card for card in cards if len(cards) <= _CROWD or card.face.size >= READABLE]
    for card in labelled:
        if card.number and card.face.size < READABLE - 2:
            fill, ink, _ = theme.livery(card.token.side)
            _badge(image, space, card, card.number, fill, ink)
    for at, initials in _parties(scene, view).items():
        _party(image, space, cards, initials, at)
    for card in labelled:
        if card.token.leader:
            _star(image, space, card)
    _tags(image, space, labelled, alarms=True)
    for card in labelled:
        if card.token.loss > 0:
            _badge(image, space, card, f"−{card.token.loss}", WHITE, BLOOD)
    if len(cards) <= _BUSY:
        _tags(image, space, labelled, alarms=False)
    for feature in scene.field.features:
        if view.shows(middle := view.grid.centre(feature.at)):
            _place_name(image, space, feature.name, view.pixel(middle))
