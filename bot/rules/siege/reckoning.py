"""How long a town would take, worked out without playing the siege."""

from collections.abc import Sequence
from math import ceil

from bot.core.wording import Sheet, plural
from bot.rules.fortifications.engines import Engine
from bot.rules.fortifications.settlements import SIZES, size_of
from bot.rules.fortifications.walls import WALLS, Wall
from bot.rules.siege import blockade, works
from bot.rules.siege.army import ENGINEERING
from bot.rules.siege.bombardment import HOURS, REPAIR
from bot.rules.siege.endings import SWORD_DEATHS, Fate, plunder


def breach_time(hp: int, hourly: int, repair: int, by_night: bool) -> tuple[int, int] | None:
    """Give the day and the hour of shooting in which a section falls. None if it never does."""
    left, day, hours = hp, 1, HOURS
    daily = hourly * HOURS * (1 + by_night)
    while left > hourly * hours:
        left, day, hours = min(hp, left - hourly * hours + repair), day + 1, daily // hourly
        if left > daily and repair >= daily:
            return None
    return day, ceil(left / hourly)


def _starving(population: int, port: bool, besiegers: int | None) -> str:
    figures, needed = SIZES[size_of(population)], blockade.besiegers_needed(population)
    left = population
    for _ in range(figures.holds_out):
        left = blockade.after_a_month(left, figures.starves)
    text = f"It takes {needed:,} besiegers, camp followers included"
    text += ", and the port blockaded." if port else "."
    if besiegers is not None and besiegers < needed:
        text += f" {besiegers:,} are {needed - besiegers:,} too few."
    text += f" Cut off, it holds out for {plural(figures.holds_out, 'month')}"
    loss = f", losing {figures.starves}% of its people in each, which leaves {left:,}."
    return text + (loss if figures.starves else ".")


def _breaching(wall: Wall, engines: Sequence[Engine], power: int, by_night: bool) -> str:
    hourly, repair = sum(engine.hourly(wall) for engine in engines), REPAIR * power
    if not hourly:
        return f"A section has {wall.hp:,} hp. Give some engines to see how soon it falls."
    day = "a day and night" if by_night else "a 12-hour day"
    text = f"{hourly * HOURS * (1 + by_night):,} damage in {day} against {wall.hp:,} hp"
    text += f", with {repair:,} repaired each night" * bool(repair)
    when = breach_time(wall.hp, hourly, repair, by_night)
    if when is None:
        return f"{text}: the masons keep up, and it never falls."
    date, hour = when
    # Only the first day begins at dawn. The others begin with the night before.
    night = by_night and date > 1
    if night and hour <= HOURS:
        return f"{text}: a breach in hour {hour} of the night before day {date}."
    return f"{text}: a breach in hour {hour - HOURS * night} of day {date}."


def _spadework(feet: int, pace: int, dc: int, bonus: int) -> str:
    days, successes = ceil(feet / pace), min(20, 21 - dc + bonus)
    usual = f"about {round(days * 20 / successes)}" if successes > 0 else "never"
    return f"{feet} ft takes {days} days at best, and {usual} with {bonus:+} against DC {dc}."


def reckon(
    population: int,
    engines: Sequence[Engine] = (),
    *,
    port: bool = False,
    besiegers: int | None = None,
    garrison_power: int = 0,
    by_night: bool = False,
    engineering: int = ENGINEERING,
) -> Sheet:
    """Give each way to take a town and what it yields, as labelled lines."""
    figures = SIZES[size_of(population)]
    lines = {"Starving": _starving(population, port, besiegers)}
    if figures.wall:
        wall = WALLS[figures.wall]
        lines |= {
            "Wall": f"A {wall}, with a gate of {wall.gate_hp:,} hp.",
            "Breaching": _breaching(wall, engines, garrison_power, by_night),
            "Embankment": _spadework(wall.height, works.BANK_FEET, works.BANK_DC, engineering),
            "Mine": _spadework(works.MINE_LENGTH, works.DIG_FEET, works.DIG_DC, engineering),
        }
    else:
        lines["Wall"] = "It has none, and can be stormed at once."
    cruel = f"{plunder(figures.sack, Fate.SWORD):,} gp and {SWORD_DEATHS}% of its people"
    return lines | {"Sack": f"{figures.sack:,} gp. Put to the sword: {cruel}."}
