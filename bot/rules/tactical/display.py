"""A battle as a scene for the map, and a unit as a sheet."""

from collections.abc import Iterator
from dataclasses import replace
from math import dist

from bot.core import names
from bot.core.cards import cell
from bot.core.forces import Status
from bot.core.grid import Point
from bot.core.scene import Arrow, MapScene, Patch, Stroke, Stuff, Tag, Token
from bot.core.soldier import weapons_of
from bot.rules.tactical import leaders, spells
from bot.rules.tactical.arms import FEET_PER_SQUARE, Arm, arm_of
from bot.rules.tactical.board import Board
from bot.rules.tactical.conditions import Condition
from bot.rules.tactical.formations import Formation, Stance
from bot.rules.tactical.units import TacticalForces, TacticalUnit

SHORTEST_STROKE = 2.5
"""A path is drawn through points at least this far apart, which hides the shuffles of a march."""


def _harmful(condition: Condition) -> bool:
    hindered = condition.rooted or condition.helpless or condition.damage > 0
    return hindered or min(condition.attack, condition.ac, condition.saves) < 0


def _staked(view: TacticalForces, unit: TacticalUnit) -> list[str]:
    """Name the squares with its side's stakes that a unit's front touches."""
    ours = [square for row in view.stakes if row.side == unit.side for square in row.squares]
    front = unit.card.front if ours else []
    return [str(square) for square in ours if cell(*square) in front]


def _tags(view: TacticalForces, unit: TacticalUnit) -> tuple[Tag, ...]:
    if not unit.present:
        return (Tag(unit.status.value, alarm=True),)
    tags = (
        (unit.routing, Tag("trapped" if unit.trapped else "routing", alarm=True)),
        (unit.flanked_by, Tag("flanked", alarm=True)),
        (unit.tangled, Tag("tangled", alarm=True)),
        *((True, Tag(each.name, alarm=_harmful(each))) for each in unit.conditions),
        (unit.hidden, Tag("hidden" if unit.lurking else "unseen")),
        (unit.formation is not Formation.CLOSE and not unit.routing, Tag(unit.formation.value)),
        (unit.breach, Tag("driven in")),
        (unit.stance, Tag("braced" if unit.stance is Stance.SET else "ready")),
        (unit.digging, Tag("digging")),
        (_staked(view, unit), Tag("stakes")),
        (unit.flying, Tag("flying")),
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


def _stakes(view: TacticalForces) -> Iterator[Patch]:
    """Give a patch for each straight row of stakes, or for each square of one that is aslant."""
    for row in view.stakes:
        squares = list(filter(view.field.holds, row.squares))
        straight = any(len(set(axis)) == 1 for axis in zip(*squares, strict=True))
        for run in [squares] if straight else [[square] for square in squares]:
            yield Patch("stakes", Stuff.STONE, (*min(run), *max(run)))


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
            tags=_tags(view, unit),
            leader=unit.leader is not None,
            routing=unit.routing,
            loss=unit.marks.loss,
        )
        for unit in view.units
    )
    arrows = (each for unit in present for each in _arrows(unit, sides.index(unit.side), cards))
    drawn = spells.with_areas(view, MapScene(view.field, sides, tuple(tokens), tuple(arrows)))
    return replace(drawn, areas=(*_stakes(view), *drawn.areas)) if view.stakes else drawn


def _weapon(arm: Arm) -> str:
    threat = "20" if arm.threat == 20 else f"{arm.threat}-20"
    parts = [
        f"{arm.name} {'/'.join(f'{bonus:+}' for bonus in arm.attack)}",
        f"damage {arm.damage:+}",
        f"critical {threat}/×{arm.critical}",
    ]
    if arm.range:
        parts += [f"range {arm.range * FEET_PER_SQUARE} ft", f"{arm.ammunition} shots left"]
    if arm.follows:
        parts.append(f"follows {arm.follows}")
    if arm.poison:
        save = f", Fortitude DC {arm.poison_dc}" if arm.poison_dc else ""
        parts.append(f"poison ({arm.poison} for {arm.poison_rounds} rounds{save})")
    return ", ".join([*parts, *arm.traits, *arm.kinds])


