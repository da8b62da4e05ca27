"""An attack, the parry that may answer it, and the damage."""

from collections.abc import Sequence

from bot.core import hexes
from bot.core.checks import Modifier, itemise, total
from bot.core.forces import Roll
from bot.core.report import Weight
from bot.core.wording import plural
from bot.rules.hex import criticals, losses, ratings
from bot.rules.hex.criticals import Row
from bot.rules.hex.play import Play
from bot.rules.hex.units import HexUnit, die_name

PLAIN_HIT = Row("")
HEAVY_BLOW = 5
"""The least loss for which a multiplied blow is worth reading aloud."""


def attack(play: Play, unit: HexUnit, foe: HexUnit) -> None:
    play.reveal(unit)
    melee = hexes.distance(unit.at, foe.at) == 1
    if not melee:
        unit.marks.shot_at = foe.number
    if melee and not play.forces.joined:
        play.forces.joined = True
        play.report.add(Weight.TURNING, f"Battle is joined: {unit} fall upon {foe}.")
    check = ratings.attack(unit, foe, play.board.inspired(unit))
    die = 20 if unit.fated else unit.d20(play.dice, Roll.ATTACK)
    roll = "a wish makes it a critical success" if unit.fated else check.describe(die)
    unit.fated = False
    outcome = "hit" if check.succeeds(die) else "miss"
    play.note(unit, f"{'attack' if melee else 'shoot at'} {foe}, and {outcome}", roll)
    if die == 1:
        row = criticals.draw(play, unit, criticals.ATTACK_FAILURE, "fumble the attack")
        criticals.carry_out(play, row, unit, foe)
    if die == 20:
        criticals.count_success(play, unit)
    if check.succeeds(die) and not (melee and _parries(play, foe, unit)):
        _land(play, unit, foe, die == 20)


def _parries(play: Play, unit: HexUnit, foe: HexUnit) -> bool:
    if unit.parried or not (play.forces.parries and unit.can_parry):
        return False
    unit.parried = True
    check, die = ratings.parry(unit, foe, play.board.inspired(unit)), play.dice.roll(20)
    play.note(unit, "parry" if check.succeeds(die) else "fail to parry", check.describe(die))
    if die == 20:
        criticals.count_success(play, unit)
        row = criticals.draw(play, unit, criticals.PARRY_SUCCESS, "make a critical parry")
        criticals.carry_out(play, row, unit, foe)
    if die == 1:
        row = criticals.draw(play, unit, criticals.PARRY_FAILURE, "fumble the parry")
        criticals.carry_out(play, row, unit, foe)
    return check.succeeds(die)


def blow(die: int, bonus: Sequence[Modifier]) -> list[Modifier]:
    return [Modifier(die), *bonus, Modifier(max(0, 1 - die - total(bonus)), "least damage")]


def _land(play: Play, unit: HexUnit, foe: HexUnit, critical: bool) -> None:
    row = PLAIN_HIT
    if critical:
        row = criticals.draw(play, unit, criticals.ATTACK_SUCCESS, "make a critical attack")
    sides = ratings.damage_die(unit)
    terms = blow(play.dice.roll(sides) if sides > 1 else 1, ratings.damage_bonus(unit, foe))
    terms.append(Modifier(row.extra(total(terms)), "critical"))
    damage = total(terms)
    fallen = [
        f"−{plural(each.value, 'step')}, {each.label}" for each in ratings.steps(unit) if each.value
    ]
    why = f" ({'; '.join([die_name(unit.damage), *fallen])})" * bool(fallen)
    roll = f"{die_name(sides)}{why}: {itemise(terms)}"
    loss = min(damage, foe.strength)
    if row.times > 1 and loss >= HEAVY_BLOW:
        play.tell(unit, f"tear into {foe}{play.exactly(f' for {loss}')}", roll)
    else:
        play.note(foe, f"lose {loss}", roll)
    losses.wound(play, foe, damage)
    criticals.carry_out(play, row, unit, foe, damage)
