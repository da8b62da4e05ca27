"""A ruler's acts: founding a nation and its settlements, governing, and dealing with others."""

from enum import StrEnum
from typing import Any, NamedTuple

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Kind, Play, action
from bot.core.model import refusing
from bot.core.report import Weight
from bot.core.wording import plural
from bot.rules.campaign import towns
from bot.rules.campaign.books import Books, keeping
from bot.rules.campaign.pieces import Nation, Tax, Town
from bot.rules.campaign.state import NATION_LIMIT, TOWN_LIMIT, Campaign
from bot.rules.fortifications.settlements import SIZES, Size, size_of

CAPITAL = 10_000
"""The people of a new nation's capital, unless the GM says otherwise."""
PURSE = 100_000
FEWEST = SIZES[Size.THORP].least


class People(StrEnum):
    CIVIC = "citizens or professionals"
    FEUDAL = "feudal"
    TRIBAL = "tribal"


class Charter(NamedTuple):
    """A new settlement, as it was typed."""

    name: str
    population: int | None = None
    province: bool = False
    port: bool = False


@action(Kind.CHANGE, gm_only=False)
def found_nation(
    play: Play[Campaign],
    name: str,
    capital: Charter,
    people: People = People.CIVIC,
    ruler: int | None = None,
    treasury: int | None = None,
) -> str:
    """Any player can found one nation, of the usual size. The GM can make any, for anyone."""
    campaign, actor = play.state, play.actor
    if not actor.gm:
        if ruled := campaign.ruled_by(actor):
            raise Refusal(f"You already rule {ruled[0].name}. Only the GM can give you another.")
        if ruler not in (None, actor.user) or treasury is not None or capital.population:
            raise Refusal("Only the GM can choose a nation's ruler, treasury or population.")
        ruler = actor.user
    if len(campaign.nations) >= NATION_LIMIT:
        raise Refusal(f"A campaign has at most {NATION_LIMIT} nations.")
    campaign.require_free(name)
    with refusing("That nation cannot be founded"):
        nation = Nation(name=name, ruler=ruler, tribal=people is People.TRIBAL)
    capital = capital._replace(province=people is People.FEUDAL)
    campaign.nations.append(nation)
    with keeping(play) as books:
        books.earn(nation, PURSE if treasury is None else treasury, "Opening treasury")
        town = _charter(campaign, nation, capital, capital.population or CAPITAL)
        books.count(nation.name, town.population, f"{town.name}: first people")
        books.tell(f"{nation.name} is founded, with {nation.treasury:,} gp and {_told(town)}.")
    return f"founded {nation.name}"


def _charter(campaign: Campaign, nation: Nation, charter: Charter, population: int) -> Town:
    if len(campaign.towns) >= TOWN_LIMIT:
        raise Refusal(f"A campaign has at most {TOWN_LIMIT} settlements.")
    campaign.require_free(charter.name)
    with refusing("That settlement cannot be founded"):
        town = Town(
            name=charter.name,
            nation=nation.name,
            native=nation.name,
            population=population,
            tax=Tax.MODERATE if charter.province else None,
            normal=population if charter.province else 0,
            port=charter.port,
        )
    campaign.towns.append(town)
    return town


def _told(town: Town) -> str:
    return f"{town.name}, a {'province' if town.tax else town.size} of {town.population:,} people"


@action(Kind.CHANGE)
def grant(play: Play[Campaign], typed: str | None, charter: Charter) -> str:
    """Put a settlement or a province that already stands on the map."""
    nation = play.state.own_nation(play.actor, typed)
    town = _charter(play.state, nation, charter, charter.population or CAPITAL)
    with keeping(play) as books:
        books.count(nation.name, town.population, f"{town.name}: first people")
        books.tell(f"{nation.name} has {_told(town)}.")
    return f"added {town.name}"


