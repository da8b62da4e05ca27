"""Finished pictures. A PNG of 256 colours is several times smaller and faster than a full one."""

import io
import struct
import zlib
from dataclasses import dataclass

from isal import isal_zlib
from PIL import Image

from bot.render import cache, theme
from bot.render.theme import GOLD, INK, MUTED, PANEL, PAPER, TRACK, WHITE, Colour

_SIGNATURE, _BITS, _INDEXED = b"\x89PNG\r\n\x1a\n", 8, 3
QUALITIES = (85, 75, 60, 45, 30, 15)
"""Those to try for a JPEG, until it is small enough."""

# Once glibc has freed a block this large, it stops handing a picture's memory back to the system
# and faulting it in again for the next one, which takes up to a quarter of a map's time.
bytes(12 << 20)


@dataclass(frozen=True, slots=True)
class Picture:
    data: bytes
    filename: str
    alt: str


def _theme_palette() -> list[int]:
    """List the theme's colours, with the shades that smooth the edges where they meet."""
    edges: list[tuple[Colour, Colour, int]] = [
        (PANEL, WHITE, 10),
        (PANEL, MUTED, 1),
        (PANEL, GOLD, 5),
        (INK, PAPER, 6),
        (WHITE, theme.BLOOD, 4),
        (WHITE, theme.HERO, 4),
        (GOLD, theme.BLOOD, 4),
        (theme.WINE, theme.BLOOD, 2),
        (TRACK, theme.HEALTHY, 3),
        (TRACK, theme.FAILING, 3),
    ]
    for fill, ink, accent in theme.LIVERIES:
        edges += [(fill, ink, 6), (fill, INK, 4), (fill, PAPER, 4), (PANEL, accent, 4)]
        edges += [(theme.faded(fill), INK, 3), (fill, theme.shade(fill), 2)]
    shades = (theme.mix(a, b, step / steps) for a, b, steps in edges for step in range(steps + 1))
    every = dict.fromkeys((*shades, *theme.LAND.values()))
    return [channel for shade in every for channel in shade]


_THEME = _theme_palette()


def indexed(ground: Image.Image) -> Image.Image:
    """Give a background its palette: the theme's colours, and its own in the room left."""
    sample = ground.resize((200, 150), Image.Resampling.NEAREST).quantize(256 - len(_THEME) // 3)
    sample.putpalette(_THEME + (sample.getpalette() or []))
    return ground.quantize(palette=sample, dither=Image.Dither.NONE)


@cache.kept(megabytes=10, each=512 * 1024)
def _matcher(palette: bytes, extra: bytes) -> Image.Image:
    """Hold a palette, to which Pillow adds a large lookup table.

    The background's own colours are merged as far as the extra ones need.
    """
    if extra:
        own = palette[len(_THEME) :]
        fewer = Image.frombytes("RGB", (len(own) // 3, 1), own)
        fewer = fewer.quantize(256 - (len(_THEME) + len(extra)) // 3)
        palette = bytes(_THEME + (fewer.getpalette() or [])) + extra
    image = Image.new("P", (1, 1))
    image.putpalette(palette)
    return image


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def encode(image: Image.Image, ground: Image.Image, extra: bytes = b"") -> bytes:
    """Save an image as a PNG, in the palette of the indexed background that it was drawn on.

    Compression would be the largest cost of a map, and ISA-L is several times as fast as zlib.
    """
    matcher = _matcher(bytes(ground.getpalette() or ()), extra)
    pixels = image.quantize(palette=matcher, dither=Image.Dither.NONE)
    # Each row opens with a 0 for "not filtered", which cropping past the left edge supplies.
    rows = pixels.crop((-1, 0, *image.size)).tobytes()
    chunks = (
        _chunk(b"IHDR", struct.pack(">IIBB3x", *image.size, _BITS, _INDEXED)),
        _chunk(b"PLTE", bytes(matcher.getpalette() or ())),
        _chunk(b"IDAT", isal_zlib.compress(rows)),
        _chunk(b"IEND", b""),
    )
    return _SIGNATURE + b"".join(chunks)


def jpeg(image: Image.Image, quality: int) -> bytes:
    """Save an image that has too many colours for a palette."""
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality)
    return file.getvalue()
