"""The states inside a step that plays many rounds, which are kept for the replay."""

from typing import Any

from bot.core.game import Game
from bot.table.states import save

STILL_LIMIT = 24


class Reel:
    """Keeps every round's state until it is full, then every second round's, and so on.

    So a step never takes more room than its rounds would if they were played one by one.
    """

    def __init__(self, state: Game[Any]) -> None:
        self.stills: dict[int, bytes] = {}
        self._state = state
        self._every = 1

    def keep(self, number: int) -> None:
        if number % self._every == 0:
            self.stills[number] = save(self._state)
        if len(self.stills) > STILL_LIMIT:
            self._every *= 2
            self.stills = {at: each for at, each in self.stills.items() if at % self._every == 0}
