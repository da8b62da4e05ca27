"""What each unit should do. The captain reads one side's view, and changes nothing."""

from collections import Counter
from heapq import nsmallest
from itertools import islice

from bot.core.cards import Face
from bot.core.forces import Status
from bot.core.grid import distance
from bot.rules.tactical import attacks, spells
from bot.rules.tactical.arms import Arm
from bot.rules.tactical.board import Board
from bot.rules.tactical.captain import routes
from bot.rules.tactical.combat import Volley
from bot.rules.tactical.formations import FEWEST_IN_FORMATION, Formation, Stance
from bot.rules.tactical.march import SHORTEST_CHARGE, Maneuver, Move, charge_range
from bot.rules.tactical.paths import HORIZON
from bot.rules.tactical.units import TacticalUnit
from bot.rules.tactical.verbs import (
    ATTACK,
    CHARGE,
    HOLD,
    HUNT,
    MOVE,
    RECKLESS,
    SHOOT,
    casting,
    maneuver,
    under,
)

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


def _is_archer(unit: TacticalUnit) -> bool:
    """Say whether a unit would rather shoot than close."""
    if unit.order and unit.order.do != HUNT.name:
        return unit.order.do not in (ATTACK.name, CHARGE.name, MOVE.name)
    return unit.archer


class Captain:
    """One side's commander for one phase."""

    def __init__(self, sight: Board, side: str) -> None:
        self.sight = sight
        units = sight.forces.units
        enemies = [unit for unit in units if unit.side != side and unit.present]
        self._enemies = [enemy for enemy in enemies if enemy.fights] or enemies
        shown = [unit for unit in units if unit.side == side and not unit.lurking]
        last_hope = bool(shown) and not any(unit.status is Status.FIGHTING for unit in shown)
        self.units = [
            unit
            for unit in sight.army(side)
            if not unit.routing and (unit.order or not unit.lurking or last_hope)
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
        if not unit.missiles or under(unit) in (CHARGE.name, MOVE.name) or casting(unit.order):
            return None
        archer = _is_archer(unit)
        arms = [arm for arm in unit.missiles if archer or "thrown" in arm.traits]
        targets = self._targets(unit)
        reckless = under(unit) == RECKLESS.name
        if self.sight.opponents(unit) and not reckless and not all(a.range for a in unit.arms):
            return None
        if not archer and routes.charge(self.sight, unit, targets):
            return None
        full = archer and (not maneuver(unit) or unit.stance == under(unit))
        best, most = None, 0.0
        for arm in arms:
            in_reach = (each for each in targets if attacks.can_shoot(self.sight, unit, arm, each))
            for target in islice(in_reach, TARGETS_WEIGHED):
                if (worth := self._worth(unit, arm, target)) > most:
                    best, most = Volley(target.number, arm, full, reckless), worth
        return best

    def _worth(self, unit: TacticalUnit, arm: Arm, target: TacticalUnit) -> float:
        """Give a shot's expected damage, or 0 if it is better to get closer first."""
        ordered = under(unit) in (SHOOT.name, RECKLESS.name, HUNT.name)
        gap = unit.card.gap(target.card)
        if gap > 2 * arm.range and "thrown" in arm.traits:
            return 0
        shot = attacks.volleys(self.sight, unit, arm, target, under(unit) == RECKLESS.name)[0][0]
        # A long shot must hit one time in four. A short one need only be more than a fluke.
        hardest = 16 if gap > 2 * arm.range else 19
        insisted = ordered and gap <= max(arm.range, 2 * unit.pace + 1)
        return shot.expected if shot.check.needed <= hardest or insisted else 0

    def drill(self, unit: TacticalUnit) -> Formation | Stance | None:
        """Choose a maneuver that common sense asks for in place of a move."""
        unhurried = under(unit) not in (CHARGE.name, MOVE.name)
        closing = unit.disordered and unhurried and unit.count >= FEWEST_IN_FORMATION
        if unit.formation is Formation.HEDGEHOG:
            sent = under(unit) in (ATTACK.name, CHARGE.name, MOVE.name, HUNT.name)
            wanted: Formation | Stance | None = Formation.CLOSE if sent else None
        elif unit.mob or self.sight.wading(unit):
            return None
        elif closing and not any(arm.needs_room for arm in unit.arms):
            wanted = Formation.CLOSE
        else:
            wanted = Stance.SET if self._expects_riders(unit) else None
        return wanted if wanted and not self.sight.opponents(unit) else None

    def _expects_riders(self, unit: TacticalUnit) -> bool:
        """Say whether to brace. A unit that braced for nothing last round marches on."""
        if unit.stance or under(unit) not in (None, HOLD.name) or not unit.wields("brace"):
            return False
        return any(
            enemy.mounted
            and enemy.fights
            and unit.card.bearing(enemy.card.at)[0] > 0
            and enemy.card.within(charge_range(enemy) + 1, unit.card)
            and not self.sight.opponents(enemy)
            for enemy in self._targets(unit)
        )

    def move(self, unit: TacticalUnit, has_shot: bool) -> Move | None:
        """Choose a move, or None to stand. A move with no steps means that there is no way."""
        if not unit.pace:
            return None
        if opponents := self.sight.opponents(unit):
            leaving = under(unit) == MOVE.name
            way_out = routes.break_off(self.sight, unit) if leaving else None
            return way_out or routes.face_attacker(self.sight, unit, opponents[0])
        if (reach := spells.wanted_range(unit)) is not None:
            return None if has_shot else self._close_to(unit, max(1, reach))
        if unit.order and unit.order.square:
            return Move(Maneuver.MARCH, routes.to_square(self.sight, unit, unit.order.square))
        targets = self._targets(unit)
        if not targets or under(unit) == HOLD.name or (has_shot and _is_archer(unit)):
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

    def _close_to(self, unit: TacticalUnit, reach: int) -> Move | None:
        """Bring a caster in range of its target, and no nearer."""
        targets = self._targets(unit)
        if not targets or targets[0] is unit:
            return None
        mark = targets[0].card
        gap = unit.card.gap(mark)
        short = gap - reach
        if short <= 0:
            if unit.card.bearing(mark.at)[0] < 0 and not unit.card.miniature:
                return Move(Maneuver.MARCH, routes.turn_toward(unit.card, mark.at))
            if unit.order:
                return None
            # It is in range and has not cast, so it may have nothing that works: edge nearer.
            short = max(1, min(unit.pace, gap // 2))
        if targets[0].side == unit.side:
            return Move(Maneuver.MARCH, routes.to_square(self.sight, unit, mark.at)[:short])
        return Move(Maneuver.MARCH, self._approach(unit, targets).steps[:short])

    def _take_aim(self, unit: TacticalUnit, targets: list[TacticalUnit]) -> Move:
        """Turn to a target that is behind, or else edge forward until there is a shot."""
        aim = targets[0].card.at
        if unit.card.bearing(aim)[0] < 0 and not unit.card.miniature:
            return Move(Maneuver.MARCH, routes.turn_toward(unit.card, aim))
        return Move(Maneuver.MARCH, self._approach(unit, targets).steps[: unit.pace])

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
