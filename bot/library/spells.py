"""The spells that come with the bot."""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from bot.core import names
from bot.core.spell import Spell


@cache
def spells() -> Sequence[Spell]:
    """List the bundled spells by name."""
    found = (
        Spell.model_validate(spell)
        for file in (files("assets") / "spells").iterdir()
        if file.name.endswith(".toml")
        for spell in tomllib.loads(file.read_text(encoding="utf-8"))["spells"]
    )
    return tuple(sorted(found, key=lambda spell: spell.name))


def resolved(data: Any) -> Any:
    """Copy parsed TOML, with the whole spell in place of the name in each `spell = "..."`."""
    match data:
        case {"spell": str(name), **rest}:
            return {**rest, "spell": names.find(name, spells(), "spell", lambda spell: spell.name)}
        case dict():
            return {key: resolved(value) for key, value in data.items()}
        case list():
            return [resolved(value) for value in data]
    return data
