"""An army's pay, which is due in advance on the first of the month, and what comes of none."""

from bot.core.report import Weight
from bot.rules.campaign import baggage, pay, towns
from bot.rules.campaign.books import Books
from bot.rules.campaign.pieces import Army, Nation
from bot.rules.campaign.state import Campaign
from bot.rules.hosts.calendar import Date
from bot.rules.hosts.host import Company, Service


def is_paid(service: Service, date: Date, abroad: bool = False) -> bool:
    """Say whether soldiers expect wages. Levies owe the spring and the summer."""
    if service is Service.TRIBAL:
        return False
    return not service.levied or date.season.cold or (abroad and service is Service.FEUDAL)


def due(campaign: Campaign, army: Army, date: Date) -> list[tuple[Company, int]]:
    """List the units that must be paid for a month, with their pay."""
    town = campaign.called(army.march.to if army.march else army.at)
    abroad = bool(town and town.nation != army.nation)
    return [
        (company, pay.wages(army.soldier(company), company.service, company.count))
        for company in army.standing
        if is_paid(company.service, date, abroad)
    ]


def engineers(army: Army) -> int:
    return baggage.crews(army) * pay.ENGINEER


def payroll(campaign: Campaign, army: Army, date: Date) -> int:
    return sum(gold for _, gold in due(campaign, army, date)) + engineers(army)


def pay_armies(books: Books, nation: Nation) -> None:
    """Pay while the gold lasts, and the mercenaries first, since they do most harm."""
    campaign = books.campaign
    armies = campaign.armies_of(nation)
    owed = [(army, *each) for army in armies for each in due(campaign, army, campaign.date)]
    for army, company, gold in sorted(owed, key=lambda each: each[1].service != Service.MERCENARY):
        soldier, paid = army.soldier(company), company.count
        if gold > nation.treasury:
            paid = int(nation.treasury / pay.wage(soldier, company.service))
            gold = pay.wages(soldier, company.service, paid)
        books.spend_up_to(nation, gold, f"{army.name}: {company.service} pay")
        company.unpaid = max(company.unpaid, company.count - paid)
    for army in armies:
        _pay_engineers(books, nation, army)
        # Those in a battle or a siege see it through, and leave when it is over.
        if not campaign.is_away(army):
            desert(books, army)


def _pay_engineers(books: Books, nation: Nation, army: Army) -> None:
    gold = engineers(army)
    if books.spend_up_to(nation, gold, f"{army.name}: engineers' pay") == gold:
        return
    if not books.campaign.is_away(army):
        army.engines = [engine for engine in army.engines if not engine.design.shot]
        books.tell(f"The engineers of {army.name} are unpaid, and abandon their engines.")


def desert(books: Books, army: Army) -> None:
    deserters = mercenaries = 0
    for company in army.companies:
        left = company.harm(company.unpaid * company.hit_dice)
        company.unpaid = 0
        deserters += left
        mercenaries += left * (company.service is Service.MERCENARY)
    if deserters:
        books.count(army.nation, -deserters, f"{army.name}: deserted, unpaid")
        books.tell(f"{deserters:,} unpaid soldiers desert {army.name}.", weight=Weight.TURNING)
    if mercenaries:
        _pillage(books, army)
    books.strike_off(army)


def _pillage(books: Books, army: Army) -> None:
    """They fall on the place where they are quartered, or else on the richest."""
    campaign = books.campaign
    own = campaign.towns_of(campaign.owner(army))
    if prey := [town for town in own if not (town.pillaged or town.building)]:
        town = max(prey, key=lambda each: (each.name == army.at, towns.full_income(each)))
        town.pillaged = True
        text = f"The mercenaries pillage {town.name}, which loses this month's income."
        books.tell(text, weight=Weight.TURNING)
