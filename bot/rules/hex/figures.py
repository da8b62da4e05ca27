"""The figures of a unit that the GM can edit. Each quality is one of them."""

from typing import Any

from pydantic import ValidationError

from bot.core import names
from bot.core.errors import Refusal
from bot.core.figures import NONE, STATUSES, is_none, written
from bot.core.forces import Status
from bot.core.model import NAME_LIMIT
from bot.core.scene import Icon
from bot.rules.hex import deployment, kinds, orders
from bot.rules.hex.board import Board
from bot.rules.hex.qualities import RATED, Quality
from bot.rules.hex.units import HALF, LADDER, Alignment, HexForces, HexUnit, die_name

FIELDS = {
    "pool": "max_strength",
    "strength": "strength",
    "max strength": "max_strength",
    "count": "count",
    "BAtCh": "batch",
    "AC": "ac",
    "damage": "damage",
    "Move": "move",
    "Panic": "panic",
    "members": "members",
    "status": "status",
    "side": "side",
    "group": "group",
    "fighters": "fighters",
    "mindless": "mindless",
    "icon": "icon",
    "leader": "leader",
    "leader HD": "leader_hd",
    "leader alignment": "alignment",
    "leader dead": "leader_dead",
    "leader down": "leader_down",
    "criticals": "criticals",
    "damaged weapons": "blunted",
    "Harm group": "harms",
}
_QUALITIES = {quality.value: quality for quality in Quality}
_STATES = {"fighting": Status.FIGHTING, "panicked": Status.ROUTING} | {
    status.value: status for status in STATUSES
}


def move_name(move: float) -> str:
    return "1/2" if move < 1 else str(int(move))


def _written(field: str, value: Any) -> str:
    if value is Status.ROUTING:
        return "panicked"
    writer = {"damage": die_name, "move": move_name}.get(field, written)
    return NONE if value in (None, "") else writer(value)


def figures(unit: HexUnit) -> dict[str, str]:
    listed = {label: _written(field, getattr(unit, field)) for label, field in FIELDS.items()}
    for label, quality in _QUALITIES.items():
        rating = unit.has(quality)
        listed[label] = _written(label, rating if quality in RATED else bool(rating))
    return listed


def _wanted(figure: str) -> str:
    """Say what a figure takes."""
    if figure in _QUALITIES:
        example = ", with or without a group, as in undead +2" * (figure == Quality.HARM)
        return f"a number from 0 to {RATED[_QUALITIES[figure]]}{example}"
    field = HexUnit.model_fields[FIELDS[figure]]
    limits = {
        name: getattr(each, name)
        for each in field.metadata
        for name in ("ge", "le", "max_length")
        if hasattr(each, name)
    }
    if figure == "damage":
        return f"one of {', '.join(map(die_name, LADDER))}"
    if figure == "Move":
        return f"1/2 or a whole number from 1 to {limits['le']}"
    if field.annotation is bool:
        return "yes or no"
    if field.annotation is int:
        most = f"to {limits['le']:,}" if "le" in limits else "up"
        return f"a whole number from {limits['ge']} {most}"
    return f"1 to {limits.get('max_length', NAME_LIMIT)} characters"


def _checked(unit: HexUnit, figure: str, changes: dict[str, Any]) -> HexUnit:
    """Make a changed copy of a unit, or refuse in the words that the GM knows."""
    try:
        return HexUnit.model_validate(unit.model_dump() | changes)
    except ValidationError as error:
        raise Refusal(f"{unit} cannot have that {figure}: give {_wanted(figure)}.") from error


def _quality(unit: HexUnit, quality: Quality, typed: str) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    group, _, rating = typed.replace("+", " ").strip().rpartition(" ")
    if quality is Quality.HARM and group:
        changes["harms"], typed = group, rating
    word = "no" if typed == "0" or is_none(typed) else names.fold(typed)
    if quality not in RATED:
        word = names.find(word, ("yes", "no"), "answer")
    others = {each: rating for each, rating in unit.qualities.items() if each is not quality}
    if word == "no":
        return changes | {"qualities": others}
    if quality is Quality.LEADERLESS:
        return kinds.succession(unit, None)
    if quality is Quality.LEADER_REQUIRED and unit.has(Quality.LEADERLESS):
        raise Refusal(f"{unit} are Leaderless. Give them a leader with /unit lead first.")
    given = (unit.has(quality) or 1) if word == "yes" else typed
    return changes | {"qualities": {**others, quality: given}}


def _changes(forces: HexForces, unit: HexUnit, figure: str, typed: str) -> dict[str, Any]:
    if figure in _QUALITIES:
        return _quality(unit, _QUALITIES[figure], typed)
    field, word = FIELDS[figure], names.fold(typed)
    match figure:
        case "pool":
            return {"strength": typed, "max_strength": typed}
        case "count":
            return kinds.from_count(unit, _checked(unit, figure, {field: typed}).count)
        case "icon":
            return {field: names.find(typed, Icon, "icon")}
        case "members":
            return {field: ""} if word == NONE else kinds.from_members(unit, typed)
        case "damage":
            return {field: word.removeprefix("1d").removeprefix("d")}
        case "Move" if typed in ("1/2", "½", "half"):
            return {field: HALF}
        case "status":
            return {field: _STATES[names.find(typed, _STATES, "status")]}
        case "side":
            return {field: forces.find_side(typed)}
        case "leader alignment":
            return {field: names.find(typed, Alignment, "alignment")}
        case "leader" if word == NONE:
            return {field: None} | (kinds.leader_dice(unit, 0) if unit.leader else {})
        case "leader HD" if unit.leader_dice and unit.led:
            dice = _checked(unit, figure, {field: typed}).leader_hd
            return {field: dice} | kinds.leader_dice(unit, dice)
    return {field: typed}


def edit(forces: HexForces, unit: HexUnit, figure: str, value: str) -> None:
    changes = _changes(forces, unit, figure, value.strip())
    checked = _checked(unit, figure, changes)
    if figure == "strength" and checked.strength > checked.max_strength:
        raise Refusal(f"{unit} started with {unit.max_strength}. To go higher, edit “pool”.")
    if figure == "status" and not unit.strength and checked.status is not Status.DESTROYED:
        raise Refusal(f"{unit} have no pool left. Edit their strength to bring them back.")
    if figure == "status" and checked.present and checked.headless:
        raise Refusal(f"{unit} cannot fight without a leader. Edit “leader dead” to no first.")
    side, without_it = unit.side, None if unit.present else Board(forces)
    for field in changes:
        setattr(unit, field, getattr(checked, field))
    _reconcile(unit, status_given=figure == "status")
    if without_it and unit.present:
        at = unit.at if without_it.fits(unit, unit.at) else None
        deployment.draw_up(without_it, [(unit, at)])
    known = unit.order and any(verb.fits(unit.order) for verb in orders.verbs(unit))
    if unit.side != side or not (unit.present and known):
        unit.order = None


def _reconcile(unit: HexUnit, status_given: bool) -> None:
    """Make strength, leader, status and panic agree, in favour of the one that was edited."""
    unit.strength = min(unit.strength, unit.max_strength)
    unit.leader_dice = min(unit.leader_dice, unit.max_strength)
    if not unit.strength:
        unit.status = Status.DESTROYED
    elif unit.status is Status.DESTROYED and status_given:
        unit.strength = 0
    elif unit.status is Status.DESTROYED:
        unit.status = Status.FIGHTING
    if unit.strength and unit.headless:
        unit.status = Status.FLED
    unit.panicked = max(1, unit.panicked) if unit.status is Status.ROUTING else 0
