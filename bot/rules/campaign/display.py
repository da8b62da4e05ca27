"""A campaign in words, and as a chart. All the text is plain."""

from collections import Counter
from math import ceil

from bot.core import names
from bot.core.checks import Modifier, itemise, total
from bot.core.scene.chart import ChartScene, Plot, Series
from bot.core.wording import Sheet, filled
from bot.rules.campaign import baggage, marching, mustering, payday, ruling, supply, towns
from bot.rules.campaign.pieces import Army, Nation, Town
from bot.rules.campaign.state import Campaign, Weather
from bot.rules.hosts import hardship
from bot.rules.hosts.calendar import MONTH, WEEK, Date
from bot.rules.hosts.host import NO_GENERAL, Company

MOST_SERIES = 4


def _joined(*notes: tuple[object, str]) -> str:
    return " · ".join(text for holds, text in notes if holds)


def status(campaign: Campaign) -> str:
    rain = campaign.weather is Weather.RAIN
    return _joined((True, str(campaign.date).capitalize()), (rain, campaign.weather))


def budget(campaign: Campaign, nation: Nation) -> list[Modifier]:
    """Itemise what the turn of the month will bring and cost, as things stand."""
    own, armies = campaign.towns_of(nation), campaign.armies_of(nation)
    paid = [town for town in own if town.upkeep]
    building = [t for t in paid if not (t.tax or t.building or campaign.is_away(t))]
    return [
        Modifier(sum(gold for town in own for gold, _ in towns.income(campaign, town)), "income"),
        Modifier(
            -sum(payday.payroll(campaign, army, campaign.date.next_month) for army in armies), "pay"
        ),
        Modifier(-sum(towns.upkeep(town) + town.debt for town in paid), "upkeep"),
        Modifier(-sum(town.works * town.figures.public_works for town in building), "public works"),
    ]


def nation_line(campaign: Campaign, nation: Nation) -> str:
    balance = total(budget(campaign, nation))
    return _joined(
        (True, f"{nation.treasury:,} gp ({balance:+,} a month)"),
        (True, f"{campaign.people(nation):,} people"),
        (nation.treasury + balance < 0, "cannot pay next month's bills"),
    )


def nation_sheet(campaign: Campaign, nation: Nation) -> Sheet:
    items = budget(campaign, nation)
    held = (f"{count:,} of {enemy}" for enemy, count in nation.prisoners.items())
    fed = (army for army in campaign.armies_of(nation) if supply.source(campaign, army))
    food = sum(army.train.daily_cost for army in fed if not campaign.quarters(army))
    return filled(
        {
            "Treasury": f"{nation.treasury:,} gp",
            "Next month": f"{total(items):+,} gp"
            + "".join(f" · {each.value:+,} {each.label}" for each in items if each.value),
            "Supply lines": f"{food:,} gp a day" * bool(food),
            "People": f"{campaign.people(nation):,}" + ", tribal" * nation.tribal,
            "Prisoners": names.listing(held),
        }
    )


def town_line(campaign: Campaign, town: Town) -> str:
    loyalty = towns.rating(towns.loyalty(campaign, town))
    return _joined(
        (True, f"{'province' if town.tax else town.size} of {town.population:,}"),
        (not town.building, f"Loyalty {loyalty}"),
        (town.building, f"being built, {town.building} mo to go"),
        (campaign.is_away(town), "besieged"),
        (town.riot, "rioting"),
        (town.pillaged, "pillaged"),
        (town.debt, f"owed {town.debt:,} gp"),
    )


def town_sheet(campaign: Campaign, town: Town) -> Sheet:
    factors = towns.loyalty(campaign, town)
    risk = min(8, max(0, 9 - towns.rating(factors))) / 8
    orders = ("tax",) if town.tax else ("upkeep", "works") if town.works else ("upkeep",)
    income = (f"{gold:+,} gp {what}" for gold, what in towns.income(campaign, town))
    service = mustering.usual_service(campaign, town)
    return filled(
        {
            town.nation: town_line(campaign, town),
            "This month": " · ".join(income),
            "Orders": f"It {names.listing(ruling.policy(town, order) for order in orders)}",
            "Loyalty": f"{itemise(factors)}: a {risk:.0%} chance of rebellion each month",
            "Rioters": f"{town.rioters:,}" * bool(town.riot),
            "Garrison": names.listing(
                f"{a.name} ({a.soldiers:,})" for a in campaign.garrison(town)
            ),
            "Levy": f"{mustering.available(campaign, town):,} {service} soldiers can be called",
            "Land": _joined(
                (town.port, "a port"),
                (town.dry, "very dry"),
                (town.scorched, "scorched"),
                (town.famine, "famine will come in the winter"),
            ),
        }
    )


def _whereabouts(campaign: Campaign, army: Army) -> str:
    if post := campaign.away.get(army.name):
        return f"in {post.place}"
    if (march := army.march) and not campaign.quarters(army):
        return f"{ceil(march.left)} miles from {march.to}"
    bound = f", bound for {march.to}" if march else ""
    return f"{'in' if campaign.quarters(army) else 'camped at'} {army.at}{bound}"


