"""How figures are written in a cell. A reader's Refusal says what would work."""

import json
import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, get_args

from bot.core import names
from bot.core.errors import Refusal
from bot.core.soldier import Mount, Trait, Weapon
from bot.core.spell import Prepared
from bot.library.spells import resolved
from bot.library.troops import mounts

NONE = "none"
BLANKS = ("", "-", "–", "—", "n/a")

_SIGNS = str.maketrans("−–×⁄", "--x/")
# Three decimals could be a thousands separator, so such a number is refused.
_NUMBER = re.compile(
    r"([+-]?(?![0-9]+[.,]000\b)(?:[0-9]{1,2}/[1-9][0-9]?|"
    r"(?:[0-9]{1,6}|[0-9]{0,6}[.,][0-9]{1,20})(?:e[+-]?[0-9]{1,2})?))(?:ft\.?|feet|'|hd|hp)?"
)
_BONUSES = r"[+-][0-9]{1,3}(?:/[+-][0-9]{1,3})*"
_WEAPON = re.compile(rf"(?:or |and )?(.+) ({_BONUSES}) ?\((.+)")
_DAMAGE = re.compile(r"([0-9d+-]+?)(?:/([0-9]{1,2})(?:-20)?)?(?:/x([0-9]))?")
_MEASURE = re.compile(r"(range|ammunition) (.+)")
_SPELL = re.compile(r"(.+?)(?: x ?([0-9]{1,4}))?(?: \(cl ([0-9]{1,4}), dc ([0-9]{1,4})\))?")


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).translate(_SIGNS).lower()


def _number(cell: str) -> Fraction | None:
    match = _NUMBER.fullmatch(re.sub(r"(?<![0-9]) | (?![0-9])", "", _plain(cell)))
    return Fraction(match[1].replace(",", ".")) if match else None


def whole(cell: str) -> int:
    number = _number(cell)
    if number is None or number.denominator > 1 or "/" in cell:
        raise Refusal("Give a whole number.")
    return int(number)


def score(cell: str) -> int | None:
    return None if cell.lower() == NONE else whole(cell)


def challenge(cell: str) -> float:
    if (number := _number(cell)) is None:
        raise Refusal("Give a number such as 3 or 0.5. A spreadsheet may turn 1/2 into a date.")
    return float(number)


def words(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split("[,;]", cell))))


def kinds(cell: str) -> tuple[str, ...]:
    return words(cell.lower())


def mount(cell: str) -> Mount | None:
    if cell.lower() == NONE:
        return None
    return names.find(cell, mounts(), "mount", lambda each: each.name)


def bonuses(cell: str) -> tuple[int, ...]:
    return tuple(map(whole, map(str.strip, cell.split("/"))))


def damage(cell: str) -> dict[str, Any]:
    """Read "1d8+2/19-20/x3" into those figures of a weapon."""
    match = _DAMAGE.fullmatch(re.sub("^d", "1d", _plain(cell).replace(" ", "")))
    if not match:
        raise Refusal("Write damage like 1d8+2, or with its critical like 1d8+2/19-20/x3.")
    return {"damage": match[1], "threat": int(match[2] or 20), "critical": int(match[3] or 2)}


def weapons(cell: str) -> tuple[Weapon, ...]:
    if cell.lower() == NONE:
        return ()
    return tuple(_weapon(each.strip(" ,;")) for each in cell.split(")") if each.strip(" ,;."))


def _weapon(typed: str) -> Weapon:
    if not (match := _WEAPON.fullmatch(typed.translate(_SIGNS))):
        raise Refusal("Write weapons like: axe +3 (1d8+2/x3); bow +2 (1d6, range 60).")
    blow, *notes = map(str.strip, match[3].split(","))
    figures = damage(blow) | {"traits": (), "kinds": ()}
    for note in notes:
        if measure := _MEASURE.fullmatch(note.lower()):
            figures[measure[1]] = whole(measure[2])
        elif note.startswith("follows "):
            figures["follows"] = note.removeprefix("follows ")
        elif re.search("[0-9]", note):
            raise Refusal("After the damage, a number is written like range 60 or ammunition 20.")
        else:
            figures["traits" if note.lower() in get_args(Trait) else "kinds"] += (note.lower(),)
    return Weapon(name=match[1], attack=bonuses(match[2]), **figures)


def write_weapons(arms: Sequence[Weapon]) -> str:
    return "; ".join(map(_write_weapon, arms)) or NONE


def _write_weapon(weapon: Weapon) -> str:
    threat = f"/{weapon.threat}-20" * (weapon.threat < 20)
    notes = [
        weapon.damage + threat + f"/x{weapon.critical}" * (weapon.critical > 2),
        f"range {weapon.range}, ammunition {weapon.ammunition}" * bool(weapon.range),
        *weapon.traits,
        *weapon.kinds,
        f"follows {weapon.follows}" * bool(weapon.follows),
    ]
    attack = "/".join(f"{bonus:+}" for bonus in weapon.attack)
    return f"{weapon.name} {attack} ({', '.join(filter(None, notes))})"


def spells(cell: str) -> tuple[Prepared, ...]:
    listed = (each.strip() for each in re.split(r";|,(?! ?dc )", _plain(cell)))
    return tuple(_spell(match) for match in map(_SPELL.fullmatch, listed) if match)


def _spell(match: re.Match[str]) -> Prepared:
    given = zip(("spell", "uses", "caster_level", "dc"), match.groups(), strict=True)
    return Prepared.model_validate(resolved({key: value for key, value in given if value}))


def write_spells(prepared: Sequence[Prepared]) -> str:
    return "; ".join(
        f"{each.name}{f' x{each.uses}' * bool(each.uses)} (CL {each.caster_level}, DC {each.dc})"
        for each in prepared
    )


def more(cell: str) -> dict[str, Any]:
    try:
        figures = resolved(json.loads(cell))
    except (ValueError, RecursionError):
        figures = None
    if not isinstance(figures, dict):
        raise Refusal("Leave this cell as /army export wrote it, or empty it.")
    return figures
