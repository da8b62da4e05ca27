"""What soldiers cost: their wages, and their arms."""

from math import ceil

from bot.core import names
from bot.core.soldier import Soldier, Weapon, ability_modifier
from bot.rules.hosts.host import Service
from bot.rules.tactical.points import cr_cost

FOOT, ENGINEER, MOUNTED, CHARIOTEER = 6, 8, 12, 15
CASTER = 1_000
"""For each level."""
MERCENARY_RATE = 1.5
_USUAL_POINTS, _WARHORSE_POINTS = cr_cost(0.5), cr_cost(2)

_ARMOR = {
    # The price of each armor bonus.
    "none": {0: 0},
    "light": {1: 5, 2: 10, 3: 25, 4: 100},
    "medium": {4: 15, 5: 50, 6: 150},
    "heavy": {7: 200, 8: 600, 9: 1_500},
}
_SHIELDS = {"none": (0, 0), "light": (1, 3), "heavy": (2, 7), "tower": (4, 30)}
"""Bonus and price."""
_WEAPONS = (
    # The first word that is found in a weapon's name gives its price.
    (1_000, "gun musket pistol"),
    (75, "longbow"),
    (50, "heavy-crossbow greatsword"),
    (35, "crossbow"),
    (30, "bow"),
    (20, "greataxe rapier"),
    (15, "longsword scimitar trident"),
    (10, "sword axe lance halberd hammer mace morningstar pick"),
    (5, "pike longspear greatclub"),
    (2, "spear dagger"),
    (1, "javelin"),
    (0, "club sling staff bite claw slam gore tail rock boulder"),
)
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
    shield_bonus, shield = _SHIELDS[soldier.shield]
    worn = soldier.ac - 10 - ability_modifier(soldier.dexterity) - shield_bonus
    armor = _nearest(_ARMOR[soldier.armor], worn)
    return armor + shield + sum(map(_weapon, soldier.weapons)) + _mount(soldier)


def _nearest(prices: dict[int, int], bonus: int) -> int:
    return prices[min(max(bonus, min(prices)), max(prices))]


def _weapon(weapon: Weapon) -> int:
    name = names.fold(weapon.name)
    found = (p for p, words in _WEAPONS if any(names.fold(w) in name for w in words.split()))
    return next(found, _OTHER_WEAPON) * (weapon.ammunition if "thrown" in weapon.traits else 1)


def _mount(soldier: Soldier) -> int:
    if not (mount := soldier.mount):
        return 0
    armors = _ARMOR["heavy"] | _ARMOR["medium"] | _ARMOR["light"] | _ARMOR["none"]
    beast = _MOUNTS.get(int(mount.cr), _BEAST * int(mount.cr))
    each = beast + _BARDING * _nearest(armors, mount.barding)
    return 2 * each + _CHARIOT if mount.chariot else each
