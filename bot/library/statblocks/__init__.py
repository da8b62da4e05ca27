"""Stat blocks, as people copy them from a PDF or a web page, read into soldiers."""

from dataclasses import dataclass

from bot.core.errors import Refusal
from bot.core.soldier import Soldier


@dataclass(frozen=True)
class Reading:
    soldier: Soldier
    unused: list[str]
    assumed: list[str]


def read(text: str) -> list[Reading]:
    raise Refusal("That is not a stat block: it has no AC, hit points or speed.")
