"""Starvation and disease."""

import pytest

from bot.core.checks import total
from bot.library.troops import troops
from bot.rules.hosts import hardship
from bot.rules.hosts.calendar import Season
from bot.rules.hosts.hardship import Quarters, Toll
from bot.rules.hosts.host import Host
from tests.loaded import Loaded

TROOPS = {troop.name: troop for troop in troops()}


def host_of(troop="Archers", **figures):
    host = Host(name="Host", **figures)
    return host, host.enlist(TROOPS[troop], 100)


def test_starvation_starts_on_the_fourth_day_and_its_dc_rises():
    (host, archers), toll = host_of("Citizen Archers"), Toll()  # Constitution 10.
    for _ in range(3):
        hardship.eat(host, False, Loaded(), toll)
    hardship.eat(host, False, Loaded(10), toll)
    assert archers.count == 100
    hardship.eat(host, False, Loaded(10, 4, 6), toll)  # The general's +5 makes DC 11.
    assert (archers.count, archers.despair, toll.deserted) == (96, 0, 4)
    hardship.eat(host, False, Loaded(11, 6, 6), toll)
    assert (archers.count, archers.despair) == (90, 1)
    hardship.eat(host, True, Loaded(), toll)
    assert (archers.hungry, archers.despair) == (0, 0)


def test_the_dead_neither_starve_nor_sicken():
    (host, skeletons), toll = host_of("Skeletons"), Toll()
    for _ in range(30):
        hardship.eat(host, False, Loaded(), toll)
        hardship.stay(host, Quarters(), Loaded(), toll)
    assert skeletons.count == 100 and not skeletons.sick


@pytest.mark.parametrize(
    ("days", "figures", "quarters", "chance"),
    [
        (7, {}, {"in_city": True}, 0),
        (14, {}, {}, 3),
        (28, {"followers": 3_900}, {}, 36),
        (14, {"followers": 3_900}, {"season": Season.WINTER}, 20),
        (70, {"followers": 3_900}, {}, 50),
        (70, {"followers": 3_900}, {"in_city": True, "carcasses": True, "short_rations": True}, 85),
        (70, {"followers": 3_900, "latrines": True, "healers": True}, {"dry": True}, 20),
    ],
)
def test_the_chance_of_disease(days, figures, quarters, chance):
    host, _ = host_of(still=days, **figures)
    assert total(hardship.risk(host, Quarters(**quarters))) == chance


def test_a_sick_unit_loses_1d6_percent_a_week_until_it_makes_a_dc_15_save():
    (host, archers), toll = host_of(still=13), Toll()
    hardship.stay(host, Quarters(), Loaded(3), toll)
    hardship.ail(host, Loaded(6, 10), toll)
    assert (archers.count, archers.sick) == (94, True)
    hardship.ail(host, Loaded(1, 11), toll)
    hardship.ail(host, Loaded(), toll)
    assert (archers.count, archers.sick, toll.died) == (93, False, 7)
