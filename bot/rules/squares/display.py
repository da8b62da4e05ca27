"""Cards as tokens on the map, with arrows for what they last did."""

from collections.abc import Callable, Iterator
from math import dist
from typing import Any

from bot.core.forces import Status
from bot.core.grid import Point
from bot.core.scene import Arrow, MapScene, Patch, Ranks, Stroke, Tag, Token
from bot.rules.squares.units import CardForces, CardUnit, U

SHORTEST_STROKE = 2.5
"""A path is drawn through points at least this far apart, which hides the shuffles of a march."""


def _smoothed(path: list[Point]) -> tuple[Point, ...]:
    points = path[:1]
    for point in path[1:-1]:
        if min(dist(point, points[-1]), dist(point, path[-1])) >= SHORTEST_STROKE:
            points.append(point)
    return (*points, path[-1])


def _arrows(unit: CardUnit, side: int, cards: dict[int | None, Point]) -> Iterator[Arrow]:
    marks = unit.marks
    if marks.path and dist(marks.path[0], marks.path[-1]) >= 1:
        stroke = Stroke.ROUT if unit.routing else Stroke.CHARGE if marks.charged else Stroke.MOVE
        yield Arrow(stroke, side, _smoothed(marks.path))
    if marks.shot_at is not None and marks.shot_at in cards:
        stroke = Stroke.SPELL if marks.cast else Stroke.VOLLEY
        yield Arrow(stroke, side, (unit.card.centre, cards[marks.shot_at]))


def _just_lost(unit: CardUnit) -> bool:
    return not unit.present and bool(unit.marks.loss or unit.marks.path)


def scene(
    view: CardForces[U, Any],
    tags: Callable[[U], tuple[Tag, ...]],
    ranks: Callable[[U], Ranks] = lambda _: Ranks.CLOSE,
) -> MapScene:
    sides = tuple(side.name for side in view.sides)
    present = [unit for unit in view.units if unit.present]
    cards = {
        unit.number: unit.card.centre for unit in view.units if unit.present or _just_lost(unit)
    }
    tokens = (
        Token(
            number=unit.number,
            name=unit.name,
            side=sides.index(unit.side),
            icon=unit.icon,
            strength=unit.strength,
            max_strength=unit.max_strength,
            pose=unit.card.pose if unit.present else None,
            tags=tags(unit),
            leader=unit.leader is not None,
            routing=unit.routing or unit.status is Status.FLED,
            loss=unit.marks.loss,
            ranks=ranks(unit),
            fell=unit.card.centre if _just_lost(unit) else None,
        )
        for unit in view.units
    )
    arrows = (each for unit in present for each in _arrows(unit, sides.index(unit.side), cards))
    casts = filter(None, (unit.marks.cast for unit in view.units))
    spells = dict.fromkeys(Patch(each.name, each.stuff, each.box, instant=True) for each in casts)
    return MapScene(view.field, sides, tuple(tokens), tuple(arrows), areas=tuple(spells))
