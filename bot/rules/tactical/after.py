"""After the battle: casualties, prisoners, decimation, and what carries to the next one."""

from bisect import bisect_left

from bot.core import names
from bot.core.checks import Modifier, itemise, total
from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.report import Weight
from bot.core.ruleset import Aftermath, Fate
from bot.core.soldier import Leader, ability_modifier
from bot.rules.squares.sizes import card_for
from bot.rules.tactical import leaders, points
from bot.rules.tactical.board import Board
from bot.rules.tactical.contests import TacticalRequest, contest
from bot.rules.tactical.deployment import deployment
from bot.rules.tactical.terms import Terms
from bot.rules.tactical.units import TacticalForces, TacticalSide, TacticalUnit

DECIMATION_BONUS = 3
_FATE_BANDS = (10, 15, 20, 25)


def casualty_roll(leader: Leader, dice: Dice) -> tuple[str, str]:
    """Give what became of a leader who was taken out, and the sum."""
    die, con = dice.roll(20), leader.constitution
    bonus = [Modifier(ability_modifier(con), "Con"), Modifier(leader.level, "Hit Dice")]
    result = die + total(bonus)
    fates = (
        f"is dead at {-con} hit points, and horribly scarred (-2 Charisma)",
        "lives, at -9 hit points and horribly scarred (-1 Charisma)",
        "lives, at -5 hit points",
        "lives, at -1 hit point",
    )
    if die == 1:
        fate = f"is dead at {-con - 10} hit points, and the body is missing"
    elif result > _FATE_BANDS[-1]:
        fate = f"lives, with {dice.roll(4)} hit points"
    else:
        fate = fates[bisect_left(_FATE_BANDS, result)]
    return fate, f"d20 {die} {' '.join(map(str, bonus))} = {result}"


def _survival(request: TacticalRequest, unit: TacticalUnit) -> list[Modifier]:
    """List the percentages of a unit's fallen who are only wounded."""
    forces, dice, winner = request.forces, request.dice, request.winner
    con = ability_modifier(unit.constitution or 10)
    if winner is None or winner == unit.side:
        hardiness = sum(dice.roll(4) for _ in range(abs(con))) * (1 if con > 0 else -1)
        shares = [Modifier(25, "victor" if winner else "draw"), Modifier(hardiness, "Con")]
    elif forces.terms(winner).takes_prisoners:
        shares = [Modifier(10, "loser"), Modifier(con, "Con")]
    else:
        shares = [Modifier(2, "no quarter"), Modifier(con, "Con")]
    healers = forces.terms(unit.side).healers
    return [*shares, Modifier(dice.roll(20) if healers else 0, "healers")]


def _tend(request: TacticalRequest, unit: TacticalUnit) -> None:
    record, standing = unit.record, _survivors(unit)
    guards = unit.soldiers(record.guards)
    freed = record.captured if request.winner in (None, unit.side) else 0
    fallen = max(0, unit.full_count - standing - guards - record.captured - record.dead)
    sums: tuple[str, ...] = ()
    back = 0
    if fallen:
        shares = _survival(request, unit)
        back = fallen * min(100, max(0, total(shares))) // 100
        sums = (f"{fallen} fallen × {itemise(shares)}% = {back}",)
    record.wounded += (back + guards + freed) * unit.hit_dice
    record.dead += fallen - back
    record.guards, record.captured = 0, record.captured - freed
    if unit.strength:
        unit.strength, record.wounded = min(unit.max_strength, unit.strength + record.wounded), 0
    returns = (
        (fallen, f"{back} of the {fallen} who fell"),
        (guards, f"{guards} guards"),
        (freed, f"{freed} freed prisoners"),
    )
    if who := names.listing(text for number, text in returns if number):
        text = f"{unit}: {standing} stand, and {who} return, making {_survivors(unit)}."
        request.report.add(Weight.NEWS, text, unit, sums=sums)


def _survivors(unit: TacticalUnit) -> int:
    """Count a unit's soldiers or, if it was wiped out, the wounded whom it left."""
    return unit.soldiers(unit.strength or unit.record.wounded)


def _require_casualties(forces: TacticalForces) -> None:
    if not forces.tended:
        raise Refusal("That waits until the GM has rolled the casualties, under Aftermath.")


