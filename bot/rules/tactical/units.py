"""The state of a tactical battle: its units and its sides."""

from typing import Annotated, Literal

from pydantic import Field

from bot.core import names
from bot.core.cards import Card
from bot.core.forces import Marks, Side, Status
from bot.core.grid import Square
from bot.core.model import Model, Name
from bot.core.soldier import (
    Bonus,
    Challenge,
    Defense,
    Kinds,
    PowerAttack,
    Score,
    Shield,
)
from bot.rules.squares.conditions import MOST_CONDITIONS, Condition
from bot.rules.squares.harm import folded, immune
from bot.rules.squares.units import CardForces, CardUnit
from bot.rules.tactical import points
from bot.rules.tactical.arms import Arm
from bot.rules.tactical.assault.headway import Headway
from bot.rules.tactical.assault.machines import MOST_ENGINES, MOST_PARKED, Machine, hauling, muscle
from bot.rules.tactical.assault.walls import MOST_WALLS, Rampart
from bot.rules.tactical.formations import Formation, Stance
from bot.rules.tactical.magic import Area
from bot.rules.tactical.terms import Record, Terms
from bot.rules.tactical.triggers import Trigger

CHARIOT_POWER = 2
MOST_STAKES = 2000
STRENGTH_LIMIT = 1_000_000


class Unfinished(Model):
    """What a unit has done and suffered in a round that has stopped between phases."""

    spent: Annotated[int, Field(ge=0)]
    shot: bool
    reacted: bool
    power: Annotated[int, Field(ge=0, le=STRENGTH_LIMIT)]
    frights: list[tuple[Trigger, Annotated[str, Field(max_length=300)]]]
    criticals: list[Name] = []


