"""A server's own events and twists, written as plain text with dice in it."""

import re
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from bot.core import names, notation
from bot.core.effects import Effect
from bot.core.errors import Refusal
from bot.core.model import Frozen, Name
from bot.rules.spotlight.entries import LUCK_SAVE, Consequence, FieldEvent, Save, Tables, Twist
from bot.rules.spotlight.heroes import Attribute

TableName = Literal["event", "twist"]
ENTRY_LIMIT = 200
TEXT_LIMIT = 1000
DICE_IN_TEXT = 20
_POOL = r"(?:[0-9]+)?d(?:[0-9]+|%)(?:(?:k[hl]?|d[hl])[0-9]+)?"
_DICE = re.compile(
    # A "+" after a space is taken only with a space after it too: "1d4 +1 swords" is no sum.
    # "Roll a d20" names a die, and "square D12" a place: neither is a number to be rolled.
    r"(?<!\w)(?!(?:(?<=\ba )|(?<=square ))d)"
    rf"{_POOL}(?:(?:[-+−–x×*]| [+x×*] )(?:{_POOL}|[0-9]+))*(?![\w%])",
    re.IGNORECASE,
)
_ON_A_FOE = ("foe", "foes", "enemy", "enemies")
_FILLERS = ("and", "the", "a", "an", "unit", "friend", "friendly", "ally")
_remembered = lru_cache(maxsize=4096)
"""Every event, twist and save asks for all of a server's entries."""


class Custom(Frozen):
    kind: TableName
    number: int
    title: Name
    text: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=TEXT_LIMIT)
    ]
    success: Annotated[str, Field(max_length=100)] = ""
    failure: Annotated[str, Field(max_length=100)] = ""
    author: int

    @property
    def handle(self) -> str:
        return f"{self.kind} {self.number}"

    @_remembered
    def entry(self) -> FieldEvent | Twist:
        """Turn the text into a template, with a roll for each of its dice."""
        rolls: dict[str, str] = {}

        def name_roll(found: re.Match[str]) -> str:
            notation.parse(found[0])
            rolls[name := f"roll_{len(rolls) + 1}"] = found[0]
            return f"${{{name}}}"

        text = _DICE.sub(name_roll, self.text.replace("$", "$$")).replace("{hero}", "${hero}")
        if len(rolls) > DICE_IN_TEXT:
            raise Refusal(f"An entry has at most {DICE_IN_TEXT} rolls in its text.")
        save = LUCK_SAVE.search(text)
        parts: dict[str, Any] = {
            "number": self.number,
            "title": self.title,
            "text": text,
            "rolls": rolls,
            "custom": True,
            "save": Save(attribute=Attribute.parse(save[1])) if save else None,
        }
        if self.kind == "twist":
            return Twist(**parts)
        typed = {"success": self.success, "failure": self.failure}
        return FieldEvent(**parts, **{key: _read(words) for key, words in typed.items() if words})


def _read(typed: str) -> Consequence:
    """Read an effect on the armies, such as "harm and shake foe" or "steady weakest"."""
    words = [word for word in re.findall(r"\w+", names.fold(typed)) if word not in _FILLERS]
    effects = [names.find(w, Effect, "effect") for w in words if w not in (*_ON_A_FOE, "weakest")]
    if not effects:
        raise Refusal(f"“{typed}” names no effect. Try {names.listing(Effect, 'or')}.")
    do = list(dict.fromkeys(effects))
    if any(word in _ON_A_FOE for word in words):
        return Consequence(do=do, on="foe")
    return Consequence(do=do, on="weakest friend" if "weakest" in words else "friend")


def extended(tables: Tables, customs: list[Custom]) -> Tables:
    entries = [custom.entry() for custom in customs]
    events = [entry for entry in entries if isinstance(entry, FieldEvent)]
    twists = [entry for entry in entries if isinstance(entry, Twist)]
    return tables.model_copy(
        update={"events": tables.events + events, "twists": tables.twists + twists}
    )
