"""Starving a defender, and what the wait costs both armies."""

from bot.rules.hosts import hardship
from bot.rules.hosts.calendar import MONTH, WEEK
from bot.rules.hosts.hardship import Quarters
from bot.rules.siege.army import Army, Job
from bot.rules.siege.bombardment import artillery
from bot.rules.siege.diary import Diary
from bot.rules.siege.state import Siege, Stage

RING = 33
"""The besiegers needed to cut a town off, as a percentage of its people."""


def besiegers_needed(population: int) -> int:
    return -(-population * RING // 100)


def after_a_month(population: int, starves: int) -> int:
    return population - population * starves // 100


def leak(siege: Siege) -> str | None:
    """Say how food still reaches the town, as a clause. None if it is cut off."""
    people, needed = siege.besiegers.host.people, besiegers_needed(siege.town.population)
    if people < needed:
        return f"the besiegers are {people:,} and need {needed:,} to close the ring"
    if siege.town.port and not siege.besiegers.worker(Job.BLOCKADE):
        return "its port is not blockaded"
    return None


def can_lob(siege: Siege) -> bool:
    return any(each.design.shot and each.design.shot.winch_dc for each in artillery(siege))


def starve(diary: Diary) -> None:
    siege, town = diary.siege, diary.siege.town
    if leak(siege):
        town.food += town.food < town.figures.holds_out * MONTH
        return
    town.food, town.lean_days = max(0, town.food - 1), town.lean_days + 1
    if not town.lean_days % MONTH and town.figures.starves:
        before = town.population
        town.population = after_a_month(before, town.figures.starves)
        diary.starved += before - town.population
        working = f"{town.figures.starves}% of {before:,} = {before - town.population:,}"
        diary.detail(f"A month of hunger leaves {town.population:,} people.", working)
    if not town.food:
        siege.stage = Stage.FALLEN
        diary.turning(f"{town.name} is starved out, and opens its gates.")


def _endure(diary: Diary, army: Army, quarters: Quarters, fed: bool) -> None:
    toll, host = diary.tolls[army.side], army.host
    hardship.eat(host, fed, diary.dice, toll)
    if not diary.siege.day % WEEK:
        hardship.ail(host, diary.dice, toll)
    hardship.stay(host, quarters, diary.dice, toll)
    if toll.sums:
        diary.detail(f"Hardship in the ranks of {army.side}.", *toll.sums)
        toll.sums.clear()


def endure(diary: Diary) -> None:
    """Pass a day of hunger and sickness, in the camp and in the town."""
    siege = diary.siege
    _endure(diary, siege.besiegers, Quarters(siege.season, dry=siege.dry), siege.rations != 0)
    siege.unfed += siege.rations == 0
    if siege.rations:
        siege.rations -= 1
        if not siege.rations:
            diary.turning(f"The last rations of {siege.besiegers.side} are eaten.")
    inside = Quarters(
        siege.season,
        in_city=True,
        carcasses=siege.besiegers.plan.carcasses and can_lob(siege),
        dry=siege.dry,
        short_rations=leak(siege) is None,
    )
    _endure(diary, siege.garrison, inside, fed=True)
