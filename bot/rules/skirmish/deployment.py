"""Putting armies on the field, for one battle and for the next."""

from bot.core.errors import Refusal
from bot.core.forces import Side
from bot.core.procedures import Request
from bot.rules.skirmish.units import SkirmishForces, SkirmishUnit, derive
from bot.rules.squares.board import CardBoard
from bot.rules.squares.deployment import Deployment

deployment: Deployment[SkirmishForces, SkirmishUnit] = Deployment(CardBoard, derive)


def audit(forces: SkirmishForces) -> None:
    for unit in forces.units:
        if unit.max_strength != (full := sum(each.full for each in unit.companies)):
            raise Refusal(f"The soldiers of {unit} have {full:,} HP, so that is its max_strength.")
        if any(pool > each.full for pool, each in zip(unit.pools, unit.companies, strict=True)):
            raise Refusal(f"A company of {unit} has more HP than its soldiers could.")
    deployment.audit(forces)


def regroup(request: Request[SkirmishForces, SkirmishUnit]) -> SkirmishForces:
    """Draw up the survivors, rested and healed, as smaller armies."""
    old = request.forces
    sides = [Side(name=side.name, temper=side.temper) for side in old.sides]
    forces = SkirmishForces(field=old.field, sides=sides)
    survivors = [unit.afresh(unit.counts) for unit in old.units if unit.strength]
    deployment.add(forces, [(unit, None, None) for unit in survivors])
    for unit in survivors:
        forces.reveal(unit)
    return forces
