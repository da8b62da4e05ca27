"""A settlement's month: income, upkeep, public works, Loyalty and rebellion."""

from math import ceil
from typing import NamedTuple

from bot.core.checks import Modifier, itemise, total
from bot.core.report import Weight
from bot.rules.campaign.books import Books
from bot.rules.campaign.pieces import MOST_GOLD, Tax, Town
from bot.rules.campaign.state import Campaign

UPKEEP = 3
"""For each citizen."""
USUAL_LOYALTY, MOST_LOYALTY = 6, 10
WORKS_FOR_LOYALTY = 50_000
FOREIGN_RULE = 10
ASSIMILATED = 900
"""So few people no longer resent a foreign ruler."""
REGROWTH = 2
TAXES = {Tax.LIGHT: (1, 5), Tax.MODERATE: (2, 4), Tax.SEVERE: (3, 3)}
"""The sixths of a settlement's income that a province pays, and its Loyalty."""


class Neglect(NamedTuple):
    dice: int
    sides: int
    """Of the percentage of the people who leave."""
    loyalty: int = 0


_NEGLECT = (
    Neglect(1, 1),
    Neglect(1, 2),
    Neglect(1, 4),
    Neglect(1, 6),
    Neglect(1, 8, -1),
    Neglect(1, 10, -2),
    Neglect(1, 12, -3),
    Neglect(2, 6, -4),
    Neglect(2, 8, -5),
    Neglect(2, 10, -6),
)
"""For each ten points of a settlement's grievance."""


def grievance(town: Town) -> int:
    return ceil(5 * town.debt / max(1, town.population))


def neglect(town: Town) -> Neglect | None:
    return _NEGLECT[(min(100, grievance(town)) - 1) // 10] if town.debt else None


def full_income(town: Town) -> int:
    if not town.population:
        return 0
    return town.figures.income * TAXES[town.tax][0] // 6 if town.tax else town.figures.income


def income(campaign: Campaign, town: Town) -> list[tuple[int, str]]:
    """Itemise what a settlement will bring in at the end of this month."""
    if town.building:
        return []
    full = full_income(town)
    items = [(full, f"{town.tax} tax" if town.tax else "income")]
    if campaign.is_away(town) or town.cut_off or town.pillaged:
        items.append((-full, "pillaged by mercenaries" if town.pillaged else "under siege"))
    elif town.riot:
        items.append((-(full * 2 * town.riot // 100), "riots"))
    return items


def upkeep(town: Town) -> int:
    return 0 if town.tax or town.building else UPKEEP * town.population


def loyalty(campaign: Campaign, town: Town) -> list[Modifier]:
    soldiers = sum(army.soldiers for army in campaign.garrison(town))
    years = 0 if town.irreconcilable else town.occupied // 12
    foreign = 0 if town.native == town.nation else max(0, FOREIGN_RULE - years)
    unpaid = neglect(town)
    return [
        Modifier(TAXES[town.tax][1] if town.tax else USUAL_LOYALTY),
        Modifier(town.invested // WORKS_FOR_LOYALTY, "public works"),
        Modifier(100 * soldiers // max(1, town.population), "garrison"),
        Modifier(-foreign, "foreign rule"),
        Modifier(unpaid.loyalty if unpaid else 0, "unpaid upkeep"),
        Modifier(town.favour, "GM"),
    ]


def rating(factors: list[Modifier]) -> int:
    return max(0, min(MOST_LOYALTY, total(factors)))


def percent(town: Town, share: int) -> int:
    """Give a share of the people. It is at least one, so that the smallest places change too."""
    return max(1, town.population * share // 100) if share and town.population else 0


def collect(books: Books, town: Town) -> None:
    for gold, what in income(books.campaign, town):
        books.earn(books.campaign.owner(town), gold, f"{town.name}: {what}")
    town.pillaged, town.riot, town.cut_off = False, 0, max(0, town.cut_off - 1)


def pay_upkeep(books: Books, town: Town) -> None:
    town.debt = min(MOST_GOLD, town.debt + upkeep(town))
    if town.upkeep:
        nation = books.campaign.owner(town)
        town.debt -= books.spend_up_to(nation, town.debt, f"{town.name}: citizens' upkeep")


def close_month(books: Books, town: Town) -> None:
    """Build, grow or dwindle, and roll for rebellion."""
    if town.building:
        town.building -= 1
        if not town.building:
            books.tell(f"{town.name} is built, and earns from now on.", weight=Weight.TURNING)
        return
    # Loyalty answers to the debt as it stood against the people who were owed it.
    factors = _invest(books, town)
    if not books.campaign.is_away(town):
        _dwindle(books, town)
        _rebel(books, town, factors)
    if town.population <= ASSIMILATED:
        town.native = town.nation
    town.occupied = 0 if town.native == town.nation else town.occupied + 1


def _invest(books: Books, town: Town) -> list[Modifier]:
    campaign, price = books.campaign, town.figures.public_works
    nation, besieged = campaign.owner(town), campaign.is_away(town)
    wanted = 0 if town.tax or besieged else town.works
    lots = 0 if town.debt else min(wanted, nation.treasury // price)
    town.invested = lots * price
    books.spend(nation, town.name, {"public works": town.invested})
    if lots < wanted:
        why = "its upkeep is unpaid" if town.debt else "the treasury is short"
        books.tell(f"{town.name} gets {lots} of its {wanted} public works, for {why}.")
    factors = loyalty(campaign, town)
    books.populate(town, percent(town, lots), "growth")
    if town.tax and not besieged:
        missing = max(0, town.normal - town.population - campaign.under_arms(town))
        books.populate(town, min(missing, percent(town, REGROWTH)), "recovery")
    return factors


def _dwindle(books: Books, town: Town) -> None:
    if not (unpaid := neglect(town)):
        return
    share = sum(books.dice.roll(unpaid.sides) for _ in range(unpaid.dice))
    working = (
        f"5 × {town.debt:,} gp / {town.population:,} people = {grievance(town)}: "
        f"{unpaid.dice}d{unpaid.sides} = {share}%"
    )
    left = -books.populate(town, -percent(town, share), "left for want of upkeep")
    books.tell(f"{town.name} is owed {town.debt:,} gp, and {left:,} people leave.", working)


def _rebel(books: Books, town: Town, factors: list[Modifier]) -> None:
    die = books.dice.roll(8)
    working = f"d8 {die} vs Loyalty {itemise(factors)}"
    if die < rating(factors) or not town.population:
        books.tell(f"{town.name} is quiet.", working, weight=Weight.DETAIL)
        return
    town.riot = books.dice.roll(10)
    text = f"Rebellion in {town.name}: {town.rioters:,} riot"
    books.tell(
        f"{text}, which costs {2 * town.riot}% of this month's income.",
        working,
        f"d10 {town.riot}% of the people",
        weight=Weight.TURNING,
    )


def starve(books: Books, town: Town) -> None:
    """Open the winter in a place whose harvest was stripped or burnt."""
    if town.famine:
        die = books.dice.roll(4)
        dead = -books.populate(town, -percent(town, die), "famine")
        books.tell(f"Famine kills {dead:,} in {town.name}.", f"d4 {die}% of the people")
    town.famine = False
