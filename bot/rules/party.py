"""A server's party: its heroes and its own tables, kept from battle to battle."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import Field

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Game, Kind, Play, action
from bot.core.model import refusing
from bot.core.report import Weight
from bot.core.viewer import Viewer
from bot.rules.spotlight import Tables
from bot.rules.spotlight.custom import ENTRY_LIMIT, Custom, TableName
from bot.rules.spotlight.events import WHO
from bot.rules.spotlight.heroes import PARTY_LIMIT, Hero, Person


class Party(Game["Party"]):
    """Nothing in it is secret, so it is its own view."""

    kind: ClassVar[str] = "party"

    format: Literal[1] = 1
    heroes: Annotated[list[Hero], Field(max_length=PARTY_LIMIT)] = []
    henchmen: dict[str, list[str]] = {}
    """For each battle, by its id, the heroes who won a henchman in it."""
    customs: list[Custom] = []
    last_numbers: dict[str, int] = {}
    """No custom entry gets a number that one of its kind has had, as battles remember numbers."""
    d20_gms: list[int] = []
    """The GMs whose battles start with the d20 setting on."""

    def view(self, viewer: Viewer) -> Self:
        return self

    def hero(self, typed: str) -> Hero:
        return names.find(typed, self.heroes, "hero", lambda hero: hero.name)

    def henchmen_of(self, hero: Hero) -> int:
        return sum(won.count(hero.name) for won in self.henchmen.values())


class Draft(NamedTuple):
    """A custom entry as it was typed or uploaded. `where` says so in an error."""

    where: str
    kind: TableName
    title: str
    text: str
    success: str = ""
    failure: str = ""


@action(Kind.CHANGE, gm_only=False)
def add_hero(play: Play[Party], hero: Hero) -> str:
    party = play.state
    if len(party.heroes) >= PARTY_LIMIT:
        raise Refusal(f"A party has at most {PARTY_LIMIT} heroes. Use /party remove to make room.")
    _require_a_free_name(party, hero.name)
    party.heroes.append(hero)
    play.report.add(Weight.NEWS, f"{hero.name} joins the party.")
    return "added a hero"


@action(Kind.CHANGE, gm_only=False)
def edit_hero(play: Play[Party], by: Person, typed: str, changes: dict[str, Any]) -> str:
    party = play.state
    hero = _own_hero(party, by, typed, changes)
    changed = hero.changed(changes)
    if names.fold(changed.name) != names.fold(hero.name):
        _require_a_free_name(party, changed.name)
    party.heroes[party.heroes.index(hero)] = changed
    for won in party.henchmen.values():
        won[:] = [changed.name if name == hero.name else name for name in won]
    play.report.add(Weight.NEWS, f"{hero.name} is now {changed}.")
    return "edited a hero"


@action(Kind.CHANGE, gm_only=False)
def remove_hero(play: Play[Party], by: Person, typed: str) -> str:
    hero = _own_hero(play.state, by, typed)
    play.state.heroes.remove(hero)
    for won in play.state.henchmen.values():
        won[:] = [name for name in won if name != hero.name]
    play.report.add(Weight.NEWS, f"{hero.name} leaves the party.")
    return "removed a hero"


@action(Kind.CHANGE, gm_only=False)
def bring_home(play: Play[Party], battle: str, henchmen: list[str]) -> str:
    """Keep what a battle won. Ending it again replaces what it brought before."""
    play.state.henchmen[battle] = henchmen
    return "brought the heroes home"


@action(Kind.CHANGE, gm_only=False)
def prefer_d20(play: Play[Party], gm: int, d20: bool) -> str:
    play.state.d20_gms = [each for each in play.state.d20_gms if each != gm] + [gm] * d20
    return "changed the d20 setting"


@action(Kind.CHANGE, gm_only=False)
def add_customs(play: Play[Party], by: Person, drafts: Sequence[Draft], bundled: Tables) -> str:
    """Add all the entries or none. One with the title of an earlier upload replaces it."""
    party = play.state
    done: set[tuple[str, str]] = set()
    for draft in drafts:
        key = (draft.kind, names.fold(draft.title))
        try:
            if key in done:
                raise Refusal(f"“{draft.title}” is there twice. Give each entry its own title.")
            _add_custom(party, by, draft, bundled)
        except Refusal as refusal:
            raise Refusal(f"{draft.where}{refusal}") from refusal
        done.add(key)
    if len(party.customs) > ENTRY_LIMIT:
        raise Refusal(f"A server keeps at most {ENTRY_LIMIT} entries. /party forget makes room.")
    saved = names.listing(f"“{draft.title}” ({draft.kind})" for draft in drafts)
    play.report.add(Weight.NEWS, f"Saved for this server's battles: {saved}.")
    return "added to the tables"


@action(Kind.CHANGE, gm_only=False)
def forget(play: Play[Party], by: Person, typed: str) -> str:
    customs = play.state.customs
    listed = (custom for custom in customs if custom.handle == names.fold(typed))
    custom = next(listed, None) or names.find(typed, customs, "entry", lambda each: each.title)
    _require_author(by, custom)
    customs.remove(custom)
    play.report.add(Weight.NEWS, f"“{custom.title}” is off the table. It read: {custom.text}")
    return "took an entry off the tables"


def _add_custom(party: Party, by: Person, draft: Draft, bundled: Tables) -> None:
    table = bundled.events if draft.kind == "event" else bundled.twists
    title = names.fold(draft.title)
    if any(names.fold(entry.title) == title for entry in table):
        raise Refusal(f"The usual table already has “{draft.title}”. Give yours another title.")
    same = (c for c in party.customs if (c.kind, names.fold(c.title)) == (draft.kind, title))
    if old := next(same, None):
        _require_author(by, old)
        party.customs.remove(old)
    else:
        party.last_numbers[draft.kind] = party.last_numbers.get(draft.kind, len(table)) + 1
    typed = draft._asdict()
    del typed["where"]
    with refusing("That entry cannot be used"):
        number = old.number if old else party.last_numbers[draft.kind]
        custom = Custom(**typed, number=number, author=by.id)
        custom.entry()
    party.customs.append(custom)


def _own_hero(party: Party, by: Person, typed: str, changes: dict[str, Any] | None = None) -> Hero:
    hero = party.hero(typed)
    if not hero.yields_to(by, changes):
        raise _not_yours(hero.name)
    return hero


def _require_author(by: Person, custom: Custom) -> None:
    if not (by.manages_server or by.id == custom.author):
        raise _not_yours(f"“{custom.title}”")


def _not_yours(what: str) -> Refusal:
    return Refusal(f"{what} is someone else's. Ask them, or someone with Manage Server.")


def _require_a_free_name(party: Party, name: str) -> None:
    if any(names.fold(hero.name) == names.fold(name) for hero in party.heroes):
        raise Refusal(f"The party already has {name}. Use /party edit, or another name.")
    if names.fold(name) in (*WHO, "all"):
        raise Refusal(f"“{name}” is a way to say who is in an event. Give the hero another name.")
