"""Scenes drawn as pictures."""

from bot.render.map import draw
from bot.render.picture import Picture

__all__ = ["Picture", "draw"]
