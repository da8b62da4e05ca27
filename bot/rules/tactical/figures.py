"""The figures of a unit that the GM can edit."""

from typing import NamedTuple

from bot.core import names
from bot.core.errors import Refusal
from bot.core.figures import entries, is_none, setting, written
from bot.core.forces import Status
from bot.core.model import Model
from bot.core.soldier import Leader, PowerAttack, Weapon, weapons_of
from bot.core.wording import bonuses
from bot.rules.squares.figures import WORD_LISTS, plain, read
from bot.rules.tactical import leaders
from bot.rules.tactical.deployment import deployment
from bot.rules.tactical.formations import Formation, Stance
from bot.rules.tactical.units import TacticalForces, TacticalUnit

UNIT_FIGURES = {
    "strength": "strength",
    "max strength": "max_strength",
    "status": "status",
    "side": "side",
    "AC": "ac",
    "speed in squares": "speed",
    "discipline": "discipline",
    "fortitude": "fortitude",
    "reflex": "reflex",
    "will": "will",
    "hit dice": "hit_dice",
    "CR": "cr",
    "Constitution": "constitution",
    "Intelligence": "intelligence",
    "engineering": "engineering",
    "kind": "kind",
    "light armor": "light_foot",
    "BAB": "bab",
    "CMB": "cmb",
    "CMD": "cmd",
    "formation": "formation",
    "stance": "stance",
    "fearless": "fearless",
    "mob": "mob",
    "leader": "leader",
    "commander": "commander",
    "feats": "feats",
    "shield": "shield",
    "stakes": "stakes",
    "mounted": "mounted",
    "mount CR": "mount_cr",
    "chariot": "chariot",
    "flying": "flying",
    "aquatic": "aquatic",
    "ferocious": "ferocious",
    "single action": "single_action",
    "converted damage reduction": "damage_reduction",
    "bypassed by": "bypass",
    "regeneration in strength": "regeneration",
    "sneak attack bonus": "sneak_attack",
    "converted Power Attack": "power_attack",
    "immunities": "immunities",
    "vulnerabilities": "vulnerabilities",
    "conditions": "conditions",
}
"""A label names its unit if that is not the stat block's. The short name must still find it."""
ARM_FIGURES = {
    "attack": "attack",
    "damage bonus": "damage",
    "threat": "threat",
    "critical": "critical",
    "traits": "traits",
    "kinds": "kinds",
    "follows": "follows",
    "poison damage bonus": "poison",
}
POISON_FIGURES = {"poison rounds": "poison_rounds", "poison DC": "poison_dc"}
MISSILE_FIGURES = {"range in squares": "range", "ammunition": "ammunition"}
LEADER_FIGURES = {
    "level": "level",
    "Charisma": "charisma",
    "BAB": "bab",
    "Leadership feat": "leadership",
    "Dexterity": "dexterity",
    "Constitution": "constitution",
    "Diplomacy": "diplomacy",
}
_LEFT_OUT = {"bab": "base_attack", "diplomacy": "diplomacy_bonus"}
"""Where to read a leader's figure that has a default worked out from the others."""
OPTIONAL = ("leader", "commander", "stance", "bypass", "power_attack", "follows", "constitution")


class Slot(NamedTuple):
    """Where a figure is kept."""

    owner: Model
    field: str


def _slots(unit: TacticalUnit) -> dict[str, Slot]:
    """Name each figure. The first weapon goes without its name, as does the first ammunition."""
    slots = {label: Slot(unit, field) for label, field in UNIT_FIGURES.items()}
    for arm in unit.arms:
        for label, field in (ARM_FIGURES | (MISSILE_FIGURES if arm.range else {})).items():
            slots[f"{arm.name} {label}" if label in slots else label] = Slot(arm, field)
        for label, field in POISON_FIGURES.items() if arm.poison else ():
            slots[f"{arm.name} {label}"] = Slot(arm, field)
    if unit.leader and not unit.alone:
        slots["leader wounds"] = Slot(unit, "leader_wounds")
        for label, field in ("attack", "attack"), ("damage dice", "damage"):
            slots[f"leader {label}"] = Slot(weapons_of(unit.leader)[-1], field)
    if unit.leader:
        for label, field in LEADER_FIGURES.items():
            slots[f"leader {label}"] = Slot(unit.leader, field)
    return slots


