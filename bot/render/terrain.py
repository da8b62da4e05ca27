"""The ground. Each kind is blurred into a slope, and cut at set levels into bands of colour."""

import math
import random
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

from bot.core.battlefield import Battlefield, Terrain
from bot.core.grid import Grid
from bot.render import picture, roofs, ruling, scenery
from bot.render.brush import Box
from bot.render.theme import LAND
from bot.render.viewport import Viewport

Tint = tuple[int, int, int, int]
Bands = tuple[tuple[float, Tint], ...]
"""Rising levels from 0 to 1, each with the tint that starts there. An edge lies at 0.5."""

_OPAQUE = (0, 0, 0, 255)
_MEADOW, _DRY_MEADOW = LAND[Terrain.OPEN], (228, 224, 180)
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
    Layer(Terrain.BUILDING, ((0.12, (200, 188, 152, 120)), (0.4, (200, 184, 152, 255)))),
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


class Survey:
    """The squares in and around a viewport as greyscale slopes, a few pixels to the square."""

    def __init__(self, field: Battlefield, view: Viewport) -> None:
        # Hexes jut out past the field's edge, so the edge is repeated outward for them.
        rim = 2 * (view.grid is Grid.HEXES)
        left, top = max(-rim, view.columns.start - _MARGIN), max(-rim, view.rows.start - _MARGIN)
        right = min(field.width + rim, view.columns.stop + _MARGIN)
        bottom = min(field.height + rim, view.rows.stop + _MARGIN)
        self._view, self._left = view, left
        self.span = 0.4 if rim else 1
        """How long a slope is, since a hex covers more ground than a square."""
        self._detail = detail = min(12 if rim else 6, math.ceil(view.scale / 3))
        self._size = (right - left) * detail, (bottom - top) * detail
        x, y, far_x, far_y = (
            (edge - start) * detail for edge, start in zip(view.box, (left, top) * 2, strict=True)
        )
        self._shown = x, y, far_x, far_y
        rows = [row[0] * rim + row + row[-1] * rim for row in field.rows]
        rows = rows[:1] * rim + rows + rows[-1:] * rim

        def squares(data: bytes) -> Image.Image:
            whole = Image.frombytes("L", (len(rows[0]), len(rows)), data)
            return whole.crop((left + rim, top + rim, right + rim, bottom + rim))

        self._letters = self._staggered(squares("".join(rows).encode()))
        noise = squares(random.Random(0).randbytes(len(rows[0]) * len(rows)))
        self.noise = noise.resize(self._size, Image.Resampling.BICUBIC)

    def _staggered(self, letters: Image.Image) -> Image.Image:
        """Lay hexes like bricks, which the blur rounds into their shape."""
        if self._view.grid is Grid.SQUARES:
            return letters
        quarters = letters.resize((letters.width, 4 * letters.height), Image.Resampling.NEAREST)
        odd = bytes(255 * ((self._left + x) % 2) for x in range(letters.width))
        lower = Image.frombytes("L", quarters.size, odd * quarters.height)
        down, up = (ImageChops.offset(quarters, 0, by) for by in (1, -1))
        return Image.composite(down, up, lower)

    def cover(self, kinds: str) -> Image.Image:
        mask = self._letters.point([255 * (chr(code) in kinds) for code in range(256)])
        return mask.resize(self._size, Image.Resampling.NEAREST)

    def blurred(self, image: Image.Image, squares: float) -> Image.Image:
        return image.filter(ImageFilter.GaussianBlur(squares * self._detail))

    def slope(self, cover: Image.Image) -> Image.Image:
        """Round off the steps, but stay so near the true edge that a lone square still shows."""
        # A unit fills just one hex, so on hexes the edge stays nearer still.
        rounding = 0.85 if self._view.grid is Grid.SQUARES else 0.36
        true, smooth = self.blurred(cover, 0.33), self.blurred(cover, rounding)
        lowest = true.point(lambda level: max(0, level * 1.3 - 102))
        highest = true.point(lambda level: min(255, level * 1.3 + 40))
        return ImageChops.darker(ImageChops.lighter(smooth, lowest), highest)

    def around(self, cover: Image.Image, squares: int) -> Box | None:
        """Find the pixels of the view that lie near a cover, since only those need painting."""
        if not (box := cover.getbbox()):
            return None
        (x, y, far_x, far_y), (width, height) = self._shown, self._view.size
        across, down, rim = width / (far_x - x), height / (far_y - y), squares * self._detail
        left, right = int((box[0] - rim - x) * across), int((box[2] + rim - x) * across)
        top, bottom = int((box[1] - rim - y) * down), int((box[3] + rim - y) * down)
        part = max(0, left), max(0, top), min(width, right), min(height, bottom)
        return part if part[0] < part[2] and part[1] < part[3] else None

    def enlarged(self, image: Image.Image, part: Box | None = None) -> Image.Image:
        (x, y, far_x, far_y), (width, height) = self._shown, self._view.size
        left, top, right, bottom = part or (0, 0, width, height)
        across, down = (far_x - x) / width, (far_y - y) / height
        far = min(far_x, x + right * across), min(far_y, y + bottom * down)
        box = x + left * across, y + top * down, *far
        return image.resize((right - left, bottom - top), Image.Resampling.BILINEAR, box)

    def banded(self, slope: Image.Image, bands: Bands, squares: float, part: Box) -> Image.Image:
        """Colour a slope that climbs over so many squares, blending each edge across a pixel."""
        tints = Image.new("RGBA", (256, 1), (*bands[0][1][:3], 0))
        for level, tint in bands:
            tints.paste(tint, (round(level * 255), 0, 256, 1))
        softness = min(20, 128 / (squares * self._view.scale))
        tints = tints.convert("RGBa").filter(ImageFilter.BoxBlur((softness, 0))).convert("RGBA")
        image = self.enlarged(slope, part)
        image.putpalette(tints.tobytes(), "RGBA")
        return image.convert("RGBA")


