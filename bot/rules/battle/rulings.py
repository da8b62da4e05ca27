"""The GM's word on a roll: a modifier for the situation, or a real die in place of the bot's."""

from bot.core import names
from bot.core.errors import Refusal
from bot.core.forces import CIRCUMSTANCE_LIMIT, Circumstance, Roll
from bot.core.game import Kind, Play, action
from bot.core.model import refusing
from bot.core.report import Weight
from bot.core.viewer import GM
from bot.rules.battle.state import Battle

ROLLED = (Roll.ATTACK, Roll.MORALE)


@action(Kind.CHANGE, light=True)
def modify(
    play: Play[Battle], typed: str, roll: str, value: int, why: str, rounds: int | None
) -> str:
    """Give units a modifier. It replaces one with the same reason, so 0 takes that away."""
    armies = play.state.armies
    until = armies.round - bool(armies.phase) + rounds if rounds else None
    with refusing("That modifier cannot be given"):
        new = Circumstance(roll=names.find(roll, Roll, "roll"), value=value, why=why, until=until)
    for unit in play.take(play.state.view(GM).several(typed)):
        same = (new.roll, names.fold(new.why))
        kept = [each for each in unit.circumstances if (each.roll, names.fold(each.why)) != same]
        if len(kept) >= CIRCUMSTANCE_LIMIT:
            raise Refusal(
                f"{unit} has {CIRCUMSTANCE_LIMIT} modifiers. Take one away with a value of 0."
            )
        unit.circumstances = [*kept, new] if value else kept
        play.report.add(Weight.NEWS, f"{unit}: {new}.", unit)
    return "gave a modifier"


@action(Kind.CHANGE, light=True)
def supply(play: Play[Battle], typed: str, roll: str, die: int) -> str:
    [unit] = play.take([play.state.view(GM).unit(typed)])
    which = names.find(roll, ROLLED, "roll")
    unit.supplied[which] = die
    play.report.add(Weight.NEWS, f"The next {which} roll of {unit} is a real die: {die}.", unit)
    return "supplied a roll"
