"""The heroes' deeds, carried out on a unit."""

from collections.abc import Callable

from bot.core.effects import Effect
from bot.core.report import Weight
from bot.rules.squares.effects import edge, missed, reinforce, reveal, steady, tell
from bot.rules.squares.sizes import card_for
from bot.rules.tactical import leaders, morale
from bot.rules.tactical.deployment import deployment
from bot.rules.tactical.play import Play
from bot.rules.tactical.triggers import Trigger
from bot.rules.tactical.units import TacticalUnit


def _shake(play: Play, unit: TacticalUnit) -> None:
    play.frighten(unit, Trigger.HEROES, "the turn of events")
    morale.settle(play)
    if not unit.routing:
        tell(play, unit, "hold their nerve")


def _harm(play: Play, unit: TacticalUnit) -> None:
    tell(play, unit, f"lose {min(unit.tenth, unit.strength)} strength")
    morale.wound(play, unit, unit.tenth)


def _heal(play: Play, unit: TacticalUnit) -> None:
    gain = min(unit.tenth, unit.wounds)
    unit.strength += gain
    whole = "have no losses to mend" if unit.record.guards else "are already at full strength"
    tell(play, unit, f"regain {gain} strength" if gain else whole)


def _fell(play: Play, unit: TacticalUnit) -> None:
    leader = unit.leader
    if leader is None:
        tell(play, unit, "have no leader to lose")
    elif all(host is unit for host, _ in leaders.commanders(play.board, unit.side)):
        play.report.add(Weight.NEWS, f"{leader.name} is wounded, but fights on.", unit)
    else:
        morale.strike_down(play, unit, leader)


def _reinforce(play: Play, unit: TacticalUnit) -> None:
    """Bring on a third as many soldiers as the unit started with."""
    soldiers = max(1, unit.full_count // 3)
    fresh = unit.model_copy(deep=True)
    leaders.appoint(fresh, None)
    fresh.refresh()
    fresh.magic.rest()
    fresh.cost, fresh.engines = 0, []
    fresh.strength = fresh.max_strength = soldiers * unit.hit_dice
    fresh.card = card_for(soldiers, unit.size, unit.mounted, unit.chariot)
    reinforce(play, fresh, deployment)


_EFFECTS: dict[Effect, Callable[[Play, TacticalUnit], None]] = {
    Effect.STEADY: steady,
    Effect.SHAKE: _shake,
    Effect.HARM: _harm,
    Effect.HEAL: _heal,
    Effect.FELL: _fell,
    Effect.EDGE: edge,
    Effect.REINFORCE: _reinforce,
    Effect.REVEAL: reveal,
}


def affect(play: Play, unit: TacticalUnit, effect: Effect) -> None:
    if not missed(play, unit, effect):
        _EFFECTS[effect](play, unit)
        morale.settle(play)
