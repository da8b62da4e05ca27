"""An army: what it is made of, and the figures that follow from that."""

from collections.abc import Iterator
from enum import StrEnum
from fractions import Fraction
from math import ceil, floor
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from bot.core.checks import Modifier, total
from bot.core.errors import Refusal
from bot.core.model import Model, Name
from bot.core.scene import Icon
from bot.core.soldier import Challenge, Feet, HitDice, Mount
from bot.rules.armies.abilities import ABILITIES
from bot.rules.armies.commanders import BOONS, Boon, Commander
from bot.rules.armies.resources import RESOURCES, Resource
from bot.rules.armies.sizes import ArmySize, ladder
from bot.rules.armies.tactics import COMMON, Tactic
from bot.rules.armies.traits import Figure, Power, Trait

BEST_MORALE, DISBANDS_AT = 4, -5
FEET_PER_HEX = 15
"""The speed that carries an army across one 12-mile hex in a day."""
Adjustment = Annotated[int, Field(ge=-999, le=999)]
Held = tuple[str, Trait, int]
"""A trait with its name and rating."""


def _an_ability(name: str) -> str:
    if name not in ABILITIES:
        raise ValueError(f"“{name[:60]}” is not a special ability")
    return name


Ability = Annotated[str, AfterValidator(_an_ability)]


class Schooling(StrEnum):
    NPC = "npc"
    HEROIC = "heroic"
    MONSTER = "monster"


