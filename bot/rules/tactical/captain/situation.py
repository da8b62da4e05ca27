"""What one side's captain makes of the field: who is near, who is held, and whether to wait."""

from collections import Counter
from functools import cached_property
from heapq import nsmallest

from bot.core.cards import Card
from bot.core.forces import Status, Temper
from bot.core.grid import distance
from bot.rules.squares.steps import SHORTEST_CHARGE, charge_range
from bot.rules.tactical import appraisal, leaders
from bot.rules.tactical.board import Board
from bot.rules.tactical.units import TacticalUnit
from bot.rules.tactical.verbs import SUPPORT, under

DISTRICT = 12
"""Units in a block of squares this wide share one shortlist of enemies, and one of friends."""
SHORTLIST = 10
PATIENCE = {Temper.STEADY: 7, Temper.DEFENSIVE: 13}
"""The rounds without bloodshed that a captain will allow, counting the march that must follow."""
OPENING, STANDOFF = 8, 22
"""A steady captain waits only in the first rounds, and only once the armies are this close."""
LINE_PACE = 4
"""Until battle is joined, an army near the enemy keeps to the pace of its heavy foot."""
OUTSHOT = 1.5
"""Nobody waits under more than so many times their own firepower."""
ALARM = 3
"""How far beyond an enemy's charge a unit starts to make ready for it."""


