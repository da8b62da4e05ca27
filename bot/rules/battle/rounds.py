"""Playing rounds up to a turning point, and the end of the fighting."""

from bot.core import names
from bot.core.errors import Refusal
from bot.core.forces import Marks, Status
from bot.core.game import Kind, Play, action
from bot.core.report import Report, Weight
from bot.rules.battle import secrets
from bot.rules.battle.state import Battle, Lull
from bot.rules.battle.view import DRAW

LULL_LIMIT = 20
ROUND_LIMIT = 500


@action(Kind.RESOLUTION)
def advance(play: Play[Battle], most: int | None = None) -> str:
    """Play until something happens that the table should see, or for `most` rounds.

    Where the system stops inside a round, so does this, unless it was asked for whole rounds.
    """
    battle, report = play.state, play.report
    armies = battle.armies
    _require_a_fight(battle)
    for unit in armies.units:
        unit.marks, unit.issued = Marks(), None
    if not battle.lull.lows:
        battle.lull.lows = _strengths(battle)
    first = armies.round + (not armies.phase)
    if armies.phase and not most:
        report.add(Weight.NEWS, f"Played: {armies.phase}.")
    stepwise, turned = bool(armies.phase), False
    while True:
        told = len(report.entries)
        armies.round = report.round = armies.round + (not armies.phase)
        battle.ruleset.play_round(armies, play.dice, report)
        stepwise |= bool(armies.phase)
        if not armies.phase:
            _end_round(battle, report)
        battle.winner = verdict(battle)
        turned |= any(entry.weight is Weight.TURNING for entry in report.entries[told:])
        enough = turned or armies.round - first + 1 == most
        if battle.winner or (stepwise and not most) or (enough and not armies.phase):
            break
        if not armies.phase:
            play.keep_still(armies.round)
    report.round = None
    secrets.keep_figures_back(battle, report)
    _tally_losses(battle, report)
    announce(battle, report)
    last = armies.round
    if stepwise and not most:
        return f"played part of round {last}"
    return f"played round {last}" if last == first else f"played rounds {first} to {last}"


def _end_round(battle: Battle, report: Report) -> None:
    armies = battle.armies
    for unit in armies.units:
        if unit.circumstances:
            unit.circumstances = [each for each in unit.circumstances if each.until != armies.round]
    secrets.end_round(battle, report)
    if _awaiting(battle):
        battle.lull = Lull(lows=_strengths(battle))
    else:
        _watch_the_lull(battle, report)


@action(Kind.RESOLUTION, gm_only=False)
def concede(play: Play[Battle]) -> str:
    battle, side = play.state, play.state.view(play.actor).own_side(None)
    if battle.winner or side in battle.conceded:
        raise Refusal(f"{side} has nothing left to concede.")
    battle.conceded.append(side)
    for unit in [unit for unit in battle.armies.units if unit.side == side and unit.present]:
        battle.ruleset.edit(battle.armies, unit, "status", Status.FLED)
    play.report.add(Weight.TURNING, f"{side} concedes, and leaves the field.")
    battle.winner = verdict(battle)
    battle.decreed = battle.winner is not None
    announce(battle, play.report)
    return "conceded"


def verdict(battle: Battle) -> str | None:
    standing = standing_sides(battle)
    if len(standing) == 1:
        return standing[0]
    worn_out = battle.lull.rounds >= LULL_LIMIT or battle.armies.round >= ROUND_LIMIT
    return DRAW if worn_out or not standing else None


def reassess(battle: Battle, report: Report) -> None:
    """Judge the battle afresh once the GM has changed its units."""
    battle.lull = Lull()
    if battle.armies.round and not battle.decreed and (winner := verdict(battle)) != battle.winner:
        battle.winner = winner
        announce(battle, report)


def standing_sides(battle: Battle) -> list[str]:
    awaiting = _awaiting(battle)
    return [
        side
        for side in battle.sides()
        if side not in battle.conceded
        and (side in awaiting or not battle.ruleset.beaten(battle.armies, side))
    ]


def _awaiting(battle: Battle) -> set[str]:
    """Name the sides that have reinforcements on the way."""
    return {unit.side for unit in battle.armies.units if unit.status is Status.COMING}


def _require_a_fight(battle: Battle) -> None:
    if battle.winner:
        raise Refusal(
            "The fighting is over. Use /battle undo to go back, or /battle start for a new battle."
        )
    standing = standing_sides(battle)
    if len(standing) < 2:
        empty = names.listing((side for side in battle.sides() if side not in standing), "or")
        raise Refusal(f"There is nobody to fight for {empty}. Add units with /unit add.")


def _strengths(battle: Battle) -> dict[str, int]:
    strengths = {side: battle.armies.bulwarks(side) for side in battle.sides()}
    for unit in battle.armies.units:
        if unit.present:
            strengths[unit.side] += unit.strength
    return strengths


def _watch_the_lull(battle: Battle, report: Report) -> None:
    lull = battle.lull
    lows = {side: min(now, lull.lows.get(side, now)) for side, now in _strengths(battle).items()}
    lull.rounds = lull.rounds + 1 if lows == lull.lows else 0
    lull.lows = lows
    if lull.rounds == LULL_LIMIT // 2:
        text = f"{lull.rounds} rounds have passed with no side worn down. As many more make a draw."
        report.add(Weight.TURNING, text)


def _tally_losses(battle: Battle, report: Report) -> None:
    hurt = [unit for unit in battle.armies.units if unit.marks.loss and not unit.hidden]
    hurt.sort(key=lambda unit: -unit.marks.loss)
    for side in battle.sides():
        own = [unit for unit in hurt if unit.side == side]
        lost = names.listing((f"{unit.name} −{unit.marks.loss}" for unit in own), most=6)
        losses = f"{side} strength lost: {lost}."
        if own and battle.armies.vague:
            report.confide(Weight.NEWS, losses, side)
            own.sort(key=lambda unit: unit.number or 0)
            words = names.listing((f"{unit.name} ({unit.vigour})" for unit in own), most=6)
            report.add(Weight.NEWS, f"{side} took losses: {words}.")
        elif own:
            report.add(Weight.NEWS, losses)
    if not any(e.known_to is None and e.weight is not Weight.DETAIL for e in report.entries):
        report.add(Weight.NEWS, "No side has lost a soldier since the last board.")


def announce(battle: Battle, report: Report) -> None:
    if battle.winner == DRAW:
        report.add(Weight.TITLE, "Neither side can win. The battle is a draw.")
    elif battle.winner:
        report.add(Weight.TITLE, f"The field belongs to {battle.winner}!")
    if battle.winner and battle.undecided:
        report.add(Weight.NEWS, "Yet the Final Confrontation could still turn the day.")
