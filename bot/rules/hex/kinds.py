"""Where a unit's figures come from: the book's tables, a d20 soldier, or a list of members."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from bot.core.errors import Refusal
from bot.core.ruleset import Recruit
from bot.core.scene import Icon
from bot.core.soldier import Leader, Soldier
from bot.rules.hex import conversion
from bot.rules.hex.qualities import Quality as Q
from bot.rules.hex.units import CONSTRUCT, HALF, LADDER, UNDEAD, HexUnit, Profile

USUAL_COUNT = 30


class Kind(Soldier):
    """A kind of unit from the book's tables. It is a Soldier so that it is enlisted like one."""

    usual: int
    profile: Profile
    dice: Mapping[int, int]
    """The damage die from each head count upward."""

    def die(self, count: int) -> int:
        return _die(self.dice, count)


def _die(dice: Mapping[int, int], count: int) -> int:
    """Past the table's last entry, each doubling is a step up. Below its first, a step down."""
    heads = max((each for each in dice if each <= count), default=min(dice))
    if count < heads:
        return stepped(dice[heads], -((heads - 1) // count).bit_length())
    beyond = (count // heads).bit_length() - 1 if heads == max(dice) else 0
    return stepped(dice[heads], beyond)


def die_for(unit: HexUnit, count: int) -> int:
    """Step a unit's own die, which may not be its kind's, to suit another head count."""
    # For a converted troop only the steps matter, and 1d6 leaves room for them either way.
    dice = KINDS[unit.troop].dice if unit.troop in KINDS else {USUAL_COUNT: 6}
    before, after = (LADDER.index(_die(dice, heads)) for heads in (unit.count, count))
    return stepped(unit.damage, after - before)


def stepped(die: int, steps: int) -> int:
    return LADDER[max(0, min(LADDER.index(die) + steps, len(LADDER) - 1))]


def _traits(*plain: Q, rated: Mapping[Q, int] = {}, **figures: Any) -> dict[str, Any]:
    return {"qualities": {**dict.fromkeys(plain, 1), **rated}, **figures}


def _casters(*plain: Q, rated: Mapping[Q, int] = {}, **figures: Any) -> dict[str, Any]:
    return _traits(*plain, rated=rated, fighters=False, icon=Icon.MAGIC, **figures)


def _undead(*plain: Q) -> dict[str, Any]:
    mindless = Q.NO_PARRY in plain
    return _traits(Q.TIRELESS, *plain, group=UNDEAD, mindless=mindless, icon=Icon.SKULL)


def _machines(mindless: bool = True) -> dict[str, Any]:
    plain = (Q.LEADERLESS, Q.SLOW, Q.TIRELESS)
    return _traits(*plain, group=CONSTRUCT, mindless=mindless, icon=Icon.MONSTER)


_RABBLE = _traits(fighters=False, icon=Icon.PITCHFORK)
_HORSE = _traits(icon=Icon.HORSE)
_BONES = _undead(Q.LEADER_REQUIRED, Q.NO_PARRY)
_MAGES = _casters(rated={Q.RANGE: 2})
_GUNS = _traits(rated={Q.RANGE: 2}, icon=Icon.GUN)
_ENGINES = _traits(Q.SLOW, rated={Q.RANGE: 4}, fighters=False, icon=Icon.CATAPULT)
_TANKS = _traits(Q.SLOW, Q.TIRELESS, rated={Q.RANGE: 2}, group=CONSTRUCT, icon=Icon.RAM)
_CAVALIERS = _traits(Q.INSPIRE, rated={Q.HARM: 2}, harms="demon", icon=Icon.HORSE)
_PALADINS = _traits(Q.INSPIRE, rated={Q.HEAL: 1, Q.REPEL_UNDEAD: 1})
_PRIESTS = _casters(rated={Q.HEAL: 2, Q.HARM: 2, Q.REPEL_UNDEAD: 2})
_NECROMANCERS = _casters(Q.ANIMATE_DEAD, rated={Q.HEAL_UNDEAD: 2, Q.RANGE: 1})
_MATHEMATICIANS = _casters(Q.ANIMATE_WRECKAGE, Q.IMPEDE, rated={Q.HARM: 2}, harms=CONSTRUCT)
_ENGINEERS = _RABBLE | {"qualities": {Q.HEAL_CONSTRUCT: 2}}
_SINGERS = _casters(Q.SLOW_QUICKEN, rated={Q.HEAL: 1})
_THIEVES = _RABBLE | {"qualities": {Q.BOOBYTRAP: 4}}
_FOOT = {20: 3, 30: 4, 50: 8, 80: 10, 125: 12}
_SPELLS = {15: 4, 21: 6}

# No kind has Regen, since even +1 outheals an evenly matched enemy and draws the battle.
# Name, usual count, hit dice each, BAtCh, AC, Move, Panic, damage by head count, and the rest.
_TABLE: tuple[tuple[str, int, int, int, int, float, int, dict[int, int], dict[str, Any]], ...] = (
    ("Mob", 30, 1, 20, 9, 2, 9, {1: 1, 21: 2}, _RABBLE),
    ("Conscripts", 30, 1, 18, 8, 2, 9, {10: 2, 30: 3}, _RABBLE),
    ("Irregulars", 20, 1, 19, 8, 2, 13, {10: 2, 30: 3}, _RABBLE),
    ("Adventurers", 5, 4, 17, 5, 2, 15, {4: 2}, {}),
    ("Recruits", 30, 1, 18, 7, 2, 13, _FOOT, {}),
    ("Light Infantry", 20, 1, 17, 7, 2, 14, _FOOT, {}),
    ("Standard Infantry", 30, 1, 17, 6, 2, 14, _FOOT, {"icon": Icon.SPEARS}),
    ("Heavy Infantry", 30, 2, 14, 4, 1, 16, {30: 8, 50: 10, 80: 12}, {"icon": Icon.SHIELD}),
    ("Veterans", 30, 3, 11, 3, 2, 17, {30: 8, 50: 10, 80: 12}, {}),
    ("Gunnery", 20, 1, 16, 7, 2, 14, {15: 4}, _GUNS),
    ("Standard Cavalry", 30, 2, 16, 5, 4, 15, {20: 6, 50: 10, 70: 12}, _HORSE),
    ("Heavy Cavalry", 30, 2, 15, 3, 3, 16, {30: 10, 50: 12}, _HORSE),
    ("Cavaliers", 20, 2, 15, 4, 4, 16, {20: 6, 50: 10, 70: 12}, _CAVALIERS),
    ("Paladins", 20, 3, 14, 3, 2, 17, {30: 8, 50: 10, 80: 12}, _PALADINS),
    ("Fey Fliers", 20, 1, 17, 7, 5, 13, _FOOT, _traits(Q.AERIAL, icon=Icon.WINGS)),
    ("Thieves", 20, 1, 19, 8, 2, 13, {10: 2, 30: 3}, _THIEVES),
    ("Engineers", 20, 1, 19, 8, 2, 13, {10: 2, 30: 3}, _ENGINEERS),
    ("Spellcasters", 20, 1, 18, 8, 2, 13, _SPELLS, _MAGES),
    ("Adept Spellcasters", 25, 4, 18, 8, 2, 14, {21: 8}, _MAGES),
    ("Master Spellcasters", 25, 8, 14, 7, 2, 16, {21: 12}, _MAGES),
    ("Priests", 20, 2, 18, 7, 2, 14, _SPELLS, _PRIESTS),
    ("Necromancers", 20, 2, 18, 8, 2, 14, _SPELLS, _NECROMANCERS),
    ("Mathematicians", 20, 2, 18, 8, 2, 13, _SPELLS, _MATHEMATICIANS),
    ("Wishsingers", 20, 2, 18, 8, 2, 13, _SPELLS, _SINGERS),
    ("Skeletons", 50, 1, 19, 7, 1, 20, {10: 2, 30: 4, 50: 6, 90: 10}, _BONES),
    ("Elite Skeletons", 50, 2, 16, 5, 1, 20, {50: 8, 90: 12}, _BONES),
    ("Undead Cavalry", 20, 2, 16, 5, 3, 18, {20: 6, 50: 10, 70: 12}, _undead()),
    ("Heavy Undead Cavalry", 30, 2, 15, 3, 2, 18, {30: 10, 50: 12}, _undead()),
    ("Sentient Undead", 20, 4, 11, 2, 2, 18, {15: 10, 30: 12}, _undead()),
    ("Light Constructs", 12, 3, 17, 5, 1, 18, {10: 6, 25: 10}, _machines()),
    ("Medium Constructs", 10, 5, 14, 4, 1, 18, {8: 8, 15: 10}, _machines()),
    ("Heavy Constructs", 10, 8, 11, 2, 1, 19, {8: 12}, _machines()),
    ("War Constructs", 12, 10, 9, 0, 1, 17, {10: 20}, _machines(mindless=False)),
    ("Demons", 10, 10, 7, 0, 3, 19, {10: 12}, _traits(group="demon", icon=Icon.MONSTER)),
    ("Siege Engines", 4, 8, 16, 6, HALF, 13, {4: 10}, _ENGINES),
    ("Tanks", 4, 15, 12, 0, HALF, 17, {4: 12}, _TANKS),
)
KINDS = {
    name: Kind(
        name=name,
        hit_dice=hit_dice,
        usual=usual,
        dice=dice,
        profile=Profile(batch=batch, ac=ac, move=move, panic=panic, **rest),
    )
    for name, usual, hit_dice, batch, ac, move, panic, dice, rest in _TABLE
}


def _kind_of(soldier: Soldier) -> Kind:
    return Kind(
        name=soldier.name,
        hit_dice=soldier.hit_dice + (soldier.mount.hit_dice if soldier.mount else 0),
        usual=USUAL_COUNT,
        dice={USUAL_COUNT: conversion.damage_die(soldier)},
        profile=conversion.profile(soldier),
    )


def derive(recruit: Recruit) -> HexUnit:
    soldier, leader = recruit.soldier, recruit.leader
    kind = soldier if isinstance(soldier, Kind) else _kind_of(soldier)
    count = recruit.count or kind.usual
    pool = count * kind.hit_dice
    figures = kind.profile.model_dump() | {"damage": kind.die(count)}
    unit = HexUnit(
        name=recruit.name,
        side=recruit.side,
        troop=kind.name,
        count=count,
        strength=pool,
        max_strength=pool,
        leader_hd=min(100, kind.hit_dice + 2),
        **figures,
    )
    if leader and count == 1 and leader.name == soldier.name:
        unit.leader, unit.leader_hd, unit.leader_dice = leader.name, leader.level, pool
    elif leader:
        appoint(unit, leader)
    return unit


def leader_dice(unit: HexUnit, dice: int) -> dict[str, Any]:
    """Give the pool with other dice for its leader's. A dead one's are already among the losses."""
    full = max(1, unit.max_strength - unit.leader_dice + dice)
    left = unit.strength - unit.leader_dice * unit.led + dice
    strength = max(1, min(left, full)) if unit.strength else 0
    return {"leader_dice": dice, "max_strength": full, "strength": strength}


def succession(unit: HexUnit, leader: Leader | None) -> dict[str, Any]:
    """Give the figures under a new leader, or under none at all."""
    qualities = {each: x for each, x in unit.qualities.items() if each is not Q.LEADERLESS}
    rested = {"leader_dead": False, "leader_down": 0}
    if leader:
        named = {"leader": leader.name, "leader_hd": leader.level, "qualities": qualities}
        return leader_dice(unit, leader.level) | rested | named
    if unit.has(Q.LEADER_REQUIRED):
        raise Refusal(
            f"{unit} would fall apart without a leader. Edit Leader Required to no first."
        )
    nobody = {"leader": None, "qualities": qualities | {Q.LEADERLESS: 1}}
    return leader_dice(unit, 0) | rested | nobody


def appoint(unit: HexUnit, leader: Leader | None) -> None:
    for field, value in succession(unit, leader).items():
        setattr(unit, field, value)


def from_count(unit: HexUnit, count: int) -> dict[str, Any]:
    """Give the figures of more or fewer of the same troops, as worn as these are."""
    troops = (unit.max_strength - unit.leader_dice) * count // unit.count
    pool = max(1, troops + unit.leader_dice)
    return {
        "members": unit.members * (count == unit.count),
        "count": count,
        "strength": unit.share_of(pool),
        "max_strength": pool,
        "damage": die_for(unit, count),
    }


class Members(NamedTuple):
    heads: int
    hit_dice: int
    batch: int | None
    ac: int | None


_MEMBERS = re.compile(
    r"(?:([1-9][0-9]{0,4}) ?[x×] ?)?([1-9][0-9]?) ?hd"
    r"(?: batch (-?[0-9]{1,2}))?(?: ac (-?[0-9]{1,2}))?"
)


def _members(typed: str) -> Members:
    match = _MEMBERS.fullmatch(" ".join(typed.lower().split()))
    if not match:
        raise Refusal(
            f"“{typed.strip()[:60]}” is not a group of members. Write them with commas between, "
            "like this: 50 x 1 HD BAtCh 19 AC 7, 1 x 10 HD BAtCh 14 AC 4."
        )
    heads, hit_dice, batch, ac = (None if part is None else int(part) for part in match.groups())
    return Members(heads or 1, hit_dice or 1, batch, ac)


def from_members(unit: HexUnit, typed: str) -> dict[str, Any]:
    """Give the figures of a list of members. Of two equally common values, the worse counts."""
    listed = [_members(part) for part in re.split("[,;+]", typed)]
    count = sum(each.heads for each in listed)
    pool = sum(each.heads * each.hit_dice for each in listed)
    best = max(each.hit_dice for each in listed)
    if sum(each.heads for each in listed if each.hit_dice == best) == 1:
        leader = {"leader_hd": best, "leader_dice": best}
    elif unit.leader and unit.leader_dice:
        # Nobody in the list stands out, so the named leader comes on top of it.
        leader, pool = {}, pool + unit.leader_dice
    else:
        leader = {"leader_hd": best, "leader_dice": 0}

    def mode(figure: str) -> int:
        tally: Counter[int] = Counter()
        for each in listed:
            given = getattr(each, figure)
            tally[getattr(unit, figure) if given is None else given] += each.heads
        return max(tally, key=lambda value: (tally[value], value))

    return {
        "members": typed,
        "count": count,
        "strength": pool,
        "max_strength": pool,
        "batch": mode("batch"),
        "ac": mode("ac"),
        "damage": die_for(unit, count),
        **leader,
    }
