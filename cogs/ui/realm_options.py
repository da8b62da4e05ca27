"""The options that /realm's commands share, each described and completed in one place."""

from collections.abc import Callable, Iterable
from typing import Any

from discord import Interaction
from discord.app_commands import Choice

from bot.core import names
from bot.core.soldier import Mount
from bot.rules.armies import ABILITIES, ArmySize, Resource, Tactic
from bot.rules.realm import Realm
from bot.rules.realm.buildings import BUILDINGS
from bot.rules.realm.terms import ALL, Waiver
from cogs.ui import choices
from cogs.ui.call import Call
from cogs.ui.choices import words
from cogs.ui.realm import desk, offers
from cogs.ui.text import shorten
from cogs.ui.troops import steeds

Text = str | None


def named(of: Callable[[Realm], Iterable[Any]], *more: str) -> Any:
    def offered(realm: Realm, filled: Any) -> choices.Offers:
        return ((name, name) for name in dict.fromkeys((*more, *(e.name for e in of(realm)))))

    return desk.offering(offered)


def several(complete: Any) -> Any:
    """Make an autocomplete work on the last item of a list with commas between."""

    async def last(interaction: Interaction, typed: str) -> list[Choice[str]]:
        before, comma, item = typed.rpartition(",")
        found = await complete(interaction, item.strip())
        lists = (f"{before}{comma} {each.value}".lstrip() for each in found)
        return [Choice(name=each, value=each) for each in lists if each == shorten(each)]

    return last


def _resources(realm: Realm, filled: Any) -> choices.Offers:
    priced = offers(realm, realm.regiment(filled.army)) if filled.army else {}
    return ((f"{each} · {priced[each]}" if each in priced else each, each) for each in Resource)


ARMY = named(lambda realm: realm.armies)
usual = desk.usual(
    {
        "army": ("Which army", ARMY),
        "other": ("The army that joins it", ARMY),
        "armies": ("Names with commas between, or all", several(named(lambda r: r.armies, ALL))),
        "troop": ("A troop, or: warrior 2, elf ranger 3, trolls CR 5 d8", choices.library_troop),
        "size": ("Medium is 100 soldiers", words(ArmySize)),
        "name": ("Its name", None),
        "officer": ("Its commander", named(lambda realm: realm.officers)),
        "mount": ("What it rides", choices.mount),
        "resource": ("Which resource", desk.offering(_resources)),
        "gear": ("Resources, with commas between", several(words(Resource))),
        "tactics": ("With commas between", several(words(Tactic))),
        "abilities": ("Such as: darkvision, spellcasting 2", several(words(ABILITIES))),
        "morale": ("Its Morale", None),
        "buildings": ("Such as: Smith, 2 Barracks", several(words(BUILDINGS))),
        "waive": ("GM: what to skip", several(words([ALL, *Waiver]))),
    }
)


async def mount_called(call: Call, typed: str | None) -> Mount | None:
    return names.find(typed, await steeds(call), "mount", lambda m: m.name) if typed else None
