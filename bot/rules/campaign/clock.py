"""Advancing time, which does all the bookkeeping."""

from collections import defaultdict

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Kind, Play, action
from bot.core.report import Entry, Weight
from bot.rules.campaign import marching, payday, supply, towns
from bot.rules.campaign.books import Books, keeping
from bot.rules.campaign.pieces import Army
from bot.rules.campaign.state import HISTORY_LIMIT, Campaign, Weather
from bot.rules.hosts import hardship
from bot.rules.hosts.calendar import MONTH, WEEK, YEAR, Season
from bot.rules.hosts.hardship import Toll

MOST_DAYS = YEAR
LAST_DAY = 1_000 * YEAR
MOST_SUMS = 60
"""Of one army's rolls in one step, so that a year of a great host still fits in the log."""


@action(Kind.RESOLUTION)
def advance(play: Play[Campaign], days: int | None, weather: Weather | None = None) -> str:
    """Pass so many days or, given None, the rest of the month, unless an army needs orders."""
    campaign, watchful = play.state, days is None
    days = campaign.date.to_next_month if days is None else days
    if not 1 <= days <= MOST_DAYS or campaign.day + days > LAST_DAY:
        raise Refusal(f"Time advances by 1 to {MOST_DAYS} days at once, for a thousand years.")
    campaign.weather = weather or campaign.weather
    tolls: defaultdict[str, Toll] = defaultdict(lambda: Toll(most_sums=MOST_SUMS))
    if not campaign.history:
        campaign.history = [campaign.census()]
    with keeping(play) as books:
        for _ in range(days):
            campaign.day += 1
            before = _untroubled(campaign) if watchful else set()
            for army in list(campaign.armies):
                if army.lived < campaign.day and not campaign.is_away(army):
                    _pass_day(books, army, tolls[army.name])
            if campaign.day % MONTH == 0:
                _turn_month(books)
            elif watchful and not _untroubled(campaign) >= before:
                books.tell(f"Time stops on {campaign.date}, for fresh orders.")
                break
        for name, toll in tolls.items():
            _tell_toll(books, name, toll)
        _warn_of_autumn(books)
    return f"advanced to {campaign.date}"


def _untroubled(campaign: Campaign) -> set[tuple[str, str]]:
    """List what needs no orders while it lasts: a march, and having something to eat."""
    eating = (a for a in campaign.armies if not all(each.hungry for each in a.living()))
    marches = {(army.name, "marching") for army in campaign.armies if army.march}
    return marches | {(army.name, "eating") for army in eating}


def _pass_day(books: Books, army: Army, toll: Toll) -> None:
    campaign, dice = books.campaign, books.dice
    deserted, died, outbreaks = toll.deserted, toll.died, toll.outbreaks
    if march := army.march:
        marching.travel(books, army, march, toll)
    else:
        hardship.rest(army)
    supply.feed(books, army, toll)
    if march and not march.left:
        army.at, army.march = march.to, None
        books.tell(f"{army.name} reaches {army.at} on {campaign.date}.", weight=Weight.TURNING)
    elif campaign.quarters(army):
        army.still = 0
    elif not march:
        hardship.stay(army, campaign.climate(army), dice, toll)
    if toll.outbreaks > outbreaks:
        books.tell(f"Disease breaks out in {army.name}.", weight=Weight.TURNING)
    if campaign.day % WEEK == 0:
        hardship.ail(army, dice, toll)
    _train(books, army)
    books.count(army.nation, deserted - toll.deserted, f"{army.name}: deserted, starving")
    books.count(army.nation, died - toll.died, f"{army.name}: died of disease")
    if not all(company.strength for company in army.companies):
        books.strike_off(army)


def _train(books: Books, army: Army) -> None:
    ready = 0
    for company in army.companies:
        if company.training:
            company.training -= 1
            if not company.training:
                ready += company.count
                # A troop's own figures may already allow for its first four months.
                company.discipline += army.soldier(company).background.months_trained < 4
    if ready:
        books.tell(f"{ready:,} recruits of {army.name} are trained.", weight=Weight.TURNING)


def _turn_month(books: Books) -> None:
    campaign = books.campaign
    entries = books.report.entries
    told = len(entries)
    for nation in campaign.nations:
        own = campaign.towns_of(nation)
        for town in own:
            towns.collect(books, town)
        payday.pay_armies(books, nation)
        for town in own:
            towns.pay_upkeep(books, town)
        for town in own:
            towns.close_month(books, town)
    for town in campaign.towns:
        if campaign.date.opens(Season.WINTER) and not campaign.is_away(town):
            towns.starve(books, town)
        town.famine |= town.scorched and not campaign.date.season.cold
    if campaign.date.opens(Season.SPRING):
        campaign.foraged = {}
    books.post()
    # A month is named aloud only to date its news, so that a quiet year is a short report.
    quiet = all(entry.weight is Weight.DETAIL for entry in entries[told:])
    opening = f"{campaign.date.month.capitalize()} begins."
    entries.insert(told, Entry(Weight.DETAIL if quiet else Weight.NEWS, opening))
    past = [each for each in campaign.history if each.day < campaign.day]
    campaign.history = [*past, campaign.census()][-HISTORY_LIMIT:]


def _tell_toll(books: Books, army: str, toll: Toll) -> None:
    losses = ((toll.deserted, "to hunger"), (toll.died, "to disease"))
    if lost := names.listing(f"{number:,} {cause}" for number, cause in losses if number):
        books.tell(f"{army} loses {lost}.", weight=Weight.TURNING)
    if toll.sums:
        books.tell(f"The rolls of {army}.", *toll.sums, weight=Weight.DETAIL)


def _warn_of_autumn(books: Books) -> None:
    campaign = books.campaign
    today, coming = campaign.date, campaign.date.next_month
    for army in campaign.armies if coming.opens(Season.AUTUMN) else ():
        if rise := payday.payroll(campaign, army, coming) - payday.payroll(campaign, army, today):
            books.tell(f"From next month the levies of {army.name} want {rise:,} gp a month.")
