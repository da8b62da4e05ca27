"""Carrying out a move: the checks that it calls for, and what waits at its end."""

from bot.core.cards import Card
from bot.core.report import Weight
from bot.rules.squares.steps import Leg, Maneuver, Move, square_up, trace
from bot.rules.tactical import combat, leaders, stakes
from bot.rules.tactical.formations import LARGEST_UNDRILLED
from bot.rules.tactical.play import Play
from bot.rules.tactical.units import TacticalUnit


def _needs_check(unit: TacticalUnit, move: Move, leg: Leg[TacticalUnit]) -> bool:
    if move.maneuver is Maneuver.DISENGAGE:
        return not (unit.charged and unit.has("Ride-by Attack"))
    if move.maneuver is Maneuver.TURN_TO_FACE:
        return not unit.mob
    exempt = unit.mob or unit.light_foot or unit.count <= LARGEST_UNDRILLED
    return not exempt and any(step.drilled for step in move.steps[: len(leg.cards)])


def arrive(play: Play, unit: TacticalUnit, leg: Leg[TacticalUnit], charging: bool = False) -> None:
    """End a leg, and face whatever waits there."""
    board, start = play.board, unit.card
    before = {enemy.name for enemy in board.contacts(unit)}
    if leg.cards:
        play.move(unit, square_up(board, unit, leg.cards[-1]))
    for other in leg.blockers:
        if other.side != unit.side:
            play.reveal(other)
            play.reveal(unit)
    play.meet(unit)
    if charging:
        _strike_home(play, unit, start, leg)
    for enemy in board.contacts(unit) if unit.present else ():
        if enemy.name not in before:
            combat.receive(play, enemy, unit, charging)


def _strike_home(play: Play, unit: TacticalUnit, start: Card, leg: Leg[TacticalUnit]) -> None:
    ground = play.board.footing(unit)
    target = max(play.board.ahead(unit), key=lambda enemy: unit.card.frontage(enemy.card))
    unit.charged = target.flying or ground.elevation(target.card) <= ground.elevation(start)
    unit.blunted, unit.marks.charged = False, True
    play.chargers.add(unit.name)
    deed = "swoop on" if unit.flying else "thunder into" if unit.mounted else "charge"
    play.report.add(Weight.NEWS, f"{unit} {deed if unit.charged else 'toil uphill at'} {target}!")
    stakes.impale(play, unit, [*leg.cards, unit.card], target)


def perform(play: Play, unit: TacticalUnit, move: Move) -> int:
    """Spend a unit's actions on a move, and count the steps that it has not taken.

    A failed check wastes one action, and it tries again.
    """
    if move.maneuver is Maneuver.CHARGE:
        if play.fresh(unit) and (leg := trace(play.board, unit, move)).cards:
            # The blow at the end of the charge is its last action.
            play.spent[unit.name] += play.actions(unit) - 1
            arrive(play, unit, leg, charging=True)
            return 0
        move = Move(Maneuver.MARCH, move.steps)
    while move.steps and unit.fights and play.actions(unit):
        leg = trace(play.board, unit, move)
        if not leg.cards:
            arrive(play, unit, leg)
            break
        play.spent[unit.name] += 1
        if _needs_check(unit, move, leg):
            attempt = unit.does(f"try to {move.maneuver.name.lower().replace('_', ' ')}")
            if not play.passes(leaders.discipline_check(play.board, unit), attempt, unit):
                continue
        unit.charged = False
        arrive(play, unit, leg)
        move = Move(Maneuver.MARCH, move.steps[len(leg.cards) : len(move.steps) - move.run_up])
    return len(move.steps)