def _written(slot: Slot) -> str:
    if isinstance(slot.owner, Leader) and slot.field in _LEFT_OUT:
        return str(getattr(slot.owner, _LEFT_OUT[slot.field]))
    match getattr(slot.owner, slot.field):
        case float(number):
            return f"{number:g}"
        case [*items] if slot.field in WORD_LISTS:
            return written([getattr(each, "name", each) for each in items])
        case PowerAttack(attack=attack, damage=damage):
            return f"{attack:+}/{damage:+}"
        case [*attacks]:
            return bonuses(attacks)
        case Leader(name=name):
            return name
        case value:
            return written(value)


def figures(unit: TacticalUnit) -> dict[str, str]:
    return {label: _written(slot) for label, slot in _slots(unit).items()}


def _read(forces: TacticalForces, unit: TacticalUnit, field: str, typed: str) -> object:
    if is_none(typed) and field in OPTIONAL:
        return None
    match field:
        case "formation":
            return names.find(typed, Formation, "formation")
        case "stance":
            return names.find(typed, Stance, "stance")
        case "commander":
            staff = [e.leader.name for e in forces.units if e.leader and e.side == unit.side]
            return names.find(typed, staff, "commander")
        case "conditions":
            words = entries(plain(typed))
            return [names.find(w, unit.conditions, "condition", lambda c: c.name) for w in words]
        case "power_attack":
            return dict(zip(("attack", "damage"), plain(typed).split("/", 1), strict=False))
        case "attack":
            return plain(typed).split("/")
    return read(forces, unit, field, typed)


def edit(forces: TacticalForces, unit: TacticalUnit, figure: str, value: str) -> None:
    slots = _slots(unit)
    label = names.find(figure, slots, "figure")
    owner, field = slots[label]
    with setting(label, value, _written(slots[label])):
        edited = owner.model_validate({**dict(owner), field: _read(forces, unit, field, value)})
    new, power = getattr(edited, field), unit.power
    if isinstance(edited, Leader):
        leaders.change(unit, edited)
    elif isinstance(edited, Weapon) and unit.leader:
        unit.leader = unit.leader.model_copy(update={"weapon": edited})
    elif field == "leader":
        leaders.change(unit, new)
    elif field == "formation":
        unit.form(new)
    elif field == "status":
        _set_status(forces, unit, new)
    elif field == "strength":
        _set_strength(forces, unit, new)
    else:
        setattr(owner, field, new)
        unit.strength = min(unit.strength, unit.max_strength)
        if field == "side":
            unit.order = unit.commander = unit.tangled = None
        elif field == "flying" and unit.present:
            deployment.restore(forces, unit)
    if unit.unfinished and unit.power != power:
        unit.unfinished.power = unit.power


def _set_strength(forces: TacticalForces, unit: TacticalUnit, strength: int) -> None:
    if strength > unit.max_strength:
        raise Refusal(
            f"{unit} has a max strength of {unit.max_strength}. Raise that first to go higher."
        )
    unit.strength = strength
    unit.record.dead = min(unit.record.dead, unit.full_count - unit.count)
    if not strength:
        _set_status(forces, unit, Status.DESTROYED)
    elif unit.status is Status.DESTROYED:
        _set_status(forces, unit, Status.FIGHTING)


def _set_status(forces: TacticalForces, unit: TacticalUnit, status: Status) -> None:
    if status is Status.DESTROYED:
        unit.strength = 0
        if unit.status is not Status.DESTROYED:
            forces.tended = False
            forces.terms(unit.side).fallen += [unit.leader] if unit.leader else []
    elif not unit.strength:
        raise Refusal(f"{unit} has no strength left. Give it some, and it returns to the field.")
    elif not unit.present and status is not Status.FLED:
        deployment.restore(forces, unit)
        leaders.recover(forces, unit)
    if status is not unit.status:
        unit.become(status)
