"""Uploaded pictures, made into JPEGs of bounded size, and those read back."""

import io
import warnings
from threading import Lock

from PIL import ExifTags, Image, ImageOps

from bot.core.banner import BANNER_LIMIT, Banner
from bot.core.battlefield import JPEG_LIMIT, PIXEL_SIDE_LIMIT, Backdrop, Terrain
from bot.core.errors import Refusal
from bot.render import picture
from bot.render.picture import QUALITIES
from bot.render.theme import LAND, PAPER, Colour

FILE_LIMIT = 20 * 2**20
PIXEL_LIMIT = 25_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
BACKDROP_SIDE = 2048
"""The longest side that is stored, which is enough for a close-up."""
BANNER_SIDE = 256
"""The longest side of a banner as it is stored."""
_SIDEWAYS = (5, 6, 7, 8)
"""The EXIF orientations that swap width and height."""
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError)

_reading = Lock()
"""The largest picture takes hundreds of MB to read, so they take turns."""
warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # The limit here is lower.


def backdrop(data: bytes) -> Backdrop:
    """Turn an upload into a JPEG of bounded size, with no grid yet."""
    flat, width, height = _opened(data, BACKDROP_SIDE, LAND[Terrain.OPEN])
    while len(jpeg := picture.jpeg(flat, QUALITIES[0])) > JPEG_LIMIT:
        flat = ImageOps.scale(flat, 0.85)
    return Backdrop(jpeg=jpeg, width=width, height=height)


def banner(data: bytes) -> Banner:
    flat, _, _ = _opened(data, BANNER_SIDE, PAPER)
    saved = (picture.jpeg(flat, quality) for quality in (92, *QUALITIES))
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


def decoded(jpeg: bytes, side: int) -> Image.Image | None:
    """Open a stored picture. An imported battle can hold one that no upload made, and gets None."""
    try:
        image = Image.open(io.BytesIO(jpeg), formats=["JPEG"])
        return image.convert("RGB") if max(image.size) <= side else None
    except (*_DAMAGE, Image.DecompressionBombError):
        return None
