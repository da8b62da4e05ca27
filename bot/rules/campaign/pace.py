"""How far an army marches in a day."""

from math import ceil
from typing import Annotated

from pydantic import Field

from bot.core.checks import Modifier, total
from bot.core.model import Model
from bot.core.soldier import Leader
from bot.core.wording import plural

USUAL_MILES = 15
USUAL_HOURS = 8
MOST_FORCED_HOURS = 8


class Going(Model):
    """The way, and how hard it is taken."""

    road: bool = False
    hills: bool = False
    forced_hours: Annotated[int, Field(ge=0, le=MOST_FORCED_HOURS)] = 0


def day(
    general: Leader, going: Going, *, rain: bool, foraging: int, road: int, riding: bool
) -> list[Modifier]:
    """Itemise a day's miles. `foraging` and `road` are their d4s, and 0 is no foraging."""
    miles = [
        Modifier(USUAL_MILES),
        Modifier(general.charisma_bonus, "Charisma"),
        Modifier(4 * general.leadership, "Leadership"),
    ]
    if rain:
        miles.append(Modifier(total(miles) // 4 - total(miles), "rain"))
    if foraging:
        miles.append(Modifier(-6 - foraging, "foraging"))
    if going.hills:
        miles.append(Modifier(-(max(0, total(miles)) // 6), "hills"))
    if going.road:
        miles.append(Modifier(4 + road, "road"))
    miles.append(Modifier(max(0, 1 - total(miles)), "at least a mile"))
    if riding:
        miles.append(Modifier(total(miles), "all mounted"))
    return miles


def span(
    general: Leader, going: Going, *, rain: bool, foraging: bool, riding: bool
) -> tuple[list[Modifier], list[Modifier]]:
    """Itemise the worst day and the best, before forced hours."""
    return (
        day(general, going, rain=rain, foraging=4 * foraging, road=1, riding=riding),
        day(general, going, rain=rain, foraging=1 * foraging, road=4, riding=riding),
    )


def forced_miles(miles: int, hours: int) -> float:
    return miles * hours / USUAL_HOURS


def forced_dc(hours: int) -> int:
    return 10 + 2 * hours


def days(distance: float, paces: tuple[list[Modifier], list[Modifier]], hours: int) -> str:
    """Say how long a distance takes, as "1 day" or "3 to 5 days"."""
    most, least = (ceil(distance / (m + forced_miles(m, hours))) for m in map(total, paces))
    return f"{least} to {most} days" if least < most else plural(most, "day")
