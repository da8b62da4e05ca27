"""An assault that starts from a siege as it stands, and what it leaves of the wall and engines."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from bot.core.battlefield import SIDE_LIMIT, Battlefield, Terrain
from bot.core.errors import Refusal
from bot.core.grid import Square
from bot.core.model import refusing
from bot.core.ruleset import Recruit
from bot.rules.battle.opening import audit_sides
from bot.rules.battle.state import Battle
from bot.rules.battle.units import enlist
from bot.rules.fortifications.engines import Engine
from bot.rules.fortifications.walls import GATE_WIDTH, Embankment, Front
from bot.rules.squares.deployment import FRONT_LINE
from bot.rules.tactical import Tactical, TacticalForces
from bot.rules.tactical.assault import building, levels, walls
from bot.rules.tactical.assault.machines import CREW, MOST_ENGINES, MOST_PARKED, Machine
from bot.rules.tactical.board import Board
from bot.rules.tactical.units import TacticalUnit

OPEN_WIDTH, LEAST_ROOM = 44, 10
CARD_FILES, CARD_RANKS = 7, 4
"""The ground that one card takes in a line, with the lanes around it."""
BATTERY = 3
"""The engines that one crew serves, unless that would make too many crews."""
MOST_BATTERIES = 6
SMALLEST_CREW = 6
"""Fewer would be a miniature, which one volley wipes out."""


@dataclass(frozen=True, slots=True)
class Stormed:
    taken: bool
    front: Front | None
    engines: dict[str, list[Engine]]
    """By side. Those that were left on the field go to the attacker, unless it was beaten."""


def tactical(battle: Battle) -> TacticalForces:
    if not isinstance(battle.forces, TacticalForces):
        raise Refusal("Walls and siege engines need the tactical rules, which this battle lacks.")
    return battle.forces


def _gate_file(front: Front) -> int:
    return len(front.sections) // 2


def lay_out(name: str, attacker: str, defender: str, front: Front | None, cards: int = 8) -> Battle:
    """Lay out a field with the wall across it, and room for so many cards on each side."""
    gated = front is not None and front.gate is not None
    width = max(len(front.sections) + GATE_WIDTH * gated, 8) if front else OPEN_WIDTH
    ranks = ceil(cards / max(1, width // CARD_FILES)) + 1
    half = min(SIDE_LIMIT // 2, FRONT_LINE + max(LEAST_ROOM, ranks * CARD_RANKS))
    middle = _gate_file(front) if front else width // 2
    row = Terrain.OPEN * middle + Terrain.ROAD * GATE_WIDTH + Terrain.OPEN * width
    with refusing("The assault cannot start"):
        forces = Tactical().muster(
            [attacker, defender], Battlefield(rows=(row[:width],) * 2 * half)
        )
        battle = Battle(name=name, forces=forces)
    audit_sides(battle)
    if front:
        _raise_wall(tactical(battle), front, half - FRONT_LINE + 4)
    return battle


def _raise_wall(forces: TacticalForces, front: Front, row: int) -> None:
    ends = Square(0, row), Square(forces.field.width - 1, row)
    wall = building.build(forces, front.kind, forces.sides[1].name, ends)
    hp, gate = list(front.sections), _gate_file(front)
    if front.gate is not None:
        wall.gates, hp[gate:gate] = [gate], [front.gate] * GATE_WIDTH
    wall.hp[: len(hp)] = hp
    for each in front.embankments:
        past_gate = GATE_WIDTH * (bool(wall.gates) and each.section >= gate)
        wall.embankments.append(Embankment(section=each.section + past_gate, height=each.height))


def crew(battle: Battle, side: str, engines: Sequence[Engine], at: Square | None) -> TacticalUnit:
    """Raise a crew for artillery of one kind. With no square, it stands well behind its line."""
    forces, kind = tactical(battle), engines[0].kind
    hands = max(engines[0].design.crew * len(engines), SMALLEST_CREW)
    name = f"{kind.title()} Crew"
    [unit] = enlist(battle, Recruit(CREW, name, side, hands, at))
    assert isinstance(unit, TacticalUnit)
    for engine in engines:
        building.fit(unit, engine)
    shot = engines[0].design.shot
    if not at and shot and shot.minimum:
        _draw_back(forces, unit)
    return unit


def _draw_back(forces: TacticalForces, unit: TacticalUnit) -> None:
    """Put those who lob at their own edge, where their least range troubles them least."""
    board, edge = Board(forces), forces.edge(unit.side)
    squares = max(0, board.ground.to_edge(unit.card, edge) - 1)
    back = unit.card.shifted(*(squares * each for each in edge.step))
    east, south = edge.turned(2).step
    shifts = sorted(range(-SIDE_LIMIT // CARD_FILES, SIDE_LIMIT // CARD_FILES), key=abs)
    places = (back.shifted(east * by * CARD_FILES, south * by * CARD_FILES) for by in shifts)
    free = (
        p for p in places if board.ground.cost(p) and not board.others(unit, [*p.cells, *p.ring])
    )
    unit.card = next(free, unit.card)


def equip(battle: Battle, side: str, engines: Sequence[Engine]) -> None:
    """Hand out engines to an army that is on the field. Artillery comes with its own crews."""
    forces, sound = tactical(battle), [each for each in engines if each.hp]
    army = [unit for unit in forces.units if unit.side == side and unit.present]
    bearers = sorted(army, key=lambda unit: (unit.archer, unit.mob, -unit.power))
    for engine in (each for each in sound if not each.design.shot):
        able = (u for u in bearers if not building.unfit_crew(u, engine))
        grounded = [unit for unit in able if not levels.perch(forces.walls, unit)]
        # A shed goes with a ram, and anything else to a unit that has nothing yet.
        bearer = min(grounded, key=lambda unit: _burden(unit, engine), default=None)
        if bearer and _burden(bearer, engine) <= 0:
            building.fit(bearer, engine)
        elif len(forces.parked) < MOST_PARKED:
            at = army[len(forces.parked) % len(army)].card.at if army else Square(0, 0)
            forces.parked.append(Machine.of(engine).model_copy(update={"at": at}))
    artillery = [each for each in sound if each.design.shot]
    size = min(MOST_ENGINES, max(BATTERY, ceil(len(artillery) / MOST_BATTERIES)))
    for kind in dict.fromkeys(each.kind for each in artillery):
        alike = [each for each in artillery if each.kind is kind]
        for start in range(0, len(alike), size):
            crew(battle, side, alike[start : start + size], None)


def _burden(unit: TacticalUnit, engine: Engine) -> int:
    carried = [*unit.engines, engine]
    paired = len({each.kind for each in carried if each.speed is None}) == len(carried) == 2
    return -1 if paired else len(unit.engines)


def outcome(battle: Battle) -> Stormed:
    forces, (attacker, defender, *_) = tactical(battle), battle.sides()
    taken = battle.winner == attacker
    engines = {
        side: [each.engine for unit in forces.units if unit.side == side for each in unit.engines]
        for side in battle.sides()
    }
    beaten = battle.winner == defender
    engines[defender if beaten else attacker] += [each.engine for each in forces.parked]
    return Stormed(taken, _front(forces.walls[0]) if forces.walls else None, engines)


def _front(wall: walls.Rampart) -> Front:
    """Read the wall back, within what its kind allows, whatever the GM has made of it."""
    whole, gate = Front.whole(wall.kind), next(iter(wall.gates), None)
    files = [f for f in range(len(wall.hp)) if gate is None or not 0 <= f - gate < GATE_WIDTH]
    ramps = (each for each in wall.embankments if each.section in files)
    return whole.model_copy(
        update={
            "sections": [min(wall.hp[file], whole.wall.hp) for file in files],
            "gate": None if gate is None else min(wall.hp[gate], whole.wall.gate_hp),
            "embankments": [
                Embankment(section=files.index(each.section), height=each.height) for each in ramps
            ],
        }
    )
