"""The troops that a server can field, and their cards."""

from collections.abc import Mapping, Sequence

from bot.core import names
from bot.core.scene import CardScene
from bot.core.soldier import Mount, Soldier, mount_of
from bot.library.troops import mounts, troops
from bot.rules.armory import Armory
from bot.rules.battle.systems import AnyRuleset, overlaid, roster
from cogs.ui import text
from cogs.ui.call import Call
from cogs.ui.panel import Panel

NO_TROOPS = Armory(name="The armory")


async def known(call: Call, ruleset: AnyRuleset | None = None) -> Sequence[Soldier]:
    """List the server's troops, then any of the system's own, then the bundled ones."""
    usual = roster(ruleset, troops()) if ruleset else troops()
    return overlaid((await call.kept(NO_TROOPS)).soldiers, usual)


async def troop_called(call: Call, typed: str) -> Soldier:
    return names.find(typed, await known(call), "troop", lambda each: each.name)


async def steeds(call: Call) -> Sequence[Mount]:
    """List what can be ridden. A creature among the troops replaces a mount of the same name."""
    creatures = (mount_of(troop) for troop in await known(call) if not troop.mount)
    return list({names.fold(each.name): each for each in (*mounts(), *creatures)}.values())


async def card_panel(title: str, card: CardScene, sheet: Mapping[str, str]) -> Panel:
    """Lay out a card with all its figures as text below it."""
    panel = await Panel(f"## {text.escape(title)}").picture(card)
    return panel.text(text.pages(text.labelled(sheet))[0])
