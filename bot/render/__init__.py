"""Scenes drawn as pictures."""

from collections.abc import Callable
from typing import Any

from bot.core.scene import CardScene, ForecastScene, MapScene, Scene, TrackScene
from bot.core.scene.chart import ChartScene
from bot.core.scene.lines import LinesScene
from bot.core.scene.siege import SiegeScene
from bot.render import chart, forecast, lines, siege, track, unit_card
from bot.render import map as battle_map
from bot.render.picture import Picture

__all__ = ["Picture", "draw"]

_ARTISTS: dict[type, Callable[[Any], Picture]] = {
    CardScene: unit_card.draw,
    ChartScene: chart.draw,
    ForecastScene: forecast.draw,
    LinesScene: lines.draw,
    MapScene: battle_map.draw,
    SiegeScene: siege.draw,
    TrackScene: track.draw,
}


def draw(scene: Scene) -> Picture:
    """Draw a scene. The same scene gives the same bytes, and any thread may call this."""
    return next(_ARTISTS[kind] for kind in type(scene).__mro__ if kind in _ARTISTS)(scene)
