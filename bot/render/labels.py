"""Stars, losses, tags and place names, each put where it covers no number and no other label."""

from collections.abc import Iterable, Iterator

from PIL import Image, ImageDraw

from bot.core.battlefield import Feature
from bot.core.grid import Point
from bot.render import brush, icons, text, theme
from bot.render.brush import Box, Stamp
from bot.render.cards import READABLE, Card
from bot.render.theme import BLOOD, GOLD, INK, PAPER, WHITE, Colour
from bot.render.viewport import Viewport

_CROWD = 80
"""With more cards than this in view, those too small for a readable number get no labels."""

_FREE, _CARD, _TAKEN = range(3)
_OVERLAP = 4
"""A label tucks this far over its card, to show whose it is."""

_PLACE_NAME = (68, 52, 32)


class _Space:
    """A record of what covers each pixel."""

    def __init__(self, size: tuple[int, int], cards: list[Card]) -> None:
        self._cover = Image.new("L", size, _FREE)
        self._pen = ImageDraw.Draw(self._cover)
        for card in cards:
            self._pen.polygon(card.shape.corners(_OVERLAP + 2, card.at), _CARD)
        for card in cards:
            self._pen.rectangle(card.number_box, _TAKEN)

    def _worst(self, box: Box) -> int:
        if min(box) < 0 or box[2] > self._cover.width or box[3] > self._cover.height:
            return _TAKEN
        pixels = self._cover.crop(box).tobytes()
        return _TAKEN if _TAKEN in pixels else _CARD if _CARD in pixels else _FREE

    def claim(self, stamp: Stamp, spots: Iterable[Point], bearable: int = _CARD) -> Point | None:
        """Take the first free spot, or failing that the first that covers only card."""
        best, least = None, bearable + 1
        for spot in spots:
            if (worst := self._worst(stamp.box(spot))) < least:
                best, least = spot, worst
            if least == _FREE:
                break
        if best:
            self._pen.rectangle(stamp.box(best), _TAKEN)
        return best


def _beside(card: Card, stamp: Stamp, lean: int) -> Iterator[Point]:
    """Offer spots that touch a card: its rear, flanks and front, and last its own emblem."""
    shape = card.shape
    along, deep = shape.spread(*stamp.image.size)
    end, rear = max(0, shape.width - along) / 2, (shape.depth + deep) / 2 - _OVERLAP
    flank = (shape.width + along) / 2 - _OVERLAP
    if card.face.emblem:
        # This is never free, so coming first only makes it the first fallback.
        yield card.offset(card.face.emblem_at)
    for right in (lean * end, -end, end, end + along / 2, -end - along / 2):
        yield shape.point(right, rear, card.at)
    for right, back in ((flank, 0), (-flank, 0), (0, -rear), (end, -rear), (-end, -rear)):
        yield shape.point(right, back, card.at)


def _badge(
    image: Image.Image, space: _Space, card: Card, words: str, fill: Colour, ink: Colour, lean: int
) -> None:
    size = 22 if card.shape.depth >= 50 else READABLE
    width = 2 * round(text.width(words, size) / 2) + 14
    plate = brush.plate(width, size + 4, 9, fill, theme.livery(card.token.side).fill)
    if at := space.claim(plate, _beside(card, plate, lean)):
        plate.put(image, at)
        text.write(image, at, words, size, ink, text.CENTRE)


def _star(image: Image.Image, space: _Space, card: Card) -> None:
    star = icons.star(min(14, max(7, card.shape.depth // 4)))
    corners = [each for inset in (2, -6) for each in card.shape.corners(inset, card.at)[::-1]]
    if at := space.claim(star, corners):
        star.put(image, at)


def _place_name(image: Image.Image, space: _Space, name: str, at: Point) -> None:
    size, face = 22, text.Face.SLAB
    name = text.shortened(text.legible(name, "", face), size, 260, face)
    halo, width = text.lettering(name, size, face, 3), text.width(name, size, face)
    left = min(max(at[0] - width / 2, 6), image.width - width - 6)
    spots = [(left, at[1] + down) for down in (0, -26, 26, -52, 52, -78, 78)]
    if name and (spot := space.claim(halo, spots, bearable=_FREE)):
        halo.put(image, spot, PAPER)
        text.write(image, spot, name, size, _PLACE_NAME, face=face)


def draw(
    image: Image.Image, cards: list[Card], features: tuple[Feature, ...], view: Viewport
) -> None:
    """Add the labels in order of need, since one with nowhere to go is left out."""
    space = _Space(image.size, cards)
    labelled = [card for card in cards if len(cards) <= _CROWD or card.face.size >= READABLE]
    for card in labelled:
        if card.number and card.face.size < READABLE - 2:
            fill, ink, _ = theme.livery(card.token.side)
            _badge(image, space, card, card.number, fill, ink, lean=0)
    for card in cards:
        if card.token.leader:
            _star(image, space, card)
    for card in labelled:
        if card.token.loss > 0:
            _badge(image, space, card, f"−{card.token.loss}", WHITE, BLOOD, lean=1)
    for card in labelled:
        for tag in card.token.tags[:1]:
            if words := text.shortened(text.legible(tag.text), READABLE, 130):
                _badge(image, space, card, words, GOLD if tag.alarm else PAPER, INK, lean=0)
    for feature in features:
        if view.shows(middle := (feature.at.x + 0.5, feature.at.y + 0.5)):
            _place_name(image, space, feature.name, view.pixel(middle))
