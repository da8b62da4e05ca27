"""Spells that last on the ground. They lie over the cards that they catch, but over no number."""

from dataclasses import replace

from PIL import Image

from bot.core.battlefield import Feature
from bot.core.grid import Square
from bot.core.scene import MapScene, Patch, Stuff
from bot.render import theme
from bot.render.brush import Pen
from bot.render.cards import Card
from bot.render.viewport import Viewport

_LOOKS = {
    # The fill with its opacity, and the edge.
    Stuff.STONE: ((*theme.MUTED, 255), theme.INK),
    Stuff.FIRE: ((*theme.GOLD, 230), theme.BLOOD),
    Stuff.POISON: ((*theme.HEALTHY, 200), theme.TRACK),
    Stuff.FOG: ((*theme.WHITE, 170), theme.MUTED),
    Stuff.MAGIC: ((*theme.HERO, 150), theme.HERO),
}
_EDGE = 3


def _below(patch: Patch, scene: MapScene) -> Square:
    left, _, right, bottom = patch.box
    return Square((left + right) // 2, min(bottom + 2, scene.field.height - 1))


def draw(image: Image.Image, patches: tuple[Patch, ...], cards: list[Card], view: Viewport) -> None:
    if not patches:
        return
    numbers = [(image.crop(card.number_box), card.number_box) for card in cards]
    pen = Pen(image, (0, 0))
    for patch in patches:
        left, top = view.pixel(patch.box[:2])
        right, bottom = view.pixel((patch.box[2] + 1, patch.box[3] + 1))
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        fill, edge = _LOOKS[patch.stuff]
        pen.polygon(corners, fill)
        pen.line([*corners, corners[0]], _EDGE, edge)
    for number, box in numbers:
        image.paste(number, box)


def named(scene: MapScene) -> MapScene:
    """List the areas among the field's places, so that their names are lettered likewise."""
    if not scene.areas:
        return scene
    tagged = {tag.text for token in scene.tokens for tag in token.tags[:1]}
    unnamed = (patch for patch in scene.areas if patch.name not in tagged)
    places = (Feature(name=patch.name, at=_below(patch, scene)) for patch in unnamed)
    features = (*places, *scene.field.features)
    return replace(scene, field=scene.field.model_copy(update={"features": features}))
