"""What a picture shows, with no word on how to draw it."""

from bot.core.scene.base import Icon, Scene
from bot.core.scene.card import Attack, CardScene, Stat, Summary
from bot.core.scene.field import (
    Arrow,
    HeroMark,
    Litter,
    MapScene,
    Marker,
    Patch,
    Pose,
    Ranks,
    Reach,
    Stroke,
    Stuff,
    Tag,
    Token,
)
from bot.core.scene.forecast import Chance, ForecastScene, Prospect, Spread
from bot.core.scene.track import Stage, Stop, TrackHero, TrackScene

__all__ = [
    "Arrow",
    "Attack",
    "CardScene",
    "Chance",
    "ForecastScene",
    "HeroMark",
    "Icon",
    "Litter",
    "MapScene",
    "Marker",
    "Patch",
    "Pose",
    "Prospect",
    "Ranks",
    "Reach",
    "Scene",
    "Spread",
    "Stage",
    "Stat",
    "Stop",
    "Stroke",
    "Stuff",
    "Summary",
    "Tag",
    "Token",
    "TrackHero",
    "TrackScene",
]
