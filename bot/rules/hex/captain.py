"""The captain, who turns orders into moves and commands the units that have none."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bot.core import hexes
from bot.core.grid import Square
from bot.core.orders import Aim, Order
from bot.rules.hex import deeds, movement, orders, ratings
from bot.rules.hex.board import Sight, cost
from bot.rules.hex.deeds import Animation, Power
from bot.rules.hex.movement import March
from bot.rules.hex.play import Play
from bot.rules.hex.qualities import Quality
from bot.rules.hex.tactics import Tactics, threat
from bot.rules.hex.units import Gait, HexUnit

PATIENCE = 6
"""The rounds for which a hidden unit without orders waits for an enemy to come near."""
ERRAND = 3
"""How many hexes a unit will go to heal a friend or to find remains."""
NUISANCE, NEW_UNIT = 0.8, 15.0
"""What a change of pace and an animated unit are worth, in points of damage."""
_ENDS_IN = {orders.CARRY_TRAP.name: orders.LAY_TRAP.name, orders.FLANK.name: deeds.ATTACK.verb.name}
BEAT = ((1, 1), (3, 1), (3, 3), (1, 3))
"""Where units look for an enemy that they cannot see, in quarters of the field."""


class Deed(NamedTuple):
    worth: float
    name: str
    do: Callable[[Play, HexUnit], None]
    target: HexUnit | None = None


class Captain:
    """It decides for one unit, from what that unit's side can see."""

    def __init__(self, sight: Sight, unit: HexUnit) -> None:
        self.sight, self.unit, self.tactics = sight, unit, Tactics(sight, unit)

    def march(self) -> March | None:
        """Choose a move. None means to stand, and an empty path that there is no way to go."""
        return self._obey(self.unit.order) if self.unit.order else self._initiative()

    def deed(self) -> Deed | None:
        """Choose what to do from where the unit now stands."""
        order = self.unit.order
        if Gait.FORCED in self.unit.gaits:
            return None
        options = list(self._options())
        if order:
            named = _ENDS_IN.get(order.do, order.do)
            for deed in options:
                if deed.name == named and order.unit == (deed.target and deed.target.number):
                    return deed
            if order.do == orders.SUPPORT.name and (friend := self.sight.numbered(order.unit)):
                pressing = self.sight.near(friend.at, 1)
                options = [deed for deed in options if deed.target in pressing] or options
            if self.unit.lurking and order.do == orders.HOLD.name:
                return None
            if order.do not in (orders.HOLD.name, orders.SUPPORT.name):
                options = [deed for deed in options if deed.name == deeds.ATTACK.verb.name]
        return max((deed for deed in options if deed.worth > 0), key=_worth, default=None)

    def _obey(self, order: Order) -> March | None:
        unit, target = self.unit, self.sight.numbered(order.unit)
        if target and order.do == orders.FLANK.name:
            return self._flank(target)
        if target and order.do == orders.SUPPORT.name:
            return self._support(target)
        if target:
            power = deeds.POWERS.get(order.do)
            return self._close_with(target, power.reach(unit) if power else 1)
        if order.square:
            forced = order.do == orders.FORCE.name and ratings.can_force(unit)
            march = self._toward(order.square, int(order.do == orders.CARRY_TRAP.name))
            gaits = (Gait.FORCED,) * forced
            return march and March(march.path, gaits, halved=order.do == orders.CREEP.name)
        if order.words:
            return March(movement.read_steps(unit.at, order.words))
        if animation := deeds.ANIMATIONS.get(order.do):
            return self._scavenge(animation, list(map(Square.parse, self._lying(animation))))
        if order.do == orders.RETREAT.name:
            return self._retreat()
        return self._advance() if order.do == orders.ADVANCE.name else None

    def _flank(self, foe: HexUnit) -> March | None:
        unit, sight = self.unit, self.sight
        rear = orders.behind(sight.field, sight.edge, unit, foe)
        if unit.at in rear:
            return None
        free = (at for at in rear if not sight.at(at))
        goal = min(free, key=partial(hexes.distance, unit.at), default=None)
        return self._toward(goal) if goal else March([])

    def _support(self, friend: HexUnit) -> March | None:
        pressing = self.sight.near(friend.at, 1)
        march = self.tactics.engage(pressing, friend) or (
            pressing and self.tactics.engage(pressing)
        )
        return _or_stand(march) if march else self._close_with(friend, 1)

    def _initiative(self) -> March | None:
        unit, sight, tactics = self.unit, self.sight, self.tactics
        if not sight.near(unit.at, 1):
            if march := self._errand():
                return _or_stand(march)
        elif unit.share <= 25 and any(each.only is Gait.RETREAT for each in unit.conditions):
            return self._retreat()
        if march := tactics.engage():
            return _or_stand(march)
        if unit.lurking and sight.round <= PATIENCE:
            return None
        if not (foe := sight.nearest_foe(unit.at)):
            return self._search()
        march = None if tactics.waits else self._close_with(foe, unit.reach)
        return march and tactics.in_line(march, foe)

    def _errand(self) -> March | None:
        """Go where a quality is of more use than an attack. An empty path means that it is here."""
        unit, sight = self.unit, self.sight
        for animation in self._animations():
            if march := self._scavenge(animation, hexes.within(unit.at, ERRAND)):
                return march
        for power in deeds.HEALING:
            friends = sight.near(unit.at, ERRAND, friends=True) if self._knows(power) else []
            hurt = [each for each in friends if each.share <= 75 and not power.unfit(unit, each)]
            if hurt and self._healing_pays(power):
                return self._close_with(min(hurt, key=lambda friend: friend.share), 1) or March([])
        return March([]) if any(deed.worth > NUISANCE for deed in self._works()) else None

    def _healing_pays(self, power: Power) -> bool:
        foe = self.sight.nearest_foe(self.unit.at)
        return not (foe and power.quality) or self.unit.has(power.quality) > threat(self.unit, foe)

    def _toward(self, goal: Square, reach: int = 0) -> March | None:
        if hexes.distance(self.unit.at, goal) <= reach:
            return None
        return March(movement.route(self.sight, self.unit, goal, reach))

    def _close_with(self, target: HexUnit, reach: int) -> March | None:
        """Force the march whenever the target would be out of reach this turn anyway."""
        unit = self.unit
        if not (march := self._toward(target.at, reach)):
            return None
        if target.side != unit.side and Gait.RETREAT in target.gaits:
            march = March(march.path, (Gait.PURSUIT,))
        part = movement.stretch(self.sight, unit, march)
        if part == march.path or not ratings.can_force(unit):
            return march
        forced = March(march.path, (*march.gaits, Gait.FORCED))
        return forced if movement.stretch(self.sight, unit, forced) != part else march

    def _advance(self) -> March | None:
        if foe := self.sight.nearest_foe(self.unit.at):
            return self._close_with(foe, self.unit.reach)
        return self._search()

    def _search(self) -> March | None:
        """Make for the middle of the field, and after that fan out over its quarters in turn."""
        unit, field = self.unit, self.sight.field
        leg = self.sight.quiet // max(3, (field.width + field.height) // 8)
        across, down = BEAT[(leg + (unit.number or 0)) % len(BEAT)] if leg else (2, 2)
        goal = Square(field.width * across // 4, field.height * down // 4)
        march = self._toward(goal, 1)
        return march and _or_stand(march)

    def _retreat(self) -> March | None:
        march = self._toward(orders.home(self.sight.field, self.sight.edge, self.unit.at))
        return march and March(march.path, (Gait.RETREAT,))

    def _lying(self, animation: Animation) -> dict[str, int]:
        return self.sight.remains(animation.source)

    def _animations(self) -> Iterator[Animation]:
        for each in deeds.ANIMATIONS.values():
            if self.unit.has(each.quality) and each.quality not in self.unit.cooldowns:
                yield each

    def _scavenge(self, animation: Animation, spots: Sequence[Square]) -> March | None:
        """Go to the nearest free hex from which there are enough remains to animate."""
        at, lying = self.unit.at, self._lying(animation)
        if deeds.enough(lying, at):
            return None
        piles = (spot for spot in spots if spot.x >= 0 and str(spot) in lying)
        stands = {each for pile in piles for each in (pile, *hexes.neighbours(pile))}
        nearest = sorted(stands, key=lambda spot: (hexes.distance(at, spot), spot))
        good = (spot for spot in nearest if self._free(spot) and deeds.enough(lying, spot))
        return next(map(self._toward, good), None)

    def _free(self, at: Square) -> bool:
        return bool(cost(self.sight.field, at, 0)) and not self.sight.at(at)

    def _knows(self, power: Power) -> bool:
        return power.quality is None or power.quality in self.unit.qualities

    def _options(self) -> Iterator[Deed]:
        unit = self.unit
        for name, power in deeds.POWERS.items():
            if self._knows(power) and unit.can("use qualities" if power.quality else "attack"):
                friendly = power.verb.aim is Aim.FRIEND
                for target in self.sight.near(unit.at, power.reach(unit), friendly):
                    if not power.unfit(unit, target):
                        do = partial(_use, power, target)
                        yield Deed(self._weigh(power, target), name, do, target)
        yield from self._works()

    def _works(self) -> Iterator[Deed]:
        """List what can be done to the ground: animating its remains, and trapping it."""
        unit = self.unit
        if not unit.can("use qualities"):
            return
        for each in self._animations():
            room = any(map(self._free, hexes.neighbours(unit.at)))
            if room and deeds.enough(self._lying(each), unit.at):
                yield Deed(NEW_UNIT, each.verb.name, partial(deeds.animate, each))
        if unit.has(Quality.BOOBYTRAP):
            yield from self._trapping()

    def _trapping(self) -> Iterator[Deed]:
        unit, name = self.unit, orders.LAY_TRAP.name
        if unit.order and unit.order.do == orders.CARRY_TRAP.name and unit.order.square:
            if hexes.distance(unit.at, unit.order.square) <= 1:
                yield Deed(0, name, partial(deeds.lay_trap, unit.order.square))
            return
        foe = self.sight.nearest_foe(unit.at)
        front = foe.at if foe else orders.home(self.sight.field, self.sight.edge.turned(4), unit.at)
        trapped = {trap.at for trap in self.sight.traps}
        spots = [at for at in hexes.neighbours(unit.at) if self._free(at) and at not in trapped]
        at = min(spots, key=lambda spot: hexes.distance(spot, front), default=unit.at)
        gap = hexes.distance(unit.at, front)
        in_its_way = foe and 1 < gap <= ERRAND + 1 and hexes.distance(at, front) < gap
        worth = unit.has(Quality.BOOBYTRAP) if in_its_way else 0
        yield Deed(worth, name, partial(deeds.lay_trap, at))

    def _weigh(self, power: Power, target: HexUnit) -> float:
        """Value a deed in points of pool, dealt or saved."""
        unit = self.unit
        if power is deeds.ATTACK:
            return self.tactics.worth(target, unit.at)
        if unit.last_deed == power.verb.name and self.sight.near(unit.at, 1):
            # A unit that never strikes back would hold off the end of the battle forever.
            return 0
        if power.quality and power in deeds.HEALING:
            return min(unit.has(power.quality), target.max_strength - target.strength)
        if power is deeds.REPEL:
            pressed = unit.share <= 50 or any(
                friend.panicked for friend in self.sight.near(target.at, 1, friends=True)
            )
            return (
                3
                * threat(target, unit)
                * pressed
                * deeds.can_repel(unit, self.sight.strength(target))
            )
        if power is deeds.QUICKEN:
            return NUISANCE * (not self.sight.near(target.at, target.reach))
        return NUISANCE * (1 + (Gait.RETREAT in target.gaits)) * bool(ratings.pace(target))


def _or_stand(march: March) -> March | None:
    return march if march.path else None


def _worth(deed: Deed) -> float:
    return deed.worth


def _use(power: Power, target: HexUnit, play: Play, unit: HexUnit) -> None:
    if not target.hidden:
        play.reveal(unit)
    power.use(play, unit, target)
