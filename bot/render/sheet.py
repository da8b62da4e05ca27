"""What every chart shares: a band of paper under a dark heading."""

from functools import cache

from PIL import Image

from bot.render import frame, picture, theme
from bot.render.picture import Picture
from bot.render.theme import INK, PANEL, PAPER

WIDTH, TOP, MARGIN = 1000, 70, 24
SMALL = 30
"""The least size that can be read when a phone shows a chart at a third of its width."""
RULE, FAINT = theme.mix(PAPER, INK, 1 / 6), theme.mix(PAPER, INK, 4 / 6)


def headed(title: str, status: str, paper: Image.Image, footing: int) -> Image.Image:
    """Set the paper under its heading, with so much of the dark panel left below it."""
    image = Image.new("RGB", (WIDTH, TOP + paper.height + footing), PANEL)
    frame.heading(image, title, status, MARGIN, WIDTH - MARGIN)
    image.paste(paper, (0, TOP))
    return image


def finished(image: Image.Image, filename: str, alt: str) -> Picture:
    return Picture(picture.encode(image, _palette()), filename, alt)


@cache
def _palette() -> Image.Image:
    """Add the shades between ink and paper to the theme's colours."""
    ramp = Image.linear_gradient("L")
    paper, ink = (Image.new("RGB", ramp.size, colour) for colour in (PAPER, INK))
    return picture.indexed(Image.composite(paper, ink, ramp))
