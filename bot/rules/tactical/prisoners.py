"""Prisoners, and the guards who leave the fight with them."""

from bot.core.report import Weight
from bot.rules.tactical.play import Play
from bot.rules.tactical.units import TacticalUnit


def take(play: Play, victor: TacticalUnit, destroyed: TacticalUnit) -> None:
    """Capture a tenth of a unit that was destroyed in melee. Each five need two guards."""
    taken = destroyed.full_count // 10
    if not taken or not play.forces.terms(victor.side).takes_prisoners:
        return
    record = victor.record
    guards = min(taken // 5 * 2, victor.count - 1)
    destroyed.record.captured = taken
    record.guards += guards * victor.hit_dice
    victor.strength -= guards * victor.hit_dice
    escort = f", and send {guards} back to guard them" if guards else ""
    play.report.add(Weight.NEWS, victor.does(f"take {taken} of {destroyed} prisoner{escort}."))