def _lay(image: Image.Image, survey: Survey, layer: Layer, scale: float) -> None:
    cover = survey.cover(layer.kinds)
    if not (part := survey.around(cover, 2)):
        return
    slope = survey.slope(cover)
    if layer.raised:
        shadow = survey.enlarged(slope.point(lambda level: level * 0.34), part)
        image.paste(
            (72, 68, 48), (part[0] + round(scale * 0.25), part[1] + round(scale * 0.35)), shadow
        )
    coat = survey.banded(slope, layer.bands, 1.6, part)
    outline = coat.getchannel("A")
    if layer.within:
        banks = survey.slope(survey.cover(layer.within))
        inside = survey.banded(banks, ((0.53, _OPAQUE),), 1.6, part)
        outline = ImageChops.multiply(outline, inside.getchannel("A"))
    if layer.inland:
        gentle = survey.blurred(cover, 1.8 * survey.span)
        coat.alpha_composite(survey.banded(gentle, layer.inland, 6 * survey.span, part))
    image.paste(coat, part[:2], outline)


def paint(field: Battlefield, view: Viewport) -> Image.Image:
    """Paint the empty field, as an indexed image."""
    survey = Survey(field, view)
    image = Image.new("RGB", view.size, _MEADOW)
    patches = survey.blurred(survey.noise, 2).point(lambda level: 128 + (level - 128) * 5)
    image.paste(_DRY_MEADOW, mask=survey.enlarged(patches))
    for layer in _LAYERS:
        _lay(image, survey, layer, view.scale if view.grid is Grid.SQUARES else view.scale / 5)
    if view.grid is Grid.SQUARES:
        ruling.squares(image, view)
        roofs.draw(image, field, view)
    scenery.scatter(image, field, view)
    if view.grid is Grid.HEXES:
        ruling.hexes(image, field, view)
    return picture.indexed(image)
