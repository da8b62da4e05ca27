"""What a battle remembers of the heroes' part in it."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field

from bot.core import names
from bot.core.errors import Refusal
from bot.core.model import Model, Name
from bot.core.viewer import Viewer
from bot.rules.spotlight.checks import COUNTED, Grade, Method, Tally, tally
from bot.rules.spotlight.entries import Consequence, Linger, Rollable, Save
from bot.rules.spotlight.heroes import PARTY_LIMIT, Hero, Person

LENGTH_LIMIT = 20
SIMULTANEOUS_LIMIT = 3
Text = Annotated[str, Field(max_length=2000)]


class Result(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"
    DECLINED = "declined"
    UNMARKED = "unmarked"
    """The GM drew the next event without saying how this one went."""


class Drawn(Model):
    """An entry as it was read out. `number` is its number in the table."""

    number: Annotated[int, Field(ge=1)]
    title: Name
    text: Text
    sums: tuple[str, ...] = ()
    heroes: list[Name] = []
    save: Save | None = None
    dc: int | None = None
    """The DC of its save, if it was worded for a d20 game."""
    saved: list[Name] = []
    """The heroes who have rolled the save."""
    again: Annotated[dict[Name, Rollable], Field(max_length=2)] = {}
    leaves: Linger | None = None


class Event(Drawn):
    success: Consequence
    failure: Consequence
    declinable: bool = False
    choosing: bool = False
    """The players choose who takes it on."""
    method: Method | None = None
    grades: list[Grade] = []
    checked: list[Name] = []
    near_combat: bool = True
    outcome: Result | None = None
    round: int = 0
    """The armies' round when it was drawn or, once it has one, given its outcome."""

    @property
    def tally(self) -> Tally | None:
        if self.method and self.method in COUNTED:
            return tally(self.method, self.grades, len(self.heroes))
        return None

    def counts(self, hero: str | None) -> bool:
        """Say whether this hero's check, or one that the GM enters, would add to the tally."""
        if not self.tally or self.tally.passed is not None:
            return False
        if hero and self.heroes and hero not in self.heroes:
            return False
        return self.method is not Method.GROUP_CHECK or hero not in self.checked


class Lingering(Model):
    what: Linger
    hero: Name | None = None

    def __str__(self) -> str:
        hero = self.hero or "a hero"
        return {
            Linger.PROTECTOR: f"a nameless soldier guards {hero}",
            Linger.HENCHMAN: f"{hero} has won a henchman",
            Linger.OBSCUREMENT: "murk limits sight, and attacks have a 33% chance to miss",
        }[self.what]


class Proposal(Model):
    """An effect on the armies that waits for the GM's word."""

    consequence: Consequence
    unit: int


class Final(Model):
    won: bool | None = None
    complications: list[Text] = []


class Spotlight(Model):
    length: Annotated[int, Field(ge=1, le=LENGTH_LIMIT)] = 6
    """How many Field Events come before the Final Confrontation."""
    d20: bool = False
    side: Annotated[int, Field(ge=0)] = 0
    """The heroes' side, by its place in the list of sides."""
    heroes: Annotated[list[Hero], Field(max_length=PARTY_LIMIT)] = []
    events: list[Event] = []
    twists: list[Drawn] = []
    lingering: list[Lingering] = []
    proposals: list[Proposal] = []
    final: Final | None = None
    prepared: list[int] = []
    """The table numbers of the events that the GM has lined up."""
    preview: Event | None = None

    def seen_by(self, viewer: Viewer) -> Self:
        return self if viewer.gm else self.model_copy(update={"prepared": [], "preview": None})

    @property
    def in_play(self) -> bool:
        return bool(self.heroes or self.events or self.final)

    @property
    def open_events(self) -> list[Event]:
        return [event for event in self.events if event.outcome is None]

    @property
    def final_is_open(self) -> bool:
        return self.final is not None and self.final.won is None

    @property
    def tide(self) -> int:
        """Successes minus failures."""
        outcomes = [event.outcome for event in self.events]
        return outcomes.count(Result.SUCCESS) - outcomes.count(Result.FAILURE)

    def place_of(self, event: Event) -> int:
        """Count an event's place in this battle from 1."""
        return next(place for place, each in enumerate(self.events, 1) if each is event)

    def heading(self, event: Event) -> str:
        place = self.place_of(event)
        progress = f"{place} of {self.length}" if place <= self.length else str(place)
        return f"Field Event {progress}: {event.title}"

    def open_event(self, place: int | None = None) -> Event:
        """Get the open event at this place in the battle, or the only one that is open."""
        found = [e for e in self.open_events if place in (None, self.place_of(e))]
        if len(found) > 1:
            choices = names.listing((f"{self.place_of(e)} ({e.title})" for e in found), "or")
            raise Refusal(f"Several events are open. Say which with “event”: {choices}.")
        if not found:
            which = "No Field Event is" if place is None else f"Event {place} is not"
            raise Refusal(f"{which} open. /battle show posts the board as it stands.")
        return found[0]

    def hero(self, typed: str) -> Hero:
        return names.find(typed, self.heroes, "hero", lambda hero: hero.name)

    def rename(self, old: str, new: str) -> None:
        lists = [
            each for drawn in (*self.events, *self.twists) for each in (drawn.heroes, drawn.saved)
        ]
        for each in (*lists, *(event.checked for event in self.events)):
            each[:] = [new if name == old else name for name in each]
        for left in self.lingering:
            left.hero = new if left.hero == old else left.hero

    def played_by(self, person: Person, gm: bool) -> list[Hero]:
        """List someone's heroes. The GM types in everyone's, so that alone does not count."""
        own = [hero for hero in self.heroes if hero.player == person.id]
        added = [hero for hero in self.heroes if (hero.player, hero.added_by) == (None, person.id)]
        return own if own or gm else added

    def threatens(self, entry: Drawn, hero: Hero) -> bool:
        """Say whether a hero may owe an entry's save. Without a party, whoever asks does."""
        for_anyone = not entry.heroes and not isinstance(entry, Event)
        near = entry.save is not None and entry.save.area
        return hero.name in entry.heroes or for_anyone or near or not self.heroes

    def turns(self, hero: Hero) -> int:
        """Count the events that a hero has been in."""
        return sum(hero.name in event.heroes for event in self.events)

    @property
    def left_out(self) -> list[Hero]:
        """The heroes who are in no open event, whoever has had the least spotlight first."""
        busy = {name for event in self.open_events for name in event.heroes}
        return sorted((hero for hero in self.heroes if hero.name not in busy), key=self.turns)
