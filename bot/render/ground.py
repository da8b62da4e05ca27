"""The ground under a viewport, cut from a larger sheet so that a frame can move for free."""

import math
from typing import NamedTuple

from isal import isal_zlib
from PIL import Image

from bot.core.battlefield import Battlefield
from bot.render import backdrop, cache, terrain
from bot.render.viewport import Viewport

_WHOLE_SHEET = 1_600_000
"""A field of no more pixels than this is painted whole."""
_BLOCK = 160
"""On a larger one, a sheet runs on to the next multiple of so many pixels."""


class Ground(NamedTuple):
    image: Image.Image
    quality: int
    """For an uploaded picture, the JPEG quality to save a map at. Drawn ground is indexed."""


def _sheet(field: Battlefield, view: Viewport) -> Viewport:
    whole = view._replace(columns=range(field.width), rows=range(field.height))
    if math.prod(whole.size) <= _WHOLE_SHEET:
        return whole
    block = math.ceil(_BLOCK / view.scale)
    columns, rows = (
        line[part.start // block * block : math.ceil(part.stop / block) * block]
        for line, part in ((whole.columns, view.columns), (whole.rows, view.rows))
    )
    return view._replace(columns=columns, rows=rows)


def _cut(image: Image.Image, sheet: Viewport, view: Viewport) -> Image.Image:
    (x, y), (width, height) = map(round, sheet.pixel(view.box[:2])), view.size
    x, y = min(x, image.width - width), min(y, image.height - height)
    return image.crop((x, y, x + width, y + height))


# Packed, a sheet is a sixth of the size, so this keeps the fields of some two hundred battles.
@cache.kept(megabytes=44)
def _packed(field: Battlefield, sheet: Viewport) -> tuple[bytes, bytes]:
    image = terrain.paint(field, sheet)
    return isal_zlib.compress(image.tobytes()), bytes(image.getpalette() or ())


@cache.large
def _drawn(field: Battlefield, sheet: Viewport) -> Image.Image:
    pixels, palette = _packed(field, sheet)
    image = Image.frombytes("P", sheet.size, isal_zlib.decompress(pixels))
    image.putpalette(palette)
    return image


def under(field: Battlefield, view: Viewport) -> Ground:
    sheet = _sheet(field, view)
    painting = field.backdrop and backdrop.ground(field, sheet)
    image, quality = painting or (_drawn(field, sheet), 0)
    return Ground(image if sheet == view else _cut(image, sheet, view), quality)
