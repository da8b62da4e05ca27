"""A ruler's orders to an army: its supplies, its engines and its general."""

from typing import Any

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Kind, Play, action
from bot.core.model import refusing
from bot.core.report import Weight
from bot.core.soldier import Leader
from bot.rules.campaign import baggage, pay, supply
from bot.rules.campaign.books import Books, keeping
from bot.rules.campaign.pieces import Army
from bot.rules.campaign.state import Campaign
from bot.rules.fortifications.engines import Engine
from bot.rules.hosts.host import ENGINE_LIMIT

NOWHERE = "none"
PLAYERS_GENERAL = {"level": 5, "charisma": 18}
"""The most that a ruler can give a general without the GM."""


@action(Kind.CHANGE, gm_only=False)
def provision(
    play: Play[Campaign],
    typed: str,
    days: int | None = None,
    line: str | None = None,
    forage: bool | None = None,
) -> str:
    """Settle how an army eats. Given nothing else, it fills its wagons."""
    campaign = play.state
    army = campaign.own_army(play.actor, typed)
    with keeping(play) as books:
        if forage is not None:
            army.foraging = forage
            how = "lives off the land, which slows its march" if forage else "stops foraging"
            books.tell(f"{army.name} {how}.")
        if line:
            _open_line(books, army, line)
        if days is not None or (forage is None and not line):
            _outfit(books, army, days)
        elif army.supply_line and line and not army.wagons:
            _outfit(books, army, 0)
    return f"supplied {army.name}"


def _open_line(books: Books, army: Army, typed: str) -> None:
    campaign = books.campaign
    if names.fold(typed) == NOWHERE:
        army.supply_line = None
        books.tell(f"{army.name} has no supply line.")
        return
    own = campaign.towns_of(campaign.owner(army))
    town = names.find(typed, own, f"settlement of {army.nation}", lambda each: each.name)
    campaign.require_home(town.name)
    army.supply_line = town.name
    cut = " But its line is cut, until the GM opens it." * army.line_cut
    books.tell(f"{town.name} will send {army.name} its food in the field.{cut}")


@action(Kind.CHANGE)
def cut_line(play: Play[Campaign], typed: str, cut: bool) -> str:
    """Rule that the enemy holds an army's supply line, or has lost it."""
    army = play.state.army(typed)
    army.line_cut = cut
    play.report.add(Weight.NEWS, f"The supply line of {army.name} is {'cut' if cut else 'open'}.")
    if play.state.is_away(army):
        play.report.add(Weight.NEWS, "A siege counts its own rations: set them with /siege edit.")
    return f"{'cut' if cut else 'opened'} a supply line"


def _outfit(books: Books, army: Army, days: int | None) -> None:
    """Buy the wagons that an army lacks, and rations for so many days or until they are full."""
    supply.require_market(books.campaign, army)
    followers = max(army.followers, baggage.followers_for(army))
    wagons = max(army.wagons, baggage.train_of(army, followers).wagons)
    train = baggage.train_of(army, followers, wagons)
    if not train.mouths:
        raise Refusal(f"Nobody in {army.name} eats, so it needs no supplies.")
    most = train.days(train.capacity)
    if days is not None and days > most:
        raise Refusal(
            f"Its wagons hold food for {most} days, since the horses eat too. For longer, give "
            f"{army.name} a supply_line."
        )
    rations = max(0, train.mouths * (most if days is None else days) - army.rations)
    bill = {
        f"{wagons - army.wagons:,} wagons": (wagons - army.wagons) * baggage.WAGON_PRICE,
        f"{rations:,} rations": baggage.price_of(rations),
    }
    gold = books.spend(books.campaign.owner(army), army.name, bill)
    army.followers, army.wagons, army.rations = followers, wagons, army.rations + rations
    books.tell(
        f"{army.name} spends {gold:,} gp. It has {wagons:,} wagons, {followers:,} followers and "
        f"food for {train.days(army.rations)} days. Its {train.mouths:,} mouths eat "
        f"{train.daily_cost:,} gp a day in the field."
    )


@action(Kind.CHANGE, gm_only=False)
def buy_engines(play: Play[Campaign], typed: str, design: dict[str, Any], count: int) -> str:
    campaign = play.state
    army = campaign.own_army(play.actor, typed)
    supply.require_market(campaign, army)
    with refusing("That engine cannot be built"):
        engine = Engine(**design)
    if len(army.engines) + count > ENGINE_LIMIT:
        raise Refusal(
            f"An army has at most {ENGINE_LIMIT} engines, and this has {len(army.engines)}."
        )
    crews = baggage.crews(army)
    army.engines += [engine.model_copy() for _ in range(count)]
    bill = {
        f"{count} × {engine}": count * engine.price,
        "the engineers' first pay": (baggage.crews(army) - crews) * pay.ENGINEER,
    }
    with keeping(play) as books:
        gold = books.spend(campaign.owner(army), army.name, bill)
        books.tell(f"{army.name} buys {count} × {engine}, for {gold:,} gp.")
    return f"bought engines for {army.name}"


@action(Kind.CHANGE, gm_only=False)
def appoint(play: Play[Campaign], typed: str, figures: dict[str, Any]) -> str:
    army = play.state.own_army(play.actor, typed)
    for figure, most in () if play.actor.gm else PLAYERS_GENERAL.items():
        if figures.get(figure, 0) > most:
            raise Refusal(f"Only the GM can give a general a {figure} above {most}.")
    with refusing("A general cannot have that"):
        army.general = Leader(**dict(army.general) | figures)
    text = (
        f"{army.general.name} leads {army.name}, with a Leadership Rating of {army.leadership:+}."
    )
    play.report.add(Weight.NEWS, text)
    return f"gave {army.name} a general"
