"""The whole state of a siege, and what each side knows of it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import ClassVar, Self

from pydantic import model_validator

from bot.core import names
from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.model import Model, Name
from bot.core.report import Report
from bot.core.viewer import Viewer
from bot.rules import domain
from bot.rules.battle.view import DRAW
from bot.rules.domain.ledger import LINE_LIMIT
from bot.rules.domain.marching import Guest
from bot.rules.fortifications.settlements import SIZES, Settlement, Size
from bot.rules.fortifications.walls import FRONT_WIDTH, Front
from bot.rules.hosts.calendar import Date, Season, start_of
from bot.rules.hosts.host import Count, Days
from bot.rules.hosts.investment import Ending
from bot.rules.siege.army import Army

ROLES = ("besiegers", "garrison")


def is_town_wall(front: Front) -> bool:
    return len(front.sections) == FRONT_WIDTH and front.gate is not None


class Stage(StrEnum):
    BESIEGED = "besieged"
    FALLEN = "fallen"
    """The victor has yet to say what becomes of the town."""
    SPARED = "spared"
    SACKED = "sacked"
    PUT_TO_THE_SWORD = "put to the sword"
    LIFTED = "lifted"

    @property
    def over(self) -> bool:
        return self not in (Stage.BESIEGED, Stage.FALLEN)

    @property
    def taken(self) -> bool:
        return self not in (Stage.BESIEGED, Stage.LIFTED)


class Town(Model):
    name: Name
    size: Size
    """As it was when the siege began. Hunger takes nothing from its walls or its riches."""
    population: Count
    port: bool = False
    food: Days
    """The days that it can still hold out once it is cut off."""
    lean_days: Days = 0
    """The days that it has been cut off, in all."""

    @property
    def figures(self) -> Settlement:
        return SIZES[self.size]


_NOT_FIGURES = frozenset(
    {"plan", "tunnels"}  # An edit is announced, and these hold secrets.
    | {"front", "engines"}  # These have commands of their own.
    | {"name", "side", "stage", "troops", "troop", "hit_dice", "general", "mustered", "plunder"}
    | {"service", "home", "training", "unpaid", "hungry", "despair", "fatigued", "still"}
    | {"lean_days", "unfed", "prisoners", "decimation", "spirit"}
)


class Siege(domain.Domain["Siege"], domain.Theatre):
    """It is both a place that a campaign's armies march to, and the home of those in an assault."""

    kind: ClassVar[str] = "siege"
    fixed = domain.Domain.fixed | _NOT_FIGURES
    # An assault gives back the whole wall and the town's fate, which would wipe out later days.
    unwinds: ClassVar[bool] = False

    stage: Stage = Stage.BESIEGED
    day: Days = 0
    """The days played. A siege stands at dusk, before that night's repairs."""
    first_season: Season = Season.SPRING
    dry: bool = False
    rations: Days | None = None
    """The days that the besiegers can eat for, or None if there is no end to them."""
    unfed: Days = 0
    """The days on which they have had nothing, for which their campaign does not pay."""
    darkvision: bool | None = None
    """The GM's word on whether the engines' crews see in the dark. None goes by the troops."""
    town: Town
    front: Front | None = None
    besiegers: Army
    garrison: Army
    plunder: Count = 0

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if len({DRAW, *map(names.fold, self.sides())}) < 3:
            raise ValueError("each side needs a name of its own, and none can be called “draw”")
        if self.front and not is_town_wall(self.front):
            raise ValueError(f"a besieged wall has {FRONT_WIDTH} sections and a gate")
        return self

    @property
    def armies(self) -> tuple[Army, Army]:
        return self.besiegers, self.garrison

    @property
    def season(self) -> Season:
        return Date(start_of(self.first_season) + self.day).season

    @property
    def date(self) -> str:
        return f"Day {self.day}" if self.day else "The first morning"

    @property
    def status(self) -> str:
        state = self.season if self.stage is Stage.BESIEGED else self.stage
        return f"{self.date} · {'under assault' if self.away else state}"

    def army(self, typed: str) -> Army:
        """Find a side by its name, or as the besiegers or the garrison."""
        roles = dict(zip(ROLES, self.armies, strict=True))
        if names.fold(typed) in roles and not names.search(typed, self.sides()):
            return roles[names.fold(typed)]
        return names.find(typed, self.armies, "side", lambda army: army.side)

    def require(self, stage: Stage) -> None:
        if self.away:
            raise Refusal(
                f"{self.town.name} is under assault. Fight that battle out, and end it with "
                "/battle end."
            )
        if self.stage is stage:
            return
        why = {
            Stage.BESIEGED: "has not fallen. Starve it, or use /siege storm",
            Stage.FALLEN: "has fallen. All that is left is /siege sack",
        }
        ended = "is no longer under siege. Press End on /siege show, or go back with /siege undo"
        raise Refusal(f"{self.town.name} {why.get(self.stage, ended)}.")

    def headcount(self) -> dict[str, int]:
        soldiers = {f"soldiers of {army.side}": army.host.soldiers for army in self.armies}
        return soldiers | {"townsfolk": self.town.population}

    @contextmanager
    def counting(self, cause: str) -> Iterator[None]:
        """Enter in the ledger whoever is lost or gained within."""
        before = self.headcount()
        yield
        for unit, count in self.headcount().items():
            self.ledger.post(self.date, unit, count - before[unit], cause)
        del self.ledger.lines[:-LINE_LIMIT]

    def ending(self) -> Ending:
        hosts = self.besiegers.host, self.garrison.host
        people, taken = self.town.population, self.stage.taken
        return Ending(*hosts, people, taken, self.plunder, self.day, self.unfed)

    def release(self, guests: Sequence[Guest], dice: Dice, report: Report) -> list[domain.Returned]:
        victor = self.besiegers if self.stage.taken else self.garrison
        return [
            domain.Returned(each.key, each.side, self.ending(), each.side == victor.side)
            for each in guests
        ]

    def roll(self) -> Mapping[str, str]:
        return dict(zip(ROLES, self.sides(), strict=True))

    def view(self, viewer: Viewer) -> "Siege":
        armies = zip(ROLES, self.armies, strict=True)
        hidden = {k: army.from_afar() for k, army in armies if not viewer.commands(army.side)}
        return self.model_copy(update=hidden)

    def sides(self) -> Sequence[str]:
        return [army.side for army in self.armies]

    def has_secrets(self) -> bool:
        # An answer that went by the tunnels would itself betray them.
        return not self.stage.over

    def is_decided(self) -> bool:
        return self.stage.over

    def keep_orders(self, then: Self, now: Self) -> None:
        for army, was, is_now in zip(self.armies, then.armies, now.armies, strict=True):
            army.plan.keep(was.plan, is_now.plan)
