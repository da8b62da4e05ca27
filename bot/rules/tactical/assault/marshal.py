"""The captain's part in an assault: moving those whom a wall or an engine concerns."""

from collections import Counter
from collections.abc import Iterable

from bot.core.cards import Card
from bot.core.grid import Square, distance
from bot.core.orders import Order
from bot.rules.fortifications.walls import DEPTH
from bot.rules.squares import routes
from bot.rules.squares.orders import HOLD, MOVE, finish, stall
from bot.rules.squares.steps import Maneuver, Move, Step
from bot.rules.tactical import march, spells
from bot.rules.tactical.assault import breaching, climbing, levels, verbs, walls, ways
from bot.rules.tactical.assault.garrison import Garrison
from bot.rules.tactical.assault.machines import Machine
from bot.rules.tactical.assault.pathfinders import Pathfinders
from bot.rules.tactical.assault.walls import INSIDE, ON, OUTSIDE, Rampart, Section
from bot.rules.tactical.assault.ways import Way
from bot.rules.tactical.captain import Captain, assault, shooting
from bot.rules.tactical.play import Play
from bot.rules.tactical.units import TacticalUnit
from bot.rules.tactical.verbs import under

IDLE = 12
"""The rounds without bloodshed after which the last crews take up their own weapons."""
QUEUE = 2
"""The units on foot that make for one gap, before the rest look to their ladders."""
RESERVE = 7
"""How far from a wall those wait who have no room at it."""
DETOUR = 12
"""How much further a unit will go for an enemy that it can reach without crossing a wall."""


