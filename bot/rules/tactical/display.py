"""A battle as a scene for the map, and a unit as a sheet."""

from collections.abc import Iterator
from math import dist

from bot.core.forces import Status
from bot.core.grid import Point
from bot.core.scene import Arrow, MapScene, Stroke, Tag, Token
from bot.rules.tactical import leaders
from bot.rules.tactical.board import Board
from bot.rules.tactical.units import FEET_PER_SQUARE, Arm, TacticalForces, TacticalUnit

SHORTEST_STROKE = 2.5
"""A path is drawn through points at least this far apart, which hides the shuffles of a march."""


def _tags(unit: TacticalUnit) -> tuple[Tag, ...]:
    if not unit.present:
        return (Tag(unit.status.value, alarm=True),)
    tags = (
        (unit.routing, Tag("trapped" if unit.trapped else "routing", alarm=True)),
        (unit.flanked_by, Tag("flanked", alarm=True)),
        (unit.hidden, Tag("hidden")),
        (unit.open_order and not unit.routing, Tag("open order")),
        *((True, Tag(boon.value)) for boon in unit.boons),
    )
    return tuple(tag for applies, tag in tags if applies)


def _smoothed(path: list[Point]) -> tuple[Point, ...]:
    points = path[:1]
    for point in path[1:-1]:
        if min(dist(point, points[-1]), dist(point, path[-1])) >= SHORTEST_STROKE:
            points.append(point)
    return (*points, path[-1])


def _arrows(unit: TacticalUnit, side: int, cards: dict[int | None, Point]) -> Iterator[Arrow]:
    marks = unit.marks
    if marks.path and dist(marks.path[0], marks.path[-1]) >= 1:
        stroke = Stroke.ROUT if unit.routing else Stroke.CHARGE if marks.charged else Stroke.MOVE
        yield Arrow(stroke, side, _smoothed(marks.path))
    if marks.shot_at is not None and marks.shot_at in cards:
        yield Arrow(Stroke.VOLLEY, side, (unit.card.centre, cards[marks.shot_at]))


def scene(view: TacticalForces) -> MapScene:
    sides = tuple(side.name for side in view.sides)
    present = [unit for unit in view.units if unit.present]
    cards = {unit.number: unit.card.centre for unit in present}
    tokens = (
        Token(
            number=unit.number,
            name=unit.name,
            side=sides.index(unit.side),
            icon=unit.icon,
            strength=unit.strength,
            max_strength=unit.max_strength,
            pose=unit.card.pose if unit.present else None,
            tags=_tags(unit),
            leader=unit.leader is not None,
            routing=unit.routing,
            loss=unit.marks.loss,
        )
        for unit in view.units
    )
    arrows = (each for unit in present for each in _arrows(unit, sides.index(unit.side), cards))
    return MapScene(view.field, sides, tuple(tokens), tuple(arrows))


def _weapon(arm: Arm) -> str:
    threat = "20" if arm.threat == 20 else f"{arm.threat}-20"
    parts = [
        f"{arm.name} {'/'.join(f'{bonus:+}' for bonus in arm.attack)}",
        f"damage {arm.damage:+}",
        f"critical {threat}/×{arm.critical}",
    ]
    if arm.range:
        parts += [f"range {arm.range * FEET_PER_SQUARE} ft", f"{arm.ammunition} shots left"]
    return ", ".join([*parts, *arm.traits])


def _leader(board: Board, unit: TacticalUnit) -> str:
    if not (leader := unit.leader):
        return ""
    rank = "general" if leader is leaders.general(board, unit.side) else "commander"
    return f"{leader.name}, {rank}, Leadership Rating {leaders.rating(leader):+}"


def _nerve(board: Board, unit: TacticalUnit) -> str:
    chance = leaders.morale_check(board, unit).chance
    morale = "fearless" if unit.fearless else f"passes {chance:.0%} of morale checks"
    return f"{'a mob' if unit.mob else f'{unit.discipline:+}'}, {morale}"


def sheet(view: TacticalForces, unit: TacticalUnit) -> dict[str, str]:
    board, card = Board(view), unit.card
    place = f"{card.at}, facing {card.facing}, {card.width} squares wide and {card.depth} deep"
    lines = {
        "Troops": f"{unit.count} of {unit.full_count} {unit.troop}, {unit.hit_dice} HD",
        "Strength": f"{unit.strength}/{unit.max_strength}, power {unit.power}, mass {unit.mass}",
        "Status": ", ".join(tag.text for tag in _tags(unit)) or Status.FIGHTING.value,
        "Position": place if unit.present else "",
        "Speed": f"{unit.speed} squares{', mounted' if unit.mounted else ''}",
        "Defense": f"AC {unit.ac}, CMB {unit.cmb:+}, CMD {unit.cmd}",
        "Saves": f"Fort {unit.fortitude:+}, Ref {unit.reflex:+}, Will {unit.will:+}",
        "Melee": "; ".join(_weapon(arm) for arm in unit.arms if not arm.range),
        "Ranged": "; ".join(_weapon(arm) for arm in unit.arms if arm.range),
        "Discipline": _nerve(board, unit),
        "Feats": ", ".join(unit.feats),
        "Leader": _leader(board, unit),
    }
    return {label: text for label, text in lines.items() if text}
