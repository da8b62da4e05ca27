"""The server's party going into a battle, and coming home from it."""

from bot.core.game import Action
from bot.rules import party
from bot.rules.battle import opening
from bot.rules.battle.state import Battle
from bot.rules.battle.systems import NO_UNITS
from bot.rules.spotlight.entries import Linger
from cogs.ui.call import BattleOutcome, BattleSitting, Call
from cogs.ui.homecoming import announce


async def with_the_party(call: Call, battle: Battle) -> Battle:
    kept = await call.party()
    battle.spotlight.heroes = list(kept.heroes)
    battle.spotlight.d20 |= call.visit.user in kept.d20_gms
    return battle


async def start(
    call: Call,
    battle: Battle,
    action: Action[Battle],
    private: bool = False,
    referee: bool = True,
    backstage: bool = False,
) -> BattleOutcome:
    """With `private` only the reply is private, and with `backstage` the whole battle is."""
    replaced = await call.open_battle()
    call.hush(backstage)
    await call.acknowledge(private)
    outcome = await call.table.start(call.visit, battle, action, referee, backstage)
    if replaced:
        await come_home(call, replaced)
        await announce(call, outcome)
    return outcome


async def act_or_start(call: Call, action: Action[Battle], private: bool = False) -> BattleOutcome:
    """Act on the channel's battle. In an empty channel, start a spotlight battle with the act."""
    if await call.open_battle():
        return await call.act(action, private)
    battle = await with_the_party(call, opening.empty(rules=NO_UNITS))
    return await start(call, battle, action, private)


async def come_home(call: Call, ended: BattleSitting) -> None:
    lingering = ended.public.spotlight.lingering
    won = [each.hero for each in lingering if each.what is Linger.HENCHMAN and each.hero]
    if won != (await call.party()).henchmen.get(ended.record.id, []):
        await call.change_party(party.bring_home(ended.record.id, won))
