"""What a crew does between shots. Each of its hands has one full-round action a round."""

from bot.core.checks import Check, Modifier
from bot.core.grid import Square
from bot.core.soldier import Size
from bot.rules.tactical.assault.machines import LOADED, Machine
from bot.rules.tactical.play import Play
from bot.rules.tactical.units import TacticalUnit

LOADING_DC = 15
AID_DC, AID = 10, 2
BALLISTA_RELOAD = 2
"""The full-round actions that it takes creatures smaller than Large. Others need one."""


def span(unit: TacticalUnit, engine: Machine, hands: int) -> int:
    """Reload a ballista, which takes no check, and give the hands that are left."""
    needed = 1 if unit.size.modifier >= Size.LARGE.modifier else BALLISTA_RELOAD
    while hands and engine.loading < LOADED:
        hands -= 1
        engine.loading = LOADED if engine.loading + 1 >= needed else engine.loading + 1
    return hands


def load(play: Play, unit: TacticalUnit, engine: Machine, hands: int) -> int:
    """Winch, latch and load, until a check fails. Give the hands that are left."""
    shot = engine.shot
    while hands and engine.loading < LOADED:
        if engine.loading:
            step, used = ("latch", "load")[engine.loading - 1], 1
            bonus, dc = [Modifier(unit.engineering, "siege engineer")], LOADING_DC
        else:
            step, used = "winch", min(hands, 1 + shot.winch_helpers)
            aided = sum(play.dice.roll(20) + unit.brawn >= AID_DC for _ in range(used - 1))
            bonus = [Modifier(unit.brawn, "Strength"), Modifier(AID * aided, f"aid of {aided}")]
            dc = shot.winch_dc or LOADING_DC
        hands -= used
        attempt = unit.does(f"try to {step} the {engine.kind}")
        if not play.passes(Check(bonus, "DC", [Modifier(dc)]), attempt, unit):
            break
        engine.loading += 1
    return hands


def lay(engine: Machine, aim: Square, hands: int) -> int:
    if engine.aim != aim:
        engine.lay(aim, engine.shot.aiming if engine.aim else 0)
    used = min(hands, engine.aiming)
    engine.aiming -= used
    return hands - used
