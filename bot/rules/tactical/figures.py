"""The figures of a unit that the GM can edit."""

from typing import NamedTuple

from bot.core import names
from bot.core.errors import Refusal
from bot.core.forces import Status
from bot.core.model import Model, refusing
from bot.core.soldier import Leader
from bot.rules.tactical import deployment
from bot.rules.tactical.units import TacticalForces, TacticalUnit

UNIT_FIGURES = {
    "strength": "strength",
    "max strength": "max_strength",
    "status": "status",
    "side": "side",
    "AC": "ac",
    "speed": "speed",
    "discipline": "discipline",
    "fortitude": "fortitude",
    "reflex": "reflex",
    "will": "will",
    "hit dice": "hit_dice",
    "BAB": "bab",
    "CMB": "cmb",
    "CMD": "cmd",
    "open order": "open_order",
    "fearless": "fearless",
    "mob": "mob",
    "leader": "leader",
}
ARM_FIGURES = ("attack", "damage", "threat", "critical")
MISSILE_FIGURES = ("range", "ammunition")
LEADER_FIGURES = {
    "level": "level",
    "Charisma": "charisma",
    "BAB": "bab",
    "Leadership feat": "leadership",
}
NOBODY = "none"


class Slot(NamedTuple):
    """Where a figure is kept."""

    owner: Model
    field: str


def _slots(unit: TacticalUnit) -> dict[str, Slot]:
    """Name each figure. The first weapon goes without its name, as does the first ammunition."""
    slots = {label: Slot(unit, field) for label, field in UNIT_FIGURES.items()}
    for arm in unit.arms:
        for field in ARM_FIGURES + (MISSILE_FIGURES if arm.range else ()):
            slots[f"{arm.name} {field}" if field in slots else field] = Slot(arm, field)
    if unit.leader:
        for label, field in LEADER_FIGURES.items():
            slots[f"leader {label}"] = Slot(unit.leader, field)
    return slots


def _written(slot: Slot) -> str:
    if isinstance(slot.owner, Leader) and slot.field == "bab":
        return str(slot.owner.base_attack)
    match getattr(slot.owner, slot.field):
        case None:
            return NOBODY
        case bool(flag):
            return "yes" if flag else "no"
        case list(bonuses):
            return "/".join(f"{bonus:+}" for bonus in bonuses)
        case Leader(name=name):
            return name
        case value:
            return str(value)


def figures(unit: TacticalUnit) -> dict[str, str]:
    return {label: _written(slot) for label, slot in _slots(unit).items()}


def _read(forces: TacticalForces, unit: TacticalUnit, field: str, typed: str) -> object:
    """Turn typed text into something that the field's own validation can take."""
    match field:
        case "status":
            return names.find(typed, Status, "status")
        case "side":
            return names.find(typed, [side.name for side in forces.sides], "side")
        case "leader" if names.fold(typed) == NOBODY:
            return None
        case "leader":
            return {**dict(unit.leader or {}), "name": typed}
    plain = typed.strip().replace("−", "-")
    return plain.split("/") if field == "attack" else plain


def edit(forces: TacticalForces, unit: TacticalUnit, figure: str, value: str) -> None:
    slots = _slots(unit)
    label = names.find(figure, slots, "figure")
    owner, field = slots[label]
    with refusing(f"“{value[:60]}” will not do for {label}, which is now {_written(slots[label])}"):
        edited = owner.model_validate({**dict(owner), field: _read(forces, unit, field, value)})
    new = getattr(edited, field)
    if isinstance(edited, Leader):
        unit.leader = edited
    elif field == "status":
        _set_status(forces, unit, new)
    elif field == "strength":
        _set_strength(forces, unit, new)
    else:
        setattr(owner, field, new)
        unit.strength = min(unit.strength, unit.max_strength)
        if field == "side":
            unit.order = None


def _set_strength(forces: TacticalForces, unit: TacticalUnit, strength: int) -> None:
    if strength > unit.max_strength:
        raise Refusal(
            f"{unit} has a max strength of {unit.max_strength}. Raise that first to go higher."
        )
    unit.strength = strength
    if not strength:
        _set_status(forces, unit, Status.DESTROYED)
    elif unit.status is Status.DESTROYED:
        _set_status(forces, unit, Status.FIGHTING)


def _set_status(forces: TacticalForces, unit: TacticalUnit, status: Status) -> None:
    if status is Status.DESTROYED:
        unit.strength = 0
    elif not unit.strength:
        raise Refusal(f"{unit} has no strength left. Give it some, and it returns to the field.")
    elif not unit.present and status is not Status.FLED:
        deployment.restore(forces, unit)
    if status is not unit.status:
        unit.become(status)
