"""Uploaded pictures: reading them, and laying the grid and the terrain over one as the ground."""

import io
import warnings
from threading import Lock
from typing import NamedTuple

from PIL import ExifTags, Image, ImageOps, ImageStat

from bot.core.banner import BANNER_LIMIT, Banner
from bot.core.battlefield import JPEG_LIMIT, PIXEL_SIDE_LIMIT, Backdrop, Battlefield, Terrain
from bot.core.errors import Refusal
from bot.core.grid import Grid
from bot.render import cache, picture, ruling
from bot.render.heraldry import BANNER_SIDE
from bot.render.terrain import MEADOW, Survey
from bot.render.theme import INK, PAPER, Colour
from bot.render.viewport import Viewport

FILE_LIMIT = 20 * 2**20
PIXEL_LIMIT = 25_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_KEPT_SIDE = 2048
"""The longest side that is stored, which is enough for a close-up."""
_GROUND_LIMIT = 0.2
"""The bytes that a pixel of the ground may take. The units and the frame need the rest."""
_QUALITIES = (85, 75, 60, 45, 30, 15)
_SIDEWAYS = (5, 6, 7, 8)
"""The EXIF orientations that swap width and height."""
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError)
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

_reading = Lock()
"""The largest picture takes hundreds of MB to read, so they take turns."""
warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # The limit here is lower.


class Painting(NamedTuple):
    image: Image.Image
    quality: int
    """The best JPEG quality at which a map on it stays small."""


def read(data: bytes) -> Backdrop:
    """Turn an upload into a JPEG of bounded size, with no grid yet."""
    flat, width, height = _opened(data, _KEPT_SIDE, MEADOW)
    while len(jpeg := picture.jpeg(flat, _QUALITIES[0])) > JPEG_LIMIT:
        flat = ImageOps.scale(flat, 0.85)
    return Backdrop(jpeg=jpeg, width=width, height=height)


def read_banner(data: bytes) -> Banner:
    flat, _, _ = _opened(data, BANNER_SIDE, PAPER)
    saved = (picture.jpeg(flat, quality) for quality in (92, *_QUALITIES))
    return Banner(jpeg=next(jpeg for jpeg in saved if len(jpeg) <= BANNER_LIMIT))


def _opened(data: bytes, side: int, behind: Colour) -> tuple[Image.Image, int, int]:
    """Make an upload upright, opaque and no longer than `side`, and give the size that it had."""
    too_large = Refusal(
        f"That picture is too large. Shrink it to at most {PIXEL_LIMIT // 10**6} megapixels, "
        f"and {PIXEL_SIDE_LIMIT:,} pixels a side."
    )
    try:
        with _reading, Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            width, height = image.size
            if width * height > PIXEL_LIMIT or max(width, height) > PIXEL_SIDE_LIMIT:
                raise too_large
            orientation = image.getexif().get(ExifTags.Base.Orientation)
            flat = _flattened(image, side, behind)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except _DAMAGE as error:
        raise Refusal(
            "That file is not a picture that can be read, or it is damaged. "
            "Save it as PNG, JPEG, WebP or GIF."
        ) from error
    # Only this tag is passed on, since Pillow fails on rewriting the odd ones of some cameras.
    flat.getexif()[ExifTags.Base.Orientation] = orientation
    flat = ImageOps.exif_transpose(flat)
    if orientation in _SIDEWAYS:
        width, height = height, width
    return flat, width, height


def _flattened(image: Image.Image, side: int, behind: Colour) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which a conversion would clip to white.
        image = image.point(lambda level: level / 257).convert("L")
    if image.mode not in ("RGB", "RGBA", "L", "CMYK") or "transparency" in image.info:
        image = image.convert("RGBA")
    image.thumbnail((side, side))
    flat, layer = Image.new("RGB", image.size, behind), image.convert("RGBA")
    flat.paste(layer, mask=layer)
    return flat


def _decoded(backdrop: Backdrop) -> Image.Image | None:
    """An imported battle can hold a picture that `read` did not make, and that is ignored."""
    try:
        image = Image.open(io.BytesIO(backdrop.jpeg), formats=["JPEG"])
        return image.convert("RGB") if max(image.size) <= _KEPT_SIDE else None
    except (*_DAMAGE, Image.DecompressionBombError):
        return None


def fitted(backdrop: Backdrop, view: Viewport) -> Image.Image | None:
    """Cut out what lies under the viewport. Where the picture ends, the field is grass."""
    if not (stored := _decoded(backdrop)):
        return None
    (jut_x, jut_y), zoom = view.grid.overhang, view.scale / backdrop.row_height(view.grid)
    corner_x, corner_y = view.pixel((-jut_x, -jut_y))
    # The picture's edges, in the pixels of the viewport.
    x, y = corner_x - backdrop.left * zoom, corner_y - backdrop.top * zoom
    across, down = backdrop.width * zoom, backdrop.height * zoom
    image = Image.new("RGB", view.size, MEADOW)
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
    small = (each for each in _QUALITIES if len(picture.jpeg(image, each)) <= most)
    return Painting(image, next(small, _QUALITIES[-1]))
