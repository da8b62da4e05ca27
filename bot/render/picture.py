"""Finished pictures. A PNG of 256 colours is several times smaller and faster than a full one."""

from dataclasses import dataclass
from io import BytesIO

from PIL import Image

from bot.render import theme
from bot.render.theme import GOLD, INK, MUTED, PANEL, PAPER, TRACK, WHITE, Colour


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
        (TRACK, theme.HEALTHY, 3),
        (TRACK, theme.FAILING, 3),
    ]
    for fill, ink, accent in theme.LIVERIES:
        edges += [(fill, ink, 6), (fill, INK, 3), (fill, PAPER, 4), (PANEL, accent, 4)]
        edges += [(theme.faded(fill), INK, 3)]
    shades = (theme.mix(a, b, step / steps) for a, b, steps in edges for step in range(steps + 1))
    return [channel for shade in dict.fromkeys(shades) for channel in shade]


_THEME = _theme_palette()


def indexed(ground: Image.Image) -> Image.Image:
    """Give a background its palette: the theme's colours, and its own in the room left."""
    sample = ground.resize((200, 150), Image.Resampling.NEAREST).quantize(256 - len(_THEME) // 3)
    sample.putpalette(_THEME + (sample.getpalette() or []))
    return ground.quantize(palette=sample, dither=Image.Dither.NONE)


def encode(image: Image.Image, ground: Image.Image) -> bytes:
    """Save an image in the palette of the indexed background that it was drawn on."""
    file = BytesIO()
    image.quantize(palette=ground, dither=Image.Dither.NONE).save(file, "PNG", compress_level=2)
    return file.getvalue()
