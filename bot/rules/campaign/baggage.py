"""Baggage trains: followers, wagons, mouths, and the length of the column."""

from dataclasses import dataclass
from math import ceil

from bot.core.soldier import Soldier
from bot.rules.hosts.host import Host, Service

PEOPLE_PER_WAGON = 8
HORSES_PER_WAGON = 4
WAGON_PRICE = 35
WAGON_LOAD = 240
"""In rations, each of which feeds one mouth for a day."""
RATIONS_PER_GP = 2
ABREAST, ROW_FEET, MILE = 5, 6, 5280
FOLLOWERS = {
    # For each hundred soldiers. The book gives the two ends, and the order.
    Service.TRIBAL: 20,
    Service.PROFESSIONAL: 40,
    Service.MERCENARY: 60,
    Service.CITIZEN: 80,
    Service.FEUDAL: 150,
}


@dataclass(frozen=True, slots=True)
class Train:
    people: int
    """Soldiers and followers, the drivers among them."""
    mounts: int
    wagons: int

    @classmethod
    def needed_by(cls, people: int, mounts: int) -> "Train":
        return cls(people, mounts, ceil(people / PEOPLE_PER_WAGON))

    @property
    def price(self) -> int:
        return self.wagons * WAGON_PRICE

    @property
    def horses(self) -> int:
        return self.wagons * HORSES_PER_WAGON

    @property
    def mouths(self) -> int:
        return self.people + self.mounts + self.horses

    @property
    def daily_cost(self) -> int:
        return price_of(self.mouths)

    @property
    def capacity(self) -> int:
        return self.wagons * WAGON_LOAD

    def days(self, rations: int) -> int:
        """Say how long so many rations last."""
        return rations // max(1, self.mouths)


def price_of(rations: int) -> int:
    return ceil(rations / RATIONS_PER_GP)


def column_feet(people: int) -> int:
    return ceil(people / ABREAST) * ROW_FEET


def mounts_of(soldier: Soldier) -> int:
    return 0 if not soldier.mount else 2 if soldier.mount.chariot else 1


def crews(host: Host) -> int:
    """Count the siege engineers. An engine that does not shoot is worked by ordinary soldiers."""
    return sum(engine.design.crew for engine in host.engines if engine.design.shot)


def followers_for(host: Host) -> int:
    return sum(each.count * FOLLOWERS[each.service] for each in host.living()) // 100


def train_of(host: Host, followers: int, wagons: int | None = None) -> Train:
    """Count all who eat. Without `wagons`, it has as many as it needs."""
    living = host.living()
    people = sum(company.count for company in living) + followers + crews(host)
    mounts = sum(company.count * mounts_of(host.soldier(company)) for company in living)
    return Train.needed_by(people, mounts) if wagons is None else Train(people, mounts, wagons)
