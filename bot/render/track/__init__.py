"""The progress picture of a battle without armies, put together."""

from PIL import Image

from bot.core.scene import TrackScene
from bot.render import frame, picture
from bot.render.picture import Picture
from bot.render.theme import PANEL
from bot.render.track import banner, land, party, road, stops, tide, words

TOP, MARGIN = 70, 24
_TIDE_HEIGHT = 104


def draw(scene: TrackScene) -> Picture:
    shown = road.window(scene.stops)
    route = road.route(len(shown))
    ground = land.ground(route)
    field = ground.convert("RGB")
    stops.draw(field, scene, shown, route)
    banner.draw(field, scene.final, scene.complications)

    foot, width = TOP + field.height, field.width - 2 * MARGIN
    heroes = party.Party(scene.heroes, width)
    image = Image.new("RGB", (field.width, foot + _TIDE_HEIGHT + heroes.height), PANEL)
    frame.heading(image, scene.title, scene.status, MARGIN, MARGIN + width)
    image.paste(field, (0, TOP))
    image.paste(tide.meter(scene.tide, width, _TIDE_HEIGHT), (MARGIN, foot))
    heroes.draw(image, MARGIN, foot + _TIDE_HEIGHT)
    return Picture(picture.encode(image, ground), "track.png", words.of(scene))