def _food(campaign: Campaign, army: Army) -> str:
    town, days = supply.source(campaign, army), army.train.days(army.rations)
    return _joined(
        (army.foraging, "foraging"),
        (army.supply_line, f"supplied from {army.supply_line}" if town else "supply line cut"),
        (days or not (town or army.foraging), f"food for {days} days"),
    )


def _troubles(companies: list[Company]) -> str:
    training = max((each.training for each in companies), default=0)
    return _joined(
        (training, f"training for {training} days"),
        (any(each.hungry for each in companies), "hungry"),
        (any(each.sick for each in companies), "sick"),
        (any(each.fatigued for each in companies), "fatigued"),
    )


def army_line(campaign: Campaign, army: Army, food: bool = True) -> str:
    afield = army.living() and not (campaign.quarters(army) or campaign.is_away(army))
    return _joined(
        (True, f"{army.soldiers:,} soldiers, {_whereabouts(campaign, army)}"),
        (food and afield, _food(campaign, army)),
        (troubles := _troubles(army.standing), troubles),
    )


def army_sheet(campaign: Campaign, army: Army) -> Sheet:
    train, march, quartered = army.train, army.march, campaign.quarters(army)
    engines = Counter(map(str, army.engines))
    general = f"{army.general.name}, Leadership Rating {army.leadership:+}"
    cost = "free in quarters" if quartered else f"{train.daily_cost:,} gp a day"
    return filled(
        {
            army.nation: army_line(campaign, army, food=False),
            "General": general if army.general != NO_GENERAL else "",
            "March": _joined(
                (True, f"to {march.to}, in {marching.days_left(campaign, army, march)}"),
                (march.road, "by road"),
                (march.hills, "over hills"),
                (march.forced_hours, f"{march.forced_hours} forced hours"),
            )
            if march
            else "",
            "Next pay": f"{payday.payroll(campaign, army, campaign.date.next_month):,} gp",
            "Food": f"{train.mouths:,} mouths, {cost} · {_food(campaign, army)}",
            "Baggage": f"{army.wagons:,} wagons, {army.followers:,} followers · a column of "
            f"{baggage.column_feet(train.people) / baggage.MILE:.2f} miles"
            if army.wagons
            else "none",
            "Engines": names.listing(f"{count} × {engine}" for engine, count in engines.items()),
            "Camp": "fortified" if army.fortified else f"{army.camp}% built" * bool(army.camp),
            "Disease": "" if quartered or march else _disease(campaign, army),
            "Next battle": _joined(
                (army.decimation, f"{army.decimation:+} discipline, from decimation"),
                (army.spirit, f"{army.spirit:+} on all rolls"),
            ),
            "Busy": f"until {Date(army.lived)}" * (army.lived > campaign.day),
        }
    )


def _disease(campaign: Campaign, army: Army) -> str:
    if any(company.sick for company in army.standing):
        return "each sick unit loses 1d6% a week until it recovers"
    due = max(2 * WEEK, (army.still // WEEK + 1) * WEEK)
    factors = hardship.risk(army.model_copy(update={"still": due}), campaign.climate(army))
    return f"{max(0, total(factors))}% in {due - army.still} days, if it stays"


def unit_lines(army: Army) -> list[str]:
    return [
        _joined(
            (True, f"{each.name}: {each.count:,} {each.service}"),
            (each.discipline, f"discipline {each.discipline:+}"),
            (each.despair, f"-{each.despair} on all rolls"),
            (troubles := _troubles([each]), troubles),
        )
        for each in army.standing
    ]


def troop_lines(army: Army) -> list[str]:
    units, soldiers = Counter[str](), Counter[str]()
    for company in army.standing:
        evident = names.fold(company.troop).startswith(company.service)
        kind = company.troop if evident else f"{company.service} {company.troop}"
        units[kind] += 1
        soldiers[kind] += company.count
    return [f"{soldiers[kind]:,} {kind}" + f", in {n} units" * (n > 1) for kind, n in units.items()]


def chart(campaign: Campaign, nation: Nation | None = None) -> ChartScene | None:
    """Chart one nation, or the most populous four. There is none before any time has passed."""
    past = [each for each in campaign.history if each.day < campaign.day]
    shown = [nation] if nation else sorted(campaign.nations, key=campaign.people)[-MOST_SERIES:]
    named = [each.name for each in campaign.nations if each in shown]
    if not (past and named):
        return None
    counts = [*past, campaign.census()]

    def plot(title: str, column: int) -> Plot:
        lines = (
            [(c.day / MONTH, c.figures[name][column]) for c in counts if name in c.figures]
            for name in named
        )
        series = (Series(named[i], tuple(points), i) for i, points in enumerate(lines))
        return Plot(title, tuple(series))

    plots = (plot("Treasury (gp)", 0), plot("Population", 1))
    return ChartScene(nation.name if nation else campaign.name, status(campaign), "Month", plots)
