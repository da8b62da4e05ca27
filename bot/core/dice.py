"""The source of all chance in a game."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Dice handed to the rules for one step. They remember each roll as (sides, result)."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)
        self.supplied: dict[int, int] = {}
        """What dice of a given size show, because someone rolled a real one."""
        self.rolls: list[tuple[int, int]] = []

    def roll(self, sides: int) -> int:
        result = self.supplied.get(sides) or self._random.randrange(sides) + 1
        self.rolls.append((sides, result))
        return result

    def pick(self, options: Sequence[T]) -> T:
        return options[self.roll(len(options)) - 1]
