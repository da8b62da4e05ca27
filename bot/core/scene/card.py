"""The picture of one unit, with its chief figures."""

from dataclasses import dataclass

from bot.core.banner import Banner
from bot.core.scene.base import Scene
from bot.core.scene.field import Token


@dataclass(frozen=True, slots=True)
class Stat:
    label: str
    value: str


@dataclass(frozen=True, slots=True)
class Attack:
    name: str
    figures: str
    ranged: bool = False


@dataclass(frozen=True, slots=True)
class Summary:
    """The little that a system wants seen of a unit at a glance. Its sheet has the rest."""

    troops: str = ""
    stats: tuple[Stat, ...] = ()
    attacks: tuple[Attack, ...] = ()
    traits: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class CardScene(Scene):
    token: Token
    allegiance: str
    """Its side or, for a troop that is in no battle, the rules that the figures are for."""
    summary: Summary
    banner: Banner | None = None
