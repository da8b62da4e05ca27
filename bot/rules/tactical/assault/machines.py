"""An engine on the field, and what a unit needs to work one."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field

from bot.core.grid import Square
from bot.core.scene import Icon
from bot.core.soldier import Background, Size, Soldier, Weapon
from bot.rules.fortifications.engines import ENGINE_HARDNESS, Engine, Shot

MOST_ENGINES, MOST_PARKED = 10, 200
LOADED = 3
"""The steps of loading: winching, latching and putting in the stone."""
MUSCLE = {Size.SMALL: 1, Size.MEDIUM: 2, Size.LARGE: 4}
"""What one creature counts for. A larger one swings a ram alone."""
TO_SWING, TO_PUSH = 8, 16

CREW = Soldier(
    name="Siege Crew",
    icon=Icon.CATAPULT,
    hit_dice=2,
    ac=13,
    armor="light",
    bab=2,
    cmb=3,
    cmd=13,
    intelligence=12,
    strength=12,
    count=12,
    background=Background(months_trained=4),
    engineering=6,
    weapons=(Weapon(name="handaxe", attack=(3,), damage="1d6+1"),),
)

Count = Annotated[int, Field(ge=0, le=10)]


class Machine(Engine):
    """It starts the battle loaded, and its first aim costs nothing."""

    disabled: bool = False
    loading: Annotated[int, Field(ge=0, le=LOADED)] = LOADED
    aim: Square | None = None
    aiming: Count = 0
    """The actions that it still needs before it bears on its aim."""
    seen: Count = 0
    """The misses at this aim that the crew saw land."""
    told: Count = 0
    """Those that only an observer saw."""
    ranged_in: bool = False
    """It has hit its aim, and will go on hitting it."""
    at: Square | None = None
    """Where it was left, if no unit has it."""

    @classmethod
    def of(cls, engine: Engine) -> Self:
        return cls(**{name: getattr(engine, name) for name in Engine.model_fields})

    @property
    def engine(self) -> Engine:
        return Engine(**{name: getattr(self, name) for name in Engine.model_fields})

    @property
    def shot(self) -> Shot:
        assert self.design.shot
        return self.design.shot

    @property
    def lobs(self) -> bool:
        return self.shot.winch_dc is not None

    @property
    def hardness(self) -> int:
        return ENGINE_HARDNESS

    @property
    def wooden(self) -> bool:
        return True

    def lay(self, aim: Square | None, actions: int = 0) -> None:
        self.aim, self.aiming, self.seen, self.told, self.ranged_in = aim, actions, 0, 0, False


def muscle(count: int, size: Size) -> int:
    return count * MUSCLE.get(size, TO_SWING)


def hauling(engines: Sequence[Machine], pace: int, strength: int) -> int:
    """Give the pace of a unit with these engines and so much muscle."""
    wheeled = [each for each in engines if each.speed is not None]
    if wheeled and (strength < TO_PUSH or any(each.disabled for each in wheeled)):
        return 0
    return min([pace, *(each.speed or 0 for each in wheeled)])
