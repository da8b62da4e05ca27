"""Where the captain stands a unit: in line, behind a screen, or where it strikes best."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from statistics import median_high
from typing import NamedTuple

from bot.core import hexes
from bot.core.checks import total
from bot.core.forces import Temper
from bot.core.grid import Square
from bot.rules.hex import movement, ratings
from bot.rules.hex.board import Sight
from bot.rules.hex.movement import March
from bot.rules.hex.units import Gait, HexUnit


class Stance(NamedTuple):
    caution: float
    """What harm that it may suffer counts for, against harm that it deals."""
    keeps_line: bool
    waits: int
    """The rounds for which it lets the enemy come to it, unless blood is drawn sooner."""


STANCES = {
    Temper.AGGRESSIVE: Stance(caution=0.05, keeps_line=False, waits=0),
    Temper.STEADY: Stance(caution=0.3, keeps_line=True, waits=0),
    Temper.DEFENSIVE: Stance(caution=0.7, keeps_line=True, waits=6),
}
RESTLESS = 8
"""After this many rounds without a loss no unit waits for another, lest the battle be drawn."""
NEIGHBOURHOOD = 4
"""How far off a friend can be and still count as part of a unit's line."""
WATCHED = 8
"""The most enemies that a unit weighs."""
SHOULDER, STEP = 0.03, 0.01
"""What a friend in the next hex is worth, and what a step costs, in points of damage."""


def threat(unit: HexUnit, foe: HexUnit) -> float:
    """Estimate the damage of one attack, before any parry."""
    blow = (ratings.damage_die(unit) + 1) / 2 + total(ratings.damage_bonus(unit, foe))
    return ratings.attack(unit, foe, False).chance * max(1, blow)


class Prospect(NamedTuple):
    """What attacking an enemy is worth, in points of damage."""

    shot: float
    melee: float


class Tactics:
    def __init__(self, sight: Sight, unit: HexUnit) -> None:
        self.sight, self.unit, self.stance = sight, unit, STANCES[sight.temper]
        self._prospects: dict[str, Prospect] = {}

    def worth(self, foe: HexUnit, at: Square) -> float:
        """Value an attack from a hex."""
        gap = hexes.distance(at, foe.at)
        if gap > self.unit.reach:
            return 0
        if foe.name not in self._prospects:
            self._prospects[foe.name] = self._prospect(foe)
        return self._prospects[foe.name][gap == 1]

    def _prospect(self, foe: HexUnit) -> Prospect:
        """An enemy parries once a turn, so units gain by ganging up on one."""
        unit = self.unit
        prize = (self._danger(foe) / self._danger(unit)) ** 0.5
        shot = threat(unit, foe) * prize * (0.6 if foe.panicked else 1)
        if foe.parried or not (self.sight.parries and foe.can_parry):
            return Prospect(shot, shot)
        return Prospect(shot, shot * (1 - ratings.parry(foe, unit, False).chance))

    def _danger(self, unit: HexUnit) -> float:
        """Give the damage that a unit deals, for each point of pool that it has left."""
        return threat(unit, self.unit) / (self.sight.strength(unit) + 2)

    def engage(self, foes: Sequence[HexUnit] = (), beside: HexUnit | None = None) -> March | None:
        """Go to the best hex to attack from this turn, or give None if there is none."""
        unit = self.unit
        if not (foes := foes or self._foes) or not unit.can("attack"):
            return None
        ways = movement.within_a_move(self.sight, unit)
        gains = {
            at: gain
            for at in ways
            if not beside or hexes.distance(at, beside.at) == 1
            if (gain := max(self.worth(foe, at) for foe in foes))
        }
        if not gains:
            return None
        best = max(gains, key=lambda at: gains[at] + self._safety(at) - STEP * len(ways[at]))
        return March(ways[best])

    @cached_property
    def _foes(self) -> list[HexUnit]:
        unit = self.unit
        return self.sight.foes(unit.at, max(1, ratings.pace(unit)) + unit.reach + 2)[:WATCHED]

    @cached_property
    def _friends(self) -> list[HexUnit]:
        near = self.sight.near(self.unit.at, NEIGHBOURHOOD, friends=True)
        return [each for each in near if not (each.lurking or each.panicked)]

    @cached_property
    def _perils(self) -> list[tuple[HexUnit, float, int, int]]:
        """List each enemy, its threat, its range after a move and its gap to our other units."""
        return [
            (foe, threat(foe, self.unit), _striking_range(foe), _gap(foe.at, self._friends))
            for foe in self._foes
            if not foe.panicked
        ]

    def _safety(self, at: Square) -> float:
        """An enemy is likelier to strike whoever is nearest, which makes a friend a screen."""
        peril = 0.0
        for foe, harm, striking_range, screen in self._perils:
            gap = hexes.distance(at, foe.at)
            if gap <= striking_range:
                peril += harm * (1 if gap < screen else 0.6 if gap == screen else 0.25)
        shoulders = sum(friend.at in hexes.neighbours(at) for friend in self._friends)
        return SHOULDER * shoulders - self.stance.caution * peril

    @property
    def waits(self) -> bool:
        return self.sight.quiet == self.sight.round <= self.stance.waits

    def in_line(self, march: March, foe: HexUnit) -> March:
        """Cut an approach short where it would outrun the line or run onto the enemy's blades."""
        unit = self.unit
        if not self.stance.keeps_line or self.sight.quiet > RESTLESS:
            return march
        line = [each for each in self._friends if each.reach == 1 and not each.order]
        gaps = [hexes.distance(each.at, foe.at) - max(1, ratings.pace(each)) for each in line]
        nearest = median_high(gaps) - (unit.reach == 1) if gaps else 0
        path = movement.stretch(self.sight, unit, march)
        walk = tuple(gait for gait in march.gaits if gait is not Gait.FORCED)
        # A forced march gives up the attack, and so would leave the enemy the first blow.
        if path and hexes.distance(path[-1], foe.at) <= _striking_range(foe):
            path = movement.stretch(self.sight, unit, March(march.path, walk))
        while path and (hexes.distance(path[-1], foe.at) < nearest or self.sight.at(path[-1])):
            path.pop()
        forced = movement.stretch(self.sight, unit, March(path, walk)) != path
        return March(path, march.gaits if forced else walk)


def _striking_range(unit: HexUnit) -> int:
    return unit.reach + max(1, ratings.pace(unit))


def _gap(at: Square, units: Iterable[HexUnit]) -> int:
    return min((hexes.distance(at, unit.at) for unit in units), default=99)
