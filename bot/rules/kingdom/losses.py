"""How armies leave the field: withdrawal, rout and defeat."""

from collections.abc import Sequence

from bot.core.checks import Check, Modifier, total
from bot.core.forces import Roll
from bot.core.report import Weight
from bot.rules.armies import Outcome, Plight
from bot.rules.armies.traits import If, Power
from bot.rules.kingdom import combat
from bot.rules.kingdom.conditions import Ground
from bot.rules.kingdom.fighters import Fighter
from bot.rules.kingdom.play import Play
from bot.rules.kingdom.ploys import ALWAYS, LAST_STAND
from bot.rules.kingdom.strikes import reaches, strike
from bot.rules.kingdom.units import KingdomUnit

ROUT_DC = 15
KILLED_UP_TO, CAPTURED_UP_TO = 20, 70
_ENDS = {
    Outcome.WITHDREW: "withdraw from the field",
    Outcome.ROUTED: "flee the field",
    Outcome.CAPTURED: "have nowhere to run, and are captured",
    Outcome.DEFEATED: "are destroyed",
}


def disengage(play: Play, fighter: Fighter, *why: If) -> tuple[bool, bool]:
    """Oppose Morale with each attacker. Say whether it beat any of them, and whether all."""
    unit, foes = fighter.unit, play.attackers[fighter.unit.name]
    if Power.SLIPS_AWAY in fighter.powers:
        foes = []
    elif Power.INVISIBLE in fighter.powers:
        foes = [foe for foe in foes if Power.BLINDSIGHT in foe.powers]
    if not foes:
        return True, True
    bonus = fighter.morale(0, If.WITHDRAWING, *why, foes=foes).bonus
    die, sums, beaten = unit.d20(play.dice, Roll.MORALE), [], 0
    for foe in foes:
        theirs = [Modifier(foe.unit.d20(play.dice, Roll.MORALE)), *foe.morale(0, If.PURSUING).bonus]
        sums.append(f"Morale {Check(bonus, str(foe.unit), theirs).describe(die)}")
        beaten += die + total(bonus) > total(theirs)
    if beaten:
        play.note(unit, f"break away from {beaten} of {len(foes)} attackers", *sums)
    else:
        play.tell(unit, "try to withdraw, but are held fast", *sums)
        play.falter(unit)
    return beaten > 0, beaten == len(foes)


def depart(play: Play, unit: KingdomUnit, outcome: Outcome) -> None:
    unit.leave(outcome)
    play.tell(unit, _ENDS[outcome], weight=Weight.TURNING)
    if outcome.lost and unit.army.commander:
        _seal_fate(play, unit, outcome)


def _seal_fate(play: Play, unit: KingdomUnit, outcome: Outcome) -> None:
    commander = unit.army.commander
    assert commander
    die = None if commander.pc or outcome is Outcome.CAPTURED else play.dice.roll(100)
    captors = [each for each in play.line if each.side != unit.side]
    mindless = bool(captors) and all(each.army.can(Power.MINDLESS) for each in captors)
    if die and (die > CAPTURED_UP_TO or (die > KILLED_UP_TO and not captors)):
        unit.plight, fate = Plight.ESCAPED, "escapes"
    elif (die and die <= KILLED_UP_TO) or (mindless and not commander.pc):
        unit.plight, fate = Plight.KILLED, "is killed"
    else:
        unit.plight = Plight.CAPTURED
        fate = "is captured" + ", unless the GM lets them escape at a quarter of their hp" * (
            commander.pc
        )
    sums = (f"d100 {die}",) if die else ()
    play.report.add(Weight.NEWS, f"{commander.name} {fate}.", unit, sums=sums)


def _beat(play: Play, unit: KingdomUnit, outcome: Outcome) -> None:
    """End an army's battle, unless ferocity keeps it up for one more Melee phase."""
    if unit.army.can(Power.FEROCIOUS) and not unit.doomed:
        unit.sways[LAST_STAND], unit.outcome = ALWAYS, outcome
        play.tell(unit, "are beaten, but fight on in a fury", weight=Weight.TURNING)
    else:
        depart(play, unit, outcome)


def bury(play: Play) -> None:
    """Take off the armies that have no hit points left."""
    line = play.line
    standing = {unit.side for unit in line if unit.strength}
    for unit in (unit for unit in line if not unit.strength and not unit.doomed):
        if unit.army.can(Power.REGENERATES) and standing <= {unit.side}:
            unit.strength = 1
            play.tell(unit, "rise again, with no enemy left to finish them")
            continue
        _beat(play, unit, Outcome.DEFEATED)
        for foe in play.attackers[unit.name]:
            _spawn(play, foe, unit)


def _spawn(play: Play, foe: Fighter, dead: KingdomUnit) -> None:
    feast = play.fighter(dead).living and dead.army.size.rank >= foe.army.size.rank
    if Power.SPAWNS in foe.powers and feast and foe.unit.strength:
        gain = play.heal(foe.unit, max(1, 2 * foe.acr))
        play.tell(foe.unit, f"raise the fallen as spawn{play.exactly(f', healing {gain}')}")


def settle(play: Play, leaving: Sequence[KingdomUnit] = ()) -> None:
    """After damage, take off the dead, then those who withdraw, and then those who rout."""
    bury(play)
    for unit in leaving:
        if unit.present and not unit.doomed:
            depart(play, unit, Outcome.WITHDREW)
    broken = [unit for unit in play.line if not unit.doomed and _breaks(play, unit)]
    for unit in broken:
        _pursue(play, unit, broken)
    bury(play)
    for unit in broken:
        if unit.present and not unit.doomed:
            trapped = Ground.CUT_OFF in play.fighter(unit).grounds
            _beat(play, unit, Outcome.CAPTURED if trapped else Outcome.ROUTED)
    sides = {unit.side for unit in play.forces.units if unit.present}
    if len(sides) < 2:
        end_last_stands(play, [unit for unit in play.line if unit.doomed])


def end_last_stands(play: Play, units: Sequence[KingdomUnit]) -> None:
    for unit in units:
        if unit.present:
            depart(play, unit, (unit.strength and unit.outcome) or Outcome.DEFEATED)


def _breaks(play: Play, unit: KingdomUnit) -> bool:
    if unit.name in play.panicked and not unit.army.can(Power.NEVER_ROUTS):
        play.tell(unit, "give way to their fear, and rout")
        return True
    if unit.name not in play.hurt or unit.strength > unit.army.acr:
        return False
    # With no enemy left there is nobody to run from.
    if not any(each.present and each.side != unit.side for each in play.forces.units):
        return False
    passed, sums = play.passes(unit, ROUT_DC, If.ROUT)
    play.tell(unit, "waver, but hold" if passed else "break and rout", sums)
    return not passed


def _pursue(play: Play, unit: KingdomUnit, broken: Sequence[KingdomUnit]) -> None:
    """Give each enemy that can still attack its parting attack, until nothing is left to strike."""
    target, unable = play.fighter(unit), play.reeling | {each.name for each in broken}
    for other in play.forces.units:
        if not unit.strength:
            return
        if other.arrayed and other.side != unit.side and other.name not in unable:
            foe = play.fighter(other)
            ranged = play.phase.ranged and foe.gust() is not None
            if reaches(foe, target, ranged):
                parting = combat.Attack(
                    foe, target, ranged, strike(foe, target, ranged, If.PARTING)
                )
                combat.exchange(play, [parting], "strike at the fleeing")
