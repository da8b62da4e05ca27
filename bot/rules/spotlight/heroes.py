"""The players' characters. A hero needs only a name."""

import re
from enum import StrEnum
from math import ceil
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from bot.core import names
from bot.core.errors import Refusal
from bot.core.grid import Square
from bot.core.model import Model, Name, refusing

PARTY_LIMIT = 25
_MODIFIER = re.compile(r"([a-z]+)\s*[:=]?\s*([+-]?)\s*([0-9]{1,2})", re.IGNORECASE)


class Attribute(StrEnum):
    STR = "Str"
    DEX = "Dex"
    CON = "Con"
    INT = "Int"
    PERC = "Perc"
    WILL = "Will"
    CHA = "Cha"

    @classmethod
    def parse(cls, typed: str) -> "Attribute":
        """Read an attribute, or a d20 game's save, from the first letters of its name."""
        known = {each[:3].lower(): each for each in cls}
        known |= {"ref": cls.DEX, "for": cls.CON, "wis": cls.WILL}
        if found := known.get(typed[:3].lower()):
            return found
        raise Refusal(f"“{typed[:60]}” is not an attribute. Try {names.listing(cls, 'or')}.")

    @property
    def d20_save(self) -> str:
        saves = {"Dex": "Dex (Reflex)", "Con": "Con (Fortitude)", "Will": "Wis (Will)"}
        return saves.get(self, "Wis" if self is Attribute.PERC else self)


def read_modifiers(typed: str) -> dict[Attribute, int]:
    """Read "Dex +2, Con -1"."""
    typed = typed.translate(str.maketrans("−–", "--"))
    if _MODIFIER.sub("", typed).strip(" ,;"):
        raise Refusal("Write modifiers as an attribute and a number each, such as: Dex +2, Con -1.")
    return {Attribute.parse(word): int(sign + n) for word, sign, n in _MODIFIER.findall(typed)}


class Person(NamedTuple):
    """Someone at the table, who may play a hero."""

    id: int
    name: str
    manages_server: bool = False


class Hero(Model):
    name: Name
    level: Annotated[int, Field(ge=1, le=30)] | None = None
    luck: Annotated[int, Field(ge=0, le=30)] | None = None
    modifiers: dict[Attribute, Annotated[int, Field(ge=-99, le=99)]] = {}
    player: int | None = None
    added_by: int | None = None
    post: int | Square | Name | None = None
    """Where they are in a battle: with a unit, on a square, or in the players' own words."""

    @property
    def current_luck(self) -> int | None:
        if self.luck is None and self.level:
            return 10 + ceil(self.level / 2)
        return self.luck

    def __str__(self) -> str:
        figures = [f"level {self.level}"] if self.level else []
        figures += [f"Luck {self.current_luck}"] if self.current_luck is not None else []
        figures += [f"{attribute} {value:+}" for attribute, value in self.modifiers.items()]
        return f"{self.name} ({', '.join(figures)})" if figures else self.name

    def is_open_to(self, person: Person) -> bool:
        """Say whether someone may roll for this hero. One with no player is anyone's to play."""
        return self.player in (None, person.id)

    def yields_to(self, person: Person, changes: dict[str, Any] | None = None) -> bool:
        """Say whether someone may change this hero: their own, or one that they only claim."""
        claims = changes == {"player": person.id} and self.is_open_to(person)
        return claims or person.manages_server or person.id in (self.player, self.added_by)

    def changed(self, changes: dict[str, Any]) -> "Hero":
        with refusing("A hero cannot have that"):
            return Hero(**dict(self) | changes)