def casualties(request: TacticalRequest) -> None:
    forces, report = request.forces, request.report
    if forces.tended:
        raise Refusal("The casualties have already been rolled. /battle log shows them.")
    forces.tended = True
    for unit in forces.units:
        forces.reveal(unit)
        if not unit.alone:
            _tend(request, unit)
    for side in forces.sides:
        for leader in side.terms.fallen:
            fate, working = casualty_roll(leader, request.dice)
            report.add(Weight.NEWS, f"{leader.name} {fate}.", sums=(working,))
        side.terms.fallen = []
    for side in forces.sides:
        army = [unit for unit in forces.units if unit.side == side.name and not unit.alone]
        marched, left = sum(unit.full_count for unit in army), sum(map(_survivors, army))
        taken = sum(unit.record.captured for unit in army)
        lost = f"{max(0, marched - left - taken):,} are dead and {taken:,} are prisoners"
        text = f"{side.name}: of {marched:,} soldiers, {left:,} are left, {lost}."
        report.add(Weight.TURNING, text)


def kill_prisoners(request: TacticalRequest) -> None:
    """Kill the losers' captured and their abandoned wounded."""
    forces, killer = request.forces, request.winner
    if request.side != killer:
        raise Refusal("Only the victor can kill the prisoners.")
    _require_casualties(forces)
    board, killed = Board(forces), 0
    for side in forces.sides:
        army = [unit for unit in forces.units if unit.side == side.name != killer]
        victims = sum(map(_at_mercy, army))
        if not victims:
            continue
        killed += victims
        for unit in army:
            unit.record.dead += _at_mercy(unit)
            unit.record.captured = unit.record.wounded = 0
        bonuses = {name: [_diplomacy(leaders.general(board, name))] for name in (killer, side.name)}
        cowed = next(iter(contest(request, "speaks", bonuses, ties=False))) == killer
        side.terms.next_spirit = -1 if cowed else 1
        text = (
            f"{victims:,} of {side.name} are put to death. It is {'cowed' if cowed else 'enraged'}"
        )
        request.report.add(
            Weight.NEWS, f"{text}: {side.terms.next_spirit:+} on all rolls in their next battle."
        )
    if not killed:
        raise Refusal(f"{killer} holds no prisoners.")


def _at_mercy(unit: TacticalUnit) -> int:
    return unit.record.captured + unit.soldiers(unit.record.wounded)


def _diplomacy(leader: Leader) -> Modifier:
    return Modifier(leader.diplomacy_bonus, "Diplomacy")


def decimate(request: TacticalRequest) -> None:
    (unit,) = request.units
    terms = request.forces.terms(unit.side)
    if not unit.record.routed or unit.record.decimated or not unit.strength:
        raise Refusal(f"{unit} cannot be decimated: that is done once, to a unit that has routed.")
    if terms.next_decimation or terms.decimation > 1:
        raise Refusal(f"{unit.side} still remembers its last decimation, and would gain nothing.")
    _require_casualties(request.forces)
    killed = unit.count // 10
    unit.strength -= killed * unit.hit_dice
    unit.record.dead += killed
    unit.record.decimated, terms.next_decimation = True, DECIMATION_BONUS
    text = f"{killed} of {unit} die by their comrades' hands. {unit.side} has"
    request.report.add(Weight.NEWS, f"{text} +{DECIMATION_BONUS} on discipline in its next battle.")


def aftermath(view: TacticalForces) -> Aftermath:
    return [Fate(u.name, u.side, u.status, u.full_count, _survivors(u)) for u in view.units]


def regroup(request: TacticalRequest) -> TacticalForces:
    old = request.forces
    if not old.tended:
        casualties(request)
    sides = [TacticalSide(name=s.name, temper=s.temper, terms=_carried(s.terms)) for s in old.sides]
    forces = TacticalForces(field=old.field, sides=sides, by_phase=old.by_phase)
    forces.walls, forces.parked = old.walls, old.parked
    standing = zip(old.units, aftermath(old), strict=True)
    veterans = [_veteran(unit, fate.standing) for unit, fate in standing if fate.standing]
    deployment.add(forces, [(unit, None, None) for unit in veterans])
    for unit in veterans:
        forces.reveal(unit)
    return forces


def _veteran(unit: TacticalUnit, soldiers: int) -> TacticalUnit:
    if not unit.strength and unit.leader:
        leaders.appoint(unit, None)
    unit.refresh()
    unit.magic.rest()
    unit.number = None
    if not unit.alone:
        unit.max_strength = soldiers * unit.hit_dice
    unit.strength = unit.max_strength
    unit.cost = unit.price.of(soldiers) + points.leader_cost(unit.leader)
    unit.card = card_for(soldiers, unit.size, unit.mounted, unit.chariot)
    unit.discipline = min(99, unit.discipline + 1)
    return unit


def _carried(terms: Terms) -> Terms:
    return Terms(
        takes_prisoners=terms.takes_prisoners,
        healers=terms.healers,
        camp=terms.camp,
        decimation=terms.next_decimation or max(0, terms.decimation - 1),
        spirit=terms.next_spirit,
    )
