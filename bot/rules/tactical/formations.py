"""The formations, with what each one asks and gives."""

from enum import StrEnum
from typing import NamedTuple

from bot.core.soldier import Shield

LARGEST_UNDRILLED = 10
FEWEST_IN_FORMATION = 10
TOO_FEW = f"a formation needs {FEWEST_IN_FORMATION} soldiers"


class Formation(StrEnum):
    CLOSE = "close order"
    OPEN = "open order"
    HEDGEHOG = "hedgehog"
    PHALANX = "phalanx"
    SHIELD_WALL = "shield wall"
    TORTOISE = "tortoise"
    WEDGE = "wedge"

    @property
    def drill(self) -> "Drill":
        return _DRILLS[self]


class Stance(StrEnum):
    """A way to await a charge, which lasts until the unit moves."""

    SET = "set against a charge"
    COUNTER = "counter charge"


class Drill(NamedTuple):
    help: str
    close: bool = True
    """Whether it is a kind of close order."""
    polearms: bool = False
    shields: tuple[Shield, ...] = ()
    """The shields that will do, if it needs any."""
    slowness: int | None = 1
    """What divides its speed, or None if it cannot move."""
    charges: bool = False
    attack: int = 0
    melee_ac: int = 0
    missile_ac: int = 0
    cmb: int = 0
    cmd: int = 0
    flank_damage: int = 0
    rear_damage: int = 0


_DRILLS = {
    Formation.CLOSE: Drill("Close the ranks: no bonus and no penalty.", charges=True),
    Formation.OPEN: Drill(
        "Spread out: +4 AC against missiles, -2 AC in melee and -2 CMD.",
        close=False,
        charges=True,
        melee_ac=-2,
        missile_ac=4,
        cmd=-2,
    ),
    Formation.HEDGEHOG: Drill(
        "Pikes all round: no flanks and set against charges, but it cannot move.",
        polearms=True,
        slowness=None,
    ),
    Formation.PHALANX: Drill(
        "+5 CMB, +10 CMD and a bull rush with each hit, at half speed and with weak flanks.",
        polearms=True,
        slowness=2,
        cmb=5,
        cmd=10,
        flank_damage=2,
        rear_damage=4,
    ),
    Formation.SHIELD_WALL: Drill(
        "+4 AC and -2 to attack in melee, at a third of its speed.",
        shields=("heavy", "tower"),
        slowness=3,
        attack=-2,
        melee_ac=4,
    ),
    Formation.TORTOISE: Drill(
        "+5 AC against missiles, at half speed.", shields=("tower",), slowness=2, missile_ac=5
    ),
    Formation.WEDGE: Drill(
        "A charge that wins its shock test drives in and counts as flanking.",
        close=False,
        charges=True,
        flank_damage=2,
    ),
}
