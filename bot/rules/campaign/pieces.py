"""What a campaign is played with: nations, settlements, armies and the ways between."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from bot.core.model import Model, Name
from bot.rules.campaign import baggage
from bot.rules.campaign.pace import Going
from bot.rules.fortifications.settlements import SIZES, Settlement, Size, size_of
from bot.rules.hosts.host import Count, Days, Host

MOST_GOLD = 10**12
MOST_PEOPLE = 10_000_000
MOST_WORKS = 100
MOST_MILES = 5_000
CAMP_WORK = 100

Gold = Annotated[int, Field(ge=0, le=MOST_GOLD)]
Miles = Annotated[float, Field(ge=0, le=MOST_MILES)]


class Tax(StrEnum):
    LIGHT = "light"
    MODERATE = "moderate"
    SEVERE = "severe"


class Nation(Model):
    name: Name
    ruler: int | None = None
    """The player. Without one, the GM rules it."""
    tribal: bool = False
    treasury: Gold = 0
    prisoners: dict[str, Count] = {}
    """The soldiers that it holds, by the nation or side that they fought for."""


class Town(Model):
    """A settlement, or a feudal province."""

    name: Name
    nation: Name
    population: Annotated[int, Field(ge=0, le=MOST_PEOPLE)]
    tax: Tax | None = None
    """Only a province has one."""
    normal: Count = 0
    """The population that a province grows back to."""
    works: Annotated[int, Field(ge=0, le=MOST_WORKS)] = 0
    """How many lots of public works to buy each month."""
    upkeep: bool = True
    """Whether to pay its citizens' upkeep."""
    invested: Gold = 0
    """What went on public works last month."""
    debt: Gold = 0
    favour: Annotated[int, Field(ge=-20, le=20)] = 0
    """What the GM adds to its Loyalty."""
    native: Name
    """The nation that its people count themselves part of."""
    occupied: Days = 0
    """The months for which foreigners have ruled it."""
    irreconcilable: bool = False
    riot: Annotated[int, Field(ge=0, le=50)] = 0
    """The percentage of its people who are rioting this month."""
    pillaged: bool = False
    """Mercenaries have taken this month's income."""
    cut_off: Days = 0
    """The months of income still to be lost to a siege that ran ahead of the calendar."""
    building: Annotated[int, Field(ge=0, le=120)] = 0
    """The months until it is built."""
    port: bool = False
    dry: bool = False
    scorched: bool = False
    famine: bool = False
    """Its fields were stripped or burnt, and it will go hungry in the winter."""

    @property
    def size(self) -> Size:
        return size_of(self.population)

    @property
    def figures(self) -> Settlement:
        return SIZES[self.size]

    @property
    def rioters(self) -> int:
        return self.population * self.riot // 100


class March(Going):
    to: Name
    miles: Miles
    left: Miles


class Army(Host):
    nation: Name
    at: Name
    """Where it is, or where it set out from."""
    march: March | None = None
    wagons: Count = 0
    rations: Annotated[int, Field(ge=0, le=MOST_GOLD)] = 0
    foraging: bool = False
    supply_line: Name | None = None
    """The settlement that sends it food."""
    line_cut: bool = False
    camp: Annotated[int, Field(ge=0, le=CAMP_WORK)] = 0
    """The work done on a fortified camp."""
    dug_on: Days | None = None
    """The day on which it last worked on one."""
    lived: Days = 0
    """The day that it reached in a siege, which may be ahead of the calendar."""

    @property
    def train(self) -> baggage.Train:
        return baggage.train_of(self, self.followers, self.wagons)

    @property
    def on_the_road(self) -> bool:
        """Say whether it has left, as it has not on the day of its orders."""
        return self.march is not None and self.march.left < self.march.miles

    @property
    def fortified(self) -> bool:
        return self.camp == CAMP_WORK

    @property
    def riding(self) -> bool:
        """Say whether it is all mounted, with nothing to hold it back."""
        burdened = self.wagons or self.followers or self.engines
        return not burdened and all(self.soldier(each).mount for each in self.standing)


Thing = Nation | Town | Army


class Way(Model):
    """A way that has been marched, so that nobody need describe it again."""

    ends: tuple[Name, Name]
    miles: Miles
    road: bool = False
    hills: bool = False
