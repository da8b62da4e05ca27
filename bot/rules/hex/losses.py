"""What wears a unit down: a shrinking pool, a fallen leader and panic."""

from bot.core.checks import itemise, total
from bot.core.forces import Roll, Status
from bot.core.report import Weight
from bot.core.wording import plural
from bot.rules.hex import ratings
from bot.rules.hex.play import Play
from bot.rules.hex.units import HexUnit

_BAND_NEWS = {1: "are bloodied", 2: "are down to half", 4: "are down to a quarter"}


def wound(play: Play, unit: HexUnit, damage: int) -> None:
    play.reveal(unit)
    before, lowest, loss = ratings.band(unit), unit.lowest_share, min(damage, unit.strength)
    unit.strength -= loss
    unit.marks.loss += loss
    unit.lowest_share = min(lowest, unit.share)
    play.forces.last_loss = play.forces.round
    remains, where = play.forces.remains(unit.nature), str(unit.at)
    remains[where] = remains.get(where, 0) + loss
    if not unit.strength:
        play.withdraw(unit, Status.DESTROYED, "are destroyed")
        return
    if (after := ratings.band(unit)) != before:
        first = lowest >= ratings.BANDS[ratings.BANDS.index(after) - 1].floor
        weight = Weight.NEWS if first and after.panic == 0 else Weight.DETAIL
        play.tell(unit, _BAND_NEWS[after.steps], weight=weight)
        if after.panic is not None:
            check_panic(play, unit)
    if unit.share < ratings.REMNANT <= lowest:
        text = f"{unit} are a mere handful."
        if play.forces.vague:
            play.report.confide(Weight.NEWS, text, unit.side)
        else:
            play.report.add(Weight.NEWS, text)


def restore(unit: HexUnit, amount: int) -> int:
    """Give back pool, up to what the unit started with, and say how much."""
    gain = min(amount, unit.max_strength - unit.strength)
    unit.strength += gain
    return gain


def _holds(play: Play, unit: HexUnit) -> tuple[bool, str]:
    if unit.panic == ratings.FEARLESS:
        return True, f"Panic {ratings.FEARLESS} never fails"
    die, rating = unit.d20(play.dice, Roll.MORALE), ratings.panic(unit, play.board.inspired(unit))
    return die <= total(rating), f"d20 {die} vs Panic {itemise(rating)} or under"


def check_panic(play: Play, unit: HexUnit, weight: Weight = Weight.DETAIL) -> None:
    """Make a Panic check. A pass is told with this weight."""
    if unit.status is not Status.FIGHTING:
        return
    held, roll = _holds(play, unit)
    if held:
        play.tell(unit, "pass a Panic check", roll, weight=weight)
    else:
        unit.status, unit.panicked = Status.ROUTING, play.dice.roll(4)
        turns = f"1d4 {plural(unit.panicked, 'turn')} of panic"
        play.alert(unit, "panic", roll, turns)


def endure_panic(play: Play, unit: HexUnit) -> None:
    """Spend a turn in panic. The last ends with the second check."""
    unit.panicked -= 1
    if unit.panicked:
        return
    held, roll = _holds(play, unit)
    if held:
        unit.calm()
        play.tell(unit, "master their panic", roll)
    else:
        play.withdraw(unit, Status.FLED, "scatter, and are gone", roll)


def _leader(unit: HexUnit) -> str:
    return f"{unit.leader} of {unit}" if unit.leader else f"The leader of {unit}"


def incapacitate(play: Play, unit: HexUnit, turns: int, *sums: str, check: bool = False) -> None:
    """Put a leader out of action. Only fighters are spared the Panic check, unless `check`."""
    if not unit.led:
        return
    unit.leader_down = max(unit.leader_down, turns)
    text = f"{_leader(unit)} is down for {plural(turns, 'turn')}."
    play.report.add(Weight.NEWS if unit.leader else Weight.DETAIL, text, unit, sums=sums)
    if check or not unit.fighters:
        check_panic(play, unit)


def kill_leader(play: Play, unit: HexUnit, *sums: str) -> None:
    if not unit.led:
        return
    unit.leader_dead, unit.leader_down = True, 0
    weight = Weight.TURNING if unit.leader else Weight.NEWS
    play.report.add(weight, f"{_leader(unit)} is slain.", unit, sums=sums)
    if unit.headless:
        play.withdraw(unit, Status.FLED, "fall apart without their leader")
    else:
        check_panic(play, unit)
