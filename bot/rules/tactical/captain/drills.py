"""Which formation a unit takes, and when it braces."""

from bot.core.forces import Temper
from bot.rules.squares.orders import ADVANCE, CHARGE, HOLD, MOVE
from bot.rules.squares.steps import charge_range
from bot.rules.tactical.captain.situation import ALARM, Situation
from bot.rules.tactical.formations import FEWEST_IN_FORMATION, Formation, Stance
from bot.rules.tactical.units import TacticalUnit
from bot.rules.tactical.verbs import CLOSING, SUPPORT, under

SENT = (*CLOSING, MOVE.name, ADVANCE.name, SUPPORT.name)
HARDEST_SHOCK = 13
"""A wedge is worth forming if its shock test would need no more than this."""


def drill(situation: Situation, unit: TacticalUnit) -> Formation | Stance | None:
    """Choose a maneuver to perform before any move."""
    sight = situation.sight
    wading = sight.wading(unit) and unit.formation is not Formation.HEDGEHOG
    if unit.mob or wading or sight.opponents(unit):
        return None
    wanted = _formation(situation, unit)
    if wanted is not unit.formation:
        return wanted
    return Stance.SET if _expects_riders(situation, unit) else None


def _formation(situation: Situation, unit: TacticalUnit) -> Formation:
    now = unit.formation
    if now is Formation.HEDGEHOG and under(unit) in SENT:
        return Formation.CLOSE
    if unit.count < FEWEST_IN_FORMATION:
        return Formation.CLOSE if now is Formation.HEDGEHOG and unit.improvised else now
    roomy = any(arm.needs_room for arm in unit.arms)
    usual = Formation.OPEN if roomy else Formation.CLOSE
    if not unit.order and not unit.lurking and (unit.improvised or unit.disordered or now is usual):
        return _best(situation, unit, roomy) or (now if now is Formation.WEDGE else usual)
    slowed = unit.improvised and not now.drill.charges and under(unit) in SENT
    unhurried = under(unit) not in (CHARGE.name, MOVE.name)
    return usual if slowed or (unit.disordered and unhurried) else now


def _best(situation: Situation, unit: TacticalUnit, roomy: bool) -> Formation | None:
    """Choose the special formation that the enemies nearby call for, if any."""
    if not (foes := situation.foes(unit)) or unit.magic.slots:
        return None
    nearest = foes[0]
    if unit.archer:
        under_fire = situation.firepower[1] and not situation.threats(unit, 2 * ALARM)
        return Formation.OPEN if under_fire else None
    walled = unit.shield in Formation.SHIELD_WALL.drill.shields
    defensive, threats = situation.temper is Temper.DEFENSIVE, situation.threats(unit, ALARM)
    if roomy or not ((walled or unit.wields("brace")) and (defensive or threats)):
        spare = (
            not unit.card.within(charge_range(unit) + 1, nearest.card) and not unit.single_action
        )
        shocks = roomy or nearest.cmd - unit.cmb <= HARDEST_SHOCK
        return Formation.WEDGE if spare and shocks else None
    if situation.aggressive or situation.stalled or not unit.formation.drill.close:
        return None
    if not threats:
        return None
    if walled:
        return Formation.SHIELD_WALL
    # A commander's rout can cost the battle, so they guard their flanks sooner.
    wary = defensive or unit.leader
    if len(threats) > (1 if wary else 2) or (unit.leader and threats[0].flying):
        return Formation.HEDGEHOG
    return Formation.PHALANX if defensive else None


def _expects_riders(situation: Situation, unit: TacticalUnit) -> bool:
    """Say whether to brace. A unit that braced for nothing last round marches on."""
    if unit.stance or under(unit) not in (None, HOLD.name) or not unit.wields("brace"):
        return False
    return unit.formation is not Formation.HEDGEHOG and any(
        enemy.mounted and unit.card.bearing(enemy.card.at)[0] > 0
        for enemy in situation.threats(unit)
    )
