"""Walls and engines as the map and a unit's sheet show them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import floor

from bot.core import names
from bot.core.cards import cell
from bot.core.grid import Point, Square
from bot.core.scene import Attack, Reach, Tag
from bot.core.scene.works import Ladders, Masonry, Ramp, Works
from bot.core.scene.works import Machine as Piece
from bot.rules.fortifications.walls import DEPTH, RAMP_WIDTH
from bot.rules.squares.reach import field_of_fire
from bot.rules.squares.sizes import FEET_PER_SQUARE
from bot.rules.tactical.assault import artillery, cover, levels, walls
from bot.rules.tactical.assault.artillery import MOST_INCREMENTS, Mark
from bot.rules.tactical.assault.breaching import spot
from bot.rules.tactical.assault.machines import LOADED, Machine
from bot.rules.tactical.assault.walls import Rampart, Section
from bot.rules.tactical.board import Board
from bot.rules.tactical.units import TacticalForces, TacticalUnit

BADGE = 2.6
"""The squares between the engines that are drawn on one card."""
SMALL_CARD = 4


def _ramps(wall: Rampart) -> Iterator[Ramp]:
    for each in wall.embankments:
        last = min(each.section + RAMP_WIDTH, len(wall.hp)) - 1
        corners = wall.square(each.section, DEPTH), wall.square(last, 2 * DEPTH - 1)
        xs, ys = zip(*corners, strict=True)
        box = min(xs), min(ys), max(xs), max(ys)
        if each.height:
            yield Ramp(box, wall.facing, min(1, each.height / wall.height))


def _offset(unit: TacticalUnit, ahead: float, right: float = 0) -> Point:
    (x, y), (east, south) = unit.card.centre, unit.card.facing.step
    length = (east**2 + south**2) ** 0.5
    return x + (east * ahead - south * right) / length, y + (south * ahead + east * right) / length


def _piece(engines: Sequence[Machine], at: Point, side: int | None) -> Piece:
    share = sum(each.hp / each.design.hp for each in engines) / len(engines)
    jammed = all(each.disabled for each in engines)
    return Piece(engines[0].kind.value, at, share, len(engines), side, jammed)


def _by_kind(engines: Iterable[Machine]) -> list[list[Machine]]:
    kinds: dict[str, list[Machine]] = {}
    for each in engines:
        kinds.setdefault(each.kind, []).append(each)
    return list(kinds.values())


def _clutter(board: Board, unit: TacticalUnit, at: Point) -> int:
    """Count the squares under a badge that are another card's, or off the field."""
    near = {(floor(at[0] + x), floor(at[1] + y)) for x, y in product((-1, 0, 1), repeat=2)}
    holds = board.forces.field.holds
    return sum(not holds(each) or bool(board.others(unit, [cell(*each)])) for each in near)


