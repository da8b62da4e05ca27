"""An army on the field, and the state of a kingdom battle."""

from enum import StrEnum
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field

from bot.core.battlefield import SHORTEST_SIDE, Battlefield
from bot.core.forces import Forces, Side, Status, Unit
from bot.core.model import Model
from bot.core.viewer import Viewer
from bot.rules.armies import Army, Commander, Outcome, Plight, Resource, Tactic
from bot.rules.armies.traits import Wound
from bot.rules.kingdom.conditions import Ground, Light, Weather, Wind, Work
from bot.rules.kingdom.ploys import LAST_STAND

Tally = Annotated[int, Field(ge=0, le=9999)]
MOST_VOLLEYS = 5
NO_FIELD = Battlefield.plain(SHORTEST_SIDE, SHORTEST_SIDE)
"""Stands in for the map that these battles do not have."""


class Strategy(StrEnum):
    DEFENSIVE = "defensive"
    CAUTIOUS = "cautious"
    STANDARD = "standard"
    AGGRESSIVE = "aggressive"
    RECKLESS = "reckless"

    @property
    def step(self) -> int:
        """Its place on the track. Each step is +2 OM, -2 DV and +3 damage."""
        return _STEPS[self]


_STEPS = {strategy: step for step, strategy in enumerate(Strategy, -2)}
OM_PER_STEP, DAMAGE_PER_STEP = 2, 3


class Phase(NamedTuple):
    melee: int = 0
    """Which Melee phase it is, or 0 for a Ranged phase."""

    @property
    def ranged(self) -> bool:
        return not self.melee

    def __str__(self) -> str:
        return f"Melee phase {self.melee}" if self.melee else "Ranged phase"


class Struck(Model):
    """An attack of the last phase, for the picture."""

    target: int
    damage: Annotated[int, Field(ge=0)]
    ranged: bool = False


class KingdomUnit(Unit):
    """Its strength is its hit points, so `army` has no wounds."""

    army: Army
    billeted: bool = False
    """It marched in from a realm, which makes its checks after a victory."""
    tactic: Tactic = Tactic.STANDARD
    strategy: Strategy = Strategy.STANDARD
    briefed: bool = False
    """It has had its Tactics phase, so a change takes a check."""
    engaged: bool = False
    """It has had its first Melee phase, so its strategy moves a step at a time."""
    grounds: Annotated[list[Ground], Field(max_length=len(Ground))] = []
    sways: dict[str, Annotated[int, Field(ge=-1, le=2)]] = {}
    """What holds for it, and for how many phases more."""
    spent: dict[str, Tally] = {}
    used: dict[Resource, Tally] = {}
    challenged: int | None = None
    lured: int | None = None
    ambushing: bool = False
    """It has sprung an ambush, and not yet attacked."""
    fumbled: bool = False
    afraid: Annotated[int, Field(ge=0, le=2)] = 0
    festering: Annotated[list[Wound], Field(max_length=2)] = []
    paralysis: Tally = 0
    drained: bool = False
    diseased: bool = False
    taunts_ignored: Tally = 0
    outcome: Outcome | None = None
    """How it left the field or, during a last stand, how it will."""
    plight: Plight = Plight.SAFE
    fallen: Commander | None = None
    """A commander who was killed while the army fought on."""
    instructed: bool = False
    """It has had the checks that follow a victory."""
    struck: Annotated[list[Struck], Field(max_length=2000)] = []

    @property
    def doomed(self) -> bool:
        return LAST_STAND in self.sways

    @property
    def arrayed(self) -> bool:
        """Say whether it stands in the line, where it can be attacked."""
        return self.present and not self.hidden

    def leave(self, outcome: Outcome) -> None:
        self.status = Status.DESTROYED if outcome.lost else Status.FLED
        self.outcome, self.order, self.sways, self.festering = outcome, None, {}, []
        if outcome.lost:
            self.strength = 0


class KingdomSide(Side):
    grounds: Annotated[list[Ground], Field(max_length=len(Ground))] = []
    works: dict[Work, Annotated[int, Field(ge=1, le=999)]] = {}
    """Its fortifications, each with the Defense that it has left."""


class KingdomForces(Forces[KingdomUnit, KingdomSide]):
    """A round is one Ranged or Melee phase."""

    rules: Literal["kingdom"] = "kingdom"
    field: Battlefield = NO_FIELD
    light: Light = Light.NORMAL
    weather: Weather = Weather.CLEAR
    wind: Wind = Wind.CALM
    volleys: Annotated[int, Field(ge=0, le=MOST_VOLLEYS)] = 1
    """The Ranged phases that are still to come."""
    melees: Annotated[int, Field(ge=0)] = 0
    """The Melee phases that are over."""

    def seen_by(self, viewer: Viewer) -> Self:
        view = super().seen_by(viewer)
        if self.vague and not viewer.gm:
            view.units = [_without_damage(unit) if unit.struck else unit for unit in view.units]
        return view


def _without_damage(unit: KingdomUnit) -> KingdomUnit:
    """Keep only whether each blow landed, since its damage would tell the target's strength."""
    struck = [Struck(**dict(each) | {"damage": min(1, each.damage)}) for each in unit.struck]
    return unit.model_copy(update={"struck": struck})
