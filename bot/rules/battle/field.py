"""The GM's changes to the ground. None of them loses a unit, or leaves one where it cannot be."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from bot.core import names
from bot.core.battlefield import (
    FEATURE_LIMIT,
    SHORTEST_SIDE,
    SIDE_LIMIT,
    SOLID,
    Backdrop,
    Battlefield,
    Feature,
    Terrain,
)
from bot.core.errors import Refusal
from bot.core.forces import Unit
from bot.core.game import Kind, Play, action
from bot.core.grid import Square, is_square
from bot.core.model import refusing
from bot.core.report import Weight
from bot.core.rest import at_rest
from bot.core.viewer import Viewer
from bot.rules import ground
from bot.rules.battle.rounds import reassess
from bot.rules.battle.state import Battle
from bot.rules.ground.canvas import Canvas
from bot.rules.ground.shapes import KINDS, covered


@action(Kind.CHANGE)
def resize(play: Play[Battle], width: int, height: int, stay: bool = False) -> str:
    field = play.state.armies.field
    if (width, height) == (field.width, field.height):
        raise Refusal(f"The field is {width} by {height} already.")
    play.report.add(Weight.NEWS, f"The field is now {width} by {height}.")
    _lay(play, _resized(play, field, width, height), afresh=not stay)
    return "resized the field"


@action(Kind.CHANGE)
def paint(
    play: Play[Battle], terrain: str, at: str, shape: str | None = None, size: int | None = None
) -> str:
    field, grid = play.state.armies.field, play.state.ruleset.grid
    kind, canvas = names.find(terrain, KINDS, "terrain"), Canvas(field.rows, grid)
    squares = covered(field, grid, at, shape, size)
    canvas.paint(KINDS[kind], squares)
    where = names.listing(map(str, sorted(squares))) if len(squares) <= 3 else None
    play.report.add(Weight.NEWS, f"Painted {where or f'{len(squares):,} {grid}'} as {kind}.")
    _lay(play, field.model_copy(update={"rows": canvas.rows}))
    return "painted the field"


@action(Kind.CHANGE)
def name(play: Play[Battle], called: str, at: str | None) -> str:
    """Name a place, or rename or move one. Without a square, take the name off the map."""
    field = play.state.armies.field
    if at is None:
        gone = names.find(called, field.features, "place", lambda each: each.name)
        features = [each for each in field.features if each != gone]
        text = f"{gone.name} is no longer named on the map."
    else:
        if is_square(called) or not any(map(str.isalpha, called)):
            raise Refusal(f"“{called[:60]}” would be read as a square or a number. Use a word.")
        with refusing("A place cannot be called that"):
            new = Feature(name=called, at=field.locate(at))
        others = (each for each in field.features if names.fold(each.name) != names.fold(new.name))
        features = [*(each for each in others if each.at != new.at), new]
        text = f"{new.at} is now {new.name}."
    if len(features) > FEATURE_LIMIT:
        raise Refusal(f"A field has at most {FEATURE_LIMIT} named places. Take one off first.")
    play.state.armies.field = field.model_copy(update={"features": tuple(features)})
    play.report.add(Weight.NEWS, text)
    return "changed a place's name"


@action(Kind.CHANGE)
def generate(
    play: Play[Battle], theme: str, width: int | None, height: int | None, stay: bool = False
) -> str:
    old, theme = play.state.armies.field, names.find(theme, ground.THEMES, "theme")
    size = width or old.width, height or old.height
    field = ground.generate(theme, *size, play.dice, play.state.ruleset.grid)
    places = names.listing(each.name for each in field.features)
    text = f"A new field: {theme}, {field.width} by {field.height}"
    play.report.add(Weight.NEWS, f"{text}, with {places}." if places else f"{text}.")
    _lay(play, field, afresh=not stay)
    return "generated a field"


@action(Kind.CHANGE)
def hang(
    play: Play[Battle], picture: Backdrop | None, fit: Mapping[str, int], stay: bool = False
) -> str:
    """Fit the grid to a new picture, or afresh to the present one. `fit` is what changes."""
    old, grid = play.state.armies.field, play.state.ruleset.grid
    if not (source := picture or old.backdrop):
        raise Refusal("This field has no picture. Upload one with the “file” option.")
    figures: dict[str, Any] = dict(source) | ({"columns": old.width} if picture else {})
    with refusing("The grid does not fit"):
        backdrop = Backdrop(**figures | dict(fit))
    width, height = backdrop.columns, backdrop.rows(grid)
    if not SHORTEST_SIDE <= height <= SIDE_LIMIT:
        raise Refusal(
            f"With {width} columns that picture has {height:,} rows, and a field has "
            f"{SHORTEST_SIDE} to {SIDE_LIMIT}. Give another number of columns, or crop it."
        )
    play.report.add(Weight.NEWS, f"The picture is the field, {width} by {height} {grid}.")
    field = _resized(play, old, width, height) if old.backdrop else Battlefield.plain(width, height)
    if not old.backdrop and old != Battlefield.plain(old.width, old.height):
        play.report.add(Weight.NEWS, "The old terrain and names are cleared.")
    reshaped = (width, height) != (old.width, old.height)
    _lay(play, field.model_copy(update={"backdrop": backdrop}), afresh=reshaped and not stay)
    return "set the background"


@action(Kind.CHANGE)
def unhang(play: Play[Battle]) -> str:
    armies = play.state.armies
    if not armies.field.backdrop:
        raise Refusal("This field has no picture to remove.")
    armies.field = armies.field.model_copy(update={"backdrop": None})
    play.report.add(Weight.NEWS, "The picture is gone. The terrain and names stay.")
    return "removed the background"


def _resized(play: Play[Battle], field: Battlefield, width: int, height: int) -> Battlefield:
    """Grow or shrink at the south and east, so that every square keeps its name."""
    rows = (field.rows + ("",) * height)[:height]
    bare = Battlefield(rows=tuple(row.ljust(width, Terrain.OPEN)[:width] for row in rows))
    if lost := [each.name for each in field.features if not bare.holds(each.at)]:
        play.report.add(Weight.NEWS, f"No longer on the map: {names.listing(lost)}.")
    features = tuple(each for each in field.features if bare.holds(each.at))
    return bare.model_copy(update={"features": features, "backdrop": field.backdrop})


def _lay(play: Play[Battle], field: Battlefield, afresh: bool = False) -> None:
    """Put new ground under the armies. If `afresh`, those yet to fight form their lines anew."""
    battle, armies = play.state, play.state.armies
    armies.field = field
    settle(play, armies.units if afresh and not armies.round else ())
    _drop_orders(play)
    for hero in battle.spotlight.heroes:
        post = hero.post
        if isinstance(post, Square) and (
            not field.holds(post) or field.rows[post.y][post.x] in SOLID
        ):
            hero.post = None
            play.report.add(Weight.NEWS, f"{hero.name} cannot stay at {post}, and joins the front.")
    reassess(battle, play.report)


def settle(play: Play[Battle], recalled: Collection[Unit]) -> None:
    """Send these units to their lines, unless they lie hidden, and any that cannot stay put."""
    armies, afresh = play.state.armies, {unit.name for unit in recalled if not unit.lurking}
    groups: defaultdict[tuple[str, bool, bool], list[Unit]] = defaultdict(list)
    for unit in play.state.ruleset.refit(armies, afresh, play.report):
        unit.marks.path = []
        groups[unit.side, unit.hidden, unit.name in afresh].append(unit)
    for (side, _, was_recalled), units in groups.items():
        text = f"{names.listing(map(str, units))} cannot stay put, and now stand in {side}'s line."
        if was_recalled:
            text = f"{side} forms its line anew."
        play.report.add(Weight.NEWS, text, *units)
    for unit in armies.units:
        if not all(armies.field.holds((int(x), int(y))) for x, y in unit.marks.path):
            unit.marks.path = []


@at_rest()
def _drop_orders(play: Play[Battle]) -> None:
    """Drop the orders that point at a place that is gone or barred."""
    battle, field = play.state, play.state.armies.field
    views = {side: battle.view(Viewer(side)) for side in battle.sides()}
    for unit in battle.armies.units:
        if unit.issued and (was := unit.issued.replaced) and not field.holds(was.square or (0, 0)):
            unit.issued.replaced = None
        if not (order := unit.order) or order.square is None:
            continue
        is_off = not field.holds(order.square)
        if why := "that place is off the map" if is_off else views[unit.side].obstacle(unit, order):
            unit.order = unit.issued = None
            text = f"The order for {unit} to {order.do} lapses: {why}."
            play.report.confide(Weight.NEWS, text, unit.side)
