"""Who is looking at a game."""

from collections.abc import Collection
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Viewer:
    """The GM sees everything, a player what their side knows, the public what every side knows."""

    side: str | None = None
    gm: bool = False
    user: int = 0
    others_units: frozenset[str] = frozenset()
    """The numbers or names of the units that the GM has assigned to other players."""
    rival: bool = False
    """Whether they play with no referee. Such a player may come to see all, but is no GM."""

    def sees(self, known_to: Collection[str] | None) -> bool:
        """Say whether this viewer knows what only these sides do. None stands for everyone."""
        return known_to is None or self.gm or self.side in known_to

    def commands(self, side: str) -> bool:
        return self.gm or self.side == side


PUBLIC = Viewer()
GM = Viewer(gm=True)
