"""Houses along streets."""

from collections.abc import Sequence
from math import dist, hypot

from bot.core.battlefield import Terrain
from bot.core.grid import Grid, Point, Square
from bot.rules.ground.land import LOWLAND, Land

_PLANS = {
    Grid.SQUARES: ((5, 3), (3, 4), (4, 3), (4, 2), (3, 2), (3, 2), (2, 3), (2, 2)),
    Grid.HEXES: ((1, 1),),
}
_ALLEY = {Grid.SQUARES: 1, Grid.HEXES: 0}


def build(land: Land, market: Point, reach: Point, kept_open: set[Square]) -> None:
    """Fill an oval with houses from the market outward, ever more thinly.

    The yards between them are rough, so that no army forms up where it could not march out.
    """

    def remoteness(square: Square) -> float:
        x, y = land.spot(square)
        return hypot((x - market[0]) / reach[0], (y - market[1]) / reach[1])

    plots = [each for each in land.disc(market, max(reach)) if remoteness(each) < 1]
    alley, taken = _ALLEY[land.grid], set(kept_open)
    for plot in sorted(plots, key=lambda each: dist(land.spot(each), market)):
        if plot in taken:
            continue
        width, depth = land.dice.pick(_PLANS[land.grid])
        # A house stretches away from the market, where there is still room.
        east, south = (1 if a > b else -1 for a, b in zip(land.spot(plot), market, strict=True))
        far = Square(plot.x + east * (width - 1), plot.y + south * (depth - 1))
        house = land.rectangle(plot, far)
        if _is_vacant(land, house, taken):
            first, last = house[0], house[-1]
            yard = (first.x - alley, first.y - alley), (last.x + alley, last.y + alley)
            taken.update(land.rectangle(*yard))
            if land.between(0.7, 1.6) > remoteness(plot):
                land.paint(Terrain.BUILDING, house)
    land.paint(Terrain.ROUGH, taken.union(plots) - kept_open, {Terrain.OPEN})


def _is_vacant(land: Land, squares: Sequence[Square], taken: set[Square]) -> bool:
    return taken.isdisjoint(squares) and all(land[square] in LOWLAND for square in squares)
