"""What wears an army down without a fight: starvation and disease."""

from collections.abc import Container
from dataclasses import dataclass, field
from math import ceil

from bot.core.checks import Check, Modifier, itemise, total
from bot.core.dice import Dice
from bot.rules.hosts.calendar import WEEK, Season
from bot.rules.hosts.host import Company, Host

DAYS_WITHOUT_FOOD = 3
STARVATION_DC = 10
DISEASE_DC = 15
MOST_RISK = 50


@dataclass(frozen=True, slots=True)
class Quarters:
    """Where an army is staying, as far as disease cares."""

    season: Season = Season.SUMMER
    in_city: bool = False
    carcasses: bool = False
    dry: bool = False
    short_rations: bool = False


@dataclass(slots=True)
class Toll:
    """What hardship has cost. One can be handed to many days, to add them up."""

    deserted: int = 0
    died: int = 0
    outbreaks: int = 0
    sums: list[str] = field(default_factory=list)
    most_sums: int = 10_000

    def note(self, working: str) -> None:
        if len(self.sums) < self.most_sums:
            self.sums.append(working)

    def passes(self, who: str, check: Check, dice: Dice) -> bool:
        die = dice.roll(20)
        if len(self.sums) < self.most_sums:
            self.sums.append(f"{who}: {check.describe(die)}")
        return check.succeeds(die)


def eat(host: Host, fed: Container[str] | bool, dice: Dice, toll: Toll) -> None:
    """Pass a day on which every unit ate, or none, or those named."""
    for company in host.living():
        if fed if isinstance(fed, bool) else company.name in fed:
            company.hungry = company.despair = 0
        else:
            company.hungry += 1
            if company.hungry > DAYS_WITHOUT_FOOD:
                _starve(host, company, dice, toll)


def _starve(host: Host, company: Company, dice: Dice, toll: Toll) -> None:
    earlier = company.hungry - DAYS_WITHOUT_FOOD - 1
    dc = [Modifier(STARVATION_DC), Modifier(earlier, "earlier checks")]
    if toll.passes(f"{company.name} starve", Check(host.hardiness(company), "DC", dc), dice):
        return
    toll.deserted += company.harm(dice.roll(6))
    rally = Check([Modifier(host.leadership, "Leadership")], "DC", dc)
    if not toll.passes(f"{host.general.name} heartens them", rally, dice):
        company.despair += 1


def risk(host: Host, quarters: Quarters) -> list[Modifier]:
    """List the percentages that make up this week's chance of disease. The first week has none."""
    weeks = host.still // WEEK - 1
    if weeks < 1:
        return []
    weekly = (5 if quarters.season.cold else 3) * max(1, host.people // 1000)
    factors = (
        (host.latrines, -10, "latrines"),
        (quarters.short_rations or any(each.hungry for each in host.standing), 10, "poorly fed"),
        (quarters.in_city, 15, "in a city"),
        (quarters.in_city and quarters.carcasses, 10, "carcasses"),
        (quarters.dry, -10, "dry climate"),
        (host.healers, -10, "healers"),
    )
    base = Modifier(min(MOST_RISK, weekly * weeks))
    return [base, *(Modifier(value, label) for holds, value, label in factors if holds)]


def rest(host: Host) -> None:
    for company in host.companies:
        company.fatigued = False


def stay(host: Host, quarters: Quarters, dice: Dice, toll: Toll) -> None:
    """Pass a day in one place. At the end of each week, disease may break out."""
    rest(host)
    host.still += 1
    if host.still % WEEK or not host.living() or any(each.sick for each in host.standing):
        return
    if total(chance := risk(host, quarters)) > 0:
        die = dice.roll(100)
        toll.note(f"Disease: d100 {die} vs {itemise(chance)}%")
        if die <= total(chance):
            toll.outbreaks += 1
            host.still = 0
            for company in host.living():
                company.sick = True


def ail(host: Host, dice: Dice, toll: Toll) -> None:
    """Pass a week of sickness, on the march or not: each sick unit suffers, and may then mend."""
    for company in host.standing:
        if company.sick:
            toll.died += company.harm(ceil(company.strength * dice.roll(6) / 100))
            save = Modifier(host.soldier(company).saves.fortitude, "Fortitude")
            check = Check([save, *company.on_rolls], "DC", [Modifier(DISEASE_DC)])
            company.sick = not toll.passes(f"{company.name} are sick", check, dice)
