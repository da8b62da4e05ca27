"""A realm's figures, and its armies with their terms of service."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import ceil
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, Field, model_validator

from bot.core import names
from bot.core.checks import Modifier, total
from bot.core.model import Model, Name, refusing
from bot.core.soldier import Mount
from bot.core.viewer import Viewer
from bot.core.wording import plural
from bot.rules.armies import Army, ArmySize, Commander, Resource
from bot.rules.domain import Domain, Exact
from bot.rules.realm.buildings import BERTHS, GARRISONS, Site

WEEK, WEEKS_IN_A_MONTH = 7, 4
MONTH = WEEK * WEEKS_IN_A_MONTH
CANNOT = "That cannot be done"
ARMY_LIMIT = LIST_LIMIT = 100
BP = "BP"
FIELD, ON_THE_MARCH, ABOARD = POSTS = ("field", "march", "ships")
"""Where an army can be, besides in quarters."""
ARREARS = -2


def span(days: int) -> str:
    return plural(days, "day") if days % WEEK else plural(days // WEEK, "week")


def _not_negative(value: Fraction) -> Fraction:
    if value.numerator < 0:
        raise ValueError("it cannot be below 0")
    return value


Stock = Annotated[Exact, AfterValidator(_not_negative)]
Attribute = Annotated[int, Field(ge=-999, le=999)]
Count = Annotated[int, Field(ge=0, le=999_999)]
Label = Annotated[str, Field(max_length=100)]


class Regiment(Model):
    """An army in the realm's service."""

    key: Annotated[str, Field(pattern="^[0-9a-f]{1,8}$")]
    army: Army
    manpower: Stock = Fraction(0)
    """What disbanding it gives back."""
    mercenary: bool = False
    pay_rate: Stock = Fraction(1)
    days_to_ready: Count = 0
    """Until it is trained or, if it is a mercenary army, until it arrives."""
    recruits: bool = False
    """It is in basic training, and has yet to be given its resources."""
    trains_at: Label | None = None
    station: Label = FIELD
    """One of the POSTS, or the name of its quarters."""
    leader_absent: bool = False
    double_pay: bool = False
    foraging: bool = False
    cut_off: bool = False
    """With no source of recruits, it heals only to half its hit points."""
    neglect: Annotated[int, Field(ge=0, le=20)] = 0
    """The Morale that its leader's absence has cost."""
    due: Exact = Fraction(0)
    """What it has run up since its last pay day."""
    arrears: Stock = Fraction(0)
    shaken: bool = False
    """It was routed, and cannot start a battle."""
    diseased: bool = False
    sickness: Annotated[int, Field(ge=0, le=20)] = 0
    days_rested: Count = 0
    marched: Army | None = None
    """As it set out, while it is away."""
    wear: int = 0
    """Its wounds. Below 0, it has healed some from a result that has been taken back."""
    tactics_earned: Attribute = 0
    boons_earned: Attribute = 0
    """These two are yet to be chosen. Below 0, the victory that earned one has been taken back."""

    @property
    def name(self) -> str:
        return self.army.name

    @property
    def quartered(self) -> bool:
        return self.station not in POSTS

    @property
    def pay_period(self) -> int:
        """In days."""
        return MONTH if self.quartered else WEEK

    @property
    def awaited(self) -> bool:
        return self.mercenary and self.recruits

    @property
    def consumption(self) -> Fraction:
        """BP a week, or a month in quarters. A Fine army is one creature, and takes none."""
        if self.awaited or self.army.size is ArmySize.FINE:
            return Fraction(0)
        if self.recruits:
            return self.army.base_consumption
        return self.army.consumption * self.pay_rate / (1 + self.foraging)


class Attempt(Model):
    """A failed levy, which ties its buildings up for the month and makes the next one easier."""

    army: Army
    site: Label | None
    month: Count


class Captive(Model):
    commander: Commander
    ransom: Stock

    @property
    def name(self) -> str:
        return self.commander.name


class Spare(Model):
    """A resource in store, which will fit an army of its size or smaller."""

    resource: Resource
    size: ArmySize
    number: Annotated[int, Field(ge=1, le=999)] = 1
    mount: Mount | None = None
    worth: Stock

    @property
    def name(self) -> str:
        what = f"{self.mount.name} mounts" if self.mount else self.resource
        return what if self.resource is Resource.SIEGE_ENGINES else f"{what} ({self.size})"


