"""Which squares a picture shows, and how large."""

from typing import NamedTuple, Self

from bot.core.grid import Point
from bot.core.scene import MapScene

_CLOSE_UP = (24, 16)
_LARGEST_SQUARE = 64


class Viewport(NamedTuple):
    columns: range
    rows: range
    scale: float
    """Pixels to a square."""

    @classmethod
    def fit(cls, scene: MapScene, width: int, height: int) -> Self:
        """Show the scene's field, or the part that it asks for, within so many pixels."""
        columns, rows = range(scene.field.width), range(scene.field.height)
        if scene.around:
            columns, rows = map(_near, (columns, rows), scene.around, _CLOSE_UP)
        return cls(columns, rows, min(width / len(columns), height / len(rows), _LARGEST_SQUARE))

    @property
    def size(self) -> tuple[int, int]:
        return round(len(self.columns) * self.scale), round(len(self.rows) * self.scale)

    def pixel(self, point: Point) -> Point:
        x, y = point
        return (x - self.columns.start) * self.scale, (y - self.rows.start) * self.scale

    def shows(self, point: Point, margin: float = 0) -> bool:
        return (
            self.columns.start - margin <= point[0] <= self.columns.stop + margin
            and self.rows.start - margin <= point[1] <= self.rows.stop + margin
        )


def _near(line: range, middle: float, length: int) -> range:
    start = max(0, min(round(middle - length / 2), len(line) - length))
    return line[start : start + length]
