"""Battlefield maneuvers as orders: what bars each one, and how it is carried out."""

from bot.core.errors import Refusal
from bot.core.orders import Aim, Order, Verb
from bot.core.report import Weight
from bot.core.rest import once
from bot.rules.squares import routes
from bot.rules.squares.steps import Maneuver, Move, trace
from bot.rules.tactical import leaders, march, morale, passage, shoving, stakes, steps, verbs
from bot.rules.tactical.board import Board
from bot.rules.tactical.formations import FEWEST_IN_FORMATION, TOO_FEW, Formation, Stance
from bot.rules.tactical.play import ACTIONS, Play
from bot.rules.tactical.units import TacticalForces, TacticalUnit
from bot.rules.tactical.verbs import FORMS, MARCHES, STANCES, VERBS


def _plan(board: Board, unit: TacticalUnit, order: Order) -> steps.Plan:
    words = MARCHES.get(VERBS[order.do])
    others = once(_without, board.forces, unit)
    return steps.plan(others, unit, words or order.words, whole=not words)


def _wedge_in(board: Board, unit: TacticalUnit) -> TacticalUnit | None:
    return next((e for e in board.opponents(unit) if e.breach and e.breach == unit.number), None)


def immobile(unit: TacticalUnit) -> str | None:
    if unit.pace:
        return None
    if not unit.speed or unit.rooted:
        return "it is held fast" if unit.speed else "its speed is 0"
    return "a hedgehog cannot move, so form close order first"


def _without(forces: TacticalForces, unit: TacticalUnit) -> Board:
    return Board.around(forces, unit, without=True)


def obstacle(board: Board, unit: TacticalUnit, order: Order) -> str | None:
    """Say why a unit that is equipped for a maneuver cannot perform it here and now."""
    verb, engaged = VERBS[order.do], bool(board.opponents(unit))
    if verb in MARCHES or verb is verbs.STEPS:
        return immobile(unit) or _obstacle_to_steps(board, unit, order)
    leaving_hedgehog = verb in FORMS and unit.formation is Formation.HEDGEHOG
    if board.wading(unit) and verb is not verbs.GAP and not leaving_hedgehog:
        return "in water it can only march"
    if verb in (verbs.BULL_RUSH, verbs.REPULSE, verbs.DISENGAGE):
        return _obstacle_in_melee(board, unit, verb) if engaged else "it is not in melee"
    if engaged and verb is not verbs.RALLY:
        return "it is locked in melee"
    if formation := FORMS.get(verb):
        if formation is unit.formation and not unit.disordered:
            return "it is already in that formation"
        if unit.count < FEWEST_IN_FORMATION and not leaving_hedgehog:
            return TOO_FEW
    if verb is verbs.GAP:
        return immobile(unit) or (None if passage.gap(board, unit) else "no gap lies just ahead")
    if verb is verbs.STAKES and unit.flying:
        return "it is in the air"
    if verb in (verbs.PASS, verbs.RALLY):
        return _obstacle_with_friend(board, unit, order)
    return None


def _obstacle_to_steps(board: Board, unit: TacticalUnit, order: Order) -> str | None:
    try:
        _plan(board, unit, order)
    except Refusal as refusal:
        return str(refusal)
    return None


def _obstacle_in_melee(board: Board, unit: TacticalUnit, verb: Verb) -> str | None:
    if verb is verbs.REPULSE:
        return None if _wedge_in(board, unit) else "no wedge has driven into it"
    if reason := immobile(unit):
        return reason
    if verb is verbs.DISENGAGE:
        return None if routes.break_off(board, unit) else "it has no room to get clear"
    if not unit.formation.drill.close:
        return "it is not in close order"
    return None if board.ahead(unit) else "no enemy is at its front"


def wrong_friend(unit: TacticalUnit, order: Order, friend: TacticalUnit | None) -> str | None:
    if VERBS[order.do].aim is not Aim.FRIEND:
        return None
    if not friend or not friend.present or friend.side != unit.side or friend is unit:
        return "it needs another unit of its own side"
    return VERBS[order.do].fault_in(friend)


def _obstacle_with_friend(board: Board, unit: TacticalUnit, order: Order) -> str | None:
    friend = board.numbered.get(order.unit)
    reason = wrong_friend(unit, order, friend)
    if reason or not friend or order.do == verbs.RALLY.name:
        return reason
    if reason := immobile(unit) or passage.unwilling(board, friend):
        return reason
    stuck = unit.card.within(1, friend.card) and not passage.through(board, unit, friend)
    return f"there is no room beyond {friend}" if stuck else None


def leaves_a_shot(board: Board, unit: TacticalUnit, order: Order) -> bool:
    """Say whether a maneuver takes one action, so that the unit can shoot first."""
    verb = VERBS[order.do]
    if unit.single_action or obstacle(board, unit, order):
        return False
    if verb is verbs.STEPS:
        return _plan(board, unit, order).actions == 1
    return verb in MARCHES or verb in STANCES or (verb in FORMS and _at_once(unit, FORMS[verb]))


def _at_once(unit: TacticalUnit, formation: Formation) -> bool:
    """Say whether a unit can go straight into a formation, without closing up first."""
    if unit.formation is Formation.HEDGEHOG:
        return False
    special = formation.drill.close and formation is not Formation.CLOSE
    return not special or unit.formation.drill.close


def _attempt(play: Play, unit: TacticalUnit, what: str, again: bool = True) -> bool:
    """Spend an action on a discipline check and, after a failure, any other that is left."""
    while play.actions(unit):
        play.spent[unit.name] += 1
        if play.passes(
            leaders.discipline_check(play.board, unit), unit.does(f"try to {what}"), unit
        ):
            return True
        if not again:
            break
    return False


