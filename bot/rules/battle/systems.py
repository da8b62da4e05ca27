"""The unit systems that a battle can use. A new one is added here and nowhere else."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from bot.core import names
from bot.core.forces import Forces, Side, Unit
from bot.core.ruleset import Ruleset
from bot.core.soldier import Soldier
from bot.rules.hex import Hex, HexForces
from bot.rules.kingdom import Kingdom, KingdomForces
from bot.rules.skirmish import Skirmish, SkirmishForces
from bot.rules.tactical import Tactical, TacticalForces

AnyRuleset = Ruleset[Any, Any]
CommonForces = Forces[Unit, Side]
"""Any system's forces, for code that reads only what all systems share."""

StoredForces = Annotated[
    TacticalForces | HexForces | KingdomForces | SkirmishForces, Field(discriminator="rules")
]
RULESETS: dict[str, AnyRuleset] = {
    "tactical": Tactical(),
    "hex": Hex(),
    "kingdom": Kingdom(),
    "skirmish": Skirmish(),
}
DEFAULT_RULES = "tactical"
NO_UNITS = "spotlight"
RULES = (*RULESETS, NO_UNITS)


def overlaid(first: Sequence[Soldier], rest: Sequence[Soldier]) -> list[Soldier]:
    """Join two lists of troops. Those of the first replace any others of the same name."""
    taken = {names.fold(troop.name) for troop in first}
    return [*first, *(troop for troop in rest if names.fold(troop.name) not in taken)]


def roster(ruleset: AnyRuleset, library: Sequence[Soldier]) -> list[Soldier]:
    """List the troops that a system can field: its own, and then the library's."""
    return overlaid(ruleset.troops, library)
