"""Bringing whole armies onto the field, and hidden units into the open."""

from collections.abc import Sequence

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Kind, Play, action
from bot.core.report import Weight
from bot.core.soldier import Soldier
from bot.core.viewer import GM
from bot.rules.battle import field, procedures, units
from bot.rules.battle.state import Battle
from bot.rules.battle.systems import AnyRuleset

_DEPLOY = "deploy"
"""The procedure by which a system offers its named deployments."""


def deployments(ruleset: AnyRuleset) -> Sequence[str]:
    return next((each.choices for each in ruleset.procedures if each.name == _DEPLOY), ())


@action(Kind.CHANGE)
def deploy(
    play: Play[Battle],
    side: str,
    army: Sequence[tuple[Soldier, int | None, int]],
    deployment: str | None = None,
) -> str:
    """Add troops, each with its count and copies, and perhaps draw up the whole side."""
    battle = play.state
    if deployment:
        if not (offered := deployments(battle.ruleset)):
            rules = battle.armies.rules
            raise Refusal(f"The {rules} rules have no named deployments. Leave that option out.")
        deployment = names.find(deployment, offered, "deployment")
    for soldier, count, copies in army:
        units.add(soldier, side=side, soldiers=count, copies=copies).resolve(play)
    side = battle.armies.units[-1].side if army else battle.view(GM).own_side(side)
    own = [unit for unit in battle.armies.units if unit.side == side and unit.present]
    if not own:
        raise Refusal(f"{side} has no units. List an army, such as: 3x 100 orcs, 50 knights.")
    if deployment:
        procedures.carry_out(_DEPLOY, side, value=deployment).resolve(play)
    elif not army:
        field.settle(play, own)
    return "deployed an army"


@action(Kind.CHANGE)
def reveal(play: Play[Battle], typed: str) -> str:
    battle = play.state
    hidden = [unit for unit in battle.view(GM).several(typed) if unit.hidden and unit.present]
    if not hidden:
        raise Refusal(f"“{typed[:60]}” names no hidden unit on the field.")
    for unit in hidden:
        battle.armies.reveal(unit)
    play.report.add(Weight.NEWS, f"{names.listing(map(str, hidden))} come into view.")
    return "revealed units"
