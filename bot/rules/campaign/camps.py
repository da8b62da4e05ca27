"""Fortifying a camp."""

from bot.core.checks import Check, Modifier
from bot.core.errors import Refusal
from bot.core.game import Kind, Play, action
from bot.core.report import Weight
from bot.core.soldier import ability_modifier
from bot.rules.campaign.pieces import CAMP_WORK, Army
from bot.rules.campaign.state import Campaign
from bot.rules.hosts.hardship import Toll
from bot.rules.hosts.host import Company

CAMP_DC = 10
DAYLIGHT = 12


def _engineering(army: Army, company: Company) -> Modifier | None:
    """Give the bonus of a unit that knows how to build a camp, as trained regulars do."""
    soldier = army.soldier(company)
    if soldier.engineering is not None:
        return Modifier(soldier.engineering, "engineering")
    if company.service.levied or company.training:
        return None
    return Modifier(ability_modifier(soldier.intelligence), "Int")


@action(Kind.CHANGE, gm_only=False)
def fortify(play: Play[Campaign], typed: str) -> str:
    """Work on a camp until it is finished or the light fails."""
    campaign = play.state
    army = campaign.own_army(play.actor, typed)
    builders = [(c, skill) for c in army.standing if (skill := _engineering(army, c)) is not None]
    if not builders:
        raise Refusal(f"{army.name} has no engineers. Professionals and mercenaries build camps.")
    if campaign.quarters(army):
        raise Refusal(f"{army.name} is quartered in {army.at}. It builds a camp only in the field.")
    if army.fortified:
        raise Refusal(f"{army.name} already has a fortified camp.")
    if army.dug_on == campaign.day:
        raise Refusal(f"{army.name} has dug all day. It can go on once time has advanced.")
    army.dug_on, toll, hours = campaign.day, Toll(), 0
    while not army.fortified and hours < DAYLIGHT:
        hours += 1
        for company, skill in builders:
            check = Check([skill, *company.on_rolls], "DC", [Modifier(CAMP_DC)])
            if not army.fortified and toll.passes(company.name, check, play.dice):
                army.camp = min(CAMP_WORK, army.camp + company.power)
    army.latrines |= army.fortified
    time = "one hour" if hours == 1 else f"{hours} hours"
    done = f"fortifies its camp in {time}, with a ditch, a 10 ft wall and latrines"
    text = done if army.fortified else f"digs for {time}, and its camp is {army.camp}% built"
    play.report.add(Weight.NEWS, f"{army.name} {text}.")
    play.report.add(Weight.DETAIL, "The engineering checks.", sums=tuple(toll.sums))
    return f"fortified the camp of {army.name}"
