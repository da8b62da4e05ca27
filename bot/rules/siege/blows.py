"""The small fights of a siege, with the tactical rules' attacks and damage."""

from dataclasses import dataclass

from bot.core.checks import Check, Modifier
from bot.core.dice import Dice
from bot.core.ruleset import Recruit
from bot.rules.hosts.host import Company, Host
from bot.rules.tactical.damage import Attack, Routine, expected
from bot.rules.tactical.design import derive
from bot.rules.tactical.units import TacticalUnit


@dataclass(frozen=True, slots=True)
class Fighter:
    company: Company
    figures: TacticalUnit

    @classmethod
    def of(cls, host: Host, company: Company) -> "Fighter":
        """Nobody rides on a wall, an embankment or underground."""
        soldier = host.soldier(company).model_copy(update={"mount": None})
        return cls(company, derive(Recruit(soldier, company.name, host.name, count=1)))

    def attacks(self, target: "Fighter", missiles: bool, cover: int = 0) -> Routine:
        """Give a full attack with its best weapon of that sort. It may have none."""
        armor = [Modifier(target.figures.ac), Modifier(cover, "cover")]
        routines = (
            [
                Attack(
                    arm,
                    target.figures,
                    Check([Modifier(bonus), *self.company.on_rolls], "AC", armor),
                    [Modifier(self.company.power)],
                    [Modifier(arm.damage)],
                )
                for bonus in arm.attack
            ]
            for arm in self.figures.arms
            if bool(arm.range) == missiles
        )
        return max(routines, key=expected, default=[])


def strike(routine: Routine, target: Company, dice: Dice, sums: list[str]) -> int:
    """Roll the attacks, add their working to `sums`, and count the soldiers who fall."""
    fallen = 0
    for attack in routine:
        die = dice.roll(20)
        sums.append(f"At {target.name}: {'; '.join(attack.describe(die))}")
        fallen += target.harm(attack.damage(die))
    return fallen
