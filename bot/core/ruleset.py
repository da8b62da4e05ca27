"""What a unit system supplies so that everything else can be written once."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, runtime_checkable

from bot.core.battlefield import Battlefield, Feature
from bot.core.dice import Dice
from bot.core.effects import Effect
from bot.core.forces import Forces, Status, Unit
from bot.core.grid import Facing, Grid, Point, Square
from bot.core.orders import Order, Verb
from bot.core.procedures import Procedure, Request
from bot.core.report import Report
from bot.core.scene import MapScene, Reach, Summary
from bot.core.soldier import Leader, Soldier

F = TypeVar("F", bound=Forces[Any, Any])
U = TypeVar("U", bound=Unit)
T = TypeVar("T")
P = ParamSpec("P")


@dataclass(frozen=True, slots=True)
class Recruit:
    """A unit about to take the field. What is left as None, the system chooses."""

    soldier: Soldier
    name: str
    side: str
    count: int | None = None
    at: Square | None = None
    facing: Facing | None = None
    leader: Leader | None = None


@dataclass(frozen=True, slots=True)
class Fate:
    """What a battle left of one unit."""

    name: str
    side: str
    status: Status
    marched: int
    standing: int


Aftermath = Sequence[Fate]


@dataclass(frozen=True, slots=True)
class Odds:
    """What one round of a unit's attacks would do, exactly."""

    hit: float
    """The chance that its first attack hits."""
    damage: float
    """The strength that the target can expect to lose."""
    rout: float
    """The chance that the target breaks or is wiped out, by these attacks alone."""
    basis: str
    """What is assumed, such as "lance, charging its front"."""
    sums: Callable[[], Iterable[str]] = field(default=tuple, compare=False)
    """Writes out the working, which a menu has no use for."""


@dataclass(frozen=True, slots=True)
class Intent:
    """What the captain means a unit to do in the next round, such as "charge Orcs (7)"."""

    text: str
    path: tuple[Point, ...] = ()
    """The centres that it would move through, from where it stands."""
    shoots_at: int | None = None

    @staticmethod
    def wording(deeds: Sequence[str], lurking: bool) -> str:
        return ", then ".join(deeds) or ("lie in wait" if lurking else "stand fast")


