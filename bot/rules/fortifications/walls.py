"""The kinds of wall, and a stretch of one as a siege has left it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, model_validator

from bot.core.model import Model

WALL_AC = 3
DEPTH = 3
"""A section is one square wide and this many deep, so that a card fits on the wall."""
FALL = 16
"""The damage to a unit that stands on a section when it is breached."""
GATE_WIDTH = 2
RAMP_WIDTH = 6
"""The sections that one embankment lies against, and that one mine brings down."""
FRONT_WIDTH, NARROWEST_FRONT, WIDEST_FRONT = 36, 6, 120


class WallKind(StrEnum):
    """A wall is named for what it was built to guard."""

    SMALL_TOWN = "small town"
    LARGE_TOWN = "large town"
    SMALL_CITY = "small city"
    LARGE_CITY = "large city"
    METROPOLIS = "metropolis"
    CAMP = "marching camp"


@dataclass(frozen=True, slots=True)
class Wall:
    """The figures of one section. Lengths are in feet."""

    wooden: bool
    thickness: int
    height: int
    hardness: int
    hp: int

    @property
    def gate_hp(self) -> int:
        return self.hp // 2

    def __str__(self) -> str:
        return f"{self.height} ft {'wooden palisade' if self.wooden else 'stone wall'}"


WALLS = {
    WallKind.SMALL_TOWN: Wall(wooden=True, thickness=2, height=12, hardness=0, hp=200),
    WallKind.LARGE_TOWN: Wall(wooden=False, thickness=4, height=15, hardness=1, hp=300),
    WallKind.SMALL_CITY: Wall(wooden=False, thickness=5, height=20, hardness=1, hp=450),
    WallKind.LARGE_CITY: Wall(wooden=False, thickness=10, height=30, hardness=1, hp=720),
    WallKind.METROPOLIS: Wall(wooden=False, thickness=15, height=40, hardness=1, hp=1170),
    WallKind.CAMP: Wall(wooden=True, thickness=2, height=10, hardness=0, hp=150),
}

HitPoints = Annotated[int, Field(ge=0)]


class Embankment(Model):
    """Earth heaped against a wall. Once it is as high as the wall, troops walk up it."""

    section: Annotated[int, Field(ge=0)]
    """The first of the sections that it lies against, counted from 0."""
    height: Annotated[int, Field(ge=0, le=1000)] = 0


class Front(Model):
    """The stretch of wall that is under attack. Whatever has 0 hit points is a breach."""

    kind: WallKind
    sections: Annotated[list[HitPoints], Field(min_length=NARROWEST_FRONT, max_length=WIDEST_FRONT)]
    """The hit points of each, from west to east."""
    gate: HitPoints | None = None
    """The gate stands in the middle, just west of the section `len(sections) // 2`."""
    embankments: Annotated[list[Embankment], Field(max_length=WIDEST_FRONT)] = []

    @classmethod
    def whole(cls, kind: WallKind, width: int = FRONT_WIDTH) -> Self:
        return cls(kind=kind, sections=[WALLS[kind].hp] * width, gate=WALLS[kind].gate_hp)

    @model_validator(mode="after")
    def _suits_its_kind(self) -> Self:
        if max(self.sections) > self.wall.hp or (self.gate or 0) > self.wall.gate_hp:
            raise ValueError(f"a section or gate has more hit points than a {self.kind}'s")
        if any(each.section >= len(self.sections) for each in self.embankments):
            raise ValueError("an embankment lies past the end of the wall")
        return self

    @property
    def wall(self) -> Wall:
        return WALLS[self.kind]

    @property
    def breaches(self) -> list[int]:
        return [place for place, hp in enumerate(self.sections) if not hp]
