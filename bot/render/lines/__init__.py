"""The picture of a battle without a map: two lines of armies, and the blows between them."""

from PIL import Image

from bot.core.scene.lines import LinesScene
from bot.render import frame, heroes, picture, text
from bot.render.lines import blows, land, layout, plaques, words
from bot.render.lines.layout import HEIGHT, MARGIN, TOP, WIDTH
from bot.render.picture import Picture
from bot.render.theme import GOLD, PANEL, WHITE


def image(scene: LinesScene) -> Image.Image:
    names = heroes.key(tuple(hero.name for hero in scene.heroes), WIDTH - 2 * MARGIN)
    foot = HEIGHT - names.height - 8 * bool(scene.heroes)
    whole = Image.new("RGB", (WIDTH, HEIGHT), PANEL)
    whole.paste(land.ground(scene.gloom, scene.haze).crop((0, 0, WIDTH, foot - TOP)), (0, TOP))
    whole.paste(names, (MARGIN, foot + 4))
    frame.heading(whole, scene.title, scene.status, MARGIN, WIDTH - MARGIN)
    wings = layout.wings(scene, foot)
    for wing in wings:
        land.array(whole, wing, wing.side < len(scene.walled) and scene.walled[wing.side])
    _announce(whole, scene)
    blows.draw(whole, scene, [slot for wing in wings for slot in wing.slots])
    for wing in wings:
        plaques.draw(whole, scene, wing)
    return whole


def _announce(whole: Image.Image, scene: LinesScene) -> None:
    middle, room = WIDTH / 2, WIDTH - 2 * (layout.PLAQUE + MARGIN) - 50
    if scene.phase:
        plaques.label(whole, (middle, TOP + 26), scene.phase, 34, PANEL, GOLD, GOLD)
    if scene.conditions:
        weather = " · ".join(scene.conditions)
        size = text.fitted(weather, 28, room, 22)
        plaques.label(whole, (middle, TOP + 70), weather, size, PANEL, WHITE)


def draw(scene: LinesScene) -> Picture:
    whole = image(scene)
    # Only a banner brings colours that the land's own palette lacks.
    palette = (
        picture.indexed(whole) if any(scene.banners) else land.palette(scene.gloom, scene.haze)
    )
    return Picture(picture.encode(whole, palette), "lines.png", words.of(scene))
