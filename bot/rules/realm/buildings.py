"""The buildings that recruit, quarter and supply armies."""

from typing import Annotated

from pydantic import AfterValidator, Field

from bot.core import names
from bot.core.model import Model, Name
from bot.rules.armies import RESOURCES, ArmySize

GARRISON, WATERFRONT = "Garrison", "Waterfront"
RECRUITS = {
    "Watchtower": ArmySize.SMALL,
    "Fort": ArmySize.SMALL,
    "Barracks": ArmySize.MEDIUM,
    GARRISON: ArmySize.COLOSSAL,
}
"""The largest army that each can recruit and train."""
GARRISONS = {ArmySize.GARGANTUAN: 2, ArmySize.COLOSSAL: 4}
"""How many must stand together to recruit the largest."""
QUARTERS = {
    "Watchtower": ArmySize.SMALL,
    "Fort": ArmySize.SMALL,
    "Barracks": ArmySize.MEDIUM,
    "Stronghold": ArmySize.MEDIUM,
    "Palace": ArmySize.MEDIUM,
    "Castle": ArmySize.LARGE,
    GARRISON: ArmySize.HUGE,
    "Citadel": ArmySize.COLOSSAL,
}
BERTHS = {WATERFRONT: 20, "Pier": 2}
_SUPPLIERS = {kind for each in RESOURCES.values() for group in each.buildings for kind in group}
BUILDINGS = sorted({*QUARTERS, *BERTHS, *_SUPPLIERS})
_ALSO_CALLED = {"smithy": "Smith", "city wall": "Walls", "city walls": "Walls", "piers": "Pier"}


def building_called(typed: str) -> str:
    plurals = {f"{names.fold(kind)}s": kind for kind in BUILDINGS} | _ALSO_CALLED
    return plurals.get(names.fold(typed)) or names.find(typed, BUILDINGS, "building")


def a(kind: str) -> str:
    return kind if kind == "Walls" else f"{'an' if kind[0] in 'AEIOU' else 'a'} {kind}"


def holding(table: dict[str, ArmySize], size: ArmySize) -> list[str]:
    """List the kinds of building that are large enough, the smallest first."""
    return [kind for kind, most in table.items() if most.rank >= size.rank]


def _known(kind: str) -> str:
    if kind not in BUILDINGS:
        raise ValueError(f"“{kind[:60]}” is not a building")
    return kind


class Site(Model):
    """The buildings of one kind that stand in one place."""

    building: Annotated[str, AfterValidator(_known)]
    place: Name | None = None
    count: Annotated[int, Field(ge=1, le=999)] = 1

    @property
    def name(self) -> str:
        return f"{self.building} at {self.place}" if self.place else self.building
