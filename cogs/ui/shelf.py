"""Finding a scenario, among the bundled ones and those of the server's that someone may open."""

import re

from bot.core import names
from bot.library.scenarios import Scenario, scenarios
from bot.rules.shelf import Saved, Shelf
from cogs.ui.call import Call
from cogs.ui.choices import Offers, offering

EMPTY = Shelf(name="The scenarios")


async def on_offer(call: Call) -> dict[str, Scenario | Saved]:
    saved = (await call.kept(EMPTY)).open_to(call.person)
    return {**{each.name: each for each in saved}, **scenarios()}


async def find(call: Call, typed: str) -> Scenario | Saved:
    offered = await on_offer(call)
    return offered[names.find(typed, offered, "scenario")]


def file_name(name: str, ending: str) -> str:
    return f"{'-'.join(re.findall('[a-z0-9]+', names.fold(name))) or 'battle'}.{ending}"


@offering
async def startable(call: Call) -> Offers:
    offered = (await on_offer(call)).items()
    return ((key if key == each.name else f"{key} · {each.name}", key) for key, each in offered)


@offering
async def own(call: Call) -> Offers:
    saved = (await call.kept(EMPTY)).scenarios
    return ((each.name, each.name) for each in saved if each.yields_to(call.person))
