"""The ground. Each kind is blurred into a slope, and cut at set levels into bands of colour."""

import math
import random
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.core.battlefield import Battlefield, Terrain
from bot.render import picture, scenery
from bot.render.cache import kept
from bot.render.viewport import Viewport

Tint = tuple[int, int, int, int]
Bands = tuple[tuple[float, Tint], ...]
"""Rising levels from 0 to 1, each with the tint that starts there. An edge lies at 0.5."""

_SOLID = (0, 0, 0, 255)
_MEADOW, _DRY_MEADOW = (208, 216, 164), (228, 224, 180)
_CONTOUR = (148, 116, 64, 110)
_MARGIN = 6
"""Squares outside a close-up that still shape the ground inside it."""


class Layer(NamedTuple):
    kinds: str
    bands: Bands
    inland: Bands = ()
    """Bands of a much gentler slope, which lie squares away from the edge."""
    raised: bool = False
    within: str = ""


def _hill(kinds: str, colour: Tint) -> Layer:
    contours = ((0.66, _CONTOUR), (0.69, (255, 244, 208, 30)), (0.86, _CONTOUR))
    bands = ((0.44, (152, 120, 68, 255)), (0.52, colour))
    return Layer(kinds, bands, (*contours, (0.875, (255, 244, 208, 60))), raised=True)


_RIVER = Terrain.WATER + Terrain.FORD
_LAYERS = (
    Layer(Terrain.ROUGH, ((0.36, (184, 172, 124, 110)), (0.52, (192, 180, 136, 255)))),
    _hill(Terrain.HILL + Terrain.HILLTOP, (220, 196, 136, 255)),
    _hill(Terrain.HILLTOP, (208, 172, 108, 255)),
    Layer(
        Terrain.ROAD + Terrain.FORD, ((0.36, (168, 144, 100, 255)), (0.46, (240, 224, 188, 255)))
    ),
    Layer(
        _RIVER,
        (
            (0.2, (236, 224, 180, 255)),
            (0.44, (84, 128, 148, 255)),
            (0.53, (160, 204, 216, 255)),
            (0.72, (124, 180, 208, 255)),
        ),
        inland=((0.66, (100, 160, 200, 160)),),
    ),
    Layer(Terrain.FORD, ((0.2, (196, 224, 220, 130)), (0.5, (196, 224, 220, 255))), within=_RIVER),
    Layer(Terrain.FOREST, ((0.42, (104, 140, 84, 255)), (0.52, (140, 172, 104, 255))), raised=True),
    Layer(Terrain.CRAG, ((0.42, (88, 84, 84, 255)), (0.52, (148, 144, 136, 255))), raised=True),
)


class _Survey:
    """The squares in and around a viewport as greyscale slopes, a few pixels to the square."""

    def __init__(self, field: Battlefield, view: Viewport) -> None:
        left, top = max(0, view.columns.start - _MARGIN), max(0, view.rows.start - _MARGIN)
        right = min(field.width, view.columns.stop + _MARGIN)
        bottom = min(field.height, view.rows.stop + _MARGIN)
        self._view = view
        self._detail = detail = min(6, math.ceil(view.scale / 3))
        self._size = (right - left) * detail, (bottom - top) * detail
        x, y = (view.columns.start - left) * detail, (view.rows.start - top) * detail
        self._shown = x, y, x + len(view.columns) * detail, y + len(view.rows) * detail

        def squares(data: bytes) -> Image.Image:
            whole = Image.frombytes("L", (field.width, field.height), data)
            return whole.crop((left, top, right, bottom))

        self._letters = squares("".join(field.rows).encode())
        noise = squares(random.Random(0).randbytes(field.width * field.height))
        self.noise = noise.resize(self._size, Image.Resampling.BICUBIC)

    def cover(self, kinds: str) -> Image.Image:
        mask = self._letters.point([255 * (chr(code) in kinds) for code in range(256)])
        return mask.resize(self._size, Image.Resampling.NEAREST)

    def blurred(self, image: Image.Image, squares: float) -> Image.Image:
        return image.filter(ImageFilter.GaussianBlur(squares * self._detail))

    def slope(self, cover: Image.Image) -> Image.Image:
        """Round off the steps, but stay so near the true edge that a lone square still shows."""
        true, smooth = self.blurred(cover, 0.33), self.blurred(cover, 0.85)
        lowest = true.point(lambda level: max(0, level * 1.3 - 102))
        highest = true.point(lambda level: min(255, level * 1.3 + 40))
        return ImageChops.darker(ImageChops.lighter(smooth, lowest), highest)

    def enlarged(self, image: Image.Image) -> Image.Image:
        return image.resize(self._view.size, Image.Resampling.BILINEAR, self._shown)

    def banded(self, slope: Image.Image, bands: Bands, squares: float) -> Image.Image:
        """Colour a slope that climbs over so many squares, blending each edge across a pixel."""
        tints = Image.new("RGBA", (256, 1), (*bands[0][1][:3], 0))
        for level, tint in bands:
            tints.paste(tint, (round(level * 255), 0, 256, 1))
        softness = min(20, 128 / (squares * self._view.scale))
        tints = tints.convert("RGBa").filter(ImageFilter.BoxBlur((softness, 0))).convert("RGBA")
        image = self.enlarged(slope)
        image.putpalette(tints.tobytes(), "RGBA")
        return image.convert("RGBA")


def _lay(image: Image.Image, survey: _Survey, layer: Layer, scale: float) -> None:
    cover = survey.cover(layer.kinds)
    if not cover.getbbox():
        return
    slope = survey.slope(cover)
    if layer.raised:
        shadow = survey.enlarged(slope.point(lambda level: level * 0.34))
        image.paste((72, 68, 48), (round(scale * 0.25), round(scale * 0.35)), shadow)
    paint = survey.banded(slope, layer.bands, 1.6)
    outline = paint.getchannel("A")
    if layer.within:
        inside = survey.banded(survey.slope(survey.cover(layer.within)), ((0.53, _SOLID),), 1.6)
        outline = ImageChops.multiply(outline, inside.getchannel("A"))
    if layer.inland:
        paint.alpha_composite(survey.banded(survey.blurred(cover, 1.8), layer.inland, 6))
    image.paste(paint, mask=outline)


def _rule(image: Image.Image, view: Viewport) -> None:
    """Rule the grid, with every fifth line stronger and no lines too close to tell apart."""
    pen = ImageDraw.Draw(image, "RGBA")
    step = 1 if view.scale >= 9 else 5 if view.scale >= 4 else 10
    for lines, upright in ((view.columns, True), (view.rows, False)):
        for line in lines[1:]:
            if line % step == 0:
                at = round((line - lines.start) * view.scale)
                ends = (at, 0, at, image.height) if upright else (0, at, image.width, at)
                pen.line(ends, (48, 48, 24, 18 if line % (5 * step) else 44))


# At a byte a pixel, this keeps the fields of some two hundred battles.
@kept(megabytes=128)
def ground(field: Battlefield, view: Viewport) -> Image.Image:
    """Paint the empty field, as an indexed image."""
    survey = _Survey(field, view)
    image = Image.new("RGB", view.size, _MEADOW)
    patches = survey.blurred(survey.noise, 2).point(lambda level: 128 + (level - 128) * 5)
    image.paste(_DRY_MEADOW, mask=survey.enlarged(patches))
    for layer in _LAYERS:
        _lay(image, survey, layer, view.scale)
    _rule(image, view)
    scenery.scatter(image, field, view)
    return picture.indexed(image)
