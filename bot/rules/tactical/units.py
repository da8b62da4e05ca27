"""Designing a unit: the figures of a card, derived from one soldier and a count."""

from math import sqrt
from typing import Annotated, Literal

from pydantic import Field

from bot.core import names
from bot.core.cards import Card
from bot.core.errors import Refusal
from bot.core.forces import Forces, Side, Status, Unit
from bot.core.grid import Facing
from bot.core.model import Model, Name
from bot.core.ruleset import Recruit
from bot.core.scene import Icon
from bot.core.soldier import (
    Ammunition,
    Background,
    Bonus,
    Challenge,
    Defense,
    HitDice,
    Kinds,
    Leader,
    Score,
    Size,
    Soldier,
    Trait,
    Weapon,
    ability_modifier,
    average,
)
from bot.rules.tactical import points
from bot.rules.tactical.conditions import Condition
from bot.rules.tactical.magic import Area, Magic
from bot.rules.tactical.terms import Record, Terms

FEET_PER_SQUARE = 10
MOST_MERGED_CARDS = 50
STRENGTH_LIMIT = 1_000_000

CARD_SIZES = ((3, 2), (4, 3), (6, 3))
"""Width and depth, smallest first."""
CAPACITIES = {
    # The most soldiers on a miniature, and then on each of the card sizes.
    Size.SMALL: (5, 33, 66, 100),
    Size.MEDIUM: (5, 33, 66, 100),
    Size.LARGE: (5, 16, 33, 50),
    Size.HUGE: (5, 8, 16, 25),
    Size.GARGANTUAN: (1, 4, 7, 10),
    Size.COLOSSAL: (1, 2, 3, 5),
}
MINIATURE_SPANS = {Size.HUGE: 2, Size.GARGANTUAN: 2, Size.COLOSSAL: 3}
DISCIPLINE_FACTORS = {
    "barbarian": -1,
    "fighter": 1,
    "barbaric": -1,
    "militaristic": 1,
    "chaotic": -1,
    "lawful": 1,
}

Squares = Annotated[int, Field(ge=0, le=100)]


class Arm(Model):
    """A weapon in a whole unit's hands."""

    name: Name
    attack: Annotated[list[Bonus], Field(min_length=1, max_length=8)]
    damage: Defense
    """The average damage bonus."""
    threat: Annotated[int, Field(ge=2, le=20)]
    critical: Annotated[int, Field(ge=2, le=6)]
    range: Squares = 0
    """The range increment, which is 0 for a melee weapon."""
    ammunition: Ammunition = 0
    full_ammunition: Ammunition = 0
    traits: tuple[Trait, ...] = ()

    @property
    def needs_room(self) -> bool:
        """Say whether it is useless in close order."""
        polearm = "brace" in self.traits or "reach" in self.traits
        return "two-handed" in self.traits and not polearm and not self.range


class TacticalUnit(Unit):
    strength: Annotated[int, Field(ge=0, le=STRENGTH_LIMIT)]
    max_strength: Annotated[int, Field(ge=1, le=STRENGTH_LIMIT)]
    troop: Name
    icon: Icon
    card: Card
    hit_dice: HitDice
    size: Size
    """The mount's size, if it is mounted."""
    mounted: bool
    speed: Squares
    ac: Defense
    bab: Score
    cmb: Bonus
    cmd: Defense
    fortitude: Bonus
    reflex: Bonus
    will: Bonus
    discipline: Bonus
    light_foot: bool
    mob: bool
    fearless: bool
    feats: Annotated[tuple[Name, ...], Field(max_length=40)]
    arms: Annotated[list[Arm], Field(max_length=8)]
    leader: Leader | None = None
    cr: Challenge = 0.5
    constitution: Score | None = 10
    kind: Name = "humanoid"
    immunities: Kinds = ()
    vulnerabilities: Kinds = ()
    magic: Magic = Field(default_factory=Magic)
    conditions: Annotated[list[Condition], Field(max_length=50)] = []
    record: Record = Field(default_factory=Record)
    open_order: bool = False
    trapped: bool = False
    charged: bool = False
    """It charged in its last move."""
    cleaved: bool = False
    """It used Cleave in its last melee."""
    flanked_by: list[int] = []
    """The units on its flanks and rear, for which it has already checked morale."""
    outnumbered: bool = False
    """It has already checked morale for the several units that it is fighting."""

    @property
    def count(self) -> int:
        return _divide_up(self.strength, self.hit_dice)

    @property
    def full_count(self) -> int:
        return _divide_up(self.max_strength, self.hit_dice)

    @property
    def mass(self) -> int:
        return self.hit_dice * 10

    @property
    def power(self) -> int:
        return _divide_up(self.strength, self.mass)

    @property
    def routing(self) -> bool:
        return self.status is Status.ROUTING

    @property
    def fights(self) -> bool:
        """Say whether it stands its ground, by choice or because it is trapped."""
        return self.status is Status.FIGHTING or (self.trapped and self.routing)

    @property
    def missiles(self) -> list[Arm]:
        return [arm for arm in self.arms if arm.range and arm.ammunition]

    def has(self, feat: str) -> bool:
        return names.fold(feat) in map(names.fold, self.feats)

    def become(self, status: Status) -> None:
        """Change status, and drop what belonged to the old one."""
        self.status = status
        self.record.routed |= status is Status.ROUTING
        self.trapped = self.charged = self.cleaved = self.outnumbered = False
        self.flanked_by = []
        if status is not Status.FIGHTING:
            self.order = None


