"""A battle as a scene for the map, and a unit as a sheet."""

from collections.abc import Iterator

from bot.core import names
from bot.core.checks import itemise
from bot.core.forces import Status
from bot.core.grid import Facing, Grid, Square
from bot.core.scene import Arrow, Litter, MapScene, Marker, Pose, Stroke, Tag, Token
from bot.core.wording import filled, plural
from bot.rules.hex import ratings
from bot.rules.hex.board import Board
from bot.rules.hex.figures import move_name
from bot.rules.hex.qualities import RATED, Quality
from bot.rules.hex.units import CRITICALS_PER_WISH, Condition, Gait, HexForces, HexUnit, die_name

COUNTER = 0.92
"""The height of a unit's counter, in hexes."""
LAST_STEPS = 5
"""An arrow shows no more of a path, which over many rounds would be a tangle."""

_centre = Grid.HEXES.centre


def _tags(unit: HexUnit) -> tuple[Tag, ...]:
    if unit.status is Status.COMING:
        return (Tag("coming"),)
    if not unit.present:
        return (Tag("disbanded" if unit.status is Status.FLED else "destroyed", alarm=True),)
    alarms = {"panicked": unit.panicked, "leader down": unit.leader_down}
    notes = {
        "wish": unit.wishes,
        "hidden": unit.lurking,
        "unseen": unit.veiled,
        **{each.name: True for each in unit.coming},
        "leader dead": unit.leader_dead,
        "flying": unit.has(Quality.AERIAL),
        **{boon.value: True for boon in unit.boons},
        **{each.name: True for each in unit.conditions if each.turns > 1},
    }
    return (
        *(Tag(text, alarm=True) for text, applies in alarms.items() if applies),
        *(Tag(text) for text, applies in notes.items() if applies),
    )


def _token(unit: HexUnit, side: int) -> Token:
    pose = Pose(_centre(unit.at), COUNTER, COUNTER, Facing.NORTH) if unit.present else None
    named_leader = unit.led and unit.leader is not None
    return Token(
        unit.number,
        unit.name,
        side,
        unit.icon,
        unit.strength,
        unit.max_strength,
        pose,
        _tags(unit),
        named_leader,
        unit.panicked > 0,
        unit.marks.loss,
        fell=_centre(unit.at) if unit.marks.loss and not unit.present else None,
    )


def _arrows(board: Board, unit: HexUnit, side: int) -> Iterator[Arrow]:
    path = unit.marks.path[-LAST_STEPS:]
    if path and path[0] != path[-1]:
        stroke = Stroke.ROUT if Gait.RETREAT in unit.gaits else Stroke.MOVE
        yield Arrow(Stroke.CHARGE if Gait.FORCED in unit.gaits else stroke, side, tuple(path))
    if unit.marks.shot_at and (target := board.numbered.get(unit.marks.shot_at)) and target.present:
        yield Arrow(Stroke.VOLLEY, side, (_centre(unit.at), _centre(target.at)))


def _markers(view: HexForces) -> Iterator[Marker]:
    for side in view.sides:
        yield from (Marker(Litter.TRAP, trap.at, trap.damage) for trap in side.traps)
    for litter, piles in ((Litter.CORPSES, view.corpses), (Litter.WRECKAGE, view.wreckage)):
        yield from (Marker(litter, Square.parse(name), size) for name, size in piles.items())


def scene(view: HexForces) -> MapScene:
    sides, board = tuple(side.name for side in view.sides), Board(view)
    arrows = (_arrows(board, unit, sides.index(unit.side)) for unit in view.units if unit.present)
    return MapScene(
        view.field,
        sides,
        tuple(_token(unit, sides.index(unit.side)) for unit in view.units),
        tuple(arrow for each in arrows for arrow in each),
        grid=Grid.HEXES,
        markers=tuple(_markers(view)),
    )


def _quality(unit: HexUnit, quality: Quality) -> str:
    group = f" {unit.harms}" * (quality is Quality.HARM)
    wait = f" (in {plural(unit.cooldowns[quality], 'turn')})" if quality in unit.cooldowns else ""
    return f"{quality}{group}{f' +{unit.has(quality)}' * (quality in RATED)}{wait}"


def _condition(condition: Condition) -> str:
    parts = {
        f"BAtCh {-condition.batch} worse": condition.batch,
        f"AC {-condition.ac} worse": condition.ac,
        f"Move {condition.move:+}{f' in {condition.only}' * bool(condition.only)}": condition.move,
        f"cannot {names.listing(condition.bars, 'or')}": condition.bars,
    }
    effects = ", ".join(filter(parts.get, parts))
    return f"{condition.name} ({effects}) for {plural(condition.turns, 'turn')}"


def _leader(unit: HexUnit) -> str:
    if unit.has(Quality.LEADERLESS):
        return ""
    down = f", down for {unit.leader_down} more turns" * bool(unit.leader_down)
    state = ", dead" if unit.leader_dead else down
    return f"{unit.leader or 'unnamed'}, {unit.leader_hd} HD, {unit.alignment}{state}"


def _now(present: str, usual: str) -> str:
    return usual if present == usual else f"{present} (usually {usual})"


def sheet(view: HexForces, unit: HexUnit) -> dict[str, str]:
    inspired = unit.present and Board(view).inspired(unit)
    fearless = unit.panic == ratings.FEARLESS
    blunted = f", −{unit.blunted} for damaged weapons" * bool(unit.blunted)
    remnant = ", few enough to break up" * (unit.present and unit.share < ratings.REMNANT)
    lines = {
        "Troops": f"{unit.count} {unit.troop}, {unit.group}",
        "Pool": f"{unit.strength}/{unit.max_strength} ({unit.share}%){remnant}",
        "Status": ", ".join(tag.text for tag in _tags(unit)) or Status.FIGHTING.value,
        "Position": str(unit.at) * unit.present,
        "BAtCh": itemise(ratings.batch(unit, inspired)),
        "AC": itemise(ratings.armour(unit)),
        "Damage": _now(die_name(ratings.damage_die(unit)), die_name(unit.damage)) + blunted,
        "Move": _now(move_name(ratings.pace(unit)), move_name(unit.move)),
        "Panic": f"{unit.panic}, never fails"
        if fearless
        else itemise(ratings.panic(unit, inspired)),
        "Qualities": ", ".join(_quality(unit, each) for each in Quality if unit.has(each)),
        "Leader": _leader(unit),
        "This turn": "; ".join(map(_condition, unit.conditions)),
        "From next turn": "; ".join(map(_condition, unit.coming)),
        "Critical successes": f"{unit.criticals} ({CRITICALS_PER_WISH} buy a wish)",
    }
    return filled(lines)
