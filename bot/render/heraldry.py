"""What tells the sides apart besides their colours: a pattern each, and a banner if it has one."""

from collections.abc import Iterable

from PIL import Image, ImageChops, ImageDraw, ImageOps

from bot.core.banner import Banner
from bot.render import artwork, brush, cache, theme
from bot.render.brush import Stamp
from bot.render.theme import INK, Colour

BANNER_COLOURS = 36
"""The room that a map's palette leaves for banners."""

_PATTERNS = (
    # Plain, bends, checks and pales: whether a spot of the repeating unit square is shaded.
    lambda x, y: False,
    lambda x, y: (x + y) % 1 < 0.42,
    lambda x, y: (x < 0.5) == (y < 0.5),
    lambda x, y: x < 0.36,
)
_TILE = 48
_SAME = [255] * 3 + [0] * 253


@cache.small
def _tile(pattern: int, pitch: int) -> Image.Image:
    shaded, spots = _PATTERNS[pattern], [each / _TILE for each in range(_TILE)]
    pixels = bytes(255 * shaded(x, y) for y in spots for x in spots)
    tile = Image.frombytes("L", (_TILE, _TILE), pixels)
    return tile.resize((pitch, pitch), Image.Resampling.BOX)


def _tiled(tile: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Repeat a tile, doubling what is done each time."""
    whole, (width, height) = Image.new("L", size), tile.size
    whole.paste(tile)
    while width < size[0]:
        whole.paste(whole.crop((0, 0, width, height)), (width, 0))
        width *= 2
    while height < size[1]:
        whole.paste(whole.crop((0, 0, size[0], height)), (0, height))
        height *= 2
    return whole


@cache.small
def _pattern(pattern: int, pitch: int, size: tuple[int, int]) -> Image.Image:
    return _tiled(_tile(pattern, pitch), size)


def stripes(size: tuple[int, int], pitch: int) -> Image.Image:
    """Make a mask of slanting stripes."""
    return _pattern(1, pitch, size)


def weave(image: Image.Image, side: int, fill: Colour, shade: Colour, pitch: int) -> None:
    """Work a side's pattern into whatever is of one colour in an RGB or RGBA image."""
    if not side % len(_PATTERNS):
        return
    off = ImageChops.difference(image.convert("RGB"), Image.new("RGB", image.size, fill))
    cloth = off.convert("L").point(_SAME)
    pattern = _pattern(side % len(_PATTERNS), pitch, image.size)
    opacity = image.getchannel("A") if image.mode == "RGBA" else None
    image.paste(shade, mask=ImageChops.darker(cloth, pattern))
    if opacity:
        image.putalpha(opacity)


@cache.small
def plate(side: int, width: int, height: int, radius: int = 7) -> Stamp:
    """Make a plate in a side's colour and pattern, to write on in its `ink`."""
    fill, _, accent = theme.livery(side)
    image, left, top = brush.plate(width, height, radius, fill, theme.mix(fill, accent, 0.5)).copy()
    weave(image, side, fill, theme.shade(fill), max(10, min(28, height // 2)))
    return Stamp(image, left, top)


@cache.small
def _decoded(banner: Banner) -> Image.Image | None:
    return artwork.decoded(banner.jpeg, artwork.BANNER_SIDE)


@cache.small
def flag(side: int, banner: Banner | None, width: int, height: int) -> Stamp:
    """Make a side's flag about its middle: its banner, whole and edged, or else its pattern."""
    if not (picture := banner and _decoded(banner)):
        return plate(side, width, height, 4)
    rim = max(2, height // 24)
    inner = ImageOps.contain(picture, (width - 2 * rim, height - 2 * rim), Image.Resampling.LANCZOS)
    image = ImageOps.expand(inner, rim, theme.livery(side).accent).convert("RGBA")
    ImageDraw.Draw(image).rectangle((0, 0, image.width - 1, image.height - 1), outline=INK)
    return Stamp(image, -image.width // 2, -image.height // 2)


def colours(banners: Iterable[Banner | None]) -> bytes:
    """Give the colours that these banners add to a palette."""
    flown = [banner for banner in banners if banner]
    return b"".join(_colours(banner, BANNER_COLOURS // len(flown)) for banner in flown)


@cache.small
def _colours(banner: Banner, most: int) -> bytes:
    picture = _decoded(banner)
    return bytes(picture.resize((48, 48)).quantize(most).getpalette() or ()) if picture else b""
