"""The ground that a battle is fought on."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import ConfigDict, Field, model_validator

from bot.core import names
from bot.core.errors import Refusal
from bot.core.grid import Grid, Square, column_name
from bot.core.model import Frozen, Name

SHORTEST_SIDE, SIDE_LIMIT = 8, 400
FEATURE_LIMIT = 100
JPEG_LIMIT = 600 * 1024
PIXEL_SIDE_LIMIT = 20_000

Pixels = Annotated[int, Field(ge=0, le=PIXEL_SIDE_LIMIT)]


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
    BUILDING = "B"


SOLID = frozenset({Terrain.CRAG, Terrain.BUILDING})
"""What nothing on foot can enter, in any system."""


class Feature(Frozen):
    """A named place that is labelled on the map and can be marched to."""

    name: Name
    at: Square


class Backdrop(Frozen):
    """A picture that is shown in place of the drawn ground, and how the grid lies on it."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    jpeg: Annotated[bytes, Field(max_length=JPEG_LIMIT, repr=False)]
    width: Pixels
    height: Pixels
    """Its size as it was uploaded. The margins are in those pixels too."""
    columns: Annotated[int, Field(ge=1, le=SIDE_LIMIT)] = 1
    """How many columns lie between the left and right margins."""
    left: Pixels = 0
    top: Pixels = 0
    right: Pixels = 0

    @model_validator(mode="after")
    def _holds_a_grid(self) -> Self:
        if not self.jpeg.startswith(b"\xff\xd8\xff"):
            raise ValueError("the picture is not a JPEG")
        if self.width - self.left - self.right < self.columns or self.height <= self.top:
            size = f"{self.width:,} by {self.height:,} pixels"
            raise ValueError(f"the picture is {size}, which is too few for that grid and margins")
        return self

    def row_height(self, grid: Grid) -> float:
        across = (self.columns + 2 * grid.overhang[0]) * grid.pitch
        return (self.width - self.left - self.right) / across

    def rows(self, grid: Grid) -> int:
        """Count the rows below the top margin. The last may be a little short."""
        return int((self.height - self.top) / self.row_height(grid) - 2 * grid.overhang[1] + 0.25)


_TERRAINS = dict.fromkeys(map(ord, Terrain))


class Battlefield(Frozen):
    """A rectangle of squares, one letter each. It is frozen, so it can key a cache."""

    rows: Annotated[tuple[str, ...], Field(min_length=SHORTEST_SIDE, max_length=SIDE_LIMIT)]
    features: Annotated[tuple[Feature, ...], Field(max_length=FEATURE_LIMIT)] = ()
    backdrop: Backdrop | None = None

    @classmethod
    def plain(cls, width: int, height: int) -> Self:
        return cls(rows=(Terrain.OPEN * width,) * height)

    @model_validator(mode="after")
    def _is_a_rectangle_of_terrain(self) -> Self:
        if not SHORTEST_SIDE <= self.width <= SIDE_LIMIT or len(set(map(len, self.rows))) > 1:
            raise ValueError(f"the rows need one length, from {SHORTEST_SIDE} to {SIDE_LIMIT}")
        if unknown := "".join(self.rows).translate(_TERRAINS):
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

    def nearest(self, square: Square) -> Square:
        """Give the square itself or, if it lies past the edge, the nearest on the field."""
        return Square(min(square.x, self.width - 1), min(square.y, self.height - 1))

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
