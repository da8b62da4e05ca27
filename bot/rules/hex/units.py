"""Combat units, and the state of a hex battle."""

from collections.abc import Callable
from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field

from bot.core import hexes
from bot.core.forces import Forces, Side, Status, Unit
from bot.core.grid import Square
from bot.core.model import Frozen, Model, Name
from bot.core.scene import Icon
from bot.core.viewer import Viewer
from bot.rules.hex.qualities import RATED, Quality

LADDER = (1, 2, 3, 4, 6, 8, 10, 12, 20)
"""The sides of each damage die, from the weakest."""
HALF = 0.5
LIVING, UNDEAD, CONSTRUCT = "living", "undead", "construct"
CRITICALS_PER_WISH = 5


def die_name(sides: int) -> str:
    return f"1d{sides}" if sides > 1 else "1"


def _on_the_ladder(sides: int) -> int:
    if sides not in LADDER:
        raise ValueError(f"give one of {', '.join(map(die_name, LADDER))}")
    return sides


def _whole_or_half(move: float) -> float:
    if move != HALF and move % 1:
        raise ValueError("give a whole number or 1/2")
    return move


def _within_limits(qualities: dict[Quality, int]) -> dict[Quality, int]:
    for quality, rating in qualities.items():
        if not 1 <= rating <= RATED.get(quality, 1):
            raise ValueError(f"{quality} runs from 0 to {RATED.get(quality, 1)}")
    return qualities


Count = Annotated[int, Field(ge=0, le=100_000_000)]
Turns = Annotated[int, Field(ge=0, le=99)]
Shift = Annotated[int, Field(ge=-9, le=9)]
Group = Annotated[Name, AfterValidator(str.lower)]


class Alignment(StrEnum):
    STRUCTURED = "structured"
    NEUTRAL = "neutral"
    RANDOM = "random"


class Gait(StrEnum):
    """What a unit's move amounted to, which matters on the turn after."""

    MOVE = "move"
    FORCED = "forced march"
    RETREAT = "retreat"
    PURSUIT = "pursuit"


class Condition(Frozen):
    """A timed effect. As in the book, a minus is for the worse."""

    name: Name
    turns: Turns = 1
    batch: Shift = 0
    ac: Shift = 0
    move: Shift = 0
    only: Gait | None = None
    """The one kind of move that it changes."""
    bars: tuple[Literal["move", "attack", "parry", "use qualities"], ...] = ()
    mires: bool = False


class Profile(Model):
    """The figures that a kind of troop gives to a unit."""

    icon: Icon = Icon.SWORDS
    batch: Annotated[int, Field(ge=-20, le=30)]
    ac: Annotated[int, Field(ge=-20, le=20)]
    damage: Annotated[int, AfterValidator(_on_the_ladder)] = 1
    move: Annotated[float, Field(ge=HALF, le=20), AfterValidator(_whole_or_half)]
    panic: Annotated[int, Field(ge=1, le=20)]
    group: Group = LIVING
    """Any group but the undead and constructs, such as demons, counts as living."""
    fighters: bool = True
    mindless: bool = False
    qualities: Annotated[dict[Quality, int], AfterValidator(_within_limits)] = {}
    harms: Group = UNDEAD
    """The group that its Harm works against."""


