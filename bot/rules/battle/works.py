"""The GM's walls, gates and siege engines."""

from collections.abc import Mapping

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Kind, Play, action
from bot.core.grid import Facing, is_square
from bot.core.model import refusing
from bot.core.report import Weight
from bot.core.viewer import GM
from bot.rules.battle import field, storming
from bot.rules.battle.rounds import reassess
from bot.rules.battle.state import Battle
from bot.rules.battle.storming import tactical
from bot.rules.battle.view import BattleView, handle
from bot.rules.fortifications.engines import Armor, Engine, EngineKind, Quality
from bot.rules.fortifications.walls import WALLS, WallKind
from bot.rules.tactical import TacticalForces, morale
from bot.rules.tactical.assault import breaching, building, display, walls
from bot.rules.tactical.assault.machines import MOST_PARKED, Machine
from bot.rules.tactical.assault.plans import ends
from bot.rules.tactical.assault.walls import MOST_HP, Rampart, Section
from bot.rules.tactical.play import Play as Round
from bot.rules.tactical.units import TacticalUnit

WALL_FIGURES = ("hp", "kind", "height", "hardness", "side", "facing")


def _done(play: Play[Battle], text: str, label: str, *units: TacticalUnit) -> str:
    play.report.add(Weight.NEWS, text[0].upper() + text[1:], *units)
    field.settle(play, ())
    reassess(play.state, play.report)
    return label


@action(Kind.CHANGE)
def build(
    play: Play[Battle], kind: str, at: str, side: str, facing: str | None, gate: str | None
) -> str:
    forces, side = tactical(play.state), names.find(side, play.state.sides(), "side")
    made, way = names.find(kind, WallKind, "kind of wall"), Facing.parse(facing) if facing else None
    wall = building.build(forces, made, side, ends(forces, at), way)
    text = f"{side} holds {wall}, facing {wall.facing}: a {WALLS[made]}, {wall.hp[0]} hp a section."
    if gate:
        text += f" It has {building.hang_gate(forces, forces.field.locate(gate))}."
    return _done(play, text, "built a wall")


@action(Kind.CHANGE)
def gate(play: Play[Battle], at: str, remove: bool) -> str:
    forces = tactical(play.state)
    square = forces.field.locate(at)
    if not remove:
        return _done(play, f"{display.state(building.hang_gate(forces, square))}.", "built a gate")
    section = building.section(forces, square)
    if not section.gate:
        raise Refusal(f"There is no gate at {square}. The map shows each as a pair of doors.")
    text = f"{section} is walled up."
    section.set_hp(WALLS[section.wall.kind].hp)
    section.wall.gates.remove(section.file)
    return _done(play, text, "removed a gate")


@action(Kind.CHANGE)
def embank(play: Play[Battle], at: str, height: int | None) -> str:
    forces = tactical(play.state)
    section = building.section(forces, forces.field.locate(at))
    feet = building.heap(forces, section.at, height)
    told = f"is {feet} ft high, against a wall of {section.wall.height}" if feet else "is gone"
    return _done(play, f"The embankment at {section.at} {told}.", "changed an embankment")


def wall_figures(view: BattleView, at: str) -> Mapping[str, str]:
    forces = view.forces
    if not isinstance(forces, TacticalForces):
        return {}
    wall, file = building.section(forces, ends(forces, at)[0])
    side = forces.sides[wall.holder].name
    values = (wall.hp[file], wall.kind, wall.height, wall.hardness, side, wall.facing)
    return dict(zip(WALL_FIGURES, map(str, values), strict=True))


@action(Kind.CHANGE)
def edit_wall(play: Play[Battle], at: str, figure: str, value: str) -> str:
    """Hit points belong to the sections that are named, and the other figures to their wall."""
    forces, figure = tactical(play.state), names.find(figure, WALL_FIGURES, "field")
    first, last = (building.section(forces, each) for each in sorted(ends(forces, at)))
    wall, before = first.wall, wall_figures(play.state.view(GM), at)[figure]
    if last.wall is not wall:
        raise Refusal("Those squares are on two walls. Edit one at a time.")
    subject = str(wall)
    if figure == "hp":
        subject = (
            str(first) if first.file == last.file else f"the wall from {first.at} to {last.at}"
        )
        low, high = sorted((first.file, last.file))
        _set_hp(play, [each for each in walls.sections(wall) if low <= each.file <= high], value)
    elif figure == "kind":
        building.rebuild(wall, names.find(value, WallKind, "kind of wall"))
    elif figure == "side":
        wall.holder = play.state.sides().index(names.find(value, play.state.sides(), "side"))
    elif figure == "facing":
        wall.facing = names.find(value, (wall.facing, wall.facing.turned(4)), "facing")
    else:
        with refusing(f"A wall cannot have that {figure}"):
            edited = Rampart.model_validate(dict(wall) | {figure: value.strip()})
        wall.height, wall.hardness = edited.height, edited.hardness
    after = wall_figures(play.state.view(GM), at)[figure]
    return _done(play, f"{subject}: {figure} changed from {before} to {after}.", "edited a wall")


def _set_hp(play: Play[Battle], sections: list[Section], typed: str) -> None:
    digits = typed.strip().replace(",", "")
    if not (digits.isascii() and digits.isdigit() and len(digits) <= len(str(MOST_HP))):
        raise Refusal(f"Give hit points from 0, which is a breach, to {MOST_HP:,}.")
    fighting = Round(tactical(play.state), play.dice, play.report)
    for section in sections:
        breaching.reduce(fighting, section, int(digits))
    morale.settle(fighting)


