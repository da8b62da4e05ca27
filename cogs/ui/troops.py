"""The troops that a server can field."""

from collections.abc import Sequence

from bot.core.soldier import Soldier
from bot.library.troops import troops
from bot.rules.armory import Armory
from bot.rules.battle.systems import AnyRuleset, overlaid, roster
from cogs.ui.call import Call

NO_TROOPS = Armory(name="The armory")


async def known(call: Call, ruleset: AnyRuleset | None = None) -> Sequence[Soldier]:
    """List the server's troops, then any of the system's own, then the bundled ones."""
    usual = roster(ruleset, troops()) if ruleset else troops()
    return overlaid((await call.kept(NO_TROOPS)).soldiers, usual)
