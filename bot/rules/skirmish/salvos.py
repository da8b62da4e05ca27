"""What an army does with its actions, as data that the resolver, the odds and the captain share."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.core.checks import Check, itemise
from bot.core.soldier import Weapon
from bot.rules.skirmish.companies import Company
from bot.rules.skirmish.conditions import Affliction
from bot.rules.skirmish.spreads import Outcomes
from bot.rules.skirmish.units import SkirmishUnit
from bot.rules.squares.harm import aggravated, harmless, reduction
from bot.rules.squares.magic import Slot


@dataclass(slots=True)
class Salvo:
    """So many soldiers making the same roll, or forcing the same save."""

    name: str
    actions: int
    chance: float
    check: Check | None = None
    adv: int = 0
    critical: int = 0
    """The damage that a confirmed critical adds."""
    unsuccessful: int = 0
    threat: float = 0
    """The share of its successes that are confirmed criticals."""
    felt: Sequence[int] = ()
    """The ADV against each of the target's companies."""
    notes: str = ""

    @property
    def expected(self) -> float:
        success = self.chance * (self.adv + self.threat * self.critical)
        return self.actions * (success + (1 - self.chance) * self.unsuccessful)

    @property
    def outcomes(self) -> Outcomes:
        return (
            (self.unsuccessful, 1 - self.chance),
            (self.adv, self.chance * (1 - self.threat)),
            (self.adv + self.critical, self.chance * self.threat),
        )

    @property
    def roll(self) -> str:
        """Write how many roll, and the sum that each makes."""
        if not (check := self.check):
            return f"{self.actions:,} × {self.name}"
        bonus = itemise(check.bonus)
        sign = "" if bonus.startswith("-") else "+"
        against = f"{check.against} {itemise(check.target)}"
        return f"{self.actions:,} × {self.name}: d20 {sign}{bonus} vs {against}{self.notes}"

    def damage(self, successes: int, criticals: int) -> int:
        failures = self.actions - successes
        return successes * self.adv + criticals * self.critical + failures * self.unsuccessful

    def describe(self, successes: int, criticals: int) -> str:
        """Write the damage as a sum of products."""
        terms = [f"{successes:,} × {self.adv} ADV"]
        terms += [f"{criticals:,} × {self.critical} critical ADV"] * bool(criticals)
        saved = f"{self.actions - successes:,} × {self.unsuccessful} unsuccessful ADV"
        terms += [saved] * bool(self.unsuccessful)
        return f"{' + '.join(terms)} = {self.damage(successes, criticals):,}"


class Way(StrEnum):
    STRIKE = "fight"
    HARRY = "harry"
    """A parting blow."""
    SHOOT = "shoot"
    CAST = "cast"


@dataclass(slots=True)
class Deed:
    """All that an army does to one other in a turn."""

    way: Way
    target: SkirmishUnit
    salvos: Sequence[Salvo]
    shots: Sequence[tuple[Company, Weapon, int]] = ()
    """The ammunition that it takes."""
    slot: Slot | None = None
    condition: Affliction | None = None
    """What each success leaves on one soldier."""

    @property
    def expected(self) -> float:
        return sum(each.expected for each in self.salvos)

    @property
    def level(self) -> int:
        return self.slot.prepared.spell.level if self.slot else 0

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(each.name for each in self.salvos))


def felt(target: SkirmishUnit, damage: int, kinds: Sequence[str], armed: bool = True) -> list[int]:
    """Give what one hit does to each company. Damage reduction stops only weapons."""
    bodies = (each.soldier for each in target.companies)
    return [
        0
        if harmless(body, kinds)
        else max(0, aggravated(body, damage, kinds) - (reduction(body, kinds) if armed else 0))
        for body in bodies
    ]