@action(Kind.CHANGE)
def raze(play: Play[Battle], at: str) -> str:
    forces = tactical(play.state)
    wall = building.section(forces, forces.field.locate(at)).wall
    forces.walls = [each for each in forces.walls if each is not wall]
    return _done(play, f"{wall} is gone.", "removed a wall")


def engine(kind: str, armor: str | None, quality: str | None, **made: bool | int) -> Engine:
    """Read an engine as it was typed."""
    with refusing("That engine cannot be built"):
        return Engine.model_validate(
            {
                "kind": names.find(kind, EngineKind, "engine"),
                "armor": names.find(armor, Armor, "armor") if armor else None,
                "quality": names.find(quality, Quality, "quality") if quality else None,
                **made,
            }
        )


def _crew(battle: Battle, typed: str) -> TacticalUnit:
    name = battle.view(GM).unit(typed).name
    return next(unit for unit in tactical(battle).units if unit.name == name)


@action(Kind.CHANGE)
def add_engines(
    play: Play[Battle], made: Engine, count: int, unit: str | None, side: str | None, at: str | None
) -> str:
    """Give engines to a unit, raise a crew for artillery, or leave them on a square."""
    battle, forces = play.state, tactical(play.state)
    square = forces.field.locate(at) if at else None
    what = f"{count} × {made} ({made.price * count:,} gp)"
    if unit and (side or at):
        raise Refusal("A unit takes engines where it stands. Leave out “side” and “at”.")
    if unit:
        crew = _crew(battle, unit)
        for _ in range(count):
            building.fit(crew, made)
    elif side and made.design.shot:
        crew = storming.crew(
            battle, names.find(side, battle.sides(), "side"), [made] * count, square
        )
    elif square and not side:
        if len(forces.parked) + count > MOST_PARKED:
            raise Refusal(f"At most {MOST_PARKED} engines can stand without a crew.")
        forces.parked += [Machine.of(made).model_copy(update={"at": square}) for _ in range(count)]
        return _done(play, f"{what} at {square}, for anyone to take.", "added engines")
    else:
        crewed = ", a side to raise a crew for it" if made.design.shot else ""
        raise Refusal(f"Give a unit for the {made.kind}{crewed}, or just a square to leave it on.")
    return _done(play, f"{crew.does('have')} {what}.", "added engines", crew)


def engines_of(view: BattleView, typed: str) -> dict[str, Machine]:
    """Name the engines of a unit, or those that were left on a square."""
    forces = view.forces
    if not isinstance(forces, TacticalForces):
        return {}
    if is_square(typed):
        found = [each for each in forces.parked if each.at == forces.field.locate(typed)]
    else:
        name = view.unit(typed).name
        found = next(unit.engines for unit in forces.units if unit.name == name)
    return {f"{place}. {each}": each for place, each in enumerate(found, 1)}


def engine_figures(view: BattleView, owner: str, which: str | None) -> Mapping[str, str]:
    named = engines_of(view, owner)
    return building.figures(named[names.find(which or "1.", named, "engine")])


def owners(view: BattleView) -> list[tuple[str, str]]:
    """Offer the units that have engines, and the squares where one was left."""
    if not isinstance(forces := view.forces, TacticalForces):
        return []
    crews = [(f"{u} · {u.engines[0].kind}", handle(u)) for u in forces.units if u.engines]
    return [*crews, *((f"{each.at} · {each.kind}", str(each.at)) for each in forces.parked)]


def sections(view: BattleView) -> list[tuple[str, str]]:
    """Offer every section, the gates and the damaged ones first."""
    ramparts = view.forces.walls if isinstance(view.forces, TacticalForces) else []
    found = [each for wall in ramparts for each in walls.sections(wall)]
    found.sort(key=lambda each: not each.gate and each.hp == each.full_hp)
    return [(display.state(each), str(each.at)) for each in found]


def _pick(battle: Battle, owner: str, which: str | None) -> tuple[list[Machine], int]:
    """Find the list that an engine is in, and its place there."""
    forces, named = tactical(battle), engines_of(battle.view(GM), owner)
    if not named:
        raise Refusal(
            f"“{owner[:60]}” has no engines. Name a unit that has, or an engine's square."
        )
    if not which and len(named) > 1:
        raise Refusal(f"Say which engine: {names.listing(named, 'or')}.")
    found = named[names.find(which or "1.", named, "engine")]
    engines = forces.parked if is_square(owner) else _crew(battle, owner).engines
    return engines, next(place for place, each in enumerate(engines) if each is found)


def _owners(battle: Battle, owner: str) -> list[TacticalUnit]:
    return [] if is_square(owner) else [_crew(battle, owner)]


@action(Kind.CHANGE)
def edit_engine(play: Play[Battle], owner: str, which: str | None, figure: str, value: str) -> str:
    engines, place = _pick(play.state, owner, which)
    before = building.figures(engines[place])
    figure = names.find(figure, before, "field")
    engines[place] = new = building.edited(engines[place], figure, value)
    text = f"The {new}: {figure} changed from {before[figure]} to {building.figures(new)[figure]}."
    return _done(play, text, "edited an engine", *_owners(play.state, owner))


@action(Kind.CHANGE)
def remove_engine(play: Play[Battle], owner: str, which: str | None) -> str:
    engines, place = _pick(play.state, owner, which)
    text = f"The {engines.pop(place)} was taken out of the battle."
    return _done(play, text, "removed an engine", *_owners(play.state, owner))
