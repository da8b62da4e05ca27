"""Bookkeeping. Gold and people come and go only here, so the ledger always adds up."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Play
from bot.core.report import Weight
from bot.rules.campaign.pieces import MOST_GOLD, MOST_PEOPLE, Army, Nation, Town
from bot.rules.campaign.state import Campaign

GOLD, PEOPLE = "gp", "people"


class Books:
    """The accounts of one step. Like items are added together until they are posted."""

    def __init__(self, play: Play[Campaign]) -> None:
        self.campaign, self.dice, self.report = play.state, play.dice, play.report
        self._items: Counter[tuple[str, str, str]] = Counter()

    def earn(self, nation: Nation, gold: int, what: str) -> None:
        gold = min(gold, MOST_GOLD - nation.treasury)
        nation.treasury += gold
        self._items[nation.name, GOLD, what] += gold

    def spend(self, nation: Nation, on: str, items: Mapping[str, int]) -> int:
        """Pay for all of some items, or refuse. Give their total."""
        gold = sum(items.values())
        if gold > nation.treasury:
            bill = names.listing(f"{each:,} gp for {what}" for what, each in items.items() if each)
            has = f"{nation.name} has {nation.treasury:,} gp"
            raise Refusal(
                f"That costs {bill}. {has}, so it is {gold - nation.treasury:,} gp short."
            )
        for what, each in items.items():
            self.earn(nation, -each, f"{on}: {what}")
        return gold

    def spend_up_to(self, nation: Nation, gold: int, what: str) -> int:
        paid = min(gold, nation.treasury)
        self.earn(nation, -paid, what)
        return paid

    def count(self, nation: str, people: int, what: str) -> None:
        """Record people who have joined a nation or, if negative, left it."""
        self._items[nation, PEOPLE, what] += people

    def populate(self, town: Town, people: int, what: str) -> int:
        """Add to a settlement's people or take from them, and give the change."""
        people = max(-town.population, min(people, MOST_PEOPLE - town.population))
        self.resettle(town, people)
        self.count(town.nation, people, f"{town.name}: {what}")
        return people

    def resettle(self, town: Town, people: int) -> None:
        """Move people into or out of a settlement, from elsewhere in its own nation."""
        if town.population + people > MOST_PEOPLE:
            raise Refusal(f"{town.name} has no room: it holds at most {MOST_PEOPLE:,} people.")
        before = town.size
        town.population += people
        if town.size is not before:
            self.tell(f"{town.name} is now a {town.size}, of {town.population:,} people.")

    def strike_off(self, army: Army) -> None:
        """Drop the units that have nobody left, and the army if that is all of them."""
        army.companies = army.standing
        army.troops = {each.troop: army.troops[each.troop] for each in army.companies}
        if not army.companies:
            self.campaign.armies = [each for each in self.campaign.armies if each is not army]
            stores = {"wagons": army.wagons, "rations": army.rations, "engines": len(army.engines)}
            lost = names.listing(f"{count:,} {what}" for what, count in stores.items() if count)
            self.tell(f"{army.name} is no more{f', and its {lost} are lost' * bool(lost)}.")

    def tell(self, text: str, *sums: str, weight: Weight = Weight.NEWS) -> None:
        self.report.add(weight, text, sums=sums)

    def post(self) -> None:
        date = str(self.campaign.date)
        for (nation, unit, what), amount in self._items.items():
            self.campaign.ledger.post(date, unit, amount, what, whose=nation)
        self._items.clear()


@contextmanager
def keeping(play: Play[Campaign]) -> Iterator[Books]:
    books = Books(play)
    with play.state.ledger.statement(play.report):
        yield books
        books.post()
