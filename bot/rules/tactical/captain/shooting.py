"""Whom a unit shoots at, and with what."""

from itertools import islice

from bot.rules.squares import routes
from bot.rules.squares.orders import ADVANCE, ATTACK, CHARGE, FLANK, MOVE, SHOOT, casting
from bot.rules.tactical import appraisal, attacks
from bot.rules.tactical.arms import Arm
from bot.rules.tactical.board import Board
from bot.rules.tactical.captain.situation import Situation
from bot.rules.tactical.combat import Volley
from bot.rules.tactical.units import TacticalUnit
from bot.rules.tactical.verbs import HUNT, RECKLESS, SUPPORT, maneuver, under

TARGETS_WEIGHED = 4


def is_archer(unit: TacticalUnit) -> bool:
    """Say whether a unit would rather shoot than close."""
    if under(unit) in (None, HUNT.name, ADVANCE.name, SUPPORT.name):
        return unit.archer
    return under(unit) not in (ATTACK.name, CHARGE.name, FLANK.name, MOVE.name)


def volley(situation: Situation, unit: TacticalUnit) -> Volley | None:
    """Choose the best shot that is worth its ammunition."""
    sight = situation.sight
    if under(unit) in (CHARGE.name, FLANK.name, MOVE.name) or casting(unit.order):
        return None
    archer, reckless = is_archer(unit), under(unit) == RECKLESS.name
    if sight.opponents(unit) and not reckless and not all(arm.range for arm in unit.arms):
        return None
    targets = situation.targets(unit)
    if not archer and routes.charge(sight, unit, targets):
        return None
    full = archer and (not maneuver(unit) or unit.stance == under(unit))
    best, most = None, 0.0
    for arm in (arm for arm in unit.missiles if archer or "thrown" in arm.traits):
        in_reach = (each for each in targets if attacks.can_shoot(sight, unit, arm, each))
        for target in islice(in_reach, TARGETS_WEIGHED):
            # A loss tells most on a unit that has little left.
            worth = (
                _damage(sight, unit, arm, target)
                * appraisal.prize(sight, target)
                / max(1, target.strength)
            )
            if worth > most:
                best, most = Volley(target.number, arm, full, reckless), worth
    return best


def _damage(sight: Board, unit: TacticalUnit, arm: Arm, target: TacticalUnit) -> float:
    """Give a shot's expected damage, or 0 if it is better to get closer first."""
    ordered = under(unit) in (SHOOT.name, RECKLESS.name, HUNT.name)
    gap = unit.card.gap(target.card)
    if gap > 2 * arm.range and "thrown" in arm.traits:
        return 0
    shot = attacks.volleys(sight, unit, arm, target, under(unit) == RECKLESS.name)[0][0]
    # A long shot must hit one time in four. A short one need only be more than a fluke.
    hardest = 16 if gap > 2 * arm.range else 19
    insisted = ordered and gap <= max(arm.range, 2 * unit.pace + 1)
    return shot.expected if shot.check.needed <= hardest or insisted else 0
