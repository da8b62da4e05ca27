"""The figures of an army that the GM can edit."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from bot.core import names
from bot.core.errors import Refusal
from bot.core.figures import NONE, is_none, written
from bot.core.forces import Status
from bot.core.scene import Icon
from bot.rules.armies import (
    ABILITIES,
    RESOURCES,
    ROLES,
    Army,
    ArmySize,
    Boon,
    Outcome,
    Plight,
    Resource,
    Schooling,
    Tactic,
    ladder,
)
from bot.rules.armies.abilities import RATED
from bot.rules.armies.tactics import COMMON
from bot.rules.kingdom import orders
from bot.rules.kingdom.conditions import Ground
from bot.rules.kingdom.ploys import LAST_STAND
from bot.rules.kingdom.units import KingdomForces, KingdomUnit, Strategy

LEARNED = [each for each in Tactic if each not in COMMON]
GEAR = [each for each in Resource if each is not Resource.MOUNTS and not RESOURCES[each].doses]
_DOSES = {"draughts": Resource.HEALING_POTIONS, "poison loads": Resource.POISON}
_DERIVED = {
    "max strength": ("max_hp", "extra_hp"),
    "OM": ("om", "extra_om"),
    "DV": ("dv", "extra_dv"),
}
_UNIT = {"tactic": "tactic", "strategy": "strategy", "ground": "grounds", "lost DV": "paralysis"}
_UNIT |= {"drained": "drained", "diseased": "diseased", "disordered": "fumbled"}
_ARMY = {
    "size": "size",
    "hit die": "hit_die",
    "morale": "morale",
    "tactics": "tactics",
    "immunities": "immunities",
    "overcome by": "bypass",
    "favored type": "favored_enemy",
    "type": "kind",
    "evil": "evil",
    "class": "schooling",
    "speed": "feet",
    "icon": "icon",
}
_COMMANDER = {
    "commander level": "level",
    "charisma": "charisma",
    "ranks": "ranks",
    "leadership feat": "leadership",
    "role": "role",
    "player character": "pc",
    "boons": "boons",
}
_ONE_OF: dict[str, Iterable[str]] = {
    "strategy": Strategy,
    "tactic": Tactic,
    "size": ArmySize,
    "class": Schooling,
    "icon": Icon,
    "role": ROLES,
}
_ANY_OF: dict[str, Iterable[str]] = {
    "ground": Ground,
    "tactics": LEARNED,
    "immunities": ABILITIES,
    "boons": Boon,
    "resources": GEAR,
}
_ENDS = {"fled": Outcome.WITHDREW, "destroyed": Outcome.DEFEATED} | {
    each.value: each for each in (Outcome.WITHDREW, Outcome.ROUTED, Outcome.CAPTURED)
}


def abilities_of(army: Army) -> list[str]:
    return [f"{name} {n}" if name in RATED else name for name, n in army.abilities.items()]


def status_of(unit: KingdomUnit) -> str:
    return (
        unit.status
        if unit.present or unit.outcome in (None, Outcome.DEFEATED)
        else str(unit.outcome)
    )


def figures(unit: KingdomUnit) -> dict[str, str]:
    army, commander = unit.army, unit.army.commander
    listed: dict[str, Any] = {
        "strength": unit.strength,
        **{label: getattr(army, shown) for label, (shown, _) in _DERIVED.items()},
        "CR": ladder(army.cr),
        "mount CR": ladder(army.mount.cr) if army.mount else None,
        "resources": [each for each in army.resources if each in GEAR],
        **{label: army.resources.get(resource, 0) for label, resource in _DOSES.items()},
        "abilities": abilities_of(army),
        "commander": commander.name if commander else None,
        **{label: getattr(commander, field, None) for label, field in _COMMANDER.items()},
        **{label: getattr(army, field) for label, field in _ARMY.items()},
        **{label: getattr(unit, field) for label, field in _UNIT.items()},
        "status": status_of(unit),
        "side": unit.side,
    }
    return {label: written(value) for label, value in listed.items()}


def _items(typed: str) -> list[str]:
    parts = [] if names.fold(typed) in (NONE, "no") else re.split("[,;]", typed)
    return [part.strip() for part in parts if part.strip()]


def _amended(unit: KingdomUnit, figure: str, typed: str) -> str:
    """Read "+rend, -scent" as changes to a list, where "rend" would replace it."""
    if not typed.startswith(("+", "-")):
        return typed
    items = _items(figures(unit)[figure])
    for each in _items(typed):
        if each.startswith("-"):
            items.remove(names.find(each[1:], dict.fromkeys(items), "entry in that list"))
        else:
            items.append(each.removeprefix("+"))
    return ", ".join(items) or NONE


def _read(figure: str, typed: str) -> Any:
    if figure in _ANY_OF:
        found = [names.find(each, _ANY_OF[figure], "choice") for each in _items(typed)]
        return found if figure == "boons" else list(dict.fromkeys(found))
    if is_none(typed) and figure in ("role", "favored type"):
        return None
    if figure in _ONE_OF:
        return names.find(typed, _ONE_OF[figure], figure)
    return typed.lower().removeprefix("d" * (figure == "hit die"))


def _number(figure: str, typed: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,5}", typed):
        raise Refusal(f"Give {figure} as a whole number, such as 12.")
    return int(typed)


def _challenge(typed: str) -> float:
    if not re.fullmatch(r"[0-9]{1,2}|1/[23468]", typed):
        raise Refusal("Give a CR such as 3 or 1/2.")
    return float(Fraction(typed))


def _abilities(typed: str) -> dict[str, int]:
    found = {}
    for item in _items(typed):
        name, _, rating = item.rpartition(" ")
        rated = bool(name) and rating.isascii() and rating.isdigit()
        ability = names.find(name if rated else item, ABILITIES, "ability")
        if ability in RATED and not rated:
            raise Refusal(f"Give {ability} a number, as in: {ability} 2.")
        found[ability] = _number(ability, rating) if ability in RATED else 1
    return found


def _army_changes(army: Army, figure: str, typed: str) -> dict[str, Any]:
    nothing = names.fold(typed) in (NONE, "no")
    if figure in _DERIVED:
        shown, extra = _DERIVED[figure]
        plain = getattr(army.model_copy(update={extra: 0}), shown)
        if _number(figure, typed) < 1 and figure == "max strength":
            raise Refusal("An army has at least 1 hit point.")
        # A hit point that only the minimum of 1 gave is not there to be added to.
        guess = _number(figure, typed) - plain
        short = _number(figure, typed) - getattr(army.model_copy(update={extra: guess}), shown)
        return {extra: guess + short}
    if figure in _DOSES:
        doses = army.resources | {_DOSES[figure]: _number(figure, typed)}
        return {"resources": {each: count for each, count in doses.items() if count}}
    if figure in _COMMANDER:
        if nothing and not army.commander:
            return {}
        known = dict(army.commander or {"name": "Commander"})
        return {"commander": known | {_COMMANDER[figure]: _read(figure, typed)}}
    match figure:
        case "CR":
            return {"cr": _challenge(typed)}
        case "mount CR":
            mount = dict(army.mount or {"name": "mounts", "speed": 50, "strength": 16})
            return {"mount": None if nothing else mount | {"cr": _challenge(typed)}}
        case "resources":
            gear = _read(figure, typed)
            lesser = {RESOURCES[each].replaces for each in gear}
            kept = {each: count for each, count in army.resources.items() if each not in GEAR}
            return {"resources": {each: 1 for each in gear if each not in lesser} | kept}
        case "abilities":
            return {"abilities": _abilities(typed)}
        case "commander":
            return {"commander": None if nothing else dict(army.commander or {}) | {"name": typed}}
    return {_ARMY[figure]: _read(figure, typed)}


def rebuild(unit: KingdomUnit, army: Army, keep_share: bool = True) -> None:
    """Give a unit a changed army, as hurt as it was."""
    most = army.max_hp
    scaled = unit.share_of(most)
    unit.strength = scaled if keep_share else min(unit.strength, most)
    unit.army, unit.max_strength = army, most
    if unit.tactic not in (*COMMON, *army.tactics):
        unit.tactic = Tactic.STANDARD


def _return(unit: KingdomUnit) -> None:
    unit.status, unit.outcome, unit.plight = Status.FIGHTING, None, Plight.SAFE
    unit.sways.pop(LAST_STAND, None)


def _set_strength(unit: KingdomUnit, strength: int) -> None:
    if not 0 <= strength <= unit.max_strength:
        advice = "To go higher, edit “max strength” first."
        raise Refusal(f"{unit} have from 0 to {unit.max_strength} hit points. {advice}")
    if strength and not unit.strength:
        _return(unit)
    elif unit.strength and not strength:
        unit.leave(Outcome.DEFEATED)
    unit.strength = strength


def _set_status(unit: KingdomUnit, typed: str) -> None:
    if names.fold(typed) == status_of(unit):
        return
    end = _ENDS.get(names.find(typed, ["fighting", *_ENDS], "status"))
    if end and unit.doomed:
        unit.leave(end if unit.strength else Outcome.DEFEATED)
    elif not unit.strength and not (end and end.lost):
        raise Refusal(f"{unit} have no hit points left. Edit their strength to bring them back.")
    elif end:
        unit.leave(end)
    else:
        _return(unit)


def edit(forces: KingdomForces, unit: KingdomUnit, figure: str, value: str) -> None:
    typed = value.strip()
    if figure in _ANY_OF or figure == "abilities":
        typed = _amended(unit, figure, typed)
    if figure == "strength":
        _set_strength(unit, _number(figure, typed))
    elif figure == "status":
        _set_status(unit, typed)
    elif figure == "side":
        side = forces.find_side(typed)
        unit.side, unit.order = side, unit.order if side == unit.side else None
    elif figure in _UNIT:
        field = _UNIT[figure]
        checked = KingdomUnit.model_validate(dict(unit) | {field: _read(figure, typed)})
        if checked.tactic not in (*COMMON, *unit.army.tactics):
            raise Refusal(f"{unit} do not know {checked.tactic}. Add it to their “tactics” first.")
        setattr(unit, field, getattr(checked, field))
    else:
        army = Army.model_validate(dict(unit.army) | _army_changes(unit.army, figure, typed))
        whole = unit.strength == unit.max_strength
        rebuild(unit, army, keep_share=whole or figure != "max strength")
    orders.tidy(forces, unit)
