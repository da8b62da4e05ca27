"""A soldier's stat block, with its weapons, mount and leader."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from bot.core.model import Frozen, Name
from bot.core.scene import Icon
from bot.core.soldier.measures import (
    Ammunition,
    Bonus,
    Challenge,
    Damage,
    Defense,
    Feet,
    HitDice,
    HitPoints,
    Kinds,
    Score,
    Shield,
    Size,
    Trait,
    ability_modifier,
)
from bot.core.spell import Prepared

MOST_KINDS = 3
"""Of soldier, in a mixed army."""


class Poison(Frozen):
    damage: Damage
    """What it deals each round."""
    rounds: Annotated[int, Field(ge=1, le=100)] = 4
    dc: Defense = 0
    """The Fortitude save that shrugs it off, or 0 if there is none."""


class Weapon(Frozen):
    """A weapon as a stat block gives it. One with a range increment is a missile weapon."""

    name: Name
    attack: Annotated[tuple[Bonus, ...], Field(min_length=1, max_length=8)]
    """The bonus of each attack in a full attack."""
    damage: Damage
    threat: Annotated[int, Field(ge=2, le=20)] = 20
    critical: Annotated[int, Field(ge=2, le=6)] = 2
    range: Feet = 0
    ammunition: Ammunition = 20
    traits: tuple[Trait, ...] = ()
    kinds: Kinds = ()
    """Such as slashing, magic or fire. Left out, they are guessed from the name."""
    poison: Poison | None = None
    follows: Name | None = None
    """The weapon whose full attack it joins, as a bite follows the claws."""
    damage_bonus: Defense | None = None
    """The converted damage, the mount's included, where a scenario prints it."""
    rounds: Annotated[int, Field(ge=1, le=20)] = 1
    """How many rounds one use takes, loading included."""


class Mount(Frozen):
    name: Name
    size: Size = Size.LARGE
    speed: Feet
    strength: Score
    damage: Damage = "0"
    """Its most damaging attack."""
    barding: Annotated[int, Field(ge=0, le=20)] = 0
    """The armor bonus of its barding."""
    cr: Challenge = 1
    fly_speed: Feet = 0
    hit_dice: Annotated[int, Field(ge=0, le=100)] = 0
    """Given only for an intelligent mount, which could fight on without its rider."""
    chariot: bool = False
    """Whether a pair of them draws a chariot."""
    hit_points: HitPoints | None = None
    attack: Bonus | None = None
    """Left out, these two are what is usual for its CR."""


class PowerAttack(Frozen):
    """Power Attack as a scenario prints it, already converted."""

    attack: Annotated[int, Field(ge=-99, le=0)]
    damage: Defense


class Saves(Frozen):
    fortitude: Bonus = 0
    reflex: Bonus = 0
    will: Bonus = 0


class Background(Frozen):
    """What a soldier's discipline comes from."""

    calling: Literal["barbarian", "fighter", "other"] = "other"
    people: Literal["barbaric", "militaristic", "other"] = "other"
    alignment: Literal["chaotic", "lawful", "neutral"] = "neutral"
    months_trained: Annotated[int, Field(ge=0, le=1200)] = 0
    battles: Annotated[int, Field(ge=0, le=100)] = 0


class Leader(Frozen):
    """A general or commander."""

    name: Name
    level: Annotated[int, Field(ge=1, le=40)] = 3
    charisma: Score = 14
    bab: Score | None = None
    """Left out, it equals the level."""
    leadership: bool = False
    """Whether they have the Leadership feat."""
    constitution: Score = 12
    dexterity: Score = 10
    diplomacy: Bonus | None = None
    """Left out, it equals the Charisma bonus."""
    spells: Annotated[tuple[Prepared, ...], Field(max_length=60)] = ()
    points: Annotated[int, Field(ge=0)] | None = None
    """Their cost, where a scenario prints it instead of using the formula."""
    ac: Defense | None = None
    saves: Saves | None = None
    weapon: Weapon | None = None
    """Left out, these three are a typical warrior's of that level."""
    ranks: Annotated[int, Field(ge=0, le=40)] | None = None
    """In Profession (soldier). Left out, they equal the level."""
    boons: Annotated[tuple[Name, ...], Field(max_length=20)] = ()

    @property
    def base_attack(self) -> int:
        return self.level if self.bab is None else self.bab

    @property
    def charisma_bonus(self) -> int:
        return ability_modifier(self.charisma)

    @property
    def rating(self) -> int:
        """Their Leadership Rating."""
        return self.base_attack + self.charisma_bonus + self.leadership

    @property
    def diplomacy_bonus(self) -> int:
        return self.charisma_bonus if self.diplomacy is None else self.diplomacy

    @property
    def cr(self) -> float:
        return min(30, max(0.5, self.level - 1))


