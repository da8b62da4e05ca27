"""A round: each army takes its whole turn, in order of initiative."""

from bot.core.checks import Modifier, itemise, total
from bot.core.forces import Status
from bot.core.report import Weight
from bot.core.soldier import ability_modifier
from bot.rules.armies import Boon
from bot.rules.skirmish import attacks, combat, morale, orders
from bot.rules.skirmish.captain import Captain
from bot.rules.skirmish.commanders import term
from bot.rules.skirmish.companies import has
from bot.rules.skirmish.play import Play
from bot.rules.skirmish.salvos import Deed
from bot.rules.skirmish.units import SkirmishUnit
from bot.rules.squares import flight
from bot.rules.squares.orders import FALL_BACK, finish, stall
from bot.rules.squares.steps import Maneuver, Move, square_up, trace

ACTIONS = 2


def alertness(unit: SkirmishUnit) -> list[Modifier]:
    return [
        Modifier(unit.figure(lambda each: ability_modifier(each.soldier.dexterity))),
        Modifier(unit.figure(lambda e: 4 * has(e.soldier, "Improved Initiative")), "feat"),
        term(unit, Boon.FLEXIBLE_TACTICS),
    ]


def in_turn(units: list[SkirmishUnit]) -> list[SkirmishUnit]:
    """Put armies in order of play. Those that have not rolled, as in an ambush, go last."""
    return sorted(units, key=lambda u: (u.initiative is None, -(u.initiative or 0), -u.precedence))


def play_round(play: Play) -> None:
    armies = [unit for unit in play.forces.units if unit.present]
    for unit in armies:
        play.meet(unit)
    for unit in armies:
        if unit.initiative is None and not unit.lurking:
            die, bonus = play.dice.roll(20), alertness(unit)
            unit.initiative, unit.precedence = die + total(bonus), play.dice.roll(20)
            sums = (f"d20 {die} + {itemise(bonus)} = {unit.initiative}",)
            play.report.add(Weight.DETAIL, unit.does("roll initiative."), unit, sums=sums)
    for unit in in_turn(armies):
        if unit.present:
            take_turn(play, unit)
    for unit in armies:
        orders.review(play, unit)


def take_turn(play: Play, unit: SkirmishUnit) -> None:
    unit.charged = False
    _regenerate(unit)
    if unit.routing:
        deeds = [] if morale.rally(play, unit) else _flee(play, unit)
    else:
        orders.review(play, unit)
        deeds = maneuver(play, unit)
    for deed in deeds:
        combat.perform(play, unit, deed)
        if deed.slot and unit.order and unit.order.do.endswith(deed.slot.prepared.name):
            finish(play, unit, f"have cast {deed.slot.prepared.name}")
    for condition in unit.conditions:
        condition.rounds = condition.rounds and condition.rounds - 1
    unit.conditions = [each for each in unit.conditions if each.rounds != 0]


def _regenerate(unit: SkirmishUnit) -> None:
    """Only the front rank is wounded and not yet dead, so only it heals."""
    if rate := unit.figure(lambda each: each.soldier.regeneration):
        unit.regain(rate * min(unit.count, attacks.PER_SQUARE * unit.card.width))


def _flee(play: Play, unit: SkirmishUnit) -> list[Deed]:
    if (way := flight.way_out(play, play.sight(unit.side), unit)) is None:
        return combat.melee(play.board, unit, full=not unit.single_action)
    combat.provoke(play, unit)
    if unit.present and flight.run(play, unit, way):
        play.withdraw(unit, Status.FLED)
    return []


def maneuver(play: Play, unit: SkirmishUnit) -> list[Deed]:
    """Make an army's moves for its turn, and give what it does at the end of them."""
    sight, order = play.sight(unit.side), unit.order
    captain = Captain(sight, unit)
    if captain.lies_in_wait or not unit.actions():
        return []
    if captain.tends:
        unit.tended, unit.order = True, None
        unit.regain(unit.tenth)
        play.report.add(Weight.NEWS, unit.does("tend the wounded."), unit)
        return []
    if (place := combat.dressed(play.board, unit)) != unit.card:
        play.move(unit, place)
        play.meet(unit)
    standing = captain.deeds(full=not unit.single_action)
    move, then_act = captain.choose(standing)
    actions, start = 1 if unit.single_action else ACTIONS, unit.card
    spent = _go(play, unit, move, 1 if then_act else actions) if move else 0
    if unit.status is not Status.FIGHTING:
        return []
    stuck = unit.card == start and unit.pace and not (standing or sight.opponents(unit))
    if order and order.do == FALL_BACK.name:
        finish(play, unit, "have fallen back" if spent else "cannot fall back")
    elif order and stuck and (order.square or order.unit):
        stall(play, unit, order)
    if not move:
        return standing
    if spent >= actions and not unit.charged:
        return []
    return Captain(sight, unit).deeds(not spent and not unit.single_action, unit.charged)


def _go(play: Play, unit: SkirmishUnit, move: Move, actions: int) -> int:
    """Follow a move until it ends, meets an enemy or has had these actions. Count those spent."""
    board, spent = play.board, 0
    while move.steps and spent < actions:
        leg = trace(board, unit, move)
        if not leg.cards and move.maneuver is Maneuver.CHARGE:
            # Only a hidden enemy can have spoilt it, and marching on finds that enemy.
            move = Move(Maneuver.MARCH, move.steps)
            continue
        if leg.cards and move.maneuver is Maneuver.DISENGAGE:
            combat.provoke(play, unit)
            if unit.status is not Status.FIGHTING:
                break
        if leg.cards:
            play.move(unit, square_up(board, unit, leg.cards[-1]))
            spent += 1
        for other in leg.blockers:
            if other.side != unit.side:
                play.reveal(other)
                play.reveal(unit)
        play.meet(unit)
        if move.maneuver is Maneuver.CHARGE:
            unit.charged = unit.marks.charged = True
        if not leg.cards or unit.charged or board.opponents(unit):
            break
        move = Move(Maneuver.MARCH, move.steps[len(leg.cards) :])
    return spent
