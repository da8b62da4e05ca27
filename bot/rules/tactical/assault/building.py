"""Building walls and fitting engines, and the checks that keep both sound."""

from itertools import combinations

from bot.core import names
from bot.core.errors import Refusal
from bot.core.figures import NONE, written
from bot.core.forces import EDGES
from bot.core.grid import Facing, Square
from bot.core.model import refusing
from bot.core.report import Report, Weight
from bot.rules.fortifications.engines import Armor, Engine, Quality
from bot.rules.fortifications.walls import DEPTH, GATE_WIDTH, WALLS, Embankment, WallKind
from bot.rules.tactical.assault import walls
from bot.rules.tactical.assault.machines import LOADED, MOST_ENGINES, TO_PUSH, TO_SWING, Machine
from bot.rules.tactical.assault.walls import MOST_WALLS, Rampart, Section
from bot.rules.tactical.units import TacticalForces, TacticalUnit

ENGINE_FIGURES = ("hp", "armor", "masterwork", "enhancement", "quality", "windlass", "disabled")


def build(
    forces: TacticalForces,
    kind: WallKind,
    side: str,
    ends: tuple[Square, Square],
    facing: Facing | None = None,
) -> Rampart:
    """Raise a whole wall whose middle runs between two squares."""
    first, last = sorted(ends)
    if first.x != last.x and first.y != last.y:
        raise Refusal("A wall is straight. Give two squares of one row or column, such as A12:Z12.")
    if len(forces.walls) >= MOST_WALLS:
        raise Refusal(f"A field has at most {MOST_WALLS} walls. Remove one first.")
    across = first.y == last.y
    ways = EDGES[:2] if across else EDGES[2:]
    if facing and facing not in ways:
        raise Refusal(f"That wall faces {ways[0]} or {ways[1]}, away from those that it guards.")
    figures, away = WALLS[kind], forces.edge(side).turned(4)
    near = first.y * 2 < forces.field.height if across else first.x * 2 < forces.field.width
    inward = ways[near ^ across]
    wall = Rampart(
        kind=kind,
        holder=[each.name for each in forces.sides].index(side),
        at=Square(first.x - (not across), first.y - across),
        facing=facing or (away if away in ways else inward),
        hp=[figures.hp] * (1 + last.x - first.x + last.y - first.y),
        height=figures.height,
        hardness=figures.hardness,
    )
    forces.walls = [*forces.walls, wall]
    audit(forces)
    return wall


def section(forces: TacticalForces, at: Square) -> Section:
    if found := walls.section_at(forces.walls, at):
        return found
    standing = names.listing(map(str, forces.walls), "or") or "a wall from /wall build"
    raise Refusal(f"No wall stands at {at}. Give a square of {standing}.")


def hang_gate(forces: TacticalForces, at: Square) -> Section:
    """Put a gate in a section and the next one, or in the last two."""
    wall, file = section(forces, at)
    file = min(file, len(wall.hp) - GATE_WIDTH)
    if file < 0 or any(wall.gate_at(file + each) is not None for each in range(GATE_WIDTH)):
        raise Refusal(f"A gate needs {GATE_WIDTH} sections, and there is no room for one at {at}.")
    wall.gates = sorted([*wall.gates, file])
    gate = Section(wall, file)
    gate.set_hp(WALLS[wall.kind].gate_hp)
    return gate


def heap(forces: TacticalForces, at: Square, height: int | None) -> int:
    """Lay an embankment that starts at a section, in place of any that did. Give its height."""
    wall, file = section(forces, at)
    with refusing("An embankment cannot be that high"):
        new = Embankment(section=file, height=wall.height if height is None else height)
    others = [each for each in wall.embankments if each.section != file]
    wall.embankments = [*others, new] if new.height else others
    return new.height