class Soldier(Frozen):
    """The figures are the soldier's own, on foot. Each system adds the mount in its own way."""

    name: Name
    hit_dice: HitDice
    icon: Icon = Icon.SWORDS
    size: Size = Size.MEDIUM
    speed: Feet = 30
    ac: Defense = 10
    armor: Literal["none", "light", "medium", "heavy"] = "none"
    bab: Score = 0
    cmb: Bonus = 0
    cmd: Defense = 10
    saves: Saves = Saves()
    intelligence: Score = 10
    fearless: bool = False
    background: Background = Background()
    feats: Annotated[tuple[Name, ...], Field(max_length=40)] = ()
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=8)] = ()
    mount: Mount | None = None
    cr: Challenge = 0.5
    count: Annotated[int, Field(ge=1, le=100_000)] | None = None
    """How many make a unit, where that is not the system's usual number."""
    points: Annotated[int, Field(ge=0)] | None = None
    """The cost of such a unit, where a scenario prints it instead of using the formula."""
    constitution: Score | None = 10
    """None for the undead and constructs."""
    kind: Name = "humanoid"
    """Its creature type, such as undead or giant."""
    immunities: Kinds = ()
    """Besides kinds of harm, these may be flanking, criticals and fear."""
    vulnerabilities: Kinds = ()
    damage_reduction: Defense = 0
    bypass: Name | None = None
    """The kind of weapon that its damage reduction does not stop."""
    regeneration: Defense = 0
    sneak_attack: Damage = "0"
    power_attack: PowerAttack | None = None
    single_action: bool = False
    ferocious: bool = False
    """Whether its attack calls for a morale check."""
    fly_speed: Feet = 0
    aquatic: bool = False
    darkvision: bool = False
    shield: Shield = "none"
    stakes: bool = False
    spells: Annotated[tuple[Prepared, ...], Field(max_length=60)] = ()
    faction: Name | None = None
    """The army that it usually marches with, in lower case."""
    hit_points: HitPoints | None = None
    hit_die: Annotated[int, Field(ge=2, le=20)] = 8
    """The sides of its Hit Die."""
    strength: Score = 10
    dexterity: Score = 10
    wisdom: Score = 10
    charisma: Score = 10
    agility: Defense | None = None
    """The part of its AC that it loses when flat-footed. Left out, its Dexterity tells."""
    survival: Bonus | None = None
    engineering: Bonus | None = None
    """These two skills are None for the untrained."""
    handle_animal: Bonus | None = None
    """Left out, a rider has trained at every level."""
    schooling: Literal["npc", "heroic", "monster"] | None = None
    """What its Hit Dice come from, where that is known."""
    called: Name | None = None
    """What one of its soldiers is, where its name is that of a whole army."""
    commander: Leader | None = None
    """Whoever leads the army that it was designed for."""
    comrades: Annotated[tuple["Soldier", ...], Field(max_length=MOST_KINDS - 1)] = ()
    """The other soldiers of a mixed army, each with the part of `count` that they make up."""

    @model_validator(mode="after")
    def _mixes(self) -> Self:
        if any(each.comrades or not each.count for each in self.comrades):
            raise ValueError("each of its comrades needs a count, and has no comrades")
        if self.comrades and sum(each.count or 0 for each in self.comrades) >= (self.count or 0):
            raise ValueError("its count takes in its comrades, so it is more than theirs")
        return self

    @model_validator(mode="before")
    @classmethod
    def _lifeless(cls, given: Any) -> Any:
        """Fill in what all the undead and constructs share. A TOML file cannot write None."""
        if isinstance(given, dict) and given.get("kind") in ("undead", "construct"):
            return {"constitution": None, "fearless": True, "darkvision": True, **given}
        return given
