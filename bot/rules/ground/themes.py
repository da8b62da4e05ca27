"""Kinds of country. In each, a way that a full card fits runs from north to south."""

from collections.abc import Callable
from itertools import product
from math import dist

from bot.core import names
from bot.core.battlefield import Battlefield, Terrain
from bot.core.dice import Dice
from bot.core.grid import Grid, Point, Square
from bot.rules.ground import town
from bot.rules.ground.land import LOWLAND, Box, Land

WOOD = {Terrain.FOREST: 1.0}
HEATH = {Terrain.ROUGH: 1.0}
HILL = {Terrain.HILL: 1, Terrain.HILLTOP: 0.52}
TOR = {Terrain.HILL: 1, Terrain.HILLTOP: 0.68, Terrain.CRAG: 0.3}
POND = {Terrain.ROUGH: 1, Terrain.WATER: 0.65}

ANYWHERE = 0.05, 0.08, 0.95, 0.92
WEST, EAST = (0.07, 0.12, 0.2, 0.88), (0.8, 0.12, 0.93, 0.88)
NORTH, SOUTH = (0.06, 0.07, 0.94, 0.18), (0.06, 0.82, 0.94, 0.93)

Course = list[Point]


def _highway(land: Land, sway: float = 0.07) -> Course:
    lean = land.between(-0.09, 0.09)
    road = land.course(land.at(0.5 + lean, -0.03), land.at(0.5 - lean, 1.03), sway)
    land.road(road)
    return road


def _crossways(land: Land, sway: float) -> Course:
    lean = land.between(-0.07, 0.07)
    return land.course(land.at(-0.03, 0.5 + lean), land.at(1.03, 0.5 - lean), sway)


def _meeting(one: Course, other: Course) -> Point:
    return min(product(one, other), key=lambda pair: dist(*pair))[0]


def _flanks(land: Land) -> tuple[Box, Box]:
    return land.dice.pick([(WEST, EAST), (EAST, WEST)])


def _plains(land: Land) -> None:
    road, track = _highway(land), _crossways(land, 0.06)
    land.road(track)
    land.name(Terrain.ROAD, _meeting(road, track))
    one, other = _flanks(land)
    land.scatter(HILL, 1, 0.15, one)
    land.scatter(WOOD, 2, 0.11, other)
    land.scatter(POND, 1, 0.085, one)
    land.scatter(HEATH, 2, 0.08, ANYWHERE)
    land.scatter(WOOD, 3, 0.045, ANYWHERE)
    land.clear(road)


def _river_crossing(land: Land) -> None:
    river, road = _crossways(land, 0.09), _highway(land)
    ford = _meeting(river, road)
    marsh, shallows = land.dice.pick([(river[7], river[34]), (river[33], river[6])])
    marsh = marsh[0], marsh[1] + land.dice.pick((-1, 1)) * land.gauge.river * 1.2
    land.patch(Terrain.ROUGH, marsh, land.size * 0.13)
    land.reserve(river, land.gauge.river)
    land.reserve([marsh], land.size * 0.25)
    swell = land.wave(1, 3)
    for index in range(len(river) - 1):
        width = land.gauge.river * (1.1 + 0.25 * swell(index / 5))
        land.paint(Terrain.WATER, land.line(river[index : index + 2], width))
    land.name(Terrain.FORD, ford)
    land.name(Terrain.FORD, shallows, "Shallows")
    land.name(Terrain.ROUGH, marsh, "Marsh")
    one, other = land.dice.pick([(NORTH, SOUTH), (SOUTH, NORTH)])
    land.scatter(HILL, 1, 0.16, one)
    land.scatter(WOOD, 2, 0.13, other)
    land.scatter(WOOD, 1, 0.09, one)
    land.scatter(HEATH, 1, 0.07, other)
    land.clear(road, 1.3)
    land.clear([(shallows[0], 0), (shallows[0], land.height)], 0.8)


