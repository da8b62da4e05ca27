"""The figures of a unit that the GM can edit. Each quality is one of them."""

from typing import Any

from bot.core import names
from bot.core.errors import Refusal
from bot.core.forces import Status
from bot.rules.hex import deployment, kinds, orders
from bot.rules.hex.board import Board
from bot.rules.hex.qualities import RATED, Quality
from bot.rules.hex.units import HALF, Alignment, HexForces, HexUnit, die_name

FIELDS = {
    "pool": "max_strength",
    "strength": "strength",
    "max strength": "max_strength",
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
NONE = "none"
_QUALITIES = {quality.value: quality for quality in Quality}
_STATES = {"fighting": Status.FIGHTING, "panicked": Status.ROUTING} | {
    status.value: status for status in Status if status is not Status.COMING
}


def move_name(move: float) -> str:
    return "1/2" if move < 1 else str(int(move))


def _written(field: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is Status.ROUTING:
        return "panicked"
    writer = {"damage": die_name, "move": move_name}.get(field, str)
    return NONE if value in (None, "") else writer(value)


def figures(unit: HexUnit) -> dict[str, str]:
    listed = {label: _written(field, getattr(unit, field)) for label, field in FIELDS.items()}
    for label, quality in _QUALITIES.items():
        rating = unit.has(quality)
        listed[label] = _written(label, rating if quality in RATED else bool(rating))
    return listed


def _quality(unit: HexUnit, quality: Quality, typed: str) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    group, _, rating = typed.replace("+", " ").strip().rpartition(" ")
    if quality is Quality.HARM and group:
        changes["harms"], typed = group, rating
    others = {each: rating for each, rating in unit.qualities.items() if each is not quality}
    if names.fold(typed) in ("no", "0", NONE):
        return changes | {"qualities": others}
    if quality not in RATED:
        names.find(typed, ("yes", "no"), "answer")
    return changes | {"qualities": {**others, quality: typed if quality in RATED else 1}}


def _changes(forces: HexForces, unit: HexUnit, figure: str, typed: str) -> dict[str, Any]:
    if figure in _QUALITIES:
        return _quality(unit, _QUALITIES[figure], typed)
    field, word = FIELDS[figure], names.fold(typed)
    match figure:
        case "pool":
            return {"strength": typed, "max_strength": typed}
        case "members":
            return {field: ""} if word == NONE else kinds.from_members(unit, typed)
        case "damage":
            return {field: word.removeprefix("1d").removeprefix("d")}
        case "Move" if typed in ("1/2", "½", "half"):
            return {field: HALF}
        case "status":
            return {field: _STATES[names.find(typed, _STATES, "status")]}
        case "side":
            return {field: names.find(typed, (side.name for side in forces.sides), "side")}
        case "leader alignment":
            return {field: names.find(typed, Alignment, "alignment")}
        case "leader" if word == NONE:
            return {field: None}
    return {field: typed}


def edit(forces: HexForces, unit: HexUnit, figure: str, value: str) -> None:
    changes = _changes(forces, unit, figure, value.strip())
    checked = HexUnit.model_validate(unit.model_dump() | changes)
    if figure == "strength" and checked.strength > checked.max_strength:
        raise Refusal(f"{unit} started with {unit.max_strength}. To go higher, edit “pool”.")
    if figure == "status" and not unit.strength and checked.status is not Status.DESTROYED:
        raise Refusal(f"{unit} have no pool left. Edit their strength to bring them back.")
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
    """Make strength, status and panic agree, in favour of the one that was edited."""
    unit.strength = min(unit.strength, unit.max_strength)
    if not unit.strength:
        unit.status = Status.DESTROYED
    elif unit.status is Status.DESTROYED and status_given:
        unit.strength = 0
    elif unit.status is Status.DESTROYED:
        unit.status = Status.FIGHTING
    unit.panicked = max(1, unit.panicked) if unit.status is Status.ROUTING else 0