class Marshal:
    """One side's movement phase. Each method that moves a unit says whether it had a way to go."""

    def __init__(self, play: Play, captain: Captain) -> None:
        self.play, self.sight, self.situation = play, captain.sight, captain.situation
        self.walls = play.forces.walls
        self.garrison = Garrison(self.situation)
        self._claimed: set[int] = set()
        self._full: set[tuple[Square, int, bool, bool]] = set()
        """The walls that have no way left for a kind of unit, which then waits in reserve."""
        self._queues: Counter[Square] = Counter()
        self._pathfinders = Pathfinders(play, self.situation)

    def command(self, unit: TacticalUnit) -> bool:
        """Move a unit, or say that there is nothing here for the ordinary captain to mind."""
        order = unit.order
        if under(unit) == verbs.LEAVE.name:
            self.play.reveal(unit)
            climbing.park(self.play, unit)
            finish(self.play, unit, "have left their engines")
            return True
        if self.sight.opponents(unit):
            return False
        unit.pressing = None
        if unit.engines and not unit.pace and not order and self._last_hope():
            self.play.reveal(unit)
            climbing.park(self.play, unit)
        if not unit.pace or under(unit) == HOLD.name:
            return bool(unit.engines)
        if self._pathfinders.lead(unit):
            return True
        own = under(unit) in verbs.VERBS
        if not own and (unit.flying or not self.walls):
            return False
        moved = self._obey(unit, order) if order and (order.square or own) else self._engage(unit)
        if moved is False and order and unit.order:
            stall(self.play, unit, order)
        return moved is not None

    def _last_hope(self) -> bool:
        """Say whether crews must leave engines that do no good, since nobody else can attack."""
        idle = self.play.forces.quiet > IDLE and not self.garrison.walls
        return idle and not any(each.fights and each.pace for each in self.situation.army)

    def _obey(self, unit: TacticalUnit, order: Order) -> bool | None:
        wall = levels.perch(self.walls, unit)
        if order.do == verbs.DESCEND.name:
            moved = not wall or climbing.descend(self.play, self.sight, unit, wall, INSIDE)
            if not levels.perch(self.walls, unit) and unit.order:
                finish(self.play, unit, "are down from the wall")
            return moved
        if not order.square:
            return self._engage(unit)
        thing: Section | Machine | None = None
        section = walls.section_at(self.walls, order.square)
        if order.do == verbs.TAKE.name:
            thing = next((e for e in self.play.forces.parked if e.at == order.square), None)
        elif order.do == verbs.BATTER.name:
            thing = breaching.thing_at(self.play.forces, order.square)
        elif order.do == verbs.STORM.name and section:
            return self._storm(unit, section)
        elif section and section.wall.walkable(section.file):
            return self._man(unit, section)
        elif order.do == MOVE.name:
            return self._get_past(unit, order.square)
        return self._come_up(unit, thing) if thing else True

    def _barrier(self, unit: TacticalUnit, aim: Square) -> Rampart | None:
        """Give the wall that a unit on the ground must pass to reach a square."""
        top = walls.under(self.walls, breaching.spot(aim))
        wall = walls.between(self.walls, unit.card.at, aim) or top
        if not wall or unit.flying or not set(wall.ranks(unit.card)).isdisjoint(range(DEPTH)):
            return None
        return None if wall is top and wall.side_of(unit.card.at) == INSIDE else wall

    def _get_past(self, unit: TacticalUnit, aim: Square) -> bool | None:
        """Come down from a wall or cross one. None if neither stands in the way."""
        if wall := levels.perch(self.walls, unit):
            side = OUTSIDE if wall.side_of(aim) == OUTSIDE else INSIDE
            return climbing.descend(self.play, self.sight, unit, wall, side)
        if not (wall := self._barrier(unit, aim)):
            return None
        rams = breaching.ram(unit) or (unit.mounted and not wall.gaps() and self._alone())
        theirs = not self.play.forces.holds(unit.side, wall)
        weakest = self._weak_point(unit, wall) if rams and theirs else None
        if weakest and (weakest.gate or not wall.gaps()):
            return self._come_up(unit, weakest)
        spare = wall.ranks(unit.card)[0] - DEPTH - RESERVE
        kind = wall.at, unit.card.width, unit.mounted, bool(unit.engines or unit.order)
        if spare < 0 or kind not in self._full:
            if self._take(unit, ways.ranked(self.sight, unit, wall, aim)):
                return True
            self._full.add(kind)
        if spare > 0 and unit.card.facing is wall.facing.turned(4):
            march.perform(self.play, unit, Move(Maneuver.MARCH, [Step.FORWARD] * spare))
        return spare > 0

    def _alone(self) -> bool:
        """Say whether riders must open a gate themselves, for want of foot to do it."""
        return not any(e.fights and e.pace and not e.mounted for e in self.situation.army)

    def _weak_point(self, unit: TacticalUnit, wall: Rampart) -> Section | None:
        """Choose the nearest gate that a unit can get at, or else the weakest section."""

        def toil(section: Section) -> tuple[bool, int]:
            return not section.gate, section.hp + distance(unit.card.at, section.at)

        for section in sorted((each for each in walls.sections(wall) if each.hp), key=toil):
            posts = (way.post for way in ways.near(unit, wall, section.file))
            if breaching.harm(self.sight, unit, section) and any(
                self.sight.fits(unit, post) for post in posts
            ):
                return section
        return None

    def _take(self, unit: TacticalUnit, choices: Iterable[Way]) -> bool:
        """Take the first way that no friend is on, or is making for."""
        for way in choices:
            mouth = way.wall.square(way.file)
            if way.kind is ways.Kind.CLIMB:
                spoken_for = not self._claimed.isdisjoint(way.post.cells)
            else:
                spoken_for = self._queues[mouth] >= QUEUE and not (unit.mounted or unit.order)
            if way.post == unit.card or (not spoken_for and self.sight.fits(unit, way.post)):
                self._claimed.update(way.post.cells)
                self._queues[mouth] += 1
                return ways.take(self.play, self.sight, unit, way)
        return False

    def _storm(self, unit: TacticalUnit, section: Section) -> bool | None:
        wall = section.wall
        if self._barrier(unit, wall.square(section.file, -1)) is wall:
            return self._take(unit, ways.near(unit, wall, section.file))
        return self._go_behind(unit, wall, section.file)

    def _go_behind(self, unit: TacticalUnit, wall: Rampart, file: int) -> bool:
        inside = wall.post(unit.card, file, INSIDE).at
        past = self._get_past(unit, inside)
        return self._march(unit, inside) if past is None else past

    def _march(self, unit: TacticalUnit, aim: Square) -> bool:
        steps = routes.to_square(self.sight, unit, self.play.forces.field.nearest(aim))
        march.perform(self.play, unit, Move(Maneuver.MARCH, steps))
        return bool(steps)

    def _man(self, unit: TacticalUnit, section: Section) -> bool | None:
        wall, along = section.wall, levels.perch(self.walls, unit) is section.wall
        top = climbing.free_post(self.sight, unit, wall, section.file, ON)
        moved = self._go_up(unit, wall, top) if top else False
        if along and not top and unit.card.within(1, breaching.spot(section.at)):
            top = unit.card
        if unit.card == top and unit.order:
            finish(self.play, unit, f"stand on {section}")
        return moved

    def _go_up(self, unit: TacticalUnit, wall: Rampart, top: Card) -> bool:
        """Get to a place on the battlements: along them if they are whole, or else from below."""
        perch, file = levels.perch(self.walls, unit), wall.locate(top.at)[0]
        if perch is wall and wall.joins(wall.locate(unit.card.at)[0], file):
            return ways.go(self.play, self.sight, unit, top)
        if perch or self._barrier(unit, top.at) not in (None, wall):
            return bool(self._get_past(unit, wall.square(file, -1)))
        return self._take(unit, ways.near(unit, wall, file))

    def _come_up(self, unit: TacticalUnit, thing: Section | Machine) -> bool:
        """Bring a unit to a thing, to batter it or to take it."""
        assert thing.at
        if not breaching.touches(unit, thing):
            if isinstance(thing, Machine):
                past = self._get_past(unit, thing.at)
                moved = self._march(unit, thing.at) if past is None else past
            else:
                moved = self._face(unit, thing)
            if not breaching.touches(unit, thing) or not unit.fights:
                return moved
        if isinstance(thing, Machine) and under(unit) == verbs.TAKE.name:
            self.play.reveal(unit)
            climbing.unpark(self.play, unit, thing)
            finish(self.play, unit, f"have taken the {thing.kind}")
        else:
            unit.pressing = breaching.mark(self.play.forces, thing)
        return True

    def _face(self, unit: TacticalUnit, section: Section) -> bool:
        posts = [way.post for way in ways.near(unit, section.wall, section.file)]
        if (past := self._get_past(unit, posts[0].at)) is not None:
            return past
        post = next((each for each in posts if self.sight.fits(unit, each)), None)
        self._claimed.update(post.cells if post else ())
        return post is not None and ways.go(self.play, self.sight, unit, post)

    def _engage(self, unit: TacticalUnit) -> bool | None:
        """Send a unit at the enemy, unless it is shooting or is wanted on the walls."""
        situation, perch = self.situation, levels.perch(self.walls, unit)
        targets = situation.targets(unit)
        if targets and targets[0].side == unit.side:
            return None
        at_hand = [each for each in targets if self._reaches(unit, each, perch)]
        if not perch and at_hand == targets and targets and under(unit) not in verbs.VERBS:
            return None
        shoots = shooting.is_archer(unit) or spells.wanted_range(unit) is not None
        if (shoots and unit.name in self.play.shooters) or situation.endangered(unit):
            return True
        if not unit.order and self.garrison.includes(unit):
            if post := self.garrison.post(unit, at_hand):
                wall = walls.under(self.walls, post)
                return self._go_up(unit, wall, post) if wall else self._stand_at(unit, post)
            targets = at_hand
        if not targets:
            return self._search(unit)
        if at_hand and unit.card.gap(at_hand[0].card) <= unit.card.gap(targets[0].card) + DETOUR:
            return self._close(unit, at_hand, perch)
        return self._go_after(unit, targets[0])

    def _go_after(self, unit: TacticalUnit, foe: TacticalUnit) -> bool | None:
        """Make for an enemy beyond a wall. One on top is climbed at only under orders."""
        if not (wall := levels.perch(self.walls, foe)):
            return self._get_past(unit, foe.card.at)
        file = wall.locate(foe.card.at)[0]
        if unit.aimed and not unit.mounted and self._barrier(unit, foe.card.at) is wall:
            return self._take(unit, ways.near(unit, wall, file))
        return self._go_behind(unit, wall, file)

    def _stand_at(self, unit: TacticalUnit, post: Card) -> bool:
        past = None if post == unit.card else self._get_past(unit, post.at)
        return ways.go(self.play, self.sight, unit, post) if past is None else past

    def _search(self, unit: TacticalUnit) -> bool | None:
        """With no enemy in sight, look behind the nearest of their walls."""
        forces, at = self.play.forces, unit.card.at
        theirs = [wall for wall in self.walls if not forces.holds(unit.side, wall)]
        if not theirs or walls.enclosing(theirs, at):
            return None
        middles = (wall.square(len(wall.hp) // 2, -1) for wall in theirs)
        return self._get_past(unit, min(middles, key=lambda middle: distance(at, middle)))

    def _reaches(self, unit: TacticalUnit, foe: TacticalUnit, perch: Rampart | None) -> bool:
        """Say whether a unit can get at an enemy without crossing a wall."""
        if perch:
            return perch.side_of(foe.card.at) != OUTSIDE
        wall = levels.perch(self.walls, foe)
        too_high = wall and (unit.mounted or wall.side_of(unit.card.at) != INSIDE)
        return not too_high and not self._barrier(unit, foe.card.at)

    def _close(self, unit: TacticalUnit, foes: list[TacticalUnit], perch: Rampart | None) -> bool:
        if perch:
            here, there = (perch.locate(each.card.at)[0] for each in (unit, foes[0]))
            if levels.perch(self.walls, foes[0]) is perch and perch.joins(here, there):
                return self._march(unit, foes[0].card.at)
            return climbing.descend(self.play, self.sight, unit, perch, INSIDE)
        if any(each.name == foe.name for each in self.sight.ahead(unit) for foe in foes):
            return True
        fresh = unit.name not in self.play.shooters
        move = assault.charge(self.situation, unit, foes) if fresh else None
        move = move or assault.approach(self.situation, unit, foes)
        march.perform(self.play, unit, move)
        return bool(move.steps)
