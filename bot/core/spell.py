"""Spells as data."""

from pydantic import ConfigDict

from bot.core.model import Model, Name


class Spell(Model):
    model_config = ConfigDict(frozen=True)

    name: Name
    level: int


class Prepared(Model):
    """A spell as one caster has it."""

    model_config = ConfigDict(frozen=True)

    spell: Spell
    uses: int = 1