def _leader(board: Board, unit: TacticalUnit) -> str:
    if not (leader := unit.leader):
        return f"acts with {unit.commander}" if unit.commander else ""
    rank = "general" if leader is leaders.general(board, unit.side) else "commander"
    text = f"{leader.name}, {rank}, Leadership Rating {leaders.rating(leader):+}"
    if unit.alone:
        return text
    arms = "; ".join(_weapon(arm_of(weapon)) for weapon in weapons_of(leader))
    return f"{text}, strength {max(1, leader.level - unit.leader_wounds)}/{leader.level}; {arms}"


def _abilities(unit: TacticalUnit) -> str:
    effort = unit.power_attack
    abilities = (
        (unit.damage_reduction, f"damage reduction {unit.damage_reduction}/{unit.bypass or '-'}"),
        (unit.regeneration, f"regeneration {unit.regeneration}"),
        (unit.sneak_attack, f"sneak attack {unit.sneak_attack:+}"),
        (effort, f"Power Attack {effort.attack:+}/{effort.damage:+}" if effort else ""),
        (unit.immunities, f"immune to {names.listing(unit.immunities)}"),
        (unit.vulnerabilities, f"vulnerable to {names.listing(unit.vulnerabilities)}"),
        (unit.ferocious, "ferocious"),
        (unit.single_action, "one action a round"),
        (unit.aquatic, "aquatic"),
        (unit.shield != "none", f"{unit.shield} shields"),
        (unit.stakes, "carries stakes"),
    )
    return "; ".join(text for applies, text in abilities if applies)


def _condition(condition: Condition) -> str:
    effects = (
        (condition.attack, f"attack {condition.attack:+}"),
        (condition.ac, f"AC {condition.ac:+}"),
        (condition.saves, f"saves {condition.saves:+}"),
        (condition.rooted, "cannot move"),
        (condition.helpless, "cannot act"),
        (condition.damage, f"{condition.damage} damage a round"),
        (condition.rounds, f"{condition.rounds} more round{'s' * (condition.rounds != 1)}"),
    )
    return ", ".join([condition.name, *(text for applies, text in effects if applies)])


def _speed(unit: TacticalUnit) -> str:
    notes = (
        (unit.pace != unit.speed, f"{unit.pace} at present"),
        (unit.mounted, "in chariots" if unit.chariot else "mounted"),
        (unit.flying, "flying"),
    )
    return ", ".join([f"{unit.speed} squares", *(text for applies, text in notes if applies)])


def _nerve(board: Board, unit: TacticalUnit) -> str:
    chance = leaders.morale_check(board, unit).chance
    morale = "fearless" if unit.dauntless else f"passes {chance:.0%} of morale checks"
    return f"{'a mob' if unit.mob else f'{unit.discipline:+}'}, {morale}"


def sheet(view: TacticalForces, unit: TacticalUnit) -> dict[str, str]:
    board, card = Board(view), unit.card
    place = f"{card.at}, facing {card.facing}, {card.width} squares wide and {card.depth} deep"
    lines = {
        "Troops": f"{unit.count} of {unit.full_count} {unit.troop}, {unit.hit_dice} HD",
        "Strength": f"{unit.strength}/{unit.max_strength}, power {unit.power}, mass {unit.mass}",
        "Status": ", ".join(tag.text for tag in _tags(view, unit)) or Status.FIGHTING.value,
        "Position": place if unit.present else "",
        "Speed": _speed(unit),
        "Defense": f"AC {unit.ac}, CMB {unit.cmb:+}, CMD {unit.cmd}",
        "Saves": f"Fort {unit.fortitude:+}, Ref {unit.reflex:+}, Will {unit.will:+}",
        "Melee": "; ".join(_weapon(arm) for arm in unit.arms if not arm.range),
        "Ranged": "; ".join(_weapon(arm) for arm in unit.arms if arm.range),
        "Discipline": _nerve(board, unit),
        "Feats": ", ".join(unit.feats),
        "Abilities": _abilities(unit),
        "Spells": spells.describe(unit),
        "Conditions": "; ".join(map(_condition, unit.conditions)),
        "Stakes": ", ".join(_staked(view, unit)) if unit.present else "",
        "Leader": _leader(board, unit),
    }
    return {label: text for label, text in lines.items() if text}
