"""Sudden Twists, the rolls that set them off, and what they leave behind."""

from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.report import Report, Weight
from bot.rules.spotlight import bones, drawing
from bot.rules.spotlight.entries import Linger, Tables
from bot.rules.spotlight.heroes import Hero
from bot.rules.spotlight.state import Event, Lingering, Spotlight

MISS_CHANCE = 33


def draw_twist(
    spotlight: Spotlight,
    tables: Tables,
    dice: Dice,
    report: Report,
    hero: Hero | None = None,
    pick: str | None = None,
) -> None:
    seen = {drawn.number for drawn in spotlight.twists}
    left = [entry for entry in tables.twists if not (entry.once and entry.number in seen)]
    entry = drawing.choose("Sudden Twist", tables.twists, left, dice, pick)
    twist = drawing.read_out(entry, dice, tables.d20 if spotlight.d20 else None, hero)
    spotlight.twists.append(twist)
    if twist.leaves and all(each.what is not twist.leaves for each in spotlight.lingering):
        spotlight.lingering.append(Lingering(what=twist.leaves, hero=hero.name if hero else None))
    report.add(Weight.TITLE, f"Sudden Twist: {twist.title}")
    report.add(Weight.NEWS, twist.text, sums=twist.sums)


def event_around(spotlight: Spotlight, hero: Hero) -> Event | None:
    """Find the open event that a hero is in or, if they are left out, the latest one."""
    own = (event for event in spotlight.open_events if hero.name in event.heroes)
    return next(own, None) or next(reversed(spotlight.open_events), None)


def is_triggered(spotlight: Spotlight, hero: Hero, natural: int | None) -> bool:
    event = event_around(spotlight, hero)
    return natural in (1, 20) and event is not None and event.near_combat


def consult_for_the_left_out(
    spotlight: Spotlight, tables: Tables, odds: bones.Odds, dice: Dice, report: Report
) -> None:
    if not (spotlight.open_events and spotlight.left_out):
        raise Refusal("No hero is left out of an open event.")
    for hero in spotlight.left_out:
        reading = bones.consult(dice, odds)
        fate = "is swept into the fighting" if reading.yes else "is spared for now"
        report.add(Weight.NEWS, f"{hero.name} {fate}.", sums=(str(reading),))
        if reading.yes:
            draw_twist(spotlight, tables, dice, report, hero)


def lingering(spotlight: Spotlight, what: Linger) -> Lingering:
    if found := next((each for each in spotlight.lingering if each.what is what), None):
        return found
    raise Refusal(f"There is no {what} in this battle now.")


def spend(spotlight: Spotlight, what: Linger, report: Report) -> None:
    """Have the protector take the blow, or the murk lift."""
    spent = lingering(spotlight, what)
    spotlight.lingering.remove(spent)
    if what is Linger.PROTECTOR:
        text = (
            f"The nameless soldier takes the blow meant for {spent.hero or 'the hero'}, and dies."
        )
    else:
        text = "The murk lifts."
    report.add(Weight.NEWS, text)
