"""What soldiers cost: their wages, and their arms."""

from collections.abc import Iterable
from math import ceil

from bot.core import names
from bot.core.soldier import Soldier, Weapon, ability_modifier
from bot.rules.design import gear
from bot.rules.hosts.host import Service
from bot.rules.tactical.points import cr_cost

FOOT, ENGINEER, MOUNTED, CHARIOTEER = 6, 8, 12, 15
CASTER = 1_000
"""For each level."""
MERCENARY_RATE = 1.5
_USUAL_POINTS, _WARHORSE_POINTS = cr_cost(0.5), cr_cost(2)

_WEAPONS = {
    **{name: arm.price for name, arm in (gear.WEAPONS | gear.MISSILES).items()},
    **dict.fromkeys(("gun", "musket", "pistol"), 1_000),
    **dict.fromkeys(("staff", "bite", "claw", "slam", "gore", "tail", "rock", "boulder"), 0),
}
"""The longest of these that is found in a weapon's name gives its price."""
_OTHER_WEAPON = 10
_MOUNTS = {0: 30, 1: 110, 2: 300}
"""By CR: a pony, a light warhorse and a heavy one."""
_BEAST = 500
"""For each point of CR of a greater mount."""
_BARDING = 4
_CHARIOT = 100


def wage(soldier: Soldier, service: Service) -> float:
    """Give one soldier's pay for a month, scaled from a 1st-level fighter's by point cost."""
    mount = soldier.mount
    if soldier.spells:
        return CASTER * soldier.hit_dice
    base = FOOT if not mount else CHARIOTEER if mount.chariot else MOUNTED
    # A rider's pay already allows for a warhorse, so only a greater beast adds to it.
    points = cr_cost(soldier.cr) + (max(0, cr_cost(mount.cr) - _WARHORSE_POINTS) if mount else 0)
    rate = MERCENARY_RATE if service is Service.MERCENARY else 1
    return base * rate * points / _USUAL_POINTS


def wages(soldier: Soldier, service: Service, count: int) -> int:
    return ceil(wage(soldier, service) * count)


def equipment(soldier: Soldier) -> int:
    """Price one soldier's arms, armor and mount."""
    shield, shield_bonus = gear.SHIELDS[soldier.shield]
    worn = soldier.ac - 10 - ability_modifier(soldier.dexterity) - shield_bonus
    armor = _nearest([each for each in gear.ARMORS.values() if each.weight == soldier.armor], worn)
    return armor + shield + sum(map(_weapon, soldier.weapons)) + _mount(soldier)


def _nearest(armors: Iterable[gear.Armor], bonus: int) -> int:
    return min(armors, key=lambda each: abs(each.ac - bonus)).price


def _weapon(weapon: Weapon) -> int:
    known = max((each for each in _WEAPONS if each in names.fold(weapon.name)), key=len, default="")
    price = _WEAPONS.get(known, _OTHER_WEAPON)
    return price * (weapon.ammunition if "thrown" in weapon.traits else 1)


def _mount(soldier: Soldier) -> int:
    if not (mount := soldier.mount):
        return 0
    beast = _MOUNTS.get(int(mount.cr), _BEAST * int(mount.cr))
    each = beast + _BARDING * _nearest(gear.ARMORS.values(), mount.barding)
    return 2 * each + _CHARIOT if mount.chariot else each
