"""The figures of an army that the GM can edit, each with its path in the army's data."""

from typing import Any

from bot.core import names
from bot.core.errors import Refusal
from bot.core.figures import entries, is_none, setting, written
from bot.core.forces import Status
from bot.core.wording import bonuses
from bot.rules.armies import Boon
from bot.rules.skirmish import commanders, conditions
from bot.rules.skirmish.deployment import deployment
from bot.rules.skirmish.units import SkirmishForces, SkirmishUnit
from bot.rules.squares.figures import WORD_LISTS, plain, read
from bot.rules.squares.sizes import card_for

Path = tuple[str | int, ...]

ARMY = {
    "strength": "strength",
    "status": "status",
    "side": "side",
    "speed in squares": "speed",
    "morale": "morale",
    "initiative": "initiative",
    "conditions": "conditions",
    "flying": "flying",
    "aquatic": "aquatic",
    "single action": "single_action",
    "commander": "leader",
}
COMPANY = {
    "soldiers": "count",
    "HP": "hit_points",
    "AC": "soldier.ac",
    "lost when flat-footed": "agility",
    "fortitude": "soldier.saves.fortitude",
    "reflex": "soldier.saves.reflex",
    "will": "soldier.saves.will",
    "hit dice": "soldier.hit_dice",
    "BAB": "soldier.bab",
    "Dexterity": "soldier.dexterity",
    "kind": "soldier.kind",
    "fearless": "soldier.fearless",
    "feats": "soldier.feats",
    "damage reduction": "soldier.damage_reduction",
    "bypassed by": "soldier.bypass",
    "regeneration": "soldier.regeneration",
    "sneak attack": "soldier.sneak_attack",
    "immunities": "soldier.immunities",
    "vulnerabilities": "soldier.vulnerabilities",
}
MOUNT = {
    "mount attack": "soldier.mount.attack",
    "mount damage": "soldier.mount.damage",
    "Handle Animal": "soldier.handle_animal",
}
WEAPON = {each: each for each in ("attack", "damage", "threat", "critical", "traits", "kinds")}
MISSILE = {"range in feet": "range", "ammunition": "ammunition", "rounds to shoot": "rounds"}
COMMANDER = {
    "commander level": "level",
    "commander Charisma": "charisma",
    "commander ranks": "ranks",
    "commander Leadership feat": "leadership",
    "boons": "boons",
}


def _paths(unit: SkirmishUnit) -> dict[str, Path]:
    """Name each figure. Those of the first company and the first weapon go without a prefix."""
    paths: dict[str, Path] = {}

    def add(table: dict[str, str], stem: Path, owner: str = "", weapon: str = "") -> None:
        for label, field in table.items():
            offers = (f"{owner} {label}".strip(), " ".join(filter(None, (owner, weapon, label))))
            if free := next((each for each in offers if each not in paths), None):
                paths[free] = (*stem, *field.split("."))

    add(ARMY, ())
    add(COMMANDER if unit.leader else {}, ("leader",))
    for place, company in enumerate(unit.companies):
        soldier, stem = company.soldier, ("companies", place)
        owner = soldier.name[:30] if place else ""
        add(COMPANY | (MOUNT if soldier.mount else {}), stem, owner)
        for index, weapon in enumerate(soldier.weapons):
            table = WEAPON | (MISSILE if weapon.range else {})
            add(table, (*stem, "soldier", "weapons", index), owner, weapon.name[:40])
    return paths


def _written(unit: SkirmishUnit, path: Path) -> str:
    value: Any = unit
    for step in path:
        value = value[step] if isinstance(step, int) else getattr(value, step)
    if path[-1] in WORD_LISTS:
        return written([getattr(each, "typed", each) for each in value])
    if isinstance(value, tuple):
        return bonuses(value)
    return written(value.name if value and path == ("leader",) else value)


def figures(unit: SkirmishUnit) -> dict[str, str]:
    return {label: _written(unit, path) for label, path in _paths(unit).items()}


def _read(forces: SkirmishForces, unit: SkirmishUnit, path: Path, typed: str) -> object:
    field, words = str(path[-1]), entries(typed)
    match field:
        case "conditions":
            told = (conditions.read(each, unit.count, unit.conditions) for each in words)
            return list({each.name: each for each in told}.values())
        case "boons":
            return list(dict.fromkeys(names.find(each, Boon, "boon").value for each in words))
        case "attack" if "weapons" in path:
            return typed.split("/")
    if is_none(typed) and field not in (*WORD_LISTS, "status", "side"):
        return None
    return read(forces, unit, field, typed)


def edit(forces: SkirmishForces, unit: SkirmishUnit, figure: str, value: str) -> None:
    paths = _paths(unit)
    label = names.find(figure, paths, "figure")
    path, data = paths[label], unit.model_dump()
    with setting(label, value, _written(unit, path)):
        typed = _read(forces, unit, path, plain(value))
        owner: Any = data
        for step in path[:-1]:
            owner = owner[step]
        owner[path[-1]] = typed
        edited = SkirmishUnit.model_validate(data)
    if path[0] == "leader":
        commanders.appoint(unit, edited.leader)
    elif path[-1] in ("count", "hit_points"):
        _resize(forces, unit, edited)
    elif path == ("status",):
        if edited.status is not Status.DESTROYED and not unit.strength:
            raise Refusal(f"{unit} has no HP left. Edit its strength to bring it back.")
        _set_status(forces, unit, edited.status)
    elif path == ("strength",):
        _set_strength(forces, unit, edited.strength)
    else:
        setattr(unit, str(path[0]), getattr(edited, str(path[0])))
    if label == "side" or (label == "boons" and unit.order and unit.order.do == "triage"):
        unit.order = None
    if label == "flying" and unit.present:
        _find_room(forces, unit)


def _resize(forces: SkirmishForces, unit: SkirmishUnit, edited: SkirmishUnit) -> None:
    """Change the number or the HP of its soldiers, and keep the share that it has lost."""
    full = sum(each.full for each in edited.companies)
    if edited.full_count != unit.full_count:
        card = card_for(edited.full_count, unit.size, unit.mounted, unit.chariot)
        unit.card = unit.card._replace(width=card.width, depth=card.depth)
    if edited.companies != unit.companies:
        unit.strength, unit.division = unit.share_of(full), []
    unit.companies, unit.max_strength = edited.companies, full
    unit.alone &= unit.full_count == 1
    if unit.present:
        _find_room(forces, unit)


def _find_room(forces: SkirmishForces, unit: SkirmishUnit) -> None:
    others = [each for each in forces.units if each is not unit]
    deployment.restore(forces.model_copy(update={"units": others}), unit)


def _set_strength(forces: SkirmishForces, unit: SkirmishUnit, strength: int) -> None:
    if strength > unit.max_strength:
        raise Refusal(
            f"{unit} has {unit.max_strength:,} HP at most. Edit its soldiers or HP first."
        )
    unit.strength = strength
    if not strength or unit.status is Status.DESTROYED:
        _set_status(forces, unit, Status.FIGHTING if strength else Status.DESTROYED)


def _set_status(forces: SkirmishForces, unit: SkirmishUnit, status: Status) -> None:
    if status is Status.DESTROYED:
        unit.strength = 0
    elif not unit.present and status is not Status.FLED:
        _find_room(forces, unit)
    if status is not unit.status:
        unit.become(status)
