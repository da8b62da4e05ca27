"""What each unit should do. The captain reads one side's view, and changes nothing."""

from collections import Counter
from heapq import nsmallest
from itertools import islice

from bot.core.cards import Face
from bot.core.forces import Status
from bot.core.grid import distance
from bot.rules.tactical import attacks
from bot.rules.tactical.arms import Arm
from bot.rules.tactical.board import Board
from bot.rules.tactical.captain import routes
from bot.rules.tactical.combat import Volley
from bot.rules.tactical.march import SHORTEST_CHARGE, Maneuver, Move
from bot.rules.tactical.orders import CHARGE, HOLD, MOVE, SHOOT
from bot.rules.tactical.paths import HORIZON
from bot.rules.tactical.units import TacticalUnit

DISTRICT = 12
"""Units in a block of squares this wide share one shortlist of enemies."""
SHORTLIST = 10
CROWDING = 4
"""How many squares further an enemy seems for each friend already making for it."""
TARGETS_WEIGHED = 3
LINE_PACE = 4
"""Until battle is joined, an army near the enemy keeps to the pace of its heavy foot."""


def melee_target(unit: TacticalUnit, touched: list[TacticalUnit]) -> TacticalUnit:
    """Choose the ordered target, else one that fights back, on its worst face, nearest its end."""

    def appeal(enemy: TacticalUnit) -> tuple[bool, bool, int, int]:
        ordered = unit.order is not None and unit.order.unit == enemy.number
        face = list(Face).index(enemy.card.face_struck_by(unit.card))
        return ordered, enemy.fights, face, -enemy.strength

    return touched[0] if len(touched) == 1 else max(touched, key=appeal)


def _under(unit: TacticalUnit) -> str | None:
    return unit.order.do if unit.order else None


def _is_archer(unit: TacticalUnit) -> bool:
    """Say whether a unit would rather shoot than close."""
    if unit.order:
        return unit.order.do in (SHOOT.name, HOLD.name)
    return any("thrown" not in arm.traits for arm in unit.missiles)


