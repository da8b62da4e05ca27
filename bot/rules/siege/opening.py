"""Laying a siege."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.game import Kind, Play, action
from bot.core.model import NAME_LIMIT, refusing
from bot.core.report import Weight
from bot.core.wording import free_name
from bot.rules.battle.view import DRAW
from bot.rules.domain import Column
from bot.rules.fortifications.settlements import SIZES, size_of
from bot.rules.fortifications.walls import Front
from bot.rules.hosts.calendar import MONTH
from bot.rules.hosts.host import Host
from bot.rules.hosts.investment import Investment
from bot.rules.siege import bombardment, works
from bot.rules.siege.army import STRETCHES, Army, Job, Task
from bot.rules.siege.state import Siege, Stage, Town

FIRST_TARGET = STRETCHES[1]


def lay(given: Investment, taken: Sequence[str] = ()) -> Siege:
    """Sit down before a town, with the engines aimed and any port shut, ready for the first day.

    `taken` holds the names of the server's other sieges.
    """
    size, attacker = size_of(given.population), free_name(given.besiegers.name, [DRAW])
    figures, defender = SIZES[size], free_name(given.garrison.name, [DRAW, attacker])
    with refusing("The siege cannot start"):
        town = Town(
            name=given.town,
            size=size,
            population=given.population,
            port=given.port,
            food=figures.holds_out * MONTH,
        )
        siege = Siege(
            name=free_name(f"The Siege of {town.name}"[:NAME_LIMIT], taken),
            first_season=given.season,
            dry=given.dry,
            town=town,
            front=Front.whole(figures.wall) if figures.wall else None,
            besiegers=Army(side=attacker, host=given.besiegers, mustered=given.besiegers.soldiers),
            garrison=Army(side=defender, host=given.garrison, mustered=given.garrison.soldiers),
            rations=given.food,
        )
    plan = siege.besiegers.plan
    if siege.front and bombardment.artillery(siege):
        plan.aim = FIRST_TARGET
    if town.port and (sailors := works.spare_hands(siege.besiegers)):
        plan.assign(Task(job=Job.BLOCKADE, unit=sailors.name))
    return siege


def site(given: Investment, taken: Sequence[str]) -> Siege:
    """Give a campaign's siege as it is before the armies have marched in."""
    outside, inside = Host(name=given.besiegers.name), Host(name=given.garrison.name)
    return lay(replace(given, besiegers=outside, garrison=inside), taken)


def awaits(siege: Siege, given: Investment) -> bool:
    """Know the site of this very siege, which stays empty when the march to it is undone."""
    empty = not (siege.day or siege.guests or any(army.host.companies for army in siege.armies))
    same = siege.town.name == given.town and siege.sides() == site(given, ()).sides()
    return empty and same and siege.stage is Stage.BESIEGED


def _describe(play: Play[Siege]) -> None:
    siege, town = play.state, play.state.town
    wall = f"behind a {siege.front.wall}" if siege.front else "with no wall"
    text = f"{town.name} is a {town.size} of {town.population:,} {wall}."
    play.report.add(Weight.NEWS, f"{text} The tents of {siege.besiegers.side} go up around it.")


@action(Kind.OPENING)
def begin(play: Play[Siege]) -> str:
    _describe(play)
    return "laid the siege"


def arrive(play: Play[Siege], column: Column, side: str | None) -> Sequence[tuple[str, str]]:
    """Take in a campaign's armies. The first levy brings the Investment, and the rest defend."""
    siege = play.state
    laid = lay(column.levies[0].troops).model_copy(deep=True)
    for field in ("first_season", "dry", "town", "front", "besiegers", "garrison", "rations"):
        setattr(siege, field, getattr(laid, field))
    _describe(play)
    return [(siege.sides()[bool(place)], levy.key) for place, levy in enumerate(column.levies)]
