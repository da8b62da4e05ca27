"""Creating a breach: the engines by day, and the masons by night."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from bot.rules.fortifications.engines import Engine
from bot.rules.fortifications.walls import Front
from bot.rules.siege import masonry
from bot.rules.siege.army import GATE, place_name
from bot.rules.siege.diary import Diary
from bot.rules.siege.state import Siege

HOURS = 12
"""Of daylight, and as many of darkness."""
REPAIR = 20
"""The hit points that a unit restores in a night, for each point of its power."""


def artillery(siege: Siege) -> list[Engine]:
    return [each for each in siege.besiegers.host.engines if each.design.shot and each.hp]


def night_battery(siege: Siege) -> list[Engine]:
    """List the engines that soldiers with darkvision can crew, the heaviest first."""
    if siege.darkvision is not None:
        return artillery(siege) * siege.darkvision
    host, manned = siege.besiegers.host, []
    hands = sum(each.count for each in host.standing if host.soldier(each).darkvision)
    for engine in sorted(artillery(siege), key=lambda each: -each.design.price):
        if hands >= engine.design.crew:
            hands -= engine.design.crew
            manned.append(engine)
    return manned


def batter(front: Front, place: int, hourly: int) -> tuple[int, int | None]:
    """Shoot for twelve hours. Give the damage done, and the hour of the first section's fall.

    The weakest section goes first, and then its neighbours, so that a breach widens.
    """
    parts = masonry.hit_points(front, place)
    centre = min(range(len(parts)), key=lambda part: (parts[part], abs(part - len(parts) // 2)))
    dealt, hour = 0, None
    for part in sorted(range(len(parts)), key=lambda part: abs(part - centre)):
        damage = min(parts[part], hourly * HOURS - dealt)
        dealt += damage
        masonry.set_hit_points(front, place, part, parts[part] - damage)
        if damage and damage == parts[part] and hour is None:
            hour = ceil(dealt / hourly)
    return dealt, hour


def bombard(diary: Diary, engines: Sequence[Engine], when: str, open_before: bool) -> None:
    """Shoot through the day or the night. A breach that was there last dusk is no news."""
    front, place = diary.siege.front, diary.siege.besiegers.plan.aim
    if not (front and engines) or place is None:
        return
    whole = all(masonry.hit_points(front, place))
    rates = Counter((engine.kind, engine.hourly(front.wall)) for engine in engines)
    dealt, hour = batter(front, place, sum(rate * count for (_, rate), count in rates.items()))
    diary.battered += dealt
    terms = " + ".join(f"{count} × {rate} {kind}" for (kind, rate), count in rates.items())
    text = f"By {when}, the engines do {dealt:,} damage to {place_name(place)}."
    diary.detail(text, f"({terms}) × {HOURS} hours")
    if hour and whole and not open_before:
        what = "The gate is broken" if place == GATE else f"Stretch {place} is breached"
        diary.turning(f"{what} in hour {hour} of the {when}.")


def repair(diary: Diary) -> None:
    """Set each unit to one section, the strongest to the worst. Those who dig by day join in."""
    front, garrison = diary.siege.front, diary.siege.garrison
    if not front:
        return
    sums = []
    for company in sorted(garrison.host.standing, key=lambda each: -each.power):
        damaged = [
            (place != garrison.plan.aim, hp, place, part)
            for place in masonry.PLACES
            for part, hp in enumerate(masonry.hit_points(front, place))
            if hp < masonry.full(front, place)
        ]
        if not damaged:
            break
        _, hp, place, part = min(damaged)
        mended = min(masonry.full(front, place) - hp, REPAIR * company.power)
        masonry.set_hit_points(front, place, part, hp + mended)
        diary.repaired += mended
        could = f"{REPAIR} × power {company.power}"
        sums.append(f"{company.name}, {could}: {place_name(place)}, {hp:,} to {hp + mended:,}")
    if sums:
        diary.detail("The night's repairs are done.", *sums)
