"""One soldier in d20 terms, from whom each system derives its own kind of unit."""

from typing import Annotated

from pydantic import Field

from bot.core.model import Model, Name


class Soldier(Model):
    name: Name
    hit_dice: Annotated[int, Field(ge=1, le=100)]


class Leader(Model):
    """A general or commander."""

    name: Name
