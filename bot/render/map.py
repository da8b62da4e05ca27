"""The battle map, put together."""

from typing import NamedTuple

from PIL import Image

from bot.core.grid import Grid
from bot.core.scene import MapScene
from bot.render import (
    alt,
    areas,
    arrows,
    cards,
    frame,
    framing,
    ground,
    heraldry,
    heroes,
    inset,
    key,
    labels,
    markers,
    picture,
    works,
    zones,
)
from bot.render.counters import Counter
from bot.render.picture import Picture
from bot.render.roster import Roster
from bot.render.theme import PANEL
from bot.render.viewport import Viewport

# A channel shows a picture at about 550 by 350, so this is that shape.
WIDTH, HEIGHT = 1320, 840
_TOP, _MARGIN = 52 + frame.END, 12
_COLUMN = HEIGHT - 2 * _MARGIN
"""The height that the roster and the inset share."""
_PIECES = {Grid.SQUARES: cards.Card, Grid.HEXES: Counter}


class Field(NamedTuple):
    """The field with all that is on it."""

    image: Image.Image
    ground: ground.Ground
    cards: list[cards.Card]
    labels: list[labels.Label]


def paint(scene: MapScene, view: Viewport) -> Field:
    under = ground.under(scene.field, view)
    image = under.image.convert("RGB")
    placed = cards.lay_out(scene.tokens, view, _PIECES[scene.grid])
    if scene.works:
        works.under(image, scene.works, view)
    if scene.reach:
        zones.draw(image, scene.reach, view)
    areas.beneath(image, scene.areas, view)
    heads = arrows.draw(image, scene.arrows, placed, view)
    for card in placed:
        if scene.reach and card.pose.centre == scene.around:
            zones.halo(image, card)
        card.draw(image)
    heads += markers.draw(image, scene, placed, view)
    areas.above(image, scene.areas, placed, view)
    engines = works.over(image, scene.works, view) if scene.works else []
    lettered = labels.place(scene, placed, heads, engines, view)
    for label in lettered:
        label.stamp.put(image, label.at)
    return Field(image, under, placed, lettered)


def _hero_key(scene: MapScene, roster: Roster) -> Image.Image:
    names = tuple(hero.name for hero in scene.heroes)
    return heroes.key(names, WIDTH - roster.width - 4 * _MARGIN)


def layout(
    scene: MapScene, last: Viewport | None = None
) -> tuple[Roster, Viewport, tuple[int, int]]:
    """Share the picture between the roster and the field, and find the field's corner."""
    roster = Roster(scene, _COLUMN - inset.LEAST - _MARGIN)
    width = WIDTH - roster.width - _MARGIN - 2 * frame.SIDE - 4
    height = HEIGHT - _TOP - frame.END - key.HEIGHT - 4 - _hero_key(scene, roster).height
    view = framing.view(scene, width, height, last)
    left, top = frame.SIDE + (width - view.size[0]) // 2, _TOP + (height - view.size[1]) // 2
    return roster, view, (left, top)


def draw(scene: MapScene, last: Viewport | None = None) -> Picture:
    """Draw a map. As a frame of a film, it keeps to the `last` frame's view while that serves."""
    roster, view, corner = layout(scene, last)
    field = paint(scene, view)
    image = Image.new("RGB", (WIDTH, HEIGHT), PANEL)
    for ruler in frame.rulers(view):
        image.paste(ruler.image, ruler.box(corner))
    image.paste(field.image, corner)
    left, right = _MARGIN + 4, WIDTH - roster.width - 3 * _MARGIN
    frame.heading(image, scene.title, scene.status, left, right)
    signs = {label.sign for label in field.labels if label.sign}
    image.paste(key.draw(scene, signs, right - left), (left, HEIGHT - key.HEIGHT - 2))
    names = _hero_key(scene, roster)
    image.paste(names, (left, HEIGHT - key.HEIGHT - 3 - names.height))
    _column(image, scene, roster, view)

    shown = [card.token for card in field.cards] if scene.around else list(scene.tokens)
    party = [hero for hero in scene.heroes if not scene.around or view.shows(hero.at)]
    words = alt.of_map(scene, shown, party)
    if quality := field.ground.quality:
        return Picture(picture.jpeg(image, quality), "map.jpg", words)
    # Tints make colours that the ground's own palette lacks.
    palette = picture.indexed(field.image) if scene.reach else field.ground.image
    return Picture(
        picture.encode(image, palette, heraldry.colours(scene.banners)), "map.png", words
    )


def _column(image: Image.Image, scene: MapScene, roster: Roster, view: Viewport) -> None:
    """Draw the roster and, if the map is cropped, the whole field below it."""
    left, room = WIDTH - _MARGIN - roster.width, _COLUMN
    if view.crops(scene.field):
        spare = room - _MARGIN - roster.wanted_height
        small = inset.draw(scene, view, roster.width, min(inset.MOST, max(inset.LEAST, spare)))
        at = left + (roster.width - small.width) // 2, HEIGHT - _MARGIN - small.height
        image.paste(small, at)
        room -= small.height + _MARGIN
    roster.draw(image, left, _MARGIN, room, view)