class Situation:
    """One side's view for one phase. It follows the moves that the side makes meanwhile."""

    def __init__(self, sight: Board, side: str) -> None:
        self.sight, self.side = sight, side
        own = sight.forces.side(side)
        self.temper, self.headway = own.temper, own.headway if sight.forces.walls else None
        enemies = [unit for unit in sight.forces.units if unit.side != side and unit.present]
        # A routing commander is still worth chasing, since they can rally their own unit.
        self.enemies = [enemy for enemy in enemies if enemy.fights or enemy.leader] or enemies
        self.aggressive = self.temper is Temper.AGGRESSIVE
        self.stalled = sight.forces.quiet > PATIENCE[Temper.STEADY]
        """Whether caution must give way, lest the battle end in a draw."""
        self.army = sight.army(side)
        # A unit that counted on a hidden friend would give that friend away.
        self._shown = [unit for unit in self.army if not unit.hidden]
        self.column: set[str] = set()
        """Friends who are on their way to the enemy, and so are better followed than passed."""
        self.claims: Counter[str] = Counter()
        """How many friends are making for each enemy."""
        self._shortlists: dict[tuple[bool, int, int], list[TacticalUnit]] = {}
        self._neighbours: dict[tuple[bool, str, tuple[int, int]], list[TacticalUnit]] = {}
        self._nerves: dict[str, float] = {}

    def active(self) -> list[TacticalUnit]:
        """List those that act. An ambush waits for an order, or until nobody else will fight."""
        shown = [
            unit for unit in self.sight.forces.units if unit.side == self.side and not unit.lurking
        ]
        alone = not any(unit.status is Status.FIGHTING for unit in shown)
        sprung = (alone and (bool(shown) or self.stalled)) or (self.headway and self.headway.all_in)
        return [u for u in self.army if not u.routing and (u.order or not u.lurking or sprung)]

    def _nearby(self, unit: TacticalUnit, friends: bool) -> list[TacticalUnit]:
        here = unit.card[:2]
        if (known := self._neighbours.get((friends, unit.name, here))) is None:
            known = self._neighbours[friends, unit.name, here] = self._sorted(unit, friends)
        return [other for other in known if other.present]

    def _sorted(self, unit: TacticalUnit, friends: bool) -> list[TacticalUnit]:
        here = unit.card[:2]
        key = (friends, here[0] // DISTRICT, here[1] // DISTRICT)
        if key not in self._shortlists:
            x, y = (each * DISTRICT + DISTRICT // 2 for each in key[1:])
            self._shortlists[key] = nsmallest(
                SHORTLIST,
                self._shown if friends else self.enemies,
                lambda other: (other.card.x - x) ** 2 + (other.card.y - y) ** 2,
            )
        shortlist = (other for other in self._shortlists[key] if other is not unit)
        return sorted(shortlist, key=lambda other: distance(here, other.card[:2]))

    def friends(self, unit: TacticalUnit) -> list[TacticalUnit]:
        return self._nearby(unit, friends=True)

    def foes(self, unit: TacticalUnit) -> list[TacticalUnit]:
        return self._nearby(unit, friends=False)

    def targets(self, unit: TacticalUnit) -> list[TacticalUnit]:
        """List the ordered target, or a supported friend's opponents, or else the enemies near."""
        if not unit.order or unit.order.unit is None:
            return self.foes(unit)
        named = self.sight.numbered.get(unit.order.unit)
        if not named or not named.present:
            return []
        if under(unit) == SUPPORT.name:
            return self.sight.opponents(named) or self.foes(unit)
        return [named]

    def holders(self, enemy: TacticalUnit) -> list[TacticalUnit]:
        """List the friends that have an enemy in melee."""
        return [each for each in self.sight.opponents(enemy) if each.side == self.side]

    def threats(self, unit: TacticalUnit, margin: int = 1) -> list[TacticalUnit]:
        """List the enemies that are free to charge a unit, or would be a little nearer."""
        return [enemy for enemy in self.foes(unit) if self._menaces(enemy, unit.card, margin)]

    def _menaces(self, enemy: TacticalUnit, card: Card, margin: int) -> bool:
        near = enemy.card.within(charge_range(enemy) + margin, card)
        return near and enemy.fights and not enemy.archer and not self.sight.opponents(enemy)

    def nerve(self, unit: TacticalUnit) -> float:
        """Give the chance that a unit passes a morale check."""
        if unit.name not in self._nerves:
            sure = unit.dauntless or unit.routing
            self._nerves[unit.name] = 1 if sure else leaders.morale_check(self.sight, unit).chance
        return self._nerves[unit.name]

    def exposed(self, unit: TacticalUnit, card: Card) -> bool:
        """Say whether an enemy would be free to fall on a unit in this place."""
        return any(self._menaces(enemy, card, SHORTEST_CHARGE) for enemy in self.foes(unit))

    def covered(self, unit: TacticalUnit, enemy: TacticalUnit) -> bool:
        """Say whether a unit that went for an enemy alone would be set upon by a second."""
        if self.stalled or self.holders(enemy):
            return False
        others = (each for each in self.foes(unit) if each is not enemy)
        return any(self._menaces(each, enemy.card, 0) for each in others)

    def stake(self, enemy: TacticalUnit) -> float:
        """Say how many units turn on an enemy's melee: itself, and any commander that it fights."""
        led = (appraisal.prize(self.sight, each) for each in self.holders(enemy) if each.leader)
        return appraisal.prize(self.sight, enemy) + max(led, default=1)

    @cached_property
    def raiders(self) -> set[str]:
        """The enemies that are about to reach archers."""
        archers = (unit for unit in self._shown if unit.archer)
        return {enemy.name for unit in archers for enemy in self.threats(unit, ALARM)}

    def needed(self, unit: TacticalUnit) -> bool:
        """Say whether a friend nearby is in melee, or archers are about to be."""
        screening = any(enemy.name in self.raiders for enemy in self.foes(unit))
        return screening or any(map(self.sight.opponents, self.friends(unit)))

    def endangered(self, unit: TacticalUnit) -> bool:
        """Say whether the last commander has no troops, while others could fight instead."""
        if not unit.alone or unit.order or self.aggressive or self.stalled:
            return False
        last = len(leaders.commanders(self.sight, self.side)) == 1
        return last and any(friend.fights for friend in self.friends(unit))

    @cached_property
    def firepower(self) -> tuple[float, float]:
        """What its own archers can do in a round, and what the enemy's can."""
        ours, theirs = (
            sum(appraisal.bite(each, shooting=True) for each in army if each.archer)
            for army in (self._shown, self.enemies)
        )
        return ours, theirs

    @cached_property
    def _remoteness(self) -> int:
        """The squares between the armies where they are nearest, or might be if one is unseen."""
        pairs = ((unit, enemy) for unit in self._shown for enemy in self.foes(unit)[:1])
        across = self.sight.ground.width + self.sight.ground.height
        return min((distance(a.card[:2], b.card[:2]) for a, b in pairs), default=across)

    def patient(self, unit: TacticalUnit) -> bool:
        """Say whether a unit should let the enemy come to it."""
        forces, (ours, theirs) = self.sight.forces, self.firepower
        if unit.order or self.aggressive or theirs > ours * OUTSHOT:
            return False
        if self.temper is Temper.STEADY and (forces.round > OPENING or self._remoteness > STANDOFF):
            return False
        return forces.quiet + self._remoteness // (2 * LINE_PACE) < PATIENCE[self.temper]
