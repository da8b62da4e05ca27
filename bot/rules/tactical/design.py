"""Designing a unit: the figures of a card, derived from one soldier and a count."""

from copy import deepcopy
from functools import lru_cache
from math import ceil

from bot.core.model import as_name
from bot.core.ruleset import Recruit
from bot.core.soldier import Background, Leader, Soldier, average
from bot.rules.squares.harm import combat_maneuvers
from bot.rules.squares.magic import Magic
from bot.rules.squares.sizes import card_for, squares, usual_count
from bot.rules.tactical import points
from bot.rules.tactical.arms import arm_of, damage_bonus
from bot.rules.tactical.units import TacticalUnit

DISCIPLINE_FACTORS = {
    "barbarian": -1,
    "fighter": 1,
    "barbaric": -1,
    "militaristic": 1,
    "chaotic": -1,
    "lawful": 1,
}


def discipline(background: Background) -> int:
    factors = (background.calling, background.people, background.alignment)
    training = min(3, background.months_trained // 4)
    return sum(DISCIPLINE_FACTORS.get(each, 0) for each in factors) + training + background.battles


def derive(recruit: Recruit) -> TacticalUnit:
    """Make a unit, not yet placed. Without a count it has its usual number."""
    unit = deepcopy(_pattern(recruit.soldier, recruit.count, recruit.leader))
    unit.name, unit.side = as_name(recruit.name), as_name(recruit.side)
    return unit


@lru_cache(maxsize=512)
def _pattern(soldier: Soldier, count: int | None, leader: Leader | None) -> TacticalUnit:
    mount = soldier.mount
    body, mounted, chariot = mount or soldier, mount is not None, bool(mount and mount.chariot)
    count = usual_count(soldier) if count is None else count
    card = card_for(count, body.size, mounted, chariot)
    hit_dice = soldier.hit_dice + (mount.hit_dice if mount else 0)
    cmb, cmd = combat_maneuvers(soldier)
    price = points.price(soldier)
    unit = TacticalUnit(
        name=soldier.name,
        side=soldier.name,
        strength=hit_dice * count,
        max_strength=hit_dice * count,
        troop=soldier.name,
        icon=soldier.icon,
        card=card,
        hit_dice=hit_dice,
        size=body.size,
        mounted=mounted,
        speed=squares(body.fly_speed or body.speed),
        ac=soldier.ac + (mount.barding // 2 if mount else 0),
        bab=soldier.bab,
        cmb=cmb,
        cmd=cmd,
        fortitude=soldier.saves.fortitude,
        reflex=soldier.saves.reflex,
        will=soldier.saves.will,
        discipline=discipline(soldier.background),
        light_foot=not mounted and soldier.armor in ("none", "light"),
        mob=soldier.intelligence < 5,
        fearless=soldier.fearless,
        feats=soldier.feats,
        arms=[arm_of(weapon, mount) for weapon in soldier.weapons],
        leader=leader,
        alone=bool(leader and leader.name == soldier.name and count == 1),
        cr=soldier.cr,
        mount_cr=mount.cr if mount else 0,
        price=price,
        cost=price.of(count) + points.leader_cost(leader),
        constitution=soldier.constitution,
        kind=soldier.kind,
        immunities=soldier.immunities,
        vulnerabilities=soldier.vulnerabilities,
        magic=Magic.of(soldier.spells, leader),
        damage_reduction=ceil(soldier.damage_reduction / 10),
        bypass=soldier.bypass,
        regeneration=damage_bonus(soldier.regeneration),
        sneak_attack=damage_bonus(average(soldier.sneak_attack)),
        power_attack=soldier.power_attack,
        chariot=chariot,
        flying=bool(body.fly_speed),
        aquatic=soldier.aquatic,
        single_action=soldier.single_action,
        ferocious=soldier.ferocious,
        shield=soldier.shield,
        stakes=soldier.stakes,
        intelligence=soldier.intelligence,
        engineering=soldier.engineering or 0,
    )
    unit.refresh()
    return unit
