"""An uploaded picture as the ground, with the grid and the terrain laid over it."""

from typing import NamedTuple

from PIL import Image, ImageStat

from bot.core.battlefield import Backdrop, Battlefield, Terrain
from bot.core.grid import Grid
from bot.render import artwork, cache, picture, ruling
from bot.render.picture import QUALITIES
from bot.render.terrain import Survey
from bot.render.theme import INK, LAND, PAPER, Colour
from bot.render.viewport import Viewport

_GROUND_LIMIT = 0.2
"""The bytes that a pixel of the ground may take. The units and the frame need the rest."""
_TINTS: dict[Terrain, Colour] = {
    Terrain.ROAD: (248, 232, 196),
    Terrain.ROUGH: (168, 132, 72),
    Terrain.HILL: (240, 196, 96),
    Terrain.HILLTOP: (232, 144, 48),
    Terrain.FOREST: (24, 112, 48),
    Terrain.WATER: (40, 120, 232),
    Terrain.FORD: (160, 228, 236),
    Terrain.CRAG: (48, 44, 52),
    Terrain.BUILDING: (128, 56, 40),
}


class Painting(NamedTuple):
    image: Image.Image
    quality: int
    """The best JPEG quality at which a map on it stays small."""


def fitted(backdrop: Backdrop, view: Viewport) -> Image.Image | None:
    """Cut out what lies under the viewport. Where the picture ends, the field is grass."""
    if not (stored := artwork.decoded(backdrop.jpeg, artwork.BACKDROP_SIDE)):
        return None
    (jut_x, jut_y), zoom = view.grid.overhang, view.scale / backdrop.row_height(view.grid)
    corner_x, corner_y = view.pixel((-jut_x, -jut_y))
    # The picture's edges, in the pixels of the viewport.
    x, y = corner_x - backdrop.left * zoom, corner_y - backdrop.top * zoom
    across, down = backdrop.width * zoom, backdrop.height * zoom
    image = Image.new("RGB", view.size, LAND[Terrain.OPEN])
    right, bottom = min(image.width, round(x + across)), min(image.height, round(y + down))
    if right > 0 and bottom > 0:
        shares = (-x / across, -y / down, (right - x) / across, (bottom - y) / down)
        a, b, c, d = (min(1, max(0, s)) * n for s, n in zip(shares, stored.size * 2, strict=True))
        image.paste(stored.resize((right, bottom), Image.Resampling.BICUBIC, (a, b, c, d)))
    return image


@cache.large
def ground(field: Battlefield, view: Viewport) -> Painting | None:
    """Show the picture, with a tint and an outline wherever the rules see terrain."""
    if not (field.backdrop and (bare := fitted(field.backdrop, view))):
        return None
    image, survey = bare.copy(), Survey(field, view)
    for kind, colour in _TINTS.items():
        if part := survey.around(cover := survey.cover(kind), 2):
            bands = (0.42, (*PAPER, 220)), (0.5, (*colour, 235)), (0.62, (*colour, 80))
            tint = survey.banded(survey.slope(cover), bands, 1.6, part)
            image.paste(tint, part[:2], tint)
    ink = INK if ImageStat.Stat(bare.convert("L")).mean[0] > 110 else PAPER
    if view.grid is Grid.SQUARES:
        ruling.squares(image, view, ink, weight=2)
    else:
        ruling.hexes(image, field, view, ink, weight=2)
    most = _GROUND_LIMIT * image.width * image.height
    small = (each for each in QUALITIES if len(picture.jpeg(image, each)) <= most)
    return Painting(image, next(small, QUALITIES[-1]))
