"""The GM's last word on units: adding, editing, placing and removing them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count, islice

from bot.core import names
from bot.core.errors import Refusal
from bot.core.forces import UNIT_LIMIT, Marks, Status, Unit
from bot.core.game import Kind, Play, action
from bot.core.grid import Facing, column_name
from bot.core.model import NAME_LIMIT, as_name, refusing
from bot.core.report import Weight
from bot.core.ruleset import Recruit
from bot.core.soldier import Soldier
from bot.core.viewer import GM
from bot.rules.battle.opening import UNNAMED_SIDES, audit_sides
from bot.rules.battle.rounds import reassess
from bot.rules.battle.state import Battle

_YES_NO = ("yes", "no")


def enlist(
    battle: Battle, recruit: Recruit, copies: int = 1, hidden: bool = False, figures: str = ""
) -> list[Unit]:
    """Add units under names of their own, with any typed figures in place of the usual ones."""
    armies = battle.armies
    if len(armies.units) + copies > UNIT_LIMIT:
        raise Refusal(f"A battle holds at most {UNIT_LIMIT:,} units.")
    called = _free_names(battle, _unit_name(recruit.name), copies, hidden)
    recruits = [replace(recruit, name=name) for name in called]
    with refusing(f"{recruit.name} cannot be added"):
        units: list[Unit] = battle.ruleset.enlist(armies, recruits)
    given_up = {unit.first_name for unit in armies.units}
    for unit in units:
        if unit.name in given_up:  # Or it would go to the player of the unit that was renamed.
            unit.first_name = f"{unit.name[: NAME_LIMIT - 6]} #{len(armies.units)}"
        for figure, value in _read_figures(battle, unit, figures):
            _set(battle, unit, figure, value)
        if not hidden:
            armies.reveal(unit)
            unit.veiled = armies.fog
    return units


def _read_figures(battle: Battle, unit: Unit, typed: str) -> list[tuple[str, str]]:
    """Read "AC 5, strength 80". A bare name means yes, and a value may have commas of its own."""
    if not typed.strip():
        return []
    known = {figure.lower(): figure for figure in battle.ruleset.figures(unit)}
    # A label's unit can be left off: "speed 3" for "speed in squares 3".
    known = {
        re.sub(" (in squares|bonus)$", "", label): each for label, each in known.items()
    } | known
    longest_first = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    stray, *parts = re.split(rf"(?:^|[,;])\s*({longest_first})(?![a-z/])", typed, flags=re.I | re.A)
    if stray.strip():
        names.find(stray.split()[0], known.values(), "field")
        raise Refusal("Give each figure's whole name and then its value: AC 5, strength 80.")
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return [(known[name.lower()], value.strip(" :=,;") or "yes") for name, value in pairs]


def _set(battle: Battle, unit: Unit, figure: str, value: str) -> None:
    # One change can take another figure away, as with a leader and the leader's level.
    figure = names.find(figure, battle.ruleset.figures(unit), "field")
    with refusing(f"{unit} cannot have that {figure}"):
        battle.ruleset.edit(battle.armies, unit, figure, value)


@action(Kind.CHANGE)
def add(
    play: Play[Battle],
    soldier: Soldier,
    *,
    side: str | None = None,
    soldiers: int | None = None,
    copies: int = 1,
    name: str | None = None,
    at: str | None = None,
    facing: str | None = None,
    hidden: bool = False,
    arrives: int | None = None,
    figures: str = "",
) -> str:
    battle = play.state
    if at and copies > 1:
        raise Refusal("Copies cannot share a square. Leave out “at”, and they form a line.")
    called = list(battle.sides())
    recruit = Recruit(
        soldier,
        name or soldier.name,
        _side(battle, side),
        soldiers,
        battle.armies.field.locate(at) if at else None,
        Facing.parse(facing) if facing else None,
    )
    if arrives and arrives < battle.armies.round + (not battle.armies.phase):
        raise Refusal(f"Round {arrives} is over. Give a later one.")
    units = enlist(battle, recruit, copies, hidden or bool(arrives), figures)
    for unit in units if arrives else ():
        unit.status, unit.arrives = Status.COMING, arrives
    how = f", to arrive after round {arrives}" if arrives else " in hiding" if hidden else ""
    heads = sum(fate.marched for fate in battle.ruleset.aftermath(battle.armies)[-len(units) :])
    strong = f"{heads:,} strong{' in all' * (len(units) > 1)}"
    text = f"{names.listing(map(str, units))} joined {recruit.side}{how}, {strong}."
    # In one entry with the units, since a public line would betray a step that hid some.
    for old, new in zip(called, battle.sides(), strict=True):
        if old != new:
            text = f"{old} is now called {new}. {text}"
    return _changed(play, text, units, "added units")


@action(Kind.CHANGE)
def edit(play: Play[Battle], typed: str, figure: str, value: str) -> str:
    battle = play.state
    unit = battle.view(GM).unit(typed)
    before = battle.view(GM).figures(unit)
    figure = names.find(figure, before, "field")
    called = str(unit)
    if figure == "name":
        _rename(battle, unit, value)
    elif figure == "hidden":
        if names.find(value, _YES_NO, "answer") == "no":
            battle.armies.reveal(unit)
    else:
        _set(battle, unit, figure, value)
    after = battle.view(GM).figures(unit).get(figure, value)
    text = f"{called}: {figure} changed from {before[figure]} to {after}."
    return _changed(play, text, [unit], "edited a unit")


@action(Kind.CHANGE)
def place(play: Play[Battle], typed: str, at: str | None, facing: str | None) -> str:
    battle = play.state
    unit = battle.view(GM).unit(typed)
    if not (at or facing):
        raise Refusal("Give a square (at), a facing, or both.")
    square = battle.armies.field.locate(at) if at else None
    towards = Facing.parse(facing) if facing else None
    battle.ruleset.place(battle.armies, unit, square, towards)
    unit.marks = Marks(loss=unit.marks.loss)
    how = [f"at {square}"] * bool(square) + [f"facing {towards}"] * bool(towards)
    return _changed(play, f"{unit} now stands {', '.join(how)}.", [unit], "placed a unit")


@action(Kind.CHANGE)
def remove(play: Play[Battle], typed: str) -> str:
    battle = play.state
    unit = battle.view(GM).unit(typed)
    battle.armies.remove(unit)
    return _changed(play, f"{unit} was taken out of the battle.", [unit], "removed a unit")


def _changed(play: Play[Battle], text: str, units: Sequence[Unit], label: str) -> str:
    if play.state.armies.vague:
        play.report.confide(Weight.NEWS, text, units[0].side)
    else:
        play.report.add(Weight.NEWS, text, *units)
    reassess(play.state, play.report)
    return label


def _side(battle: Battle, typed: str | None) -> str:
    """Find a side. A new name goes to a side that has neither a name nor units yet."""
    armies = battle.armies
    if typed is None:
        return armies.sides[0].name
    manned = {unit.side for unit in armies.units}
    spare = [side for side in armies.sides if side.name in set(UNNAMED_SIDES) - manned]
    if not spare or names.search(typed, battle.sides()):
        return names.find(typed, battle.sides(), "side")
    # The map draws the first side blue and the second red.
    side = spare[-1] if "red" in names.fold(typed).split() else spare[0]
    with refusing("A side cannot be called that"):
        side.name = as_name(typed)
    audit_sides(battle)
    return side.name


def _unit_name(typed: str) -> str:
    with refusing("A unit cannot be called that"):
        name = as_name(typed)
    if not name.strip("#0123456789-–, ") or names.fold(name) == "all":
        raise Refusal(f"“{name}” would be read as a list of units. Give the name another word.")
    return name


def _rename(battle: Battle, unit: Unit, typed: str) -> None:
    name = _unit_name(typed)
    for other in battle.armies.units:
        if other is not unit and names.fold(other.name) == names.fold(name):
            raise Refusal(f"{other} already has that name. Pick another.")
    unit.first_name, unit.name = unit.badge, name


def _free_names(battle: Battle, name: str, copies: int, hidden: bool) -> list[str]:
    """Number repeated names. Hidden units get letters, so that no gap in the numbers tells."""
    taken = {names.fold(unit.name) for unit in battle.armies.units}
    is_taken = names.fold(name) in taken
    if copies == 1 and not is_taken:
        return [name]
    marks = map(column_name, count()) if hidden else map(str, count(1 + is_taken))
    offers = (f"{name[: NAME_LIMIT - 5].rstrip()} {mark}" for mark in marks)
    return list(islice((offer for offer in offers if names.fold(offer) not in taken), copies))
