"""The units that are picked in the Orders panel: what they can be told, and with what odds."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice, tee
from statistics import fmean

from bot.core.forces import Unit
from bot.core.grid import Square
from bot.core.orders import Aim, Order, Verb
from bot.core.rest import at_rest
from bot.rules.battle.view import ALL, BattleView, handle

ASKED = 25
"""Of "all", the most that are asked about each target. They are the first that know the order."""
PAIRINGS = 25
"""The most odds in a menu. If a group would need more, each target gets those nearest to it."""


class _Crowd:
    def __init__(self, view: BattleView, units: Sequence[Unit]) -> None:
        self._units, self._spots = units, [unit.spot for unit in units]
        self._span = view.armies.span

    def nearest_first(self, place: Square) -> list[Unit]:
        spans = list(map(partial(self._span, place), self._spots))
        return [self._units[n] for n in sorted(range(len(spans)), key=spans.__getitem__)]


@dataclass(frozen=True)
class Selection:
    """Named units must all be able to obey, but of "all", any will do."""

    view: BattleView
    handles: Sequence[str]
    _unable: dict[tuple[str, str], bool] = field(default_factory=dict, init=False)

    @cached_property
    def units(self) -> list[Unit]:
        if ALL in self.handles:
            return self.view.everyone
        return [unit for unit in self.view.commanded if handle(unit) in self.handles]

    @cached_property
    def _by_distance(self) -> list[Unit]:
        xs, ys = zip(*(unit.spot for unit in self.units), strict=True)
        middle = Square(round(fmean(xs)), round(fmean(ys)))
        return _Crowd(self.view, self.view.units).nearest_first(middle)

    def _able(self, units: Iterable[Unit], do: str) -> Iterator[Unit]:
        for unit in units:
            if (key := (unit.name, do)) not in self._unable:
                self._unable[key] = self.view.unable(unit, do)
            if not self._unable[key]:
                yield unit

    @cached_property
    def _freest_first(self) -> list[Unit]:
        return list(self.units)

    def _anyone_can(self, order: Order) -> bool:
        """Ask first whoever could obey last, since a unit that is free can do most things."""
        units = self._freest_first
        for place, unit in enumerate(units):
            if not self.view.obstacle(unit, order):
                units.insert(0, units.pop(place))
                return True
        return False

    def orders(self, verb: Verb) -> Iterator[Order]:
        """Give the possible orders of a kind, with the nearest target first."""
        view = self.view
        offered = view.orders_of(verb, self.units[0].side, self._by_distance)
        if ALL not in self.handles:
            if not any(view.unable(unit, verb.name) for unit in self.units):
                yield from (o for o in offered if not any(view.obstacle(u, o) for u in self.units))
        elif verb.aim is Aim.NOTHING:
            yield from filter(self._anyone_can, offered)
        elif any(self._able(self.units, verb.name)):
            able: Iterator[Unit] = islice(self._able(self.units, verb.name), ASKED)
            for order in offered:
                able, asked = tee(able)
                if not all(view.obstacle(unit, order) for unit in asked):
                    yield order

    @at_rest()
    def verbs(self) -> list[Verb]:
        """List the kinds of order that are possible."""
        known = self.view.verbs(self.units) if self.units else []
        return [verb for verb in known if any(self.orders(verb))]

    def obeys(self, verb: Verb) -> bool:
        """Say whether they all have this order now."""
        return all(u.order and Order(do=verb.name) in u.order.parts for u in self.units)

    def odds(self, orders: Sequence[Order], among: int = 0) -> list[str]:
        """Sum up the odds of each possible order in a line, for a page of a menu.

        Given how many orders they are `among`, every page weighs as many units.
        """
        strongest = sorted(self.units, key=lambda unit: -unit.strength)
        crowd, most = _Crowd(self.view, strongest), max(1, PAIRINGS // (among or len(orders)))
        return [self._in_brief(order, crowd, most) for order in orders]

    def _in_brief(self, order: Order, crowd: _Crowd, most: int) -> str:
        view = self.view
        target = view.armies.target_of(order)
        near = iter(crowd.nearest_first(target.spot if target else order.square or Square(0, 0)))
        if ALL in self.handles:
            near = (unit for unit in self._able(near, order.do) if not view.obstacle(unit, order))
        weighed = list(islice(near, most))
        if view.siegecraft and (line := view.siegecraft.in_brief(view.armies, weighed[0], order)):
            return self._credited(line, weighed[0])
        if target is None or target.side == weighed[0].side:
            return ""
        every = ((u, view.ruleset.odds(view.armies, u, target, order.do)) for u in weighed)
        match [(unit, odds) for unit, odds in every if odds]:
            case []:
                return ""
            case [(unit, one)]:
                line = f"{one.hit:.0%} to hit · {one.damage:.1f} damage · {one.rout:.0%} to rout"
                return self._credited(line, unit)
            case several:
                hit = fmean(odds.hit for _, odds in several)
                damage = sum(odds.damage for _, odds in several)
                who = f"{len(several)}{f' of {len(self.units)}' * any(near)} units"
                return f"{hit:.0%} to hit · {damage:.1f} damage from {who}"

    def _credited(self, line: str, unit: Unit) -> str:
        return f"{line} · for {unit}" if len(self.units) > 1 else line