class TacticalUnit(CardUnit):
    strength: Annotated[int, Field(ge=0, le=STRENGTH_LIMIT)]
    max_strength: Annotated[int, Field(ge=1, le=STRENGTH_LIMIT)]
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
    leader_wounds: Score = 0
    rank: Annotated[int, Field(ge=0)] = 0
    """Of two leaders the one with the higher rank is senior, or else the one listed first."""
    precedence: Score = 0
    """The d20 that its leader rolled to settle a tie in the order of play."""
    commander: Name | None = None
    """The leader on whose turn it acts, if that is not its own or the general."""
    cr: Challenge = 0.5
    mount_cr: Challenge = 0
    price: points.Price = Field(default_factory=points.Price)
    constitution: Score | None = 10
    kind: Name = "humanoid"
    immunities: Kinds = ()
    vulnerabilities: Kinds = ()
    damage_reduction: Defense = 0
    """Converted, as are regeneration and sneak attack."""
    bypass: Name | None = None
    regeneration: Defense = 0
    sneak_attack: Defense = 0
    power_attack: PowerAttack | None = None
    ferocious: bool = False
    shield: Shield = "none"
    stakes: bool = False
    """It carries stakes that it has not yet planted."""
    conditions: Annotated[list[Condition], Field(max_length=MOST_CONDITIONS)] = []
    record: Record = Field(default_factory=Record)
    formation: Formation = Formation.CLOSE
    disordered: bool = False
    """It is in open order against its will."""
    improvised: bool = False
    """Its formation was the captain's choice, so the captain may change it."""
    stance: Stance | None = None
    digging: Annotated[int, Field(ge=0, le=3)] = 0
    """The rounds that it has spent on its stakes."""
    breach: int | None = None
    """The unit that its wedge has driven into."""
    tangled: int | None = None
    """The friend that it is caught up with, after a failure to pass through."""
    blunted: bool = False
    """It has lost the bonuses of that charge, but not the penalty."""
    cleaved: bool = False
    """It used Cleave in its last melee."""
    flanked_by: list[int] = []
    """The units on its flanks and rear, for which it has already checked morale."""
    outnumbered: bool = False
    """It has already checked morale for the several units that it is fighting."""
    braved: list[int] = []
    """The ferocious units for which it has already checked morale."""
    searched: Annotated[int, Field(ge=0)] = 0
    """How many places it has visited in search of the enemy."""
    intelligence: Score = 10
    engineering: Bonus = 0
    """Its bonus on Profession (siege engineer) and Disable Device."""
    engines: Annotated[list[Machine], Field(max_length=MOST_ENGINES)] = []
    storming: bool = False
    """It is climbing the wall at its front."""
    pressing: Square | None = None
    """The thing that it is battering, or the gap that it is forcing."""
    tinkering: Annotated[int, Field(ge=0, le=8)] = 0
    """The rounds that it still needs to disable an engine."""
    unfinished: Unfinished | None = None

    @property
    def count(self) -> int:
        return self.soldiers(self.strength)

    @property
    def full_count(self) -> int:
        return self.soldiers(self.max_strength)

    @property
    def wounds(self) -> int:
        """The strength that healing could restore, which leaves out guards sent to the rear."""
        return max(0, self.max_strength - self.record.guards - self.strength)

    @property
    def mass(self) -> int:
        return self.hit_dice * 10

    @property
    def power(self) -> int:
        wheels = CHARIOT_POWER if self.chariot and self.strength else 0
        return _divide_up(self.count, 10) + wheels

    @property
    def usual_formation(self) -> Formation:
        return Formation.OPEN if any(arm.needs_room for arm in self.arms) else Formation.CLOSE

    @property
    def open_order(self) -> bool:
        return self.formation is Formation.OPEN

    @property
    def charging(self) -> bool:
        return self.charged and not self.blunted

    @property
    def dauntless(self) -> bool:
        return self.fearless or self.immune("fear")

    @property
    def helpless(self) -> bool:
        return bool(self.conditions) and any(each.helpless for each in self.conditions)

    @property
    def fatigued(self) -> bool:
        return bool(self.conditions) and any(each.name == "fatigued" for each in self.conditions)

    @property
    def rooted(self) -> bool:
        return bool(self.conditions) and any(c.rooted or c.helpless for c in self.conditions)

    @property
    def pace(self) -> int:
        """The squares that one action buys, in its present formation and state."""
        slowness = self.formation.drill.slowness
        if not self.speed or not slowness or self.rooted:
            return 0
        pace = max(1, self.speed // slowness)
        return hauling(self.engines, pace, self.muscle) if self.engines and self.fights else pace

    @property
    def muscle(self) -> int:
        return muscle(self.count, self.size)

    @property
    def brawn(self) -> int:
        """Its Strength modifier, which is what BAB and size leave of its CMB."""
        return self.cmb - self.bab - self.size.modifier

    @property
    def artillery(self) -> list[Machine]:
        return [each for each in self.engines if each.design.shot and not each.disabled]

    @property
    def missiles(self) -> list[Arm]:
        return [arm for arm in self.arms if arm.range and arm.ammunition]

    @property
    def flankless(self) -> bool:
        return self.card.miniature or self.immune("flanking")

    @property
    def archer(self) -> bool:
        """Say whether it has missiles that are better than a throw on the way in."""
        return any("thrown" not in arm.traits for arm in self.missiles)

    def soldiers(self, strength: int) -> int:
        """Count those who make up so much strength. A lone hero is one, however tough."""
        return min(1, strength) if self.alone else _divide_up(strength, self.hit_dice)

    def has(self, feat: str) -> bool:
        return bool(self.feats) and names.fold(feat) in folded(self.feats)

    def wields(self, trait: str) -> bool:
        """Say whether one of its melee weapons has a trait."""
        return any(trait in arm.traits for arm in self.arms if not arm.range)

    def immune(self, kind: str) -> bool:
        return immune(self, kind)

    def vulnerable(self, kind: str) -> bool:
        return names.fold(kind) in folded(self.vulnerabilities)

    def suffer(self, condition: Condition) -> None:
        """Take on a condition, in place of any of the same name."""
        others = [each for each in self.conditions if each.name != condition.name]
        self.conditions = [*others, condition][-MOST_CONDITIONS:]

    def form(self, formation: Formation) -> None:
        self.formation, self.disordered, self.improvised = formation, False, False
        self.stance = self.breach = None

    def scatter(self) -> None:
        """Fall into open order, until there is a chance to close up again."""
        if not self.open_order:
            self.form(Formation.OPEN)
            self.disordered = True

    def refresh(self) -> None:
        """Stand as at the start of a battle, apart from strength, place and spells."""
        self.become(Status.FIGHTING)
        self.form(self.usual_formation)
        self.stakes |= self.record.planted
        self.order = self.unfinished = None
        self.boons, self.conditions, self.braved = [], [], []
        self.marks, self.record = Marks(), Record()
        self.leader_wounds = self.precedence = self.blocked = self.searched = 0
        for arm in self.arms:
            arm.ammunition = arm.full_ammunition

    def become(self, status: Status) -> None:
        super().become(status)
        self.record.routed |= status is Status.ROUTING
        self.blunted = self.cleaved = self.outnumbered = False
        self.stance = self.breach = self.tangled = None
        self.flanked_by, self.digging = [], 0
        self.storming, self.pressing, self.tinkering = False, None, 0
        if status is not Status.FIGHTING and not self.open_order:
            self.form(Formation.CLOSE)

    def shift(self, card: Card) -> None:
        super().shift(card)
        self.stance, self.digging = None, 0
        if self.storming or self.pressing or self.tinkering:
            self.storming, self.pressing, self.tinkering = False, None, 0


class TacticalSide(Side):
    initiative: Bonus | None = None
    terms: Terms = Field(default_factory=Terms)
    headway: Headway | None = None
    """How its assault is going, if it faces walls and has none."""


class Stakes(Model):
    side: Name
    squares: Annotated[list[Square], Field(max_length=5)]


class TacticalForces(CardForces[TacticalUnit, TacticalSide]):
    rules: Literal["tactical"] = "tactical"
    by_phase: bool = False
    """Whether play stops after each side's phase."""
    step: Annotated[int, Field(ge=0, le=12)] = 0
    """How many of the sides' phases have been played in a round that has stopped."""
    stakes: Annotated[list[Stakes], Field(max_length=MOST_STAKES)] = []
    areas: Annotated[list[Area], Field(max_length=200)] = []
    walls: Annotated[list[Rampart], Field(max_length=MOST_WALLS)] = []
    parked: Annotated[list[Machine], Field(max_length=MOST_PARKED)] = []
    """The engines that no unit has."""
    tended: bool = False
    """Whether the casualties have been rolled since the last fighting."""

    @property
    def works(self) -> bool:
        """Say whether there is any wall or engine."""
        return bool(self.walls or self.parked) or any(unit.engines for unit in self.units)

    def holds(self, side: str, wall: Rampart) -> bool:
        return self.sides[wall.holder].name == side

    def bulwarks(self, side: str) -> int:
        return sum(sum(wall.hp) for wall in self.walls if self.holds(side, wall))

    def terms(self, side: str) -> Terms:
        return self.side(side).terms


def _divide_up(amount: int, by: int) -> int:
    return -(-amount // by)