class Realm(Domain["Realm"]):
    kind: ClassVar[str] = "realm"
    fixed = Domain.fixed | {
        "building",
        "place",
        "station",
        "trains_at",
        "attempts",
        "marched",
        "wear",
        "icon",
    }
    fleeting = frozenset({"wounds", "morale"})

    treasury: Stock = Fraction(0)
    income: Exact = Fraction(0)
    """BP a month, after everything but its armies."""
    population: Annotated[int, Field(ge=0, le=10**9)] = 0
    loyalty: Attribute = 0
    economy: Attribute = 0
    stability: Attribute = 0
    control_dc: Attribute = 20
    manpower_used: Stock = Fraction(0)
    manpower_a_year: Stock | None = None
    """How much it recovers, if not a tenth of the most."""
    building_actions: Count | None = None
    """How many it has each month, if the GM wants them counted out."""
    actions_used: Count = 0
    day: Annotated[int, Field(ge=0, le=10**6)] = 0
    ships: Count = 0
    ships_arrears: Stock = Fraction(0)
    armies: Annotated[list[Regiment], Field(max_length=ARMY_LIMIT)] = []
    sites: Annotated[list[Site], Field(max_length=LIST_LIMIT)] = []
    officers: list[Commander] = []
    """Those who have no command."""
    captives: list[Captive] = []
    ransomed: list[Name] = []
    """An officer's name for each time that they were bought back."""
    stores: list[Spare] = []
    attempts: list[Attempt] = []

    @model_validator(mode="after")
    def _tells_things_apart(self) -> Self:
        called = {
            "armies": [each.name for each in self.armies],
            "armies' keys": [each.key for each in self.armies],
            "buildings": [each.name for each in self.sites],
            "officers": [each.name for each in self.corps],
        }
        for what, every in called.items():
            if len(set(map(names.fold, every))) < len(every):
                raise ValueError(f"two {what} would have the same name")
        return self

    @model_validator(mode="after")
    def _knows_who_is_home(self) -> Self:
        for regiment in self.armies:
            if regiment.key not in self.away:
                regiment.marched, regiment.wear = None, regiment.army.wounds
        return self

    def reread(self, frame: bytes, pieces: Iterable[Any]) -> Self:
        """Refuse a deed that has passed a limit, or given two things one name."""
        with refusing(CANNOT):
            return super().reread(frame, pieces)

    def view(self, viewer: Viewer) -> Self:
        return self

    def roll(self) -> Mapping[str, str]:
        return {each.key: each.name for each in self.armies}

    @property
    def month(self) -> int:
        return self.day // MONTH + 1

    @property
    def date(self) -> str:
        weeks, days = divmod(self.day % MONTH, WEEK)
        return f"Month {self.month}, week {weeks + 1}" + f", day {days + 1}" * bool(days)

    @property
    def most_manpower(self) -> int:
        return self.population // 1000

    @property
    def manpower(self) -> Fraction:
        return max(Fraction(0), self.most_manpower - self.manpower_used)

    @property
    def corps(self) -> list[Commander]:
        """List all of its own officers: free, in command or captive."""
        serving = (each.army.commander for each in self.armies if not each.mercenary)
        return [*self.officers, *filter(None, serving), *(c.commander for c in self.captives)]

    @property
    def ships_at_sea(self) -> int:
        return ceil(sum(each.army.size.modifier for each in self.armies if each.station == ABOARD))

    @property
    def ships_berthed(self) -> int:
        berths = sum(BERTHS.get(site.building, 0) * site.count for site in self.sites)
        return max(0, min(berths, self.ships - self.ships_at_sea))

    def has(self, *buildings: str) -> bool:
        return any(site.building in buildings for site in self.sites)

    def idle(self, site: Site) -> int:
        """Count the buildings there that are neither training an army nor recruiting one."""
        busy = [each.army for each in self.armies if each.trains_at == site.name]
        busy += [a.army for a in self.attempts if (a.site, a.month) == (site.name, self.month)]
        return site.count - sum(GARRISONS.get(army.size, 1) for army in busy)

    def vacant(self, site: Site) -> int:
        return site.count - sum(each.station == site.name for each in self.armies)

    def regiment(self, typed: str) -> Regiment:
        """Find an army by its name, or by its key after a #."""
        keyed = (each for each in self.armies if typed == f"#{each.key}")
        return next(keyed, None) or names.find(typed, self.armies, "army", lambda each: each.name)

    def at_home(self, typed: str) -> Regiment:
        regiment = self.regiment(typed)
        self.require_home(regiment.key)
        return regiment

    def grievances(self, regiment: Regiment) -> list[Modifier]:
        """List what holds an army's Morale down for as long as it lasts."""
        leader = regiment.army.commander
        disgraced = bool(leader and self.ransomed.count(leader.name) > 1)
        every = (
            Modifier(-regiment.neglect, "leader absent"),
            Modifier(ARREARS * bool(regiment.arrears), "unpaid"),
            Modifier(-disgraced, "ransomed leader"),
        )
        return [each for each in every if each.value]

    def morale(self, regiment: Regiment) -> int:
        return regiment.army.morale + total(self.grievances(regiment))

    def book(self, bp: Fraction, what: str) -> None:
        """Add to the treasury, or take from it."""
        self.treasury += bp
        self.ledger.post(self.date, BP, bp, what)

    def levy(self, manpower: Fraction, what: str) -> None:
        """Use manpower or, below 0, get it back."""
        manpower = max(manpower, -self.manpower_used)
        self.manpower_used += manpower
        self.ledger.post(self.date, "manpower", -manpower, what)