def _forest(land: Land) -> None:
    land.paint(Terrain.FOREST, land.rectangle((0, 0), (land.width, land.height)))
    road = _highway(land)
    trees = {Terrain.FOREST}
    land.paint(Terrain.OPEN, land.line(road, land.gauge.lane * 0.75), trees)
    for east, south in product((0.3, 0.43, 0.57, 0.7), (0.2, 0.8)):
        at = land.at(east + land.between(-0.05, 0.05), south + land.between(-0.07, 0.07))
        land.patch(Terrain.OPEN, at, min(land.across, land.height) * land.between(0.1, 0.19), trees)
    glade = land.at(land.dice.pick((0.3, 0.7)), land.between(0.45, 0.55))
    for south in (0.25, 0.75):
        trail = land.course(glade, land.at(land.between(0.25, 0.75), south), 0.04)
        land.paint(Terrain.OPEN, land.line(trail, land.gauge.lane * 0.3), trees)
    land.patch(Terrain.OPEN, glade, land.size * 0.1, trees)
    land.name(Terrain.OPEN, glade, "Glade")
    for at, reach in land.sites(5, 0.04, ANYWHERE):
        land.patch(Terrain.FOREST, at, reach)
    one, other = _flanks(land)
    for shares, radius, flank in ((POND, 0.1, one), (HILL, 0.13, other), (HEATH, 0.08, other)):
        for at, reach in land.sites(1, radius, flank):
            land.rings(at, reach, shares, trees)
            land.name([*shares][-1], at)
    for at, _ in land.sites(1, 0.1, one):
        land.name(Terrain.FOREST, at, "Forest")
    land.clear(road)


def _hills(land: Land) -> None:
    road = _highway(land, 0.11)
    one, other = _flanks(land)
    land.scatter(TOR, 1, 0.2, one)
    land.scatter(HILL, 1, 0.2, other)
    land.scatter(HILL, 1, 0.15, (0.25, 0.35, 0.75, 0.65))
    land.scatter(HILL, 3, 0.14, ANYWHERE)
    land.scatter(HEATH, 2, 0.09, ANYWHERE)
    land.scatter(WOOD, 2, 0.08, ANYWHERE)
    land.clear(road)


def _pass(land: Land) -> None:
    road, ridge = _highway(land), _crossways(land, 0.04)
    gap = _meeting(road, ridge)
    mouth, bulk = land.gauge.lane * 0.6, min(land.size * 0.1, land.height * 0.13)
    for at in ridge[::2]:
        if (room := dist(at, gap) - mouth) > 0:
            # The mountains come to a point at the pass, and throw out spurs away from it.
            radius = min(room, bulk * land.between(0.7, 1.3))
            spur = at[0], at[1] + min(room / 3, bulk) * land.between(-1.2, 1.2)
            land.patch(Terrain.ROUGH, spur, radius * 1.9)
            land.patch(Terrain.HILL, spur, radius * 1.6)
            land.patch(Terrain.CRAG, spur, radius, LOWLAND | {Terrain.HILL})
    land.paint(Terrain.CRAG, land.line(ridge, bulk), LOWLAND | {Terrain.HILL})
    land.clear(road, 1.1)
    land.name(Terrain.ROAD, gap, land.dice.pick(("Pass", "Gap", "Gate")))
    land.name(Terrain.CRAG, ridge[5])
    land.name(Terrain.CRAG, ridge[-6])
    land.scatter(WOOD, 2, 0.09, NORTH)
    land.scatter(WOOD, 2, 0.09, SOUTH)


def _town(land: Land) -> None:
    road, street = _highway(land, 0.03), _crossways(land, 0.03)
    land.road(street)
    market, lane = _meeting(road, street), land.gauge.lane
    land.paint(Terrain.ROAD, land.disc(market, lane * 0.42))
    land.name(Terrain.ROAD, market, "Market")
    kept_open: set[Square] = land.line(road, lane * 0.8) | land.line(street, lane * 0.3)
    reach = land.size * 0.48, min(land.size * 0.25, land.height * 0.3)
    town.build(land, market, reach, kept_open)
    land.reserve(street, reach[1])
    one, other = land.dice.pick([(NORTH, SOUTH), (SOUTH, NORTH)])
    land.scatter(HILL, 1, 0.13, one)
    land.scatter(WOOD, 2, 0.1, other)
    land.scatter(POND, 1, 0.07, one)
    land.scatter(HEATH, 1, 0.06, other)
    land.clear(road, 0.8)


THEMES: dict[str, Callable[[Land], None]] = {
    "plains": _plains,
    "river crossing": _river_crossing,
    "forest": _forest,
    "hills": _hills,
    "pass": _pass,
    "town": _town,
}


def generate(theme: str, width: int, height: int, dice: Dice, grid: Grid) -> Battlefield:
    land = Land(width, height, dice, grid)
    THEMES[names.find(theme, THEMES, "theme")](land)
    return land.finish()
