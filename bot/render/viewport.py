"""Which squares a picture shows, and how large."""

from typing import NamedTuple, Self

from bot.core.grid import Grid, Point
from bot.core.scene import MapScene

_CLOSE_UP = {Grid.SQUARES: (24, 16), Grid.HEXES: (9, 6)}
_LARGEST = {Grid.SQUARES: 64, Grid.HEXES: 104}


class Viewport(NamedTuple):
    columns: range
    rows: range
    scale: float
    """Pixels to a square."""
    grid: Grid = Grid.SQUARES

    @classmethod
    def fit(cls, scene: MapScene, width: int, height: int) -> Self:
        """Show the scene's field, or the part that it asks for, within so many pixels."""
        columns, rows = range(scene.field.width), range(scene.field.height)
        if scene.around:
            columns, rows = map(_near, (columns, rows), scene.around, _CLOSE_UP[scene.grid])
        across, down = cls(columns, rows, 1, scene.grid).extent
        scale = min(width / across, height / down, _LARGEST[scene.grid])
        return cls(columns, rows, scale, scene.grid)

    @property
    def box(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of the picture, on the field."""
        (x, y), columns, rows = self.grid.overhang, self.columns, self.rows
        return columns.start - x, rows.start - y, columns.stop + x, rows.stop + y

    @property
    def extent(self) -> Point:
        return self.pixel(self.box[2:])

    @property
    def size(self) -> tuple[int, int]:
        across, down = self.extent
        return round(across), round(down)

    def pixel(self, point: Point) -> Point:
        left, top, _, _ = self.box
        return (point[0] - left) * self.scale * self.grid.pitch, (point[1] - top) * self.scale

    def shows(self, point: Point, margin: float = 0) -> bool:
        return (
            self.columns.start - margin <= point[0] <= self.columns.stop + margin
            and self.rows.start - margin <= point[1] <= self.rows.stop + margin
        )


def _near(line: range, middle: float, length: int) -> range:
    start = max(0, min(round(middle - length / 2), len(line) - length))
    return line[start : start + length]
