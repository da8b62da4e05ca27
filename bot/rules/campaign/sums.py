"""The sums that a GM wants without a campaign: a march, a supply and a muster."""

from collections.abc import Mapping

from bot.core import names
from bot.core.checks import itemise, total
from bot.core.errors import Refusal
from bot.core.soldier import Leader, Soldier
from bot.core.wording import Sheet
from bot.rules.campaign import baggage, levies, mustering, pace, supply
from bot.rules.campaign.baggage import Train
from bot.rules.campaign.mustering import Draft
from bot.rules.campaign.pace import Going
from bot.rules.hosts.host import Service


def march(
    distance: int,
    general: Leader,
    going: Going,
    *,
    rain: bool,
    foraging: bool,
    riding: bool,
) -> Sheet:
    paces = pace.span(general, going, rain=rain, foraging=foraging, riding=riding)
    sheet = {
        "Time": f"{pace.days(distance, paces, going.forced_hours)} for {distance:,} miles",
        "Miles a day": " to ".join(dict.fromkeys(map(itemise, paces))),
    }
    if hours := going.forced_hours:
        extra = dict.fromkeys(f"{pace.forced_miles(total(each), hours):g}" for each in paces)
        sheet["Forced march"] = (
            f"{' to '.join(extra)} more miles a day, and a DC {pace.forced_dc(hours)} Constitution "
            "check against fatigue"
        )
    return sheet


def supplies(people: int, cavalry: int, days: int | None) -> Sheet:
    if cavalry > people:
        raise Refusal(f"The cavalry are among the {people:,} people, so there cannot be more.")
    train, feet = Train.needed_by(people, cavalry), baggage.column_feet(people)
    carried = train.days(train.capacity)
    sheet = {
        "Wagons": f"{train.wagons:,}, for {train.price:,} gp, with {train.horses:,} horses",
        "Mouths": f"{train.mouths:,}, for {train.daily_cost:,} gp a day",
        "Full wagons": f"{train.capacity:,} rations, which last {carried} days",
        "Column": f"{feet:,} ft, or {feet / baggage.MILE:.2f} miles",
        "Foraging": f"a unit of 100 needs DC {total(supply.forage_dc(10, False))} Survival, or "
        f"{total(supply.forage_dc(10, True))} on scorched earth",
    }
    if days:
        rest = f"; the last {days - carried:,} need a supply line" * (days > carried)
        sheet[f"{days:,} days"] = f"{baggage.price_of(train.mouths * days):,} gp of food{rest}"
    return sheet


def muster(
    service: Service, people: int, troop: Soldier | None, troops: Mapping[str, Soldier]
) -> Sheet:
    """`people` is the population that a levy comes from, or else how many of `troop` to hire."""
    if service.levied == (troop is not None):
        raise Refusal("Name a troop for professionals or mercenaries. A levy brings its own mix.")
    if troop:
        drafts = [Draft(troop, people)]
    elif not (drafts := mustering.levy(service, levies.most(service, people), troops)):
        raise Refusal(f"A {service} levy needs at least {levies.LEVIES[service].one_in} people.")
    count = sum(draft.count for draft in drafts)
    arms, wages = mustering.price(service, drafts)
    followers = count * baggage.FOLLOWERS[service] // 100
    mounts = sum(each.count * baggage.mounts_of(each.soldier) for each in drafts)
    train = Train.needed_by(count + followers, mounts)
    terms = {
        Service.TRIBAL: "none",
        Service.CITIZEN: f"none in spring and summer, and otherwise {wages:,} gp a month",
        Service.FEUDAL: f"none at home in spring and summer, and otherwise {wages:,} gp a month",
    }
    sheet = {
        "Soldiers": f"{count:,}, in {sum(len(draft.units) for draft in drafts):,} units",
        "Troops": names.listing(map(str, drafts)),
        "Pay": terms.get(service, f"{wages:,} gp a month"),
        "In the field": f"{followers:,} followers, {train.wagons:,} wagons ({train.price:,} gp), "
        f"and {train.daily_cost:,} gp of food a day",
    }
    if service is Service.PROFESSIONAL:
        sheet["To raise"] = (
            f"{arms + wages:,} gp for arms and a month's pay, and 4 months' training"
        )
    return sheet