class Ruleset(Protocol[F, U]):
    """A unit system.

    Methods given `forces` change them in place. One that raises a Refusal may leave them half
    changed, because a step works on a copy. Methods given a `view`, which is what
    `Forces.seen_by` gives, only read.
    """

    @property
    def grid(self) -> Grid:
        """How its field is laid out."""

    @property
    def sight(self) -> float:
        """How far off a unit is seen in the fog of war, between the centres in a scene."""

    @property
    def procedures(self) -> Sequence[Procedure[F, U]]:
        """What can be done outside a round, such as scouting or tending the wounded."""

    @property
    def troops(self) -> Sequence[Soldier]:
        """The kinds of unit in its own book, which are offered beside the library's."""

    def verbs(self, unit: U) -> Sequence[Verb]:
        """List the kinds of order that a unit can be given, whether or not it can obey now."""

    def muster(self, sides: Sequence[str], field: Battlefield | None) -> F:
        """Lay out a field with no units: the one given, or the system's usual one."""

    def enlist(self, forces: F, recruits: Sequence[Recruit]) -> list[U]:
        """Add units, still hidden. One without a square goes in its side's line."""

    def recruit_of(self, unit: U) -> Recruit:
        """Give the recruit nearest to a unit. Its soldier is little more than a name."""

    def stand(self, unit: U, at: Square, facing: Facing | None) -> None:
        """Set a unit down without asking for room, as a reinforcement needs none."""

    def place(self, forces: F, unit: U, at: Square | None, facing: Facing | None) -> None:
        """Put a unit where the GM says."""

    def refit(self, forces: F, afresh: Container[str], report: Report) -> list[U]:
        """Suit everything on the field to new ground, and give the units that had to move.

        Those go to their side's line, as do the units that are named in `afresh`.
        """

    def lead(self, forces: F, unit: U, leader: Leader | None, general: bool) -> None:
        """Give a unit a leader, who may be its side's general, or take its leader away."""

    def regroup(self, request: Request[F, U]) -> F:
        """Draw up the survivors for their next battle, with whatever carries over to it."""

    def figures(self, unit: U) -> Mapping[str, str]:
        """List what the GM can edit, each with its present value as it would be typed."""

    def edit(self, forces: F, unit: U, figure: str, value: str) -> None:
        """Set one of the unit's `figures`."""

    def audit(self, forces: F) -> None:
        """Refuse imported forces that no play could have produced."""

    def unable(self, view: F, unit: U, do: str) -> str | None:
        """Give any `obstacle` that holds whatever the target, so that a menu need not try each."""

    def obstacle(self, view: F, unit: U, order: Order) -> str | None:
        """Say why an order is impossible, as a clause: "it has no missiles". None if it is not."""

    def odds(self, view: F, unit: U, target: U, do: str | None) -> Odds | None:
        """Give the odds under an order, or in the captain's way. None if it is no attack."""

    def plan(self, view: F, side: str) -> Mapping[str, Intent]:
        """Say, by their names, what a side's units would do next if every check passed."""

    def arrive(self, forces: F, unit: U) -> None:
        """Bring on a reinforcement: where it was placed or, if that is taken, wherever it fits."""

    def play_round(self, forces: F, dice: Dice, report: Report, /) -> None:
        """Resolve the round `forces.round`, or a part of it, leaving `forces.phase` set.

        Each side's captain sees only that side's view.
        """

    def beaten(self, forces: F, side: str) -> bool:
        """Say whether a side has lost."""

    def affect(self, forces: F, dice: Dice, report: Report, /, unit: U, effect: Effect) -> None:
        """Carry out an effect of the heroes' deeds."""

    def scene(self, view: F) -> MapScene:
        """Describe the map."""

    def sheet(self, view: F, unit: U) -> Mapping[str, str]:
        """Describe a unit, as labelled lines."""

    def summary(self, view: F, unit: U) -> Summary:
        """Pick the figures for a unit's card."""

    def aftermath(self, view: F) -> Aftermath:
        """Count who is left."""


def staged(
    play: Callable[[F, Dice, Report], T], rule: Callable[Concatenate[T, P], None]
) -> Callable[Concatenate[F, Dice, Report, P], None]:
    """Fit a rule that works on a system's own Play to `Ruleset.play_round` or `Ruleset.affect`."""

    def apply(forces: F, dice: Dice, report: Report, /, *args: P.args, **kwargs: P.kwargs) -> None:
        rule(play(forces, dice, report), *args, **kwargs)

    return apply


def swept(forces: Forces[Any, Any], side: str) -> bool:
    """Say whether a side has nothing left on the field, which is one way to be `beaten`."""
    return not any(unit.present and unit.side == side for unit in forces.units)


@runtime_checkable
class QuickCombat(Protocol):
    """What a Ruleset adds if it can settle a whole battle without playing it."""

    def quick(
        self, request: Request[Any, Any], best_of: int, heroics: Mapping[str, int]
    ) -> str | None:
        """Apply the losses and give the winner, or None for a draw."""


@runtime_checkable
class PointBuy(Protocol):
    """What a Ruleset adds if its units have a `cost`."""

    def price(self, soldier: Soldier) -> int:
        """Give the cost of a unit of the usual size."""


@runtime_checkable
class Reaching(Protocol):
    """What a Ruleset adds if its units move on a map."""

    def reach(self, view: Any, unit: Any) -> Reach:
        """Say where a unit could go and strike in the next round, if every check passed."""


@runtime_checkable
class Siegecraft(Protocol):
    """What a Ruleset adds if some orders point at things on the field, such as a gate."""

    def offers(self, view: Any, verbs: Iterable[Verb]) -> list[Verb]:
        """Leave out the kinds of order that this battle has nothing for."""

    def sites(self, view: Any, do: str) -> Sequence[Feature] | None:
        """List the places for an order's menu, or None if they are the field's named places."""

    def wording(self, view: Any, order: Order) -> str | None:
        """Describe such an order: "batter the gate at M14"."""

    def in_brief(self, view: Any, unit: Any, order: Order) -> str:
        """Sum up such an order's odds in a line. It is empty for any other order."""
