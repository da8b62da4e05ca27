"""The heroes' deeds, carried out on a unit."""

from bot.core.effects import Effect
from bot.core.report import Weight
from bot.core.wording import plural
from bot.rules.hex import deployment, losses
from bot.rules.hex.kinds import stepped
from bot.rules.hex.play import Play
from bot.rules.hex.ratings import BOON
from bot.rules.hex.units import Condition, HexUnit

SHAKEN = Condition(name="shaken", turns=4, batch=-2)
"""What a unit suffers even if it passes the check, as many undead always do."""


def affect(play: Play, unit: HexUnit, effect: Effect) -> None:
    match effect:
        case Effect.REINFORCE:
            _reinforce(play, unit)
        case Effect.REVEAL:
            _reveal(play, unit)
        case _ if not unit.present:
            play.tell(unit, "are no longer on the field")
        case Effect.STEADY:
            play.tell(unit, f"{'rally and ' * bool(unit.panicked)}stand firm: +{BOON} to Panic")
            unit.grant(effect)
            unit.calm()
        case Effect.EDGE:
            play.tell(unit, f"press their advantage: +{BOON} to attack")
            unit.grant(effect)
        case Effect.SHAKE:
            unit.undergo(SHAKEN)
            play.tell(unit, f"are shaken: BAtCh {-SHAKEN.batch} worse for {SHAKEN.turns} turns")
            losses.check_panic(play, unit, Weight.NEWS)
        case Effect.HARM:
            harmed = f"lose {min(unit.tenth, unit.strength)} from their pool"
            play.tell(unit, play.exactly(harmed) or "take losses")
            losses.wound(play, unit, unit.tenth)
        case Effect.HEAL:
            gain = losses.restore(unit, unit.tenth)
            mended = f"regain {gain} of their pool" if gain else "have no losses to mend"
            play.tell(unit, play.exactly(mended) or "tend their wounded")
        case Effect.FELL:
            _fell(play, unit)


def _fell(play: Play, unit: HexUnit) -> None:
    friends = (each for each in play.forces.units if each.side == unit.side and each is not unit)
    if not unit.led:
        play.tell(unit, "follow no leader who could fall")
    elif any(friend.present and friend.led for friend in friends):
        losses.kill_leader(play, unit)
    else:
        turns = play.dice.roll(4)
        losses.incapacitate(play, unit, turns, f"1d4 {plural(turns, 'turn')}")


def _reinforce(play: Play, unit: HexUnit) -> None:
    """Bring on a third of the unit's starting pool, with its damage two steps lower."""
    name = play.forces.name_reinforcements(unit.troop)
    fresh = deployment.fresh(unit, name, max(1, unit.max_strength // 3))
    fresh.damage = stepped(unit.damage, -2)
    deployment.draw_up(play.board, [(fresh, None)])
    play.enter(fresh)
    play.tell(fresh, f"join {unit.side} at {fresh.at}")


def _reveal(play: Play, unit: HexUnit) -> None:
    """Show the enemy's hidden units, and clear its traps."""
    told = len(play.report.entries)
    for other in list(play.board.held.values()):
        if other.side != unit.side:
            play.reveal(other)
    for side in play.forces.sides:
        while side.name != unit.side and side.traps:
            play.report.add(Weight.NEWS, f"A trap at {side.traps.pop().at} is found and disarmed.")
    if len(play.report.entries) == told:
        play.report.add(Weight.NEWS, f"The enemies of {unit.side} have nothing hidden.")
