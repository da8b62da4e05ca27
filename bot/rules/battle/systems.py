"""The unit systems that a battle can use. A new one is added here and nowhere else."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from bot.core import names
from bot.core.forces import Forces, Side, Unit
from bot.core.ruleset import Ruleset
from bot.core.soldier import Soldier
from bot.rules.hex import Hex, HexForces
from bot.rules.tactical import Tactical, TacticalForces

AnyForces = Forces[Any, Any]
AnyRuleset = Ruleset[Any, Any]
CommonForces = Forces[Unit, Side]
"""Any system's forces, for code that reads only what all systems share."""

StoredForces = Annotated[TacticalForces | HexForces, Field(discriminator="rules")]
RULESETS: dict[str, AnyRuleset] = {"tactical": Tactical(), "hex": Hex()}
DEFAULT_RULES = "tactical"
NO_UNITS = "spotlight"
RULES = (*RULESETS, NO_UNITS)


def roster(ruleset: AnyRuleset, library: Sequence[Soldier]) -> list[Soldier]:
    """List the troops that a system can field. Its own replace the library's of the same name."""
    own = {names.fold(troop.name) for troop in ruleset.troops}
    return [*ruleset.troops, *(troop for troop in library if names.fold(troop.name) not in own)]


def find_troop(typed: str, ruleset: AnyRuleset, library: Sequence[Soldier]) -> Soldier:
    return names.find(typed, roster(ruleset, library), "troop", lambda troop: troop.name)
