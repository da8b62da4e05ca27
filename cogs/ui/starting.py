"""The ways to start a battle: empty, from a scenario, or with the last one's survivors."""

import asyncio
from dataclasses import dataclass

from bot.core import names
from bot.core.errors import Refusal
from bot.core.model import refusing
from bot.rules.battle import opening, procedures, secrets
from bot.rules.battle.state import Battle
from bot.rules.battle.systems import RULES
from bot.table import seats
from cogs.ui import board, shelf
from cogs.ui.call import Call
from cogs.ui.heroes import start, with_the_party


@dataclass(frozen=True)
class Wanted:
    name: str | None = None
    rules: str | None = None
    scenario: str | None = None
    sides: str | None = None
    survivors: bool = False
    referee: bool = True
    fog: bool = False
    private: bool = False


async def start_battle(call: Call, wanted: Wanted) -> None:
    if wanted.survivors:
        await _march_on(call, wanted)
        return
    if wanted.private and not wanted.referee:
        raise Refusal("Only a GM can prepare in private. Show the table, then use /gm stepdown.")
    if wanted.scenario is not None:
        battle, about = await _from_scenario(call, wanted.scenario, wanted)
    elif wanted.referee:
        battle, about = opening.empty(wanted.name, wanted.rules, wanted.sides), ""
    else:
        raise Refusal("Rivals need a scenario. Or set the battle up, then use /gm stepdown.")
    if wanted.fog:
        secrets.set_fog(battle, True)
    if wanted.referee:
        await with_the_party(call, battle)
    await begin(call, battle, about, wanted.referee, wanted.private)


async def begin(
    call: Call, battle: Battle, about: str, referee: bool = True, private: bool = False
) -> None:
    outcome = await start(call, battle, opening.begin(about), referee=referee, backstage=private)
    await board.post(call, outcome)


async def _from_scenario(call: Call, typed: str, wanted: Wanted) -> tuple[Battle, str]:
    chosen = await shelf.find(call, typed)
    if wanted.sides or (
        wanted.rules and names.find(wanted.rules, RULES, "rule system") != chosen.rules
    ):
        raise Refusal("A scenario brings its own rules and sides. Leave those options out.")
    battle = await asyncio.to_thread(chosen.battle)
    if not (wanted.referee or battle.forces):
        raise Refusal("That scenario has no armies, so it needs a GM.")
    with refusing("The battle cannot start"):
        return Battle(**dict(battle) | {"name": wanted.name or battle.name}), chosen.about


async def _march_on(call: Call, wanted: Wanted) -> None:
    if wanted != Wanted(wanted.name, survivors=True, private=wanted.private):
        raise Refusal("Survivors carry on as they were, so give only a name with that.")
    last = await call.sit()
    last.require_gm()
    if last.has_guests:
        raise Refusal(
            "Some of these armies belong to a realm, a campaign or a siege, and go home when the "
            "battle ends. End it, and march them out again from there."
        )
    battle = await with_the_party(call, opening.empty(wanted.name or last.own.name))
    await start(call, battle, procedures.march_on(last.own), backstage=wanted.private)
    await call.table.reseat(call.visit, seats.inherit(last.record))
    await board.show_board(call)
