"""Sending a campaign's armies into a battle or a siege."""

from bot.core.errors import Refusal
from bot.rules.campaign import sieges, war
from cogs.ui import campaign_sheets as sheets
from cogs.ui import siege_board
from cogs.ui.call import Call
from cogs.ui.campaign_sheets import desk


async def give_battle(
    call: Call, campaign: str | None, army: str, enemy: str | None, side: str | None
) -> None:
    home, present = await desk.sit(call, campaign), await call.open_battle()
    joins = present is not None and not present.gives_way
    # A battle's GM decides what comes home, so a ruler must not be left to run it.
    referees = present.record.seating.gms if present and joins else ()
    if not (home.viewer.gm or set(referees) & set(home.record.seating.gms)):
        raise Refusal(
            "Only the campaign's GM can start its battles, and none of theirs is being fought "
            "here. Ask them to use /campaign battle."
        )
    field = None if joins else war.battlefield(home.own, army, enemy)
    fighting = (each for each in home.own.nations if field and each.name in field.sides())
    players = {each.ruler: each.name for each in fighting if each.ruler}
    await desk.march(
        call,
        campaign,
        lambda play: war.to_battle(play, army, enemy),
        war.RULES,
        side,
        field,
        gm_only=enemy is not None,
        # The table would suggest the side of the campaign's other armies, who may be rivals.
        arrive=lambda play, column, _: war.arrive(play, column, side),
        players=players,
    )
    if players:
        await sheets.call_to_arms(call, players)


async def besiege(call: Call, campaign: str | None, army: str) -> None:
    home = await desk.sit(call, campaign)
    home.require_gm()
    preview = sieges.investment(home.own, army)
    attacker, defender = (home.own.nation(h.name) for h in (preview.besiegers, preview.garrison))
    rulers = (attacker.ruler, defender.ruler)
    await siege_board.besiege(call, home, preview, lambda p: sieges.to_siege(p, army), rulers)
