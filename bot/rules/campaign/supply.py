"""Feeding an army: quarters, foraging, a supply line, and last of all the wagons."""

from collections import Counter
from math import ceil

from bot.core.checks import Check, Modifier
from bot.core.errors import Refusal
from bot.core.soldier import Soldier, ability_modifier
from bot.rules.campaign import baggage
from bot.rules.campaign.books import Books
from bot.rules.campaign.pieces import MOST_GOLD, Army, Town
from bot.rules.campaign.state import Campaign
from bot.rules.hosts import hardship
from bot.rules.hosts.hardship import Toll
from bot.rules.hosts.host import Company

FORAGE_DC, SCORCHED = 7, 5
FORAGE_DAYS = 3
"""How long one place can be foraged."""


def forage_dc(power: int, scorched: bool) -> list[Modifier]:
    return [
        Modifier(FORAGE_DC),
        Modifier(power, "power"),
        Modifier(SCORCHED * scorched, "scorched earth"),
    ]


def _survival(soldier: Soldier) -> Modifier:
    skill = ability_modifier(soldier.wisdom) if soldier.survival is None else soldier.survival
    return Modifier(skill, "Survival")


def source(campaign: Campaign, army: Army) -> Town | None:
    """Find the settlement whose supplies are getting through to an army."""
    town = None if army.line_cut else campaign.called(army.supply_line)
    return town if town and town.nation == army.nation and not campaign.is_away(town) else None


def require_market(campaign: Campaign, army: Army) -> None:
    if not (campaign.quarters(army) or source(campaign, army)):
        raise Refusal(
            f"{army.name} can buy only in one of its nation's settlements, or along an open "
            "supply line. March it home, or give it a supply_line with /campaign supply."
        )


def feed(books: Books, army: Army, toll: Toll) -> None:
    """Pass a day's meals."""
    fed: set[str] | bool = True
    if not books.campaign.quarters(army):
        found, each = _forage(books, army, toll) if army.foraging else set(), _appetite(army)
        wanting = [company for company in army.living() if company.name not in found]
        needed = round(each * sum(company.count for company in wanting))
        drawn = _draw(books, army, needed)
        if drawn < needed:
            fed = found | _share(wanting, drawn / each)
    was_fed = not any(company.hungry for company in army.companies)
    hardship.eat(army, fed, books.dice, toll)
    if was_fed and fed is not True and not (army.foraging and fed):
        books.tell(f"{army.name} runs short of food on {books.campaign.date}.")


def _appetite(army: Army) -> float:
    """Give a day's rations for one soldier, with a share of the followers and the beasts."""
    return army.train.mouths / max(1, sum(company.count for company in army.living()))


def strip_land(books: Books, army: Army) -> None:
    """Forage for all the days that a place has left, and store what is found."""
    toll = Toll()
    found = Counter(name for _ in range(FORAGE_DAYS) for name in _forage(books, army, toll))
    rations = round(_appetite(army) * sum(found[c.name] * c.count for c in army.living()))
    army.rations = min(MOST_GOLD, army.rations + rations)
    books.tell(f"The foragers of {army.name} bring in {rations:,} rations.", *toll.sums)


def within_reach(campaign: Campaign, army: Army) -> int:
    """Count the rations in an army's wagons, and those that its supply line could buy today."""
    gold = campaign.owner(army).treasury if source(campaign, army) else 0
    return army.rations + gold * baggage.RATIONS_PER_GP


def _draw(books: Books, army: Army, needed: int) -> int:
    """Get up to so many rations, along the supply line and then from the wagons."""
    bought = 0
    if source(books.campaign, army):
        what = f"{army.name}: supply line"
        paid = books.spend_up_to(books.campaign.owner(army), baggage.price_of(needed), what)
        bought = min(needed, paid * baggage.RATIONS_PER_GP)
    unpacked = min(army.rations, needed - bought)
    army.rations -= unpacked
    return bought + unpacked


def settle(books: Books, army: Army, days: int) -> None:
    """Pay for days of food that an army has eaten at a siege, though its line be cut since."""
    eaten, nation = army.train.mouths * days, books.campaign.owner(army)
    owed = baggage.price_of(eaten - _draw(books, army, eaten))
    if army.supply_line:
        owed -= books.spend_up_to(nation, owed, f"{army.name}: supply line")
    if owed:
        books.tell(f"{army.name} ate {owed:,} gp of food that nobody has paid for.")


def _share(wanting: list[Company], soldiers: float) -> set[str]:
    """Feed as many soldiers as there is food for, by whole units and the hungriest first."""
    fed = set()
    for company in sorted(wanting, key=lambda each: -each.hungry):
        if company.count <= soldiers:
            soldiers -= company.count
            fed.add(company.name)
    return fed


def _forage(books: Books, army: Army, toll: Toll) -> set[str]:
    campaign = books.campaign
    town = campaign.called(army.march.to if army.march else army.at)
    if not army.march:
        days = campaign.foraged.get(army.at, 0) + 1
        if days > FORAGE_DAYS:
            return set()
        campaign.foraged[army.at] = days
        if days == FORAGE_DAYS:
            miles = ceil(army.soldiers / 1000)
            books.tell(f"{army.name} has stripped the land bare for {miles} mi around {army.at}.")
            if town:
                town.famine = True
    scorched, found = bool(town and town.scorched), set()
    for company in army.living():
        bonus = [_survival(army.soldier(company)), *company.on_rolls]
        check = Check(bonus, "DC", forage_dc(company.power, scorched))
        if toll.passes(f"{company.name} forage", check, books.dice):
            found.add(company.name)
    return found
