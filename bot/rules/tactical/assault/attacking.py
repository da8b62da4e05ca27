"""The ranged and melee phases for engines, and for those who go after walls and engines."""

from bot.core.cards import Card
from bot.core.orders import Order
from bot.rules.squares.orders import HOLD
from bot.rules.tactical import attacks
from bot.rules.tactical.arms import Arm
from bot.rules.tactical.assault import artillery, breaching, climbing, cover, levels, orders, walls
from bot.rules.tactical.assault.artillery import Mark
from bot.rules.tactical.assault.verbs import DISABLE, LEAVE, VERBS, WRECK
from bot.rules.tactical.board import Board
from bot.rules.tactical.captain import Captain
from bot.rules.tactical.captain.situation import Situation
from bot.rules.tactical.play import ACTIONS, Play
from bot.rules.tactical.units import TacticalUnit
from bot.rules.tactical.verbs import under

DANGER_CLOSE = 4
"""The captain lobs no stone at an enemy this near to a friend."""
FRAIL = 120
"""A section with no more hit points than this will fall to a few stones."""
WORTH_AN_ARROW = 3
"""The damage that a volley must do to an engine, for the captain to spend it so."""


def shoot(play: Play, captain: Captain, unit: TacticalUnit) -> bool:
    """Take a unit's ranged phase if walls or engines decide it, and say whether they did."""
    sight, do = captain.sight, under(unit)
    if sight.opponents(unit) or not play.fresh(unit):
        return do in VERBS
    target = sight.numbered.get(unit.order.unit) if unit.order else None
    if unit.artillery and do != LEAVE.name:
        ordered = orders.mark_of(unit.order, target) if unit.order else None
        mark = ordered or _choose(captain.situation, unit)
        real = play.board.numbered[mark.unit.number] if mark and mark.unit else None
        artillery.serve(play, unit, mark and mark._replace(unit=real))
        return True
    if do in (None, HOLD.name) and unit.archer:
        target = _sheltered_foe(captain, unit)
    elif do != WRECK.name:
        return do in VERBS
    if target and (arm := bow_for(sight, unit, target)):
        _shoot_engine(play, unit, arm, play.board.numbered[target.number])
        return True
    return do in VERBS


def bow_for(board: Board, unit: TacticalUnit, target: TacticalUnit) -> Arm | None:
    """Give a missile that can reach a unit's engines, which no roof of their own protects."""
    if not target.engines or not target.present or cover.shut_in(unit):
        return None
    seen = levels.in_sight(board.forces.walls, unit, target)
    return next((a for a in unit.missiles if seen and attacks.in_arc(board, unit, a, target)), None)


def _sheltered_foe(captain: Captain, unit: TacticalUnit) -> TacticalUnit | None:
    """Find engines for archers who have no troops to shoot at."""
    for foe in captain.situation.foes(unit):
        arm = bow_for(captain.sight, unit, foe)
        if arm and unit.card.gap(foe.card) <= 2 * arm.range:
            harm = breaching.volley(captain.sight, unit, arm, foe).average(foe.engines[0])
            return foe if harm >= WORTH_AN_ARROW and not captain.volley(unit) else None
    return None


def _shoot_engine(play: Play, unit: TacticalUnit, arm: Arm, target: TacticalUnit) -> None:
    play.spent[unit.name] += 1
    play.shooters.add(unit.name)
    unit.marks.shot_at = target.number
    arm.ammunition -= 1
    breaching.strike(play, unit, breaching.volley(play.board, unit, arm, target), target.engines[0])


def _choose(situation: Situation, unit: TacticalUnit) -> Mark | None:
    """Choose a section about to fall, then an enemy under fire or in sight, and then a gate."""
    sight, engine = situation.sight, unit.artillery[0]
    friends = [each.card for each in situation.army if each is not unit and not each.hidden]

    def safe(card: Card) -> bool:
        return not (engine.lobs and any(card.within(DANGER_CLOSE, f) for f in friends))

    def appeal(mark: Mark) -> tuple[bool, bool]:
        ranged = artillery.aim_at(engine, mark) == engine.aim
        return ranged, artillery.sees(sight, unit, mark.square)

    theirs = (wall for wall in sight.forces.walls if not sight.forces.holds(unit.side, wall))
    worn = [
        s for wall in theirs for s in walls.sections(wall) if s.hp and (s.gate or s.hp <= FRAIL)
    ]
    worn = sorted((s for s in worn if safe(breaching.spot(s.at))), key=lambda section: section.hp)
    foes = [Mark(foe.card.at, foe) for foe in situation.foes(unit) if foe.fights and safe(foe.card)]
    marks = [
        *(Mark(each.at) for each in worn if each.hp <= FRAIL and engine.lobs),
        *sorted(foes, key=appeal, reverse=True),
        *(Mark(each.at) for each in worn),
    ]
    return next((mark for mark in marks if not artillery.obstacle(sight, unit, engine, mark)), None)


def strike(play: Play, unit: TacticalUnit) -> bool:
    """Take a unit's melee phase if it spends that on a thing, and say whether it did."""
    board = play.board
    if unit.order and (target := _engines_at_hand(board, unit, unit.order)):
        if unit.order.do == DISABLE.name:
            working = next(each for each in target.engines if not each.disabled)
            breaching.tinker(play, unit, working, target)
        elif blow := breaching.blow(board, unit, target.engines[0]):
            breaching.strike(play, unit, blow, target.engines[0])
        return True
    unit.tinkering = 0
    thing = breaching.thing_at(play.forces, unit.pressing) if unit.pressing else None
    if not thing or board.opponents(unit):
        return False
    # Swinging a ram is a full-round action.
    ready = not breaching.ram(unit) or play.fresh(unit)
    if ready and (blow := breaching.blow(board, unit, thing)):
        play.spent[unit.name] = ACTIONS
        breaching.strike(play, unit, blow, thing)
    return True


def _engines_at_hand(board: Board, unit: TacticalUnit, order: Order) -> TacticalUnit | None:
    if order.do not in (WRECK.name, DISABLE.name):
        return None
    target = next((each for each in board.reached(unit) if each.number == order.unit), None)
    left = target and any(order.do == WRECK.name or not e.disabled for e in target.engines)
    return target if left else None


def drop_engines(play: Play) -> None:
    """Leave on the field the engines of those who have run or fallen."""
    for unit in play.forces.units:
        if unit.engines and not unit.hidden and not unit.fights:
            climbing.park(play, unit)
