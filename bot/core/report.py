"""What happened in a step, as data. All its text is plain: the cogs style and escape it."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.core.forces import Unit


class Weight(StrEnum):
    TITLE = "title"
    """The heading of a scene that is read aloud."""
    TURNING = "turning"
    """Read aloud, and Next stops at the end of this round."""
    NEWS = "news"
    """Read aloud."""
    DETAIL = "detail"
    """Kept for the log."""


class Entry(NamedTuple):
    weight: Weight
    text: str
    sums: tuple[str, ...] = ()
    """The itemised rolls behind the text."""
    round: int | None = None
    known_to: tuple[str, ...] | None = None
    """The sides that saw it, or None for everyone. The GM sees all."""
    routine: bool = False
    """Whether play stops only so that somebody can give orders, which no chronicle need tell."""


@dataclass(slots=True)
class Report:
    entries: list[Entry] = field(default_factory=list)
    round: int | None = None
    """The round being played, which is stamped on each new entry."""
    detailed: bool = True
    """Whether anyone can read the log. If not, as in a playout, rolls need not be written out."""

    def add(self, weight: Weight, text: str, *units: Unit, sums: tuple[str, ...] = ()) -> None:
        """Record something about these units, for the sides that can see them all."""
        owners = {unit.side for unit in units if unit.hidden}
        known_to = None if not owners else tuple(owners) if len(owners) == 1 else ()
        self.entries.append(Entry(weight, text, sums, self.round, known_to))

    def confide(self, weight: Weight, text: str, *sides: str) -> None:
        """Record something that only these sides and the GM may learn."""
        self.entries.append(Entry(weight, text, (), self.round, sides))

    def prompt(self, text: str, *units: Unit, side: str | None = None) -> None:
        """Stop play for new orders. Tell those who can see the units, or only one side."""
        self.add(Weight.TURNING, text, *units)
        entry = self.entries[-1]
        self.entries[-1] = entry._replace(
            known_to=(side,) if side else entry.known_to, routine=True
        )
