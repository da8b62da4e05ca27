"""An army between battles: its units, its general and those who follow it."""

from enum import StrEnum
from math import ceil
from typing import Annotated, Self

from pydantic import Field, model_validator

from bot.core.checks import Modifier
from bot.core.model import Model, Name
from bot.core.soldier import Bonus, Leader, Soldier, ability_modifier
from bot.core.wording import free_name
from bot.rules.fortifications.engines import Engine

COMPANY_LIMIT = 600
ENGINE_LIMIT = 100
Count = Annotated[int, Field(ge=0, le=100_000_000)]
MOST_DAYS = 1_000_000
Days = Annotated[int, Field(ge=0, le=MOST_DAYS)]
NO_GENERAL = Leader(name="the general")
"""Leads an army that has been given nobody, from off the field."""


class Service(StrEnum):
    """The terms on which soldiers serve."""

    PROFESSIONAL = "professional"
    MERCENARY = "mercenary"
    CITIZEN = "citizen"
    FEUDAL = "feudal"
    TRIBAL = "tribal"

    @property
    def levied(self) -> bool:
        return self not in (Service.PROFESSIONAL, Service.MERCENARY)


class Company(Model):
    """One unit. Its soldier is kept once, in its host's `troops`."""

    name: Name
    troop: Name
    hit_dice: Annotated[int, Field(ge=1, le=200)]
    strength: Annotated[int, Field(ge=0, le=1_000_000)]
    discipline: Bonus = 0
    """What it has gained since it was raised, over its troop's own."""
    hungry: Days = 0
    """The days since it last ate."""
    despair: Days = 0
    """What hunger takes from all its rolls, until it is fed."""
    sick: bool = False
    fatigued: bool = False
    service: Service = Service.PROFESSIONAL
    home: Name | None = None
    """The settlement that it was raised in."""
    training: Days = 0
    """The days until it is fit to fight."""
    unpaid: Count = 0
    """How many of it went without their pay, and will leave."""

    @property
    def count(self) -> int:
        return ceil(self.strength / self.hit_dice)

    @property
    def power(self) -> int:
        return ceil(self.count / 10)

    @property
    def on_rolls(self) -> list[Modifier]:
        return [Modifier(-self.despair, "hunger")]

    def harm(self, damage: int) -> int:
        """Take strength away, and count the soldiers who go with it."""
        before = self.count
        self.strength = max(0, self.strength - damage)
        return before - self.count


class Host(Model):
    name: Name
    general: Leader = NO_GENERAL
    troops: dict[str, Soldier] = {}
    companies: Annotated[list[Company], Field(max_length=COMPANY_LIMIT)] = []
    """A unit that has lost everyone stays, at strength 0, until its owner strikes it off."""
    followers: Count = 0
    still: Days = 0
    """The days that it has stayed in one place, since it came or since disease last broke out."""
    latrines: bool = False
    healers: bool = False
    engines: Annotated[list[Engine], Field(max_length=ENGINE_LIMIT)] = []
    decimation: Annotated[int, Field(ge=0, le=3)] = 0
    """Its bonus to discipline in its next battle."""
    spirit: Annotated[int, Field(ge=-1, le=1)] = 0
    """What the killing of its prisoners does to every roll in its next battle."""
    prisoners: dict[str, Count] = {}
    """The soldiers that it has taken and not yet handed to its ruler, by their side."""

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if unknown := {each.troop for each in self.companies} - self.troops.keys():
            raise ValueError(f"{self.name} has no troop called {min(unknown)}")
        if len({each.name for each in self.companies}) < len(self.companies):
            raise ValueError(f"two units of {self.name} have the same name")
        return self

    @property
    def standing(self) -> list[Company]:
        return [company for company in self.companies if company.strength]

    @property
    def soldiers(self) -> int:
        return sum(company.count for company in self.companies)

    @property
    def people(self) -> int:
        return self.soldiers + self.followers

    @property
    def leadership(self) -> int:
        """The general's Leadership Rating."""
        return self.general.rating

    def soldier(self, company: Company) -> Soldier:
        return self.troops[company.troop]

    def living(self) -> list[Company]:
        """List the units that eat, tire and fall ill, as the undead and constructs do not."""
        return [each for each in self.standing if self.soldier(each).constitution is not None]

    def hardiness(self, company: Company) -> list[Modifier]:
        """The bonus of a unit's Constitution checks."""
        score = self.soldier(company).constitution
        return [
            Modifier(ability_modifier(10 if score is None else score), "Con"),
            *company.on_rolls,
        ]

    def enlist(self, soldier: Soldier, count: int, name: str | None = None) -> Company:
        """Add one unit, under a numbered name if its own is taken."""
        mount = soldier.mount
        hit_dice = soldier.hit_dice + (mount.hit_dice if mount else 0)
        known = (key for key, troop in self.troops.items() if troop == soldier)
        troop = next(known, None) or free_name(soldier.name, self.troops)
        self.troops[troop] = soldier
        company = Company(
            name=free_name(name or soldier.name, [each.name for each in self.companies]),
            troop=troop,
            hit_dice=hit_dice,
            strength=count * hit_dice,
        )
        self.companies.append(company)
        return company
