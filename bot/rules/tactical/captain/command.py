"""What each unit should do. The captain reads one side's view, and moves nothing itself."""

from bot.core.cards import Face
from bot.core.grid import distance
from bot.core.orders import Order
from bot.rules.squares import routes
from bot.rules.squares.orders import FLANK, HOLD, MOVE
from bot.rules.squares.paths import HORIZON
from bot.rules.squares.steps import Maneuver, Move, charge_range
from bot.rules.tactical import appraisal, leaders, spells
from bot.rules.tactical.board import Board
from bot.rules.tactical.captain import assault, drills, posts, shooting
from bot.rules.tactical.captain.situation import ALARM, LINE_PACE, Situation
from bot.rules.tactical.combat import Volley
from bot.rules.tactical.formations import Formation, Stance
from bot.rules.tactical.units import TacticalUnit
from bot.rules.tactical.verbs import RALLY, SUPPORT, under


def melee_target(unit: TacticalUnit, touched: list[TacticalUnit]) -> TacticalUnit:
    """Choose the ordered target, else one that fights back: led, on its worst face, worn."""

    def appeal(enemy: TacticalUnit) -> tuple[bool, bool, bool, int, int]:
        ordered = unit.order is not None and unit.order.unit == enemy.number
        face = list(Face).index(enemy.card.face_struck_by(unit.card))
        return ordered, enemy.fights, enemy.leader is not None, face, -enemy.strength

    return touched[0] if len(touched) == 1 else max(touched, key=appeal)


