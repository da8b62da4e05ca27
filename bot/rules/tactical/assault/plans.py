"""A wall as a scenario file describes it."""

from typing import Annotated, Self

from pydantic import Field

from bot.core.errors import Refusal
from bot.core.grid import Facing, Square
from bot.core.model import Model, Name
from bot.rules.fortifications.walls import WALLS, WallKind
from bot.rules.tactical.assault import building, walls
from bot.rules.tactical.assault.walls import MOST_HP, Rampart, Section
from bot.rules.tactical.units import TacticalForces


def ends(forces: TacticalForces, typed: str) -> tuple[Square, Square]:
    """Read "A12:Z12", or one square as both ends."""
    parts = typed.lower().replace(" to ", ":").replace(",", ":").split(":")
    if len(parts) > 2:
        raise Refusal("Give one square, or two ends such as A12:Z12.")
    return forces.field.locate(parts[0].strip()), forces.field.locate(parts[-1].strip())


class WallPlan(Model):
    kind: WallKind
    side: Name
    at: str
    """The ends of its middle line, such as A12:Z12."""
    facing: Facing | None = None
    gates: Annotated[list[str], Field(max_length=200)] = []
    hp: Annotated[dict[str, Annotated[int, Field(ge=0, le=MOST_HP)]], Field(max_length=400)] = {}
    """By square, the sections and gates that are not whole."""
    embankments: Annotated[dict[str, int], Field(max_length=400)] = {}
    """The height of each, by the square of its first section."""
    height: Annotated[int, Field(ge=1, le=500)] | None = None
    hardness: Annotated[int, Field(ge=0, le=99)] | None = None

    @classmethod
    def of(cls, forces: TacticalForces, wall: Rampart) -> Self:
        usual = WALLS[wall.kind]
        return cls(
            kind=wall.kind,
            side=forces.sides[wall.holder].name,
            at=f"{wall.square(0)}:{wall.square(len(wall.hp) - 1)}",
            facing=wall.facing,
            gates=[str(Section(wall, gate).at) for gate in wall.gates],
            hp={
                str(each.at): each.hp
                for each in walls.sections(wall)
                if each.hp != (usual.gate_hp if each.gate else usual.hp)
            },
            embankments={str(wall.square(each.section)): each.height for each in wall.embankments},
            height=None if wall.height == usual.height else wall.height,
            hardness=None if wall.hardness == usual.hardness else wall.hardness,
        )

    def build(self, forces: TacticalForces) -> None:
        side = forces.find_side(self.side)
        wall = building.build(forces, self.kind, side, ends(forces, self.at), self.facing)
        wall.height = self.height or wall.height
        wall.hardness = wall.hardness if self.hardness is None else self.hardness
        locate = forces.field.locate
        for at in self.gates:
            building.hang_gate(forces, locate(at))
        for at, hp in self.hp.items():
            building.section(forces, locate(at)).set_hp(hp)
        for at, height in self.embankments.items():
            building.heap(forces, locate(at), height)
