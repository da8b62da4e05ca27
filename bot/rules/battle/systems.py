"""The unit systems that a battle can use. A new one is added here and nowhere else."""

from typing import Any

from bot.core.forces import Forces, Side, Unit
from bot.core.ruleset import Ruleset
from bot.rules.tactical import Tactical, TacticalForces

AnyForces = Forces[Any, Any]
AnyRuleset = Ruleset[Any, Any]
CommonForces = Forces[Unit, Side]
"""Any system's forces, for code that reads only what all systems share."""

StoredForces = TacticalForces
RULESETS: dict[str, AnyRuleset] = {"tactical": Tactical()}
DEFAULT_RULES = "tactical"
NO_UNITS = "spotlight"
RULES = (*RULESETS, NO_UNITS)
