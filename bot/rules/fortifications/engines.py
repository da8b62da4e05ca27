"""The nine siege engines, what can be done to improve one, and what it then costs."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from bot.core.model import Model
from bot.rules.fortifications.walls import Wall

ENGINE_AC, ENGINE_HARDNESS = 3, 5
MASTERWORK_PRICE, WINDLASS_PRICE = 300, 500
HUGE_ARMOR = 4
"""Armor for an engine costs this many times a soldier's."""
ENCHANTMENT_PRICE = 2 * 2_000
"""Twice a weapon's, for the square of the whole bonus."""


class EngineKind(StrEnum):
    HEAVY_CATAPULT = "heavy catapult"
    LIGHT_CATAPULT = "light catapult"
    BALLISTA = "ballista"
    TREBUCHET = "trebuchet"
    RAM = "ram"
    SAMBUCA = "sambuca"
    SMALL_TOWER = "small siege tower"
    LARGE_TOWER = "large siege tower"
    SHED = "tortoise shed"


@dataclass(frozen=True, slots=True)
class Shot:
    """How an engine shoots. Ranges are in feet."""

    increment: int
    minimum: int
    against_units: int
    hourly: tuple[int, int]
    """What an hour's bombardment does to wood and to stone."""
    winch_dc: int | None = None
    """The Strength check that starts its loading. Only an engine that lobs has one."""
    winch_helpers: int = 0
    aiming: int = 0
    """The full-round actions that it takes to aim at another square."""
    threat: int = 20


@dataclass(frozen=True, slots=True)
class Design:
    price: int
    crew: int
    squares: tuple[int, int]
    dice: tuple[int, int] = (0, 6)
    """How many dice of how many sides it deals to a wall, a gate or another engine."""
    shot: Shot | None = None
    hp: int = 80
    speed: int | None = None
    """In squares. None is the pace of those who carry it."""
    height: int = 0
    """In feet, of the highest wall that it can put troops on."""
    holds: int = 1
    """How many units it has room for."""


ENGINES = {
    EngineKind.HEAVY_CATAPULT: Design(
        800, 4, (1, 2), (6, 6), Shot(200, 100, 3, (30, 20), 15, 2, 4), speed=0
    ),
    EngineKind.LIGHT_CATAPULT: Design(
        550, 2, (1, 1), (4, 6), Shot(150, 100, 2, (20, 10), 10, 2, 2), speed=0
    ),
    EngineKind.BALLISTA: Design(
        500, 1, (1, 1), (3, 8), Shot(120, 0, 2, (20, 10), threat=19), speed=0
    ),
    EngineKind.TREBUCHET: Design(
        1_200, 4, (2, 2), (8, 6), Shot(300, 150, 4, (40, 30), 15, 15, 4), speed=0
    ),
    EngineKind.RAM: Design(1_000, 10, (1, 3), (3, 6)),
    EngineKind.SAMBUCA: Design(1_500, 10, (3, 3), speed=2, height=60),
    EngineKind.SMALL_TOWER: Design(2_000, 20, (2, 2), speed=1, height=78),
    EngineKind.LARGE_TOWER: Design(3_000, 30, (3, 3), hp=120, speed=1, height=160, holds=2),
    EngineKind.SHED: Design(1_000, 20, (2, 2)),
}
TOWERS = frozenset({EngineKind.SMALL_TOWER, EngineKind.LARGE_TOWER})
FIREPROOF = TOWERS | {EngineKind.SAMBUCA}


class Armor(StrEnum):
    PADDED = "padded"
    LEATHER = "leather"
    STUDDED = "studded leather"
    SCALE = "scale mail"
    CHAINMAIL = "chainmail"
    BANDED = "banded mail"
    HALF_PLATE = "half-plate"
    FULL_PLATE = "full plate"


class Plating(NamedTuple):
    bonus: int
    price: int


# The book's catapult has AC 11 in full plate, so medium and heavy armor give a point less than
# they give a soldier.
ARMORS = {
    Armor.PADDED: Plating(1, 5),
    Armor.LEATHER: Plating(2, 10),
    Armor.STUDDED: Plating(3, 25),
    Armor.SCALE: Plating(4, 50),
    Armor.CHAINMAIL: Plating(5, 150),
    Armor.BANDED: Plating(6, 250),
    Armor.HALF_PLATE: Plating(7, 600),
    Armor.FULL_PLATE: Plating(8, 1_500),
}


class Quality(StrEnum):
    """An enchantment that adds 1d6 of energy, and is priced as a bonus of +1."""

    FLAMING = "flaming"
    FROST = "frost"
    SHOCK = "shock"
    CORROSIVE = "corrosive"


ENERGIES = {
    Quality.FLAMING: "fire",
    Quality.FROST: "cold",
    Quality.SHOCK: "electricity",
    Quality.CORROSIVE: "acid",
}


class Engine(Model):
    """One engine, as it was built and as it has fared."""

    kind: EngineKind
    armor: Armor | None = None
    masterwork: bool = False
    enhancement: Annotated[int, Field(ge=0, le=5)] = 0
    quality: Quality | None = None
    windlass: bool = False
    damage: Annotated[int, Field(ge=0, le=120)] = 0
    """The hit points that it has lost."""

    @model_validator(mode="after")
    def _can_be_built(self) -> Self:
        if self.windlass and self.kind not in TOWERS:
            raise ValueError("only a siege tower takes a windlass")
        if (self.masterwork or self.enhancement) and not self.design.dice[0]:
            raise ValueError(f"a {self.kind} is no weapon, so it cannot be masterwork or enchanted")
        if self.quality and not self.enhancement:
            raise ValueError(f"a {self.quality} engine needs an enhancement of at least +1")
        return self

    @property
    def design(self) -> Design:
        return ENGINES[self.kind]

    @property
    def hp(self) -> int:
        return max(0, self.design.hp - self.damage)

    @property
    def ac(self) -> int:
        return ENGINE_AC + (ARMORS[self.armor].bonus if self.armor else 0)

    @property
    def attack_bonus(self) -> int:
        return self.enhancement or int(self.masterwork)

    @property
    def speed(self) -> int | None:
        return 2 if self.windlass else self.design.speed

    @property
    def price(self) -> int:
        return (
            self.design.price
            + (HUGE_ARMOR * ARMORS[self.armor].price if self.armor else 0)
            + MASTERWORK_PRICE * bool(self.attack_bonus)
            + ENCHANTMENT_PRICE * (self.enhancement + bool(self.quality)) ** 2
            + WINDLASS_PRICE * self.windlass
        )

    def hourly(self, wall: Wall) -> int:
        """Give the damage of an hour's bombardment, which already allows for hardness."""
        shot = self.design.shot
        return shot.hourly[0 if wall.wooden else 1] if shot else 0

    def __str__(self) -> str:
        made = f"+{self.enhancement}" if self.enhancement else "masterwork" * self.masterwork
        words = (
            made,
            self.quality,
            self.kind,
            self.windlass and "with a windlass",
            self.armor and f"in {self.armor}",
        )
        return " ".join(word for word in words if word)
