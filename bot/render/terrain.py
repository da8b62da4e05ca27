"""The ground. Each kind is blurred into a slope, and cut at set levels into bands of colour."""

import math
import random
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.core.battlefield import SOLID, Battlefield, Terrain
from bot.core.grid import Grid, Square
from bot.render import brush, picture, roofs, scenery, text
from bot.render.brush import Sketch
from bot.render.cache import kept
from bot.render.viewport import Viewport

Tint = tuple[int, int, int, int]
Bands = tuple[tuple[float, Tint], ...]
"""Rising levels from 0 to 1, each with the tint that starts there. An edge lies at 0.5."""

_OPAQUE = (0, 0, 0, 255)
_MEADOW, _DRY_MEADOW = (208, 216, 164), (228, 224, 180)
_CONTOUR = (148, 116, 64, 110)
_MARGIN = 6
"""Squares outside a close-up that still shape the ground inside it."""
_HEX_INK, _HEX_NAME = (64, 64, 36), (84, 84, 56)
_RULED_HEX, _NAMED_HEX = 12, 36
"""The least height in pixels at which hexes are outlined, and at which they are named."""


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


class _Survey:
    """The squares in and around a viewport as greyscale slopes, a few pixels to the square."""

    def __init__(self, field: Battlefield, view: Viewport) -> None:
        # Hexes jut out past the field's edge, so the edge is repeated outward for them.
        rim = 2 * (view.grid is Grid.HEXES)
        left, top = max(-rim, view.columns.start - _MARGIN), max(-rim, view.rows.start - _MARGIN)
        right = min(field.width + rim, view.columns.stop + _MARGIN)
        bottom = min(field.height + rim, view.rows.stop + _MARGIN)
        self._view, self._left = view, left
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
        inside = survey.banded(survey.slope(survey.cover(layer.within)), ((0.53, _OPAQUE),), 1.6)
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


def _rule_hexes(image: Image.Image, field: Battlefield, view: Viewport) -> None:
    """Outline the hexes and write their names in them, if they are large enough."""
    if view.scale < _RULED_HEX:
        return
    sketch = Sketch("L", view.scale, view.scale)
    outline = brush.hexagon(view.scale)
    sketch.line([*outline, outline[0]], 1, 60 if view.scale >= _NAMED_HEX else 24)
    stamp, size = sketch.finish(), round(min(20, 4 + view.scale / 5))
    for square in (Square(x, y) for x in view.columns for y in view.rows):
        x, y = view.pixel(view.grid.centre(square))
        stamp.put(image, (x, y), _HEX_INK)
        if view.scale >= _NAMED_HEX:
            at = x, y - view.scale / 2 + size * 0.65
            if field.rows[square.y][square.x] in (Terrain.FOREST, *SOLID):
                width = text.width(str(square), size)
                halo = text.lettering(str(square), size, text.Face.SANS, 2)
                halo.put(image, (at[0] - width / 2, at[1]), _DRY_MEADOW)
            text.write(image, at, str(square), size, _HEX_NAME, text.CENTRE)


# At a byte a pixel, this keeps the fields of some two hundred battles.
@kept(megabytes=128)
def ground(field: Battlefield, view: Viewport) -> Image.Image:
    """Paint the empty field, as an indexed image."""
    survey = _Survey(field, view)
    image = Image.new("RGB", view.size, _MEADOW)
    patches = survey.blurred(survey.noise, 2).point(lambda level: 128 + (level - 128) * 5)
    image.paste(_DRY_MEADOW, mask=survey.enlarged(patches))
    for layer in _LAYERS:
        _lay(image, survey, layer, view.scale if view.grid is Grid.SQUARES else view.scale / 5)
    if view.grid is Grid.SQUARES:
        _rule(image, view)
        roofs.draw(image, field, view)
    scenery.scatter(image, field, view)
    if view.grid is Grid.HEXES:
        _rule_hexes(image, field, view)
    return picture.indexed(image)
