"""Time passing. A day of a siege runs from one dusk to the next."""

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Kind, Play, action
from bot.core.report import Weight
from bot.core.wording import plural
from bot.rules.hosts import field
from bot.rules.hosts.calendar import MONTH
from bot.rules.siege import blockade, bombardment, masonry, works
from bot.rules.siege.army import Army, Job
from bot.rules.siege.diary import Diary
from bot.rules.siege.state import Siege, Stage

LONGEST = 48 * MONTH
"""The most days in one step, which is as long as any town holds out."""
CENTURY = 1200 * MONTH


def span(days: int) -> str:
    """Write a length of time: "2 months and 5 days"."""
    months, rest = divmod(days, MONTH)
    parts = [plural(months, "month")] * bool(months) + [plural(rest, "day")] * bool(rest)
    return names.listing(parts) or "0 days"


def _strike_off(diary: Diary, army: Army) -> None:
    for task in army.plan.tasks:
        if not army.worker(task.job, task.stretch):
            army.plan.drop(task.job, task.stretch)
            if task.job in (Job.EMBANKMENT, Job.BLOCKADE):
                diary.turning(f"Nobody is left of {task.unit} to carry on {task}.")


def _pass_a_day(diary: Diary) -> None:
    siege = diary.siege
    plan, cut_off = siege.besiegers.plan, blockade.leak(siege) is None
    was_open = siege.front is not None and plan.aim in masonry.breached(siege.front)
    siege.day += 1
    if siege.day > 1:
        bombardment.repair(diary)
        if plan.by_night:
            bombardment.bombard(diary, bombardment.night_battery(siege), "night", was_open)
    bombardment.bombard(diary, bombardment.artillery(siege), "day", was_open)
    works.labour(diary)
    blockade.endure(diary)
    for army in siege.armies:
        _strike_off(diary, army)
    if not siege.besiegers.host.soldiers:
        siege.stage = Stage.LIFTED
        diary.turning(f"{siege.besiegers.side} has no soldiers left. The siege is over.")
        return
    blockade.starve(diary)
    leak = blockade.leak(siege)
    if cut_off and leak:
        diary.turning(f"Food reaches {siege.town.name} again: {leak}.")


def _sum_up(diary: Diary) -> None:
    siege, lines = diary.siege, []
    mended = f", and the garrison repairs {diary.repaired:,}" * bool(diary.repaired)
    if diary.repaired and not diary.battered:
        lines.append(f"The garrison repairs {diary.repaired:,} hp of the wall.")
    if diary.battered:
        lines.append(f"The engines do {diary.battered:,} damage{mended}.")
    if diary.shot:
        lines.append(f"Missiles from the wall kill {diary.shot:,} builders who have no shed.")
    if diary.starved:
        lines.append(f"Hunger takes {diary.starved:,} of the people of {siege.town.name}.")
    for side, toll in diary.tolls.items():
        times = f" {toll.outbreaks} times" * (toll.outbreaks > 1)
        woes = (
            (toll.outbreaks, f"disease breaks out{times}"),
            (toll.died, f"sickness kills {toll.died:,}"),
            (toll.deserted, f"hunger drives off {toll.deserted:,}"),
        )
        if told := names.listing(text for count, text in woes if count):
            lines.append(f"{side}: {told}.")
    for line in lines or ["The armies watch each other."] * (not diary.turned):
        diary.report.add(Weight.NEWS, line)


def require_playable(siege: Siege) -> None:
    siege.require(Stage.BESIEGED)
    if not field.fit(siege.besiegers.host):
        raise Refusal(f"{siege.besiegers.side} has no soldiers. Give it some with /siege add.")


@action(Kind.RESOLUTION)
def advance(play: Play[Siege], days: int | None = None) -> str:
    """Play so many days, or else up to the next turning point and a month at most."""
    siege = play.state
    require_playable(siege)
    if siege.day >= CENTURY:
        raise Refusal("No siege lasts over a century. Set its day back with /siege edit.")
    diary, first = Diary(siege, play.dice, play.report), siege.day + 1
    with siege.counting(f"hunger, sickness and the works, since day {first}"):
        for _ in range(min(LONGEST, days or MONTH)):
            _pass_a_day(diary)
            if siege.stage is not Stage.BESIEGED or (diary.turned and not days):
                break
    _sum_up(diary)
    return f"played day {first}" if first == siege.day else f"played days {first} to {siege.day}"