def _crewed(board: Board, unit: TacticalUnit) -> Iterator[Piece]:
    """Draw a unit's engines at the ends of its card or else behind it, wherever they hide least."""
    if not (kinds := _by_kind(unit.engines)):
        return
    out = BADGE / (5 if unit.card.width > SMALL_CARD else 2)
    end, rear = unit.card.width / 2 + out, -unit.card.depth / 2 - BADGE / 2
    row = (_offset(unit, rear, BADGE * ((by + 1) // 2) * (-1) ** by) for by in range(len(kinds)))
    places = [_offset(unit, 0, end), _offset(unit, 0, -end), *row]
    places.sort(key=lambda at: _clutter(board, unit, at))
    side = [each.name for each in board.forces.sides].index(unit.side)
    yield from (_piece(alike, at, side) for alike, at in zip(kinds, places, strict=False))


def _parked(view: TacticalForces) -> dict[Square, list[Machine]]:
    squares = dict.fromkeys(each.at for each in view.parked)
    return {at: [each for each in view.parked if each.at == at] for at in squares if at}


def _left(view: TacticalForces) -> Iterator[Piece]:
    for at, engines in _parked(view).items():
        for place, alike in enumerate(kinds := _by_kind(engines)):
            across = BADGE * (place - (len(kinds) - 1) / 2)
            yield _piece(alike, (at.x + 0.5 + across, at.y + 0.5), None)


def _counted(engines: Iterable[Machine]) -> str:
    kinds = _by_kind(engines)
    return names.listing(f"{e[0].kind}{f' ×{len(e)}' * (len(e) > 1)}" for e in kinds)


def state(section: Section) -> str:
    if not section.hp:
        return f"{section} is open"
    return f"{section} has {section.hp} of {section.full_hp} hp"


def _words(view: TacticalForces) -> str:
    said = []
    for wall in view.walls:
        worn = [each for each in walls.sections(wall) if each.gate or each.hp < each.full_hp]
        said.append(f"{view.sides[wall.holder].name} holds {wall}, {wall.height} ft high")
        said += [names.listing(map(state, worn), most=6)] if worn else []
    crews = [unit for unit in view.units if unit.engines and unit.present]
    said += [f"with {unit}: {_counted(unit.engines)}" for unit in crews[:6]]
    said += [f"left at {at}: {_counted(each)}" for at, each in _parked(view).items()][:6]
    return " ".join(f"{each[0].upper()}{each[1:]}." for each in said)


def works(view: TacticalForces) -> Works:
    board = Board(view)
    present = [unit for unit in view.units if unit.present]
    return Works(
        tuple(
            Masonry(each.box, wall.facing, each.hp / each.full_hp, each.wooden, each.gate)
            for wall in view.walls
            for each in walls.sections(wall)
        ),
        tuple(ramp for wall in view.walls for ramp in _ramps(wall)),
        tuple(
            Ladders(_offset(unit, unit.card.depth / 2), unit.card.width, unit.card.facing)
            for unit in present
            if cover.on_ladders(board, unit)
        ),
        (
            *_left(view),
            *(piece for unit in present for piece in _crewed(board, unit)),
        ),
        _words(view),
    )


def tags(view: TacticalForces, unit: TacticalUnit) -> list[Tag]:
    thing = unit.pressing and walls.section_at(view.walls, unit.pressing)
    said = (
        (unit.storming, "storming"),
        (thing, "battering" if thing and thing.hp else "in the gap"),
        (unit.tinkering, "sabotage"),
    )
    return [Tag(text) for applies, text in said if applies]


def with_artillery(board: Board, unit: TacticalUnit, found: Reach) -> Reach:
    """Add the squares that a unit's engines can shoot at, and the enemies who stand there."""
    engines = {each.kind: each for each in unit.artillery}.values()
    increment = max(each.shot.increment for each in engines) // FEET_PER_SQUARE

    def hits(target: TacticalUnit) -> bool:
        mark = Mark(target.card.at, target)
        return not all(artillery.obstacle(board, unit, each, mark) for each in engines)

    far = field_of_fire(board, unit, increment * MOST_INCREMENTS, hits)
    near = frozenset(at for at in far if unit.card.within(increment, spot(at)))
    foes = (each for each in board.forces.units if each.present and each.side != unit.side)
    exposed = {foe.number for foe in foes if foe.number and hits(foe)}
    return replace(found, range=far, short_range=near, targets=found.targets | exposed)


def on_card(unit: TacticalUnit) -> list[Attack]:
    """Give a line for each kind of artillery that a unit works."""
    return [
        Attack(
            _counted(alike),
            f"damage {shot.against_units} · {shot.increment} ft"
            + f", least {shot.minimum}" * bool(shot.minimum),
            ranged=True,
        )
        for alike in _by_kind(unit.artillery)
        if (shot := alike[0].design.shot)
    ]


def describe(engine: Machine) -> str:
    notes = [f"{engine}", f"{engine.hp}/{engine.design.hp} hp", f"AC {engine.ac}"]
    if engine.disabled:
        notes.append("disabled")
    elif engine.design.shot:
        notes.append("loaded" if engine.loading == LOADED else "being loaded")
        if engine.aim and engine.lobs:
            laid = (
                "ranged in on"
                if engine.ranged_in
                else "turning to"
                if engine.aiming
                else "aimed at"
            )
            notes.append(f"{laid} {engine.aim}")
    return ", ".join(notes)


def sheet(view: TacticalForces, unit: TacticalUnit) -> dict[str, str]:
    wall = levels.perch(view.walls, unit) if unit.present else None
    bonus = wall.height // cover.FEET_PER_POWER if wall else 0
    return {
        "Engines": "; ".join(map(describe, unit.engines)),
        "Wall": f"{wall.height} ft up: partial cover, +{bonus} power on ladders" if wall else "",
    }
