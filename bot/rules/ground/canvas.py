"""A field that can be painted on, and the shapes to paint."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import pairwise, product
from math import atan2, ceil, dist

from bot.core.battlefield import Terrain
from bot.core.grid import Grid, Point, Square

ANY = frozenset(Terrain)


class Canvas:
    """Its spots are measured in rows both ways, so that a circle on hexes is round."""

    def __init__(self, rows: Sequence[str], grid: Grid) -> None:
        self.grid, self.width, self.height = grid, len(rows[0]), len(rows)
        self._letters = [list(row) for row in rows]

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple(map("".join, self._letters))

    def __getitem__(self, square: Square) -> str:
        return self._letters[square.y][square.x]

    def paint(self, kind: Terrain, squares: Iterable[Square], over: Container[str] = ANY) -> None:
        for x, y in squares:
            if self._letters[y][x] in over:
                self._letters[y][x] = kind

    def spot(self, square: Square) -> Point:
        x, y = self.grid.centre(square)
        return x * self.grid.pitch, y

    def rectangle(self, corner: tuple[int, int], opposite: tuple[int, int]) -> list[Square]:
        """List the squares between two corners, as far as they are on the field."""
        columns, rows = (
            range(max(0, min(ends)), min(length - 1, max(ends)) + 1)
            for *ends, length in zip(corner, opposite, (self.width, self.height), strict=True)
        )
        return [Square(x, y) for x, y in product(columns, rows)]

    def _around(self, centre: Point, reach: float) -> list[Square]:
        (x, y), pitch = centre, self.grid.pitch
        corner = int((x - reach) / pitch), int(y - reach - 0.25)
        return self.rectangle(corner, (int((x + reach) / pitch), int(y + reach + 0.25)))

    def disc(self, centre: Point, radius: float) -> list[Square]:
        """List the squares within a radius or, if it is too small to hold any, the nearest."""
        away = {s: dist(self.spot(s), centre) for s in self._around(centre, max(radius, 0.75))}
        reach = max(radius, min(0.75, *away.values(), 1))
        return [square for square in away if away[square] <= reach]

    def blot(self, centre: Point, reach: float, outline: Callable[[float], float]) -> list[Square]:
        """List the squares in a shape whose radius at each angle is a share of its reach."""

        def inside(square: Square) -> bool:
            x, y = self.spot(square)
            return dist((x, y), centre) <= reach * outline(atan2(y - centre[1], x - centre[0]))

        return list(filter(inside, self._around(centre, reach)))

    def line(self, spots: Sequence[Point], width: float) -> set[Square]:
        steps = _along(spots, max(0.31, width / 6))
        if width > 1:
            return {square for spot in steps for square in self.disc(spot, width / 2)}
        trail: list[Square] = []
        for square in (square for spot in steps for square in self.disc(spot, 0)[:1]):
            # A line along the edge of two hexes needs only one of them.
            if len(trail) > 1 and 0 < dist(self.spot(trail[-2]), self.spot(square)) < 1.1:
                trail.pop()
            trail += [square] * (square not in trail[-1:])
        return set(trail)


def _along(spots: Sequence[Point], stride: float) -> Iterator[Point]:
    yield spots[0]
    for (x, y), (far_x, far_y) in pairwise(spots):
        steps = ceil(dist((x, y), (far_x, far_y)) / stride)
        for step in range(1, steps + 1):
            yield x + (far_x - x) * step / steps, y + (far_y - y) * step / steps