class Captain:
    """One side's commander for one phase."""

    def __init__(self, sight: Board, side: str) -> None:
        self.sight = sight
        units = sight.forces.units
        enemies = [unit for unit in units if unit.side != side and unit.present]
        self._enemies = [enemy for enemy in enemies if enemy.fights] or enemies
        shown = [unit for unit in units if unit.side == side and not unit.hidden]
        last_hope = bool(shown) and not any(unit.status is Status.FIGHTING for unit in shown)
        self.units = [
            unit
            for unit in sight.army(side)
            if not unit.routing and (unit.order or not unit.hidden or last_hope)
        ]
        """Those that act. A hidden unit lies in wait until it is given an order or left alone."""
        self._shortlists: dict[tuple[int, int], list[TacticalUnit]] = {}
        self._claims: Counter[str] = Counter()
        self._column: set[str] = set()
        """Friends who are on their way to the enemy, and so are better followed than passed."""

    def _targets(self, unit: TacticalUnit) -> list[TacticalUnit]:
        """List the ordered target, or else the enemies nearby, nearest first."""
        if unit.order and unit.order.unit is not None:
            target = self.sight.numbered.get(unit.order.unit)
            return [target] if target and target.present else []
        card = unit.card
        district = (card.x // DISTRICT, card.y // DISTRICT)
        if district not in self._shortlists:
            x, y = (each * DISTRICT + DISTRICT // 2 for each in district)
            self._shortlists[district] = nsmallest(
                SHORTLIST, self._enemies, lambda e: (e.card.x - x) ** 2 + (e.card.y - y) ** 2
            )
        shortlist = (enemy for enemy in self._shortlists[district] if enemy.present)
        return sorted(shortlist, key=lambda enemy: distance(card[:2], enemy.card[:2]))

    def marching_order(self) -> list[TacticalUnit]:
        """Put the foremost first, so that they make room for those behind."""

        def remoteness(unit: TacticalUnit) -> int:
            nearest = self._targets(unit)[:1]
            return distance(unit.card.at, nearest[0].card.at) if nearest else 0

        return sorted(self.units, key=remoteness)

    def volley(self, unit: TacticalUnit) -> Volley | None:
        """Choose the best shot that is worth its ammunition."""
        if not unit.missiles or _under(unit) in (CHARGE.name, MOVE.name):
            return None
        archer = _is_archer(unit)
        arms = [arm for arm in unit.missiles if archer or "thrown" in arm.traits]
        targets = self._targets(unit)
        if self.sight.opponents(unit) or (not archer and routes.charge(self.sight, unit, targets)):
            return None
        best, most = None, 0.0
        for arm in arms:
            in_reach = (each for each in targets if attacks.can_shoot(self.sight, unit, arm, each))
            for target in islice(in_reach, TARGETS_WEIGHED):
                if (worth := self._worth(unit, arm, target)) > most:
                    best, most = Volley(target.number, arm, full=archer), worth
        return best

    def _worth(self, unit: TacticalUnit, arm: Arm, target: TacticalUnit) -> float:
        """Give a shot's expected damage, or 0 if it is better to get closer first."""
        ordered = _under(unit) == SHOOT.name
        gap = unit.card.gap(target.card)
        if gap > 2 * arm.range and "thrown" in arm.traits:
            return 0
        shot = attacks.volleys(self.sight, unit, arm, target)[0][0]
        # A long shot must hit one time in four. A short one need only be more than a fluke.
        hardest = 16 if gap > 2 * arm.range else 19
        insisted = ordered and gap <= max(arm.range, 2 * unit.speed + 1)
        return shot.expected if shot.check.needed <= hardest or insisted else 0

    def move(self, unit: TacticalUnit, has_shot: bool) -> Move | None:
        """Choose a move, or None to stand. A move with no steps means that there is no way."""
        if opponents := self.sight.opponents(unit):
            leaving = _under(unit) == MOVE.name and not unit.mob
            way_out = routes.break_off(self.sight, unit) if leaving else None
            return way_out or routes.face_attacker(self.sight, unit, opponents[0])
        if unit.order and unit.order.square:
            return Move(Maneuver.MARCH, routes.to_square(self.sight, unit, unit.order.square))
        targets = self._targets(unit)
        if not targets or _under(unit) == HOLD.name or (has_shot and _is_archer(unit)):
            return None
        if any(unit.card.frontage(target.card) for target in targets):
            return None
        if _is_archer(unit):
            return self._take_aim(unit, targets)
        charge = None if has_shot else routes.charge(self.sight, unit, targets)
        if charge:
            return charge
        move = self._approach(unit, targets)
        in_line = not (unit.order or self.sight.forces.joined)
        if in_line and LINE_PACE + move.run_up < len(move.steps) < HORIZON:
            return Move(Maneuver.MARCH, move.steps[:LINE_PACE])
        return move

    def _take_aim(self, unit: TacticalUnit, targets: list[TacticalUnit]) -> Move:
        """Turn to a target that is behind, or else edge forward until there is a shot."""
        aim = targets[0].card.at
        if unit.card.bearing(aim)[0] < 0 and not unit.card.miniature:
            return Move(Maneuver.MARCH, routes.turn_toward(unit.card, aim))
        return Move(Maneuver.MARCH, self._approach(unit, targets).steps[: unit.speed])

    def _approach(self, unit: TacticalUnit, targets: list[TacticalUnit]) -> Move:
        def remoteness(enemy: TacticalUnit) -> int:
            # Favouring what is straight ahead keeps a line together, and a unit to its choice.
            at = enemy.card.at
            detour = abs(unit.card.bearing(at)[1]) // 2
            return distance(unit.card.at, at) + detour + CROWDING * self._claims[enemy.name]

        target = min(targets, key=remoteness)
        self._claims[target.name] += 1
        lane = routes.lane(self.sight, unit, target.card.at)
        passable = {enemy.name for enemy in targets}
        meets = bool(lane.blockers) and all(each.name in passable for each in lane.blockers)
        follows = not unit.order and all(each.name in self._column for each in lane.blockers)
        self._column.add(unit.name)
        if meets and lane.steps:
            return Move(Maneuver.MARCH, lane.steps, SHORTEST_CHARGE)
        if (follows or not lane.blockers) and not lane.bad_ground:
            return Move(Maneuver.MARCH, routes.beeline(unit.card, target.card.at))
        if steps := routes.round_to_enemy(self.sight, unit, targets):
            return Move(Maneuver.MARCH, steps, SHORTEST_CHARGE)
        return Move(Maneuver.MARCH, lane.steps or routes.turn_toward(unit.card, target.card.at))
