"""A round: the ranged phase, the movement phase and the melee phase, each taken side by side."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from bot.rules.squares.orders import finish, stall
from bot.rules.tactical import (
    attacks,
    camps,
    combat,
    flight,
    leaders,
    maneuvers,
    march,
    morale,
    orders,
    passage,
    spells,
    verbs,
)
from bot.rules.tactical.assault import attacking, deadlock, retreat
from bot.rules.tactical.assault.marshal import Marshal
from bot.rules.tactical.board import Board
from bot.rules.tactical.captain import Captain, melee_target
from bot.rules.tactical.formations import Formation
from bot.rules.tactical.play import Play
from bot.rules.tactical.units import TacticalUnit, Unfinished


class Phase(NamedTuple):
    name: str
    play: Callable[[Play, str], None]
    close: Callable[[Play], None]
    """What follows once every side has had its turn."""
    concerns: Callable[[Board, TacticalUnit], bool]
    """Whether a unit could act in it, judged only by what every side can see."""


def play_round(play: Play) -> None:
    """Play a round or, at the phase pace, one phase in which someone can be seen to act."""
    forces = play.forces
    forces.tended = False
    first = _resume(play) if forces.phase else _begin(play)
    sides = leaders.order_of_play(play)
    schedule = [(phase, side) for phase in PHASES for side in sides]
    shown = False
    for step, (phase, side) in enumerate(schedule[first:], first):
        if forces.by_phase and _worth_a_stop(play, phase, side):
            if shown:
                _suspend(play, step, f"{side}'s {phase.name}")
                return
            shown = True
        phase.play(play, side)
        _take_stock(play)
        if side == sides[-1]:
            phase.close(play)
            play.board.recalculate()
            _take_stock(play)
    forces.phase, forces.step = "", 0


def _begin(play: Play) -> int:
    for unit in play.forces.units:
        if unit.present and (unit.hidden or not play.forces.joined):
            play.meet(unit)
    orders.review(play)
    return 0


def _worth_a_stop(play: Play, phase: Phase, side: str) -> bool:
    # A decided battle finishes its round, so that the pace cannot change the result.
    standing = sum(not morale.beaten(play.forces, each.name) for each in play.forces.sides)
    seen = (unit for unit in play.board.army(side) if not unit.hidden)
    return standing > 1 and any(phase.concerns(play.board, unit) for unit in seen)


def _take_stock(play: Play) -> None:
    """Leave the play as it would be if it were read back from the state."""
    play.board.read_ground()
    if play.works:
        attacking.drop_engines(play)
    if play.frights:
        places = {unit.name: place for place, unit in enumerate(play.forces.units)}
        play.frights = deque(sorted(play.frights, key=lambda fright: places[fright.unit.name]))


def _suspend(play: Play, step: int, coming: str) -> None:
    play.forces.step, play.forces.phase = step, coming
    for unit in play.forces.units:
        if unit.present:
            unit.unfinished = Unfinished(
                spent=play.spent[unit.name],
                shot=unit.name in play.shooters,
                reacted=unit.name in play.reacted,
                power=play.board.power[unit.name],
                frights=[(why, cause) for each, why, cause in play.frights if each is unit],
                criticals=play.criticals.get(unit.name, []),
            )


def _resume(play: Play) -> int:
    for unit in play.forces.units:
        if so_far := unit.unfinished:
            unit.unfinished = None
            play.spent[unit.name], play.board.power[unit.name] = so_far.spent, so_far.power
            play.shooters.update([unit.name] * so_far.shot)
            play.reacted.update([unit.name] * so_far.reacted)
            play.criticals[unit.name] = so_far.criticals
            for trigger, cause in so_far.frights:
                play.frighten(unit, trigger, cause)
    return min(play.forces.step, len(PHASES) * len(play.forces.sides) - 1)


def _could_shoot(board: Board, unit: TacticalUnit) -> bool:
    reach = max(map(attacks.reach, unit.missiles), default=0)
    foes = (e for e in board.forces.units if e.side != unit.side and e.present and not e.hidden)
    in_range = reach and any(unit.card.within(reach, enemy.card) for enemy in foes)
    return not unit.routing and bool(in_range or unit.magic.slots or unit.artillery)


def _shoot(play: Play, side: str) -> None:
    if not any(u.missiles or u.magic.slots or u.engines for u in play.board.army(side)):
        return
    sight = play.sight(side)
    captain = Captain(sight, side)
    for unit in leaders.in_turn(play, side, captain.units):
        if unit.record.astray:
            continue
        if unit.present and play.actions(unit):
            spells.cast(play, sight, unit)
        if play.works and unit.present and attacking.shoot(play, captain, unit):
            continue
        if not (unit.missiles and unit.present and play.fresh(unit)):
            continue
        order = verbs.maneuver(unit)
        if order and not maneuvers.leaves_a_shot(sight, unit, order):
            continue
        if volley := captain.volley(unit):
            combat.shoot(play, unit, volley)


def _move(play: Play, side: str) -> None:
    sight = play.sight(side)
    army = sight.army(side)
    for unit in army:
        if unit.routing and not (play.forces.walls and retreat.flee(play, sight, unit)):
            flight.flee(play, sight, unit)
    morale.rally(play, side)
    camps.stir(play, sight, side)
    for unit in passage.untangle(play, sight, side):
        finish(play, unit, "are through at last")
    captain = Captain(sight, side)
    marshal = Marshal(play, captain) if play.works else None
    marching = leaders.in_turn(play, side, captain.marching_order())
    # Those who pass through a friend go before that friend can march off.
    for unit in sorted(marching, key=lambda each: verbs.under(each) != verbs.PASS.name):
        if unit.fights and not unit.routing and play.actions(unit):
            _march(play, captain, marshal, unit)
    for unit in army:
        # Ride-by Attack looks back at the last charge, so that is forgotten only now.
        if unit.name not in play.chargers:
            unit.charged = False


def _march(play: Play, captain: Captain, marshal: Marshal | None, unit: TacticalUnit) -> None:
    if order := verbs.maneuver(unit):
        orders.obey(play, captain.sight, unit, order)
    elif errand := captain.errand(unit):
        maneuvers.carry_out(play, captain.sight, unit, errand)
    elif marshal and marshal.command(unit):
        return
    elif isinstance(drill := captain.drill(unit), Formation):
        if maneuvers.form(play, unit, drill):
            unit.improvised = True
        _proceed(play, captain, unit)
    elif drill:
        maneuvers.stand(play, unit, drill)
    else:
        _proceed(play, captain, unit)


def _proceed(play: Play, captain: Captain, unit: TacticalUnit) -> None:
    if play.actions(unit) and (move := captain.move(unit, unit.name in play.shooters)):
        if move.steps:
            march.perform(play, unit, move)
        elif unit.order:
            stall(play, unit, unit.order)


def _after_movement(play: Play) -> None:
    spells.after_movement(play)
    for unit in play.forces.units:
        if unit.breach and all(unit.breach != enemy.number for enemy in play.board.ahead(unit)):
            unit.breach = None


def _could_strike(board: Board, unit: TacticalUnit) -> bool:
    return unit.fights and bool(unit.pressing or board.reached(unit))


def _fight(play: Play, side: str) -> None:
    across = passage.contested(play.board)
    for unit in leaders.in_turn(play, side, play.board.army(side)):
        unit.cleaved = False
        if not combat.can_strike(play, unit) or (play.works and attacking.strike(play, unit)):
            continue
        if touched := play.board.reached(unit):
            combat.strike(play, unit, melee_target(unit, touched))
        elif (holder := across.get(unit.name)) and holder.present:
            combat.strike(play, unit, holder)


def _after_melee(play: Play) -> None:
    for unit in list(play.forces.units):
        if unit.present and (unit.conditions or unit.regeneration):
            combat.linger(play, unit)
    for unit in play.forces.units:
        if unit.charged:
            unit.blunted = True
        if unit.present and not unit.routing:
            morale.feel_pressure(play, unit)
    morale.settle(play)
    orders.review(play)
    if play.forces.walls:
        deadlock.review(play)


PHASES = (
    Phase("ranged attacks", _shoot, morale.settle, _could_shoot),
    Phase("movement", _move, _after_movement, lambda board, unit: True),
    Phase("melee", _fight, _after_melee, _could_strike),
)
