"""Armies for a siege that starts ready to play, in proportion to the town."""

from itertools import cycle, islice
from math import ceil

from bot.core import names
from bot.core.errors import Refusal
from bot.library.troops import troops
from bot.rules.fortifications.engines import Engine, EngineKind
from bot.rules.fortifications.settlements import SIZES, Size, size_of
from bot.rules.hosts.host import Host
from bot.rules.siege.blockade import besiegers_needed

_TYPICAL = dict(zip(Size, (60, 250, 700, 1_500, 3_500, 6_000, 15_000, 26_000), strict=True))
_BESIEGING = ("Light Infantry", "Archers", "Men-at-Arms", "Dwarf Miners", "Crossbowmen", "Pikemen")
_DEFENDING = ("Town Watch", "Crossbowmen", "Town Militia", "Archers")
_TRAIN = (
    EngineKind.TREBUCHET,
    EngineKind.TREBUCHET,
    EngineKind.RAM,
    EngineKind.SHED,
    EngineKind.SMALL_TOWER,
)
_UNIT, _FEWEST_UNITS, _MOST_UNITS = 100, 2, 24
_PEOPLE_TO_A_UNIT = 600


def people(size: str | None, population: int | None) -> int:
    """Give a town's population from its size or its number. With neither it is a small city."""
    typed = names.find(size, Size, "size of settlement") if size else None
    if population and typed not in (None, size_of(population)):
        raise Refusal(f"{population:,} people make a {size_of(population)}. Give one or the other.")
    return population or _TYPICAL[typed or Size.SMALL_CITY]


def _host(name: str, kinds: tuple[str, ...], units: int) -> Host:
    host = Host(name=name, latrines=True, healers=True)
    for kind in islice(cycle(kinds), units):
        host.enlist(names.find(kind, troops(), "troop", lambda each: each.name), _UNIT)
    return host


def armies(besiegers: str, garrison: str, population: int) -> tuple[Host, Host]:
    """Raise besiegers who can close the ring with some to spare, and a smaller garrison."""
    units = min(_MOST_UNITS, max(_FEWEST_UNITS, ceil(population / _PEOPLE_TO_A_UNIT)))
    outside = _host(besiegers, _BESIEGING, units)
    inside = _host(garrison, _DEFENDING, ceil(units * 0.4))
    wanted = ceil(besiegers_needed(population) * 1.25 / _UNIT) * _UNIT
    outside.followers = max(outside.soldiers // 5, wanted - outside.soldiers)
    if SIZES[size_of(population)].wall:
        outside.engines = [Engine(kind=kind) for kind in _TRAIN]
        inside.engines = [Engine(kind=EngineKind.BALLISTA)]
    return outside, inside
