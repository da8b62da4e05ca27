"""Who comes when a people is called to arms."""

from typing import NamedTuple

from bot.rules.hosts.host import Service


class Quota(NamedTuple):
    one_in: int
    shares: dict[str, int]
    """The percentage of each bundled troop."""


_CITIZENS = {
    "Citizen Infantry": 50,
    "Citizen Archers": 15,
    "Citizen Slingers": 15,
    "Citizen Spearmen": 10,
    "Citizen Cavalry": 10,
}
_VASSALS = {"Archers": 50, "Yeoman Spearmen": 20, "Men-at-Arms": 10, "Hobilars": 10, "Knights": 10}
LEVIES = {
    Service.CITIZEN: Quota(10, _CITIZENS),
    Service.TRIBAL: Quota(5, _CITIZENS),
    Service.FEUDAL: Quota(10, _VASSALS),
}


def most(service: Service, population: int) -> int:
    return population // LEVIES[service].one_in


def make_up(service: Service, count: int) -> dict[str, int]:
    """Share a levy among its troops. Those left over join the commonest, which is listed first."""
    shares = {troop: count * share // 100 for troop, share in LEVIES[service].shares.items()}
    shares[next(iter(shares))] += count - sum(shares.values())
    return {troop: number for troop, number in shares.items() if number}
