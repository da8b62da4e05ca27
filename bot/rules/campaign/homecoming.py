"""What a battle or a siege does to the armies and settlements that were in it."""

import json

from bot.core import names
from bot.core.game import Play
from bot.core.report import Weight
from bot.rules.battle import storming
from bot.rules.battle.state import Battle
from bot.rules.battle.view import DRAW
from bot.rules.campaign import payday, supply
from bot.rules.campaign.books import Books, keeping
from bot.rules.campaign.state import Army, Campaign, Town
from bot.rules.domain import Homecoming
from bot.rules.hosts import field
from bot.rules.hosts.host import Host
from bot.rules.hosts.investment import Ending

_CARRIED = ("general", "still", "engines", "decimation", "spirit", "prisoners")
_CARRIED_BY_UNITS = ("discipline", "hungry", "despair", "sick", "fatigued")


def welcome(play: Play[Campaign], homecoming: Homecoming) -> None:
    campaign, keys = play.state, [each.key for each in homecoming.armies]
    armies = [army for key in keys for army in campaign.armies if army.name == key]
    town = next((town for town in campaign.towns if town.name in keys), None)
    ending = homecoming.armies[0].troops
    with keeping(play) as books:
        if isinstance(ending, Ending) and town:
            _from_siege(books, homecoming.place, ending, town, armies)
        elif isinstance(homecoming.host, Battle):
            _from_battle(books, homecoming, town, armies)
        for army in armies:
            _hand_over_prisoners(books, army)
            payday.desert(books, army)


def _from_battle(books: Books, back: Homecoming, town: Town | None, armies: list[Army]) -> None:
    battle: Battle = back.host
    winner = None if battle.winner == DRAW else battle.winner
    forces = field.tended(storming.tactical(battle), winner, books.dice, books.report)
    rolls = {(each.key, each.side): json.loads(each.handle) for each in battle.guests}
    sides = {each.key: each.side for each in back.armies}
    captor = next((each.key for each in battle.guests if each.side == winner), None)
    for army in armies:
        side, before, general = sides[army.name], army.soldiers, army.general
        field.recover(forces, army, side, rolls[army.name, side], army.name == captor)
        _mourn(books, army, before, back.place)
        if army.general != general:
            books.tell(f"{general.name} fell. If they lived, /campaign army general restores them.")
        if forces.terms(side).plundered and army.rations:
            books.tell(f"Looters took all {army.rations:,} rations of {army.name}.")
            army.rations = 0
    if town:
        side = sides[town.name]
        roll = rolls[town.name, side]
        dead = sum(unit.record.dead for unit in forces.units if unit.number in roll.values())
        dead = -books.populate(town, -dead, "rioters killed")
        quelled = winner not in (None, side)
        town.riot = 0 if quelled else town.riot
        fate = "is put down" if quelled else "goes on"
        books.tell(f"The riot in {town.name} {fate}, with {dead:,} dead.", weight=Weight.TURNING)
        # Its own people are no prisoners of war, and never left the town.
        for army in armies:
            army.prisoners.pop(side, None)


def _mourn(books: Books, army: Army, before: int, place: str) -> None:
    books.count(army.nation, army.soldiers - before, f"{army.name}: lost at {place}")
    memories = (
        (army.decimation, f"{army.decimation:+} on discipline for its decimation"),
        (army.spirit, f"{army.spirit:+} on all rolls for the killing of its prisoners"),
    )
    next_time = names.listing(text for holds, text in memories if holds)
    text = f"{army.name} is back from {place} with {army.soldiers:,} of its {before:,} soldiers."
    books.tell(text + f" In its next battle it has {next_time}." * bool(next_time))


def _hand_over_prisoners(books: Books, army: Army) -> None:
    for enemy, count in army.prisoners.items():
        _imprison(books, army, enemy, count)
    army.prisoners = {}


def _imprison(books: Books, army: Army, enemy: str, count: int) -> None:
    held = books.campaign.owner(army).prisoners
    held[enemy] = held.get(enemy, 0) + count
    books.count(army.nation, count, f"{army.name}: prisoners taken from {enemy}")
    books.tell(f"{army.name} has taken {count:,} prisoners from {enemy}.")


def _from_siege(books: Books, place: str, ending: Ending, town: Town, armies: list[Army]) -> None:
    campaign, besiegers = books.campaign, armies[0]
    supply.draw(books, besiegers, besiegers.train.mouths * ending.days)
    for army, host in zip(armies, (ending.besiegers, ending.garrison), strict=False):
        before = army.soldiers
        _take_back(army, host)
        army.lived += ending.days
        _mourn(books, army, before, place)
    books.populate(town, ending.population - town.population, f"died in {place}")
    if ending.fallen:
        books.earn(campaign.owner(besiegers), ending.plunder, f"The sack of {town.name}")
        _conquer(books, town, besiegers, armies[1:])
    if (behind := besiegers.lived - campaign.day) > 0:
        books.tell(
            f"The siege ran {behind:,} days past the calendar. /campaign advance catches up."
        )


def _take_back(army: Army, host: Host) -> None:
    for figure in _CARRIED:
        setattr(army, figure, getattr(host, figure))
    survivors = {company.name: company for company in host.companies}
    for company in army.companies:
        if left := survivors.get(company.name):
            company.strength = min(company.strength, left.strength)
            for figure in _CARRIED_BY_UNITS:
                setattr(company, figure, getattr(left, figure))


def _conquer(books: Books, town: Town, victor: Army, garrison: list[Army]) -> None:
    for army in garrison:
        captives = sum(company.harm(company.strength) for company in army.companies)
        books.count(army.nation, -captives, f"{army.name}: surrendered")
        army.prisoners = {}
        if captives:
            _imprison(books, victor, army.nation, captives)
    books.count(town.nation, -town.population, f"{town.name}: lost to {victor.nation}")
    books.count(victor.nation, town.population, f"{town.name}: taken from {town.nation}")
    text = f"{town.name} passes from {town.nation} to {victor.nation}"
    books.tell(f"{text}, with {town.population:,} people.", weight=Weight.TURNING)
    town.nation, town.upkeep, town.scorched = victor.nation, True, False
    town.occupied = town.works = town.invested = town.debt = town.riot = 0
