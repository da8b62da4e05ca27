"""Putting units on the field, where the GM says or in their side's line."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.core import hexes
from bot.core.errors import Refusal
from bot.core.forces import Status
from bot.core.grid import Facing, Square
from bot.core.procedures import Request
from bot.core.ruleset import Aftermath, Fate, Recruit
from bot.core.soldier import Leader, Soldier
from bot.rules.hex.board import Board, cost
from bot.rules.hex.kinds import derive, die_for
from bot.rules.hex.qualities import Quality
from bot.rules.hex.units import HexForces, HexSide, HexUnit, Profile

FRONT_LINE = 4
"""How far short of the middle of the field a side's first rank stands."""

HexRequest = Request[HexForces, HexUnit]


def _line(forces: HexForces, side: str) -> Iterator[Square]:
    """Give a side's hexes: its line from the middle out, the ranks behind, then those ahead."""
    (east, south), field = forces.edge(side).step, forces.field
    length, depth = (field.height, field.width) if east else (field.width, field.height)
    first = depth // 2 - FRONT_LINE
    for rank in (*range(first, -1, -1), *range(first + 1, depth // 2 - 1)):
        inward = rank if east + south < 0 else depth - 1 - rank
        for file in sorted(range(length), key=lambda file: abs(file - length // 2)):
            yield Square(inward, file) if east else Square(file, inward)


def check_room(board: Board, unit: HexUnit, at: Square) -> None:
    if not cost(board.forces.field, at, unit.has(Quality.AERIAL)):
        raise Refusal(
            f"{unit} cannot stand at {at}. Only Aerial units cross water and crags, or buildings."
        )
    if not board.fits(unit, at):
        raise Refusal(f"{board.held[at]} already stand at {at}. A hex holds one unit.")


def draw_up(board: Board, placements: Sequence[tuple[HexUnit, Square | None]]) -> None:
    """Put units on the board. Those with a hex go first, so that the line leaves it free."""
    forces = board.forces
    lines = {side.name: _line(forces, side.name) for side in forces.sides}
    for unit, wanted in sorted(placements, key=lambda each: each[1] is None):
        at = wanted or next((at for at in lines[unit.side] if board.fits(unit, at)), None)
        if at is None:
            raise Refusal(
                f"There is no room for {unit} in {unit.side}'s half of the field. "
                "Give it a hex, or remove a unit."
            )
        check_room(board, unit, at)
        unit.at = at
        board.put(unit)


def _refuse_facing(facing: Facing | None) -> None:
    if facing:
        raise Refusal("Units on hexes have no facing. Leave that option out.")


def enlist(forces: HexForces, recruits: Sequence[Recruit]) -> list[HexUnit]:
    for recruit in recruits:
        _refuse_facing(recruit.facing)
    placements = [(derive(recruit), recruit.at) for recruit in recruits]
    draw_up(Board(forces), placements)
    units = [unit for unit, _ in placements]
    forces.units += units
    return units


def recruit_of(unit: HexUnit) -> Recruit:
    leader = Leader(name=unit.leader, level=min(40, unit.leader_hd)) if unit.leader else None
    soldier = Soldier(name=unit.troop, hit_dice=1)
    return Recruit(soldier, unit.name, unit.side, unit.count, unit.at, None, leader)


def stand(unit: HexUnit, at: Square, facing: Facing | None) -> None:
    unit.at = at


def place(forces: HexForces, unit: HexUnit, at: Square | None, facing: Facing | None) -> None:
    _refuse_facing(facing)
    if not unit.present:
        raise Refusal(f"{unit} are off the field. Edit their status to fighting first.")
    board = Board(forces)
    board.lift(unit)
    draw_up(board, [(unit, at)])


def arrive(forces: HexForces, unit: HexUnit) -> None:
    """Bring on a reinforcement at the free hex nearest to where it was placed."""
    board, field = Board(forces), forces.field
    spots = (Square(x, y) for x in range(field.width) for y in range(field.height))
    room = [at for at in spots if board.fits(unit, at)]
    if not room:
        raise Refusal(f"There is no room on the field for {unit}.")
    unit.at, unit.status = min(room, key=partial(hexes.distance, unit.at)), Status.FIGHTING


def audit(forces: HexForces) -> None:
    field, taken = forces.field, set()
    for unit in forces.units:
        faults = {
            "a status that does not match their strength": (unit.status is Status.DESTROYED)
            != (unit.strength == 0),
            "a status that does not match their panic": (unit.status is Status.ROUTING)
            != (unit.panicked > 0),
            "a place off the map": not field.holds(unit.at)
            or not all(field.holds((int(x), int(y))) for x, y in unit.marks.path),
            "a hex that another unit holds": unit.present and unit.at in taken,
        }
        for fault in filter(faults.get, faults):
            raise Refusal(f"That battle file cannot be used: {unit} have {fault}.")
        taken.update([unit.at] * unit.present)
    spots = [*map(Square.parse, [*forces.corpses, *forces.wreckage])]
    if not all(map(field.holds, spots + [trap.at for side in forces.sides for trap in side.traps])):
        raise Refusal("That battle file cannot be used: traps or remains lie off the map.")


def aftermath(view: HexForces) -> Aftermath:
    return [Fate(u.name, u.side, u.status, u.count, u.share_of(u.count)) for u in view.units]


def fresh(unit: HexUnit, name: str, pool: int) -> HexUnit:
    """Make a rested unit of the same troops, with an unnamed leader."""
    kept = unit.model_dump(include={*Profile.model_fields, "side", "troop", "alignment"})
    count = -(-unit.count * pool // unit.max_strength)
    kept["damage"] = die_for(unit, count)
    return HexUnit(name=name, count=count, strength=pool, max_strength=pool, **kept)


def regroup(request: HexRequest) -> HexForces:
    """What is left of each pool is the full pool next time. Living leaders stay on."""
    old = request.forces
    sides = [HexSide(name=side.name, temper=side.temper) for side in old.sides]
    forces = HexForces(field=old.field, sides=sides, parries=old.parries)
    for unit in old.units:
        if unit.strength and not unit.headless:
            veteran = fresh(unit, unit.name, unit.strength)
            if unit.led:
                veteran.leader, veteran.leader_hd = unit.leader, unit.leader_hd
                veteran.leader_dice = min(unit.leader_dice, unit.strength)
            forces.reveal(veteran)
            forces.units.append(veteran)
    draw_up(Board(forces.model_copy(update={"units": []})), [(u, None) for u in forces.units])
    return forces
