"""Scenes drawn as pictures."""

from bot.core.chart import ChartScene
from bot.core.scene import CardScene, ForecastScene, MapScene, Scene
from bot.core.siege_scene import SiegeScene
from bot.render import chart, forecast, siege, track, unit_card
from bot.render import map as battle_map
from bot.render.picture import Picture

__all__ = ["Picture", "draw"]


def draw(scene: Scene | ChartScene) -> Picture:
    """Draw a scene. The same scene gives the same bytes, and any thread may call this."""
    if isinstance(scene, CardScene):
        return unit_card.draw(scene)
    if isinstance(scene, ChartScene):
        return chart.draw(scene)
    if isinstance(scene, SiegeScene):
        return siege.draw(scene)
    if isinstance(scene, ForecastScene):
        return forecast.draw(scene)
    return battle_map.draw(scene) if isinstance(scene, MapScene) else track.draw(scene)
