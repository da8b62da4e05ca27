"""A side's camp on the field, which tempts the enemy's units and draws back its own."""

from statistics import median

from bot.core.cards import Card
from bot.core.checks import Check, Modifier
from bot.core.forces import Status
from bot.core.procedures import Procedure, Subject, When
from bot.core.report import Weight
from bot.core.scene import Patch, Stuff
from bot.rules.squares import routes
from bot.rules.squares.steps import Maneuver, Move, charge_range
from bot.rules.tactical import leaders, march
from bot.rules.tactical.board import Board
from bot.rules.tactical.contests import TacticalRequest
from bot.rules.tactical.play import Play
from bot.rules.tactical.terms import Camp
from bot.rules.tactical.units import TacticalForces, TacticalUnit

WIDTH, DEPTH = 7, 3
GUARD_RADIUS = 3
CAMPS = {
    Camp.OPEN: "has its baggage in an open camp, on its own edge of the field",
    Camp.FORTIFIED: "has its baggage in a fortified camp, which tempts nobody",
    Camp.NONE: "has no camp on the field",
}


def ground(forces: TacticalForces, side: str) -> Card:
    """Give the squares of a side's camp, in the middle of its own edge."""
    edge, field = forces.edge(side), forces.field
    x, y = (
        {-1: DEPTH // 2, 0: length // 2, 1: length - 1 - DEPTH // 2}[step]
        for step, length in zip(edge.step, (field.width, field.height), strict=True)
    )
    return Card(x, y, edge.turned(4), WIDTH, DEPTH)


def patches(view: TacticalForces) -> list[Patch]:
    return [
        Patch(
            f"{side.name}'s {'plundered ' * side.terms.plundered}camp",
            Stuff.STOCKADE if side.terms.camp is Camp.FORTIFIED else Stuff.CAMP,
            ground(view, side.name).box,
        )
        for side in view.sides
        if side.terms.camp is not Camp.NONE
    ]


def stir(play: Play, sight: Board, side: str) -> None:
    """Open a side's movement: tempt its units, and move those that are out of hand."""
    if all(each.terms.camp is not Camp.OPEN for each in play.forces.sides):
        return
    for unit in sight.army(side):
        record = unit.record
        if unit.status is not Status.FIGHTING:
            record.astray = None
        elif sight.opponents(unit):
            # A looter goes on once the fight is over, but a defender has found the enemy.
            record.astray = None if record.astray == side else record.astray
        elif record.astray or _is_tempted(play, sight, unit):
            (_defend if record.astray == side else _loot)(play, sight, unit)


def _obeys(play: Play, unit: TacticalUnit, attempt: str) -> bool:
    """Check discipline, with the rating of the unit's own commander in place of the general's."""
    check = leaders.discipline_check(play.board, unit)
    staff = (leader for _, leader in leaders.commanders(play.board, unit.side))
    if own := unit.leader or next((each for each in staff if each.name == unit.commander), None):
        rating = Modifier(own.rating, "commander")
        bonus = [rating if each.label == "general" else each for each in check.bonus]
        check = Check(bonus, check.against, check.target)
    return play.passes(check, unit.does(attempt), unit)


def _has_goods(unit: TacticalUnit) -> bool:
    """Say whether a unit cares for baggage, and could go to it."""
    return bool(unit.pace) and not (unit.mob or unit.alone or unit.helpless)


def _has_clear_run(sight: Board, unit: TacticalUnit, owner: str) -> bool:
    """Say whether a unit is through the line, with a lightly guarded camp in front of it."""
    camp, terms = ground(sight.forces, owner), sight.forces.terms(owner)
    gap = unit.card.gap(camp)
    if terms.camp is not Camp.OPEN or terms.plundered or gap > 2 * charge_range(unit):
        return False
    army = [each for each in sight.army(owner) if each.fights]
    guards = [each for each in army if each.card.within(GUARD_RADIUS, camp)]
    line = [each.card.gap(camp) for each in army if not each.card.within(GUARD_RADIUS, camp)]
    if 2 * sum(each.power for each in guards) >= unit.power or (line and gap >= median(line)):
        return False
    return (
        not any(
            each.side != unit.side and each.fights and not each.card.within(GUARD_RADIUS, camp)
            for each in sight.others(unit, unit.card.line_to(camp))
        )
        and not routes.lane(sight, unit, camp.at).bad_ground
    )


def _is_tempted(play: Play, sight: Board, unit: TacticalUnit) -> bool:
    """Check once each time that the chance arises."""
    enemies = (each.name for each in play.forces.sides if each.name != unit.side)
    prize = next((e for e in enemies if _has_goods(unit) and _has_clear_run(sight, unit, e)), None)
    checked, unit.record.tempted = unit.record.tempted, prize is not None
    if prize is None or checked or _obeys(play, unit, "try to resist the enemy's camp"):
        return False
    play.reveal(unit)
    unit.record.astray, unit.order = prize, None
    play.report.add(Weight.TURNING, f"{unit} break ranks to plunder the camp of {prize}!")
    return True


def _run(play: Play, sight: Board, unit: TacticalUnit, camp: Card) -> None:
    """Make for a camp. A unit that finds no way there comes back to its senses."""
    if unit.card.within(1, camp) or not play.actions(unit):
        return
    if steps := routes.to_square(sight, unit, camp.at):
        march.perform(play, unit, Move(Maneuver.MARCH, steps))
    else:
        unit.record.astray = None


def _loot(play: Play, sight: Board, unit: TacticalUnit) -> None:
    owner = unit.record.astray or unit.side
    camp, terms = ground(play.forces, owner), play.forces.terms(owner)
    if terms.plundered and unit.card.within(1, camp) and _obeys(play, unit, "try to leave off"):
        unit.record.astray = None
        play.report.add(Weight.NEWS, f"{unit} have had their fill, and fall in again.")
        return
    _run(play, sight, unit, camp)
    if unit.present and unit.card.within(1, camp) and not terms.plundered:
        terms.plundered, terms.healers = True, False
        play.report.add(Weight.TURNING, f"{unit} plunder the camp of {owner}.")
        _raise_the_alarm(play, owner)
    _use_up(play, unit)


def _raise_the_alarm(play: Play, owner: str) -> None:
    for unit in play.board.army(owner):
        free = unit.status is Status.FIGHTING and not play.board.opponents(unit)
        if free and _has_goods(unit) and not _obeys(play, unit, "try to forget their baggage"):
            unit.record.astray, unit.order = owner, None
            play.report.add(Weight.NEWS, f"{unit} quit the line to save their baggage!", unit)


def _defend(play: Play, sight: Board, unit: TacticalUnit) -> None:
    camp = ground(play.forces, unit.side)
    enemies = (each for each in sight.forces.units if each.present and each.side != unit.side)
    raided = any(each.record.astray == unit.side for each in enemies)
    if not raided or unit.card.within(GUARD_RADIUS, camp):
        unit.record.astray = None
    else:
        _run(play, sight, unit, camp)
        _use_up(play, unit)


def _use_up(play: Play, unit: TacticalUnit) -> None:
    """Leave the captain nothing to do with a unit, unless it has run into a fight."""
    if unit.present and unit.record.astray and not play.board.opponents(unit):
        play.spent[unit.name] += play.actions(unit)


def _pitch(request: TacticalRequest) -> None:
    terms = request.forces.terms(request.side)
    terms.camp = Camp(request.value)
    request.report.add(Weight.NEWS, f"{request.side} {CAMPS[terms.camp]}.")


PROCEDURE = Procedure(
    "camp",
    "An exposed camp tempts looters and draws defenders",
    _pitch,
    Subject.SIDE,
    (When.BEFORE,),
    tuple(CAMPS),
)
