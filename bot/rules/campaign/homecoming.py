"""What an army brings home from any fight: its losses, its memories and its prisoners."""

from bot.core import names
from bot.core.game import Play
from bot.rules.campaign import payday, sieges, war
from bot.rules.campaign.books import Books, keeping
from bot.rules.campaign.pieces import Army
from bot.rules.campaign.state import Campaign
from bot.rules.domain import Homecoming
from bot.rules.hosts.investment import Ending


@Campaign.welcomes
def welcome(play: Play[Campaign], homecoming: Homecoming) -> None:
    campaign, keys = play.state, [each.key for each in homecoming.armies]
    armies = [army for key in keys for army in campaign.armies if army.name == key]
    town = next((town for town in campaign.towns if town.name in keys), None)
    marched = [army.soldiers for army in armies]
    ending = homecoming.armies[0].troops
    besieged = town if isinstance(ending, Ending) else None
    with keeping(play) as books:
        if besieged:
            sieges.come_back(books, homecoming.place, ending, besieged, armies)
        else:
            war.come_back(books, homecoming, town, armies)
        for army, before in zip(armies, marched, strict=True):
            within = besieged and army is not armies[0]
            _mourn(books, army, before, "ends" if within else "is back from", homecoming.place)
        if besieged and ending.fallen:
            sieges.conquer(books, besieged, *armies)
        for army in armies:
            _hand_over_prisoners(books, army)
            payday.desert(books, army)


def _mourn(books: Books, army: Army, before: int, verb: str, place: str) -> None:
    books.count(army.nation, army.soldiers - before, f"{army.name}: lost at {place}")
    memories = (
        (army.decimation, f"{army.decimation:+} on discipline for its decimation"),
        (army.spirit, f"{army.spirit:+} on all rolls for the killing of its prisoners"),
    )
    next_time = names.listing(text for holds, text in memories if holds)
    text = f"{army.name} {verb} {place} with {army.soldiers:,} of its {before:,} soldiers."
    books.tell(text + f" In its next battle it has {next_time}." * bool(next_time))


def _hand_over_prisoners(books: Books, army: Army) -> None:
    held = books.campaign.owner(army).prisoners
    for enemy, count in army.prisoners.items():
        held[enemy] = held.get(enemy, 0) + count
        books.count(army.nation, count, f"{army.name}: prisoners taken from {enemy}")
        books.tell(f"{army.name} has taken {count:,} prisoners from {enemy}.")
    army.prisoners = {}