class TacticalSide(Side):
    initiative: Bonus | None = None
    terms: Terms = Field(default_factory=Terms)


class TacticalForces(Forces[TacticalUnit, TacticalSide]):
    rules: Literal["tactical"] = "tactical"
    joined: bool = False
    """Whether the armies have come to blows yet."""
    by_phase: bool = False
    """Whether play stops after each side's phase."""
    areas: Annotated[list[Area], Field(max_length=200)] = []
    tended: bool = False
    """Whether the casualties have been rolled."""

    def terms(self, side: str) -> Terms:
        return next(each.terms for each in self.sides if each.name == side)


def _divide_up(amount: int, by: int) -> int:
    return -(-amount // by)


def damage_bonus(average_damage: int) -> int:
    return 0 if average_damage < 4 else min(17, _divide_up(average_damage, 9))


def discipline(background: Background) -> int:
    factors = (background.calling, background.people, background.alignment)
    training = min(3, background.months_trained // 4)
    return sum(DISCIPLINE_FACTORS.get(each, 0) for each in factors) + training + background.battles


def _capacities(size: Size, mounted: bool) -> tuple[int, ...]:
    return CAPACITIES[Size.LARGE if mounted and size.modifier < 1 else size]


def card_for(count: int, size: Size, mounted: bool) -> Card:
    """Give a card that holds this many, not yet placed. Past one full card, cards merge."""
    capacities = _capacities(size, mounted)
    most = capacities[-1] * MOST_MERGED_CARDS
    if not 1 <= count <= most:
        raise Refusal(f"A unit of these troops has 1 to {most:,} soldiers, not {count:,}.")
    span = MINIATURE_SPANS.get(size, 1)
    for capacity, (width, depth) in zip(capacities, [(span, span), *CARD_SIZES], strict=True):
        if count <= capacity:
            return Card(0, 0, Facing.NORTH, width, depth)
    cards = _divide_up(count, capacity)
    ranks = round(sqrt(cards / 2))
    return Card(0, 0, Facing.NORTH, width * _divide_up(cards, ranks), depth * ranks)


def _squares(feet: int) -> int:
    return max(1, feet // FEET_PER_SQUARE) if feet else 0


def _arm(weapon: Weapon, soldier: Soldier) -> Arm:
    damage = damage_bonus(average(weapon.damage))
    if soldier.mount and not weapon.range:
        damage += damage_bonus(average(soldier.mount.damage))
    ammunition = weapon.ammunition if weapon.range else 0
    return Arm(
        name=weapon.name,
        attack=list(weapon.attack),
        damage=damage,
        threat=weapon.threat,
        critical=weapon.critical,
        range=_squares(weapon.range),
        ammunition=ammunition,
        full_ammunition=ammunition,
        traits=weapon.traits,
    )


def derive(recruit: Recruit) -> TacticalUnit:
    """Make a unit, not yet placed. Without a count it fills one card."""
    soldier, mount = recruit.soldier, recruit.soldier.mount
    size, mounted = (mount or soldier).size, mount is not None
    count = _capacities(size, mounted)[-1] if recruit.count is None else recruit.count
    card = card_for(count, size, mounted)
    cmb = soldier.bab + ability_modifier(mount.strength) + size.modifier if mount else soldier.cmb
    arms = [_arm(weapon, soldier) for weapon in soldier.weapons]
    return TacticalUnit(
        name=recruit.name,
        side=recruit.side,
        strength=soldier.hit_dice * count,
        max_strength=soldier.hit_dice * count,
        troop=soldier.name,
        icon=soldier.icon,
        card=card,
        hit_dice=soldier.hit_dice,
        size=size,
        mounted=mounted,
        speed=_squares((mount or soldier).speed),
        ac=soldier.ac + (mount.barding // 2 if mount else 0),
        bab=soldier.bab,
        cmb=cmb,
        cmd=max(0, soldier.cmd + cmb - soldier.cmb),
        fortitude=soldier.saves.fortitude,
        reflex=soldier.saves.reflex,
        will=soldier.saves.will,
        discipline=discipline(soldier.background),
        light_foot=not mounted and soldier.armor in ("none", "light"),
        mob=soldier.intelligence < 5,
        fearless=soldier.fearless,
        feats=soldier.feats,
        arms=arms,
        leader=recruit.leader,
        cr=soldier.cr,
        cost=points.cost(soldier, count) + points.leader_cost(recruit.leader),
        constitution=soldier.constitution,
        kind=soldier.kind,
        immunities=soldier.immunities,
        vulnerabilities=soldier.vulnerabilities,
        magic=Magic.of(soldier.spells, recruit.leader),
        open_order=any(arm.needs_room for arm in arms),
    )
