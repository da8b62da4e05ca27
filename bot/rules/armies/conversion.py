"""An army of any d20 soldier."""

from math import log2, pow

from bot.core.model import refusing
from bot.core.soldier import Leader, Soldier, average
from bot.rules.armies.abilities import ABILITIES
from bot.rules.armies.army import Army, Schooling
from bot.rules.armies.commanders import BOONS, Boon, Commander
from bot.rules.armies.resources import Resource
from bot.rules.armies.sizes import FRACTIONS, ArmySize

SIGNIFICANT = 10
"""The least damage reduction that tells between armies. Skeletons have 5, and get nothing."""
_ANY_ARMY_HAS = ("bludgeoning", "piercing", "slashing")
_ROCK_RANGE = 100


def _schooling(soldier: Soldier) -> Schooling:
    if soldier.schooling:
        return Schooling(soldier.schooling)
    if soldier.kind != "humanoid":
        return Schooling.MONSTER
    gifted = bool(soldier.spells or average(soldier.sneak_attack))
    heroic = soldier.background.calling != "other" or (
        gifted and soldier.cr >= soldier.hit_dice - 1
    )
    return Schooling.HEROIC if heroic else Schooling.NPC


def _abilities(soldier: Soldier) -> dict[str, int]:
    spells, weapons = [each.spell for each in soldier.spells], soldier.weapons
    fighter = soldier.hit_dice * (soldier.background.calling == "fighter")
    rated = {
        "spellcasting": max((spell.level for spell in spells), default=0),
        "ranged spells": any(not each.friendly and each.range != "touch" for each in spells),
        "rock throwing": any("thrown" in w.traits and w.range >= _ROCK_RANGE for w in weapons),
        "breath weapon": any("area" in each.traits and each.range for each in weapons),
        "poison": any(each.poison for each in weapons),
        "significant defense": soldier.damage_reduction >= SIGNIFICANT
        and soldier.bypass not in _ANY_ARMY_HAS,
        "regeneration": min(99, soldier.regeneration),
        "mindless": not soldier.intelligence,
        "flight": bool((soldier.mount or soldier).fly_speed),
        "darkvision": soldier.darkvision,
        "aquatic": soldier.aquatic,
        "amphibious": soldier.aquatic and soldier.speed >= 20,
        "fear": soldier.ferocious,
        "rage": soldier.background.calling == "barbarian",
        "bravery": (fighter + 2) // 4,
        "weapon specialization": fighter >= 4,
        "sneak attack": bool(average(soldier.sneak_attack)),
    } | {kind: soldier.kind == kind for kind in ("undead", "construct", "plant")}
    return {name: int(rating) for name, rating in rated.items() if rating}


def cr_of(soldier: Soldier) -> float:
    """Give a mixed army the CR of its average soldier's worth, which doubles every two rungs."""
    if not soldier.comrades:
        return soldier.cr
    rungs, whole = (*FRACTIONS, *range(1, 31)), soldier.count or 1

    def worth(kind: Soldier) -> float:
        cr = max(kind.cr, kind.mount.cr if kind.mount else 0)
        return pow(2, min(range(len(rungs)), key=lambda each: abs(rungs[each] - cr)) / 2)

    more = sum((worth(each) - worth(soldier)) * (each.count or 0) for each in soldier.comrades)
    return float(rungs[round(2 * log2(worth(soldier) + more / whole))])


def army_of(soldier: Soldier, size: ArmySize = ArmySize.MEDIUM, name: str | None = None) -> Army:
    """Make a fresh army, with the mounts, bows and tower shields that its soldiers carry."""
    carried = {
        Resource.RANGED_WEAPONS: any(w.range and "thrown" not in w.traits for w in soldier.weapons),
        Resource.SHIELDS: soldier.shield == "tower",
    }
    immunities = {*soldier.immunities, *["fear"] * soldier.fearless}
    with refusing(f"{soldier.name} cannot form that army"):
        return Army(
            name=name or soldier.name,
            troop=soldier.name,
            size=size,
            cr=cr_of(soldier),
            hit_die=soldier.hit_die,
            level=soldier.hit_dice,
            schooling=_schooling(soldier),
            kind=soldier.kind,
            evil=soldier.kind == "undead",
            feet=max(soldier.speed, soldier.fly_speed),
            icon=soldier.icon,
            mount=soldier.mount,
            resources={resource: 1 for resource, has in carried.items() if has},
            abilities=_abilities(soldier),
            immunities=sorted(immunities & ABILITIES.keys()),
            bypass=soldier.bypass or "magic",
            commander=commander_of(soldier.commander) if soldier.commander else None,
        )


def commander_of(leader: Leader) -> Commander:
    """Make a commander of a leader, who has a rank of soldiering a level unless they say."""
    return Commander(
        name=leader.name,
        level=leader.level,
        charisma=leader.charisma,
        ranks=leader.level if leader.ranks is None else leader.ranks,
        boons=[Boon(each) for each in leader.boons if each in BOONS],
        leadership=leader.leadership,
    )
