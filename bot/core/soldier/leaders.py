"""A leader as a fighter, with a typical warrior's figures for any that are left out."""

from bot.core.scene import Icon
from bot.core.soldier.block import Leader, Saves, Soldier, Weapon
from bot.core.soldier.measures import ability_modifier


def weapons_of(leader: Leader) -> tuple[Weapon, ...]:
    """Give a leader's own weapon, and a sword unless that is for melee."""
    if leader.weapon and not leader.weapon.range:
        return (leader.weapon,)
    bab, edge = leader.base_attack, 2 + leader.level // 4
    attack = tuple(each + edge for each in range(bab, 0, -5))[:4] or (edge,)
    sword = Weapon(name="longsword", attack=attack, damage=f"1d8+{edge}", threat=19)
    return (sword, leader.weapon) if leader.weapon else (sword,)


def soldier_of(leader: Leader) -> Soldier:
    """Give the figures of a leader who stands alone. Their spells and cost stay with the leader."""
    level, bab = leader.level, leader.base_attack
    agility, hardiness = ability_modifier(leader.dexterity), ability_modifier(leader.constitution)
    usual = Saves(
        fortitude=2 + level // 2 + hardiness, reflex=level // 3 + agility, will=level // 3
    )
    return Soldier(
        name=leader.name,
        hit_dice=level,
        icon=Icon.MAGIC if leader.spells else Icon.SWORDS,
        ac=16 + level // 2 if leader.ac is None else leader.ac,
        bab=bab,
        cmb=bab + 2,
        cmd=12 + bab + agility,
        saves=leader.saves or usual,
        weapons=weapons_of(leader),
        cr=leader.cr,
        points=0,
        constitution=leader.constitution,
    )
