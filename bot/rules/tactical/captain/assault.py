"""How a unit that is free to choose gets at the enemy: by the flank, from the air or head on."""

from bot.core.grid import distance
from bot.rules.squares import routes
from bot.rules.squares.steps import SHORTEST_CHARGE, Maneuver, Move, Step, charge_range, walk
from bot.rules.tactical import appraisal, attacks
from bot.rules.tactical.captain.situation import LINE_PACE, Situation
from bot.rules.tactical.units import TacticalUnit

CROWDING = 4
"""How many squares further an enemy seems for each friend already making for it."""
SCREENING = 4
"""How many squares nearer it seems when it is about to reach archers."""
MOST_ATTACKERS = 3
SHAKY = 0.9
"""An enemy that is surer than this of a morale check is not worth a maneuver to cause one."""
STAUNCH = 0.75
"""An enemy that is this sure of one is worth the longer way to its rear."""
BLOWS = 0.2
"""What a flanker's blows are worth, beside the chance that its coming routs the enemy."""
OUTMATCHED = -0.3
FLANKING_ROUNDS = 3
"""How many rounds' march away a unit looks for a flank."""
LONGEST_DETOUR = 5
"""The rounds that a unit will spend on reaching a flank."""


def opening(situation: Situation, unit: TacticalUnit) -> TacticalUnit | None:
    """Find the enemy that is best taken in the flank, of those nearby that a friend holds."""
    if unit.aimed or not situation.sight.forces.joined:
        return None

    def inviting(enemy: TacticalUnit) -> bool:
        holders = len(situation.holders(enemy))
        return (
            0 < holders < MOST_ATTACKERS - situation.claims[enemy.name]
            and unit.card.within(FLANKING_ROUNDS * charge_range(unit), enemy.card)
            and attacks.has_flanks(situation.sight, enemy)
        )

    def appeal(enemy: TacticalUnit) -> float:
        gain = (BLOWS + 1 - situation.nerve(enemy)) * situation.stake(enemy)
        return gain / (unit.card.gap(enemy.card) + charge_range(unit))

    best = max(filter(inviting, situation.targets(unit)), key=appeal, default=None)
    return None if not best or situation.exposed(unit, unit.card) else best


def outflank(situation: Situation, unit: TacticalUnit, has_shot: bool) -> Move | None:
    """Go for an opening, unless that would offer the unit's own flank to another enemy."""
    if not (enemy := opening(situation, unit)):
        return None
    sight, longest = situation.sight, LONGEST_DETOUR * charge_range(unit)

    def safely(steps: list[Step] | None) -> Move | None:
        if not steps:
            return None
        *_, end = walk(unit.card, steps)
        return None if situation.exposed(unit, end) else Move(Maneuver.MARCH, steps)

    # An enemy that will not break must be cut down, and every blow at its rear hits.
    far_side = unit.flying or situation.nerve(enemy) >= STAUNCH
    move = (
        (safely(routes.round_to_rear(sight, unit, enemy, longest)) if far_side else None)
        or (None if has_shot else routes.charge(sight, unit, [enemy], flanking=True))
        or safely(routes.round_to_flank(sight, unit, enemy, longest))
    )
    situation.claims[enemy.name] += move is not None
    return move


def swoop(situation: Situation, unit: TacticalUnit, opponents: list[TacticalUnit]) -> Move | None:
    """Send fliers, who always count as flanking, at a fresh enemy that is likely to break."""
    sight = situation.sight
    if unit.order or not unit.flying:
        return None

    def appeal(enemy: TacticalUnit) -> float:
        checks = 2 if situation.holders(enemy) else 1
        return (1 - situation.nerve(enemy) ** checks) * (2 + appraisal.prize(sight, enemy))

    prey = [
        enemy
        for enemy in situation.foes(unit)
        if not enemy.flying
        and all(enemy is not each for each in opponents)
        and unit.card.within(charge_range(unit) - SHORTEST_CHARGE, enemy.card)
        and attacks.has_flanks(sight, enemy)
        and situation.nerve(enemy) < SHAKY
        and (enemy.leader or not situation.covered(unit, enemy))
    ]
    best = sorted(prey, key=appeal, reverse=True)[:MOST_ATTACKERS]
    return next(filter(None, (routes.swoop(sight, unit, e, bool(opponents)) for e in best)), None)


def draw_off(
    situation: Situation, unit: TacticalUnit, opponents: list[TacticalUnit]
) -> Move | None:
    """Back away from a beset enemy that has kept its nerve, to shake it with a fresh charge."""
    enemy = opponents[0]
    spare = unit.number in enemy.flanked_by or (enemy.outnumbered and not enemy.flanked_by)
    if unit.order or len(opponents) > 1 or not spare:
        return None
    held = unit.flying or len(situation.holders(enemy)) > 1
    if not held or situation.nerve(enemy) >= SHAKY:
        return None
    run_up = Move(Maneuver.DISENGAGE, [Step.BACK] * SHORTEST_CHARGE)
    return routes.first_legal(situation.sight, unit, [run_up])


def charge(situation: Situation, unit: TacticalUnit, targets: list[TacticalUnit]) -> Move | None:
    """Charge, though not alone into a much better unit unless ordered or aggressive."""
    if not (unit.order or situation.aggressive):
        near = (e for e in targets if unit.card.within(charge_range(unit) + 1, e.card))
        targets = [e for e in near if situation.holders(e) or appraisal.edge(unit, e) > OUTMATCHED]
        if unit.pace > LINE_PACE and not situation.threats(unit):
            # Riders outrun their friends, and so would be outnumbered before help came.
            targets = [e for e in targets if e.archer or not situation.covered(unit, e)]
    return routes.charge(situation.sight, unit, targets)


def approach(situation: Situation, unit: TacticalUnit, targets: list[TacticalUnit]) -> Move:
    """Pick an enemy and march on it: straight, behind a friend who is going too, or round."""
    sight = situation.sight

    def remoteness(enemy: TacticalUnit) -> float:
        # Favouring what is straight ahead keeps a line together, and a unit to its choice.
        at = enemy.card.at
        way = distance(unit.card.at, at) + abs(unit.card.bearing(at)[1]) // 2
        lure = appraisal.prize(sight, enemy) / 2 + SCREENING * (enemy.name in situation.raiders)
        return way + CROWDING * situation.claims[enemy.name] - lure

    target = min(targets, key=remoteness)
    situation.claims[target.name] += 1
    lane = routes.lane(sight, unit, target.card.at)
    passable = {enemy.name for enemy in targets}
    meets = bool(lane.blockers) and all(each.name in passable for each in lane.blockers)
    follows = not unit.aimed and all(each.name in situation.column for each in lane.blockers)
    situation.column.add(unit.name)
    if meets and lane.steps:
        return Move(Maneuver.MARCH, lane.steps, SHORTEST_CHARGE)
    if (follows or not lane.blockers) and not lane.bad_ground:
        return Move(Maneuver.MARCH, routes.beeline(unit.card, target.card.at))
    if steps := routes.round_to_enemy(sight, unit, targets):
        return Move(Maneuver.MARCH, steps, SHORTEST_CHARGE)
    return Move(Maneuver.MARCH, lane.steps or routes.turn_toward(unit.card, target.card.at))
