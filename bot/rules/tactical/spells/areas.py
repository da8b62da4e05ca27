"""Spells that last on the ground: where they lie, how they drift and whom they catch."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.cards import Card
from bot.core.grid import Facing
from bot.core.report import Weight
from bot.core.scene import MapScene, Patch, Stuff
from bot.core.spell import Lasting, SpellKind
from bot.rules.tactical.board import Board
from bot.rules.tactical.magic import Area
from bot.rules.tactical.play import Play
from bot.rules.tactical.potency import Casting
from bot.rules.tactical.spells.working import work
from bot.rules.tactical.triggers import Trigger
from bot.rules.tactical.units import TacticalForces, TacticalUnit

MOST_AREAS = 200


def site(board: Board, lasting: Lasting, unit: TacticalUnit, target: TacticalUnit) -> Card | None:
    """Find an area's place: on its target or, if it is solid, on the nearest clear ground."""
    east, south = target.card.x - unit.card.x, target.card.y - unit.card.y
    # A slanted wall would have gaps at its corners, so a wall faces one of four ways.
    facing = Facing.toward(east, south, every=1 if lasting.width == lasting.depth else 2)
    card = Card(*target.card.at, facing, lasting.width, lasting.depth)
    for back in range(max(abs(east), abs(south)) if lasting.blocks else 1):
        start = card.shifted(-back * facing.step[0], -back * facing.step[1])
        for spot in [start] if lasting.blocks else start.nudged():
            if board.ground.holds(spot) and not (lasting.blocks and board.crowded(spot.cells)):
                return spot
    return None


def course(board: Board, card: Card, squares: int) -> Iterator[Card]:
    """Give each place that an area drifts through, as far as the edge of the field."""
    for _ in range(squares):
        card = card.shifted(*card.facing.step)
        if not board.ground.holds(card):
            return
        yield card


def lay(play: Play, casting: Casting, unit: TacticalUnit, card: Card, opening: str) -> None:
    area = Area(
        prepared=casting.prepared,
        side=unit.side,
        casters=casting.casters,
        card=card,
        rounds=casting.prepared.rounds,
    )
    play.forces.areas = [*play.forces.areas, area][-MOST_AREAS:]
    play.report.add(Weight.NEWS, f"{opening}.")
    _take_stock(play)
    _catch(play, area, set(card.cells))


def after_movement(play: Play) -> None:
    """Move the lasting areas, let them work on whoever is in them, and age them."""
    if not play.forces.areas:
        return
    kept = []
    for area in play.forces.areas:
        drift = 0 if area.fresh else area.lasting.drift
        passed = list(course(play.board, area.card, drift))
        area.card, area.fresh = passed[-1] if passed else area.card, False
        _catch(play, area, {each for card in (area.card, *passed) for each in card.cells})
        if area.rounds == 1 or len(passed) < drift:
            play.report.add(
                Weight.DETAIL, f"The {area.prepared.spell.name} at {area.card.at} ends."
            )
        else:
            area.rounds = area.rounds and area.rounds - 1
            kept.append(area)
    play.forces.areas = kept
    _take_stock(play)


def with_areas(view: TacticalForces, scene: MapScene) -> MapScene:
    patches = (Patch(area.prepared.spell.name, _stuff(area), area.card.box) for area in view.areas)
    return replace(scene, areas=(*scene.areas, *patches))


def _stuff(area: Area) -> Stuff:
    plain = Stuff.STONE if area.blocks else Stuff.FOG if area.obscures else Stuff.MAGIC
    return Stuff.of(area.prepared.spell.tags, plain)


def _take_stock(play: Play) -> None:
    """Bring the board's walls and fog up to date, and note where each unit stands."""
    play.board.read_ground()
    for unit in play.forces.units:
        unit.magic.stood = unit.card.at if play.forces.areas else None


def _crossed(unit: TacticalUnit, cells: set[int]) -> bool:
    """Say whether a unit's last move took its centre over these cells."""
    stood = unit.magic.stood
    if not stood or stood == unit.card.at:
        return False
    return not cells.isdisjoint(unit.card._replace(x=stood.x, y=stood.y).line_to(unit.card))


def _catch(play: Play, area: Area, cells: set[int]) -> None:
    spell = area.prepared.spell
    if spell.kind is SpellKind.OBSTACLE:
        return
    full = Casting(area.prepared, area.casters, power=0)
    weaker = spell.model_copy(update={"dice": area.lasting.fringe, "times": 1, "plus": 0})
    fringe = replace(full, prepared=area.prepared.model_copy(update={"spell": weaker}))
    ring = set(area.card.ring if area.lasting.fringe else ())
    for unit in play.forces.units:
        if not unit.present or full.futile(unit, unit.power):
            continue
        if not cells.isdisjoint(unit.card.cells) or _crossed(unit, cells):
            _strike(play, area, full, unit, "in")
        elif not ring.isdisjoint(unit.card.cells):
            _strike(play, area, fringe, unit, "beside")


def _strike(play: Play, area: Area, casting: Casting, unit: TacticalUnit, where: str) -> None:
    play.reveal(unit)
    assert unit.number
    last, name = area.struck.get(unit.number), casting.spell.name
    if last == play.forces.round:
        return
    area.struck[unit.number] = play.forces.round
    # A condition must outlast the round to hold a unit through its next movement.
    rounds = min(2, area.rounds or 2)
    held = any(condition.name == name for condition in unit.conditions)
    place = len(play.report.entries)
    opening = unit.does(f"are caught {where} the {name}")
    if work(play, casting, unit, opening, rounds) and last is None:
        play.frighten(unit, Trigger.AREA_SPELL, f"the {name}")
    if held:
        play.report.entries[place] = play.report.entries[place]._replace(weight=Weight.DETAIL)
