"""What a picture shows, with no word on how to draw it."""

from collections.abc import Container
from dataclasses import dataclass
from enum import StrEnum

from bot.core.banner import Banner
from bot.core.battlefield import Battlefield
from bot.core.grid import Facing, Grid, Point, Square
from bot.core.works import Works


class Scene:
    """Anything that can be drawn. `bot.render` lists the kinds."""

    __slots__ = ()


class Icon(StrEnum):
    SWORDS = "swords"
    AXES = "axes"
    SPEARS = "spears"
    BOW = "bow"
    HORSE = "horse"
    WOLF = "wolf"
    SKULL = "skull"
    MAGIC = "magic"
    MONSTER = "monster"
    SHIELD = "shield"
    DAGGER = "dagger"
    CLUB = "club"
    PITCHFORK = "pitchfork"
    CROSSBOW = "crossbow"
    SLING = "sling"
    GUN = "gun"
    CHARIOT = "chariot"
    ELEPHANT = "elephant"
    WINGS = "wings"
    DRAGON = "dragon"
    CLAWS = "claws"
    SPIDER = "spider"
    TREE = "tree"
    TRIDENT = "trident"
    HOLY = "holy"
    CATAPULT = "catapult"
    RAM = "ram"
    TOWER = "tower"

    @property
    def shoots(self) -> bool:
        return self in (Icon.BOW, Icon.CROSSBOW, Icon.SLING, Icon.GUN, Icon.CATAPULT)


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
    box: tuple[int, int, int, int]
    """The left, top, right and bottom squares."""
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


class Stage(StrEnum):
    AHEAD = "ahead"
    OPEN = "open"
    WON = "won"
    LOST = "lost"
    PASSED = "passed"
    """Declined, or left behind with no outcome."""


@dataclass(frozen=True, slots=True)
class Stop:
    """A Field Event on the track. One that is still ahead has no title."""

    title: str
    stage: Stage
    heroes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class TrackHero:
    name: str
    events: int
    luck: int | None = None
    post: str = ""


@dataclass(frozen=True, slots=True)
class TrackScene(Scene):
    """The progress of a battle without armies, toward its Final Confrontation."""

    title: str
    status: str
    stops: tuple[Stop, ...]
    final: Stage
    complications: int
    tide: int
    """Successes minus failures."""
    heroes: tuple[TrackHero, ...] = ()


@dataclass(frozen=True, slots=True)
class Chance:
    """A share of the playouts, and the ends of its 95% margin."""

    share: float
    low: float
    high: float

    @property
    def margin(self) -> str:
        return f"{self.low * 100:.0f}–{self.high:.0%}"

    def __str__(self) -> str:
        return f"{self.share:.0%} ({self.margin})"


@dataclass(frozen=True, slots=True)
class Spread:
    """A median, and the range that holds nine playouts in ten."""

    median: int = 0
    low: int = 0
    high: int = 0


@dataclass(frozen=True, slots=True)
class Prospect:
    """One way for a battle to end: a side's victory or, with no side, a draw."""

    name: str
    side: int | None
    chance: Chance
    lengths: tuple[int, ...]
    """The rounds of each playout that ended this way."""
    soldiers: int = 0
    losses: Spread = Spread()
    """The soldiers that the side loses, whoever wins."""


@dataclass(frozen=True, slots=True)
class ForecastScene(Scene):
    title: str
    playouts: int
    wanted: int
    sides: tuple[Prospect, ...]
    draw: Prospect
    length: Spread
    begun: bool = False
    """Whether rounds have been played, which the lengths leave out."""

    @property
    def prospects(self) -> tuple[Prospect, ...]:
        return *self.sides, self.draw


@dataclass(frozen=True, slots=True)
class Stat:
    label: str
    value: str


@dataclass(frozen=True, slots=True)
class Attack:
    name: str
    figures: str
    ranged: bool = False


@dataclass(frozen=True, slots=True)
class Summary:
    """The little that a system wants seen of a unit at a glance. Its sheet has the rest."""

    troops: str = ""
    stats: tuple[Stat, ...] = ()
    attacks: tuple[Attack, ...] = ()
    traits: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class CardScene(Scene):
    token: Token
    allegiance: str
    """Its side or, for a troop that is in no battle, the rules that the figures are for."""
    summary: Summary
    banner: Banner | None = None
