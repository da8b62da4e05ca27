"""Reading the figures that units on cards have in every system."""

from typing import Any

from bot.core import names
from bot.core.figures import STATUSES, entries
from bot.rules.squares.units import CardForces, CardUnit

WORD_LISTS = ("feats", "immunities", "vulnerabilities", "traits", "kinds", "conditions", "boons")


def plain(typed: str) -> str:
    return typed.strip().replace("−", "-")


def read(forces: CardForces[Any, Any], unit: CardUnit, field: str, typed: str) -> object:
    """Turn typed text into something that the field's own validation can take."""
    match field:
        case "status":
            return names.find(typed, STATUSES, "status")
        case "side":
            return forces.find_side(typed)
        case "leader":
            return {**dict(unit.leader or {}), "name": typed}
        case "feats":
            return entries(plain(typed))
    return entries(plain(typed).lower()) if field in WORD_LISTS else plain(typed)
