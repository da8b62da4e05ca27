"""Casting spells."""

from collections.abc import Sequence

from bot.core.orders import Order, Verb
from bot.core.scene import MapScene
from bot.rules.tactical.board import Board
from bot.rules.tactical.play import Play
from bot.rules.tactical.units import TacticalForces, TacticalUnit


def verbs(unit: TacticalUnit) -> Sequence[Verb]:
    """List the unit's "cast ..." orders."""
    return ()


def obstacle(view: TacticalForces, unit: TacticalUnit, order: Order) -> str | None:
    """Say why a "cast ..." order is impossible."""
    return None


def cast(play: Play, sight: Board, unit: TacticalUnit) -> None:
    """Have a unit and its leader cast, by order or by the captain's choice, in the ranged phase."""


def wanted_range(unit: TacticalUnit) -> int | None:
    """Say how near its target a unit wants to stand to cast, or None if it has no such wish."""
    return None


def after_movement(play: Play) -> None:
    """Move the lasting areas, let them work on whoever is in them, and age them."""


def impassable(forces: TacticalForces) -> Sequence[int]:
    """List the cells that spells have walled off."""
    return ()


def concealed(forces: TacticalForces, unit: TacticalUnit, target: TacticalUnit) -> bool:
    """Say whether fog keeps a unit from shooting at a target."""
    return False


def describe(unit: TacticalUnit) -> str:
    """List the spells for a unit's sheet."""
    return ""


def with_areas(view: TacticalForces, scene: MapScene) -> MapScene:
    return scene
