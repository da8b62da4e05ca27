"""Walls, gates, breaches and embankments, and the ladders and engines set against them."""

from PIL import Image

from bot.core.works import Works
from bot.render.brush import Box
from bot.render.viewport import Viewport


def under(image: Image.Image, works: Works, view: Viewport) -> None:
    """Draw what cards stand on."""


def over(image: Image.Image, works: Works, view: Viewport) -> list[Box]:
    """Draw what lies on cards, and give the boxes that labels should keep off."""
    return []
