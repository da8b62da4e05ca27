"""The columns of a roster, and a soldier as a row of them."""

import json
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple, get_args

from bot.core import names
from bot.core.errors import Refusal
from bot.core.model import refusing
from bot.core.scene import Icon
from bot.core.soldier import Saves, Shield, Size, Soldier, Weapon
from bot.library.rosters import cells
from bot.library.rosters.drafts import QUALITIES
from bot.library.spells import spells

_SAVES = tuple(Saves.model_fields)
_ARMORS = get_args(Soldier.model_fields["armor"].annotation)
_ANYONE = {"name": "anyone", "hit_dice": 1}
_ANY_WEAPON = {"name": "weapon", "attack": (0,), "damage": "1"}


class Column(NamedTuple):
    title: str
    key: str
    aliases: str = ""
    """Its other headings, as a pattern."""
    parse: Callable[[str], Any] = cells.whole
    write: Callable[[Any], str] = str

    def read(self, cell: str) -> Any:
        """Give a cell's value, held to the limits of the figure that it is for."""
        with refusing("It cannot be used"):
            key, value = self.key, self.parse(cell)
            if key in Soldier.model_fields or key == "more":
                Soldier.model_validate(_ANYONE | (value if key == "more" else {key: value}))
            elif key in _SAVES:
                Saves.model_validate({key: value})
            elif key in Weapon.model_fields:
                Weapon.model_validate(_ANY_WEAPON | (value if key == "damage" else {key: value}))
        return value


def _one_of(options: Any, noun: str) -> Callable[[str], str]:
    return lambda cell: names.find(cell, options, noun)


def _or_none(value: int | None) -> str:
    return cells.NONE if value is None else str(value)


_list = ", ".join
COLUMNS = (
    Column("Name", "name", "(troop|unit|creature|monster)s?( name)?", str),
    Column("Kind", "base", "based on|base", str),
    Column("Quality", "quality", "", _one_of(QUALITIES, "quality")),
    Column("Hit Dice", "hit_dice", "hd|level"),
    Column("AC", "ac", "armou?r class"),
    Column("Attack", "attack", "(attack|atk)( bonus)?|to hit", cells.bonuses),
    Column("Damage", "damage", "dmg", cells.damage),
    Column("Range", "range", "range increment"),
    Column("Weapons", "weapons", "", cells.weapons, cells.write_weapons),
    Column("Speed", "speed", "spd|move(ment)?"),
    Column("Size", "size", "", _one_of(Size, "size")),
    Column("Mount", "mount", "", cells.mount, lambda mount: mount.name),
    Column("CR", "cr", "challenge( rating)?", cells.challenge, lambda cr: f"{cr:.15g}"),
    Column("Hit Points", "hit_points", "hp"),
    Column("Hit Die", "hit_die", "", lambda cell: cells.whole(cell.lower().removeprefix("d"))),
    Column("BAB", "bab", "base (attack|atk)( bonus)?"),
    Column("CMB", "cmb"),
    Column("CMD", "cmd"),
    Column("Fort", "fortitude", "fort(itude)? save"),
    Column("Ref", "reflex", "ref(lex)? save"),
    Column("Will", "will", "will save"),
    Column("Str", "strength"),
    Column("Dex", "dexterity"),
    Column("Con", "constitution", "", cells.score, _or_none),
    Column("Int", "intelligence"),
    Column("Wis", "wisdom"),
    Column("Cha", "charisma"),
    Column("Creature Type", "kind", "", str.lower),
    Column("Armor Weight", "armor", "armou?r (weight|type)", _one_of(_ARMORS, "armor")),
    Column("Shield", "shield", "", _one_of(get_args(Shield), "shield")),
    Column("Fly Speed", "fly_speed", "fly"),
    Column("Feats", "feats", "", cells.words, _list),
    Column("Immunities", "immunities", "immune( to)?", cells.kinds, _list),
    Column("Vulnerabilities", "vulnerabilities", "weaknesses", cells.kinds, _list),
    Column("DR", "damage_reduction"),
    Column("DR Bypass", "bypass", "", str.lower),
    Column("Regeneration", "regeneration", "regen"),
    Column("Spells", "spells", "", cells.spells, cells.write_spells),
    Column("Faction", "faction", "", str.lower),
    Column("Icon", "icon", "", _one_of(Icon, "icon")),
    Column("More", "more", "", cells.more),
)
BY_KEY = {column.key: column for column in COLUMNS}
_WRITTEN = [column for column in COLUMNS if column.key in (*Soldier.model_fields, *_SAVES)]
HEADER = [*(column.title for column in _WRITTEN), "More"]


@lru_cache(maxsize=1024)
def column_of(heading: str) -> Column | None:
    """Find a column by its heading, such as "**Speed (ft):**"."""
    label = names.fold(re.sub(r"\(.*?\)|[*#:.\"]", " ", heading[:100]))
    titled = (column for column in COLUMNS if label == column.title.lower())
    aliased = (
        column
        for column in COLUMNS
        if label and re.fullmatch(f"{names.fold(column.key)}|{column.aliases}", label)
    )
    return next(titled, None) or next(aliased, None)


def row_of(soldier: Soldier) -> list[str]:
    """Write a soldier under HEADER. Whatever no column gives back exactly goes under More."""
    figures = dict(soldier) | dict(soldier.saves)
    row = {column.key: _cell(column, figures[column.key]) for column in _WRITTEN}
    row["name"] = soldier.name
    usual = Soldier.model_validate(_ANYONE | ({"kind": row["kind"]} if row["kind"] else {}))
    left = {
        key
        for key, value in soldier
        if key != "saves" and not row.get(key) and value != getattr(usual, key)
    }
    return [*row.values(), _more(soldier, left)]


def _cell(column: Column, value: Any) -> str:
    try:
        cell = "" if value is None and column.write is not _or_none else column.write(value)
        return cell if cell.lower() not in cells.BLANKS and column.read(cell) == value else ""
    except Refusal:
        return ""


def _more(soldier: Soldier, keys: set[str]) -> str:
    figures = soldier.model_dump(mode="json", include=keys)
    figures |= soldier.model_dump(mode="json", include=keys - {"spells"}, exclude_defaults=True)
    for written, prepared in zip(figures.get("spells", ()), soldier.spells, strict=False):
        if prepared.spell in spells():
            written["spell"] = prepared.spell.name
    return json.dumps(figures) if figures else ""