class HexUnit(Profile, Unit):
    """Its strength is its die pool. While it is panicked, its status is routing."""

    troop: Name
    count: Annotated[int, Field(ge=1, le=100_000_000)]
    members: Annotated[str, Field(max_length=500)] = ""
    """The list that its figures were taken from, as it was typed."""
    at: Square = Square(0, 0)

    leader: Name | None = None
    """Unless it is Leaderless, a unit has a leader even without a name."""
    leader_hd: Annotated[int, Field(ge=1, le=100)] = 3
    leader_dice: Count = 0
    """How much of the starting pool is its leader's own. An ordinary leader adds nothing."""
    alignment: Alignment = Alignment.NEUTRAL
    leader_dead: bool = False
    leader_down: Turns = 0

    panicked: Turns = 0
    conditions: Annotated[list[Condition], Field(max_length=100)] = []
    coming: Annotated[list[Condition], Field(max_length=100)] = []
    """The conditions that start with its next turn."""
    lowest_share: Annotated[int, Field(ge=0, le=100)] = 100
    """The least that blows have left it, so that no fall is news twice."""
    blunted: Count = 0
    parried: bool = False
    gaits: list[Gait] = []
    last_deed: Annotated[str, Field(max_length=60)] = ""
    cooldowns: dict[Quality, Turns] = {}
    criticals: Count = 0
    """The critical successes that it has not yet spent on a wish."""
    fated: bool = False
    """Whether a wish has made its next attack a critical success."""

    def has(self, quality: Quality) -> int:
        """Give the rating of a quality, or 0."""
        return self.qualities.get(quality, 0)

    def can(self, what: str) -> bool:
        return self.status is Status.FIGHTING and not any(what in c.bars for c in self.conditions)

    @property
    def spot(self) -> Square:
        return self.at

    @property
    def can_parry(self) -> bool:
        return self.can("parry") and not self.has(Quality.NO_PARRY)

    @property
    def nature(self) -> str:
        return self.group if self.group in (UNDEAD, CONSTRUCT) else LIVING

    @property
    def share(self) -> int:
        """The percentage of its pool that is left, rounded up."""
        return self.share_of(100)

    @property
    def reach(self) -> int:
        return 1 + self.has(Quality.RANGE)

    @property
    def led(self) -> bool:
        """Whether it has a living leader, on their feet or not."""
        return not (self.leader_dead or self.has(Quality.LEADERLESS))

    @property
    def headless(self) -> bool:
        """Whether it lacks a leader that it cannot do without."""
        return bool(self.has(Quality.LEADER_REQUIRED)) and not self.led

    @property
    def wishes(self) -> int:
        return self.criticals // CRITICALS_PER_WISH

    def undergo(self, condition: Condition) -> bool:
        """Take on a condition from the next turn, unless it is too Slow for that to matter."""
        if self.has(Quality.SLOW) and (condition.mires or condition.move > 0):
            return False
        self.coming = [*(each for each in self.coming if each.name != condition.name), condition]
        return True

    def calm(self) -> None:
        self.status, self.panicked = Status.FIGHTING, 0


class Trap(Model):
    at: Square
    damage: Annotated[int, Field(ge=1, le=999)]


class HexSide(Side):
    initiative: Annotated[int, Field(ge=0, le=4)] = 0
    """Its place in the order of play, from 1, once that has been rolled."""
    traps: list[Trap] = []


def _in_tens(piles: dict[str, int]) -> dict[str, int]:
    return {name: -(-size // 10) * 10 for name, size in piles.items()}


class HexForces(Forces[HexUnit, HexSide]):
    rules: Literal["hex"] = "hex"
    parries: bool = True
    joined: bool = False
    last_loss: Count = 0
    """The last round in which any unit was hurt."""
    corpses: dict[str, Count] = {}
    wreckage: dict[str, Count] = {}
    """Both are keyed by the name of the hex."""

    def remains(self, nature: str) -> dict[str, int]:
        """Give what the fallen of this nature have left. The undead leave nothing."""
        return {LIVING: self.corpses, CONSTRUCT: self.wreckage}.get(nature, {})

    @property
    def span(self) -> Callable[[Square, Square], float]:
        return hexes.distance

    @property
    def has_secrets(self) -> bool:
        return super().has_secrets or any(side.traps for side in self.sides)

    def _from_afar(self, unit: HexUnit) -> HexUnit:
        seen = super()._from_afar(unit)
        return seen.model_copy(update={"lowest_share": 100}) if self.vague else seen

    def seen_by(self, viewer: Viewer) -> Self:
        view = super().seen_by(viewer)
        view.sides = [
            side if viewer.commands(side.name) else side.model_copy(update={"traps": []})
            for side in view.sides
        ]
        if self.vague and not all(viewer.commands(side.name) for side in self.sides):
            # A count of the fallen would tell just what their unit has lost.
            view.corpses, view.wreckage = _in_tens(self.corpses), _in_tens(self.wreckage)
        return view
