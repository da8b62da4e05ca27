"""Which squares a picture shows, and how large."""

import math
from typing import NamedTuple, Self

from bot.core.battlefield import Battlefield
from bot.core.grid import Grid, Point
from bot.core.scene import MapScene

Bounds = tuple[float, float, float, float]
"""A left, top, right and bottom, on the field."""

_LARGEST = {Grid.SQUARES: 64, Grid.HEXES: 104}
_GEOMETRY = {grid: (*grid.overhang, grid.pitch) for grid in Grid}


class Viewport(NamedTuple):
    columns: range
    rows: range
    scale: float
    """Pixels to a square."""
    grid: Grid = Grid.SQUARES

    @classmethod
    def whole(cls, scene: MapScene, width: int, height: int) -> Self:
        """Show all of the scene's field within so many pixels."""
        columns, rows = range(scene.field.width), range(scene.field.height)
        across, down = cls(columns, rows, 1, scene.grid).extent
        scale = min(width / across, height / down, _LARGEST[scene.grid])
        return cls(columns, rows, scale, scene.grid)

    def window(self, scale: float, width: int, height: int, need: Bounds, want: Bounds) -> Self:
        """Show a part of this view at another scale: over one box, and leaning to another."""
        jut_x, jut_y = self.grid.overhang
        across = int(width / scale / self.grid.pitch - 2 * jut_x + 1e-9)
        down = int(height / scale - 2 * jut_y + 1e-9)
        columns = _part(self.columns, across, need[::2], want[::2])
        rows = _part(self.rows, down, need[1::2], want[1::2])
        return self._replace(columns=columns, rows=rows, scale=scale)

    def crops(self, field: Battlefield) -> bool:
        return len(self.columns) < field.width or len(self.rows) < field.height

    @property
    def box(self) -> Bounds:
        (x, y), columns, rows = self.grid.overhang, self.columns, self.rows
        return columns.start - x, rows.start - y, columns.stop + x, rows.stop + y

    @property
    def extent(self) -> Point:
        return self.pixel(self.box[2:])

    @property
    def size(self) -> tuple[int, int]:
        across, down = self.extent
        return max(1, round(across)), max(1, round(down))

    def pixel(self, point: Point) -> Point:
        columns, rows, scale, grid = self
        jut_x, jut_y, pitch = _GEOMETRY[grid]
        x, y = point[0] - columns.start + jut_x, point[1] - rows.start + jut_y
        return x * scale * pitch, y * scale

    def shows(self, point: Point, margin: float = 0) -> bool:
        return (
            self.columns.start - margin <= point[0] <= self.columns.stop + margin
            and self.rows.start - margin <= point[1] <= self.rows.stop + margin
        )


def _part(line: range, length: int, need: tuple[float, float], want: tuple[float, float]) -> range:
    start = round((sum(want) - length) / 2)
    start = min(max(start, math.ceil(need[1]) - length), math.floor(need[0]))
    start = max(0, min(start, len(line) - length))
    return line[start : start + length]
