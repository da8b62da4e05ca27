"""The heroes' deeds, carried out on an army."""

from collections.abc import Callable

from bot.core.effects import Effect
from bot.core.report import Weight
from bot.rules.skirmish import commanders, morale
from bot.rules.skirmish.companies import apportion
from bot.rules.skirmish.deployment import deployment
from bot.rules.skirmish.play import Play
from bot.rules.skirmish.units import SkirmishUnit
from bot.rules.squares.effects import edge, missed, reinforce, reveal, steady, tell


def _shake(play: Play, unit: SkirmishUnit) -> None:
    morale.test(play, unit, "the turn of events")
    if not unit.routing:
        tell(play, unit, "hold their nerve")


def _harm(play: Play, unit: SkirmishUnit) -> None:
    before = unit.strength
    tell(play, unit, f"lose {unit.lose(unit.tenth):,} HP")
    morale.reckon(play, unit, before)


def _heal(play: Play, unit: SkirmishUnit) -> None:
    gain = unit.regain(unit.tenth)
    tell(play, unit, f"regain {gain:,} HP" if gain else "are unhurt")


def _fell(play: Play, unit: SkirmishUnit) -> None:
    others = (each for each in play.board.army(unit.side) if each is not unit and not each.hidden)
    if not (leader := unit.leader):
        tell(play, unit, "have no commander to lose")
    elif not any(each.leader for each in others):
        play.report.add(Weight.NEWS, f"{leader.name} is wounded, but fights on.", unit)
    elif unit.alone:
        morale.reckon(play, unit, unit.lose(unit.strength))
    else:
        commanders.appoint(unit, None)
        play.report.add(Weight.TURNING, f"{leader.name} is struck down.", unit)


def _reinforce(play: Play, unit: SkirmishUnit) -> None:
    """Bring on a third as many soldiers as the army started with."""
    fresh = unit.afresh(apportion(max(1, unit.full_count // 3), [c.count for c in unit.companies]))
    fresh.alone = False
    commanders.appoint(fresh, None)
    reinforce(play, fresh, deployment)


_EFFECTS: dict[Effect, Callable[[Play, SkirmishUnit], None]] = {
    Effect.STEADY: steady,
    Effect.EDGE: edge,
    Effect.REVEAL: reveal,
    Effect.SHAKE: _shake,
    Effect.HARM: _harm,
    Effect.HEAL: _heal,
    Effect.FELL: _fell,
    Effect.REINFORCE: _reinforce,
}


def affect(play: Play, unit: SkirmishUnit, effect: Effect) -> None:
    if not missed(play, unit, effect):
        _EFFECTS[effect](play, unit)
