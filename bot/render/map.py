"""The battle map, put together."""

from PIL import Image

from bot.core.grid import Grid
from bot.core.scene import MapScene
from bot.render import (
    alt,
    areas,
    arrows,
    backdrop,
    cards,
    frame,
    heroes,
    labels,
    markers,
    picture,
    terrain,
)
from bot.render.counters import Counter
from bot.render.picture import Picture
from bot.render.roster import Roster
from bot.render.theme import PANEL
from bot.render.viewport import Viewport

# A channel shows a picture at about 550 by 350, so this is that shape.
WIDTH, HEIGHT = 1320, 840
_LEFT, _TOP, _FOOT, _MARGIN = 48, 96, 68, 18
_ROSTER_TOP, _KEY_WIDTH = 16, 864
_PIECES = {Grid.SQUARES: cards.Card, Grid.HEXES: Counter}


def _hero_key(scene: MapScene) -> Image.Image:
    return heroes.key(tuple(hero.name for hero in scene.heroes), _KEY_WIDTH)


def layout(scene: MapScene) -> tuple[Roster, Viewport, tuple[int, int]]:
    """Share the picture between the roster and the field, and find the field's corner."""
    roster = Roster(scene, HEIGHT - _ROSTER_TOP - 12)
    width = WIDTH - _LEFT - roster.width - 2 * _MARGIN
    height = HEIGHT - _TOP - _FOOT - _hero_key(scene).height
    view = Viewport.fit(scene, width, height)
    return roster, view, (_LEFT + (width - view.size[0]) // 2, _TOP + (height - view.size[1]) // 2)


def draw(scene: MapScene) -> Picture:
    roster, view, (left, top) = layout(scene)
    painting = backdrop.ground(scene.field, view) if scene.field.backdrop else None
    ground = painting.image if painting else terrain.ground(scene.field, view)
    field = ground.convert("RGB")
    placed = cards.lay_out(scene.tokens, view, _PIECES[scene.grid])
    heads = arrows.draw(field, scene.arrows, placed, view)
    for card in placed:
        card.draw(field)
    markers.draw(field, scene, placed, view)
    areas.draw(field, scene.areas, placed, view)
    labels.draw(field, placed, heads, areas.named(scene), view)

    image = Image.new("RGB", (WIDTH, HEIGHT), PANEL)
    image.paste(field, (left, top))
    roster_left = WIDTH - _MARGIN - roster.width
    frame.heading(image, scene.title, scene.status, _LEFT, roster_left - _MARGIN - 8)
    for ruler in frame.rulers(view):
        image.paste(ruler.image, ruler.box((left, top)))
    image.paste(frame.key(scene.grid), (_LEFT, HEIGHT - 34))
    names = _hero_key(scene)
    image.paste(names, (_LEFT, HEIGHT - 36 - names.height))
    roster.draw(image, roster_left, _ROSTER_TOP)

    shown = [card.token for card in placed] if scene.around else list(scene.tokens)
    party = [hero for hero in scene.heroes if view.shows(hero.at)]
    words = alt.of_map(scene, shown, party)
    if painting:
        return Picture(picture.jpeg(image, painting.quality), "map.jpg", words)
    return Picture(picture.encode(image, ground), "map.png", words)
