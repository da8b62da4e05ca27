"""The picture of a battle without a map, in which whole armies face each other in lines."""

from dataclasses import dataclass

from bot.core.grid import Point
from bot.core.scene.field import Arrow, MapScene


@dataclass(frozen=True, slots=True)
class Post:
    """An army's place in its line, which it keeps after it has left, and how it fights."""

    at: Point
    figures: str = ""
    """Such as "OM +7 · DV 17"."""
    strategy: int = 0
    """From -2, the most defensive, to 2."""


@dataclass(frozen=True, slots=True)
class Blow(Arrow):
    """An attack from one post on another. Its damage is None where that is a secret."""

    landed: bool = False
    damage: int | None = None


@dataclass(frozen=True, slots=True)
class LinesScene(MapScene):
    """Its field is blank, and its points are no squares: they only tell the posts apart."""

    posts: tuple[Post, ...] = ()
    """One for each token."""
    phase: str = ""
    conditions: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """The ground that each side holds."""
    walled: tuple[bool, ...] = ()
    """Whether each side is fortified."""
    gloom: float = 0
    """From 0 by day to 1 in darkness."""
    haze: bool = False
