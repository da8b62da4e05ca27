"""The progress picture of a battle without armies."""

from PIL import Image

from bot.core.scene import TrackScene
from bot.render import alt, frame, picture, text
from bot.render.picture import Picture
from bot.render.theme import PANEL, WHITE


def draw(scene: TrackScene) -> Picture:
    image = Image.new("RGB", (1320, 160), PANEL)
    ground = picture.indexed(image)
    frame.heading(image, scene.title, scene.status, 24, 1296)
    text.write(image, (24, 110), alt.tally(scene.stops), 36, WHITE)
    return Picture(picture.encode(image, ground), "track.png", alt.of_track(scene))
