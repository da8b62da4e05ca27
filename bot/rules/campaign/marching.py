"""Armies on the road, and the ways that they learn."""

from math import ceil
from typing import Any

from bot.core import names
from bot.core.checks import Check, Modifier, itemise, total
from bot.core.errors import Refusal
from bot.core.game import Kind, Play, action
from bot.core.model import NAME_LIMIT, refusing
from bot.core.report import Weight
from bot.rules.campaign import baggage, pace, supply
from bot.rules.campaign.books import Books
from bot.rules.campaign.pace import Going
from bot.rules.campaign.pieces import Army, March, Way
from bot.rules.campaign.state import PLACE_LIMIT, Campaign, Weather
from bot.rules.hosts import hardship
from bot.rules.hosts.hardship import Toll


def places(campaign: Campaign) -> list[str]:
    """Name everywhere that the campaign knows of, settlements first."""
    known = [town.name for town in campaign.towns] + [army.at for army in campaign.armies]
    return list(dict.fromkeys([*known, *(end for way in campaign.ways for end in way.ends)]))


def place(campaign: Campaign, typed: str) -> str:
    """Read the name of a known place, or the start of a settlement's. Any other is a new place."""
    wanted = names.fold(typed)
    found = [each for each in places(campaign) if names.fold(each) == wanted]
    found = found or [t.name for t in campaign.towns if names.fold(t.name).startswith(wanted)]
    return found[0] if len(found) == 1 else " ".join(typed.split())


def _way(campaign: Campaign, *ends: str) -> Way | None:
    return next((way for way in campaign.ways if set(way.ends) == set(ends)), None)


def ways(campaign: Campaign, army: Army) -> dict[str, float]:
    """Give the miles to each place that an army at rest knows the way to."""
    known = [way for way in campaign.ways if army.at in way.ends and not army.march]
    return {end: way.miles for way in known for end in way.ends if end != army.at}


def _survey(campaign: Campaign, start: str, end: str, miles: float, going: Going) -> None:
    others = [way for way in campaign.ways if set(way.ends) != {start, end}]
    way = Way(ends=(start, end), miles=miles, road=going.road, hills=going.hills)
    campaign.ways = [*others, way][-PLACE_LIMIT:]


def stop(campaign: Campaign, army: Army) -> None:
    """End a march where the army stands, which becomes a place of its own."""
    march, army.march = army.march, None
    if march and (covered := march.miles - march.left) > 0:
        start, army.at = army.at, f"{ceil(march.left)} miles from {march.to}"[:NAME_LIMIT].strip()
        _survey(campaign, start, army.at, covered, march)
        _survey(campaign, army.at, march.to, march.left, march)


def days_left(campaign: Campaign, army: Army, march: March) -> str:
    """Say how long the rest of a march will take."""
    rain = campaign.weather is Weather.RAIN
    span = pace.span(army.general, march, rain=rain, foraging=army.foraging, riding=army.riding)
    return pace.days(march.left, span, march.forced_hours)


@action(Kind.CHANGE, gm_only=False)
def set_out(play: Play[Campaign], typed: str, to: str, given: dict[str, Any]) -> str:
    """Start a march. What is not `given`, of `miles` and the Going, is as it was last time."""
    campaign = play.state
    army, to = campaign.own_army(play.actor, typed), place(campaign, to)
    stop(campaign, army)
    new = to not in places(campaign)
    if to == army.at:
        play.report.add(Weight.NEWS, f"{army.name} stays at {army.at}.")
        return f"halted {army.name}"
    way = _way(campaign, army.at, to)
    known = way.model_dump(exclude={"ends"}) if way else {}
    if not play.actor.gm and any(given.get(key, was) != was for key, was in known.items()):
        raise Refusal(f"The way to {to} is known, and only the GM can change its miles or ground.")
    if not (distance := (known | given).get("miles")):
        raise Refusal(f"How far is it from {army.at} to {to}? Give the miles, this first time.")
    _require_train(army)
    with refusing("That march cannot be made"):
        army.march = March(**known | given, to=to, left=distance)
    _survey(campaign, army.at, to, distance, army.march)
    time = days_left(campaign, army, army.march)
    play.report.add(Weight.NEWS, f"{army.name} sets out for {to}: {distance:g} miles, {time}.")
    if new:
        play.report.add(Weight.NEWS, f"{to} is open country: no settlement has that name.")
    if not (army.foraging or supply.source(campaign, army)) and army.living():
        play.report.add(Weight.NEWS, f"It has food for {army.train.days(army.rations)} days.")
    return f"sent {army.name} to {to}"


def _require_train(army: Army) -> None:
    needed = baggage.train_of(army, baggage.followers_for(army))
    if needed.wagons and not (army.wagons or army.foraging or army.riding):
        raise Refusal(
            f"{army.name} has no baggage train. It needs {needed.wagons:,} wagons "
            f"({needed.price:,} gp) and rations. /campaign supply buys them, or sets it foraging."
        )


@action(Kind.CHANGE, gm_only=False)
def halt(play: Play[Campaign], typed: str) -> str:
    army = play.state.own_army(play.actor, typed)
    if not army.march:
        raise Refusal(f"{army.name} is not marching. It is at {army.at}.")
    stop(play.state, army)
    play.report.add(Weight.NEWS, f"{army.name} halts at {army.at}.")
    return f"halted {army.name}"


def travel(books: Books, army: Army, march: March, toll: Toll) -> None:
    """March for a day. No more hours are forced than it takes to arrive."""
    dice = books.dice
    army.still, army.camp, army.latrines = 0, 0, False
    terms = pace.day(
        army.general,
        march,
        rain=books.campaign.weather is Weather.RAIN,
        foraging=dice.roll(4) if army.foraging else 0,
        road=dice.roll(4) if march.road else 0,
        riding=army.riding,
    )
    miles = total(terms)
    hours = min(
        march.forced_hours, max(0, ceil((march.left - miles) / pace.forced_miles(miles, 1)))
    )
    extra = pace.forced_miles(miles, hours)
    toll.note(f"{itemise(terms)} miles" + f", and {extra:g} forced" * bool(hours))
    march.left = max(0, march.left - miles - extra)
    living = army.living()
    if not hours:
        hardship.rest(army)
    elif living and not toll.passes("Forced march", _endurance(army, hours), dice):
        if not all(company.fatigued for company in living):
            books.tell(f"{army.name} is fatigued by its forced march.")
        for company in living:
            company.fatigued = True


def _endurance(army: Army, hours: int) -> Check:
    """The army checks once, as its middling unit would."""
    bonuses = sorted(map(army.hardiness, army.living()), key=total)
    return Check(bonuses[len(bonuses) // 2], "DC", [Modifier(pace.forced_dc(hours))])