@action(Kind.CHANGE, gm_only=False)
def settle(
    play: Play[Campaign], typed: str | None, charter: Charter, size: Size, source: str | None
) -> str:
    """Build a settlement. Its people come from one other, or from all in proportion."""
    campaign, figures = play.state, SIZES[size]
    settlers = charter.population or figures.least
    if size_of(settlers) is not size or settlers < FEWEST:
        raise Refusal(
            f"A {size} has at least {figures.least:,} people, and fewer than the next size. "
            "Change the size or the population."
        )
    if source:
        sources = [campaign.own_town(play.actor, source)]
        campaign.require_home(sources[0].name)
        nation = campaign.owner(sources[0])
    else:
        nation = campaign.own_nation(play.actor, typed)
        sources = [town for town in campaign.towns_of(nation) if not campaign.is_away(town)]
    spare = [max(0, town.population - FEWEST) for town in sources]
    if sum(spare) < settlers:
        raise Refusal(
            f"A {size} needs {settlers:,} settlers, and {source or nation.name} can spare "
            f"{sum(spare):,}. Found a smaller one."
        )
    with keeping(play) as books:
        books.spend(nation, charter.name, {f"founding a {size}": figures.founding})
        town = _charter(campaign, nation, charter, settlers)
        town.building = figures.founding_months
        time = plural(town.building, "month")
        books.tell(f"Work starts on {_told(town)}. It takes {figures.founding:,} gp and {time}.")
        for place, each in enumerate(sources):
            leaving = settlers * spare[place] // max(1, sum(spare[place:]))
            books.resettle(each, -leaving)
            settlers -= leaving
    return f"founded {town.name}"


@action(Kind.CHANGE, gm_only=False)
def govern(play: Play[Campaign], typed: str, orders: dict[str, Any]) -> str:
    """Change a settlement's standing orders: `works`, `upkeep`, `tax` and `scorched`."""
    town = play.state.own_town(play.actor, typed)
    if not orders:
        raise Refusal("Say what to change: public_works, upkeep, tax or scorched_earth.")
    if town.tax and orders.keys() & {"works", "upkeep"}:
        raise Refusal(f"{town.name} is a province, with no public works or upkeep. Set its tax.")
    if not town.tax and "tax" in orders:
        raise Refusal(f"Only a province is taxed. {town.name} pays the income of a {town.size}.")
    with refusing(f"{town.name} cannot have that"):
        checked = Town.model_validate(dict(town) | orders)
    for order in orders:
        setattr(town, order, getattr(checked, order))
        play.report.add(Weight.NEWS, f"{town.name} {policy(town, order)}.")
    town.famine |= town.scorched
    return f"governed {town.name}"


def policy(town: Town, order: str) -> str:
    price = town.works * town.figures.public_works
    return {
        "works": f"spends {price:,} gp a month on public works, to grow by {town.works}%",
        "upkeep": f"is {'not ' * (not town.upkeep)}paid its upkeep of {towns.upkeep(town):,} gp",
        "tax": f"pays a {town.tax} tax of {towns.full_income(town):,} gp a month",
        "scorched": "burns its fields against foragers" if town.scorched else "spares its fields",
    }[order]


@action(Kind.CHANGE, gm_only=False)
def give(play: Play[Campaign], typed: str | None, to: str, gold: int, why: str | None) -> str:
    """Send gold to another nation, as tribute, a ransom or a loan."""
    giver, taker = play.state.own_nation(play.actor, typed), play.state.nation(to)
    if giver is taker:
        raise Refusal(f"Name a nation other than {giver.name} to pay.")
    why = " ".join((why or "a payment").split())
    with keeping(play) as books:
        books.spend(giver, f"To {taker.name}", {why: gold})
        books.earn(taker, gold, f"From {giver.name}: {why}")
        books.tell(f"{giver.name} sends {taker.name} {gold:,} gp: {why}.")
    return f"paid {taker.name}"


@action(Kind.CHANGE, gm_only=False)
def release(play: Play[Campaign], typed: str | None, whose: str | None) -> str:
    """Let prisoners go, to the first settlement of their own nation if it has one."""
    campaign = play.state
    captor = campaign.own_nation(play.actor, typed)
    if not captor.prisoners:
        raise Refusal(f"{captor.name} holds no prisoners.")
    held = [names.find(whose, captor.prisoners, "enemy")] if whose else list(captor.prisoners)
    with keeping(play) as books:
        for enemy in held:
            count = captor.prisoners.pop(enemy)
            books.count(captor.name, -count, f"Prisoners released to {enemy}")
            free(books, captor.name, enemy, count)
    return "released prisoners"


def free(books: Books, captor: str, enemy: str, count: int) -> None:
    campaign = books.campaign
    homes = (t for t in campaign.towns if t.nation == enemy and not campaign.is_away(t))
    home = next(homes, None)
    where = f", who go home to {home.name}" if home else ""
    books.tell(f"{captor} releases {count:,} prisoners of {enemy}{where}.")
    if home:
        books.populate(home, count, f"prisoners back from {captor}")


@action(Kind.CHANGE)
def crown(play: Play[Campaign], typed: str, ruler: int | None) -> str:
    nation = play.state.nation(typed)
    nation.ruler = ruler
    play.report.add(Weight.NEWS, f"{nation.name} passes to {'a new ruler' if ruler else 'the GM'}.")
    return f"changed the ruler of {nation.name}"