def form(play: Play, unit: TacticalUnit, formation: Formation) -> bool:
    """Work toward a formation, and say whether the unit is now in it."""
    if unit.formation is Formation.HEDGEHOG:
        if play.fresh(unit):
            play.spent[unit.name] = ACTIONS
            unit.form(Formation.CLOSE)
    elif unit.formation is formation:
        unit.form(formation)
    else:
        for stage in [formation] if _at_once(unit, formation) else [Formation.CLOSE, formation]:
            if _attempt(play, unit, f"form {stage}"):
                unit.form(stage)
    return unit.formation is formation


def stand(play: Play, unit: TacticalUnit, stance: Stance) -> None:
    what = "ready a counter charge" if stance is Stance.COUNTER else stance.value
    if unit.stance is not stance and _attempt(play, unit, what):
        unit.stance = stance
        play.report.add(Weight.DETAIL, f"{unit} {what}.", unit)


def carry_out(play: Play, sight: Board, unit: TacticalUnit, order: Order) -> str | None:
    """Spend a unit's movement on a maneuver. Once it is done, say how: "have formed phalanx"."""
    verb = VERBS[order.do]
    if formation := FORMS.get(verb):
        return f"have formed {formation}" if form(play, unit, formation) else None
    if stance := STANCES.get(verb):
        stand(play, unit, stance)
        return None
    return _DEEDS.get(verb, _take_steps)(play, sight, unit, order)


def _take_steps(play: Play, sight: Board, unit: TacticalUnit, order: Order) -> str | None:
    move = _plan(sight, unit, order).move
    left = march.perform(play, unit, move)
    if left == len(move.steps):
        return None
    return (
        f"{'have stopped short' if left else 'stand'} at {unit.card.at}, facing {unit.card.facing}"
    )


def _disengage(play: Play, sight: Board, unit: TacticalUnit, order: Order) -> str | None:
    move = routes.break_off(sight, unit)
    left = move and march.perform(play, unit, move) < len(move.steps)
    return "have broken away" if left else None


def _bull_rush(play: Play, sight: Board, unit: TacticalUnit, order: Order) -> str | None:
    target = max(play.board.ahead(unit), key=lambda enemy: unit.card.frontage(enemy.card))
    if not _attempt(play, unit, "bull rush", again=False):
        return None
    moved = shoving.bull_rush(play, unit, target)
    return "have gained ground" if moved else f"cannot shift {target}"


def _repulse(play: Play, sight: Board, unit: TacticalUnit, order: Order) -> str | None:
    wedge = _wedge_in(play.board, unit)
    if not wedge or unit.name in play.shooters:
        return None
    play.spent[unit.name] += 1
    play.shooters.add(unit.name)
    return f"throw back the wedge of {wedge}" if shoving.repulse(play, unit, wedge) else None


def _dig(play: Play, sight: Board, unit: TacticalUnit, order: Order) -> str | None:
    # An order that stands from the first round was given before the battle, with time to spare.
    if play.forces.round > 1:
        if not play.fresh(unit) or not (unit.digging or _attempt(play, unit, order.do)):
            return None
        play.spent[unit.name] = ACTIONS
        unit.digging += 1
        if unit.digging < stakes.ROUNDS:
            return None
    squares = stakes.plant(play, unit)
    return f"have staked {squares[0]} to {squares[-1]}" if squares else "have wasted their stakes"


def _approach(play: Play, sight: Board, unit: TacticalUnit, friend: TacticalUnit) -> str | None:
    way = routes.to_square(sight, unit, friend.card.at) if unit.pace else []
    stuck = march.perform(play, unit, Move(Maneuver.MARCH, way)) == len(way)
    return f"can get no nearer to {friend}" if stuck and play.actions(unit) else None


def _pass(play: Play, sight: Board, unit: TacticalUnit, order: Order) -> str | None:
    host = sight.numbered[order.unit]
    if host.tangled:
        return None
    if not (way := passage.through(sight, unit, host)):
        return _approach(play, sight, unit, host)
    return f"have passed through {host}" if passage.pass_through(play, unit, host, way) else None


def _cross(play: Play, sight: Board, unit: TacticalUnit, order: Order) -> str | None:
    way = passage.gap(sight, unit)
    if not way or not play.fresh(unit):
        return None
    if way.holder:
        if way.mouth != unit.card:
            passage.go(play, unit, way.mouth)
        play.reveal(unit)
        return None
    return "are through the gap" if passage.cross(play, unit, way.beyond) else None


def _rally(play: Play, sight: Board, unit: TacticalUnit, order: Order) -> str | None:
    """Ride after a unit that is out of earshot. One within it has had its call already."""
    friend, leader = sight.numbered[order.unit], unit.leader
    if not leader or leaders.reaches(unit, leader, friend, leaders.RALLY_RADIUS):
        return None
    way = routes.to_square(sight, unit, friend.card.at) if unit.pace else []
    one_move = len(trace(sight, unit, Move(Maneuver.MARCH, way)).cards)
    march.perform(play, unit, Move(Maneuver.MARCH, way[:one_move]))
    if not unit.present or not leaders.reaches(unit, leader, friend, leaders.RALLY_RADIUS):
        return _approach(play, sight, unit, friend) if unit.present else None
    if play.actions(unit) and not sight.wading(unit):
        play.spent[unit.name] += 1
        morale.call_back(play, leader, friend)
    return None


_DEEDS = {
    verbs.DISENGAGE: _disengage,
    verbs.BULL_RUSH: _bull_rush,
    verbs.REPULSE: _repulse,
    verbs.STAKES: _dig,
    verbs.PASS: _pass,
    verbs.GAP: _cross,
    verbs.RALLY: _rally,
}
