"""The orders that walls and engines bring."""

from bot.core.orders import Aim, Verb
from bot.rules.tactical.units import TacticalUnit


def _no_engine(enemy: TacticalUnit) -> str | None:
    return None if enemy.engines else "have no engines"


def _no_working_engine(enemy: TacticalUnit) -> str | None:
    return "have no working engines" if all(each.disabled for each in enemy.engines) else None


STORM = Verb("storm", Aim.PLACE, "Go up a wall by the best means at hand, or through a breach.")
BATTER = Verb("batter", Aim.PLACE, "Break down a gate or wall with a ram, or hack at woodwork.")
MAN = Verb("man wall", Aim.PLACE, "Take the stairs to the battlements, or move along them.")
DESCEND = Verb("leave wall", Aim.NOTHING, "Come down from the battlements, on the inside.")
BOMBARD = Verb("bombard", Aim.PLACE, "Keep the unit's engines shooting at one square.")
WRECK = Verb(
    "wreck engines",
    Aim.ENEMY,
    "Shoot or hack at a unit's engines instead of its troops.",
    rejects=_no_engine,
)
DISABLE = Verb(
    "disable engines",
    Aim.ENEMY,
    "Reach an engine, and jam it in 2d4 rounds at DC 20.",
    rejects=_no_working_engine,
)
TAKE = Verb("take engine", Aim.PLACE, "Go to an engine that nobody has, and crew it.")
LEAVE = Verb("leave engines", Aim.NOTHING, "Leave the unit's engines where they stand.")

AT_WALLS = (STORM, MAN, DESCEND)
VERBS = {v.name: v for v in (STORM, BATTER, MAN, DESCEND, BOMBARD, WRECK, DISABLE, TAKE, LEAVE)}
