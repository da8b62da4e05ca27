"""The picture of a battle on a map: its units, their moves and what lies on the ground."""

from collections.abc import Container
from dataclasses import dataclass
from enum import StrEnum

from bot.core.banner import Banner
from bot.core.battlefield import Battlefield
from bot.core.grid import Facing, Grid, Point, Square
from bot.core.scene.base import Icon, Scene
from bot.core.scene.works import Box, Works


class Ranks(StrEnum):
    """How a unit stands, which its front edge shows."""

    CLOSE = "close"
    OPEN = "open"
    SPEARS = "spears"
    SHIELDS = "shields"
    WEDGE = "wedge"
    RING = "ring"


@dataclass(frozen=True, slots=True)
class Tag:
    """A word or two about a unit: its formation or, as an alarm, its trouble."""

    text: str
    alarm: bool = False


@dataclass(frozen=True, slots=True)
class Pose:
    """A card on the field. Its front is `width` squares long, and `depth` lies behind that."""

    centre: Point
    width: float
    depth: float
    facing: Facing


@dataclass(frozen=True, slots=True)
class Token:
    """A unit. Without a pose it has left the field, and is only listed."""

    number: int | None
    """None for a hidden unit, which only a private map shows."""
    name: str
    side: int
    icon: Icon
    strength: int
    max_strength: int
    pose: Pose | None
    tags: tuple[Tag, ...] = ()
    """The most pressing first."""
    leader: bool = False
    routing: bool = False
    loss: int = 0
    vigour: str = ""
    """A word to show in place of its strength, which is then only a rough share."""
    ranks: Ranks = Ranks.CLOSE
    fell: Point | None = None
    """Where it was lost, if that was since the last board."""

    @property
    def share(self) -> float:
        """What is left of its strength."""
        return self.strength / max(1, self.max_strength)


class Stroke(StrEnum):
    MOVE = "move"
    CHARGE = "charge"
    ROUT = "rout"
    VOLLEY = "volley"
    SPELL = "spell"


@dataclass(frozen=True, slots=True)
class Arrow:
    """A path from the centre of one card, or where it was, to the centre of another."""

    stroke: Stroke
    side: int
    points: tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class HeroMark:
    """A hero on the field. Several may share a spot, which is often the centre of a card."""

    name: str
    at: Point


class Stuff(StrEnum):
    STONE = "stone"
    FIRE = "fire"
    POISON = "poison"
    FOG = "fog"
    MAGIC = "magic"
    CAMP = "camp"
    STOCKADE = "stockade"

    @classmethod
    def of(cls, tags: Container[str], plain: "Stuff | None" = None) -> "Stuff":
        """Tell what a spell with these tags is made of."""
        return next((stuff for stuff in cls if stuff in tags), plain or cls.MAGIC)


@dataclass(frozen=True, slots=True)
class Patch:
    """Something that lies on the ground or, if `instant`, a spell that struck there."""

    name: str
    stuff: Stuff
    box: Box
    instant: bool = False


class Litter(StrEnum):
    TRAP = "trap"
    CORPSES = "corpses"
    WRECKAGE = "wreckage"


@dataclass(frozen=True, slots=True)
class Marker:
    """Something that lies on one square, and how much of it."""

    litter: Litter
    at: Square
    amount: int


@dataclass(frozen=True, slots=True)
class Reach:
    """What one unit could do in the next round, as the squares that it could cover or hit."""

    move: frozenset[Square] = frozenset()
    """With time left to attack."""
    march: frozenset[Square] = frozenset()
    """By doing nothing else."""
    charge: frozenset[Square] = frozenset()
    range: frozenset[Square] = frozenset()
    """From where it stands."""
    short_range: frozenset[Square] = frozenset()
    """The part with no penalty for distance, in a system that has one."""
    spells: frozenset[Square] = frozenset()
    """Within range of the longest spell that it has left to cast at an enemy."""
    targets: frozenset[int] = frozenset()
    """The numbers of the enemies that it could charge, shoot, strike or cast at."""


@dataclass(frozen=True, slots=True)
class MapScene(Scene):
    """A field with its units. Tokens and arrows name their side by its place in `sides`."""

    field: Battlefield
    sides: tuple[str, ...]
    tokens: tuple[Token, ...]
    arrows: tuple[Arrow, ...] = ()
    title: str = ""
    status: str = ""
    around: Point | None = None
    """Show only the ground near this spot, enlarged."""
    heroes: tuple[HeroMark, ...] = ()
    areas: tuple[Patch, ...] = ()
    grid: Grid = Grid.SQUARES
    markers: tuple[Marker, ...] = ()
    framed: bool = False
    """Show only the ground where the action is, if that makes it larger."""
    banners: tuple[Banner | None, ...] = ()
    """By side."""
    reach: Reach | None = None
    """That of the unit which stands at `around`."""
    works: Works | None = None

    def banner(self, side: int) -> Banner | None:
        return self.banners[side] if side < len(self.banners) else None
