"""Weapons in a whole unit's hands, and the table that converts their damage."""

from math import ceil
from typing import Annotated

from pydantic import Field

from bot.core.model import Model, Name
from bot.core.soldier import (
    Ammunition,
    Bonus,
    Defense,
    Kinds,
    Mount,
    Trait,
    Weapon,
    average,
    die_of,
)
from bot.rules.squares.harm import kinds_of
from bot.rules.squares.sizes import Squares, squares


class Arm(Model):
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
    kinds: Kinds = ()
    follows: Name | None = None
    die: Defense = 0
    """The sides of its damage die, which a gun rolls."""
    poison: Defense = 0
    """The strength that its poison takes each round."""
    poison_rounds: Annotated[int, Field(ge=1, le=100)] = 4
    poison_dc: Defense = 0

    @property
    def needs_room(self) -> bool:
        """Say whether it is useless in close order."""
        polearm = "brace" in self.traits or "reach" in self.traits
        return "two-handed" in self.traits and not polearm and not self.range

    @property
    def direct(self) -> bool:
        """Say whether it needs a clear line of fire."""
        return "gun" in self.traits or "direct" in self.traits


def damage_bonus(average_damage: int) -> int:
    return 0 if average_damage < 4 else min(17, ceil(average_damage / 9))


def arm_of(weapon: Weapon, mount: Mount | None = None) -> Arm:
    damage = damage_bonus(average(weapon.damage) * (3 if "area" in weapon.traits else 1))
    if mount and not weapon.range:
        damage += damage_bonus(average(mount.damage))
    ammunition = weapon.ammunition if weapon.range else 0
    arm = Arm(
        name=weapon.name,
        attack=list(weapon.attack),
        damage=damage if weapon.damage_bonus is None else weapon.damage_bonus,
        threat=weapon.threat,
        critical=weapon.critical,
        range=squares(weapon.range),
        ammunition=ammunition,
        full_ammunition=ammunition,
        traits=weapon.traits,
        kinds=kinds_of(weapon),
        follows=weapon.follows,
        die=die_of(weapon.damage),
    )
    if poison := weapon.poison:
        arm.poison = damage_bonus(average(poison.damage))
        arm.poison_rounds, arm.poison_dc = poison.rounds, poison.dc
    return arm
