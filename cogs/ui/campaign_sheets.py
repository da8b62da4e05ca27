"""A campaign's sheet, and the private pages of its nations, settlements and armies."""

from collections.abc import Mapping, Sequence
from typing import Any
from zlib import crc32

from discord import ButtonStyle, SelectOption

from bot.core.errors import Refusal
from bot.core.game import Action
from bot.core.soldier import Soldier
from bot.library.troops import troops
from bot.rules.campaign import armies, camps, clock, display, marching, mustering, ruling, towns
from bot.rules.campaign.pieces import Army, Nation, Tax, Thing, Town
from bot.rules.campaign.state import Campaign
from bot.table import Outcome, Sitting
from cogs.ui import keeping, text
from cogs.ui.call import Call
from cogs.ui.controls import (
    MENU_LIMIT,
    Control,
    control,
    menu_page,
    option,
    paged,
    picked,
    turn_pages,
)
from cogs.ui.desk import Desk
from cogs.ui.homecoming import told
from cogs.ui.panel import GOLD, Panel

CampaignSitting = Sitting[Campaign]

STRIDES = {"Next day": "1", "Next week": "7", "Next month": "month"}
WORKS = (0, 1, 2, 3, 5, 10)
OPEN, ORDER = Control("campaign-open"), Control("campaign-order")


def bundled() -> Mapping[str, Soldier]:
    return {troop.name: troop for troop in troops()}


def _key(name: str) -> str:
    """A button has no room for a name, and a place in a list would shift."""
    return f"{crc32(name.encode()):x}"


def _keyed(campaign: Campaign, key: str) -> Thing:
    if found := next((each for each in campaign.things() if _key(each.name) == key), None):
        return found
    raise Refusal("That is no longer in the campaign. Use /campaign show for a fresh sheet.")


def line(campaign: Campaign, thing: Thing) -> str:
    if isinstance(thing, Nation):
        return display.nation_line(campaign, thing)
    if isinstance(thing, Town):
        return display.town_line(campaign, thing)
    return display.army_line(campaign, thing)


def labelled(sheet: Mapping[str, str]) -> str:
    return "\n".join(text.labelled(sheet))


def _listed(campaign: Campaign, held: Sequence[Town | Army]) -> list[str]:
    return [f"- {labelled({each.name: line(campaign, each)})}" for each in held]


def _holdings(campaign: Campaign, nation: Nation) -> list[Town | Army]:
    return [*campaign.towns_of(nation), *campaign.armies_of(nation)]


def _options(campaign: Campaign, shown: Sequence[Thing]) -> list[SelectOption]:
    return [option(each.name, _key(each.name), line(campaign, each)) for each in shown]


def _ruler(nation: Nation) -> str:
    return f" · {text.mention(nation.ruler)}" if nation.ruler else ""


async def sheet(sitting: CampaignSitting) -> Panel:
    campaign, heads, whole = sitting.own, [], []
    for nation in campaign.nations:
        head = f"### {text.escape(nation.name)}{_ruler(nation)}\n{line(campaign, nation)}"
        heads.append(head)
        whole += [head, *_listed(campaign, _holdings(campaign, nation))]
    body, *more = text.pages(whole, text.PAGE - 400)
    body = text.pages(heads)[0] if more else body
    empty = "There are no nations yet. `/campaign nation` founds one, and can give it to a player."
    title = f"## {text.escape(campaign.name)}\n-# {display.status(campaign)}"
    panel = Panel(f"{title}\n{body or empty}", GOLD)
    if scene := display.chart(campaign):
        await panel.picture(scene)
    panel.text(f"-# {keeping.people(sitting)}")
    if shown := campaign.things()[:MENU_LIMIT]:
        prompt = "Open a nation, army or town"
        panel.row(OPEN.menu(sitting, prompt, _options(campaign, shown)))
    return panel.row(*_strides(sitting), keeping.show_ledger.button(sitting, "Ledger"))


desk: Desk[Campaign] = Desk(Campaign, sheet)


def _strides(sitting: CampaignSitting) -> list[Any]:
    styles = {"month": ButtonStyle.primary}
    return [
        stride.button(sitting, label, days, style=styles.get(days, ButtonStyle.secondary))
        for label, days in STRIDES.items()
    ]


async def post_advance(call: Call, outcome: Outcome[Campaign]) -> None:
    await call.send(told(outcome))
    await call.send(await sheet(outcome.sitting))


async def call_to_arms(call: Call, players: Mapping[int, str]) -> None:
    lines = (f"{text.mention(who)} commands {text.escape(side)}." for who, side in players.items())
    panel = Panel(" ".join(lines))
    panel.pings = list(players)
    await call.send(panel)


@control("campaign-advance", one_turn=True)
async def stride(call: Call, days: str) -> None:
    action = clock.advance(None if days == "month" else int(days))
    await post_advance(call, await desk.act(call, None, action))


async def page(sitting: CampaignSitting, thing: Thing, number: int = 0) -> Panel:
    if isinstance(thing, Nation):
        return await _nation_page(sitting, thing, number)
    return _town_page(sitting, thing) if isinstance(thing, Town) else _army_page(sitting, thing)


