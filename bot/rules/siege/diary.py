"""What a run of days adds up to. A month is told in a few lines, with each day in the details."""

from collections import defaultdict
from dataclasses import dataclass, field

from bot.core.checks import Check
from bot.core.dice import Dice
from bot.core.report import Entry, Report, Weight
from bot.rules.hosts.hardship import Toll
from bot.rules.siege.state import Siege


@dataclass(slots=True)
class Diary:
    siege: Siege
    dice: Dice
    report: Report
    turned: bool = False
    """Whether something has happened that Next stops for. A secret never is such a thing."""
    battered: int = 0
    repaired: int = 0
    shot: int = 0
    starved: int = 0
    tolls: defaultdict[str, Toll] = field(default_factory=lambda: defaultdict(Toll))

    def turning(self, text: str, *sums: str) -> None:
        self.turned = True
        self._write(Weight.TURNING, text, sums)

    def detail(self, text: str, *sums: str, known_to: tuple[str, ...] | None = None) -> None:
        self._write(Weight.DETAIL, text, sums, known_to)

    def skill(self, check: Check) -> tuple[bool, str]:
        """Roll a skill check, in which a natural 1 or 20 is only a number, and give its sum."""
        die = self.dice.roll(20)
        return die >= check.needed, check.describe(die)

    def _write(
        self,
        weight: Weight,
        text: str,
        sums: tuple[str, ...],
        known_to: tuple[str, ...] | None = None,
    ) -> None:
        dated = f"Day {self.siege.day}: {text}"
        self.report.entries.append(Entry(weight, dated, sums, known_to=known_to))