def rebuild(wall: Rampart, kind: WallKind) -> None:
    """Make a wall another kind. Each section keeps its share of its hit points."""
    shares = [(each, each.hp, each.full_hp) for each in walls.sections(wall)]
    wall.kind, wall.height, wall.hardness = kind, WALLS[kind].height, WALLS[kind].hardness
    for each, hp, full in shares:
        each.set_hp(-(-hp * (WALLS[kind].gate_hp if each.gate else WALLS[kind].hp) // full))


def unfit_crew(unit: TacticalUnit, engine: Engine) -> str | None:
    if unit.mounted or unit.flying:
        return "only troops on foot work engines"
    if len(unit.engines) >= MOST_ENGINES:
        return f"a unit has at most {MOST_ENGINES} engines"
    needed = 0 if engine.design.shot else TO_SWING if engine.speed is None else TO_PUSH
    return f"they are too few for a {engine.kind}" if unit.muscle < needed else None


def fit(unit: TacticalUnit, engine: Engine) -> None:
    if not engine.hp:
        raise Refusal(f"A {engine.kind} with no hit points left is of no use.")
    if reason := unfit_crew(unit, engine):
        raise Refusal(f"{unit} cannot have the {engine.kind}: {reason}.")
    unit.engines = [*unit.engines, Machine.of(engine)]


def figures(engine: Machine) -> dict[str, str]:
    """List what the GM can edit, each with its value as it would be typed."""
    shot = {"loaded": engine.loading == LOADED, "ranged in": engine.ranged_in}
    values = {name: getattr(engine, name) for name in ENGINE_FIGURES}
    return {
        name: written(value)
        for name, value in (values | (shot if engine.design.shot else {})).items()
    }


def edited(engine: Machine, figure: str, typed: str) -> Machine:
    value: object = typed.strip().removeprefix("+")
    if choices := {"armor": [*Armor], "quality": [*Quality]}.get(figure):
        value = names.find(typed, [NONE, *choices], figure)
    change = {figure.replace(" ", "_"): None if value == NONE else value}
    if figure == "hp":
        if str(value) not in map(str, range(1, engine.design.hp + 1)):
            raise Refusal(f"A {engine.kind} has 1 to {engine.design.hp} hit points.")
        change = {"damage": engine.design.hp - int(str(value))}
    elif figure == "loaded":
        change = {"loading": LOADED * (names.find(typed, ("yes", "no"), "answer") == "yes")}
    with refusing(f"The {engine.kind} cannot have that {figure}"):
        return Machine.model_validate(dict(engine) | change)


def _overlap(a: Rampart, b: Rampart) -> bool:
    return all(a.box[axis] <= b.box[axis + 2] and b.box[axis] <= a.box[axis + 2] for axis in (0, 1))


def audit(forces: TacticalForces) -> None:
    """Refuse walls and engines that could not be where they are."""
    holds = forces.field.holds
    for wall in forces.walls:
        if not (holds(wall.box[:2]) and holds(wall.box[2:])):
            raise Refusal(f"A wall is {DEPTH} squares deep, and all of it must be on the map.")
        if wall.holder >= len(forces.sides):
            raise Refusal(f"The holder of {wall} is a side that does not exist.")
    for first, second in combinations(forces.walls, 2):
        if _overlap(first, second):
            raise Refusal(f"Walls are {DEPTH} squares deep, so {second} would overlap {first}.")
    crewed = [engine for unit in forces.units for engine in unit.engines]
    if any(not each.at or not holds(each.at) for each in forces.parked):
        raise Refusal("An engine that no unit has needs a square on the map.")
    if any(not each.hp or (each.aim and not holds(each.aim)) for each in (*crewed, *forces.parked)):
        raise Refusal("An engine needs some hit points, and can aim only at the map.")


def trim(forces: TacticalForces, report: Report) -> None:
    """Cut the walls down to a new field, and drop the engines that it has no place for."""
    field, kept = forces.field, []
    for wall in forces.walls:
        room = field.width - wall.at.x if wall.across else field.height - wall.at.y
        if room < len(wall.hp) and room > 0:
            wall.hp = wall.hp[:room]
            wall.gates = [gate for gate in wall.gates if gate + GATE_WIDTH <= room]
            wall.embankments = [each for each in wall.embankments if each.section < room]
        if field.holds(wall.box[2:]):
            kept.append(wall)
        else:
            report.add(Weight.NEWS, "A wall is off the map, and is gone.")
    forces.walls = kept
    forces.parked = [each for each in forces.parked if each.at and field.holds(each.at)]
    for engine in (*forces.parked, *(each for unit in forces.units for each in unit.engines)):
        if engine.aim and not field.holds(engine.aim):
            engine.lay(None)