class Captain:
    """One side's commander for one phase."""

    def __init__(self, sight: Board, side: str) -> None:
        self.sight = sight
        self.situation = Situation(sight, side)
        self.units = self.situation.active()

    def marching_order(self) -> list[TacticalUnit]:
        """Put the foremost first, so that they make room for those behind."""

        def remoteness(unit: TacticalUnit) -> int:
            nearest = self.situation.targets(unit)[:1]
            return distance(unit.card.at, nearest[0].card.at) if nearest else 0

        return sorted(self.units, key=remoteness)

    def volley(self, unit: TacticalUnit) -> Volley | None:
        return shooting.volley(self.situation, unit)

    def drill(self, unit: TacticalUnit) -> Formation | Stance | None:
        wanted = drills.drill(self.situation, unit)
        mobile = wanted and unit.formation.drill.charges
        return None if mobile and assault.opening(self.situation, unit) else wanted

    def errand(self, unit: TacticalUnit) -> Order | None:
        """Send a free commander after a routing friend that they can reach this round."""
        if unit.order or not unit.leader or unit.hidden or self.sight.opponents(unit):
            return None
        call = leaders.RALLY_RADIUS * max(1, unit.leader.charisma_bonus)
        for friend in self.situation.friends(unit):
            heeds = friend.routing and not friend.mob
            if heeds and call < unit.card.gap(friend.card) <= call + unit.pace:
                return Order(do=RALLY.name, unit=friend.number)
        return None

    def move(self, unit: TacticalUnit, has_shot: bool) -> Move | None:
        """Choose a move, or None to stand. A move with no steps means that there is no way."""
        sight, situation, order = self.sight, self.situation, unit.order
        if not unit.pace:
            return None
        if opponents := sight.opponents(unit):
            return self._in_melee(unit, opponents)
        if order and order.square:
            return Move(Maneuver.MARCH, routes.to_square(sight, unit, order.square))
        if under(unit) == HOLD.name:
            return None
        if escape := posts.march(routes.out_of_harm(sight, unit)):
            return escape
        ward = sight.numbered.get(order.unit) if order and order.do == SUPPORT.name else None
        if ward and not sight.opponents(ward):
            return posts.beside(sight, unit, ward)
        if not situation.enemies and not unit.aimed:
            waits = situation.patient(unit)
            return posts.high_ground(sight, unit) if waits else posts.search(sight, unit)
        if (threat := self._danger(unit)) and (flight := posts.away(sight, unit, threat)):
            return flight
        if (reach := spells.wanted_range(unit)) is not None:
            return None if has_shot else self._close_to(unit, max(1, reach))
        return None if situation.endangered(unit) else self._engage(unit, has_shot)

    def _in_melee(self, unit: TacticalUnit, opponents: list[TacticalUnit]) -> Move | None:
        leaving = under(unit) == MOVE.name or self.situation.endangered(unit)
        return (
            (routes.break_off(self.sight, unit) if leaving else None)
            or assault.swoop(self.situation, unit, opponents)
            or assault.draw_off(self.situation, unit, opponents)
            or routes.face_attacker(self.sight, unit, opponents[0])
        )

    def _danger(self, unit: TacticalUnit) -> TacticalUnit | None:
        """Find the enemy from which archers or the last commander should pull back."""
        situation = self.situation
        if situation.endangered(unit):
            return next(iter(situation.threats(unit, ALARM)), None)
        if unit.order or not unit.archer or situation.aggressive:
            return None
        # Backing away only buys time, so it needs a friend who can use that time.
        for threat in situation.threats(unit, ALARM):
            if appraisal.edge(unit, threat) < 0 and any(
                guard.fights
                and not guard.archer
                and guard.card.within(2 * charge_range(guard), threat.card)
                for guard in situation.friends(unit)
            ):
                return threat
        return None

    def _engage(self, unit: TacticalUnit, has_shot: bool) -> Move | None:
        situation = self.situation
        if not (targets := situation.targets(unit)):
            return None
        if under(unit) == FLANK.name:
            return Move(Maneuver.MARCH, routes.round_to_flank(self.sight, unit, targets[0]) or [])
        if move := assault.swoop(situation, unit, []) or assault.outflank(
            situation, unit, has_shot
        ):
            return move
        if any(unit.card.frontage(target.card) for target in targets):
            return None
        if shooting.is_archer(unit):
            return None if has_shot else self._take_aim(unit, targets)
        if not has_shot and (charge := assault.charge(situation, unit, targets)):
            return charge
        near = unit.card.within(unit.pace + 1, targets[0].card)
        if not near and situation.patient(unit) and not situation.needed(unit):
            climb = None if situation.threats(unit) else posts.high_ground(self.sight, unit)
            return climb or posts.face(unit, targets[0])
        move = assault.approach(situation, unit, targets)
        in_line = not (unit.order or self.sight.forces.joined or situation.aggressive)
        if in_line and LINE_PACE + move.run_up < len(move.steps) < HORIZON:
            return Move(Maneuver.MARCH, move.steps[:LINE_PACE])
        return move

    def _close_to(self, unit: TacticalUnit, reach: int) -> Move | None:
        """Bring a caster in range of its target, and no nearer."""
        targets = self.situation.targets(unit)
        if not targets or targets[0] is unit:
            return None
        mark = targets[0].card
        gap = unit.card.gap(mark)
        short = gap - reach
        if short <= 0:
            if turn := posts.turn_if_behind(unit, mark.at):
                return turn
            if unit.order:
                return None
            # It is in range and has not cast, so it may have nothing that works: edge nearer.
            short = max(1, min(unit.pace, gap // 2))
        if targets[0].side == unit.side:
            return Move(Maneuver.MARCH, routes.to_square(self.sight, unit, mark.at)[:short])
        return Move(Maneuver.MARCH, assault.approach(self.situation, unit, targets).steps[:short])

    def _take_aim(self, unit: TacticalUnit, targets: list[TacticalUnit]) -> Move:
        """Turn to a target that is behind, or else edge forward until there is a shot."""
        return posts.turn_if_behind(unit, targets[0].card.at) or Move(
            Maneuver.MARCH, assault.approach(self.situation, unit, targets).steps[: unit.pace]
        )