class Army(Model):
    name: Name
    troop: Name
    """What its soldiers are called."""
    size: ArmySize = ArmySize.MEDIUM
    cr: Challenge
    """One soldier's, on foot."""
    hit_die: Annotated[int, Field(ge=2, le=20)] = 10
    level: HitDice = 1
    schooling: Schooling = Schooling.NPC
    kind: Name = "humanoid"
    evil: bool = False
    feet: Feet = 30
    icon: Icon = Icon.SWORDS
    mount: Mount | None = None
    resources: dict[Resource, Annotated[int, Field(ge=1, le=999)]] = {}
    """All but its mounts, each with 1 or with its doses left."""
    abilities: dict[Ability, Annotated[int, Field(ge=0, le=99)]] = {}
    immunities: Annotated[list[Ability], Field(max_length=40)] = []
    bypass: Name = "magic"
    """What overcomes its significant defense."""
    favored_enemy: Name | None = None
    tactics: Annotated[list[Tactic], Field(max_length=len(Tactic))] = []
    """Those that it has learned."""
    commander: Commander | None = None
    morale: Annotated[int, Field(ge=DISBANDS_AT, le=BEST_MORALE)] = 0
    wounds: Annotated[int, Field(ge=0)] = 0
    extra_om: Adjustment = 0
    extra_dv: Adjustment = 0
    extra_hp: Adjustment = 0
    """These three let the GM match a printed stat block."""

    @model_validator(mode="after")
    def _is_an_army(self) -> Self:
        if not self.acr:
            raise ValueError(f"a {self.size} army of these is under CR 1/8, so make it larger")
        if Resource.MOUNTS in self.resources:
            raise ValueError("mounts are given as a creature, under “mount”")
        return self

    @property
    def acr(self) -> Fraction:
        return ladder(max(self.cr, self.mount.cr) if self.mount else self.cr, self.size)

    @property
    def max_hp(self) -> int:
        rounded = ceil if self.schooling is Schooling.HEROIC else floor
        return max(1, rounded(self.acr * (self.hit_die + 1) / 2) + self.extra_hp)

    @property
    def hp(self) -> int:
        return max(0, self.max_hp - self.wounds)

    @property
    def om(self) -> int:
        return total(self.modifiers(Figure.OM))

    @property
    def dv(self) -> int:
        return total(self.modifiers(Figure.DV))

    @property
    def morale_bonus(self) -> int:
        """What it adds to every Morale check."""
        return total(self.modifiers(Figure.MORALE))

    @property
    def speed(self) -> Fraction:
        """In 12-mile hexes a day."""
        feet = max(self.mount.speed, self.mount.fly_speed) if self.mount else self.feet
        return Fraction(max(1, feet // FEET_PER_HEX), 1 + self.has(Resource.SIEGE_ENGINES))

    @property
    def base_consumption(self) -> Fraction:
        """BP a week, before resources."""
        return self.acr + ladder(self.mount.cr) if self.mount else self.acr / 2

    @property
    def consumption(self) -> Fraction:
        return self.base_consumption + sum(map(self.upkeep, self.resources))

    @property
    def ranged(self) -> bool:
        return self.can(Power.RANGED)

    @property
    def boons(self) -> list[Boon]:
        return self.commander.boons if self.commander else []

    @property
    def most_tactics(self) -> int:
        extra = self.boons.count(Boon.BONUS_TACTIC) + ("tactician" in self.abilities)
        return int(self.acr / 2) + extra

    def traits(self) -> Iterator[Held]:
        for resource in (*self.resources, *[Resource.MOUNTS] * bool(self.mount)):
            yield resource, RESOURCES[resource].trait, 1
        counted: list[Trait] = []
        for name, rating in self.abilities.items():
            trait = ABILITIES[name]
            # A foe may be immune to a wound under one of its names, and not under another.
            if trait.stacks or trait.inflicts or not any(trait is each for each in counted):
                counted.append(trait)
                yield name, trait, rating
        if self.commander:
            for boon in dict.fromkeys(self.boons):
                for _ in range(self.commander.strength_of(boon)):
                    yield boon, BOONS[boon].trait, 1

    def can(self, power: Power) -> bool:
        return any(power in trait.powers for _, trait, _ in self.traits())

    def base(self, figure: Figure) -> list[Modifier]:
        """List what a figure is before any trait."""
        if figure is Figure.OM:
            return [Modifier(int(self.acr) + self.extra_om)]
        if figure is Figure.DV:
            return [Modifier(10 + int(self.acr) + self.extra_dv)]
        if figure is Figure.MORALE:
            led = self.commander.morale_bonus if self.commander else 0
            return [Modifier(self.morale, "morale"), Modifier(led, "commander")]
        return []

    def modifiers(self, figure: Figure) -> list[Modifier]:
        """Itemise a figure as it stands whatever the battle."""
        return self.base(figure) + [
            Modifier(bonus.value(rating, int(self.acr)), name)
            for name, trait, rating in self.traits()
            for bonus in trait.bonuses
            if bonus.figure is figure and not bonus.when
        ]

    def has(self, resource: Resource) -> bool:
        return bool(self.mount) if resource is Resource.MOUNTS else resource in self.resources

    def price(self, resource: Resource, mount: Mount | None = None) -> Fraction:
        """Give the BP of one purchase. Mounts are priced as those given, or else its own."""
        outfit, ridden = RESOURCES[resource], mount or self.mount
        each = ladder(ridden.cr) if resource is Resource.MOUNTS and ridden else 1
        return outfit.price * each * outfit.scale(self.size)

    def upkeep(self, resource: Resource) -> Fraction:
        return RESOURCES[resource].upkeep * RESOURCES[resource].scale(self.size)

    def dose_cost(self, resource: Resource) -> Fraction:
        """Give the consumption that one draught, or one load of poison, adds when it is used."""
        return RESOURCES[resource].per_dose * RESOURCES[resource].scale(self.size)

    def equip(self, resource: Resource, mount: Mount | None = None) -> None:
        """Add one purchase, in place of any lesser one. Nothing is paid here."""
        outfit = RESOURCES[resource]
        better = (each for each in self.resources if RESOURCES[each].replaces is resource)
        held = next(better, resource if self.has(resource) and not outfit.doses else None)
        if held:
            raise Refusal(f"{self.name} already has {held}.")
        if self.size.rank < outfit.least_size.rank:
            raise Refusal(f"An army needs to be at least {outfit.least_size} to have {resource}.")
        if resource is Resource.MOUNTS:
            if not mount:
                raise Refusal("Say which creature the mounts are.")
            self.mount = mount
            return
        if outfit.replaces:
            self.resources.pop(outfit.replaces, None)
        self.resources[resource] = min(999, self.resources.get(resource, 0) + (outfit.doses or 1))

    def spend(self, resource: Resource) -> None:
        """Use up a dose, or lose a resource that has none."""
        if resource is Resource.MOUNTS:
            self.mount = None
        elif (left := self.resources.pop(resource) - 1) > 0:
            self.resources[resource] = left

    def unfit(self, what: Tactic | Boon) -> str | None:
        """Say what the army lacks for a tactic or boon to work, as a clause."""
        if isinstance(what, Tactic) and what is not Tactic.STANDARD and self.can(Power.MINDLESS):
            return "it is mindless"
        if what is Tactic.CAVALRY_EXPERTS and not self.mount:
            return "it needs mounts"
        if what in (Tactic.SNIPER_SUPPORT, Boon.SHARPSHOOTER) and not self.ranged:
            return "it needs ranged weapons"
        return None

    def bar(self, what: Tactic | Boon) -> str | None:
        """Say why it cannot learn a tactic, or its commander a boon, as a clause."""
        if isinstance(what, Boon):
            if not self.commander:
                return "it has no commander"
            return self.commander.bar(what) or self.unfit(what)
        if what in COMMON or what in self.tactics:
            return "it knows that already"
        if len(self.tactics) >= self.most_tactics:
            return f"it can know only {self.most_tactics} at ACR {self.acr}"
        return self.unfit(what)

    def learn(self, what: Tactic | Boon) -> None:
        if reason := self.bar(what):
            raise Refusal(f"{self.name} cannot learn {what}: {reason}.")
        if isinstance(what, Boon):
            self.boons.append(what)
        else:
            self.tactics.append(what)
