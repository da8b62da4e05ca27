"""Field Events: which comes next, whom it falls to, and how it went."""

from collections.abc import Sequence

from bot.core import names
from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.report import Report, Weight
from bot.rules.spotlight import drawing
from bot.rules.spotlight.checks import Grade, Method
from bot.rules.spotlight.entries import FieldEvent, Tables
from bot.rules.spotlight.state import SIMULTANEOUS_LIMIT, Event, Lingering, Result, Spotlight

NOUN = "Field Event"
WHO = {
    "party": "The whole party",
    "random": "One hero, by lot among those who have had the least spotlight",
    "choice": "The players choose",
}


def events_left(spotlight: Spotlight, tables: Tables) -> list[FieldEvent]:
    """List the events that can be drawn. A table that runs out starts again."""
    left = tables.events
    for drawn in spotlight.events:
        left = [entry for entry in left if entry.number != drawn.number] or tables.events
    return left


def prepare(spotlight: Spotlight, tables: Tables, picks: Sequence[str], dice: Dice) -> list[str]:
    """Line up the next events, and give their titles."""
    left = events_left(spotlight, tables)
    chosen = [drawing.choose(NOUN, tables.events, left, dice, pick) for pick in picks]
    spotlight.prepared = [entry.number for entry in chosen]
    spotlight.preview = None
    if len(set(spotlight.prepared)) < len(chosen):
        raise Refusal("An event is in that list twice, but none repeats in a battle.")
    return [entry.title for entry in chosen]


def preview(
    spotlight: Spotlight, tables: Tables, dice: Dice, pick: str | None = None, redraw: bool = False
) -> Event:
    """Settle the next event and roll its dice, without announcing it."""
    left = events_left(spotlight, tables)
    numbers = {entry.number for entry in left}
    held = spotlight.preview
    if held and redraw:
        left = [entry for entry in left if entry.number != held.number] or left
        spotlight.prepared = [number for number in spotlight.prepared if number != held.number]
    elif held and pick in (None, str(held.number)) and held.number in numbers:
        return held
    elif pick is None:
        pick = next((str(number) for number in spotlight.prepared if number in numbers), None)
    entry = drawing.choose(NOUN, tables.events, left, dice, pick)
    spotlight.preview = Event(
        **dict(drawing.read_out(entry, dice, tables.d20 if spotlight.d20 else None)),
        success=entry.success,
        failure=entry.failure,
        declinable=entry.declinable,
    )
    return spotlight.preview


def draw_event(
    spotlight: Spotlight,
    tables: Tables,
    dice: Dice,
    report: Report,
    pick: str | None = None,
    who: str | None = None,
    simultaneous: bool = False,
) -> Event:
    """Announce the picked, previewed, prepared or rolled event, in that order of choice."""
    if spotlight.final:
        raise Refusal("The Final Confrontation has come. For a new story, use /battle end first.")
    if not simultaneous:
        leave_unmarked(spotlight, report)
    elif not 0 < len(spotlight.open_events) < SIMULTANEOUS_LIMIT:
        raise Refusal(
            f"A simultaneous event joins one that is open, up to {SIMULTANEOUS_LIMIT} at once. "
            f"There are {len(spotlight.open_events)} open."
        )
    event = preview(spotlight, tables, dice, pick)
    usual = drawing.find(NOUN, tables.events, str(event.number)).who
    spotlight.preview = None
    spotlight.prepared = [number for number in spotlight.prepared if number != event.number]
    spotlight.events.append(event)
    if simultaneous and who is None and usual == "party":
        _split(spotlight, event)
    else:
        assign(spotlight, event, (who or usual).split(","), dice)
    report.add(Weight.TITLE, spotlight.heading(event))
    report.add(Weight.NEWS, event.text, sums=event.sums)
    return event


def leave_unmarked(spotlight: Spotlight, report: Report) -> None:
    for event in spotlight.open_events:
        event.outcome = Result.UNMARKED
        report.add(Weight.NEWS, f"“{event.title}” is left unmarked. /battle undo goes back to it.")


def assign(spotlight: Spotlight, event: Event, who: Sequence[str], dice: Dice) -> None:
    """Give an event to named heroes, or to one of WHO."""
    event.heroes, event.choosing = [], False
    if any(names.fold(hero.name) == names.fold(",".join(who)) for hero in spotlight.heroes):
        who = [",".join(who)]  # The comma was part of a name.
    free = spotlight.left_out or sorted(spotlight.heroes, key=spotlight.turns)
    match [names.fold(each) for each in who]:
        case ["party" | "all"]:
            _move(spotlight, event, [hero.name for hero in spotlight.heroes])
        case ["random"]:
            least = [hero for hero in free if spotlight.turns(hero) == spotlight.turns(free[0])]
            _move(spotlight, event, [dice.pick(least).name] if least else [])
        case ["choice"]:
            event.choosing = True
        case _:
            _move(spotlight, event, [spotlight.hero(each).name for each in who if each.strip()])


def volunteer(spotlight: Spotlight, event: Event, hero: str) -> None:
    if not event.choosing:
        raise Refusal("The GM has already said who is in this event.")
    if hero in event.heroes:
        raise Refusal(f"{hero} has already stepped forward.")
    _move(spotlight, event, [*event.heroes, hero])


def _split(spotlight: Spotlight, event: Event) -> None:
    """Send those who are free or, if none is, half of the biggest group."""
    going = [hero.name for hero in spotlight.left_out]
    if not going:
        biggest = max((each.heroes for each in spotlight.open_events), key=len)
        waiting = [h for h in sorted(spotlight.heroes, key=spotlight.turns) if h.name in biggest]
        going = [hero.name for hero in waiting[: len(waiting) // 2]]
    _move(spotlight, event, going)


def _move(spotlight: Spotlight, event: Event, heroes: Sequence[str]) -> None:
    """Nobody can be in two open events at once."""
    for other in spotlight.open_events:
        other.heroes = [name for name in other.heroes if name not in heroes]
    event.heroes = list(dict.fromkeys(heroes))


def set_method(event: Event, typed: str) -> None:
    event.method = names.find(typed, Method, "method")
    event.grades, event.checked = [], []


def count_check(event: Event, grade: Grade, hero: str | None, report: Report) -> None:
    """Count a check toward a group check or a montage."""
    event.grades.append(grade)
    event.checked += [hero] if hero else []
    assert event.tally
    text, passed = event.tally
    verdict = {None: "", True: " It succeeds!", False: " It fails."}[passed]
    report.add(Weight.NEWS, f"{event.title} ({event.method}): {text}.{verdict}")


def settle(spotlight: Spotlight, event: Event, result: Result, report: Report) -> None:
    if result is Result.DECLINED and not event.declinable:
        raise Refusal(f"“{event.title}” cannot be declined. Mark it a success or a failure.")
    if result is Result.DECLINED and event.choosing and event.heroes:
        raise Refusal(f"{event.heroes[0]} has stepped forward. Mark a success or a failure.")
    event.outcome = result
    report.add(Weight.TITLE, f"{result.capitalize()}: {event.title}")
    if result is Result.DECLINED:
        report.add(Weight.NEWS, "No one steps forward. The Final Confrontation will be the harder.")
    if result is Result.SUCCESS and event.leaves:
        left = Lingering(what=event.leaves, hero=next(iter(event.heroes), None))
        spotlight.lingering.append(left)
        report.add(Weight.NEWS, f"Remembered: {left}.")
