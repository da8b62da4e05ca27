"""A creature as a mount, and a soldier as its rider."""

from bot.core.model import NAME_LIMIT
from bot.core.scene import Icon
from bot.core.soldier.block import Mount, Soldier
from bot.core.soldier.measures import average


def mount_of(soldier: Soldier) -> Mount:
    """Give the figures of a creature that is ridden. An animal's Intelligence is at most 2."""
    blows = (weapon for weapon in soldier.weapons if not weapon.range)
    best = max(blows, key=lambda weapon: average(weapon.damage), default=None)
    return Mount(
        name=soldier.name,
        size=soldier.size,
        speed=soldier.speed,
        strength=soldier.strength,
        damage=best.damage if best else "0",
        attack=best.attack[0] if best else None,
        hit_points=soldier.hit_points,
        cr=soldier.cr,
        fly_speed=soldier.fly_speed,
        hit_dice=soldier.hit_dice if soldier.intelligence > 2 else 0,
    )


def mounted(rider: Soldier, mount: Mount) -> Soldier:
    """Put a rider on a mount, in place of any other. Figures printed for the old pair lapse."""
    changes = {
        "name": f"{rider.name} on {mount.name}"[:NAME_LIMIT].rstrip(),
        "mount": mount,
        "icon": rider.icon if rider.icon is Icon.WOLF else Icon.HORSE,
        "points": None,
        "weapons": tuple(each.model_copy(update={"damage_bonus": None}) for each in rider.weapons),
    }
    return rider.model_copy(update=changes)
