"""A whole soldier from a few figures, with a list of what was assumed for the rest."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from bot.core import names
from bot.core.errors import Refusal
from bot.core.model import refusing
from bot.core.scene import Icon
from bot.core.soldier import Saves, Soldier, Weapon, mounted
from bot.library.rosters.lists import find_troop
from bot.library.statblocks import Reading
from bot.library.statblocks.creature import warrior_cr

KINDS = {
    "infantry": "Light Infantry",
    "heavy infantry": "Men-at-Arms",
    "cavalry": "Knights",
    "militia": "Levy",
    "casters": "Hedge Adepts",
}
"""Plain words for the usual troops. Any troop's own name is a kind too."""


class Quality(NamedTuple):
    hit_dice: int
    """Added to Hit Dice and CR."""
    skill: int
    """Added to attacks, AC, CMB, CMD and saves."""
    battles: int
    """Added to the battles that discipline comes from."""


QUALITIES = {
    "green": Quality(0, -1, -2),
    "regular": Quality(0, 0, 0),
    "veteran": Quality(1, 1, 1),
    "elite": Quality(3, 3, 2),
}
_ARMS = ("attack", "damage", "range")


def draft(given: Mapping[str, Any]) -> Reading:
    """Make a soldier from figures by their columns' keys. What is given is never adjusted."""
    figures = {**given.get("more", {}), **given}
    with refusing("That troop cannot be made"):
        start, assumed = _of_kind(figures) if "base" in figures else _of_figures(figures)
        if given.get("mount"):
            start = mounted(start, given["mount"])
        own = {key: value for key, value in figures.items() if key in Soldier.model_fields}
        saves = {key: figures[key] for key in Saves.model_fields if key in figures}
        if "hit_dice" in own:
            own.setdefault("hit_points", None)
        worked = {"saves": dict(start.saves) | saves, "weapons": _armed(start, figures)}
        soldier = _changed(start, **worked | own)
    unused = [key for key in _ARMS if key in figures and "weapons" in figures]
    if "quality" in figures and "base" not in figures:
        unused.append("quality, which needs a kind")
    return Reading(soldier=soldier, unused=unused, assumed=assumed)


def _changed(soldier: Soldier, **changes: Any) -> Soldier:
    """Only what was set is carried over, so that a new creature type brings its own defaults."""
    kept = {key: getattr(soldier, key) for key in soldier.model_fields_set}
    return Soldier.model_validate(kept | changes)


def find_kind(typed: str, troops: Sequence[Soldier]) -> Soldier:
    named = {names.fold(troop.name): troop for troop in troops}
    plain = {word: named[names.fold(name)] for word, name in KINDS.items()}
    return find_troop(typed, plain | named)


def _of_kind(figures: Mapping[str, Any]) -> tuple[Soldier, list[str]]:
    base, quality = figures["base"], figures.get("quality", "regular")
    start = _seasoned(base, QUALITIES[quality])
    assumed = [f"the other figures of {quality} {base.name}"]
    level = figures.get("hit_dice", start.hit_dice)
    if level != start.hit_dice and "cr" not in figures:
        # More Hit Dice must never make a troop cheaper, nor fewer make it dearer.
        cr = (max if level > start.hit_dice else min)(start.cr, warrior_cr(level))
        start = _changed(start, cr=cr, points=None)
        assumed.append(f"CR {cr:g} from its Hit Dice")
    return start, assumed


def _seasoned(base: Soldier, quality: Quality) -> Soldier:
    levels, skill, battles = quality
    if not any(quality):
        return base
    hit_dice = min(100, base.hit_dice + levels)
    return _changed(
        base,
        hit_dice=hit_dice,
        hit_points=base.hit_points and base.hit_points * hit_dice // base.hit_dice,
        cr=min(30, int(base.cr) + levels) if levels else base.cr,
        points=None,
        ac=max(0, base.ac + skill),
        bab=base.bab + levels,
        cmb=base.cmb + skill,
        cmd=max(0, base.cmd + skill),
        saves={save: bonus + skill for save, bonus in base.saves},
        background=dict(base.background) | {"battles": max(0, base.background.battles + battles)},
        weapons=[dict(w) | {"attack": [each + skill for each in w.attack]} for w in base.weapons],
    )


def _of_figures(figures: Mapping[str, Any]) -> tuple[Soldier, list[str]]:
    """Start from a warrior of those Hit Dice."""
    needed = {"hit_dice": "Hit Dice", "ac": "AC"}
    needed |= {} if "weapons" in figures else {"attack": "attack", "damage": "damage"}
    if missing := [title for key, title in needed.items() if key not in figures]:
        raise Refusal(
            f"{figures['name']} lacks {names.listing(missing)}. Give a kind, such as "
            f"{names.listing(KINDS, 'or')}, or else all of Hit Dice, AC, attack and damage."
        )
    level, shoots = figures["hit_dice"], bool(figures.get("range"))
    start = Soldier(name=figures["name"], hit_dice=level, weapons=figures.get("weapons", ()))
    attack = (start.weapons[0].attack if start.weapons else figures.get("attack", [level]))[0]
    usual: dict[str, tuple[str, Any]] = {
        "speed": ("speed {} ft", start.speed),
        "size": ("{} size", start.size),
        "bab": ("BAB {:+}", max(0, min(99, level, attack))),
        "cmb": ("CMB {:+}", attack),
        "cmd": ("CMD {}", max(0, 10 + attack)),
        "fortitude": ("Fort {:+}", 2 + level // 2),
        "reflex": ("Ref {:+}", level // 3),
        "will": ("Will {:+}", level // 3),
        "cr": ("CR {:g}", warrior_cr(level)),
    }
    assumed = [words.format(value) for key, (words, value) in usual.items() if key not in figures]
    values = {key: value for key, (_, value) in usual.items()}
    values["saves"] = {key: values.pop(key) for key in Saves.model_fields}
    if "weapons" not in figures:
        sidearm = Weapon(name="dagger" if shoots else "weapon", attack=(attack,), damage="1d4")
        missiles = Weapon(name="missiles", attack=(attack,), damage="1d4", range=1)
        values |= {"weapons": [sidearm, missiles][: 1 + shoots]}
        values |= {"icon": Icon.BOW} if shoots else {}
        assumed += [f"{missiles.ammunition} shots", "a dagger for melee"] * shoots
    return _changed(start, **values), assumed


def _armed(soldier: Soldier, figures: Mapping[str, Any]) -> list[Any]:
    """Give a typed attack, damage or range to the chief weapon, which for archers is the bow."""
    changes = {key: figures[key] for key in ("attack", "range") if key in figures}
    changes |= figures.get("damage", {})
    weapons: list[Any] = list(soldier.weapons)
    if changes and "weapons" not in figures:
        shoots = figures.get("range", soldier.icon.shoots)
        alike = (at for at, each in enumerate(weapons) if bool(each.range) == bool(shoots))
        if (at := next(alike, None)) is None:
            return [*weapons, {"name": "missiles" if shoots else "weapon"} | changes]
        weapons[at] = dict(weapons[at]) | {"damage_bonus": None} | changes
    return weapons
