"""A d20 soldier's figures on hexes, where attack and armor both count the other way."""

from math import ceil

from bot.core.soldier import Soldier, Weapon, average
from bot.core.spell import SpellKind
from bot.rules.hex.qualities import Quality
from bot.rules.hex.units import CONSTRUCT, LADDER, LIVING, UNDEAD, Profile

FEET_PER_HEX = 12
FLYING_MOVE = 5
LONG_RANGE = 100


def _within(least: int, value: int, most: int) -> int:
    return max(least, min(most, value))


def _blow(soldier: Soldier, weapon: Weapon) -> float:
    """Give a full attack's average damage. Attacks after the first count half."""
    joining = [each for each in soldier.weapons if each.follows == weapon.name]
    first, *rest = (average(each.damage) for each in (weapon, *joining) for _ in each.attack)
    hooves = average(soldier.mount.damage) if soldier.mount and not weapon.range else 0
    return first + sum(rest) / 2 + hooves


def _shot(soldier: Soldier) -> list[Weapon]:
    return [each for each in soldier.weapons if each.range and "thrown" not in each.traits]


def _main_weapon(soldier: Soldier) -> Weapon | None:
    """A unit has one attack, so it is the best that the soldier can keep up."""
    lasting = [each for each in soldier.weapons if not each.range] + _shot(soldier)
    return max(lasting, key=lambda each: _blow(soldier, each) + each.attack[0], default=None)


def damage_die(soldier: Soldier) -> int:
    weapon = _main_weapon(soldier)
    blow = _blow(soldier, weapon) if weapon else 1
    # The book's Spellcasters roll 1d4 at 1 HD, its adepts 1d8 at 4 and its masters 1d12 at 8.
    magic = [3 + each.caster_level for each in soldier.spells if not each.spell.friendly]
    return min(LADDER, key=lambda sides: abs(sides - max([blow, *magic])))


def _move(soldier: Soldier) -> int:
    body = soldier.mount or soldier
    barded = bool(soldier.mount and soldier.mount.barding)
    return FLYING_MOVE if body.fly_speed else _within(1, body.speed // FEET_PER_HEX - barded, 4)


def _panic(soldier: Soldier) -> int:
    if soldier.fearless or "fear" in soldier.immunities:
        return 20
    seasoning = min(3, soldier.background.months_trained // 4 + soldier.background.battles)
    return _within(1, 13 + soldier.saves.will + seasoning, 19)


def _qualities(soldier: Soldier) -> dict[Quality, int]:
    feet = max((each.range for each in _shot(soldier)), default=0)
    spells = [each.spell for each in soldier.spells]
    far = feet >= LONG_RANGE or not all(spell.friendly for spell in spells)
    rated = {
        Quality.AERIAL: int(_move(soldier) == FLYING_MOVE),
        Quality.RANGE: 2 if far else int(feet > 0),
        Quality.REGEN: min(5, ceil(soldier.regeneration / 5)),
        Quality.HEAL: int(any(spell.kind is SpellKind.HEAL for spell in spells)),
        Quality.TIRELESS: int(soldier.kind in (UNDEAD, CONSTRUCT)),
        Quality.SLOW: int(soldier.single_action),
    }
    return {quality: rating for quality, rating in rated.items() if rating}


def profile(soldier: Soldier) -> Profile:
    weapon = _main_weapon(soldier)
    barding = soldier.mount.barding // 2 if soldier.mount else 0
    return Profile(
        icon=soldier.icon,
        batch=_within(1, 20 - (weapon.attack[0] if weapon else soldier.bab), 20),
        ac=_within(-10, 20 - soldier.ac - barding - soldier.damage_reduction // 5, 10),
        move=_move(soldier),
        panic=_panic(soldier),
        group=soldier.kind if soldier.kind in (UNDEAD, CONSTRUCT) else LIVING,
        fighters=not soldier.spells,
        mindless=not soldier.intelligence,
        qualities=_qualities(soldier),
    )
