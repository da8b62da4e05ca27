"""The ground that a battle is fought on."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import ConfigDict, Field, model_validator

from bot.core import names
from bot.core.errors import Refusal
from bot.core.grid import Square, column_name
from bot.core.model import Model, Name

SIDE_LIMIT = 400


class Terrain(StrEnum):
    """A kind of ground, and its letter in a field's rows."""

    OPEN = "."
    ROAD = "="
    ROUGH = ":"
    FOREST = "T"
    HILL = "h"
    HILLTOP = "H"
    WATER = "~"
    FORD = ","
    CRAG = "#"


class Feature(Model):
    """A named place that is labelled on the map and can be marched to."""

    model_config = ConfigDict(frozen=True)

    name: Name
    at: Square


class Battlefield(Model):
    """A rectangle of squares, one letter each. It is frozen, so it can key a cache."""

    model_config = ConfigDict(frozen=True)

    rows: Annotated[tuple[str, ...], Field(min_length=8, max_length=SIDE_LIMIT)]
    features: Annotated[tuple[Feature, ...], Field(max_length=100)] = ()

    @classmethod
    def plain(cls, width: int, height: int) -> Self:
        return cls(rows=(Terrain.OPEN * width,) * height)

    @model_validator(mode="after")
    def _is_a_rectangle_of_terrain(self) -> Self:
        if not 8 <= self.width <= SIDE_LIMIT or any(len(row) != self.width for row in self.rows):
            raise ValueError(f"the rows need one length, from 8 to {SIDE_LIMIT}")
        if unknown := set("".join(self.rows)).difference(Terrain):
            raise ValueError(f"“{min(unknown)}” is not a kind of terrain")
        if not all(self.holds(feature.at) for feature in self.features):
            raise ValueError("a feature is off the map")
        return self

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def holds(self, square: tuple[int, int]) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def locate(self, typed: str) -> Square:
        """Read a square on this field, or the name of one of its features."""
        by_name = any(names.fold(typed) == names.fold(feature.name) for feature in self.features)
        if by_name or (self.features and not any(c.isdigit() for c in typed)):
            return names.find(typed, self.features, "place", lambda feature: feature.name).at
        square = Square.parse(typed)
        if not self.holds(square):
            corner = f"{column_name(self.width - 1)}{self.height}"
            raise Refusal(f"{square} is off the map, which runs from A1 to {corner}.")
        return square

    def name_of(self, square: Square) -> str:
        return next((each.name for each in self.features if each.at == square), str(square))
