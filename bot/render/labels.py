"""Heroes, stars, losses, tags and place names, each put where it covers no number or label."""

import math
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple, cast

from PIL import Image, ImageDraw

from bot.core.grid import Point
from bot.core.scene import MapScene, Patch, Token
from bot.render import areas, badges, brush, heraldry, heroes, icons, text, theme
from bot.render.brush import Box, Stamp
from bot.render.cards import READABLE, Card
from bot.render.theme import BLOOD, GOLD, INK, PAPER, WHITE
from bot.render.viewport import Viewport

_BUSY = 20
"""With more cards than this in view, signs take the place of words."""
_CROWD = 80
"""With more than this, cards too small for a readable number get only a spark for losses."""
_FEW = 12
"""The most that are marked of the units out of view, of those that fell, and of spells."""

_APART = 8
"""A label keeps half as many pixels from other cards, so that it is plain whose it is."""

_FREE, _ARROWHEAD, _CARD, _TAKEN = range(4)

_COIN, _CLUSTER, _FURTHEST = 36, 5, 240
_COMPASS = [brush.turned([(0, 1)], 45 * eighth)[0] for eighth in (0, 4, 2, 6, 1, 7, 3, 5)]


class Sign(StrEnum):
    """A mark that the key explains, by its caption."""

    TARGET = "in reach"
    STAR = "commander"
    ROUTING = "routing"
    ALARM = "in trouble"
    HURT = "losses"
    FALLEN = "lost"

    def stamp(self, size: int) -> Stamp:
        if self is Sign.STAR:
            return icons.star(size // 2)
        if self is Sign.HURT:
            return badges.spark(size)
        figure, ink, fill = _SIGNS[self]
        return icons.roundel(figure, size, ink, fill)


_SIGNS = {
    Sign.TARGET: (icons.sights, WHITE, BLOOD),
    Sign.ROUTING: (icons.flag, WHITE, BLOOD),
    Sign.ALARM: (icons.alarm, INK, GOLD),
    Sign.FALLEN: (icons.cross, WHITE, INK),
}


class Label(NamedTuple):
    stamp: Stamp
    at: Point
    sign: Sign | None = None

    @property
    def box(self) -> Box:
        return self.stamp.box(self.at)


class _Space:
    """The labels so far, and a record of what covers each pixel."""

    def __init__(
        self, size: tuple[int, int], cards: list[Card], arrowheads: list[Point], engines: list[Box]
    ) -> None:
        self.labels: list[Label] = []
        self._cards = cards if len(cards) <= _CROWD else []
        cover = Image.new("L", size, _FREE)
        self._size, self._pixels, self._pen = size, cover.im, ImageDraw.Draw(cover)
        for x, y in arrowheads:
            self._pen.rectangle((x - 4, y - 4, x + 4, y + 4), _ARROWHEAD)
        for card in cards:
            self._pen.polygon(card.outline(card.overlap + 2), _CARD)
        for box in (*engines, *(card.number_box for card in cards if card.marked)):
            self._pen.rectangle(box, _TAKEN)

    def _worst(self, box: Box) -> int:
        width, height = self._size
        if min(box) < 0 or box[2] > width or box[3] > height:
            return _TAKEN
        # This is asked hundreds of times, and Image.crop's checks cost more than the answer.
        return cast(int, self._pixels.crop(box).getextrema()[1])

    def claim(
        self, stamp: Stamp, spots: Iterable[Point], bearable: int, sign: Sign | None = None
    ) -> bool:
        """Take the first free spot, or else the one that covers least, if that is bearable."""
        best, least = None, bearable + 1
        for spot in spots:
            if (worst := self._worst(stamp.box(spot))) < least:
                best, least = spot, worst
            if least == _FREE:
                break
        if best:
            self._pen.rectangle(stamp.box(best), _TAKEN)
            self.labels.append(Label(stamp, best, sign))
        return best is not None

    def attach(self, stamp: Stamp, card: Card, insist: bool = True, over: int = _ARROWHEAD) -> bool:
        """Label a card clear of the others or, to insist, over its emblem or between them."""
        size = stamp.image.size
        apart: Iterable[Point] = card.beside(size)
        for other in self._neighbours(card, size[0]):
            apart = other.clear(apart, (size[0] + _APART, size[1] + _APART))
        return (
            self.claim(stamp, apart, over)
            or (insist and self.claim(stamp, card.spare(), _CARD))
            or (insist and self.claim(stamp, card.beside(size), _ARROWHEAD))
        )

    def pin(self, sign: Sign, card: Card) -> None:
        """Put a sign in a corner, as far inside the card as its number allows."""
        radius = min(17, max(9, card.shape.depth // 4 + 1))
        stamp = sign.stamp(2 * radius)
        others = self._neighbours(card, radius)
        # On another card it would be taken for that one's.
        own = (at for at in card.pins(radius) if not any(e.holds(at, -2) for e in others))
        for corner in own:
            if self.claim(stamp, [corner], _CARD, sign):
                break

    def _neighbours(self, card: Card, margin: int) -> list[Card]:
        far, at = card.shape.width + margin, card.at
        return [e for e in self._cards if math.dist(e.at, at) < far and e is not card]

    def near(
        self, stamp: Stamp, at: Point, furthest: int, bearable: int, sign: Sign | None = None
    ) -> bool:
        rings = (
            [(at[0] + x * reach, at[1] + y * reach) for x, y in _COMPASS[: 8 if reach else 1]]
            for reach in range(0, furthest, 12)
        )
        return any(self.claim(stamp, ring, bearable, sign) for ring in rings)


def place(
    scene: MapScene, cards: list[Card], arrowheads: list[Point], engines: list[Box], view: Viewport
) -> list[Label]:
    """Place the labels in order of need, since one with nowhere to go is left out."""
    space, busy = _Space(view.size, cards, arrowheads, engines), len(cards) > _BUSY
    shown = [card for card in cards if view.shows(card.pose.centre)]
    labelled = [card for card in shown if len(cards) <= _CROWD or card.face.size >= READABLE]
    for card in labelled:
        if card.number and card.face.size < READABLE:
            space.attach(badges.number(card.number, card.token.side), card)
    for at, initials in _parties(scene, view).items():
        _party(space, cards, initials, at)
    for card in labelled:
        if card.token.leader:
            space.pin(Sign.STAR, card)
        if scene.reach and card.token.number in scene.reach.targets:
            space.pin(Sign.TARGET, card)
    for card in labelled:
        if card.token.loss > 0:
            _loss(space, card, busy)
    if len(labelled) < len(shown):
        for card in (card for card in shown if card.token.loss and card.face.size < READABLE):
            space.claim(Sign.HURT.stamp(16), [card.at, *card.pins(0)], _CARD, Sign.HURT)
    for card in labelled:
        _alarm(space, card, busy)
    for token in [token for token in scene.tokens if token.fell and view.shows(token.fell)][:_FEW]:
        _fallen(space, token, view)
    for patch, box in list(areas.named(scene, view))[-_FEW:]:
        _spell(space, patch, box)
    _absentees(space, scene, view)
    for card in labelled:
        _standard(space, card, scene)
    for card in () if busy else labelled:
        _note(space, card)
    for feature in scene.field.features:
        if view.shows(middle := view.grid.centre(feature.at)):
            _place_name(space, feature.name, view.pixel(middle), view)
    return space.labels


def _size(card: Card, busy: bool) -> int:
    return 24 if busy or card.shape.depth < 44 else 26 if card.shape.depth < 64 else 28


def _loss(space: _Space, card: Card, busy: bool) -> None:
    words, side = f"−{card.token.loss}", card.token.side
    for size in _size(card, busy) + 4, READABLE:
        if space.attach(badges.words(words, size, WHITE, BLOOD, side), card):
            break


def _alarm(space: _Space, card: Card, busy: bool) -> None:
    token = card.token
    tag = next((tag for tag in token.tags if tag.alarm), None)
    words = text.legible(tag.text) if tag and not busy else ""
    if words and space.attach(
        badges.words(words, _size(card, busy), GOLD, INK, token.side), card, False
    ):
        return
    if tag or token.routing:
        space.pin(Sign.ROUTING if token.routing else Sign.ALARM, card)


def _note(space: _Space, card: Card) -> None:
    tag = next((tag for tag in card.token.tags if not tag.alarm), None)
    if tag and (words := text.legible(tag.text)):
        stamp = badges.words(words, _size(card, False) - 2, PAPER, INK, card.token.side)
        space.attach(stamp, card, insist=False, over=_FREE)


def _standard(space: _Space, card: Card, scene: MapScene) -> None:
    """Have a commander fly the side's banner."""
    side = card.token.side
    if card.token.leader and (banner := scene.banner(side)):
        flag = heraldry.flag(side, banner, 52, 52)
        space.claim(flag, card.beside(flag.image.size), _ARROWHEAD)


def _fallen(space: _Space, token: Token, view: Viewport) -> None:
    assert token.fell
    sign = Sign.ROUTING if token.routing else Sign.FALLEN
    stamp = badges.signed(str(token.number or "?"), token.side, sign.stamp(26))
    space.near(stamp, view.pixel(token.fell), 96, _ARROWHEAD, sign)


def _spell(space: _Space, patch: Patch, box: Box) -> None:
    """Name an area along one of its edges. Further off, it would seem to name another."""
    if words := text.legible(patch.name):
        stamp = badges.spell(words, *areas.LOOKS[patch.stuff])
        (left, top, right, bottom), (width, height) = box, stamp.image.size
        x, y = (left + right) / 2, (top + bottom) / 2
        spots: list[Point] = [
            (at, edge) for at in (x, left, right) for edge in (bottom + 14, top - 14)
        ]
        spots += (left - width / 2, y), (right + width / 2, y), (x, bottom + height)
        spots += [(x, y)] * (patch.stuff not in areas.CAMPS)
        space.claim(stamp, spots, _ARROWHEAD)


def _absentees(space: _Space, scene: MapScene, view: Viewport) -> None:
    """Point from the edge to the units that the board's frame leaves out."""
    placed = ((token, token.pose.centre) for token in scene.tokens if token.pose and scene.framed)
    away = [(token, view.pixel(centre)) for token, centre in placed if not view.shows(centre)]
    width, height = view.size
    for token, (x, y) in away if len(away) <= _FEW else ():
        edge = min(max(x, 40), width - 40), min(max(y, 22), height - 22)
        way = round(math.degrees(math.atan2(y - edge[1], x - edge[0])) / 45) * 45
        stamp = badges.signed(str(token.number or "?"), token.side, badges.pointer(way))
        space.near(stamp, edge, 96, _ARROWHEAD)


def _party(space: _Space, cards: list[Card], initials: list[str], at: Point) -> None:
    """Mark heroes at the edge of the card that they are with, or else near their spot."""
    card = next((card for card in cards if card.holds(at, 0)), None)
    rim = theme.livery(card.token.side).fill if card else INK
    coins = heroes.cluster(tuple(initials), _COIN, _CLUSTER, rim)
    if not (card and space.claim(coins, card.beside(coins.image.size), _ARROWHEAD)):
        space.near(coins, at, _FURTHEST, _CARD)


def _parties(scene: MapScene, view: Viewport) -> dict[Point, list[str]]:
    """Gather the initials of the heroes in view, by spot. Those who would overlap share one."""
    parties: dict[Point, list[str]] = {}
    named = heroes.badges(tuple(hero.name for hero in scene.heroes))
    for hero, badge in zip(scene.heroes, named, strict=True):
        if view.shows(hero.at):
            at = view.pixel(hero.at)
            at = next((spot for spot in parties if math.dist(spot, at) < _COIN / 2), at)
            parties.setdefault(at, []).append(badge.initials)
    return parties


def _place_name(space: _Space, name: str, at: Point, view: Viewport) -> None:
    if name := text.legible(name, "", text.Face.SLAB):
        stamp = badges.place(name)
        space.claim(stamp, _about(at, stamp.image.width, view.size[0]), _FREE)


def _about(at: Point, width: int, room: int) -> Iterator[Point]:
    for down in (0, -32, 32, -64, 64):
        for shift in (-0.5, 0, -1):
            yield min(max(at[0] + width * shift, 6), room - width - 6), at[1] + down