async def _nation_page(sitting: CampaignSitting, nation: Nation, number: int) -> Panel:
    campaign, held = sitting.own, _holdings(sitting.own, nation)
    shown, number, count = menu_page(held, number, 10) if held else ([], 0, 1)
    figures = labelled(display.nation_sheet(campaign, nation))
    lines = [f"## {text.escape(nation.name)}{_ruler(nation)}", figures, *_listed(campaign, shown)]
    panel = Panel(text.pages(lines)[0], GOLD)
    if scene := display.chart(campaign, nation):
        await panel.picture(scene)
    if shown:
        panel.row(OPEN.menu(sitting, "Open an army or a town", _options(campaign, shown)))
    return panel.row(*turn_pages(OPEN, sitting, number, count, _key(nation.name)))


def _framed(sitting: CampaignSitting, thing: Town | Army, *lines: str) -> tuple[Panel, bool]:
    """Start a page, and say whether its reader may give orders on it."""
    panel = Panel(text.pages([f"## {text.escape(thing.name)}", *lines])[0], GOLD)
    campaign = sitting.own
    return panel, campaign.owner(thing) in campaign.ruled_by(sitting.viewer)


def _buttons(sitting: CampaignSitting, thing: Town | Army, orders: Mapping[str, str]) -> list[Any]:
    buttons = [ORDER.button(sitting, label, _key(thing.name), do) for label, do in orders.items()]
    return [*buttons, OPEN.button(sitting, "The nation", _key(thing.nation))]


def _town_page(sitting: CampaignSitting, town: Town) -> Panel:
    panel, rules = _framed(sitting, town, labelled(display.town_sheet(sitting.own, town)))
    orders: dict[str, str] = {}
    if rules:
        if town.tax:
            offers = [
                option(f"{tax.title()} tax", f"tax={tax}", f"Loyalty {towns.TAXES[tax][1]}")
                for tax in Tax
            ]
        else:
            price = town.figures.public_works
            offers = [
                option(f"Grow {n}% a month", f"works={n}", f"{n * price:,} gp") for n in WORKS
            ]
            orders["Withhold upkeep" if town.upkeep else "Pay upkeep"] = f"upkeep={not town.upkeep}"
        prompt = "Set the tax" if town.tax else "Pay for public works"
        panel.row(ORDER.menu(sitting, prompt, offers, _key(town.name)))
        scorch = "Spare the fields" if town.scorched else "Scorch the earth"
        orders |= {"Call the levy": "levy"} if mustering.available(sitting.own, town) else {}
        orders[scorch] = f"scorched={not town.scorched}"
    return panel.row(*_buttons(sitting, town, orders))


def _army_page(sitting: CampaignSitting, army: Army) -> Panel:
    campaign, key = sitting.own, _key(army.name)
    figures = labelled(display.army_sheet(campaign, army))
    units = (f"- {text.escape(each)}" for each in display.troop_lines(army))
    panel, rules = _framed(sitting, army, figures, *units)
    orders: dict[str, str] = {}
    if rules and not campaign.is_away(army):
        ways = marching.ways(campaign, army).items()
        offers = [option(f"March to {to}", f"to={_key(to)}", f"{mi:g} miles") for to, mi in ways]
        sources = campaign.towns_of(campaign.owner(army))
        offers = offers[:15] + [
            option(f"Supply line from {town.name}", f"line={_key(town.name)}") for town in sources
        ]
        if offers:
            panel.row(ORDER.menu(sitting, "March, or open a supply line", offers[:MENU_LIMIT], key))
        orders["Fill the wagons"] = "fill"
        orders["Stop foraging" if army.foraging else "Forage"] = f"forage={not army.foraging}"
        orders |= {"Halt": "halt"} if army.march else {}
        orders |= {} if army.fortified or campaign.quarters(army) else {"Fortify": "fortify"}
    if sitting.viewer.gm and army.supply_line:
        orders["Open its line" if army.line_cut else "Cut its line"] = f"cut={not army.line_cut}"
    return panel.row(*_buttons(sitting, army, orders), list_units.button(sitting, "Units", key))


@OPEN.handles
async def open_page(call: Call, key: str = "", number: str = "0") -> None:
    sitting = await desk.sit(call)
    thing = _keyed(sitting.own, key or picked(call, OPEN)[0])
    await call.acknowledge(private=True)
    await call.show(await page(sitting, thing, int(number)))


@control("campaign-units")
async def list_units(call: Call, key: str, number: str = "0") -> None:
    sitting = await desk.sit(call)
    army = sitting.own.army(_keyed(sitting.own, key).name)
    lines = [text.escape(each) for each in display.unit_lines(army)]
    panel = paged(list_units, sitting, f"## {text.escape(army.name)}", lines, number, key)
    await call.show(panel.row(OPEN.button(sitting, "Back", key)))


def _action(campaign: Campaign, name: str, do: str, value: str) -> Action[Campaign]:
    place = next((each for each in marching.places(campaign) if _key(each) == value), value)
    on = value == str(True)
    actions = {
        "levy": mustering.muster(mustering.Muster(name), bundled()),
        "fill": armies.provision(name),
        "forage": armies.provision(name, forage=on),
        "line": armies.provision(name, line=place),
        "cut": armies.cut_line(name, on),
        "to": marching.set_out(name, place, {}),
        "halt": marching.halt(name),
        "fortify": camps.fortify(name),
    }
    return actions.get(do) or ruling.govern(name, {do: value})


@ORDER.handles
async def give_order(call: Call, key: str, order: str = "") -> None:
    campaign = (await desk.sit(call)).own
    do, _, value = (order or picked(call, ORDER)[0]).partition("=")
    action = _action(campaign, _keyed(campaign, key).name, do, value)
    outcome = await desk.act(call, None, action)
    await call.show(await page(outcome.sitting, _keyed(outcome.sitting.own, key)))
    await call.send(told(outcome))
